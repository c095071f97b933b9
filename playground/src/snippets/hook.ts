import { init, World } from "bolas";

await init();

const world = new World(2, { gravity: [0, -9.81] });
world.obstacles.add({ shape: "cuboid", center: [6, 10], halfExtents: [6, 0.5] });
const from = { x: 2, y: 4 };
const player = world.addParticle({ position: from, mass: 70, radius: 0.25 });

// Cast toward the pointer, and lay a rope from where that hits.
const hit = world.obstacles.sweep({ from, to: [7, 12] });
if (!hit) throw new Error("The hook missed.");
const rope = world.addRope({ from: hit.point, to: from });
world.addStick(rope.particle(-1), player, { length: 0 });
rope.particle(0).reel({ length: 2, speed: 1.5 });

for (let frame = 0; frame < 90; frame++) world.advance(1 / 60);

// Let go, and fly on.
rope.remove();
console.log("The player leaves at", player.velocity);
