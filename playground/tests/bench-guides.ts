// An aim guide among pegs in WebAssembly, beside a second Matter.js world that is kept between guides.

import assert from "node:assert/strict";
import { init, Obstacles, predict } from "bolas";
import Matter from "matter-js";
import { cpuMilliseconds } from "./timing.js";

const { Bodies, Body, Composite, Engine } = Matter;
const [STEPS, SHOTS, PEG_RADIUS] = [180, 128, 12];
const BALL = { radius: 10, restitution: 0.6, friction: 0.1 };

const pegs = Array.from({ length: 100 }, (_, index) => {
  const row = Math.floor(index / 10);
  return { x: 80 * (index % 10) + 40 * (row % 2), y: 100 + 80 * row };
});
const launches = Array.from({ length: SHOTS }, (_, index) => ({
  from: { x: 300 + 160 * ((index * 0.618034) % 1), y: 40 },
  velocity: { x: 320 * ((index * 0.754878) % 1) - 160, y: 120 },
}));

await init();
const obstacles = new Obstacles(2);
for (const center of pegs) obstacles.add({ shape: "ball", center, radius: PEG_RADIUS });
const ours = () =>
  launches.map((launch) => predict("matter", { ...BALL, ...launch }, { obstacles, steps: STEPS }));

const engine = Engine.create();
Composite.add(
  engine.world,
  pegs.map(({ x, y }) => Bodies.circle(x, y, PEG_RADIUS, { isStatic: true })),
);
const theirs = () =>
  launches.map(({ from, velocity }) => {
    const { radius, ...materials } = BALL;
    const ball = Bodies.circle(from.x, from.y, radius, materials);
    Body.setVelocity(ball, { x: velocity.x / 60, y: velocity.y / 60 });
    Composite.add(engine.world, ball);
    const path = Array.from({ length: STEPS }, () => {
      Engine.update(engine, 1000 / 60);
      return { x: ball.position.x, y: ball.position.y };
    });
    Composite.remove(engine.world, ball);
    return path;
  });

const real = theirs();
const held = ours().filter(({ positions, trustedSteps, tolerance }, shot) => {
  const { x, y } = real[shot]![trustedSteps - 1]!;
  return (
    Math.hypot(x - positions[2 * trustedSteps]!, y - positions[2 * trustedSteps + 1]!) < tolerance
  );
});
assert.ok(held.length >= 0.98 * SHOTS, "both must give the same paths");

const microseconds = (work: () => unknown) =>
  (1000 * Math.min(...Array.from({ length: 9 }, () => cpuMilliseconds(work)))) / SHOTS;
const [peer, own] = [microseconds(theirs), microseconds(ours)];
console.log(`| ${STEPS} steps among 100 pegs | µs | Times Matter's speed |\n|---|---|---|`);
console.log(`| A second Matter.js world | ${peer.toFixed(0)} | 1 |`);
console.log(`| bolas | ${own.toFixed(0)} | ${(peer / own).toFixed(1)} |\n`);
