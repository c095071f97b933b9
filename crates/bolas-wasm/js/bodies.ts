import { BodyData } from "./glue.js";
import { Handle } from "./handle.js";
import type { Dimension, Quaternion, QuaternionLike, Vector, VectorLike } from "./vector.js";

/** A position and a turn: an `angle` in radians from x toward y, or in 3D any `rotation`. */
export interface Placement<D extends Dimension = 2> {
  position: VectorLike<D>;
  angle?: number;
  /** It replaces `angle`. */
  rotation?: QuaternionLike;
}

/** A placement as the package returns it. */
export interface Pose<D extends Dimension = 2> {
  position: Vector<D>;
  angle: number;
  rotation: Quaternion;
}

export interface Impulse<D extends Dimension = 2> {
  /** Mass times a change of velocity. */
  linear: Vector<D>;
  /** About the centre of what was pushed. In 2D only z is used. */
  angular: Vector<3>;
}

export interface AnchorOptions<D extends Dimension = 2> extends Placement<D> {
  /** The share of its motion that its ropes feel, from 0 to 1. Default 1. */
  motionShare?: number;
  /** The highest speed that its ropes feel. Default: no limit. */
  maxSpeed?: number;
  /** The fastest turn that they feel, in radians a second. Default: no limit. */
  maxSpin?: number;
}

/** A frame that the game moves, such as a hand or a bone, with whatever is attached to it. */
export class Anchor<D extends Dimension = 2> extends Handle {
  /** Says where it is at the end of the coming step or frame. */
  move(placement: Placement<D>): void {
    this.space.move_anchor(this.id, placement);
  }

  /** Gives it new settings, and keeps all that it holds. It travels to the new place as by `move`. */
  replace(options: AnchorOptions<D>): void {
    this.space.replace_anchor(this.id, options);
  }

  /** Moves it at once. Its ropes `keep` their motion, or are `reset` to their first shape. */
  teleport(placement: Placement<D>, mode: "keep" | "reset" = "keep"): void {
    this.space.teleport(this.id, placement, mode);
  }

  remove(): void {
    this.space.remove_anchor(this.id);
  }
}

export interface BodyOptions<D extends Dimension = 2> extends Placement<D> {
  mass: number;
  /** Its moment of inertia. Default: a solid ball's of its `radius`; with none, it does not turn. */
  inertia?: number;
  /** Its moments about its own three axes. */
  principalInertia?: VectorLike<3>;
  velocity?: VectorLike<D>;
  /** In radians a second, from x toward y. */
  spin?: number;
  angularVelocity?: VectorLike<3>;
  /** Makes it roll on obstacles as a ball. Default 0: it passes through them. */
  radius?: number;
  /** Default 0.4. */
  friction?: number;
  /** How many sub-steps the game's engine takes. Default 1. */
  substeps?: number;
}

/** A rigid body that ropes pull on: on its own, or standing in for one in the game's engine. */
export class Body<D extends Dimension = 2> extends Handle {
  get placement(): Pose<D> {
    return this.space.read_body(this.id, BodyData.Placement);
  }

  /** Where to draw it: after `advance`, between the last two steps. */
  get drawnPlacement(): Pose<D> {
    return this.space.read_body(this.id, BodyData.DrawnPlacement);
  }

  get velocity(): Vector<D> {
    return this.space.read_body(this.id, BodyData.Velocity);
  }

  get angularVelocity(): Vector<3> {
    return this.space.read_body(this.id, BodyData.AngularVelocity);
  }

  /** What its ropes gave it in the last step or frame. Apply it to the engine's body. */
  get impulse(): Impulse<D> {
    return this.space.read_body(this.id, BodyData.Impulse);
  }

  /** Gives it the state that it has in the game's engine. */
  sync(state: BodyOptions<D>): void {
    this.space.sync_body(this.id, state);
  }

  remove(): void {
    this.space.remove_body(this.id);
  }
}
