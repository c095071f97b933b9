// Draws any number of figures with three.js, in a few calls.

import * as THREE from "three";
import { BODY, BONES, CAPE, HAIR, type Limb, type Pose, TAIL } from "./rig";

const UP = new THREE.Vector3(0, 1, 0);

const limbsOf = (strands: number[][], root: number, tip: number): Limb[] =>
  strands.flatMap((strand) =>
    strand.slice(1).map((to, index) => ({
      from: strand[index]!,
      to,
      radius: root + ((tip - root) * index) / strand.length,
    })),
  );

/** Each limb is a tube and two balls. */
class Limbs extends THREE.Group {
  readonly #tubes: THREE.InstancedMesh;
  readonly #balls: THREE.InstancedMesh;

  constructor(
    readonly limbs: Limb[],
    color: string,
    sides: number,
    most: number,
  ) {
    super();
    const material = new THREE.MeshLambertMaterial({ color });
    const count = most * limbs.length;
    this.#tubes = new THREE.InstancedMesh(
      new THREE.CylinderGeometry(1, 1, 1, sides, 1, true),
      material,
      count,
    );
    this.#balls = new THREE.InstancedMesh(
      new THREE.SphereGeometry(1, sides, sides / 2),
      material,
      2 * count,
    );
    this.#tubes.frustumCulled = this.#balls.frustumCulled = false;
    this.add(this.#tubes, this.#balls);
  }

  show(poses: Pose[], shifts: THREE.Vector3[]): void {
    const [matrix, turn] = [new THREE.Matrix4(), new THREE.Quaternion()];
    const [at, along, size] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
    let count = 0;
    for (const [figure, { positions }] of poses.entries()) {
      for (const { from, to, radius } of this.limbs) {
        const length = along.subVectors(positions[to]!, positions[from]!).length();
        turn.setFromUnitVectors(UP, length > 0 ? along.normalize() : UP);
        at.copy(positions[from]!).add(shifts[figure]!);
        this.#balls.setMatrixAt(2 * count, matrix.compose(at, turn, size.setScalar(radius)));
        this.#balls.setMatrixAt(
          2 * count + 1,
          matrix.compose(at.addScaledVector(along, length), turn, size),
        );
        this.#tubes.setMatrixAt(
          count++,
          matrix.compose(at.addScaledVector(along, -length / 2), turn, size.setY(length || 1e-6)),
        );
      }
    }
    [this.#tubes.count, this.#balls.count] = [count, 2 * count];
    this.#tubes.instanceMatrix.needsUpdate = this.#balls.instanceMatrix.needsUpdate = true;
  }
}

export class Crowd extends THREE.Group {
  readonly #limbs: Limbs[];
  readonly #capes = new THREE.BufferGeometry();
  readonly #corners: THREE.BufferAttribute;
  readonly #indicesEach: number;

  constructor(color: string, most: number) {
    super();
    this.#limbs = [
      new Limbs(BODY, "#8fa2d4", 12, most),
      new Limbs(
        [...limbsOf(HAIR, 0.024, 0.008), ...limbsOf(TAIL, 0.045, 0.02)],
        "#f6e9d2",
        6,
        most,
      ),
    ];
    const cape = CAPE.slice(1).flatMap((column, index) =>
      column.slice(1).flatMap((bone, row) => {
        const [above, beside, across] = [column[row]!, CAPE[index]![row + 1]!, CAPE[index]![row]!];
        return [across, beside, bone, across, bone, above];
      }),
    );
    this.#indicesEach = cape.length;
    this.#corners = new THREE.BufferAttribute(new Float32Array(3 * most * BONES.length), 3);
    this.#capes.setAttribute("position", this.#corners);
    this.#capes.setIndex(
      Array.from({ length: most }, (_, figure) =>
        cape.map((bone) => figure * BONES.length + bone),
      ).flat(),
    );
    const capes = new THREE.Mesh(
      this.#capes,
      new THREE.MeshLambertMaterial({ color, side: THREE.DoubleSide }),
    );
    capes.frustumCulled = false;
    this.add(capes, ...this.#limbs);
  }

  /** Draws each pose, moved by its shift. */
  show(poses: Pose[], shifts: THREE.Vector3[]): void {
    for (const limbs of this.#limbs) limbs.show(poses, shifts);
    const at = new THREE.Vector3();
    for (const [figure, { positions }] of poses.entries()) {
      for (const bone of CAPE.flat()) {
        at.addVectors(positions[bone]!, shifts[figure]!).toArray(
          this.#corners.array,
          3 * (figure * BONES.length + bone),
        );
      }
    }
    this.#corners.needsUpdate = true;
    this.#capes.setDrawRange(0, poses.length * this.#indicesEach);
    this.#capes.computeVertexNormals();
  }
}
