// Fifty turrets that aim past obstacles in every frame, afresh and from the last frame's answer.

import assert from "node:assert/strict";
import { Aimer, init, Obstacles } from "bolas";
import { cpuMilliseconds } from "./timing.js";

const [TURRETS, FRAMES] = [50, 20];

await init();
const engine = { name: "rapier", gravity: [0, -10] } as const;
const obstacles = new Obstacles(2);
obstacles.add({ shape: "cuboid", center: [0, -1], halfExtents: [200, 1] });
for (let wall = 0; wall < 20; wall++) {
  obstacles.add({
    shape: "cuboid",
    center: [4 * wall - 39, 0],
    halfExtents: [0.3, 1 + (wall % 4)],
  });
}

/** The quickest milliseconds a frame, and the solutions of the last one. */
function frames(drag: number, warmStart: boolean): [number, number] {
  const aimers = Array.from({ length: TURRETS }, () => new Aimer());
  let solutions = 0;
  const times = Array.from({ length: FRAMES }, (_, frame) =>
    cpuMilliseconds(() => {
      const options = { to: [0.05 * frame, 3.5], speed: 28, obstacles, warmStart } as const;
      solutions = 0;
      aimers.forEach((aimer, turret) => {
        const x = (turret % 2 ? 1 : -1) * (10 + turret / 2);
        const shell = { from: [x, 5], radius: 0.1, drag } as const;
        solutions += aimer.solve(engine, shell, options).solutions.length;
      });
    }),
  );
  aimers.forEach((aimer) => aimer.dispose());
  return [Math.min(...times), solutions];
}

console.log(`| ${TURRETS} turrets | Afresh, ms | Warm, ms | Ratio |\n|---|---|---|---|`);
for (const drag of [0, 0.01]) {
  frames(drag, true);
  const [[cold, found], [warm, kept]] = [frames(drag, false), frames(drag, true)];
  assert.ok(found >= TURRETS && kept === found, "both must find the same arcs");
  const cells = [cold.toFixed(1), warm.toFixed(1), (cold / warm).toFixed(1)];
  console.log(`| Drag ${drag} | ${cells.join(" | ")} |`);
}
console.log();
