// An aim guide in Matter.js, in its own units: pixels, with y down.

import { dots, init } from "bolas/flight";
import Matter from "matter-js";

const { Bodies, Body, Composite, Engine, Events, Render, Runner } = Matter;
await init();

const canvas = document.querySelector("canvas")!;
const engine = Engine.create();
const render = Render.create({
  canvas,
  engine,
  options: { width: 800, height: 500, wireframes: false },
});
const crates = [0, 1, 2, 3].map((level) => Bodies.rectangle(650, 455 - 50 * level, 50, 50));
Composite.add(engine.world, [Bodies.rectangle(400, 510, 2000, 60, { isStatic: true }), ...crates]);

// bolas counts velocity in pixels a second. "matter" brings Matter's gravity, step and air friction.
const shot = { from: { x: 80, y: 400 }, velocity: { x: 600, y: -700 } };

function aimAt({ offsetX, offsetY }: PointerEvent): void {
  const scale = 800 / canvas.clientWidth;
  shot.velocity = {
    x: 3 * (offsetX * scale - shot.from.x),
    y: 3 * (offsetY * scale - shot.from.y),
  };
}

canvas.addEventListener("pointermove", aimAt);
canvas.addEventListener("pointerup", (event) => {
  aimAt(event);
  const ball = Bodies.circle(shot.from.x, shot.from.y, 12);
  // Matter counts it in pixels per 1/60 s.
  Body.setVelocity(ball, { x: shot.velocity.x / 60, y: shot.velocity.y / 60 });
  Composite.add(engine.world, ball);
});

Events.on(render, "afterRender", () => {
  const guide = dots("matter", shot, { count: 30, every: 3 });
  render.context.fillStyle = "#ffb648";
  for (let at = 0; at < guide.length; at += 2) {
    render.context.fillRect(guide[at]! - 2, guide[at + 1]! - 2, 4, 4);
  }
  const toppled = crates.filter((crate) => Math.abs(crate.position.x - 650) > 25);
  document.querySelector("output")!.value = `${toppled.length} crates knocked off.`;
});

Render.run(render);
Runner.run(Runner.create(), engine);
