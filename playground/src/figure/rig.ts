// A figure's skeleton, and its run. No bone is turned at rest, so the offsets alone give its shape.

import { MathUtils, Quaternion, Vector3 } from "three";

export interface Bone {
  parent: number;
  offset: Vector3;
}

/** A capsule from one bone to another. */
export interface Limb {
  from: number;
  to: number;
  radius: number;
}

export const BONES: Bone[] = [];
const add = (parent: number, x: number, y: number, z: number) =>
  BONES.push({ parent, offset: new Vector3(x, y, z) }) - 1;

/** A run of bones, each at the same offset from the one before. */
function strand(root: number, count: number, x: number, y: number, z: number): number[] {
  const bones = [root];
  while (bones.length <= count) bones.push(add(bones.at(-1)!, x, y, z));
  return bones;
}

const hips = add(-1, 0, 0.95, 0);
const neck = add(hips, 0, 0.44, 0);
const head = add(neck, 0, 0.26, 0);
const legs = [-1, 1].map((side) => strand(add(hips, 0.08 * side, -0.04, 0), 2, 0, -0.43, 0));
const arms = [-1, 1].map((side) => strand(add(neck, 0.19 * side, 0, 0.03), 2, 0, -0.26, 0));

export const HAIR = Array.from({ length: 11 }, (_, index) => {
  const [x, z] = [Math.sin(0.33 * (index - 5)), -Math.cos(0.33 * (index - 5))];
  return strand(add(head, 0.105 * x, 0.07, 0.105 * z), 4, 0.016 * x, -0.06, 0.016 * z);
});
export const TAIL = [strand(add(hips, 0, -0.1, -0.1), 6, 0, -0.075, -0.085)];
export const CAPE = [-2, -1, 0, 1, 2].map((column) =>
  strand(
    add(neck, 0.09 * column, 0.02, 0.012 * column ** 2 - 0.16),
    5,
    0.008 * column,
    -0.095,
    -0.012,
  ),
);

/** What hair and clothes collide with. */
export const COLLIDERS: Limb[] = [
  { from: hips, to: neck, radius: 0.135 },
  { from: head, to: head, radius: 0.115 },
  ...legs.map(([thigh, knee]) => ({ from: thigh!, to: knee!, radius: 0.075 })),
];
export const BODY: Limb[] = [
  ...COLLIDERS,
  ...legs.map(([, knee, foot]) => ({ from: knee!, to: foot!, radius: 0.055 })),
  ...arms.flatMap(([shoulder, elbow, hand]) => [
    { from: shoulder!, to: elbow!, radius: 0.045 },
    { from: elbow!, to: hand!, radius: 0.038 },
  ]),
];

/** Each bone's local rotation, and its place in the world. */
export class Pose {
  readonly root = new Vector3();
  readonly local = BONES.map(() => new Quaternion());
  readonly positions = BONES.map(() => new Vector3());
  readonly rotations = BONES.map(() => new Quaternion());

  /** Places a bone from its parent and its local rotation. */
  place(bone: number): void {
    const { parent, offset } = BONES[bone]!;
    const [position, rotation] = [
      this.positions[bone]!.copy(offset),
      this.rotations[bone]!.copy(this.local[bone]!),
    ];
    if (parent < 0) {
      position.add(this.root);
    } else {
      position.applyQuaternion(this.rotations[parent]!).add(this.positions[parent]!);
      rotation.premultiply(this.rotations[parent]!);
    }
  }

  placeAll(): void {
    for (let bone = 0; bone < BONES.length; bone++) this.place(bone);
  }
}

const [ACROSS, UP] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)];
const lean = new Quaternion();

/** A sprint to and fro, with a sharp turn at each end. */
export class Run {
  readonly position = new Vector3();
  heading = 0;
  #speed = 0;
  #time = 0;
  #stride = 0;

  advance(elapsed: number, speed: number, turn: number): void {
    this.#speed = MathUtils.damp(this.#speed, speed, 5, elapsed);
    this.#time += elapsed;
    this.#stride += elapsed * (6 + this.#speed);
    const laps = Math.floor(this.#time / 3) + MathUtils.smoothstep(this.#time % 3, 2.6, 3);
    this.heading = Math.PI * (0.62 + laps) + turn;
    this.position.x += this.#speed * Math.sin(this.heading) * elapsed;
    this.position.z += this.#speed * Math.cos(this.heading) * elapsed;
  }

  /** Poses a figure, which is `phase` radians ahead in its stride. */
  animate(pose: Pose, phase: number): void {
    const [effort, stride] = [Math.min(this.#speed / 5, 1), this.#stride + phase];
    for (const rotation of pose.local) rotation.identity();
    const pitch = (bone: number | undefined, angle: number) =>
      pose.local[bone!]!.setFromAxisAngle(ACROSS, angle * effort);
    pose.root.copy(this.position).setY(-0.035 * effort * (1 + Math.cos(2 * stride)));
    pose.local[hips]!.setFromAxisAngle(UP, this.heading).multiply(
      lean.setFromAxisAngle(ACROSS, 0.18 * effort),
    );
    for (const side of [0, 1]) {
      const own = stride + side * Math.PI;
      pitch(legs[side]![0], -0.4 - 0.75 * Math.sin(own));
      pitch(legs[side]![1], 0.85 + 0.7 * Math.cos(own + 0.5));
      pitch(arms[side]![0], 0.55 * Math.sin(own) - 0.2);
      pitch(arms[side]![1], -1.4);
    }
    pose.placeAll();
  }
}
