import * as THREE from "three";
import { Crowd } from "../figure/crowd";
import { CAPE, COLLIDERS, HAIR, Pose, Run, TAIL } from "../figure/rig";
import { withBolas, withSpringBones } from "../figure/swing";
import { onDrag, onFrame } from "../input";
import { distanceText, type Page, readout, slider, stopwatch } from "../panel";
import { AMBER, ROSE } from "../pen";
import snippet from "../snippets/character.ts?raw";
import { stage3d } from "../stage3d";

const MOST = 30;
const STRANDS = [...HAIR, ...TAIL, ...CAPE];

/** How far the middle of any swinging bone, or of any patch of the cape, is inside the body. */
function depthInBody({ positions }: Pose): number {
  const between = (a: number, b: number) => positions[a]!.clone().lerp(positions[b]!, 0.5);
  // A strand's first bone starts on the skin.
  const bones = STRANDS.flatMap((strand) =>
    strand.slice(2).map((bone, index) => between(strand[index + 1]!, bone)),
  );
  const patches = CAPE.slice(1).flatMap((column, index) =>
    column.slice(1).map((bone, row) => between(bone, CAPE[index]![row]!)),
  );
  const nearest = new THREE.Vector3();
  const depths = COLLIDERS.flatMap(({ from, to, radius }) => {
    const axis = new THREE.Line3(positions[from], positions[to]);
    return [...bones, ...patches].map(
      (point) =>
        radius -
        point.distanceTo(from === to ? axis.start : axis.closestPointToPoint(point, true, nearest)),
    );
  });
  return Math.max(0, ...depths);
}

function start(canvas: HTMLCanvasElement): void {
  const { scene, camera, render } = stage3d(canvas);
  const floor = new THREE.GridHelper(60, 60, "#46567f", "#46567f");
  const teams = (
    [
      ["bolas", AMBER, withBolas(), -1],
      ["Spring bones", ROSE, withSpringBones(), 1],
    ] as const
  ).map(([name, colour, swing, side]) => ({
    swing,
    side,
    crowd: new Crowd(colour, MOST),
    poses: Array.from({ length: MOST }, () => new Pose()),
    timed: stopwatch(`${name}, time per frame`),
    showDepth: readout(`${name}, deepest in the body`, colour),
    deepest: 0,
  }));
  scene.add(floor, ...teams.map(({ crowd }) => crowd));
  const showBones = readout("Swinging bones on each side");
  const size = slider("Crowd on each side", { min: 1, max: MOST, step: 1, value: 1 });
  const speed = slider("Speed", { min: 0, max: 8, step: 0.5, value: 5, unit: "m/s" }, () => {
    for (const team of teams) team.deepest = 0;
  });
  const run = new Run();
  let [turn, wantedTurn, zoom] = [0, 0, 0];

  onDrag(canvas, (from) => {
    const first = wantedTurn;
    return { move: (to) => void (wantedTurn = first + (to.x - from.x)) };
  });

  onFrame((elapsed) => {
    turn = THREE.MathUtils.damp(turn, wantedTurn, 20, elapsed);
    run.advance(elapsed, speed.value, turn);
    for (const team of teams) {
      const poses = team.poses.slice(0, size.value);
      poses.forEach((pose, index) => run.animate(pose, 1.7 * index));
      team.timed(
        () => team.swing(poses, elapsed),
        () => 1,
      );
      // The camera runs with them, so each is drawn at a place of its own, and the floor moves.
      const place = (index: number) =>
        new THREE.Vector3(team.side * (0.85 + 1.4 * (index % 3)), 0, -1.6 * Math.floor(index / 3));
      team.crowd.show(
        poses,
        poses.map((_, index) => place(index).sub(run.position)),
      );
      team.deepest = Math.max(team.deepest, depthInBody(poses[0]!));
      team.showDepth(team.deepest < 1e-3 ? "0 mm" : distanceText(team.deepest));
    }
    floor.position.set(-run.position.x % 1, 0, -run.position.z % 1);
    zoom = THREE.MathUtils.damp(zoom, Math.min(size.value - 1, 2) / 2, 4, elapsed);
    camera.position.set(0, 1.5 + 3 * zoom, 4.6 + 6 * zoom);
    camera.lookAt(0, 0.95, -2 * zoom);
    showBones(size.value * STRANDS.reduce((sum, strand) => sum + strand.length - 1, 0));
    render();
  });
}

export default {
  title: "Hair, a tail and a cape at a sprint",
  lead: "The runner on the left uses bolas, with its presets untouched. The one on the right uses the spring bones of most games, written in JavaScript. Both have the same rig and colliders.",
  hint: "Drag sideways to spin them round.",
  snippet,
  start,
} satisfies Page;
