// What a world reports. More `type`s may be added to each union.

import type { Body } from "./bodies.js";
import type { Cloth } from "./cloth.js";
import type { Particle, Stick } from "./particles.js";
import type { Rope } from "./rope.js";
import type { Dimension, Vector, VectorLike } from "./vector.js";

/** A rope is now two: `rope` keeps its start, and `piece` has its end. */
export interface Parting<D extends Dimension> {
  rope: Rope<D>;
  piece: Rope<D>;
  segment: number;
  position: Vector<D>;
}

export type WorldEvent<D extends Dimension = 2> =
  | ({ type: "rope-broke"; force: number } & Parting<D>)
  | { type: "stick-broke"; stick: Stick<D>; position: Vector<D>; force: number }
  /** `particle` has split, and `piece` is the new one. */
  | {
      type: "cloth-tore";
      cloth: Cloth<D>;
      particle: Particle<D>;
      piece: Particle<D>;
      position: Vector<D>;
      force: number;
    }
  /** A winch has stopped short of its length. */
  | { type: "winch-stalled"; rope: Rope<D>; position: Vector<D>; force: number }
  /** Something's step gave numbers too large to keep, so it was stopped where it was. */
  | { type: "set-aside"; rope?: Rope<D>; cloth?: Cloth<D>; particle?: Particle<D>; body?: Body<D> };

/** A point on something, with that thing's nearest particle. */
export type Spot<D extends Dimension = 2> = {
  particle: Particle<D>;
  point: Vector<D>;
  normal: Vector<D>;
  distance: number;
} & (
  | { type: "rope"; rope: Rope<D>; segment: number; share: number }
  | { type: "cloth"; cloth: Cloth<D> }
  | { type: "stick"; stick: Stick<D> }
  | { type: "particle" }
);

/** In 2D, a point that moves. In 3D, a blade that moves, given by its two ends. */
export interface Swipe<D extends Dimension = 2> {
  from: D extends 2 ? VectorLike<2> : readonly [VectorLike<3>, VectorLike<3>];
  to: D extends 2 ? VectorLike<2> : readonly [VectorLike<3>, VectorLike<3>];
  /** The seconds that it took. Give it, and a swinging rope cannot slip between two swipes. */
  duration?: number;
}

export type Cut<D extends Dimension = 2> =
  | ({ type: "rope" } & Parting<D>)
  | { type: "cloth"; cloth: Cloth<D>; position: Vector<D> }
  | { type: "stick"; stick: Stick<D>; position: Vector<D> };
