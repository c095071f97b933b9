// The two ways of swinging a figure's hair, tail and cape. Each turns the bones of animated poses.

import { type Character, World } from "bolas";
import { Quaternion, Vector3 } from "three";
import { BONES, CAPE, COLLIDERS, HAIR, type Pose, TAIL } from "./rig";

export type Swing = (poses: Pose[], elapsed: number) => void;

const rootsOf = (strands: number[][]) => strands.map(([root]) => root!);
const SWUNG = [...HAIR, ...TAIL, ...CAPE].flat();

export function withBolas(): Swing {
  const world = new World(3, { gravity: [0, -9.81, 0] });
  const characters: Character<3>[] = [];
  const [places, rotations] = [
    new Float32Array(7 * BONES.length),
    new Float32Array(4 * BONES.length),
  ];

  function flat(pose: Pose): Float32Array {
    for (let bone = 0; bone < BONES.length; bone++) {
      pose.positions[bone]!.toArray(places, 7 * bone);
      pose.rotations[bone]!.toArray(places, 7 * bone + 3);
    }
    return places;
  }

  function dress(pose: Pose): Character<3> {
    const character = world.addCharacter({
      parents: BONES.map(({ parent }) => parent),
      pose: flat(pose),
    });
    character.addChain({ roots: rootsOf(HAIR), preset: "hair", tip: 0 });
    character.addChain({ roots: rootsOf(TAIL), preset: "tail", tip: 0 });
    character.addChain({ roots: rootsOf(CAPE), preset: "cape", tip: 0 });
    for (const { from, to, radius } of COLLIDERS) {
      const ends = { from: pose.positions[from]!, to: pose.positions[to]! };
      world.attachObstacle(
        world.obstacles.add({ shape: "capsule", ...ends, radius }),
        character.boneAnchor(from),
      );
    }
    return character;
  }

  return (poses, elapsed) => {
    for (const gone of characters.splice(poses.length)) gone.remove();
    poses.forEach((pose, index) => (characters[index] ??= dress(pose)).pose(flat(pose)));
    world.advance(elapsed);
    for (const [index, pose] of poses.entries()) {
      characters[index]!.rotations(1, rotations);
      for (const bone of SWUNG) {
        pose.local[bone]!.fromArray(rotations, 4 * bone);
        pose.place(bone);
      }
    }
  };
}

/** Spring bones have no presets. These values were picked by eye, to swing about as far. */
const SPRINGS = [
  { strands: HAIR, stiffness: 1.6, drag: 0.2, radius: 0.01 },
  { strands: TAIL, stiffness: 1.6, drag: 0.15, radius: 0.03 },
  { strands: CAPE, stiffness: 0.7, drag: 0.15, radius: 0.02 },
];

/** Spring bones, by the method of VRM: each bone's tip coasts, is pulled to its rest and pushed out of colliders. */
export function withSpringBones(): Swing {
  /** For each figure and bone: where it is, and where it was a frame ago. */
  const histories: { now: Vector3; before: Vector3 }[][] = [];
  const [rest, next, axis, nearest, turn] = [
    new Vector3(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
    new Quaternion(),
  ];

  function collide(pose: Pose, head: Vector3, length: number, radius: number): void {
    for (const collider of COLLIDERS) {
      const from = pose.positions[collider.from]!;
      axis.subVectors(pose.positions[collider.to]!, from);
      const along = nearest.subVectors(next, from).dot(axis) / (axis.lengthSq() || 1);
      nearest.copy(from).addScaledVector(axis, Math.min(Math.max(along, 0), 1));
      const clearance = collider.radius + radius;
      if (next.distanceToSquared(nearest) >= clearance * clearance) continue;
      next.sub(nearest).setLength(clearance).add(nearest).sub(head).setLength(length).add(head);
    }
  }

  return (poses, elapsed) => {
    histories.length = Math.min(histories.length, poses.length);
    for (const [index, pose] of poses.entries()) {
      const history = (histories[index] ??= pose.positions.map((at) => ({
        now: at.clone(),
        before: at.clone(),
      })));
      for (const { strands, stiffness, drag, radius } of SPRINGS) {
        for (const strand of strands) {
          for (let joint = 1; joint < strand.length; joint++) {
            const [bone, tip] = [strand[joint - 1]!, strand[joint]!];
            const [head, { now, before }] = [pose.positions[bone]!, history[tip]!];
            const length = rest
              .copy(BONES[tip]!.offset)
              .applyQuaternion(pose.rotations[bone]!)
              .length();
            rest.divideScalar(length);
            next
              .subVectors(now, before)
              .multiplyScalar(1 - drag)
              .add(now)
              .addScaledVector(rest, stiffness * elapsed);
            next.sub(head).setLength(length).add(head);
            collide(pose, head, length, radius);
            before.copy(now);
            now.copy(next);
            pose.rotations[bone]!.premultiply(
              turn.setFromUnitVectors(rest, next.sub(head).normalize()),
            );
            pose.place(tip);
          }
        }
      }
    }
  };
}
