// What the pages that use three.js share.

import * as THREE from "three";
import { HEIGHT, WIDTH } from "./input";

/** A lit scene with a camera. `render` draws it, with one canvas pixel for each of the screen's. */
export function stage3d(canvas: HTMLCanvasElement) {
  const renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
  const camera = new THREE.PerspectiveCamera(36, WIDTH / HEIGHT, 0.1, 60);
  const sun = new THREE.DirectionalLight("#fff1dc", 3.2);
  sun.position.set(-3, 1.5, 4);
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight("#b9ccff", "#46567f", 1.5));
  function render(): void {
    const width = Math.floor(canvas.clientWidth * devicePixelRatio);
    if (canvas.width !== width) renderer.setSize(width, (width * HEIGHT) / WIDTH, false);
    renderer.render(scene, camera);
  }
  return { scene, camera, render };
}
