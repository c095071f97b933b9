// One description of a level, which both bolas and the real engines are given.

import type { Vector } from "bolas";

export const DT = 1 / 60;

export type Solid =
  | { shape: "ball"; center: Vector; radius: number }
  | { shape: "cuboid"; center: Vector; halfExtents: Vector; angle?: number };

export interface Ball {
  from: Vector;
  velocity: Vector;
  radius: number;
  /** The engine's own parameter. */
  damping: number;
  restitution: number;
  friction: number;
}

export interface Level {
  gravity: Vector;
  /** They have the ball's restitution and friction. */
  solids: readonly Solid[];
  /** An acceleration that the game applies before each step. */
  pull?: (position: Vector) => Vector;
}

/** Launches a ball in a real engine, and returns what takes one step and says where it is then. */
export type RealEngine = (level: Level, ball: Ball) => () => Vector;

export const box = (x: number, y: number, width: number, height: number, angle = 0): Solid => ({
  shape: "cuboid",
  center: { x, y },
  halfExtents: { x: width / 2, y: height / 2 },
  angle,
});
