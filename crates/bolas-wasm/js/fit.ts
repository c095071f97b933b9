import * as glue from "./glue.js";
import { requireLoaded } from "./load.js";
import type { AnyVector, Dimension, DimensionOf, Vector, VectorLike } from "./vector.js";

/** One row of a log. With neither `step` nor `time`, rows are one step apart. */
export interface Sample<D extends Dimension = 2> {
  position: VectorLike<D>;
  velocity?: VectorLike<D>;
  step?: number;
  /** The physics clock, in seconds. */
  time?: number;
}

/** One free flight of a body. */
export interface FlightLog<D extends Dimension = 2> {
  samples: readonly Sample<D>[];
  /** The velocity given to the body at step 0. A log without velocities needs it. */
  launchVelocity?: VectorLike<D>;
}

export interface FitOptions<D extends Dimension = 2> {
  gravity: VectorLike<D>;
  logs: readonly FlightLog<D>[];
  /** The engine's fixed step. Default: from the logs' times, else 1/60. */
  dt?: number;
}

export interface Fit<D extends Dimension = 2> {
  /** Plain data, to use or to store. It holds the body's damping, so a shot must not set its own. */
  engine: { coefficients: number[]; dt: number; gravity: Vector<D> };
  /** The greatest distance between a logged position and the fitted path. */
  residual: number;
  /** How far noise may put another throw off, as a share of the distance that it covers. */
  uncertainty: number;
  /** What the fit assumed or doubts, as sentences. */
  notes: string[];
}

/** Learns an unknown engine from logs of its flights. Logs that cannot decide it throw. */
export function fit<const V extends AnyVector>(
  options: { gravity: V } & Omit<FitOptions<DimensionOf<V>>, "gravity">,
): Fit<DimensionOf<V>> {
  requireLoaded();
  return glue.fit(options);
}
