// What the WebAssembly calls to read the caller's values and to build results. See `src/bridge.rs`.

import { BolasError, type ErrorKind } from "./error.js";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

const isList = (value: unknown): value is ArrayLike<unknown> =>
  isObject(value) && typeof value.length === "number";

export const emptyList = (): unknown[] => [];
export const emptyRecord = (): object => ({});
export const vector2 = (x: number, y: number) => ({ x, y });
export const vector3 = (x: number, y: number, z: number) => ({ x, y, z });
export const quaternion = (x: number, y: number, z: number, w: number) => ({ x, y, z, w });

export function setProperty(record: Record<string, unknown>, key: string, value: unknown): void {
  record[key] = value;
}

/** Each key and then its value. An option that is `undefined` counts as left out. */
export function keysAndValues(options: unknown): unknown[] | undefined {
  if (!isObject(options) || Array.isArray(options)) return undefined;
  const list = [];
  for (const key of Object.keys(options)) {
    const value = options[key];
    if (value !== undefined) list.push(key, value);
  }
  return list;
}

export const listOf = (value: unknown) => (isList(value) ? Array.from(value) : undefined);

/** A copy of an array of numbers, or `undefined` for anything else. */
export function numbersOf(value: unknown): Float64Array | undefined {
  if (!isList(value)) return undefined;
  const numbers = new Float64Array(value.length);
  for (let index = 0; index < numbers.length; index++) {
    const item = value[index];
    if (typeof item !== "number") return undefined;
    numbers[index] = item;
  }
  return numbers;
}

export const isFlat = (value: unknown) => isList(value) && typeof value[0] === "number";

/** Copies up to four coordinates, and returns how many there are: 0 for anything but a vector. */
export function readVector(value: unknown, into: Float64Array): number {
  if (!isObject(value)) return 0;
  let coordinates: ArrayLike<unknown>;
  if (isList(value)) {
    coordinates = value;
  } else {
    const { x, y, z, w } = value;
    coordinates = z === undefined ? [x, y] : w === undefined ? [x, y, z] : [x, y, z, w];
  }
  if (coordinates.length > into.length) return 0;
  for (let axis = 0; axis < coordinates.length; axis++) {
    const coordinate = coordinates[axis];
    if (typeof coordinate !== "number") return 0;
    into[axis] = coordinate;
  }
  return coordinates.length;
}

export const call = (callee: (...values: unknown[]) => unknown, ...values: unknown[]) =>
  callee(...values);

/** `view` is WebAssembly's own memory, which moves when it grows, so it never reaches the caller. */
export function copyOut(view: Float32Array | Float64Array | Uint32Array, into?: unknown) {
  if (into === undefined) return view.slice();
  if (!(into instanceof Float32Array) || into.length < view.length) {
    throw refusal("invalid", "into", `\`into\` must be a Float32Array of at least ${view.length}`);
  }
  into.set(view);
  return into.length === view.length ? into : into.subarray(0, view.length);
}

const camelCase = (name: string) =>
  name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** The library's refusal, with its snake_case names spelt as they are here. */
export function libraryRefusal(kind: ErrorKind, field: string, message: string): BolasError {
  return refusal(kind, camelCase(field), message.replace(/`[a-z_]+`/g, camelCase));
}

export function refusal(kind: ErrorKind, field: string, message: string): BolasError {
  return new BolasError(kind, field, message);
}
