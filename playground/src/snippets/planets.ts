import { acceleration, aim, init, predict } from "bolas";

await init();

const engine = { name: "planck", gravity: [0, 0] };
const fields = { planets: [{ position: [4, 0], radius: 0.75, gm: 16 }] };
const probe = { from: { x: 0, y: 0 }, radius: 0.1 };

// Find the launches that curve round the planet to a point behind it.
const { solutions } = aim(engine, probe, { to: [8, 0], speed: 3, maxTime: 10, fields });
for (const { velocity, time } of solutions) {
  const path = predict(engine, { ...probe, velocity }, { fields, steps: Math.round(time * 60) });
  console.log("Launch at", velocity, "to reach", ...path.positions.slice(-2));
}

// Before each of the game's steps, push the real probe by its mass times this.
console.log(acceleration(fields, probe.from));
