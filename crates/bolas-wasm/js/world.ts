import { Anchor, type AnchorOptions, Body, type BodyOptions, type Impulse } from "./bodies.js";
import { BoundMesh } from "./bound-mesh.js";
import { BoneChain, Character, type CharacterOptions } from "./character.js";
import { Cloth, type ClothOptions } from "./cloth.js";
import { BolasError } from "./error.js";
import type { Cut, Spot, Swipe, WorldEvent } from "./events.js";
import type { Fields } from "./fields.js";
import { Binding } from "./glue.js";
import { type Handle, type Kind, Owner } from "./handle.js";
import { Obstacle, Obstacles } from "./obstacles.js";
import { Particle, type ParticleOptions, Stick, type StickOptions } from "./particles.js";
import { Rope, type RopeOptions } from "./rope.js";
import type { Dimension, Points, Vector, VectorLike } from "./vector.js";

export interface WorldSettings<D extends Dimension = 2> {
  /** In units/s², in any direction: metres with y up and pixels with y down both work. */
  gravity?: VectorLike<D>;
  /** The air's velocity. Default: still. */
  wind?: VectorLike<D>;
  /** Makes the wind vary by a share of its speed, so many times a second. */
  gusts?: { strength: number; rate: number };
  /** Replaces the planets, the regions and the wind. */
  fields?: Fields<D>;
  /** The step that `advance` takes, in seconds. Default 1/60. */
  dt?: number;
  /** The most steps that one `advance` takes. Default 8. */
  catchUp?: number;
  /** The most passes times particles in a step, over all that is awake. Default `Infinity`. */
  budget?: number;
}

/** The keys under which results name things. */
const KINDS: Record<string, Kind> = {
  rope: Rope,
  piece: Rope,
  cloth: Cloth,
  particle: Particle,
  stick: Stick,
  body: Body,
};
const TEAR_KINDS = { ...KINDS, piece: Particle };

/** Ropes, cloth and particles, and what they collide with. */
export class World<D extends Dimension = 2> {
  readonly #owner: Owner;
  /** What its ropes and cloth collide with. Shots can be predicted among them too. */
  readonly obstacles: Obstacles<D>;

  constructor(
    readonly dimension: D,
    settings: WorldSettings<NoInfer<D>> & { gravity: VectorLike<NoInfer<D>> },
  ) {
    if (settings?.gravity === undefined) {
      throw new BolasError("invalid", "gravity", "`gravity` is missing from the settings");
    }
    this.#owner = new Owner(dimension);
    this.obstacles = new Obstacles(dimension, this.#owner);
    this.configure(settings);
  }

  /** Changes the settings that are given, and leaves the others. */
  configure(settings: WorldSettings<D>): void {
    this.#owner.space.configure(settings);
  }

  get gravity(): Vector<D> {
    return this.#owner.space.gravity();
  }

  /** The seconds that have been stepped. */
  get time(): number {
    return this.#owner.space.time();
  }

  /** Takes one step of `dt` seconds, for a game with a fixed step of its own. */
  step(dt: number): void {
    this.#owner.space.step(dt);
  }

  /**
   * Takes as many fixed steps as fit in a frame of `elapsed` seconds, and keeps the remainder.
   * Returns how many, and the seconds that it `dropped` because they were past `catchUp`.
   */
  advance(elapsed: number): { steps: number; dropped: number } {
    return this.#owner.space.advance(elapsed);
  }

  /**
   * Draws everything this share of the way through the last step, from 0 to 1. A game that calls
   * `step` sets it each frame, to its unspent time over its step.
   */
  setDrawnShare(share: number): void {
    this.#owner.space.set_drawn_share(share);
  }

  /** What happened during the last `step` or `advance`. */
  events(): WorldEvent<D>[] {
    const events: WorldEvent<D>[] = this.#owner.space.events();
    return events.map((event) =>
      this.#owner.adopt(event, event.type === "cloth-tore" ? TEAR_KINDS : KINDS),
    );
  }

  addRope(options: RopeOptions<D>): Rope<D> {
    return this.rope(this.#owner.space.add_rope(this.#withAnchorId(options)));
  }

  addCloth(options: ClothOptions<D>): Cloth<D> {
    return this.cloth(this.#owner.space.add_cloth(this.#withAnchorId(options)));
  }

  /**
   * Binds a mesh's vertices to the cloth that some options make. They must be modelled around the
   * shape that is given there.
   */
  bindMesh(cloth: ClothOptions<D>, positions: Points<D>, normals: Points<3> = []): BoundMesh<D> {
    const options = this.#withAnchorId(cloth);
    return new BoundMesh(new Binding(this.#owner.space, options, positions, normals));
  }

  addParticle(options: ParticleOptions<D>): Particle<D> {
    return this.particle(this.#owner.space.add_particle(options));
  }

  addStick(from: Particle<D>, to: Particle<D>, options: StickOptions = {}): Stick<D> {
    const first = this.#owner.idOf(Particle, from, "from");
    const second = this.#owner.idOf(Particle, to, "to");
    return this.stick(this.#owner.space.add_stick(first, second, options));
  }

  addAnchor(options: AnchorOptions<D>): Anchor<D> {
    return this.anchor(this.#owner.space.add_anchor(options));
  }

  addCharacter(options: CharacterOptions<D>): Character<D> {
    return this.character(this.#owner.space.add_character(options));
  }

  addBody(options: BodyOptions<D>): Body<D> {
    return this.body(this.#owner.space.add_body(options));
  }

  /** Makes an obstacle move and turn with an anchor, as a character's limb does. */
  attachObstacle(obstacle: Obstacle<D>, anchor: Anchor<D>): void {
    const anchorId = this.#owner.idOf(Anchor, anchor, "anchor");
    this.#owner.space.attach_obstacle(this.#obstacleId(obstacle), anchorId);
  }

  /** Makes an obstacle the shape of a body, so that ropes that touch it bear the body's weight. */
  tieObstacle(obstacle: Obstacle<D>, body: Body<D>): void {
    const bodyId = this.#owner.idOf(Body, body, "body");
    this.#owner.space.tie_obstacle(this.#obstacleId(obstacle), bodyId);
  }

  /** Frees an obstacle from its anchor or body. */
  detachObstacle(obstacle: Obstacle<D>): void {
    this.#owner.space.detach_obstacle(this.#obstacleId(obstacle));
  }

  /** What ropes and cloth gave an obstacle in the last step. */
  impulseOn(obstacle: Obstacle<D>): Impulse<D> {
    return this.#owner.space.impulse_on(this.#obstacleId(obstacle));
  }

  /** Every rope, with the pieces that cuts and breaks have made. */
  ropes(): Rope<D>[] {
    return this.#handles(Rope<D>, this.#owner.space.ropes());
  }

  cloths(): Cloth<D>[] {
    return this.#handles(Cloth<D>, this.#owner.space.cloths());
  }

  sticks(): Stick<D>[] {
    return this.#handles(Stick<D>, this.#owner.space.sticks());
  }

  /** The rope with an `id`: how to find it again in a clone, or in a world restored elsewhere. */
  rope(id: bigint): Rope<D> {
    return this.#owner.handle(Rope<D>, id);
  }

  cloth(id: bigint): Cloth<D> {
    return this.#owner.handle(Cloth<D>, id);
  }

  particle(id: bigint): Particle<D> {
    return this.#owner.handle(Particle<D>, id);
  }

  stick(id: bigint): Stick<D> {
    return this.#owner.handle(Stick<D>, id);
  }

  anchor(id: bigint): Anchor<D> {
    return this.#owner.handle(Anchor<D>, id);
  }

  character(id: bigint): Character<D> {
    return this.#owner.handle(Character<D>, id);
  }

  chain(id: bigint): BoneChain {
    return this.#owner.handle(BoneChain, id);
  }

  body(id: bigint): Body<D> {
    return this.#owner.handle(Body<D>, id);
  }

  /** The nearest point of anything within `reach`, obstacles aside. */
  nearest(point: VectorLike<D>, reach = Infinity): Spot<D> | undefined {
    return this.#owner.adopt(this.#owner.space.nearest(point, reach), KINDS);
  }

  /** The first thing that a ray hits, obstacles aside. A `radius` thickens the ray. */
  ray(ray: { from: VectorLike<D>; to: VectorLike<D>; radius?: number }): Spot<D> | undefined {
    return this.#owner.adopt(this.#owner.space.ray(ray), KINDS);
  }

  /** Cuts whatever a stroke crosses. */
  swipe(swipe: Swipe<D>): Cut<D>[] {
    const cuts: Cut<D>[] = this.#owner.space.swipe(swipe);
    return cuts.map((cut) => this.#owner.adopt(cut, KINDS));
  }

  /** The whole state, as bytes that the Rust library of the same version can restore too. */
  save(): Uint8Array {
    return this.#owner.space.save();
  }

  /** Goes back to a saved state. Handles from before the save work again. */
  restore(snapshot: Uint8Array): void {
    if (!(snapshot instanceof Uint8Array)) {
      throw new BolasError("invalid", "snapshot", "`snapshot` must be a Uint8Array");
    }
    this.#owner.space.restore(snapshot);
  }

  /** Takes another world's state and reuses its own memory: the quick way to roll back. */
  copyFrom(source: World<D>): void {
    if (!(source instanceof World)) {
      throw new BolasError("invalid", "source", "`source` must be a World");
    }
    if (source !== this) this.#owner.space.copy_from(source.#owner.space);
  }

  clone(): World<D> {
    const copy = new World<D>(this.dimension, { gravity: this.gravity });
    copy.copyFrom(this);
    return copy;
  }

  /** Frees its memory now, not at garbage collection. Using it or its handles then throws. */
  dispose(): void {
    this.#owner.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #handles<H extends Handle>(kind: Kind<H>, ids: bigint[]): H[] {
    return ids.map((id) => this.#owner.handle(kind, id));
  }

  #obstacleId(obstacle: Obstacle<D>): bigint {
    return this.#owner.idOf(Obstacle, obstacle, "obstacle");
  }

  #withAnchorId(options: { anchor?: Anchor<D> }): object {
    if (options?.anchor === undefined) return options;
    return { ...options, anchor: this.#owner.idOf(Anchor, options.anchor, "anchor") };
  }
}
