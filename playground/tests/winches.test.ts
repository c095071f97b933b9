// Winches and eyelets, against mechanics.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, World } from "bolas";

await init();

const run = (world: World<2>, steps: number) => {
  for (let step = 0; step < steps; step++) world.step(1 / 60);
};

test("a winch follows a length, runs free, and stalls with an event", () => {
  const world = new World(2, { gravity: [0, -10] });
  const rope = world.addRope({ from: [0, 0], to: [0, -2] });
  const drum = rope.particle(0);
  drum.setLength(1.999);
  run(world, 1);
  assert.ok(Math.abs(rope.restLength - 1.999) < 1e-5);
  drum.spool({ length: 3, drag: 0 });
  run(world, 90);
  assert.ok(Math.abs(rope.restLength - 3) < 1e-3);

  rope.setWinchForce(1);
  drum.reel({ length: 1, speed: 1 });
  for (let step = 0; step < 30 && world.events().length === 0; step++) run(world, 1);
  const [event] = world.events();
  assert.ok(event?.type === "winch-stalled" && event.rope === rope);
});

test("a weight on an eyelet slides to the middle of a level line", () => {
  const world = new World(2, { gravity: [0, -10] });
  const line = world.addRope({ from: [0, 0], to: [4, 0], length: 5, pins: [0, -1] });
  const knot = line.particle(4);
  const ring = world.addParticle({ position: knot.position, mass: 50, damping: 2 });
  world.addStick(knot, ring, { length: 0 }).makeEyelet(0);
  run(world, 600);
  assert.ok(Math.hypot(ring.position.x - 2, ring.position.y + 1.5) < 0.05);
});
