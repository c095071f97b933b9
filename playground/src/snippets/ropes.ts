import { init, World } from "bolas";

await init();

const world = new World(2, { gravity: [0, -9.81] });
const bridge = world.addRope({ from: [1, 4], to: [8, 4], length: 7.8, pins: [0, -1] });
bridge.particle(7).mass = 20;
const crane = world.addRope({ from: [4, 9], to: [4, 6] });
crane.particle(-1).mass = 100;
crane.particle(0).reel({ length: 2, speed: 1 });

for (let frame = 0; frame < 120; frame++) {
  // In a game, pass the frame's time, and draw each rope's drawnPositions().
  world.advance(1 / 60);
}
console.log("The load has risen to", crane.particle(-1).position.y);

world.swipe({ from: [6, 5], to: [6, 1] });
console.log("After a cut there are", world.ropes().length, "ropes.");
