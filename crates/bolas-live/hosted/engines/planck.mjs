import { Box, Chain, Circle, Polygon, Settings, World } from "planck";
import { points } from "./points.mjs";

/** @param {import("../fly.mjs").Collider} collider */
function shapeOf({ shape, size }) {
  if (shape === "ball") return new Circle(size[0]);
  if (shape === "box") return new Box(size[0], size[1]);
  return shape === "chain" ? new Chain(points(size)) : new Polygon(points(size));
}

/** @type {import("../fly.mjs").Fly} */
export function fly(level, steps) {
  Settings.velocityThreshold = level.reboundThreshold ?? 1;
  const gravity = points(level.gravity)[0];
  const world = new World({ gravity, continuousPhysics: level.continuous });
  const launch = {
    type: "dynamic",
    linearVelocity: points(level.velocity)[0],
    angularVelocity: level.spin,
    linearDamping: level.damping,
    angularDamping: level.angularDamping,
    fixedRotation: level.fixedRotation,
  };
  const bodies = [...level.colliders, level.ball].map((collider) => {
    const { center, angle, restitution, friction } = collider;
    const placement = { position: points(center)[0], angle };
    const body = world.createBody({ ...placement, ...(collider === level.ball && launch) });
    body.createFixture(shapeOf(collider), { density: 1, restitution, friction });
    return body;
  });
  return Array.from({ length: steps }, () => {
    world.step(level.dt, 8, 3);
    const { x, y } = bodies.at(-1).getPosition();
    return [x, y];
  });
}
