/**
 * What sort of thing went wrong. More kinds may be added.
 *
 * - `invalid`: a value has the wrong type, is out of range, or contradicts another.
 * - `stale`: something has been removed or disposed of.
 * - `too-large`: a size is past a documented limit.
 * - `undecided`: the data is valid but does not decide the answer.
 * - `not-loaded`: `init` has not finished, or failed.
 */
export type ErrorKind = "invalid" | "stale" | "too-large" | "undecided" | "not-loaded";

/** Refused input. The call that threw it changed nothing. */
export class BolasError extends Error {
  override readonly name = "BolasError";

  constructor(
    readonly kind: ErrorKind,
    /** The option or argument at fault, such as `"mass"`. */
    readonly field: string,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
