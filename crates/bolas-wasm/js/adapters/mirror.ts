import type { ObstacleOptions } from "../obstacles.js";
import type { Dimension } from "../vector.js";

/** An obstacle of `bolas` or of `bolas/flight`. */
export interface MirroredObstacle {
  readonly id: bigint;
  readonly exists: boolean;
  replace(options: ObstacleOptions<Dimension>): void;
  remove(): void;
}

/** The `Obstacles` of `bolas` or of `bolas/flight`. */
export interface ObstacleSet<D extends Dimension = Dimension> {
  readonly dimension: D;
  add(options: never): MirroredObstacle;
}

/** The obstacles that stand for one of an engine's shapes. They share no object with the engine. */
export type Solid<Source> = readonly [source: Source, pieces: ObstacleOptions<Dimension>[]];

interface Kept {
  options: ObstacleOptions<Dimension>;
  obstacle: MirroredObstacle;
}

function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  // A mesh's arrays are made again only when it changes.
  if (typeof a !== "object" || typeof b !== "object" || ArrayBuffer.isView(a)) return false;
  const [first, second] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  const keys = Object.keys(first);
  return (
    keys.length === Object.keys(second).length &&
    keys.every((key) => isSame(first[key], second[key]))
  );
}

/** Keeps obstacles equal to an engine's shapes. It leaves the unchanged ones alone, so ropes sleep. */
export class Mirror<Source> {
  readonly #set: ObstacleSet;
  readonly #kept = new Map<Source, Kept[]>();
  readonly #sources = new WeakMap<object, Source>();

  constructor(set: ObstacleSet) {
    this.#set = set;
  }

  sourceOf(obstacle: object | undefined): Source | undefined {
    return obstacle && this.#sources.get(obstacle);
  }

  update(solids: Iterable<Solid<Source>>): void {
    const gone = new Set(this.#kept.keys());
    for (const [source, pieces] of solids) {
      gone.delete(source);
      const kept = this.#kept.get(source) ?? [];
      this.#kept.set(source, kept);
      removeAll(kept.splice(pieces.length));
      pieces.forEach((options, index) => (kept[index] = this.#place(source, options, kept[index])));
    }
    for (const source of gone) {
      removeAll(this.#kept.get(source) ?? []);
      this.#kept.delete(source);
    }
  }

  #place(source: Source, options: ObstacleOptions<Dimension>, old: Kept | undefined): Kept {
    if (!old?.obstacle.exists) {
      const obstacle = this.#set.add(options as never);
      this.#sources.set(obstacle, source);
      return { options, obstacle };
    }
    // A moving obstacle goes on with the obstacles' clock, even if its body has been put back.
    if (options.velocity || !isSame(options, old.options)) old.obstacle.replace(options);
    return { options, obstacle: old.obstacle };
  }
}

function removeAll(kept: Kept[]): void {
  for (const { obstacle } of kept) if (obstacle.exists) obstacle.remove();
}
