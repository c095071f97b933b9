import RAPIER from "@dimforge/rapier2d-compat";
import type { RealEngine } from "./level.js";

await RAPIER.init();

/** Rapier's memory is not garbage-collected, so each world frees the one before it. */
let world: RAPIER.World | undefined;

export const inRapier: RealEngine = ({ gravity, solids }, ball) => {
  const { ColliderDesc, RigidBodyDesc, World } = RAPIER;
  world?.free();
  const own = (world = new World(gravity));
  const withMaterial = (shape: RAPIER.ColliderDesc) =>
    shape.setRestitution(ball.restitution).setFriction(ball.friction);
  for (const solid of solids) {
    const shape =
      solid.shape === "ball"
        ? ColliderDesc.ball(solid.radius)
        : ColliderDesc.cuboid(solid.halfExtents.x, solid.halfExtents.y).setRotation(
            solid.angle ?? 0,
          );
    own.createCollider(withMaterial(shape).setTranslation(solid.center.x, solid.center.y));
  }
  const body = own.createRigidBody(
    RigidBodyDesc.dynamic()
      .setTranslation(ball.from.x, ball.from.y)
      .setLinvel(ball.velocity.x, ball.velocity.y)
      .setLinearDamping(ball.damping),
  );
  own.createCollider(withMaterial(ColliderDesc.ball(ball.radius)), body);
  return () => {
    own.step();
    return body.translation();
  };
};
