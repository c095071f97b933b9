import type { Vector } from "bolas";
import { DT } from "../engines/level";
import { clamp, distance, onDrag, onFrame, pointAt, reach, WIDTH } from "../input";
import { button, type Page, percentText, readout, slider, stopwatch } from "../panel";
import { AMBER, MINT, Pen, ROSE, SOFT } from "../pen";
import { inBolas, inJoints, inVerlet, type LoadedRope } from "../rivals/loaded-ropes";
import snippet from "../snippets/compare.ts?raw";

const [TOP, LENGTH, COLUMN] = [9, 3, WIDTH / 3];

function lengthOf(points: ArrayLike<number>): number {
  let length = 0;
  for (let joint = 1; joint < points.length / 2; joint++) {
    length += distance(pointAt(points, joint - 1), pointAt(points, joint));
  }
  return length;
}

function start(canvas: HTMLCanvasElement): void {
  const pen = new Pen(canvas);
  const columns = (
    [
      ["bolas", AMBER, () => inBolas],
      ["Verlet", ROSE, () => inVerlet(passes.value)],
      ["Planck", MINT, () => inJoints],
    ] as const
  ).map(([name, colour, maker], index) => ({
    name,
    colour,
    maker,
    top: { x: COLUMN * (index + 0.5), y: TOP },
    showStretch: readout(`${name}, worst stretch`, colour),
    timed: stopwatch(`${name}, time per step`),
    rope: undefined as LoadedRope | undefined,
    worst: 0,
  }));
  const load = slider(
    "Load on a rope of 1 kg",
    { min: 1, max: 200, step: 1, value: 30, unit: "kg" },
    hang,
  );
  const passes = slider("Verlet's passes", { min: 5, max: 200, step: 5, value: 20 }, hang);
  button("Drop again", hang);
  /** Where the hand is, from the top of its own column. It pulls all three loads alike. */
  let hand: Vector | undefined;
  let owed = 0;

  function hang(): void {
    for (const column of columns) {
      const end = { x: column.top.x - LENGTH * Math.sin(0.45), y: TOP - LENGTH * Math.cos(0.45) };
      column.rope?.dispose?.();
      [column.rope, column.worst] = [column.maker()(column.top, end, load.value), 0];
    }
  }
  hang();

  onDrag(canvas, (point) => {
    const { top } = columns[clamp(Math.floor(point.x / COLUMN), 0, 2)]!;
    const move = ({ x, y }: Vector) => {
      hand = { x: x - top.x, y };
    };
    move(point);
    return { move, end: () => (hand = undefined) };
  });

  onFrame((elapsed) => {
    const steps = Math.floor((owed += elapsed) / DT + 1e-6);
    owed -= steps * DT;
    pen.clear();
    pen.grid();
    pen.line([0, TOP - LENGTH, WIDTH, TOP - LENGTH], SOFT, pen.pixel, [4, 6]);
    pen.text("the rope's own length", { x: 0.2, y: TOP - LENGTH - 0.55 }, SOFT, "left");
    for (const column of columns) {
      const { rope, top, colour } = column;
      if (!rope) continue;
      const end = () => pointAt(rope.points(), rope.points().length / 2 - 1);
      const grip = hand && { x: top.x + hand.x, y: hand.y };
      for (let step = 0; step < steps; step++) {
        const push = grip ? reach(end(), grip, 6, 8) : { x: 0, y: 0 };
        column.timed(
          () => rope.step(push),
          () => 1,
        );
        column.worst = Math.max(column.worst, lengthOf(rope.points()) / LENGTH - 1);
      }
      column.showStretch(percentText(column.worst));
      pen.line(rope.points(), colour, Math.max(0.06, 2.5 * pen.pixel));
      if (grip) pen.line([end().x, end().y, grip.x, grip.y], SOFT, pen.pixel, [3, 4]);
      pen.ball(end(), 0.1 * Math.cbrt(load.value), "#dfe6fa", "#4b5880");
      pen.disc(top, 0.12, colour);
      pen.text(column.name, { x: top.x, y: TOP + 0.5 }, colour);
    }
  });
}

export default {
  title: "The same rope, three ways",
  lead: "Each rope has 20 segments and the same load. One is bolas, one is the Verlet rope of most tutorials, and one is a chain of Planck's joints. The times are measured in your browser.",
  hint: "Drag anywhere to pull all three loads.",
  snippet,
  start,
} satisfies Page;
