import { Cloth } from "./cloth.js";
import { BolasError } from "./error.js";
import type { Binding } from "./glue.js";
import type { Dimension } from "./vector.js";

/**
 * A mesh for drawing, of any topology, whose vertices follow a coarser cloth. Make it with
 * `world.bindMesh`. One serves every cloth that is made from the same options.
 */
export class BoundMesh<D extends Dimension = 2> {
  readonly #binding: Binding;

  /** @internal */
  constructor(binding: Binding) {
    this.#binding = binding;
  }

  /** Moves its vertices to where a cloth is drawn, or to its `positionsMeetingPins`. */
  deform(cloth: Cloth<D>, meetingPins = false): void {
    if (!(cloth instanceof Cloth))
      throw new BolasError("invalid", "cloth", "`cloth` must be a cloth");
    cloth.carry(this.#binding, meetingPins);
  }

  /** Give `into`, an array that is long enough, and it is filled in place of a new one. */
  positions(into?: Float32Array): Float32Array {
    return this.#binding.read(false, into);
  }

  /** Three numbers a vertex, if it was bound with normals. */
  normals(into?: Float32Array): Float32Array {
    return this.#binding.read(true, into);
  }
}
