// Characters and bone chains, against mechanics.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, World } from "bolas";

await init();

test("a bone sags by its spring, and keeps that through a teleport, a scale and a snapshot", () => {
  const world = new World(2, { gravity: [0, -10] });
  const fox = world.addCharacter({ parents: [-1, 0], pose: [0, 0, 0, 0.3, 0, 0] });
  const tail = fox.addChain({ roots: [1], stiffness: 2, gravityShare: 1, angleLimit: [90, 90] });
  for (let step = 0; step < 240; step++) world.step(1 / 60);
  const sag = Math.atan(10 / ((4 * Math.PI) ** 2 * 0.3));
  const check = (share: number) => {
    assert.ok(Math.abs(fox.placements(share)[1]!.angle + share * sag) < 0.005);
    assert.ok(Math.abs(fox.rotations(share)[6]! + Math.sin((share * sag) / 2)) < 0.003);
  };
  [0, 0.5, 1].forEach(check);

  fox.teleport([{ position: [50, 0] }, { position: { x: 50.3, y: 0 } }]);
  fox.scale(2);
  fox.detail = "culled";
  world.restore(world.save());
  world.step(1 / 60);
  check(1);
  assert.deepEqual([fox.detail, fox.speed, fox.boneCount], ["culled", 1, 2]);
  assert.ok(Math.abs(fox.ropes()[0]!.restLength - 0.6) < 1e-4);

  assert.throws(() => tail.setMaterial({ dampingRatio: -1 }), { field: "dampingRatio" });
  assert.throws(() => fox.pose([0, 0, 0, 1]), { field: "pose" });
  assert.throws(() => fox.addChain({ roots: [1] }), { field: "roots" });
  fox.remove();
  assert.equal(world.ropes().length, 0);
});

test("a rope takes a new material in play", () => {
  const world = new World(2, { gravity: [0, -10] });
  const rope = world.addRope({ from: [0, 0], to: [0, -1] });
  rope.setMaterial({ compliance: 0.02, damping: 5 });
  for (let step = 0; step < 300; step++) world.step(1 / 60);
  // On average it bears half its own weight.
  assert.ok(Math.abs(rope.length - 1.1) < 0.002);
});
