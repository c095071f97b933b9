// Flight through still, empty space. For fields and obstacles, see `predict`.

import type { Engine, ShotFrom } from "./engine.js";
import { flight, Question } from "./glue.js";
import { requireLoaded } from "./load.js";
import type { AnyVector, Dimension, DimensionOf, Vector, VectorLike } from "./vector.js";

export interface Moment<D extends Dimension = 2> {
  /** Seconds since launch. */
  time: number;
  position: Vector<D>;
  velocity: Vector<D>;
}

/** How many dots, and how far apart: `every` so many steps, seconds of `interval`, or units of `spacing`. */
export type DotOptions = { count: number } & (
  { every: number } | { interval: number } | { spacing: number }
);

/** A height above the launch point, or a plane (in 2D, a line). */
export type Level<D extends Dimension = 2> =
  { height: number } | { point: VectorLike<D>; normal: VectorLike<D> };

function ask(engine: unknown, shot: unknown, question: Question, argument?: unknown) {
  requireLoaded();
  return flight(engine, shot, question, argument);
}

/** The dots of an aim guide, from the launch point on: `x0, y0, x1, y1…`, with z in 3D. */
export function dots<const V extends AnyVector>(
  engine: Engine<DimensionOf<V>>,
  shot: ShotFrom<V>,
  options: DotOptions,
): Float64Array {
  return ask(engine, shot, Question.Dots, options);
}

/** The shot after so many steps. */
export function atStep<const V extends AnyVector>(
  engine: Engine<DimensionOf<V>>,
  shot: ShotFrom<V>,
  step: number,
): Moment<DimensionOf<V>> {
  return ask(engine, shot, Question.AtStep, step);
}

/** The shot after so many seconds. Between two steps it is where a game draws it. */
export function atTime<const V extends AnyVector>(
  engine: Engine<DimensionOf<V>>,
  shot: ShotFrom<V>,
  time: number,
): Moment<DimensionOf<V>> {
  return ask(engine, shot, Question.AtTime, time);
}

/** The highest point, or `undefined` without gravity. */
export function apex<const V extends AnyVector>(
  engine: Engine<DimensionOf<V>>,
  shot: ShotFrom<V>,
): Moment<DimensionOf<V>> | undefined {
  return ask(engine, shot, Question.Apex);
}

/** The moments at which the shot passes a level: none, one or two, in order. */
export function crossings<const V extends AnyVector>(
  engine: Engine<DimensionOf<V>>,
  shot: ShotFrom<V>,
  level: Level<DimensionOf<V>>,
): Moment<DimensionOf<V>>[] {
  return ask(engine, shot, Question.Crossings, level);
}
