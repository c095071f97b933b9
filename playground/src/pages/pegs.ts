import { Obstacles, predict, type Vector } from "bolas";
import { box, type Solid } from "../engines/level";
import { inMatter, PIXELS } from "../engines/matter";
import { inPlanck } from "../engines/planck";
import { inRapier } from "../engines/rapier";
import { gapReadouts, Throw } from "../engines/throw";
import { onDrag, onFrame, pointAt, reach } from "../input";
import { button, choice, type Page, readout, slider, stopwatch } from "../panel";
import { AMBER, MINT, Pen, WHITE } from "../pen";
import snippet from "../snippets/pegs.ts?raw";

const MUZZLE = { x: 6, y: 9.1 };
const GRAVITY = { x: 0, y: -10 };
const STEPS = 420;
/** `other` is a rule that looks alike in free flight. */
const ENGINES = {
  Planck: { name: "planck", other: "rapier", fly: inPlanck, lengthUnit: 1 },
  Rapier: { name: "rapier", other: "planck", fly: inRapier, lengthUnit: 1 },
  "Matter.js": { name: "matter", other: "planck", fly: inMatter, lengthUnit: 1 / PIXELS },
};

const WALLS = [box(-0.8, 5, 2, 30), box(12.8, 5, 2, 30), box(6, -0.8, 16, 2)];
const PEGS: Solid[] = [];
for (let row = 0; row < 6; row++) {
  for (let x = row % 2 ? 1.8 : 1.2; x < 11; x += 1.2) {
    PEGS.push({ shape: "ball", center: { x, y: 7.2 - row * 1.1 }, radius: 0.17 });
  }
}
const SOLIDS = [...WALLS, ...PEGS];

function start(canvas: HTMLCanvasElement): void {
  const pen = new Pen(canvas);
  const obstacles = new Obstacles(2);
  for (const wall of WALLS) obstacles.add(wall);
  const pegs = new Set(PEGS.map((peg) => obstacles.add(peg)));
  let velocity: Vector = { x: -3.1, y: -1.2 };
  let flying: Throw | undefined;

  const showSteps = readout("Trusted steps", AMBER);
  const showBounces = readout("Trusted bounces", MINT);
  const showDoubt = readout("Trust ends from");
  const showFlown = readout("Steps flown");
  const showGaps = gapReadouts();
  const timed = stopwatch("Time per step");
  const chosen = choice("The engine that flies the ball", ["Planck", "Rapier", "Matter.js"], drop);
  const rule = choice("Predict with", ["Its own rule", "Another engine's"], drop);
  const bounce = slider("Restitution", { min: 0.3, max: 0.9, step: 0.05, value: 0.7 });
  button("Drop a ball", drop);

  function plan() {
    const { name, other, lengthUnit } = ENGINES[chosen.value];
    const engine = {
      ...(rule.value === "Its own rule" ? { name, lengthUnit } : { name: other }),
      gravity: GRAVITY,
    };
    const material = { restitution: bounce.value, friction: 0.1, damping: 0 };
    const shot = { from: MUZZLE, velocity, radius: 0.18, ...material };
    const path = predict(engine, shot, { obstacles, steps: STEPS });
    return { shot, path };
  }

  function drop(): void {
    const { shot, path } = plan();
    flying = new Throw(path, ENGINES[chosen.value].fly({ gravity: GRAVITY, solids: SOLIDS }, shot));
  }

  onDrag(canvas, (point) => {
    const steer = (to: Vector) => {
      velocity = reach(MUZZLE, to, 1.5, 7);
    };
    flying = undefined;
    steer(point);
    return { move: steer, end: (_, cancelled) => cancelled || drop() };
  });

  onFrame((elapsed) => {
    const { shot, path } = timed(plan, () => STEPS);
    if (flying && flying.path.positions.at(-2) !== path.positions.at(-2)) flying = undefined;
    flying?.advance(elapsed);
    pen.clear();
    for (const solid of SOLIDS) pen.solid(solid);
    pen.dots(path.positions, 3, AMBER, path.trustedSteps);
    const sure = path.hits.filter((hit) => hit.step <= path.trustedSteps);
    for (const { obstacle } of sure) {
      if (!obstacle || !pegs.has(obstacle)) continue;
      pen.glow(obstacle.center, 0.55, MINT);
      pen.ball(obstacle.center, 0.17, "#c4fff0", "#22917d");
    }
    if (path.doubt) pen.ring(pointAt(path.positions, path.trustedSteps), 0.3, AMBER, [3, 4]);
    const barrel = reach({ x: 0, y: 0 }, velocity, 1, 0.6);
    pen.line([MUZZLE.x, MUZZLE.y, MUZZLE.x + barrel.x, MUZZLE.y + barrel.y], "#8fa2d4", 0.3);
    pen.ball(MUZZLE, 0.32, WHITE, "#56668f");
    flying?.draw(pen, shot.radius);

    showSteps(`${path.trustedSteps} of ${STEPS}`);
    showBounces(sure.length);
    showDoubt(path.doubt ?? "–");
    showFlown(flying?.steps ?? "–");
    showGaps(flying);
  });
}

export default {
  title: "It knows when to stop promising",
  lead: "Every peg magnifies tiny errors, so no guide is right for ever. bolas estimates the step at which the real ball may stray, and the dots fade from there. Predict with another engine's rule to see how much the rule matters.",
  hint: "Drag to aim, and let go to drop a ball.",
  snippet,
  start,
} satisfies Page;
