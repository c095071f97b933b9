export type Dimension = 2 | 3;

/** A vector as the package returns it. */
export type Vector<D extends Dimension = 2> = D extends 2
  ? { x: number; y: number }
  : { x: number; y: number; z: number };

/** `{x, y}` or `[x, y]`, with a z in 3D. Vectors of Matter.js, Planck, Phaser and three.js all fit. */
export type VectorLike<D extends Dimension = 2> = Readonly<Vector<D>> | ArrayLike<number>;

/** Vectors, or all their coordinates in a row. */
export type Points<D extends Dimension = 2> = readonly VectorLike<D>[] | ArrayLike<number>;

export interface Quaternion {
  x: number;
  y: number;
  z: number;
  w: number;
}

export type QuaternionLike = Readonly<Quaternion> | ArrayLike<number>;

export type AnyVector = VectorLike<Dimension>;

/** The dimension of a vector's type. An array of unknown length may have either. */
export type DimensionOf<V> = V extends { z: number } | { length: 3 }
  ? 3
  : V extends { x: number } | { length: 2 }
    ? 2
    : Dimension;
