import * as glue from "./glue.js";
import { requireLoaded } from "./load.js";
import type { AnyVector, Dimension, DimensionOf, Vector, VectorLike } from "./vector.js";

/** A name or alias from {@link engines}. A name with a version means one rule for good. */
export type EngineName =
  | "ideal"
  | "matter"
  | "planck"
  | "phaser-arcade"
  | "cannon"
  | "rapier"
  | "havok"
  | "jolt"
  | "rapier-js-0.19"
  | "box2d-2.4"
  | "box2d-3.1"
  | (string & {});

export type StepOrder =
  "damp-accelerate-move" | "accelerate-damp-move" | "accelerate-move-damp" | "move-damp-accelerate";

export type DampingLaw =
  | "reciprocal"
  | "linear"
  | "exponential"
  | "lost-per-second"
  | "kept-per-second"
  | "lost-per-frame";

/** How two materials combine. If both name a rule, the later one in this list wins. */
export type Combine = "average" | "min" | "multiply" | "max";

/** Each default is the engine's own. */
export interface EngineSettings<D extends Dimension = 2> {
  /** Acceleration in units/s². Matter's usual gravity is `[0, 1000]` here. */
  gravity?: VectorLike<D>;
  /** The fixed step, in seconds. */
  dt?: number;
  /** How many parts the engine cuts each step into. */
  substeps?: number;
  /** The speed to which the engine slows a faster body. `Infinity` removes the cap. */
  maxSpeed?: number;
  /** How many of your units make one of the engine's, such as 32 pixels to the metre. Default 1. */
  lengthUnit?: number;
  /** Whether the engine computes in 32 bits. */
  singlePrecision?: boolean;
  /** Whether it sweeps a fast ball, as Planck's `continuousPhysics` does. */
  continuous?: boolean;
  /** The closing speed under which a contact does not bounce, such as Planck's `velocityThreshold`. */
  reboundThreshold?: number;
}

/** The engine that flies the real body: a known one, a rule of your own, or a fitted one. */
export type Engine<D extends Dimension = 2> =
  | EngineName
  | (EngineSettings<D> &
      (
        | { name: EngineName }
        | { order: StepOrder; dampingLaw: DampingLaw }
        | { coefficients: readonly number[]; dt: number }
      ));

/** A ball or a point, and its launch. Materials default to the engine's own. */
export interface Shot<D extends Dimension = 2> {
  /** The launch point. Its dimension decides whether the shot is 2D or 3D. */
  from: VectorLike<D>;
  /** In units a second, even for Matter.js, which counts pixels per 1/60 s. Default 0. */
  velocity?: VectorLike<D>;
  /** Matters only against obstacles. Default 0. */
  radius?: number;
  /** Makes it a box, or with a `radius` a capsule. Only Matter.js and Phaser bounce a box exactly. */
  halfExtents?: VectorLike<D>;
  /** Its angle at the launch, in radians. It matters only in Matter.js, where a ball is a polygon. Default 0. */
  orientation?: number;
  /** It matters only in Matter.js. Default: what Matter's default density gives. */
  mass?: number;
  /** The moment of inertia divided by the mass. Default: the engine's own for a solid ball. */
  inertia?: number;
  /** Whether it cannot spin. Default `false`. */
  fixedRotation?: boolean;
  /** Exactly as you give it to the engine, such as `frictionAir` or `linearDamping`. */
  damping?: number;
  /** Phaser's plain drag: the speed that each axis loses every second. Default 0. */
  deceleration?: number;
  /** Phaser's drag with `useDamping`, for each axis. It replaces `damping`. */
  axisDamping?: VectorLike<D>;
  /** Phaser's plain drag, for each axis. It replaces `deceleration`. */
  axisDeceleration?: VectorLike<D>;
  /** Phaser's limit on the speed along each axis. */
  maxVelocity?: VectorLike<D>;
  /** Multiplies gravity. Default 1. */
  gravityScale?: number;
  /** Quadratic air drag, per unit of length, which the game applies as a force. Default 0. */
  drag?: number;
  /** The share of closing speed that a bounce returns. */
  restitution?: number;
  friction?: number;
  restitutionCombine?: Combine;
  frictionCombine?: Combine;
  /** In radians a second, from x toward y. Default 0. */
  spin?: number;
  /** Spin about any axis, for 3D. */
  angularVelocity?: VectorLike<3>;
  /** As you give it to the engine. */
  angularDamping?: number;
  /** Curve from spin, for `predict` and `aim`: the acceleration is `magnus * spin × airspeed`. */
  magnus?: number;
  /** The obstacle layers that it hits, from 0 to 63. Default: all. */
  layers?: readonly number[];
}

/** A shot whose dimension is inferred from its launch point. */
export type ShotFrom<V extends AnyVector> = { from: V } & Omit<Shot<DimensionOf<V>>, "from">;

/** A named engine and its defaults. */
export interface EngineInfo {
  name: string;
  aliases: string[];
  /** Whether the real engine was run, its source was read, or the rule is a definition. */
  evidence: "run" | "read" | "defined";
  /** The version that was run or read, in words. */
  checked: string;
  gravity2d: Vector<2>;
  gravity3d: Vector<3>;
  dt: number;
  substeps: number;
  damping: number;
  maxSpeed: number;
  restitution: number;
  friction: number;
}

/** Every named engine. */
export function engines(): EngineInfo[] {
  requireLoaded();
  return glue.engines();
}
