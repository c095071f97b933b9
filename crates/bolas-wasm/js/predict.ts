import type { Engine, ShotFrom } from "./engine.js";
import type { Fields, Force } from "./fields.js";
import * as glue from "./glue.js";
import { requireLoaded } from "./load.js";
import { Obstacle, type Obstacles, ownerOf } from "./obstacles.js";
import type { AnyVector, Dimension, DimensionOf, Vector, VectorLike } from "./vector.js";

export interface PredictOptions<D extends Dimension = 2> {
  /** The most steps to take. Default 240. */
  steps?: number;
  obstacles?: Obstacles<D>;
  fields?: Fields<D>;
  force?: Force<D>;
  /** Like `force`, for one that depends on the spin too. In 2D the spin is along z. */
  spinForce?: (
    position: Vector<D>,
    velocity: Vector<D>,
    spin: Vector<3>,
    time: number,
  ) => VectorLike<D>;
  /** Stops at the hit that follows this many bounces, so 0 stops at the first hit. */
  maxBounces?: number;
  /** Stops once the path is this long. */
  maxLength?: number;
  /** Stops once the engine would put the ball to sleep. Default `false`. */
  stopAtRest?: boolean;
  /** Whether dynamic balls of the shot's radius are resting balls like it, so that one can be `struck`. */
  pool?: boolean;
  /** How far the real ball may be from the path while it is trusted. Default: 4% of the radius. */
  tolerance?: number;
}

/** What a shot meets: an obstacle, or a solid planet by its index in the fields. */
export interface Struck<D extends Dimension = 2> {
  obstacle?: Obstacle<D>;
  planet?: number;
}

export interface Hit<D extends Dimension = 2> extends Struck<D> {
  /** The first step by whose end the ball has touched. */
  step: number;
  time: number;
  /** The point on the surface. */
  point: Vector<D>;
  normal: Vector<D>;
  /** Where the ball's centre is. */
  position: Vector<D>;
  /** The velocities before and after. */
  incoming: Vector<D>;
  outgoing: Vector<D>;
  /** Whether the bounce follows the engine's own rule. If not, it is an ideal one. */
  exact: boolean;
}

export interface Prediction<D extends Dimension = 2> {
  /** The ball's centre after 0, 1, 2… steps: `x0, y0, x1, y1…`, with z in 3D. */
  positions: Float64Array;
  velocities: Float64Array;
  hits: Hit<D>[];
  /** Seconds from the launch to the last position. */
  duration: number;
  ending: "steps" | "hit" | "length" | "rest";
  /** The last step up to which the real ball should be within `tolerance`. Fade the dots from there. */
  trustedSteps: number;
  /** Why trust ends before the path does, if it does. */
  doubt: "rounding" | "sleep" | "ideal-bounce" | "body-shape" | "dynamic-obstacle" | undefined;
  tolerance: number;
  /** Under `pool`, in Rapier, Planck and Box2D: the path of the ball that the shot strikes. */
  struck: Prediction<D> | undefined;
}

/** The path that the engine will give a shot, step for step, through fields and bounces. */
export function predict<const V extends AnyVector>(
  engine: Engine<DimensionOf<V>>,
  shot: ShotFrom<V>,
  options: PredictOptions<DimensionOf<V>> = {},
): Prediction<DimensionOf<V>> {
  requireLoaded();
  if (options?.obstacles === undefined) return glue.predict(engine, shot, options);
  const owner = ownerOf(options.obstacles);
  const path = owner.space.predict(engine, shot, { ...options, obstacles: undefined });
  for (const hit of [...path.hits, ...(path.struck?.hits ?? [])]) {
    owner.adopt(hit, { obstacle: Obstacle });
  }
  return path;
}
