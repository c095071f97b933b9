// A ponytail, a tail and a skirt on an animated SkinnedMesh in three.js.

import { init, World } from "bolas";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

await init();
const model = await new GLTFLoader().loadAsync(
  new URL("../../scenes/runner.glb", import.meta.url).href,
);
const mesh = model.scene.getObjectByName("runner") as THREE.SkinnedMesh;
const mixer = new THREE.AnimationMixer(model.scene);
mixer.clipAction(model.animations[0]!).play();

const { bones } = mesh.skeleton;
// three.js drops the dots from the names in a file.
const named = (pattern: RegExp) => bones.flatMap(({ name }, at) => (pattern.test(name) ? at : []));
const pose = () =>
  bones.map((bone) => ({
    position: bone.getWorldPosition(new THREE.Vector3()),
    rotation: bone.getWorldQuaternion(new THREE.Quaternion()),
  }));
const world = new World(3, { gravity: [0, -9.81, 0] });
const parents = bones.map((bone) => bones.indexOf(bone.parent as THREE.Bone));
const hero = world.addCharacter({ parents, pose: pose() });
hero.addChain({ roots: named(/^ponytail0/), preset: "ponytail", tip: 0 });
hero.addChain({ roots: named(/^tail0/), preset: "tail", tip: 0 });
hero.addChain({ roots: named(/^skirt\d0/), preset: "skirt", tip: 0 });
for (const bone of named(/^(thigh|chest)/)) {
  const [from, to] = [bone, parents.indexOf(bone)].map((end) => pose()[end]!.position);
  const limb = world.obstacles.add({ shape: "capsule", from: from!, to: to!, radius: 0.08 });
  world.attachObstacle(limb, hero.boneAnchor(bone));
}

const animated = bones.map((bone) => bone.quaternion.clone());
function update(elapsed: number): void {
  // A clip leaves alone the bones that it has no keys for, so undo the last frame's swing first.
  bones.forEach((bone, at) => bone.quaternion.copy(animated[at]!));
  mixer.update(elapsed);
  bones.forEach((bone, at) => animated[at]!.copy(bone.quaternion));
  hero.pose(pose());
  world.advance(elapsed);
  const rotations = hero.rotations();
  bones.forEach((bone, at) => parents[at]! < 0 || bone.quaternion.fromArray(rotations, 4 * at));
}

// The rest is the stage. The runner sprints to and fro, and turns sharply at each end.
mesh.material = new THREE.MeshLambertMaterial({
  color: "#ff7d4a",
  flatShading: true,
  side: THREE.DoubleSide,
});
mesh.frustumCulled = false;
const sun = new THREE.DirectionalLight("white", 2.5);
sun.position.set(-3, 4, 3);
const floor = new THREE.GridHelper(40, 40, "#31435f", "#31435f");
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight("white", 0.6), floor, model.scene);
const camera = new THREE.PerspectiveCamera(40, 800 / 500);
const canvas = document.querySelector("canvas")!;
const renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });

let [before, time] = [Infinity, 0];
renderer.setAnimationLoop((now) => {
  const elapsed = THREE.MathUtils.clamp((now - before) / 1000, 0, 0.1);
  [before, time] = [now, time + elapsed];
  const { position, rotation } = model.scene;
  rotation.y =
    Math.PI * (0.5 + Math.floor(time / 3) + THREE.MathUtils.smoothstep(time % 3, 2.6, 3));
  position.x += 5 * Math.sin(rotation.y) * elapsed;
  position.z += 5 * Math.cos(rotation.y) * elapsed;
  update(elapsed);
  camera.position.set(position.x, 1, position.z + 3);
  renderer.render(scene, camera);
  document.querySelector("output")!.value = `${world.time.toFixed(1)} s at a run.`;
});
