import { Box, Circle, World } from "planck";
import { DT, type RealEngine } from "./level.js";

export const inPlanck: RealEngine = ({ gravity, solids, pull }, ball) => {
  const world = new World({ gravity });
  const material = { restitution: ball.restitution, friction: ball.friction };
  for (const solid of solids) {
    const [shape, angle] =
      solid.shape === "ball"
        ? [new Circle(solid.radius), 0]
        : [new Box(solid.halfExtents.x, solid.halfExtents.y), solid.angle ?? 0];
    world.createBody({ position: solid.center, angle }).createFixture(shape, material);
  }
  const body = world.createDynamicBody({ position: ball.from, linearDamping: ball.damping });
  body.createFixture(new Circle(ball.radius), { density: 1, ...material });
  body.setLinearVelocity(ball.velocity);
  return () => {
    if (pull) {
      const { x, y } = pull(body.getPosition());
      body.applyForceToCenter({ x: x * body.getMass(), y: y * body.getMass() });
    }
    world.step(DT);
    const { x, y } = body.getPosition();
    return { x, y };
  };
};
