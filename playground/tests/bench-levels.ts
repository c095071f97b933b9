// Adding a large level in WebAssembly, beside Rapier's own WebAssembly.

import assert from "node:assert/strict";
import RAPIER from "@dimforge/rapier3d-compat";
import { init, Obstacles } from "bolas";
import { cpuMilliseconds } from "./timing.js";

const SIDE = 257;
const height = (x: number, z: number) => 2 * Math.sin(0.11 * x) * Math.cos(0.07 * z);
const vertices = new Float32Array(3 * SIDE * SIDE);
const corners: number[] = [];
for (let at = 0; at < SIDE * SIDE; at++) {
  const [x, z] = [at % SIDE, Math.floor(at / SIDE)];
  vertices.set([x, height(x, z), z], 3 * at);
  if (x + 1 < SIDE && z + 1 < SIDE) {
    corners.push(at, at + SIDE, at + 1, at + SIDE, at + SIDE + 1, at + 1);
  }
}
const indices = new Uint32Array(corners);
const [from, to] = [
  { x: 40.3, y: 9, z: 70.6 },
  { x: 40.3, y: -9, z: 70.6 },
];

/** Each adds the level, and returns the height at which a ray meets it. */
const contenders: Record<string, () => number | undefined> = {
  bolas() {
    const level = new Obstacles(3);
    level.add({ shape: "mesh", vertices, indices });
    const ground = level.sweep({ from, to })?.point.y;
    level.dispose();
    return ground;
  },
  Rapier() {
    const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    const level = world.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices));
    const ground = from.y - level.castRay(new RAPIER.Ray(from, { x: 0, y: -1, z: 0 }), 18, true);
    world.free();
    return ground;
  },
};

await Promise.all([init(), RAPIER.init()]);
console.log(
  `| Adding ${indices.length / 3} triangles | First time, ms | Quickest, ms |\n|---|---|---|`,
);
for (const [name, add] of Object.entries(contenders)) {
  const times = Array.from({ length: 7 }, () => cpuMilliseconds(add));
  assert.ok(Math.abs(add()! - height(from.x, from.z)) < 0.01, "both must hold the same level");
  console.log(`| ${name} | ${times[0]!.toFixed(0)} | ${Math.min(...times).toFixed(0)} |`);
}
console.log();
