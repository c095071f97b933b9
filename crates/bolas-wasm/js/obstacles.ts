import type { Combine } from "./engine.js";
import { BolasError } from "./error.js";
import { Handle, Owner } from "./handle.js";
import type { Dimension, Points, QuaternionLike, Vector, VectorLike } from "./vector.js";

export type Shape<D extends Dimension = 2> =
  /** Everything behind an endless plane, or a line in 2D. */
  | { shape: "plane"; point: VectorLike<D>; normal: VectorLike<D> }
  | { shape: "ball"; center: VectorLike<D>; radius: number }
  | { shape: "capsule"; from: VectorLike<D>; to: VectorLike<D>; radius: number }
  /** A rectangle or a box. */
  | { shape: "cuboid"; center: VectorLike<D>; halfExtents: VectorLike<D> }
  /** A convex polygon: solid in 2D, a sheet in 3D. */
  | { shape: "polygon"; points: Points<D> }
  /** A two-sided line, for terrain. */
  | { shape: "chain"; points: Points<D> }
  /** A level's triangles, with three indices for each. Those with no area are skipped. */
  | {
      shape: "mesh";
      vertices: Points<D>;
      indices: ArrayLike<number> | readonly ArrayLike<number>[];
    }
  /**
   * Terrain in 3D. `heights` lists rows of `columns` along x, in order of rising z. The grid is
   * `scale.x` by `scale.z` in all, and `scale.y` multiplies the heights.
   */
  | {
      shape: "heightfield";
      center: VectorLike<D>;
      scale: VectorLike<D>;
      columns: number;
      heights: ArrayLike<number>;
    }
  /** The smallest convex solid around the points. */
  | { shape: "hull"; points: Points<D> };

export interface ObstacleSettings<D extends Dimension = 2> {
  /** Grows the shape all round, which rounds its corners. Default 0. */
  radius?: number;
  /** Tapers a capsule: its radius at `to`. Default: its radius at `from`. */
  endRadius?: number;
  /** Whether a ball, a capsule or a cuboid keeps things inside it. All around it is then solid. */
  inside?: boolean;
  /** Turns it about its centre, in radians from x toward y. */
  angle?: number;
  rotation?: QuaternionLike;
  /** Mixed with the ball's by the engine's rule. By default the ball's stands for the pair. */
  restitution?: number;
  friction?: number;
  restitutionCombine?: Combine;
  frictionCombine?: Combine;
  /** Whether a shot can push it, as it can a crate. Trust ends where one touches it. */
  dynamic?: boolean;
  /** From 0 to 63. Default 0. */
  layer?: number;
  /** A steady velocity, from when it is added. */
  velocity?: VectorLike<D>;
  /** A steady turn, in radians a second from x toward y. */
  spin?: number;
  angularVelocity?: VectorLike<3>;
  /** The point that it spins about. Default: its centre. */
  pivot?: VectorLike<D>;
  /** Moves its centre through keys, at rising times on the obstacles' clock. */
  track?: readonly { time: number; position: VectorLike<D> }[];
}

export type ObstacleOptions<D extends Dimension = 2> = Shape<D> & ObstacleSettings<D>;

/** A ball, or by default a point, that goes straight from one place to another. */
export interface Sweep<D extends Dimension = 2> {
  from: VectorLike<D>;
  to: VectorLike<D>;
  radius?: number;
  /** When it sets off and arrives, in seconds from now, for moving obstacles. */
  during?: readonly [start: number, end: number];
  layers?: readonly number[];
}

export interface Touch<D extends Dimension = 2> {
  obstacle: Obstacle<D>;
  /** The share of the way that the ball has gone. */
  fraction: number;
  point: Vector<D>;
  normal: Vector<D>;
}

export class Obstacle<D extends Dimension = 2> extends Handle {
  get exists(): boolean {
    return this.space.has_obstacle(this.id);
  }

  get center(): Vector<D> {
    return this.space.obstacle_center(this.id);
  }

  /** Makes its centre, or its pivot, jump to a position. It pushes nothing aside. */
  moveTo(position: VectorLike<D>): void {
    this.space.move_obstacle(this.id, position);
  }

  replace(options: ObstacleOptions<D>): void {
    this.space.replace_obstacle(this.id, options);
  }

  remove(): void {
    this.space.remove_obstacle(this.id);
  }
}

/** What shots bounce off. A world has a set of its own, which its ropes and cloth collide with. */
export class Obstacles<D extends Dimension = 2> {
  /** @internal */
  readonly owner: Owner;
  readonly #ofWorld: boolean;

  constructor(dimension: D);
  /** @internal */
  constructor(dimension: D, world: Owner);
  constructor(
    readonly dimension: D,
    world?: Owner,
  ) {
    this.owner = world ?? new Owner(dimension);
    this.#ofWorld = world !== undefined;
  }

  get size(): number {
    return this.owner.space.obstacle_count();
  }

  /** The clock that moving obstacles follow, in seconds. Shots are launched at this time. */
  get time(): number {
    return this.owner.space.obstacle_time();
  }

  set time(seconds: number) {
    this.owner.space.set_obstacle_time(seconds);
  }

  add(options: ObstacleOptions<D>): Obstacle<D> {
    return this.get(this.owner.space.add_obstacle(options));
  }

  /** The obstacle with an `id`. */
  get(id: bigint): Obstacle<D> {
    return this.owner.handle(Obstacle<D>, id);
  }

  /** The first surface on a straight path. */
  sweep(sweep: Sweep<D>): Touch<D> | undefined {
    return this.owner.adopt(this.owner.space.sweep(sweep), { obstacle: Obstacle });
  }

  /** Frees its memory now, not at garbage collection. A world's set lasts as long as the world. */
  dispose(): void {
    if (!this.#ofWorld) this.owner.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal */
export function ownerOf(obstacles: unknown): Owner {
  if (obstacles instanceof Obstacles) return obstacles.owner;
  throw new BolasError("invalid", "obstacles", "`obstacles` must be an instance of `Obstacles`");
}
