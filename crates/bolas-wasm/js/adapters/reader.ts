import type { BodyOptions, Impulse } from "../bodies.js";
import type { Engine, Shot } from "../engine.js";
import type { ObstacleSettings } from "../obstacles.js";
import type { Dimension, Vector } from "../vector.js";
import type { Solid } from "./mirror.js";

/** The mass of what ropes cannot move, and the inertia of what they cannot turn. */
export const IMMOVABLE = 1e12;

/** A body as the arguments of `predict`, `aim` and `dots`. */
export interface Launchable<D extends Dimension> {
  engine: Exclude<Engine<D>, string>;
  /** The body where it is, with the velocity that it has. */
  shot: Shot<D> & { from: Vector<D> };
}

/** A body's centre of mass, principal axes and motion. */
export type BodyState = BodyOptions<Dimension> & { velocity: number[] };

/** All that previews and couplings need of one engine's world. */
export interface Reader<Body, Source> {
  /** The seconds in a step. */
  dt(): number;
  gravity(): number[];
  launchable(body: Body): Launchable<Dimension>;
  /** Each solid shape with its body, oldest first. With a `ball`, only those that it can hit. */
  solids(ball?: Body): Iterable<readonly [Body | undefined, Solid<Source>]>;
  /** The bodies of a list that are still in the world. */
  present(bodies: Body[]): Body[];
  /** A body that is not dynamic has the mass {@link IMMOVABLE}. */
  state(body: Body): BodyState;
  push(body: Body, impulse: Impulse<Dimension>): void;
}

export interface Point {
  x: number;
  y: number;
}

export const copy = ({ x, y }: Point): Point => ({ x, y });

/** The settings of an obstacle on a 2D body. */
export function motion(pivot: Point, velocity: Point, spin: number): ObstacleSettings {
  const isStill = velocity.x === 0 && velocity.y === 0 && spin === 0;
  return isStill ? {} : { pivot: copy(pivot), velocity: copy(velocity), spin };
}

/** Half the size of the box about the origin that holds some points. */
export function halfExtentsOf(points: Point[]): Point {
  const most = (axis: "x" | "y") => Math.max(...points.map((point) => Math.abs(point[axis])));
  return { x: most("x"), y: most("y") };
}
