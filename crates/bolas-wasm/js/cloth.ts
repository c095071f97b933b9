import type { Anchor } from "./bodies.js";
import { type Binding, ClothData } from "./glue.js";
import { Handle } from "./handle.js";
import { Particle } from "./particles.js";
import type { StepCost, Weight } from "./rope.js";
import type { Dimension, Points, VectorLike } from "./vector.js";

export type ClothOutline<D extends Dimension = 2> =
  /** A grid from a corner along two whole edges. Vertex `row * columns + column` is at that place. */
  | {
      origin: VectorLike<D>;
      across: VectorLike<D>;
      down: VectorLike<D>;
      columns: number;
      rows: number;
    }
  /** A mesh. Its faces are polygons, or the corners of triangles in a row. */
  | { vertices: Points<D>; faces: readonly (readonly number[])[] | ArrayLike<number> };

/** The settings that can change in play. */
export interface ClothMaterial {
  /** Defaults for `shear`, `bend` and `drag`. */
  fabric?: "silk" | "canvas" | "leather";
  /** Defaults for a garment on a character who runs. It is applied after `fabric`. */
  preset?: "skirt" | "cape";
  /** Half its thickness. Default: 1/250 of its size. */
  radius?: number;
  /** How quickly its velocity approaches the wind's, per second. Default 0.7. */
  damping?: number;
  /** Air resistance that grows with speed. Default: 2 over its size in 3D, and 0 in 2D. */
  drag?: number;
  /** The air's push across the wind, which makes a flag flutter, from 0 to 2. Default 1. */
  lift?: number;
  /** How quickly ripples die away, per second. Default 0.8. */
  internalDamping?: number;
  /** How far a square piece stretches for each unit of force. Default 0: not at all. */
  compliance?: number;
  /** Resistance to shearing, in hertz. Default 0.7; at 0 it is a net. */
  shear?: number;
  /** Resistance to bending, in hertz. Default 0.015; card is about 1. */
  bend?: number;
  /** A soft pull toward its pose, in hertz. Default 0: none. */
  pose?: number;
  /** Default 0.4. */
  friction?: number;
  /** The obstacle layers that it hits. Default: all. */
  layers?: readonly number[];
  /** Default `false`, which is several times faster. */
  hitsItself?: boolean;
  /** Whether it collides with the ropes that have `hitsRopes`. Default `false`. */
  hitsRopes?: boolean;
  /** Whether it collides with the other cloths that have `hitsCloth`. Default `false`. */
  hitsCloth?: boolean;
  /** The tension in a thread above which it tears. Default: never. */
  breakForce?: number;
  /** The most passes that a step may spend on it. Default: as many as it needs. */
  maxPasses?: number;
  /** Whether it stops being stepped while at rest. Default `true`. */
  sleeps?: boolean;
}

export interface ClothSettings<D extends Dimension = 2> extends ClothMaterial {
  /** The vertices that are held, or a part of a grid. Default: none. */
  pins?: readonly number[] | "top-edge" | "top-corners";
  weights?: readonly Weight[];
  /** A mesh's texture coordinates, one pair for each vertex. */
  uvs?: Points<2>;
  /** The distance within which a mesh's vertices become one particle. */
  weld?: number;
  /** The whole cloth's mass, without weights. Default 1. */
  mass?: number;
  /** Fixes its pins to an anchor. */
  anchor?: Anchor<D>;
  /** How far any vertex may stray from its pose. */
  maxDistance?: number;
  /** The same for each vertex. */
  maxDistances?: ArrayLike<number>;
  /** How far any vertex may go behind its pose, in 3D. */
  backstop?: number;
  /** The same for each vertex. */
  backstops?: ArrayLike<number>;
}

export type ClothOptions<D extends Dimension = 2> = ClothOutline<D> & ClothSettings<D>;

/**
 * A cloth in a world. Arrays are flat, with an entry for each vertex, and are yours to keep. Give
 * `into`, an array that is long enough, and it is filled in place of a new one. Tears add vertices.
 */
export class Cloth<D extends Dimension = 2> extends Handle {
  get exists(): boolean {
    return this.space.has_cloth(this.id);
  }

  get vertexCount(): number {
    return this.#read(ClothData.VertexCount);
  }

  /** Changes when a tear changes the vertices, `uvs` or `indices`. */
  get revision(): number {
    return this.#read(ClothData.Revision);
  }

  /** How far its threads are off their lengths on average, as a share. */
  get meanStrain(): number {
    return this.#read(ClothData.MeanStrain);
  }

  get worstStrain(): number {
    return this.#read(ClothData.WorstStrain);
  }

  get asleep(): boolean {
    return this.#read(ClothData.Asleep);
  }

  /** The work that the last step did on it. */
  get cost(): StepCost {
    return this.#read(ClothData.Cost);
  }

  positions(into?: Float32Array): Float32Array {
    return this.#read(ClothData.Positions, into);
  }

  /** Where to draw each vertex: after `advance`, between the last two steps. */
  drawnPositions(into?: Float32Array): Float32Array {
    return this.#read(ClothData.DrawnPositions, into);
  }

  /** The same, shifted so that its pins are where they were last told to be. */
  positionsMeetingPins(into?: Float32Array): Float32Array {
    return this.#read(ClothData.PositionsMeetingPins, into);
  }

  velocities(into?: Float32Array): Float32Array {
    return this.#read(ClothData.Velocities, into);
  }

  /** Three numbers a vertex. */
  normals(into?: Float32Array): Float32Array {
    return this.#read(ClothData.Normals, into);
  }

  uvs(into?: Float32Array): Float32Array {
    return this.#read(ClothData.Uvs, into);
  }

  /** Three vertices for each triangle. */
  indices(): Uint32Array {
    return this.#read(ClothData.Indices);
  }

  /** The particle at a vertex, which counts from 0 at the start or from -1 at the end. */
  particle(vertex: number): Particle<D> {
    return this.owner.handle(Particle<D>, this.space.cloth_particle(this.id, vertex));
  }

  /** Says where the animation puts each vertex at the end of the coming step or frame. */
  movePose(positions: Points<D>): void {
    this.space.move_pose(this.id, positions);
  }

  /** Gives it another material as it moves. Each setting that is left out takes its default. */
  setMaterial(material: ClothMaterial): void {
    this.space.set_cloth_material(this.id, material);
  }

  /** @internal */
  carry(binding: Binding, meetingPins: boolean): void {
    binding.deform(this.space, this.id, meetingPins);
  }

  remove(): void {
    this.space.remove_cloth(this.id);
  }

  #read(data: ClothData, into?: Float32Array) {
    return this.space.read_cloth(this.id, data, into);
  }
}
