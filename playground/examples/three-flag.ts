// A flag in three.js.

import { init, World } from "bolas";
import * as THREE from "three";

await init();

const [columns, rows] = [24, 16];
const world = new World(3, {
  gravity: [0, -9.81, 0],
  wind: [9, 0, 1],
  gusts: { strength: 0.4, rate: 1 },
});
const flag = world.addCloth({
  origin: [0, 3, 0],
  across: [1.8, 0, 0],
  down: [0, -1.2, 0],
  columns,
  rows,
  fabric: "silk",
  pins: Array.from({ length: rows }, (_, row) => row * columns),
});

const [positions, normals] = [flag.positions(), flag.normals()];
const geometry = new THREE.BufferGeometry()
  .setAttribute("position", new THREE.BufferAttribute(positions, 3))
  .setAttribute("normal", new THREE.BufferAttribute(normals, 3))
  .setIndex(new THREE.BufferAttribute(flag.indices(), 1));

const sun = new THREE.DirectionalLight("white", 2.5);
sun.position.set(-3, 2, 3);
const scene = new THREE.Scene().add(
  sun,
  new THREE.AmbientLight("white", 0.5),
  new THREE.Mesh(
    geometry,
    new THREE.MeshLambertMaterial({ color: "#ff7d4a", side: THREE.DoubleSide }),
  ),
  new THREE.Mesh(new THREE.CylinderGeometry(0.02, 0.02, 6.1), new THREE.MeshLambertMaterial()),
);
const camera = new THREE.PerspectiveCamera(40, 800 / 500);
camera.position.set(0.8, 2.2, 3.2);
const renderer = new THREE.WebGLRenderer({
  canvas: document.querySelector("canvas")!,
  alpha: true,
  antialias: true,
});

let before: number | undefined;
renderer.setAnimationLoop((now) => {
  world.advance((now - (before ?? now)) / 1000);
  before = now;
  flag.drawnPositions(positions);
  flag.normals(normals);
  geometry.getAttribute("position").needsUpdate = true;
  geometry.getAttribute("normal").needsUpdate = true;
  renderer.render(scene, camera);
  document.querySelector("output")!.value = `${world.time.toFixed(1)} s in the wind.`;
});
