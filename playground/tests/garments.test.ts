// Skinned cloth, bound meshes and the colliders of a character.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type ClothOptions, init, World } from "bolas";

await init();

const near = (got: number | undefined, wanted: number, within: number) =>
  assert.ok(Math.abs((got ?? NaN) - wanted) < within, `${got} is not ${wanted}`);

const sheet: ClothOptions<3> = {
  origin: [0, 0, 0],
  across: [1, 0, 0],
  down: [0, 0, 1],
  columns: 4,
  rows: 4,
};

test("a bound mesh follows a skinned cape to its pins", () => {
  const world = new World(3, { gravity: [0, -10, 0] });
  const options: ClothOptions<3> = { ...sheet, pins: "top-edge", preset: "cape", backstop: 0 };
  const cape = world.addCloth(options);
  const mesh = world.bindMesh(options, [0.5, 0, 0], [0, 1, 0]);
  cape.movePose(cape.positions().map((value, at) => value + (at % 3 === 1 ? 0.1 : 0)));
  world.advance(1.5 / 60);
  near(cape.positionsMeetingPins()[1], 0.1, 1e-6);
  mesh.deform(cape, true);
  near(mesh.positions()[1], 0.1, 1e-6);
  near(mesh.normals()[1], 1, 0.01);
  assert.throws(() => world.bindMesh(options, [0, 0, 0], [0, 1, 0, 0, 1, 0]), { field: "normals" });
});

test("a new material pulls a cloth toward its pose", () => {
  const world = new World(3, { gravity: [0, -10, 0] });
  const cloth = world.addCloth(sheet);
  cloth.setMaterial({ pose: 2, hitsCloth: true });
  for (let step = 0; step < 240; step++) world.step(1 / 60);
  near(cloth.positions()[1], -10 / (4 * Math.PI) ** 2, 1e-3);
  assert.throws(() => cloth.setMaterial({ pose: -1 }), { field: "pose" });
});

test("a tapered capsule keeps a particle inside", () => {
  const world = new World(2, { gravity: [0, -10] });
  const [from, to] = [[0, 0] as const, [0, -1] as const];
  world.obstacles.add({ shape: "capsule", from, to, radius: 0.5, endRadius: 0.2, inside: true });
  const bead = world.addParticle({ position: [0, 0], radius: 0.05 });
  for (let step = 0; step < 120; step++) world.step(1 / 60);
  near(bead.position.y, -1.15, 2e-3);
});
