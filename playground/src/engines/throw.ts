import type { Prediction, Vector } from "bolas";
import { clamp, distance, pointAt } from "../input";
import { distanceText, readout } from "../panel";
import { AMBER, type Pen, WHITE } from "../pen";
import { DT } from "./level";

/** A ball that a real engine flies, measured against the path that was predicted for it. */
export class Throw {
  steps = 0;
  /** The greatest distance from the prediction so far, over the steps that it trusts. */
  gap = 0;
  /** The same over the steps after those, once there are any. */
  fadedGap: number | undefined;
  readonly trail: number[];
  #owed = 0;

  constructor(
    readonly path: Prediction,
    readonly step: () => Vector,
  ) {
    this.trail = [...path.positions.subarray(0, 2)];
  }

  /** A path that stops at a hit ends part of the way through a step. */
  get lastStep(): number {
    return this.path.positions.length / 2 - (this.path.ending === "hit" ? 2 : 1);
  }

  get done(): boolean {
    return this.steps >= this.lastStep;
  }

  advance(elapsed: number): void {
    for (this.#owed += elapsed; this.#owed > 0 && !this.done; this.#owed -= DT) {
      const position = this.step();
      this.trail.push(position.x, position.y);
      const gap = distance(position, pointAt(this.path.positions, ++this.steps));
      if (this.steps <= this.path.trustedSteps) this.gap = Math.max(this.gap, gap);
      else this.fadedGap = Math.max(this.fadedGap ?? 0, gap);
    }
  }

  /** The greatest distance from another path, over the steps that both have. */
  gapFrom(other: Float64Array): number {
    const length = Math.min(this.steps + 1, other.length / 2);
    const gapAt = (step: number) => distance(pointAt(other, step), pointAt(this.trail, step));
    return Math.max(0, ...Array.from({ length }, (_, step) => gapAt(step)));
  }

  /** The least distance from a point so far, along the lines between its steps. */
  nearestTo(point: Vector): number {
    const distances = Array.from({ length: this.steps }, (_, step) => {
      const [from, to] = [pointAt(this.trail, step), pointAt(this.trail, step + 1)];
      const [x, y] = [to.x - from.x, to.y - from.y];
      const share = clamp(
        ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y) || 0,
        0,
        1,
      );
      return distance(point, { x: from.x + share * x, y: from.y + share * y });
    });
    return Math.min(distance(point, pointAt(this.trail, 0)), ...distances);
  }

  draw(pen: Pen, radius: number): void {
    // The engine runs up to a step ahead of the frame, so the ball is drawn between two steps.
    const back = this.done || this.steps === 0 ? 0 : -this.#owed / DT;
    const [now, before] = [
      pointAt(this.trail, this.steps),
      pointAt(this.trail, Math.max(0, this.steps - 1)),
    ];
    const at = { x: now.x + (before.x - now.x) * back, y: now.y + (before.y - now.y) * back };
    pen.line([...this.trail.slice(0, -2), at.x, at.y], "#ffffff70", 1.2 * pen.pixel);
    if (this.done) return;
    pen.glow(at, radius * 3, WHITE);
    pen.ball(at, radius, WHITE, "#8f9bbd");
  }
}

/** Readouts of how far a throw is from its bright dots, and from its faded ones. */
export function gapReadouts(): (ball: Throw | undefined) => void {
  const [showBright, showFaded] = [
    readout("Ball to bright dots", AMBER),
    readout("Ball to faded dots"),
  ];
  return (ball) => {
    showBright(ball ? distanceText(ball.gap) : "–");
    showFaded(ball?.fadedGap === undefined ? "–" : distanceText(ball.fadedGap));
  };
}
