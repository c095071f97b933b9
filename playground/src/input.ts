// The pointer and the clock.

import type { Vector } from "bolas";

/** The size of every stage in metres. Its origin is the bottom left, and y is up. */
export const WIDTH = 12;
export const HEIGHT = 10;

export interface Gesture {
  move?(point: Vector): void;
  /** `cancelled` if the browser took the pointer away. */
  end?(point: Vector, cancelled: boolean): void;
}

/** Follows one mouse button or finger at a time. `begin` says what its drag does. */
export function onDrag(canvas: HTMLCanvasElement, begin: (point: Vector) => Gesture | void): void {
  let active: { id: number; gesture: Gesture; last: Vector } | undefined;
  const pointOf = (event: PointerEvent): Vector => {
    const box = canvas.getBoundingClientRect();
    return {
      x: clamp((event.clientX - box.left) / box.width, 0, 1) * WIDTH,
      y: clamp((box.bottom - event.clientY) / box.height, 0, 1) * HEIGHT,
    };
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (active || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    const last = pointOf(event);
    active = { id: event.pointerId, gesture: begin(last) ?? {}, last };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== active?.id) return;
    active.last = pointOf(event);
    active.gesture.move?.(active.last);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      if (event.pointerId !== active?.id) return;
      const { gesture, last } = active;
      active = undefined;
      gesture.end?.(last, type === "pointercancel");
    });
  }
}

/** Calls `draw` each frame with the seconds since the last, up to a tenth. */
export function onFrame(draw: (elapsed: number) => void): void {
  let before: number | undefined;
  requestAnimationFrame(function frame(now) {
    draw(Math.min((now - (before ?? now)) / 1000, 0.1));
    before = now;
    requestAnimationFrame(frame);
  });
}

export const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

export const distance = (a: Vector, b: Vector) => Math.hypot(a.x - b.x, a.y - b.y);

/** The point at an index of a flat 2D array. */
export const pointAt = (flat: ArrayLike<number>, index: number): Vector => ({
  x: flat[2 * index] ?? NaN,
  y: flat[2 * index + 1] ?? NaN,
});

/** The vector from one point to another, scaled, and then cut to a greatest length. */
export function reach(from: Vector, to: Vector, scale: number, longest: number): Vector {
  const factor = Math.min(scale, longest / distance(from, to));
  return { x: (to.x - from.x) * factor, y: (to.y - from.y) * factor };
}
