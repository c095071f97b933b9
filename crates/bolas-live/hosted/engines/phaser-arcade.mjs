import { createRequire } from "node:module";

// Arcade physics alone needs no browser.
const require = createRequire(import.meta.url);
const [World, Body, StaticBody] = ["World", "Body", "StaticBody"].map((name) =>
  require(`../node_modules/phaser/src/physics/arcade/${name}.js`),
);

/**
 * @param {any} body
 * @param {import("../fly.mjs").Collider} collider
 */
function shaped(body, { shape, size, center: [x, y] }) {
  const [width, height = width] = size.map((half) => 2 * half);
  if (shape === "ball") body.setCircle(size[0]);
  else Object.assign(body, { width, height, halfWidth: size[0], halfHeight: size[1] });
  body.position.set(x - width / 2, y - height / 2);
  body.updateCenter();
  return body;
}

/** @type {import("../fly.mjs").Fly} */
export function fly(level, steps) {
  const [x, y] = level.gravity;
  const scene = { sys: { scale: { width: 0, height: 0 } } };
  const world = new World(scene, { gravity: { x, y }, fixedStep: false });
  const ball = world.add(shaped(new Body(world), level.ball));
  ball.setVelocity(...level.velocity).setBounce(level.ball.restitution);
  ball.setDamping(true).setDrag(level.damping);
  for (const collider of level.colliders) {
    if (collider.shape === "plane") {
      world.setBounds(-1e6, collider.center[1], 2e6, 1e6);
      ball.setCollideWorldBounds(true);
    } else {
      world.addCollider(ball, world.add(shaped(new StaticBody(world), collider)));
    }
  }
  return Array.from({ length: steps }, () => {
    world.update(0, 1000 * level.dt);
    return [ball.x + ball.width / 2, ball.y + ball.height / 2];
  });
}
