import { init, World } from "bolas";

await init();

// The hips, and a tail of four bones. A game reads these from its skeleton.
const parents = [-1, 0, 1, 2, 3];
const poseAt = (x = 0) => parents.map((_, bone) => ({ position: [x - 0.15 * bone, 1, 0] }));

const world = new World(3, { gravity: [0, -9.81, 0] });
const fox = world.addCharacter({ parents, pose: poseAt(0) });
fox.addChain({ roots: [1], preset: "tail" });
const body = world.obstacles.add({ shape: "ball", center: [0, 1, 0], radius: 0.12 });
world.attachObstacle(body, fox.boneAnchor(0));

for (let frame = 1; frame <= 40; frame++) {
  // Give the animated pose, and read back each bone's local rotation.
  fox.pose(poseAt(0.1 * frame));
  world.advance(1 / 60);
}
console.log("The first tail bone's quaternion is", ...fox.rotations().slice(4, 8));
