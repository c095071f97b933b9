import { init, Obstacles, predict } from "bolas";

await init();

const obstacles = new Obstacles(2);
for (let row = 0; row < 6; row++) {
  for (let column = 0; column < 9; column++) {
    const center = [1.2 * column + 0.6 * (row % 2), 7 - 1.1 * row];
    obstacles.add({ shape: "ball", center, radius: 0.17 });
  }
}

const engine = { name: "rapier", gravity: [0, -10] };
const shot = { from: { x: 5, y: 9 }, velocity: [-2, -1], radius: 0.18, restitution: 0.7 };
const path = predict(engine, shot, { obstacles, steps: 300 });

// Each peg magnifies the engine's rounding. Fade the dots from where it may show.
for (let step = 0; step <= 300; step += 20) {
  const dot = path.positions.slice(2 * step, 2 * step + 2);
  console.log(step > path.trustedSteps ? "Faded" : "Bright", ...dot);
}
