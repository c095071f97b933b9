import type { Anchor, Pose } from "./bodies.js";
import { RopeData } from "./glue.js";
import { Handle } from "./handle.js";
import { Particle } from "./particles.js";
import type { Dimension, Points, VectorLike } from "./vector.js";

/** Mass added to the particle at an index, which counts from 0 at the start or -1 at the end. */
export interface Weight {
  at: number;
  mass: number;
}

/** The settings that can change in play. */
export interface RopeMaterial {
  /** Half its thickness. Default: 1/250 of its length. */
  radius?: number;
  /** How quickly its velocity approaches the wind's, per second. Default 0.1. */
  damping?: number;
  /** Air resistance that grows with speed, per unit of length. Default 0. */
  drag?: number;
  /** How quickly waves along it die away, per second. Default 0.2. */
  internalDamping?: number;
  /** How far the whole rope stretches for each unit of force. Default 0: not at all. */
  compliance?: number;
  /** Resistance to bending, in wags a second. Default 0; a tail is about 1, an antenna 5. */
  bend?: number;
  /** A pull toward its first shape on its anchor, in hertz. Default 0; hair is about 2. */
  pose?: number;
  /** Default 0.4. */
  friction?: number;
  /** The obstacle layers that it hits. Default: all. */
  layers?: readonly number[];
  /** Whether it collides with itself and with other ropes that do. Default `false`. */
  hitsRopes?: boolean;
  /** The tension above which it breaks. Default: never. */
  breakForce?: number;
  /** Whether `bend` returns it to its first shape, and not to a straight line. Default `false`. */
  keepsShape?: boolean;
  /** How many times a second it would turn about its axis. Default 0, or a wire's with `keepsShape`. */
  twist?: number;
  /** The degrees by which any joint may leave its first shape. Default 180: no limit. */
  angleLimit?: number;
  /** The most passes that a step may spend on it. Default: as many as it needs. */
  maxPasses?: number;
  /** Whether it stops being stepped while at rest. Default `true`. */
  sleeps?: boolean;
}

export interface RopeSettings<D extends Dimension = 2> extends RopeMaterial {
  /** The length at rest. Default: the distance from point to point. */
  length?: number;
  /** Default 20. More bend more smoothly and cost more. */
  segments?: number;
  /** The whole rope's mass, without weights. Default 1. */
  mass?: number;
  /** The particles that are held. Default `[0]`; `[0, -1]` is both ends. */
  pins?: readonly number[];
  weights?: readonly Weight[];
  /** Fixes its pins to an anchor. */
  anchor?: Anchor<D>;
}

export type RopeOptions<D extends Dimension = 2> = RopeSettings<D> &
  ({ from: VectorLike<D>; to: VectorLike<D> } | { points: Points<D> });

/** How a rope is covered with triangles. */
export interface Skin<D extends Dimension = 2> {
  /** How many pieces each segment is drawn in. Default 3. */
  perSegment?: number;
  /** How many sides a tube has. Default 8. */
  sides?: number;
  /** Default: the rope's own. */
  radius?: number;
  /** Its thickness at the end, as a share of that at the start. Default 1. */
  taper?: number;
  /** The length over which the texture's v grows by 1. Default: keeps a square texture square. */
  tileLength?: number;
  /** Whether a tube's ends are closed. Default `true`. */
  caps?: boolean;
  /** Turns a 3D ribbon's face to a camera at this point. */
  facing?: VectorLike<D>;
}

/** The work of one step on a rope or a cloth, as counts that are the same on every machine. */
export interface StepCost {
  /** The name of its solver, or `"none"` if it slept. A later version may have other solvers. */
  kernel: string;
  substeps: number;
  /** How many times its constraints were solved, summed over the sub-steps. */
  passes: number;
  /** How many contacts were tested in the last sub-step. */
  contacts: number;
}

export interface Mesh {
  /** Two or three numbers a vertex, as the world has dimensions. */
  positions: Float32Array;
  /** Three numbers a vertex. */
  normals: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array;
}

/**
 * A rope in a world. Arrays of vectors are flat (`x0, y0, x1, y1…`, with z in 3D) and are yours to
 * keep. Give `into`, an array that is long enough, and it is filled in place of a new one.
 */
export class Rope<D extends Dimension = 2> extends Handle {
  get exists(): boolean {
    return this.space.has_rope(this.id);
  }

  get segments(): number {
    return this.#read(RopeData.Segments);
  }

  /** Its length now. */
  get length(): number {
    return this.#read(RopeData.Length);
  }

  /** Its length with no load. */
  get restLength(): number {
    return this.#read(RopeData.RestLength);
  }

  get radius(): number {
    return this.#read(RopeData.Radius);
  }

  /** The length by which its pins have forced it to stretch, or 0. */
  get overPull(): number {
    return this.#read(RopeData.OverPull);
  }

  get asleep(): boolean {
    return this.#read(RopeData.Asleep);
  }

  /** The work that the last step did on it. */
  get cost(): StepCost {
    return this.#read(RopeData.Cost);
  }

  /** Each particle's position after the last step. */
  positions(into?: Float32Array): Float32Array {
    return this.#read(RopeData.Positions, into);
  }

  /** Where to draw each particle: after `advance`, between the last two steps. */
  drawnPositions(into?: Float32Array): Float32Array {
    return this.#read(RopeData.DrawnPositions, into);
  }

  velocities(into?: Float32Array): Float32Array {
    return this.#read(RopeData.Velocities, into);
  }

  /** Each segment's tension, averaged over the last step. */
  tensions(into?: Float32Array): Float32Array {
    return this.#read(RopeData.Tensions, into);
  }

  /** A smooth curve through the drawn particles, with 1 to 64 points for each segment. */
  smoothPoints(perSegment: number, into?: Float32Array): Float32Array {
    return this.space.smooth_points(this.id, perSegment, into);
  }

  /** A pose for each segment, whose x axis points along it: for sprites and skeletons. */
  bones(): Pose<D>[] {
    return this.#read(RopeData.Bones);
  }

  /** A flat strip along it. */
  ribbon(skin: Skin<D> = {}): Mesh {
    return this.space.ribbon(this.id, skin);
  }

  /** A round tube along it. */
  tube(this: Rope<3>, skin: Skin<3> = {}): Mesh {
    return this.space.tube(this.id, skin);
  }

  /** The particle at an index, which counts from 0 at the start or from -1 at the end. */
  particle(index: number): Particle<D> {
    return this.owner.handle(Particle<D>, this.space.rope_particle(this.id, index));
  }

  /** Cuts it in the middle of a segment. This keeps the start; the rope returned has the end. */
  cut(segment: number): Rope<D> {
    return this.owner.handle(Rope<D>, this.space.cut(this.id, segment));
  }

  /** Gives it another material as it moves. Each setting that is left out takes its default. */
  setMaterial(material: RopeMaterial): void {
    this.space.set_rope_material(this.id, material);
  }

  /** Sets the most force with which a winch winds it in. */
  setWinchForce(maxForce: number): void {
    this.space.set_winch_force(this.id, maxForce);
  }

  /** Removes it, with its particles and the sticks that hold them. */
  remove(): void {
    this.space.remove_rope(this.id);
  }

  #read(data: RopeData, into?: Float32Array) {
    return this.space.read_rope(this.id, data, into);
  }
}
