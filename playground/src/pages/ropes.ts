import { type Particle, type Rope, type Vector, World } from "bolas";
import type { Solid } from "../engines/level";
import { clamp, distance, type Gesture, onDrag, onFrame } from "../input";
import { button, choice, distanceText, type Page, percentText, readout, stopwatch } from "../panel";
import { AMBER, MINT, Pen, ROSE, SOFT } from "../pen";
import snippet from "../snippets/ropes.ts?raw";

/** How near a finger must come, in metres. */
const REACH = 0.6;
const WEIGHT = 20;

const SOLIDS: Solid[] = [
  { shape: "cuboid", center: { x: 6, y: -0.5 }, halfExtents: { x: 40, y: 1 } },
  { shape: "ball", center: { x: 9.2, y: 7.6 }, radius: 0.6 },
];

const sizeOf = (mass: number) => 0.1 * Math.cbrt(mass);

function build(): { world: World; marked: Particle[] } {
  const world = new World(2, { gravity: [0, -9.81] });
  const bridge = world.addRope({
    from: [1, 4],
    to: [8, 4],
    length: 7.8,
    segments: 40,
    pins: [0, -1],
  });
  const crane = world.addRope({ from: [4.5, 9.3], to: [2, 6.8], segments: 24 });
  bridge.particle(14).mass = 20;
  crane.particle(-1).mass = 100;
  const vine = world.addRope({
    from: [7.5, 9.3],
    to: [11.2, 9.3],
    length: 4.8,
    segments: 40,
    damping: 0.4,
  });
  vine.particle(-1).mass = 5;
  for (const solid of SOLIDS) world.obstacles.add(solid);
  const weights = [bridge.particle(14), crane.particle(-1), vine.particle(-1)];
  for (const weight of weights) weight.radius = sizeOf(weight.mass);
  const pins = [bridge.particle(0), bridge.particle(-1), crane.particle(0), vine.particle(0)];
  return { world, marked: [...weights, ...pins] };
}

function start(canvas: HTMLCanvasElement): void {
  const pen = new Pen(canvas);
  const { world, marked: firstMarked } = build();
  const firstState = world.save();
  /** The particles that may be drawn as a pin or a weight. */
  let marked = new Set(firstMarked);
  let hand: { particle: Particle; point: Vector } | undefined;
  let stroke: number[] = [];
  /** Where a winch last stalled, and the time until which that is shown. */
  let stall: { position: Vector; until: number } | undefined;

  const showStretch = readout("Worst stretch", AMBER);
  const showTension = readout("Highest tension", ROSE);
  const showHand = readout("Hand to rope");
  const showRopes = readout("Ropes");
  const showLength = readout("Length");
  const showLoad = readout("Pins and weights", MINT);
  const timed = stopwatch("Time per step");
  const tool = choice("Tool", ["Drag", "Pin", "Weight", "Cut", "Reel"]);
  button("Reset", () => {
    world.restore(firstState);
    [marked, hand, stall] = [new Set(firstMarked), undefined, undefined];
  });

  function drag(particle: Particle, rope: Rope, first: Vector): Gesture {
    // A hand can lift all that is on the rope, but is too weak to over-pull it.
    const masses = Array.from({ length: rope.segments + 1 }, (_, at) => rope.particle(at).mass);
    const strength = 400 + 40 * masses.reduce((sum, mass) => sum + mass);
    const move = (point: Vector) => {
      if (!particle.exists) return;
      particle.grab(point, strength);
      hand = { particle, point };
    };
    const wasPinned = particle.pinned;
    particle.unpin();
    move(first);
    return {
      move,
      end() {
        hand = undefined;
        if (!particle.exists) return;
        particle.release();
        if (wasPinned) particle.pin();
      },
    };
  }

  function cut(first: Vector): Gesture {
    let from = first;
    return {
      move(to) {
        world.swipe({ from, to, duration: 1 / 60 });
        stroke = [...stroke.slice(-16), from.x, from.y, to.x, to.y];
        from = to;
      },
      end: () => (stroke = []),
    };
  }

  function reel(rope: Rope, first: Vector): Gesture {
    // The winch is at the nearer end that is pinned.
    const unlikeness = (end: Particle) => distance(end.position, first) + (end.pinned ? 0 : 100);
    const [head, tail] = [rope.particle(0), rope.particle(-1)];
    const end = unlikeness(tail) < unlikeness(head) ? tail : head;
    const firstLength = rope.restLength;
    return {
      move({ y }) {
        const length = clamp(firstLength + first.y - y, 0.5, 14);
        if (!end.exists) return;
        end.reel({ length, speed: 2 });
        stall = undefined;
      },
    };
  }

  onDrag(canvas, (point): Gesture | void => {
    if (tool.value === "Cut") return cut(point);
    const spot = world.nearest(point, REACH);
    if (spot?.type !== "rope") return;
    // A pin or a weight is what the finger means, if one is about as near.
    const near = ({ drawnPosition: { x, y }, radius }: Particle) =>
      Math.hypot(x - point.x, y - point.y) < radius + REACH / 2;
    const particle = [...marked].find((mark) => mark.exists && near(mark)) ?? spot.particle;
    if (tool.value === "Drag") return drag(particle, spot.rope, point);
    if (tool.value === "Reel") return reel(spot.rope, point);
    marked.add(particle);
    if (tool.value === "Weight") {
      particle.mass = Math.min(Math.round(particle.mass) + WEIGHT, 500);
      particle.radius = sizeOf(particle.mass);
    } else if (particle.pinned) {
      particle.unpin();
    } else {
      particle.pin();
    }
  });

  onFrame((elapsed) => {
    timed(
      () => world.advance(elapsed),
      ({ steps }) => steps,
    );
    for (const event of world.events()) {
      if (event.type === "winch-stalled")
        stall = { position: event.position, until: world.time + 2 };
    }
    const ropes = world.ropes();
    const marks = [...marked].filter((mark) => mark.exists);
    const weights = marks.filter((mark) => mark.mass > 2);
    const pins = marks.filter((mark) => mark.pinned);

    pen.clear();
    pen.grid();
    for (const solid of SOLIDS) pen.solid(solid);
    for (const rope of ropes) drawRope(pen, rope);
    for (const { drawnPosition: at, radius, mass } of weights) {
      pen.ball(at, radius, "#dfe6fa", "#4b5880");
      pen.text(
        `${Math.round(mass)} kg`,
        { x: at.x + radius + 0.12, y: at.y - radius },
        SOFT,
        "left",
      );
    }
    for (const { drawnPosition: at } of pins) {
      pen.disc(at, 0.15, MINT);
      pen.disc(at, 0.06, "#10162a");
    }
    if (hand?.particle.exists) {
      const { x, y } = hand.particle.drawnPosition;
      pen.line([x, y, hand.point.x, hand.point.y], SOFT, pen.pixel, [3, 4]);
      pen.ring(hand.point, 0.2, SOFT);
    }
    if (stall && world.time < stall.until) {
      pen.text(
        "the winch has stalled",
        { x: clamp(stall.position.x, 2, 10), y: stall.position.y + 0.45 },
        ROSE,
      );
    }
    pen.line(stroke, "#ffffffb0", 2 * pen.pixel);

    showStretch(percentText(Math.max(...ropes.map((rope) => rope.length / rope.restLength - 1))));
    showTension(`${Math.round(Math.max(0, ...ropes.flatMap((rope) => [...rope.tensions()])))} N`);
    showHand(
      hand?.particle.exists ? distanceText(distance(hand.point, hand.particle.position)) : "–",
    );
    showRopes(ropes.length);
    showLength(`${ropes.reduce((sum, rope) => sum + rope.restLength, 0).toFixed(1)} m`);
    showLoad(`${pins.length} and ${weights.length}`);
  });
}

/** From straw when slack, through amber, to red under two thousand newtons. */
function drawRope(pen: Pen, rope: Rope): void {
  const points = rope.smoothPoints(2);
  for (const [segment, tension] of rope.tensions().entries()) {
    const load = Math.sqrt(clamp(tension / 2000, 0, 1));
    const colour = `hsl(${48 - 55 * load} ${55 + 45 * load}% ${76 - 10 * load}%)`;
    pen.line(
      points.subarray(4 * segment, 4 * segment + 6),
      colour,
      Math.max(0.07, 2.5 * pen.pixel),
    );
  }
}

export default {
  title: "Ropes that don't stretch",
  lead: "Each rope is solved whole, so a load a hundred times its own weight barely lengthens it. The redder a rope, the higher its tension.",
  hint: "Pick a tool, then touch a rope. To reel, drag up or down.",
  snippet,
  start,
} satisfies Page;
