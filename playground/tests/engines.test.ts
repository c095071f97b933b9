// Predictions beside live Planck and Matter.js.

import assert from "node:assert/strict";
import { test } from "node:test";
import { acceleration, aim, fit, init, Obstacles, predict, type Vector } from "bolas";
import { type Ball, box, type Level, type RealEngine, type Solid } from "../src/engines/level.js";
import { inMatter, PIXELS } from "../src/engines/matter.js";
import { inPlanck } from "../src/engines/planck.js";
import { dice } from "./support.js";

await init();

type Dice = ReturnType<typeof dice>;

const ENGINES = [
  { name: "planck", real: inPlanck, mostDamping: 2, lengthUnit: 1 },
  { name: "matter", real: inMatter, mostDamping: 0.04, lengthUnit: 1 / PIXELS },
];

function randomBall(roll: Dice, mostDamping: number): Ball {
  return {
    from: { x: roll(-4, 4), y: roll(8.5, 10) },
    velocity: { x: roll(-8, 8), y: roll(-6, 6) },
    radius: roll(0.1, 0.3),
    damping: Math.max(0, roll(-0.3, 1) * mostDamping),
    restitution: roll(0.3, 0.9),
    friction: Math.max(0, roll(-0.2, 0.6)),
  };
}

function fly(real: RealEngine, level: Level, ball: Ball, steps: number): Vector[] {
  return [ball.from, ...Array.from({ length: steps }, real(level, ball))];
}

function misses(positions: Float64Array, flown: Vector[]): number[] {
  return flown.map(({ x, y }, step) =>
    Math.hypot(x - positions[2 * step]!, y - positions[2 * step + 1]!),
  );
}

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]!;

for (const { name, real, mostDamping } of ENGINES) {
  test(`random shots in ${name} stay on the dots`, (context) => {
    let worst = 0;
    for (let seed = 0; seed < 200; seed++) {
      const roll = dice(seed);
      const [gravity, ball] = [{ x: roll(-3, 3), y: roll(-20, 5) }, randomBall(roll, mostDamping)];
      const { positions } = predict({ name, gravity }, ball);
      worst = Math.max(worst, ...misses(positions, fly(real, { gravity, solids: [] }, ball, 240)));
    }
    context.diagnostic(`worst miss in 240 steps: ${worst.toExponential(1)} m`);
    assert.ok(worst < 1e-8, `${worst}`);
  });

  test(`a ball in ${name} that is given the planets' pull follows the path`, () => {
    const [gravity, fields] = [{ x: 0, y: 0 }, { planets: [{ position: [0, 0], gm: 300 }] }];
    const ball = { ...randomBall(dice(1), 0), velocity: { x: 5, y: 0 } };
    const pull = (position: Vector) => acceleration(fields, position);
    const { positions } = predict({ name, gravity }, ball, { fields });
    assert.ok(
      Math.max(...misses(positions, fly(real, { gravity, solids: [], pull }, ball, 240))) < 1e-8,
    );
  });

  test(`an aimed shot arrives in ${name}`, () => {
    for (let seed = 0; seed < 50; seed++) {
      const roll = dice(seed);
      const [gravity, ball] = [{ x: 0, y: -10 }, randomBall(roll, mostDamping)];
      const to = { x: roll(-15, 15), y: roll(0, 15) };
      const [solution] = aim({ name, gravity }, ball, { to, time: 1.5 }).solutions;
      assert.ok(solution);
      const end = fly(
        real,
        { gravity, solids: [] },
        { ...ball, velocity: solution.velocity },
        90,
      )[90]!;
      assert.ok(Math.hypot(end.x - to.x, end.y - to.y) < 1e-8);
    }
  });

  test(`an engine fitted to one flight in ${name} predicts another`, () => {
    const level = { gravity: { x: 0, y: -10 }, solids: [] };
    const logged = { ...randomBall(dice(2), 0), damping: mostDamping / 4 };
    const samples = fly(real, level, logged, 90).map((position) => ({ position }));
    const { engine } = fit({
      gravity: level.gravity,
      logs: [{ samples, launchVelocity: logged.velocity }],
    });
    const ball = { ...logged, velocity: { x: -9, y: 14 } };
    const { positions } = predict(engine, { from: ball.from, velocity: ball.velocity });
    assert.ok(Math.max(...misses(positions, fly(real, level, ball, 240))) < 1e-6);
  });
}

const LEVELS: Record<string, (roll: Dice) => Solid[]> = {
  "a level floor": (roll) => [box(0, roll(-1, 4), 200, 2)],
  "tilted slabs": (roll) => [
    box(0, 0, 200, 2, roll(-0.3, 0.3)),
    ...[-5, 0, 5].map((x) => box(x, roll(4, 6), roll(1, 3), roll(0.3, 1), roll(-1, 1))),
  ],
  pegs: (roll) =>
    Array.from({ length: 60 }, (_, peg) => ({
      shape: "ball",
      center: { x: (peg % 12) * 1.6 - 9 + roll(-0.2, 0.2), y: 7 - Math.floor(peg / 12) * 1.6 },
      radius: roll(0.15, 0.3),
    })),
};

const BOARDS = ENGINES.flatMap((engine) =>
  Object.entries(LEVELS).map(([kind, solidsOf]) => ({ ...engine, kind, solidsOf })),
);

for (const { name, real, mostDamping, lengthUnit, kind, solidsOf } of BOARDS) {
  test(`bounces in ${name} on ${kind} stay within the tolerance while they are trusted`, (context) => {
    const trials = Array.from({ length: 300 }, (_, seed) => {
      const roll = dice(seed);
      const level = { gravity: { x: 0, y: -10 }, solids: solidsOf(roll) };
      const ball = randomBall(roll, 0.15 * mostDamping);
      const obstacles = new Obstacles(2);
      for (const solid of level.solids) obstacles.add(solid);
      const path = predict({ name, gravity: level.gravity, lengthUnit }, ball, { obstacles });
      obstacles.dispose();
      const off = misses(path.positions, fly(real, level, ball, 240));
      const miss = Math.max(...off.slice(0, path.trustedSteps + 1));
      const bounces = path.hits.filter((hit) => hit.step + 1 < path.trustedSteps).length;
      return { miss, held: miss <= path.tolerance, bounces };
    });
    const held = trials.filter((trial) => trial.held).length / trials.length;
    const bounces = quantile(
      trials.map((trial) => trial.bounces),
      0.5,
    );
    const miss = quantile(
      trials.map((trial) => trial.miss),
      0.5,
    );
    const summary = `${(100 * held).toFixed(1)}% held; medians: ${bounces} bounces, ${miss.toExponential(1)} m`;
    context.diagnostic(summary);
    assert.ok(held >= 0.98 && bounces >= 2, summary);
  });
}
