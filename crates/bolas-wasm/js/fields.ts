import * as glue from "./glue.js";
import { requireLoaded } from "./load.js";
import type { AnyVector, Dimension, DimensionOf, Vector, VectorLike } from "./vector.js";

/** It accelerates a body by `gm / distance²`, or by a constant `pull`. */
export type Planet<D extends Dimension = 2> = ({ gm: number } | { pull: number }) & {
  position: VectorLike<D>;
  /** The radius of its solid surface. Default 0: shots pass through. */
  radius?: number;
  /** The distance beyond which it has no effect. Default: unlimited. */
  range?: number;
};

/** A ball, or a box along the axes, in which bodies are accelerated. */
export type Region<D extends Dimension = 2> = {
  center: VectorLike<D>;
  acceleration: VectorLike<D>;
} & ({ radius: number } | { halfExtents: VectorLike<D> });

export interface Fields<D extends Dimension = 2> {
  /** The air's velocity. It moves a shot only through its `drag`. */
  wind?: VectorLike<D>;
  planets?: readonly Planet<D>[];
  regions?: readonly Region<D>[];
}

/** The game's own force, as an acceleration. It should depend on its arguments alone. */
export type Force<D extends Dimension = 2> = (
  position: Vector<D>,
  velocity: Vector<D>,
  time: number,
) => VectorLike<D>;

/**
 * What the planets and regions give at a point. Apply it to the real body, times its mass, before
 * each step, and the body will follow the prediction.
 */
export function acceleration<const V extends AnyVector>(
  fields: Fields<DimensionOf<V>>,
  point: V,
): Vector<DimensionOf<V>> {
  requireLoaded();
  return glue.acceleration(fields, point);
}
