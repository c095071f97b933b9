// Just enough of 3D algebra to place shapes. In 2D, z is 0.

import type { Quaternion } from "../vector.js";

export interface Xy {
  x: number;
  y: number;
  z?: number;
}

export type Triple = [x: number, y: number, z: number];

export interface Pose {
  origin: Triple;
  rotation: Quaternion;
}

export const triple = ({ x, y, z = 0 }: Xy): Triple => [x, y, z];

/** A 2D engine gives an angle in place of a quaternion. */
export function quaternion(turn: number | Quaternion): Quaternion {
  if (typeof turn !== "number") return { x: turn.x, y: turn.y, z: turn.z, w: turn.w };
  return { x: 0, y: 0, z: Math.sin(turn / 2), w: Math.cos(turn / 2) };
}

export const pose = (origin: Xy, turn: number | Quaternion): Pose => ({
  origin: triple(origin),
  rotation: quaternion(turn),
});

export function multiply(a: Quaternion, b: Quaternion): Quaternion {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

export const inverse = ({ x, y, z, w }: Quaternion): Quaternion => ({ x: -x, y: -y, z: -z, w });

export function rotate(rotation: Quaternion, [x, y, z]: Triple): Triple {
  return triple(multiply(multiply(rotation, { x, y, z, w: 0 }), inverse(rotation)));
}

export function place({ origin, rotation }: Pose, point: Triple): Triple {
  return rotate(rotation, point).map((own, axis) => own + origin[axis]!) as Triple;
}

export const compose = (outer: Pose, inner: Pose): Pose => ({
  origin: place(outer, inner.origin),
  rotation: multiply(outer.rotation, inner.rotation),
});

/** The shortest turn from one rotation to another, as its axis times its angle. */
export function turnBetween(from: Quaternion, to: Quaternion): Triple {
  const { x, y, z, w } = multiply(to, inverse(from));
  const sine = Math.hypot(x, y, z);
  const scale = sine && (2 * Math.atan(sine / w)) / sine;
  return [x * scale, y * scale, z * scale];
}
