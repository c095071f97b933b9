import type { Vector } from "bolas";
import Matter from "matter-js";
import { DT, type RealEngine } from "./level.js";

/** Matter is tuned for pixels, so it is given this many for each metre. */
export const PIXELS = 100;

const scaled = ({ x, y }: Vector, factor: number) => ({ x: x * factor, y: y * factor });

export const inMatter: RealEngine = ({ gravity, solids, pull }, ball) => {
  const { Bodies, Body, Composite, Engine } = Matter;
  // It counts accelerations in pixels per ms², and velocities in pixels per 1/60 s.
  const engine = Engine.create({ gravity: { ...gravity, scale: PIXELS / 1e6 } });
  for (const solid of solids) {
    const { x, y } = scaled(solid.center, PIXELS);
    if (solid.shape === "ball") {
      Composite.add(engine.world, Bodies.circle(x, y, solid.radius * PIXELS, { isStatic: true }));
    } else {
      const size = scaled(solid.halfExtents, 2 * PIXELS);
      const options = { isStatic: true, angle: solid.angle ?? 0 };
      Composite.add(engine.world, Bodies.rectangle(x, y, size.x, size.y, options));
    }
  }
  const { restitution, friction, damping: frictionAir } = ball;
  const { x, y } = scaled(ball.from, PIXELS);
  const body = Bodies.circle(x, y, ball.radius * PIXELS, { restitution, friction, frictionAir });
  Composite.add(engine.world, body);
  Body.setVelocity(body, scaled(ball.velocity, PIXELS / 60));
  const position = () => scaled(body.position, 1 / PIXELS);
  return () => {
    if (pull)
      Body.applyForce(body, body.position, scaled(pull(position()), (body.mass * PIXELS) / 1e6));
    Engine.update(engine, DT * 1000);
    return position();
  };
};
