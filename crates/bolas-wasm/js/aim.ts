import type { Engine, ShotFrom } from "./engine.js";
import { BolasError } from "./error.js";
import type { Fields, Force } from "./fields.js";
import * as glue from "./glue.js";
import { requireLoaded } from "./load.js";
import { Obstacle, type Obstacles, ownerOf } from "./obstacles.js";
import type { Struck } from "./predict.js";
import type { AnyVector, Dimension, DimensionOf, Vector, VectorLike } from "./vector.js";

/**
 * What is fixed about the launch: its muzzle `speed`, its `angle` above the level in radians, its
 * `time` of flight, the height of its `apex`, or that it has the least speed that hits.
 */
export type Launch =
  | { speed: number }
  | { angle: number }
  | { time: number }
  | { apex: number }
  | { leastSpeed: true };

export interface AimSettings<D extends Dimension = 2> {
  /** Where the target is at launch. */
  to: VectorLike<D>;
  targetVelocity?: VectorLike<D>;
  targetAcceleration?: VectorLike<D>;
  /** Where the target is so many seconds after launch. It replaces the three options above. */
  targetPath?: (time: number) => VectorLike<D>;
  /** The target's size, which sets the margins. Solutions still aim at its centre. */
  targetRadius?: number;
  /** Added to the muzzle's velocity. */
  shooterVelocity?: VectorLike<D>;
  /** Makes `from` a turret's pivot: the shot starts along, above and (in 3D) beside the barrel. */
  muzzleOffset?: VectorLike<D>;
  /** In radians. */
  elevationLimits?: readonly [lowest: number, highest: number];
  speedLimits?: readonly [least: number, greatest: number];
  /** What elevation and height are measured from. Default: against gravity. */
  up?: VectorLike<D>;
  /** The longest flight to consider, in seconds. Default 30. */
  maxTime?: number;
  fields?: Fields<D>;
  force?: Force<D>;
  /** What may block the shot, or bank it. */
  obstacles?: Obstacles<D>;
  /** The most bounces on the way, up to 16. Default 0. */
  bounces?: number;
  /** How many engine steps a search may fly in all. Default four million. */
  budget?: number;
  /**
   * Starts from an `Aimer`'s last answer, and searches for no new route while one of its launches
   * still hits. The margins are then the estimates for open air. Default false.
   */
  warmStart?: boolean;
}

export type AimOptions<D extends Dimension = 2> = AimSettings<D> & Launch;

export interface Solution<D extends Dimension = 2> {
  /** Where to put the body. */
  from: Vector<D>;
  /** The velocity to give it: the muzzle's plus the shooter's. */
  velocity: Vector<D>;
  muzzleVelocity: Vector<D>;
  /** Where the barrel points, as a unit vector. */
  direction: Vector<D>;
  /** Radians above the level. */
  elevation: number;
  speed: number;
  /** Seconds from launch to arrival, the shot's position then, and its distance from the target. */
  time: number;
  position: Vector<D>;
  miss: number;
  bounces: number;
  /** The error in direction, in radians, with which it still hits. */
  angleMargin: number;
  /** The same for the speed, as a share of it. */
  speedMargin: number;
}

/** An arc that would hit but for something in its way, and when and where it meets that. */
export interface Blocked<D extends Dimension = 2> extends Struck<D> {
  solution: Solution<D>;
  time: number;
  position: Vector<D>;
}

export interface Answer<D extends Dimension = 2> {
  /** The launches that hit, quickest first. */
  solutions: Solution<D>[];
  blocked: Blocked<D>[];
  /** If there is no solution: why, and the launch that came closest. */
  reason: "out-of-range" | "outside-limits" | "blocked" | "budget-spent" | undefined;
  closest: Solution<D> | undefined;
  /** Whether these are all the solutions there are, not just those that a search found. */
  complete: boolean;
}

/** The launches that bring a shot to a target in this engine. Finding none is not an error. */
export function aim<const V extends AnyVector>(
  engine: Engine<DimensionOf<V>>,
  shot: ShotFrom<V>,
  options: AimOptions<DimensionOf<V>>,
): Answer<DimensionOf<V>> {
  const aimer = new Aimer();
  try {
    return aimer.solve(engine, shot, options);
  } finally {
    aimer.dispose();
  }
}

/** Aims from frame to frame, and remembers its last answer. Keep one for each shooter. */
export class Aimer {
  #answers: glue.Answers | undefined;

  constructor() {
    requireLoaded();
    this.#answers = new glue.Answers();
  }

  /** As `aim`. With `warmStart`, it starts from this aimer's last answer. */
  solve<const V extends AnyVector>(
    engine: Engine<DimensionOf<V>>,
    shot: ShotFrom<V>,
    options: AimOptions<DimensionOf<V>>,
  ): Answer<DimensionOf<V>> {
    return this.#run(engine, shot, options, false, 0)!;
  }

  /**
   * As `solve`, spread over frames: flies about `steps` engine steps, and returns the answer once it
   * is finished. Until then, call again. The aim keeps the shot and the numbers of its first call.
   */
  advance<const V extends AnyVector>(
    engine: Engine<DimensionOf<V>>,
    shot: ShotFrom<V>,
    options: AimOptions<DimensionOf<V>>,
    steps: number,
  ): Answer<DimensionOf<V>> | undefined {
    return this.#run(engine, shot, options, true, steps);
  }

  #run<D extends Dimension>(
    engine: unknown,
    shot: unknown,
    options: AimOptions<D>,
    pauses: boolean,
    steps: number,
  ): Answer<D> | undefined {
    const answers = this.#answers;
    if (!answers) throw new BolasError("stale", "dispose", "this was used after `dispose`");
    if (options?.obstacles === undefined) return answers.aim(engine, shot, options, pauses, steps);
    const [owner, rest] = [ownerOf(options.obstacles), { ...options, obstacles: undefined }];
    const answer = answers.aim_among(owner.space, engine, shot, rest, pauses, steps);
    for (const arc of answer?.blocked ?? []) owner.adopt(arc, { obstacle: Obstacle });
    return answer;
  }

  /** Frees its memory now, not at garbage collection. */
  dispose(): void {
    this.#answers?.free();
    this.#answers = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** The farthest that a shot can land at this speed, toward the target and at its height. */
export function longestRange<const V extends AnyVector>(
  engine: Engine<DimensionOf<V>>,
  shot: ShotFrom<V>,
  options: AimSettings<DimensionOf<V>> & { speed: number },
): Solution<DimensionOf<V>> | undefined {
  requireLoaded();
  return glue.longest_range(engine, shot, { ...options, obstacles: undefined });
}
