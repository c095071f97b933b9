import { atStep, init, Obstacles, predict, World } from "bolas";
import { aim, init as initFlight } from "bolas/flight";

await Promise.all([init(), initFlight()]);

const { solutions } = aim("matter", { from: [0, 0] }, { to: { x: 300, y: 0 }, speed: 1200 });

using world = new World(3, { gravity: [0, -9.81, 0] });
const rope = world.addRope({ from: [0, 0, 0], to: { x: 2, y: 0, z: 0 } });
world.advance(0.1);

console.log(`${solutions.length} arcs; ${rope.length.toFixed(3)} m of rope`);

/** Never called: it holds what the types must allow and refuse. */
export function types(): number {
  // @ts-expect-error A 2D shot has no z.
  void atStep("matter", { from: [0, 0] }, 1).position.z;
  // @ts-expect-error A 2D shot cannot hit 3D obstacles.
  predict("matter", { from: [0, 0] }, { obstacles: new Obstacles(3) });
  // @ts-expect-error An aim needs a speed, an angle or the like.
  aim("matter", { from: [0, 0] }, { to: [1, 0] });
  // @ts-expect-error A 3D world needs a z.
  world.addParticle({ position: { x: 0, y: 0 } });
  return atStep("cannon", { from: [0, 0, 0] }, 1).position.z + rope.particle(-1).position.z;
}
