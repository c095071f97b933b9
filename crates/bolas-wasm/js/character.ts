import { Anchor, type Placement, type Pose } from "./bodies.js";
import { Cloth } from "./cloth.js";
import { CharacterData } from "./glue.js";
import { Handle } from "./handle.js";
import { Rope } from "./rope.js";
import type { Dimension } from "./vector.js";

/**
 * Each bone's place in the world. It may be all their numbers in a row, which is quicker: for each
 * bone x, y and the angle in 2D, or x, y, z and the quaternion in 3D.
 */
export type SkeletonPose<D extends Dimension = 2> = readonly Placement<D>[] | ArrayLike<number>;

export interface CharacterOptions<D extends Dimension = 2> {
  /** Each bone's parent, or -1 for none. A bone is named by its index in this list. */
  parents: ArrayLike<number>;
  pose: SkeletonPose<D>;
  /** The share of its motion that its things feel, from 0 to 1. Default 1. */
  motionShare?: number;
  /** The highest speed that its things feel. Default: no limit. */
  maxSpeed?: number;
  /** The fastest turn that they feel, in radians a second. Default: no limit. */
  maxSpin?: number;
}

/** A list varies evenly from root to tip. What is left out is the preset's. */
export interface BoneChainSettings {
  /** Default `"tail"`. */
  preset?: "hair" | "ponytail" | "tail" | "skirt" | "cape";
  /** How many times a second it would swing about its pose. */
  stiffness?: number | readonly number[];
  /** How quickly that swing dies away. At 1 it returns without overshooting. */
  dampingRatio?: number | readonly number[];
  /** The degrees by which a bone may leave its animated direction. */
  angleLimit?: number | readonly number[];
  /** Half its thickness, for collisions. */
  radius?: number | readonly number[];
  /** The share of gravity that it feels. Default 0: at rest it holds its pose. */
  gravityShare?: number;
  /** How quickly its velocity approaches the wind's, per second. */
  damping?: number;
  /** Default 0.1. */
  friction?: number;
  /** The obstacle layers that it hits. Default: all. */
  layers?: readonly number[];
  /** Whether it collides with ropes, chains and cloth that hit ropes. Default `false`. */
  hitsRopes?: boolean;
}

export interface BoneChainOptions extends BoneChainSettings {
  /** The bones that swing, each with all that descends from it. */
  roots: ArrayLike<number>;
  /** How the roots are linked sideways, in their order. */
  linking?: "apart" | "row" | "ring";
  /** The length of a bone with no child, as a multiple of its parent's. Default 1; 0 for end bones. */
  tip?: number;
  /** That of all its bones together. Default 0.1. */
  mass?: number;
}

/** Bones that follow their animation with lag and swing. */
export class BoneChain extends Handle {
  /** Gives it new settings, and keeps its motion. */
  setMaterial(material: BoneChainSettings): void {
    this.space.set_chain_material(this.id, material);
  }

  remove(): void {
    this.space.remove_chain(this.id);
  }
}

/** A skeleton that holds bone chains, ropes, cloth and colliders of its own. */
export class Character<D extends Dimension = 2> extends Handle {
  addChain(options: BoneChainOptions): BoneChain {
    return this.owner.handle(BoneChain, this.space.add_chain(this.id, options));
  }

  /** The anchor that moves with a bone. Obstacles on it touch only this character's things. */
  boneAnchor(bone: number): Anchor<D> {
    return this.owner.handle(Anchor<D>, this.space.bone_anchor(this.id, bone));
  }

  /** Says where the animation has each bone at the end of the coming step or frame. */
  pose(pose: SkeletonPose<D>): void {
    this.space.pose_character(this.id, pose, undefined);
  }

  /** Moves it at once. Its things `keep` their motion, or are `reset` to the pose. */
  teleport(pose: SkeletonPose<D>, mode: "keep" | "reset" = "keep"): void {
    this.space.pose_character(this.id, pose, mode);
  }

  /** Makes it larger or smaller about its bone 0. Give its poses at the new size from then on. */
  scale(factor: number): void {
    this.space.scale_character(this.id, factor);
  }

  /**
   * Each bone's local rotation, as x, y, z and w in a row. `weight` blends from the animation, at 0,
   * to the simulation, at 1.
   */
  rotations(weight = 1, into?: Float32Array): Float32Array {
    return this.#read(CharacterData.Rotations, weight, into);
  }

  /** Each bone's place in the world. */
  placements(weight = 1): Pose<D>[] {
    return this.#read(CharacterData.Placements, weight);
  }

  get boneCount(): number {
    return this.#read(CharacterData.BoneCount);
  }

  /** How quickly its time passes, from 0 to 10. Default 1. At 0 it is paused. */
  get speed(): number {
    return this.#read(CharacterData.Speed);
  }

  set speed(speed: number) {
    this.space.set_character_speed(this.id, speed);
  }

  /** A `distant` character costs a fraction of a `full` one, and a `culled` one is not stepped. */
  get detail(): "full" | "distant" | "culled" {
    return this.#read(CharacterData.Detail);
  }

  set detail(detail: "full" | "distant" | "culled") {
    this.space.set_character_detail(this.id, detail);
  }

  /** The ropes that hang on it, among which are those that stand for its chains. */
  ropes(): Rope<D>[] {
    return this.#read<bigint[]>(CharacterData.Ropes).map((id) => this.owner.handle(Rope<D>, id));
  }

  /** The cloths that hang on it, among which are those that stand for its linked chains. */
  cloths(): Cloth<D>[] {
    return this.#read<bigint[]>(CharacterData.Cloths).map((id) => this.owner.handle(Cloth<D>, id));
  }

  /** Removes it, with its chains and the ropes, cloth and obstacles on its bones. */
  remove(): void {
    this.space.remove_character(this.id);
  }

  #read<T>(data: CharacterData, weight = 1, into?: Float32Array): T {
    return this.space.read_character(this.id, data, weight, into);
  }
}
