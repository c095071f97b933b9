import { init, World } from "bolas";

await init();

// A rope of 1 kg holds 100 kg. There are no solver settings.
const world = new World(2, { gravity: [0, -9.81] });
const rope = world.addRope({ from: [0, 9], to: [2, 5], weights: [{ at: -1, mass: 100 }] });

let worst = 0;
for (let frame = 0; frame < 600; frame++) {
  world.advance(1 / 60);
  worst = Math.max(worst, rope.length / rope.restLength - 1);
}
console.log("The worst stretch is", (100 * worst).toFixed(3), "percent.");
