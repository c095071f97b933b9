import { acceleration, Aimer, predict, type Vector } from "bolas";
import { inPlanck } from "../engines/planck";
import { Throw } from "../engines/throw";
import { distance, HEIGHT, onDrag, onFrame, pointAt, reach, WIDTH } from "../input";
import { button, distanceText, type Page, readout, slider, stopwatch } from "../panel";
import { AMBER, MINT, Pen, ROSE, SOFT, WHITE } from "../pen";
import snippet from "../snippets/planets.ts?raw";

const PAD = { x: 1.2, y: 2 };
const NO_GRAVITY = { x: 0, y: 0 };
const PROBE = { from: PAD, radius: 0.1, damping: 0, restitution: 0, friction: 0 };
/** The arrow shows how far the probe goes in this many seconds. */
const ARROW = 0.4;
/** A search tries these launch speeds in turn, and flies this many steps in each frame. */
const SPEEDS = [2, 3, 4, 5];
const STEPS_A_FRAME = 40_000;

const STARS = Array.from({ length: 110 }, (_, index) => ({
  x: ((Math.sin(index * 12.9898) * 43758.5453) % 1) * (WIDTH / 2) + WIDTH / 2,
  y: ((Math.sin(index * 78.233) * 12543.853) % 1) * (HEIGHT / 2) + HEIGHT / 2,
}));

function start(canvas: HTMLCanvasElement): void {
  const pen = new Pen(canvas);
  const globes = [
    {
      name: "blue",
      position: { x: 4.4, y: 4.6 },
      radius: 0.75,
      gm: 16,
      light: "#7cc4ff",
      dark: "#173a86",
    },
    {
      name: "red",
      position: { x: 8.6, y: 6.2 },
      radius: 0.6,
      gm: 11,
      light: "#ffa48a",
      dark: "#7c2440",
    },
    {
      name: "green",
      position: { x: 9.2, y: 2.2 },
      radius: 0.4,
      gm: 4,
      light: "#8ff5d4",
      dark: "#13605c",
    },
  ];
  let velocity: Vector = { x: -0.35, y: 1.45 };
  let target: Vector = { x: 10.8, y: 8.4 };
  let flying: Throw | undefined;
  let search: { aimer: Aimer; speeds: number[] } | undefined;

  const showEnding = readout("Path ends", AMBER);
  const showDuration = readout("Flight time");
  const showSpeed = readout("Launch speed");
  const showFlown = readout("Steps flown");
  const showGap = readout("Probe to dots", AMBER);
  const showSearch = readout("Search", MINT);
  const showMiss = readout("Probe to target", MINT);
  const timed = stopwatch("Time per step");
  const strength = slider("Gravity", { min: 0, max: 2, step: 0.05, value: 1, unit: "×" }, () =>
    stop("–"),
  );

  function plan() {
    const scale = strength.value;
    // A planet with a radius is solid, and the path stops at its first hit.
    const planets = globes.map(({ position, radius, gm }) => ({
      position,
      radius,
      gm: gm * scale,
    }));
    const fields = { planets };
    const engine = { name: "planck", gravity: NO_GRAVITY };
    const path = predict(engine, { ...PROBE, velocity }, { fields, steps: 720, maxBounces: 0 });
    return { engine, fields, path };
  }

  function launch(): void {
    const { fields, path } = plan();
    // The real probe follows if it is given the same pull before each step.
    const pull = (position: Vector) => acceleration(fields, position);
    const level = { gravity: NO_GRAVITY, solids: [], pull };
    flying = new Throw(path, inPlanck(level, { ...PROBE, velocity }));
  }

  /** Ends any search and any flight. */
  function stop(status: string): void {
    search?.aimer.dispose();
    [search, flying] = [undefined, undefined];
    showSearch(status);
  }

  function goOnSearching({ aimer, speeds }: NonNullable<typeof search>): void {
    const [{ engine, fields }, speed] = [plan(), speeds[0]];
    if (speed === undefined) return stop("no route");
    const answer = aimer.advance(
      engine,
      PROBE,
      { to: target, speed, maxTime: 10, fields },
      STEPS_A_FRAME,
    );
    const [quickest] = answer?.solutions ?? [];
    if (quickest) {
      stop(`hits in ${quickest.time.toFixed(1)} s`);
      velocity = quickest.velocity;
      launch();
    } else if (answer) {
      speeds.shift();
    }
  }

  button("Find the shot", () => {
    stop("searching…");
    search = { aimer: new Aimer(), speeds: [...SPEEDS] };
  });
  button("Launch in Planck", launch);

  onDrag(canvas, (point) => {
    stop("–");
    if (distance(point, target) < 0.7) return { move: (to) => void (target = to) };
    const globe = globes.find(({ position, radius }) => distance(point, position) < radius + 0.4);
    if (!globe) {
      const steer = (to: Vector) => {
        velocity = reach(PAD, to, 1 / ARROW, 5);
      };
      steer(point);
      return { move: steer };
    }
    const grip = { x: globe.position.x - point.x, y: globe.position.y - point.y };
    return {
      move({ x, y }) {
        const position = { x: x + grip.x, y: y + grip.y };
        if (distance(position, PAD) > globe.radius + 0.4) globe.position = position;
      },
    };
  });

  onFrame((elapsed) => {
    if (search) goOnSearching(search);
    const { path } = timed(plan, (planned) => planned.path.positions.length / 2);
    if (flying && flying.path.positions.at(-1) !== path.positions.at(-1)) flying = undefined;
    flying?.advance(elapsed);
    const struck = globes[path.hits[0]?.planet ?? -1];
    showEnding(struck ? `on ${struck.name}` : "in space");
    showDuration(`${path.duration.toFixed(2)} s`);
    showSpeed(`${Math.hypot(velocity.x, velocity.y).toFixed(1)} m/s`);
    showFlown(flying?.steps ?? "–");
    showGap(flying ? distanceText(flying.gap) : "–");
    showMiss(flying ? distanceText(flying.nearestTo(target)) : "–");

    pen.clear();
    for (const [index, star] of STARS.entries()) {
      pen.disc(star, (0.5 + (index % 3) * 0.3) * pen.pixel, index % 4 ? "#ffffff50" : "#ffffffb0");
    }
    for (const { position, radius, light, dark } of globes) {
      pen.glow(position, radius * (1.5 + 1.5 * strength.value), light);
      pen.ball(position, radius, light, dark);
    }
    pen.target(target, MINT);
    pen.dots(path.positions, 4, AMBER, path.trustedSteps);
    if (struck) pen.ring(pointAt(path.positions, path.positions.length / 2 - 1), 0.2, ROSE);
    const tip = { x: PAD.x + velocity.x * ARROW, y: PAD.y + velocity.y * ARROW };
    pen.line([PAD.x, PAD.y, tip.x, tip.y], WHITE, 2 * pen.pixel);
    pen.ring(tip, 0.25, SOFT, [3, 4]);
    pen.disc(tip, 0.08, WHITE);
    pen.ball(PAD, 0.18, WHITE, "#8f9bbd");
    flying?.draw(pen, PROBE.radius);
  });
}

export default {
  title: "Paths among planets",
  lead: "Twelve seconds of flight, predicted afresh every frame by the engine's own rule. Ask for the shot that reaches the target, and real Planck flies it along the dots.",
  hint: "Drag a planet or the target to move it, or empty space to aim.",
  snippet,
  start,
} satisfies Page;
