// One rope with a load on its end, made in three ways.

import { type Vector, World } from "bolas";
import * as planck from "planck";
import { DT } from "../engines/level";

const SEGMENTS = 20;
const ROPE_MASS = 1;
const GRAVITY = -9.81;

export interface LoadedRope {
  /** Takes a step, in which the load is also given this acceleration. */
  step(push: Vector): void;
  /** The joints from the top down, as a flat array. */
  points(): ArrayLike<number>;
  dispose?(): void;
}

export type RopeMaker = (from: Vector, to: Vector, load: number) => LoadedRope;

const joints = (from: Vector, to: Vector): Vector[] =>
  Array.from({ length: SEGMENTS + 1 }, (_, index) => ({
    x: from.x + ((to.x - from.x) * index) / SEGMENTS,
    y: from.y + ((to.y - from.y) * index) / SEGMENTS,
  }));

export const inBolas: RopeMaker = (from, to, load) => {
  const world = new World(2, { gravity: [0, GRAVITY] });
  const weights = [{ at: -1, mass: load }];
  const rope = world.addRope({ from, to, segments: SEGMENTS, mass: ROPE_MASS, weights });
  const end = rope.particle(-1);
  return {
    step({ x, y }) {
      if (x || y) end.push([x * load * DT, y * load * DT]);
      world.step(DT);
    },
    points: () => rope.positions(),
    dispose: () => world.dispose(),
  };
};

/** Verlet integration with a number of passes over the segments, as in most tutorials. */
export const inVerlet =
  (passes: number): RopeMaker =>
  (from, to, load) => {
    const now = Float64Array.from(joints(from, to).flatMap(({ x, y }) => [x, y]));
    const before = now.slice();
    const length = Math.hypot(to.x - from.x, to.y - from.y) / SEGMENTS;
    const inverseMasses = new Float64Array(SEGMENTS + 1).fill(SEGMENTS / ROPE_MASS, 1);
    inverseMasses[SEGMENTS] = 1 / (load + ROPE_MASS / SEGMENTS);
    return {
      step(push) {
        for (let at = 2; at < now.length; at++) {
          const own = at < 2 * SEGMENTS ? 0 : at % 2 ? push.y : push.x;
          const move = (now[at]! - before[at]!) * (1 - 0.1 * DT);
          before[at] = now[at]!;
          now[at]! += move + ((at % 2 ? GRAVITY : 0) + own) * DT * DT;
        }
        for (let pass = 0; pass < passes; pass++) {
          for (let segment = 0; segment < SEGMENTS; segment++) {
            const [at, upper, lower] = [
              2 * segment,
              inverseMasses[segment]!,
              inverseMasses[segment + 1]!,
            ];
            const x = now[at + 2]! - now[at]!;
            const y = now[at + 3]! - now[at + 1]!;
            const share = (1 - length / (Math.sqrt(x * x + y * y) || length)) / (upper + lower);
            now[at]! += x * share * upper;
            now[at + 1]! += y * share * upper;
            now[at + 2]! -= x * share * lower;
            now[at + 3]! -= y * share * lower;
          }
        }
      },
      points: () => now,
    };
  };

/** Bodies and distance joints, at Planck's default iterations. */
export const inJoints: RopeMaker = (from, to, load) => {
  const world = new planck.World({ gravity: { x: 0, y: GRAVITY }, allowSleep: false });
  const bodies = joints(from, to).map((position, index) => {
    if (index === 0) return world.createBody({ position });
    const body = world.createDynamicBody({ position, fixedRotation: true, linearDamping: 0.1 });
    const mass = ROPE_MASS / SEGMENTS + (index === SEGMENTS ? load : 0);
    body.setMassData({ mass, center: { x: 0, y: 0 }, I: 0 });
    return body;
  });
  for (const [index, lower] of bodies.slice(1).entries()) {
    const upper = bodies[index]!;
    world.createJoint(
      new planck.DistanceJoint({}, upper, lower, upper.getPosition(), lower.getPosition()),
    );
  }
  return {
    step({ x, y }) {
      bodies[SEGMENTS]!.applyForceToCenter({ x: x * load, y: y * load });
      world.step(DT);
    },
    points: () => bodies.flatMap((body) => [body.getPosition().x, body.getPosition().y]),
  };
};
