import { aim, Obstacles, predict, type Vector } from "bolas";
import { box, type Solid } from "../engines/level";
import { inMatter, PIXELS } from "../engines/matter";
import { inPlanck } from "../engines/planck";
import { gapReadouts, Throw } from "../engines/throw";
import { distance, onDrag, onFrame, reach } from "../input";
import { button, choice, distanceText, type Page, readout, slider, stopwatch } from "../panel";
import { AMBER, MINT, Pen, ROSE, SOFT, WHITE } from "../pen";
import snippet from "../snippets/slingshot.ts?raw";

const POUCH = { x: 2.2, y: 2.7 };
const RADIUS = 0.2;
const GRAVITY = { x: 0, y: -10 };
/** Metres a second for each metre of pull, and the most that the sling gives. */
const STRENGTH = 8;
const TOP_SPEED = 16;

const SOLIDS: Solid[] = [
  box(6, -0.5, 40, 2),
  box(12.8, 8, 2, 15),
  box(7, 1.6, 0.5, 2.2),
  box(10.3, 4.2, 1.8, 0.3, 0.3),
];

/** Each takes damping in its own way: per second in Planck, per 1/60 s in Matter. */
const ENGINES = {
  Planck: { name: "planck", fly: inPlanck, dampingScale: 1, lengthUnit: 1 },
  "Matter.js": { name: "matter", fly: inMatter, dampingScale: 1 / 60, lengthUnit: 1 / PIXELS },
};

function start(canvas: HTMLCanvasElement): void {
  const pen = new Pen(canvas);
  const obstacles = new Obstacles(2);
  for (const solid of SOLIDS) obstacles.add(solid);

  const showGaps = gapReadouts();
  const showTextbookGap = readout("Ball to textbook", ROSE);
  const showArcs = readout("Arcs to target", MINT);
  const showMiss = readout("Ball to target", MINT);
  const timed = stopwatch("Time per step");
  const chosen = choice("The engine that flies the ball", ["Planck", "Matter.js"], () => launch());
  const damping = slider("Air damping", { min: 0, max: 1, step: 0.05, value: 0.2, unit: "/s" });
  button("Launch", () => launch());

  let velocity: Vector = { x: 6.4, y: 10.2 };
  let pulling = false;
  let target: Vector | undefined;
  let flying: { ball: Throw; plan: ReturnType<typeof plan> } | undefined;

  const drawnBack = () => ({
    x: POUCH.x - velocity.x / STRENGTH,
    y: POUCH.y - velocity.y / STRENGTH,
  });

  function plan() {
    const { name, dampingScale, lengthUnit } = ENGINES[chosen.value];
    const material = { damping: damping.value * dampingScale, restitution: 0.55, friction: 0.2 };
    const engine = { name, gravity: GRAVITY, lengthUnit };
    const ball = { from: POUCH, radius: RADIUS, ...material };
    const arcs = target ? aim(engine, ball, { to: target, speed: 13, obstacles }).solutions : [];
    // The sling stays on its target, whatever the settings become.
    velocity = arcs.at(-1)?.velocity ?? velocity;
    const shot = { ...ball, velocity };
    const path = timed(
      () => predict(engine, shot, { obstacles, steps: 200 }),
      () => 200,
    );
    // The textbook is given the same drag, so only the engine's steps set the two apart.
    const textbook = predict(
      { name: "ideal", gravity: GRAVITY },
      { ...shot, damping: damping.value },
      { obstacles, maxBounces: 0 },
    ).positions;
    const arcPaths = arcs.map((arc) => {
      const steps = Math.round(arc.time * 60);
      return predict(engine, { ...shot, velocity: arc.velocity }, { steps }).positions;
    });
    return { shot, path, textbook, arcs, arcPaths };
  }

  function launch(): void {
    const planned = plan();
    const step = ENGINES[chosen.value].fly({ gravity: GRAVITY, solids: SOLIDS }, planned.shot);
    flying = { ball: new Throw(planned.path, step), plan: planned };
  }

  onDrag(canvas, (point) => {
    flying = undefined;
    if (distance(point, POUCH) > 1.9 && (target || distance(point, drawnBack()) > 0.8)) {
      const place = (to: Vector) => {
        target = { x: to.x, y: Math.max(to.y, 0.5 + 2 * RADIUS) };
      };
      place(point);
      return {
        move: place,
        end(_, cancelled) {
          if (!cancelled && plan().arcs.length > 0) launch();
        },
      };
    }
    const pull = (to: Vector) => {
      velocity = reach(to, POUCH, STRENGTH, TOP_SPEED);
    };
    [pulling, target] = [true, undefined];
    pull(point);
    return {
      move: pull,
      end(_, cancelled) {
        pulling = false;
        if (!cancelled) launch();
      },
    };
  });

  onFrame((elapsed) => {
    const current = plan();
    if (flying?.plan.shot.damping !== current.shot.damping) flying = undefined;
    const { path, textbook, arcs, arcPaths } = current;
    flying?.ball.advance(elapsed);
    // The textbook's path stops part of the way through its last step.
    showTextbookGap(flying ? distanceText(flying.ball.gapFrom(textbook.subarray(0, -2))) : "–");
    showGaps(flying?.ball);
    showMiss(target && flying ? distanceText(flying.ball.nearestTo(target)) : "–");
    showArcs(target ? arcs.length : "–");

    pen.clear();
    pen.grid();
    for (const solid of SOLIDS) pen.solid(solid);
    pen.line(textbook, ROSE, 1.5 * pen.pixel, [5, 6]);
    for (const arc of arcPaths) pen.line(arc, MINT, 2 * pen.pixel);
    if (target) drawTarget(pen, target, arcs.length > 0);
    pen.dots(path.positions, 3, AMBER, path.trustedSteps);
    const back = drawnBack();
    drawSling(pen, flying || target ? POUCH : back, !flying || flying.ball.done);
    if (!flying && !pulling && !target) pen.ring(back, 0.42, SOFT, [3, 5]);
    flying?.ball.draw(pen, RADIUS);
    pen.legend([
      ["bolas", AMBER],
      [`The ball in ${chosen.value}`, WHITE],
      ["Textbook curve, with drag", ROSE],
    ]);
  });
}

function drawTarget(pen: Pen, at: Vector, reachable: boolean): void {
  pen.target(at, reachable ? MINT : SOFT);
  if (!reachable) pen.text("no clear arc", { x: Math.min(at.x, 10.8), y: at.y + 0.65 }, SOFT);
}

function drawSling(pen: Pen, pouch: Vector, loaded: boolean): void {
  const { x, y } = POUCH;
  pen.line([x, 0.6, x, y - 0.95], "#9a6b42", 0.2);
  pen.line(
    [x - 0.42, y + 0.1, x - 0.33, y - 0.6, x, y - 0.95, x + 0.33, y - 0.6, x + 0.42, y + 0.1],
    "#b98352",
    0.16,
  );
  pen.line([x - 0.42, y, pouch.x, pouch.y, x + 0.42, y], "#e6d3ae", 0.05);
  if (loaded) pen.ball(pouch, RADIUS, WHITE, "#8f9bbd");
}

export default {
  title: "Dots that the ball really follows",
  lead: "bolas draws the dots. A real engine, which knows nothing of them, flies the ball. They agree step for step, through the bounces too, and the dots fade where that is no longer sure.",
  hint: "Pull the ball back and let go, or tap anywhere else to set a target.",
  snippet,
  start,
} satisfies Page;
