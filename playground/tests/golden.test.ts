// The scenarios of `crates/bolas/tests/golden`, replayed through the package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { aim, atStep, init, Obstacles, predict, World } from "bolas";
import { ROOT } from "./support.js";

await init();

type Numbers = Float32Array | Float64Array;

function fnv1a(arrays: Iterable<Numbers>): string {
  let hash = 0xcbf29ce484222325n;
  for (const array of arrays) {
    for (const byte of new Uint8Array(array.buffer, array.byteOffset, array.byteLength)) {
      hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
    }
  }
  return hash.toString(16).padStart(16, "0");
}

function* stateOf(world: World<2> | World<3>): Iterable<Numbers> {
  for (const rope of world.ropes()) yield* [rope.positions(), rope.tensions()];
}

function* after(steps: number, world: World<2> | World<3>): Iterable<Numbers> {
  for (let step = 0; step < steps; step++) world.step(1 / 60);
  yield* stateOf(world);
}

const SCENARIOS: Record<string, () => Iterable<Numbers>> = {
  *flight() {
    const shot = { from: { x: 0, y: 1, z: 0 }, velocity: [8, 12, 3], damping: 0.5 };
    for (const name of [
      "ideal",
      "box2d-2.4",
      "box2d-3.1",
      "rapier",
      "bullet",
      "chipmunk",
      "godot",
    ]) {
      for (let step = 0; step <= 240; step += 8) {
        const { x, y, z } = atStep({ name, gravity: [0, -10, 0] }, shot, step).position;
        yield Float64Array.of(x, y, z);
      }
    }
  },

  *bounces() {
    const obstacles = new Obstacles(2);
    obstacles.add({ shape: "cuboid", center: [0, -1], halfExtents: [50, 1] });
    obstacles.add({ shape: "ball", center: [3, 2], radius: 0.5 });
    const options = { obstacles, fields: { planets: [{ position: [10, 8], gm: 40 }] }, steps: 180 };
    const shot = {
      from: { x: 0, y: 5 },
      velocity: [3, 1],
      radius: 0.25,
      restitution: 0.75,
      friction: 0.5,
    };
    for (const name of ["ideal", "box2d-2.4", "box2d-3.1", "rapier", "chipmunk"]) {
      yield predict({ name, gravity: [0, -10] }, shot, options).positions;
    }
  },

  *aiming() {
    const engine = { name: "box2d-3.1", gravity: [0, -10] };
    for (const drag of [0, 0.015625]) {
      const answer = aim(engine, { from: [0, 1], damping: 0.25, drag }, { to: [20, 0], speed: 24 });
      for (const { velocity, time } of answer.solutions) {
        yield Float64Array.of(velocity.x, velocity.y, time);
      }
    }
  },

  ropes() {
    const world = new World(3, { gravity: [0, -10, 0] });
    for (let z = 0; z < 150; z++) {
      world.addRope({
        from: [0, 0, z],
        to: [2, 0, z + 0.5],
        segments: 8 + (z % 50),
        weights: [{ at: -1, mass: z / 8 }],
        bend: z % 40 === 0 ? 1 : 0,
      });
    }
    return after(60, world);
  },

  contacts() {
    const world = new World(2, { gravity: [0, -10] });
    const { obstacles } = world;
    obstacles.add({ shape: "plane", point: [0, -2], normal: [0, 1] });
    obstacles.add({ shape: "ball", center: [0, -0.5], radius: 0.25 });
    obstacles.add({
      shape: "cuboid",
      center: [1.5, -1],
      halfExtents: [0.25, 0.25],
      velocity: [-0.5, 0],
    });
    world.addRope({
      from: [-1.5, 0],
      to: [2, 0],
      segments: 40,
      pins: [],
      weights: [{ at: 0, mass: 2 }],
    });
    world.addRope({ from: [-1, 0.5], to: [2, 0.5], segments: 30, hitsRopes: true });
    return after(150, world);
  },

  cutting() {
    const world = new World(2, {
      gravity: [0, -10],
      wind: [3, 0],
      gusts: { strength: 0.5, rate: 2 },
    });
    const anchor = world.addAnchor({ position: [0, 0] });
    const tail = world.addRope({ from: [0, 0], to: [-1, 0], anchor, bend: 1, drag: 0.25 });
    const weights = [{ at: 8, mass: 10 }];
    const bridge = world.addRope({ from: [2, 0], to: [6, 0], length: 5, pins: [0, -1], weights });
    for (let frame = 1; frame <= 120; frame++) {
      anchor.move({ position: [frame / 64, 0], angle: frame / 128 });
      if (frame === 30) bridge.cut(12);
      if (frame === 50) bridge.particle(0).reel({ length: 2.5, speed: 1 });
      if (frame === 90) tail.cut(15);
      world.advance(0.015625);
    }
    return stateOf(world);
  },

  *cloth() {
    const world = new World(3, { gravity: [0, -10, 0], wind: [4, 0, 1] });
    world.obstacles.add({ shape: "ball", center: [0, -0.75, 0], radius: 0.5 });
    world.obstacles.add({
      shape: "cuboid",
      center: [0.75, -0.75, 0.5],
      halfExtents: [0.25, 0.25, 0.25],
    });
    const flag = { origin: [0, 4, 0], across: [0, -1, 0], down: [1.5, 0, 0] };
    world.addCloth({ ...flag, columns: 24, rows: 36, pins: "top-edge" });
    const square = { origin: [-1, 0, -1], across: [2, 0, 0], down: [0, 0, 2] };
    const sheet = world.addCloth({ ...square, columns: 15, rows: 15, hitsItself: true });
    const rope = world.addRope({ from: [-2, 0, -1], to: [-1, 0, -1], segments: 5 });
    world.addStick(rope.particle(-1), sheet.particle(0), { length: 0 });
    for (let step = 0; step < 60; step++) {
      if (step === 30) sheet.particle(112).tear([1, 0, 0.25]);
      world.step(1 / 60);
    }
    for (const cloth of world.cloths()) yield cloth.positions();
    yield* stateOf(world);
  },
};

const lines = readFileSync(`${ROOT}crates/bolas/tests/golden/hashes.txt`, "utf8")
  .trim()
  .split(/\r?\n/);
for (const [name = "", expected] of lines.map((line) => line.split(" "))) {
  test(`WebAssembly gives the native bits for ${name}`, () => {
    const scenario = SCENARIOS[name];
    assert.ok(scenario, `add the scenario "${name}" to this file`);
    assert.equal(fnv1a(scenario()), expected);
  });
}
