import { type Cloth, type Vector, World } from "bolas";
import * as THREE from "three";
import { type Gesture, HEIGHT, onDrag, onFrame, WIDTH } from "../input";
import { button, choice, type Page, percentText, readout, slider, stopwatch } from "../panel";
import snippet from "../snippets/cloth.ts?raw";
import { stage3d } from "../stage3d";

const [COLUMNS, ROWS] = [33, 25];

function start(canvas: HTMLCanvasElement): void {
  const world = new World(3, { gravity: [0, -9.81, 0], gusts: { strength: 0.6, rate: 0.6 } });
  const cloth = world.addCloth({
    origin: [-1.6, 3, 0],
    across: [3.2, 0, 0],
    down: [0, -2.4, 0],
    columns: COLUMNS,
    rows: ROWS,
    pins: [0, 4, 8, 12, 16, 20, 24, 28, 32],
    breakForce: 150,
  });
  // Two cords hold the hem down, so that a strong wind fills it like a sail.
  const cords = [-COLUMNS, -1].map((corner) => {
    const to = cloth.particle(corner).position;
    const cord = world.addRope({
      from: [1.9 * Math.sign(to.x), 0.1, 0],
      to,
      length: 0.8,
      segments: 6,
      mass: 0.1,
      pins: [0, -1],
    });
    cord.particle(-1).unpin();
    world.addStick(cord.particle(-1), cloth.particle(corner), { length: 0 });
    return cord;
  });
  world.obstacles.add({ shape: "plane", point: [0, 0, 0], normal: [0, 1, 0] });
  const firstState = world.save();
  const { scene, camera, render } = stage3d(canvas);
  camera.position.set(1.6, 2, 6.4);
  camera.lookAt(0, 1.55, 0);
  const banner = furnish(scene);
  const lines = cords.map(
    () => new THREE.Line(undefined, new THREE.LineBasicMaterial({ color: "#e6d3ae" })),
  );
  scene.add(...lines);
  let revision: number | undefined;

  const showStrain = readout("Mean stretch", "#ffb648");
  const showTears = readout("Torn points", "#ff7d8a");
  const showSway = readout("Hem blown by");
  const timed = stopwatch("Time per step");
  const tool = choice("Tool", ["Grab", "Tear"]);
  const wind = slider("Wind", { min: 0, max: 12, step: 0.5, value: 2.5, unit: "m/s" });
  button("Mend", () => {
    world.restore(firstState);
    revision = undefined;
  });

  /** The ends of the line of sight through a point of the stage. */
  function sight({ x, y }: Vector): [THREE.Vector3, THREE.Vector3] {
    const through = new THREE.Vector3((2 * x) / WIDTH - 1, (2 * y) / HEIGHT - 1, 0);
    const far = through.unproject(camera).sub(camera.position).setLength(20).add(camera.position);
    return [camera.position, far];
  }

  function grab(point: Vector): Gesture | void {
    const [eye, far] = sight(point);
    const spot = world.ray({ from: eye, to: far, radius: 0.05 });
    if (!spot) return;
    const move = (to: Vector) => {
      const target = eye.clone().lerp(sight(to)[1], spot.distance / 20);
      if (!spot.particle.exists) return;
      spot.particle.grab(target, 400);
    };
    move(point);
    return { move, end: () => spot.particle.exists && spot.particle.release() };
  }

  function tear(point: Vector): Gesture {
    let from = point;
    return {
      move(to) {
        // The blade is the pointer's line of sight.
        world.swipe({ from: sight(from), to: sight(to), duration: 1 / 60 });
        from = to;
      },
    };
  }

  onDrag(canvas, (point) => (tool.value === "Grab" ? grab(point) : tear(point)));

  onFrame((elapsed) => {
    world.configure({ wind: [0.45 * wind.value, 0, -0.9 * wind.value] });
    timed(
      () => world.advance(elapsed),
      ({ steps }) => steps,
    );
    if (revision !== cloth.revision) {
      revision = cloth.revision;
      banner.geometry.dispose();
      banner.geometry = geometryOf(cloth);
    }
    const position = banner.geometry.getAttribute("position");
    const normal = banner.geometry.getAttribute("normal");
    cloth.drawnPositions(position.array as Float32Array);
    cloth.normals(normal.array as Float32Array);
    position.needsUpdate = normal.needsUpdate = true;

    for (const [index, cord] of cords.entries()) {
      lines[index]!.geometry.dispose();
      lines[index]!.geometry = new THREE.BufferGeometry().setAttribute(
        "position",
        new THREE.BufferAttribute(cord.drawnPositions(), 3),
      );
    }
    render();

    const hem = cloth.particle(COLUMNS * ROWS - (COLUMNS + 1) / 2).position;
    showStrain(percentText(cloth.meanStrain));
    showTears(cloth.vertexCount - COLUMNS * ROWS);
    showSway(`${Math.hypot(hem.x, hem.z).toFixed(2)} m`);
  });
}

function geometryOf(cloth: Cloth<3>): THREE.BufferGeometry {
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(cloth.positions(), 3))
    .setAttribute("normal", new THREE.BufferAttribute(cloth.normals(), 3))
    .setAttribute("uv", new THREE.BufferAttribute(cloth.uvs(), 2))
    .setIndex(new THREE.BufferAttribute(cloth.indices(), 1));
}

function weave(): THREE.Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1024, height: 768 });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser has no 2D canvas");
  for (let stripe = 0; stripe < 16; stripe++) {
    context.fillStyle = stripe % 2 ? "#f6e9d2" : "#e8564f";
    context.fillRect(stripe * 64, 0, 64, 768);
  }
  context.fillStyle = "#1d2b52";
  context.fillRect(0, 270, 1024, 228);
  context.fillStyle = "#ffb648";
  for (const y of [270, 488]) context.fillRect(0, y, 1024, 10);
  Object.assign(context, { font: "bold 170px system-ui, sans-serif", textAlign: "center" });
  context.fillText("bolas", 512, 444);
  const settings = { colorSpace: THREE.SRGBColorSpace, flipY: false };
  return Object.assign(new THREE.CanvasTexture(canvas), settings);
}

/** Adds the floor, the frame and the banner, and returns the banner. */
function furnish(scene: THREE.Scene): THREE.Mesh {
  scene.add(new THREE.PolarGridHelper(3.4, 0, 7, 72, "#46567f", "#34416a"));
  const steel = new THREE.MeshLambertMaterial({ color: "#8fa2d4" });
  const place = (shape: THREE.BufferGeometry, x: number, y: number) =>
    scene.add(new THREE.Mesh(shape.translate(x, y, 0), steel));
  place(new THREE.CylinderGeometry(0.022, 0.022, 3.8).rotateZ(Math.PI / 2), 0, 3.05);
  for (const x of [-1.9, 1.9]) {
    place(new THREE.CylinderGeometry(0.03, 0.04, 3.05), x, 1.525);
    place(new THREE.SphereGeometry(0.07), x, 3.08);
  }
  for (let ring = 0; ring < 9; ring++) {
    place(new THREE.TorusGeometry(0.05, 0.009).rotateY(Math.PI / 2), -1.6 + 0.4 * ring, 3.03);
  }

  const fabric = new THREE.MeshLambertMaterial({ map: weave(), side: THREE.DoubleSide });
  const banner = new THREE.Mesh(new THREE.BufferGeometry(), fabric);
  banner.frustumCulled = false;
  scene.add(banner);
  return banner;
}

export default {
  title: "Cloth, woven from ropes",
  lead: "Every thread is solved whole, so the banner ripples without turning to rubber. bolas moves its 825 points, and three.js draws them.",
  hint: "Grab the banner and pull, or pick Tear and slash across it.",
  snippet,
  start,
} satisfies Page;
