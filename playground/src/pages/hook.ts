import { type Rope, type Vector, World } from "bolas";
import { box, type Solid } from "../engines/level";
import { distance, onDrag, onFrame, reach } from "../input";
import { button, type Page, percentText, readout, slider, stopwatch } from "../panel";
import { AMBER, MINT, Pen, SOFT, WHITE } from "../pen";
import snippet from "../snippets/hook.ts?raw";

const HOME = { x: 1.2, y: 3.25 };
const RADIUS = 0.25;
/** The winch stops at this length. */
const SHORTEST = 0.9;

const SOLIDS: Solid[] = [
  box(6, 10.4, 14, 2),
  box(-0.9, 5, 2, 14),
  box(12.9, 5, 2, 14),
  box(6, -0.8, 14, 2),
  box(1, 1.4, 2.2, 3.2),
  box(11.1, 2.4, 2, 5),
  box(6.3, 8.7, 0.7, 1.8),
  { shape: "ball", center: { x: 6.3, y: 4.2 }, radius: 0.5 },
];
const RINGS = [
  { x: 3.6, y: 4.6 },
  { x: 4.6, y: 7.6 },
  { x: 6.3, y: 2.2 },
  { x: 8.6, y: 6.4 },
  { x: 11, y: 5.8 },
];

function start(canvas: HTMLCanvasElement): void {
  const pen = new Pen(canvas);
  const world = new World(2, { gravity: [0, -9.81] });
  for (const solid of SOLIDS) world.obstacles.add(solid);
  const newPlayer = () => world.addParticle({ position: HOME, mass: 70, radius: RADIUS });
  let [player, rings] = [newPlayer(), RINGS];
  let rope: Rope | undefined;

  const showRings = readout("Rings", MINT);
  const showHeight = readout("Height");
  const showStretch = readout("Stretch", AMBER);
  const timed = stopwatch("Time per step");
  const winch = slider("Winch", { min: 0.5, max: 5, step: 0.5, value: 2.5, unit: "m/s" });
  button("Start again", () => {
    letGo();
    player.remove();
    [player, rings] = [newPlayer(), RINGS];
  });

  function letGo(): void {
    rope?.remove();
    rope = undefined;
  }

  function fire(toward: Vector): void {
    const from = player.position;
    const { x, y } = reach(from, toward, 1e6, 20);
    const hit = world.obstacles.sweep({ from, to: [from.x + x, from.y + y], radius: 0.03 });
    if (!hit || distance(hit.point, from) < SHORTEST) return;
    rope = world.addRope({ from: hit.point, to: from, radius: 0.03 });
    world.addStick(rope.particle(-1), player, { length: 0 });
    rope.particle(0).reel({ length: SHORTEST, speed: winch.value });
  }

  onDrag(canvas, (point) => {
    fire(point);
    return { end: letGo };
  });

  onFrame((elapsed) => {
    timed(
      () => world.advance(elapsed),
      ({ steps }) => steps,
    );
    const at = player.drawnPosition;
    rings = rings.filter((ring) => distance(ring, at) > 0.6);
    showRings(`${RINGS.length - rings.length} of ${RINGS.length}`);
    showHeight(`${at.y.toFixed(1)} m`);
    showStretch(rope ? percentText(rope.length / rope.restLength - 1) : "–");

    pen.clear();
    for (const solid of SOLIDS) pen.solid(solid);
    for (const ring of rings) {
      pen.glow(ring, 0.7, MINT);
      pen.ring(ring, 0.32, MINT);
    }
    if (rope) {
      pen.line(rope.drawnPositions(), AMBER, Math.max(0.05, 2 * pen.pixel));
      pen.disc(rope.particle(0).drawnPosition, 0.1, SOFT);
    }
    pen.ball(at, RADIUS, WHITE, "#8f9bbd");
  });
}

export default {
  title: "A grappling hook",
  lead: "The hook is a rope with a winch. It holds 70 kg without stretching, runs over corners, and keeps your speed when you let go. Collect the rings.",
  hint: "Press and hold where the hook should go. Let go to fly.",
  snippet,
  start,
} satisfies Page;
