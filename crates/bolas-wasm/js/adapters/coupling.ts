import type { Body as StandIn } from "../bodies.js";
import type { Obstacle } from "../obstacles.js";
import type { Particle, Stick } from "../particles.js";
import type { Dimension } from "../vector.js";
import type { World } from "../world.js";
import { Mirror } from "./mirror.js";
import { type BodyState, IMMOVABLE, type Reader } from "./reader.js";

interface Added {
  standIn: StandIn<Dimension>;
  obstacles: Obstacle<Dimension>[];
}

/**
 * Joins a world of ropes and cloth to an engine's world. Every solid shape stops and pushes ropes
 * and cloth. Bodies that are tied or added are also pulled and borne by them.
 */
export abstract class BaseCoupling<Body, Source, D extends Dimension> {
  readonly #reader: Reader<Body, Source>;
  readonly #world: World<Dimension>;
  readonly #mirror: Mirror<Source>;
  readonly #added = new Map<Body, Added>();
  #gravity = "";

  protected constructor(reader: Reader<Body, Source>, world: World<D>) {
    this.#reader = reader;
    this.#world = world as World<Dimension>;
    this.#mirror = new Mirror(world.obstacles);
  }

  /** Ties a particle to the point of a body at which it is now, and adds the body. */
  tie(particle: Particle<D>, body: Body): Stick<D> {
    const known = this.#added.get(body)?.standIn;
    known?.sync(this.#state(body));
    return particle.tie((known as StandIn<D> | undefined) ?? this.addBody(body));
  }

  /**
   * Lets ropes and cloth bear a body's weight and push it, as a hammock does. Returns its stand-in,
   * whose `impulse` is what they give it. Call it again after changing the body's shapes.
   */
  addBody(body: Body): StandIn<D> {
    const state = this.#state(body);
    const added = this.#added.get(body) ?? { standIn: this.#world.addBody(state), obstacles: [] };
    this.#added.set(body, added);
    added.standIn.sync(state);
    this.#dropShapes(added);
    for (const [owner, [, pieces]] of this.#reader.solids()) {
      for (const piece of owner === body ? pieces : []) {
        const still = { velocity: undefined, spin: undefined, angularVelocity: undefined };
        const obstacle = this.#world.obstacles.add({ ...piece, ...still, pivot: undefined });
        added.obstacles.push(obstacle);
        this.#world.tieObstacle(obstacle, added.standIn);
      }
    }
    return added.standIn as StandIn<D>;
  }

  /** Unties a body, and makes it a plain obstacle again. Removing it from the engine unties it too. */
  removeBody(body: Body): void {
    const added = this.#added.get(body);
    if (!added) return;
    this.#added.delete(body);
    this.#dropShapes(added);
    added.standIn.remove();
  }

  /**
   * Steps the ropes and cloth with the engine's gravity and step, and gives the bodies their
   * impulses. Call it once just before each step of the engine.
   */
  step(): void {
    const [reader, world] = [this.#reader, this.#world];
    const [dt, gravity] = [reader.dt(), reader.gravity()];
    if (dt === 0) return;
    // Setting gravity wakes every rope.
    if (this.#gravity !== gravity.join()) world.configure({ gravity });
    this.#gravity = gravity.join();

    const present = new Set(reader.present([...this.#added.keys()]));
    for (const [body, { standIn }] of this.#added) {
      if (present.has(body)) standIn.sync(this.#state(body));
      else this.removeBody(body);
    }
    const plain = [...reader.solids()].filter(([body]) => !body || !this.#added.has(body));
    this.#mirror.update(plain.map(([, solid]) => solid));
    world.step(dt);
    for (const [body, { standIn }] of this.#added) reader.push(body, standIn.impulse);
  }

  /** Every stand-in falls, so that of a body that is not dynamic is thrown up just enough. */
  #state(body: Body): BodyState {
    const state = this.#reader.state(body);
    if (state.mass < IMMOVABLE) return state;
    const [substeps, gravity] = [state.substeps ?? 1, this.#reader.gravity()];
    const time = (this.#reader.dt() * (substeps + 1)) / (2 * substeps);
    return { ...state, velocity: state.velocity.map((own, axis) => own - time * gravity[axis]!) };
  }

  #dropShapes({ obstacles }: Added): void {
    for (const obstacle of obstacles.splice(0).filter((each) => each.exists)) {
      this.#world.detachObstacle(obstacle);
      obstacle.remove();
    }
  }
}
