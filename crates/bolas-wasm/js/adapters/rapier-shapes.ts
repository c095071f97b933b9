// Rapier's shapes as obstacles. Its `ShapeType` numbers differ between 2D and 3D and from version
// to version, so a shape is known by its fields.

import type { ObstacleOptions } from "../obstacles.js";
import type { Dimension, Quaternion } from "../vector.js";
import { compose, place, pose, type Pose, rotate, type Triple, triple, type Xy } from "./pose.js";

export interface RapierShape {
  type: number;
}

interface Fields extends RapierShape {
  radius?: number;
  borderRadius?: number;
  halfHeight?: number;
  halfExtents?: Xy;
  normal?: Xy;
  a?: Xy;
  b?: Xy;
  c?: Xy;
  vertices?: Float32Array;
  indices?: Uint32Array | null;
  flags?: number;
  heights?: Float32Array;
  scale?: Xy;
  nrows?: number;
  ncols?: number;
  shapes?: RapierShape[];
  positions?: Xy[];
  rotations?: (number | Quaternion)[];
  data?: Float32Array | Int32Array;
  voxelSize?: Xy;
}

/** These have the same number in both dimensions, or exist only in 3D. */
const TYPE = { capsule: 2, polyline: 4, mesh: 6, cone: 11, roundCone: 15 };
/** The corners that stand for the rim of a cylinder or a cone. */
const RIM_CORNERS = 32;

/** A piece that is `dynamic` is one at which a bounce cannot be trusted. */
export type Piece = ObstacleOptions<Dimension>;

const inexact = (piece: Piece): Piece => ({ ...piece, dynamic: true });

function pointsOf(numbers: ArrayLike<number>, dimension: Dimension): Triple[] {
  return Array.from({ length: numbers.length / dimension }, (_, index) => {
    const at = index * dimension;
    return [numbers[at]!, numbers[at + 1]!, dimension === 3 ? numbers[at + 2]! : 0];
  });
}

/** A polygon that holds a circle about the y axis. */
function rim(radius: number, y: number): Triple[] {
  const reach = radius / Math.cos(Math.PI / RIM_CORNERS);
  return Array.from({ length: RIM_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / RIM_CORNERS;
    return [reach * Math.cos(angle), y, reach * Math.sin(angle)];
  });
}

/** The obstacles for a shape at a pose. */
export function piecesOf(shape: RapierShape, at: Pose, dimension: Dimension): Piece[] {
  const own = shape as Fields;
  if (own.shapes) {
    return own.shapes.flatMap((child, index) => {
      const inner = pose(own.positions![index]!, own.rotations![index]!);
      return piecesOf(child, compose(at, inner), dimension).map(inexact);
    });
  }
  const pieces = coresOf(own, at, dimension);
  const rounded = own.borderRadius
    ? pieces.map((piece) => inexact({ ...piece, radius: own.borderRadius } as Piece))
    : pieces;
  // Flags change the normals at the edges between triangles.
  return own.flags ? rounded.map(inexact) : rounded;
}

/** A shape without its rounding. */
function coresOf(own: Fields, frame: Pose, dimension: Dimension): Piece[] {
  const cut = (vector: Triple) => vector.slice(0, dimension);
  const placed = (point: Triple) => cut(place(frame, point));
  const all = (points: Triple[]) => Float64Array.from(points.flatMap(placed));
  const [center, { rotation }] = [cut(frame.origin), frame];
  const segment = (from: Triple, to: Triple, radius = 0): Piece => {
    return { shape: "capsule", from: placed(from), to: placed(to), radius };
  };

  if (own.normal) {
    return [{ shape: "plane", point: center, normal: cut(rotate(rotation, triple(own.normal))) }];
  }
  if (own.halfExtents) {
    return [{ shape: "cuboid", center, halfExtents: cut(triple(own.halfExtents)), rotation }];
  }
  if (own.a && own.b) {
    if (!own.c) return [segment(triple(own.a), triple(own.b))];
    return [{ shape: "polygon", points: all([own.a, own.b, own.c].map(triple)) }];
  }
  if (own.radius !== undefined) {
    const { radius, halfHeight: half, type } = own;
    if (half === undefined) return [{ shape: "ball", center, radius }];
    if (type === TYPE.capsule) return [segment([0, -half, 0], [0, half, 0], radius)];
    const isCone = type === TYPE.cone || type === TYPE.roundCone;
    const top: Triple[] = isCone ? [[0, half, 0]] : rim(radius, half);
    return [inexact({ shape: "hull", points: all([...rim(radius, -half), ...top]) })];
  }
  if (own.heights && own.scale) {
    const { heights, scale, nrows = 0, ncols = 0 } = own;
    if (dimension === 2) {
      const x = (index: number) => (index / (heights.length - 1) - 0.5) * scale.x;
      const points = Array.from(heights, (height, index): Triple => [
        x(index),
        height * scale.y,
        0,
      ]);
      return [{ shape: "chain", points: all(points) }];
    }
    // Rapier counts cells, and lists its heights by column.
    const [rows, columns] = [nrows + 1, ncols + 1];
    const byRow = heights.map(
      (_, at) => heights[(at % columns) * rows + Math.floor(at / columns)]!,
    );
    return [
      { shape: "heightfield", center, scale: triple(scale), columns, heights: byRow, rotation },
    ];
  }
  if (own.vertices) {
    const [points, indices] = [pointsOf(own.vertices, dimension), own.indices ?? new Uint32Array()];
    if (own.type === TYPE.mesh) return [{ shape: "mesh", vertices: all(points), indices }];
    if (own.type !== TYPE.polyline) return [{ shape: "hull", points: all(points) }];
    if (indices.length === 0) return [{ shape: "chain", points: all(points) }];
    // Segments that follow on from each other make one chain.
    const chains: Triple[][] = [];
    for (let at = 0; at < indices.length; at += 2) {
      if (indices[at] !== indices[at - 1]) chains.push([points[indices[at]!]!]);
      chains.at(-1)!.push(points[indices[at + 1]!]!);
    }
    return chains.map((chain) => ({ shape: "chain", points: all(chain) }));
  }
  if (own.data && own.voxelSize) {
    // The data is either the cells' coordinates, or points within them.
    const [size, isGrid] = [triple(own.voxelSize), own.data instanceof Int32Array];
    const middle = (value: number, side: number) =>
      side && ((isGrid ? value : Math.floor(value / side)) + 0.5) * side;
    const halfExtents = cut(size).map((side) => side / 2);
    return pointsOf(own.data, dimension).map((cell) => {
      const local = cell.map((value, axis) => middle(value, size[axis]!)) as Triple;
      return inexact({ shape: "cuboid", center: placed(local), halfExtents, rotation });
    });
  }
  return [];
}

/** No less than the distance from a point to the farthest point of a piece. */
export function reachOf(piece: Piece, from: number[]): number {
  const distance = (point: unknown) =>
    Math.hypot(...from.map((own, axis) => own - (point as number[])[axis]!));
  function farthest(points: unknown): number {
    const each = pointsOf(points as Float64Array, from.length as Dimension);
    return each.reduce((most, point) => Math.max(most, distance(point)), 0);
  }
  const rounding = piece.radius ?? 0;
  switch (piece.shape) {
    case "ball":
      return rounding + distance(piece.center);
    case "capsule":
      return rounding + Math.max(distance(piece.from), distance(piece.to));
    case "cuboid":
      return rounding + distance(piece.center) + Math.hypot(...(piece.halfExtents as number[]));
    case "mesh":
      return farthest(piece.vertices);
    default:
      return "points" in piece ? rounding + farthest(piece.points) : 0;
  }
}
