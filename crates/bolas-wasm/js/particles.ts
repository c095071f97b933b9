import { Anchor, Body } from "./bodies.js";
import { ParticleData, ParticleEdit } from "./glue.js";
import { Handle } from "./handle.js";
import type { Dimension, Vector, VectorLike } from "./vector.js";

export interface ParticleOptions<D extends Dimension = 2> {
  position: VectorLike<D>;
  velocity?: VectorLike<D>;
  /** Default 1. */
  mass?: number;
  /** Its size against obstacles. Default 0. */
  radius?: number;
  pinned?: boolean;
  /** How quickly its velocity approaches the wind's, per second. Default 0. */
  damping?: number;
  /** Air resistance that grows with speed, per unit of length. Default 0. */
  drag?: number;
  /** Default 0.4. */
  friction?: number;
  /** The obstacle layers that it hits. Default: all. */
  layers?: readonly number[];
}

/** A point of a rope or a cloth, or one on its own. It stays the same through cuts. */
export class Particle<D extends Dimension = 2> extends Handle {
  /** False once it has been removed or reeled in. */
  get exists(): boolean {
    return this.space.has_particle(this.id);
  }

  get position(): Vector<D> {
    return this.#read(ParticleData.Position);
  }

  /** Where to draw it: after `advance`, between the last two steps. */
  get drawnPosition(): Vector<D> {
    return this.#read(ParticleData.DrawnPosition);
  }

  get velocity(): Vector<D> {
    return this.#read(ParticleData.Velocity);
  }

  set velocity(velocity: VectorLike<D>) {
    this.#edit(ParticleEdit.Velocity, velocity);
  }

  /** Its whole mass, with its share of a rope's. Raise it to hang a weight. */
  get mass(): number {
    return this.#read(ParticleData.Mass);
  }

  set mass(mass: number) {
    this.#edit(ParticleEdit.Mass, mass);
  }

  /** Its size against obstacles. */
  get radius(): number {
    return this.#read(ParticleData.Radius);
  }

  set radius(radius: number) {
    this.#edit(ParticleEdit.Radius, radius);
  }

  /** Whether it is held in place or on an anchor. */
  get pinned(): boolean {
    return this.#read(ParticleData.Pinned);
  }

  /** The force on its pin, averaged over the last step. */
  get pinForce(): Vector<D> {
    return this.#read(ParticleData.PinForce);
  }

  /** Holds it where it is. */
  pin(): void {
    this.#edit(ParticleEdit.Pin);
  }

  /** Lets it go, from a pin or an anchor. */
  unpin(): void {
    this.#edit(ParticleEdit.Unpin);
  }

  /** Pins it, and takes it there by the end of the coming step or frame, whatever the rope's length. */
  movePin(position: VectorLike<D>): void {
    this.#edit(ParticleEdit.MovePin, position);
  }

  /** Draws it toward a point until `release`. Unlike a pin, a hand cannot over-pull a rope. */
  grab(target: VectorLike<D>, maxForce: number): void {
    this.space.grab(this.id, target, maxForce);
  }

  release(): void {
    this.#edit(ParticleEdit.Release);
  }

  /** Strikes it with an impulse: mass times a change of velocity. */
  push(impulse: VectorLike<D>): void {
    this.#edit(ParticleEdit.Push, impulse);
  }

  /** Pins it to an anchor, where it is now. */
  attach(anchor: Anchor<D>): void {
    this.space.attach(this.id, this.owner.idOf(Anchor, anchor, "anchor"));
  }

  /** Ties it to the point of a body at which it is now. */
  tie(body: Body<D>): Stick<D> {
    return this.owner.handle(
      Stick<D>,
      this.space.tie(this.id, this.owner.idOf(Body, body, "body")),
    );
  }

  /** At an end of a rope: winds the rope in or out here, at up to `speed`, until it is `length` long. */
  reel(options: { length: number; speed: number }): void {
    this.space.reel(this.id, options);
  }

  /** At an end of a rope: lets it run out here while it pulls with more than `drag`, up to `length`. */
  spool(options: { length: number; drag: number }): void {
    this.space.spool(this.id, options);
  }

  /** At an end of a rope: winds it here so that it is `length` long after the next step or advance. */
  setLength(length: number): void {
    this.space.set_length(this.id, length);
  }

  /** In a cloth: splits it here, across the plane that faces `normal`. Returns whether it could. */
  tear(normal: VectorLike<D>): boolean {
    return this.space.tear(this.id, normal);
  }

  /** Removes a particle that is on its own, with its sticks. */
  remove(): void {
    this.#edit(ParticleEdit.Remove);
  }

  #read(data: ParticleData) {
    return this.space.read_particle(this.id, data);
  }

  #edit(edit: ParticleEdit, value?: unknown): void {
    this.space.edit_particle(this.id, edit, value);
  }
}

export interface StickOptions {
  /** Default: the distance between the particles. At 0 it is a knot, which draws them together. */
  length?: number;
  /** How far it gives for each unit of force. Default 0. */
  compliance?: number;
  /** The pull or push above which it breaks. Default: never. */
  breakForce?: number;
}

/** A link between two particles, or between a particle and a body. */
export class Stick<D extends Dimension = 2> extends Handle {
  get exists(): boolean {
    return this.space.has_stick(this.id);
  }

  /** Its force, averaged over the last step; negative where it is squeezed. */
  get tension(): number {
    return this.space.stick_tension(this.id);
  }

  /** Its two particles, or the one of a tie. */
  particles(): Particle<D>[] {
    const ids: bigint[] = this.space.stick_particles(this.id);
    return ids.map((id) => this.owner.handle(Particle<D>, id));
  }

  /** Lets its rope slide through it. A `friction` of 0 makes a pulley. */
  makeEyelet(friction: number): void {
    this.space.make_eyelet(this.id, friction);
  }

  remove(): void {
    this.space.remove_stick(this.id);
  }
}
