import { BolasError } from "./error.js";
import { Space } from "./glue.js";
import { requireLoaded } from "./load.js";

/** Something in a world. There is one object for each, so `===` and `Map` work on them. */
export abstract class Handle {
  /** @internal */
  protected readonly owner: Owner;
  /** Its name in its world, in the world's clones, and in worlds restored from its snapshots. */
  readonly id: bigint;

  /** @internal */
  constructor(owner: Owner, id: bigint) {
    this.owner = owner;
    this.id = id;
  }

  /** @internal */
  protected get space(): Space {
    return this.owner.space;
  }
}

/** @internal */
export type Kind<H extends Handle = Handle> = new (owner: Owner, id: bigint) => H;

type Known = Map<bigint, WeakRef<Handle>>;

const forgetter = new FinalizationRegistry(([known, id]: [Known, bigint]) => {
  if (!known.get(id)?.deref()) known.delete(id);
});

/**
 * The WebAssembly side of a world or of a set of obstacles, and the handles into it.
 * @internal
 */
export class Owner {
  #space: Space | undefined;
  readonly #handles = new Map<Kind, Known>();

  constructor(dimension: number) {
    requireLoaded();
    this.#space = new Space(dimension);
  }

  get space(): Space {
    if (this.#space) return this.#space;
    throw new BolasError("stale", "dispose", "this was used after `dispose`");
  }

  dispose(): void {
    this.#space?.free();
    this.#space = undefined;
  }

  handle<H extends Handle>(kind: Kind<H>, id: bigint): H {
    if (typeof id !== "bigint") throw new BolasError("invalid", "id", "`id` must be a bigint");
    let known = this.#handles.get(kind);
    if (!known) this.#handles.set(kind, (known = new Map()));
    let handle = known.get(id)?.deref();
    if (!handle) {
      handle = new kind(this, id);
      known.set(id, new WeakRef(handle));
      forgetter.register(handle, [known, id]);
    }
    return handle as H;
  }

  /** Ids repeat from world to world and from kind to kind, so a stranger's would name the wrong thing. */
  idOf(kind: Kind, handle: unknown, field: string): bigint {
    if (handle instanceof kind && this.handle(kind, handle.id) === handle) return handle.id;
    const message = `\`${field}\` is not of the right kind, or belongs to another world`;
    throw new BolasError("invalid", field, message);
  }

  /** Replaces the ids under some keys of a result with their handles. */
  adopt<R extends object | undefined>(result: R, kinds: Record<string, Kind>): R {
    const record = (result ?? {}) as Record<string, unknown>;
    for (const [key, kind] of Object.entries(kinds)) {
      const id = record[key];
      if (typeof id === "bigint") record[key] = this.handle(kind, id);
    }
    return result;
  }
}
