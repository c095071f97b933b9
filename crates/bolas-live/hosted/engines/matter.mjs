import Matter from "matter-js";
import { points } from "./points.mjs";

const { Bodies, Body, Composite, Engine, Vector, Vertices } = Matter;

/** @param {import("../fly.mjs").Collider} collider */
function bodyOf({ shape, size, center: [x, y], angle }) {
  if (shape === "ball") return Bodies.circle(x, y, size[0], { angle });
  if (shape === "box") return Bodies.rectangle(x, y, 2 * size[0], 2 * size[1], { angle });
  const vertices = points(size);
  const position = Vector.add({ x, y }, Vector.rotate(Vertices.centre(vertices), angle));
  return Body.create({ vertices, position, angle });
}

/** @type {import("../fly.mjs").Fly} */
export function fly(level, steps) {
  // Matter counts accelerations per ms², and speeds per 1/60 s.
  const engine = Engine.create({ gravity: { ...points(level.gravity)[0], scale: 1e-6 } });
  const bodies = [...level.colliders, level.ball].map((collider) => {
    const body = bodyOf(collider);
    // Making a body static overwrites its materials.
    Body.setStatic(body, collider !== level.ball);
    return Object.assign(body, { restitution: collider.restitution, friction: collider.friction });
  });
  Composite.add(engine.world, bodies);
  const ball = bodies.at(-1);
  ball.frictionAir = level.damping;
  if (level.fixedRotation) Body.setInertia(ball, Infinity);
  Body.setVelocity(ball, Vector.div(points(level.velocity)[0], 60));
  Body.setAngularVelocity(ball, level.spin / 60);
  return Array.from({ length: steps }, () => {
    Engine.update(engine, 1000 * level.dt);
    return [ball.position.x, ball.position.y];
  });
}
