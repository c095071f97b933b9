// Flies each level of a file in a JavaScript engine, and writes the ball's positions to another.

import { readFileSync, writeFileSync } from "node:fs";

/**
 * @typedef {object} Collider
 * @property {"ball" | "box" | "capsule" | "polygon" | "chain" | "plane"} shape
 * @property {number[]} size A radius, half extents, a half length and a radius, or points.
 * @property {number[]} center
 * @property {number} angle
 * @property {number} restitution
 * @property {number} friction
 *
 * @typedef {object} Level
 * @property {number[]} gravity
 * @property {number} dt
 * @property {boolean} continuous
 * @property {number | null} reboundThreshold
 * @property {Collider[]} colliders
 * @property {Collider} ball
 * @property {number[]} velocity
 * @property {number} spin
 * @property {number} damping
 * @property {number} angularDamping
 * @property {boolean} fixedRotation
 *
 * @typedef {(level: Level, steps: number) => number[][]} Fly The positions after each step.
 */

const [input, output] = process.argv.slice(2);
/** @type {{ engine: string, steps: number, levels: Level[] }} */
const { engine, steps, levels } = JSON.parse(readFileSync(input, "utf8"));
/** @type {{ fly: Fly }} */
const { fly } = await import(`./engines/${engine}.mjs`);
const paths = levels.map((level) => [level.ball.center, ...fly(level, steps)]);
writeFileSync(output, JSON.stringify(paths));
