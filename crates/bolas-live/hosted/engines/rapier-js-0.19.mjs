import Rapier from "@dimforge/rapier2d-compat";
import { points } from "./points.mjs";

const { ColliderDesc, RigidBodyDesc, World } = Rapier;
await Rapier.init();

/** @type {import("../fly.mjs").Fly} */
export function fly(level, steps) {
  const world = new World(points(level.gravity)[0]);
  world.timestep = level.dt;
  const launch = RigidBodyDesc.dynamic()
    .setLinvel(...level.velocity)
    .setLinearDamping(level.damping);
  const bodies = [...level.colliders, level.ball].map((collider) => {
    const { shape, size, center, angle, restitution, friction } = collider;
    const kind = collider === level.ball ? launch : RigidBodyDesc.fixed();
    const body = world.createRigidBody(kind.setTranslation(...center).setRotation(angle));
    const outline = shape === "ball" ? ColliderDesc.ball(size[0]) : ColliderDesc.cuboid(...size);
    world.createCollider(outline.setRestitution(restitution).setFriction(friction), body);
    return body;
  });
  const path = Array.from({ length: steps }, () => {
    world.step();
    const { x, y } = bodies.at(-1).translation();
    return [x, y];
  });
  world.free();
  return path;
}
