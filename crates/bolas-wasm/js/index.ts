export * from "./flight-only.js";
export { Anchor, Body } from "./bodies.js";
export type { AnchorOptions, BodyOptions, Impulse, Placement, Pose } from "./bodies.js";
export { BoundMesh } from "./bound-mesh.js";
export { BoneChain, Character } from "./character.js";
export type {
  BoneChainOptions,
  BoneChainSettings,
  CharacterOptions,
  SkeletonPose,
} from "./character.js";
export { Cloth } from "./cloth.js";
export type { ClothMaterial, ClothOptions, ClothOutline, ClothSettings } from "./cloth.js";
export type { Cut, Spot, Swipe, WorldEvent } from "./events.js";
export { Particle, Stick } from "./particles.js";
export type { ParticleOptions, StickOptions } from "./particles.js";
export { Rope } from "./rope.js";
export type {
  Mesh,
  RopeMaterial,
  RopeOptions,
  RopeSettings,
  Skin,
  StepCost,
  Weight,
} from "./rope.js";
export { World } from "./world.js";
export type { WorldSettings } from "./world.js";
