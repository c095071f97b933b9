import { Mirror, type ObstacleSet } from "./mirror.js";
import type { Launchable, Reader } from "./reader.js";

/** Reads all that a prediction needs from an engine's live world. */
export abstract class BasePreview<Body, Source, Set extends ObstacleSet> {
  readonly #reader: Reader<Body, Source>;
  readonly #obstacles: Set;
  readonly #mirror: Mirror<Source>;

  protected constructor(reader: Reader<Body, Source>, obstacles: Set) {
    this.#reader = reader;
    this.#obstacles = obstacles;
    this.#mirror = new Mirror(obstacles);
  }

  /**
   * The world's settings as an engine, a body as a shot, and the shapes that it can hit as
   * obstacles. Call it in each frame. `filter` leaves out more shapes, such as the shooter's.
   */
  read(
    body: Body,
    filter: (shape: Source) => boolean = () => true,
  ): Launchable<Set["dimension"]> & { obstacles: Set } {
    const solids = Array.from(this.#reader.solids(body), ([, solid]) => solid);
    this.#mirror.update(solids.filter(([source]) => filter(source)));
    const launchable = this.#reader.launchable(body) as Launchable<Set["dimension"]>;
    return { ...launchable, obstacles: this.#obstacles };
  }

  /** The engine's shape that an obstacle stands for, such as the `obstacle` of a hit. */
  sourceOf(obstacle: object | undefined): Source | undefined {
    return this.#mirror.sourceOf(obstacle);
  }
}
