// `scenes/ropes.toml` in WebAssembly beside the native program named on the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { init, World } from "bolas";

interface Run {
  milliseconds: number[];
  lastRope: number[];
}

function inWebAssembly(): Run {
  const world = new World(3, { gravity: [0, -9.81, 0] });
  const settings = { segments: 32, mass: 0.32, damping: 0, internalDamping: 0 };
  const ropes = Array.from({ length: 1000 }, (_, index) =>
    world.addRope({ from: [0, 0, index * 0.1], to: [2, 0, index * 0.1], ...settings }),
  );
  const milliseconds = Array.from({ length: 300 }, () => {
    const start = performance.now();
    world.step(1 / 60);
    return performance.now() - start;
  });
  const lastRope = [...ropes[999]!.positions()];
  world.dispose();
  return { milliseconds, lastRope };
}

/** The mean over steps of each step's quickest time, which other processes disturb least. */
function perStep(runs: Run[]): number {
  const best = runs[0]!.milliseconds.map((_, step) =>
    Math.min(...runs.map((run) => run.milliseconds[step]!)),
  );
  return best.reduce((sum, time) => sum + time) / best.length;
}

await init();
const [native, wasm]: [Run[], Run[]] = [[], []];
for (let round = 0; round < 7; round++) {
  native.push(JSON.parse(execFileSync(process.argv[2]!, { encoding: "utf8" })));
  wasm.push(inWebAssembly());
}
assert.deepEqual(wasm[0]?.lastRope, native[0]?.lastRope, "both must do the same work");

console.log("| `ropes` | ms a step | Times native |\n|---|---|---|");
for (const [name, runs] of [
  ["Native", native],
  [`WebAssembly, Node ${process.version}`, wasm],
] as const) {
  console.log(
    `| ${name} | ${perStep(runs).toFixed(3)} | ${(perStep(runs) / perStep(native)).toFixed(2)} |`,
  );
}
