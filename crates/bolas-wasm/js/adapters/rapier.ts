// `bolas/rapier`: reads and pulls a live world of Rapier's JavaScript build, in 2D or 3D. It does not
// import Rapier.

import type { Combine, EngineName } from "../engine.js";
import type { ObstacleSettings } from "../obstacles.js";
import type { Dimension, Quaternion } from "../vector.js";
import type { World } from "../world.js";
import { BaseCoupling } from "./coupling.js";
import type { ObstacleSet } from "./mirror.js";
import { multiply, place, pose, quaternion, triple, type Triple, turnBetween } from "./pose.js";
import type { Xy } from "./pose.js";
import { BasePreview } from "./preview.js";
import { type Piece, piecesOf, type RapierShape, reachOf } from "./rapier-shapes.js";
import { IMMOVABLE, type Launchable, type Reader } from "./reader.js";

/** What is read of Rapier's `World`. */
export interface RapierWorld {
  gravity: Xy;
  integrationParameters: {
    dt: number;
    lengthUnit: number;
    numSolverIterations: number;
    numInternalPgsIterations: number;
  };
  forEachCollider(visit: (collider: RapierCollider) => void): void;
}

export interface RapierBody {
  readonly handle: number;
  userData?: unknown;
  isValid(): boolean;
  isEnabled(): boolean;
  isDynamic(): boolean;
  isFixed(): boolean;
  isCcdEnabled(): boolean;
  translation(): Xy;
  rotation(): number | Quaternion;
  nextTranslation(): Xy;
  nextRotation(): number | Quaternion;
  localCom(): Xy;
  linvel(): Xy;
  angvel(): number | Xy;
  mass(): number;
  principalInertia(): number | Xy;
  principalInertiaLocalFrame?(): Quaternion;
  effectiveWorldInvInertia(): number | { m11: number; m22: number; m33: number };
  linearDamping(): number;
  angularDamping(): number;
  gravityScale(): number;
  userForce(): Xy;
  additionalSolverIterations(): number;
  numColliders(): number;
  collider(index: number): RapierCollider;
  applyImpulse(impulse: Xy, wake: boolean): void;
  applyTorqueImpulse(impulse: number | Xy, wake: boolean): void;
}

export interface RapierCollider {
  readonly handle: number;
  readonly shape: RapierShape;
  parent(): RapierBody | null;
  isEnabled(): boolean;
  isSensor(): boolean;
  translation(): Xy;
  rotation(): number | Quaternion;
  translationWrtParent(): Xy | null;
  rotationWrtParent(): number | Quaternion | null;
  restitution(): number;
  friction(): number;
  restitutionCombineRule(): number;
  frictionCombineRule(): number;
  collisionGroups(): number;
  solverGroups(): number;
  contactSkin(): number;
  activeHooks(): number;
}

export interface RapierSettings {
  /** Default `"rapier"`. Versions up to 0.19 need `"rapier-js-0.19"`. */
  name?: EngineName;
}

const COMBINES: Combine[] = ["average", "min", "multiply", "max"];

/** The high half holds a collider's groups, and the low half those that it meets. */
const groupsMeet = (a: number, b: number) => ((a >>> 16) & b) !== 0 && ((b >>> 16) & a) !== 0;

const aboutAxes = (value: number | Xy): Triple =>
  typeof value === "number" ? [0, 0, value] : triple(value);

const centerOf = (body: RapierBody) =>
  place(pose(body.translation(), body.rotation()), triple(body.localCom()));

function solidColliders(body: RapierBody): RapierCollider[] {
  const all = Array.from({ length: body.numColliders() }, (_, index) => body.collider(index));
  return all.filter((each) => !each.isSensor() && (each.isEnabled() || !body.isEnabled()));
}

function materialOf(collider: RapierCollider) {
  return {
    restitution: collider.restitution(),
    friction: collider.friction(),
    restitutionCombine: COMBINES[collider.restitutionCombineRule()],
    frictionCombine: COMBINES[collider.frictionCombineRule()],
  };
}

const isPlain = (collider: RapierCollider) =>
  collider.contactSkin() === 0 && collider.activeHooks() === 0;

/** The inverse moments of inertia about the world's axes. A locked axis has 0. */
function givesOf(body: RapierBody): number[] {
  const gives = body.effectiveWorldInvInertia();
  return typeof gives === "number" ? [gives] : [gives.m11, gives.m22, gives.m33];
}

function readerOf(
  physics: RapierWorld,
  dimension: Dimension,
  { name = "rapier" }: RapierSettings = {},
): Reader<RapierBody, RapierCollider> {
  const cut = (vector: Triple) => vector.slice(0, dimension);
  const dt = () => physics.integrationParameters.dt;
  const substepsOf = (body: RapierBody) =>
    physics.integrationParameters.numSolverIterations + body.additionalSolverIterations();
  const moments = (body: RapierBody) =>
    aboutAxes(body.principalInertia()).slice(dimension === 2 ? 2 : 0);

  /** A collider's own pose lags behind its body's until the next step. */
  function poseOf(collider: RapierCollider) {
    const [body, offset] = [collider.parent(), collider.translationWrtParent()];
    if (!body || !offset) return pose(collider.translation(), collider.rotation());
    const outer = pose(body.translation(), body.rotation());
    return {
      origin: place(outer, triple(offset)),
      rotation: multiply(outer.rotation, quaternion(collider.rotationWrtParent() ?? 0)),
    };
  }

  /** A level's triangles are placed again only when it moves. */
  const placed = new WeakMap<
    RapierCollider,
    { shape: RapierShape; key: string; pieces: Piece[] }
  >();
  function piecesNow(collider: RapierCollider): Piece[] {
    const [{ shape }, at, old] = [collider, poseOf(collider), placed.get(collider)];
    const key = JSON.stringify(at);
    if (old?.shape === shape && old.key === key) return old.pieces;
    const pieces = piecesOf(shape, at, dimension);
    placed.set(collider, { shape, key, pieces });
    return pieces;
  }

  /** A kinematic body that has been given its next place has no velocity until the step. */
  function ratesOf(body: RapierBody): { velocity: Triple; angularVelocity: Triple } {
    if (body.isFixed()) return { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] };
    const own = { velocity: triple(body.linvel()), angularVelocity: aboutAxes(body.angvel()) };
    if (body.isDynamic() || dt() === 0) return own;
    const [now, next] = [
      pose(body.translation(), body.rotation()),
      pose(body.nextTranslation(), body.nextRotation()),
    ];
    if (JSON.stringify(now) === JSON.stringify(next)) return own;
    const [from, to] = [centerOf(body), place(next, triple(body.localCom()))];
    return {
      velocity: to.map((end, axis) => (end - from[axis]!) / dt()) as Triple,
      angularVelocity: turnBetween(now.rotation, next.rotation).map(
        (turn) => turn / dt(),
      ) as Triple,
    };
  }

  function motionOf(body: RapierBody): ObstacleSettings<Dimension> {
    const { velocity, angularVelocity } = ratesOf(body);
    if ([...velocity, ...angularVelocity].every((rate) => rate === 0)) return {};
    return { pivot: cut(centerOf(body)), velocity: cut(velocity), angularVelocity };
  }

  /** The radius that holds a body, and whether it bounces as a ball of that radius. */
  function ballOf(body: RapierBody): { radius: number; isExact: boolean } {
    const [colliders, center] = [solidColliders(body), cut(centerOf(body))];
    const pieces = colliders.flatMap(piecesNow);
    const radius = pieces.reduce((most, piece) => Math.max(most, reachOf(piece, center)), 0);
    const isEven = (values: number[]) =>
      Math.max(...values) - Math.min(...values) <= 1e-4 * Math.max(...values);
    const [only] = pieces;
    const isBall = pieces.length === 1 && only?.shape === "ball" && isEven([only.radius, radius]);
    return {
      radius: isBall ? only.radius : radius,
      isExact: isBall && colliders.every(isPlain) && isEven(moments(body)) && isEven(givesOf(body)),
    };
  }

  return {
    dt,
    gravity: () => cut(triple(physics.gravity)),

    launchable(body) {
      const [[first], mass, [x, y, z]] = [solidColliders(body), body.mass(), centerOf(body)];
      const [force, scale] = [triple(body.userForce()), body.gravityScale()];
      // Rapier keeps a force until it is reset, which makes it one more gravity.
      const isPushed = mass > 0 && force.some((own) => own !== 0);
      const pushed = (own: number, axis: number) => own * scale + force[axis]! / mass;
      const gravity = cut(triple(physics.gravity));
      const inertia = Math.max(...moments(body)) / mass;
      const { lengthUnit } = physics.integrationParameters;
      return {
        engine: {
          name,
          gravity: isPushed ? gravity.map(pushed) : gravity,
          dt: dt(),
          substeps: substepsOf(body),
          lengthUnit,
        },
        shot: {
          from: dimension === 2 ? { x, y } : { x, y, z },
          velocity: cut(triple(body.linvel())),
          radius: ballOf(body).radius,
          angularVelocity: aboutAxes(body.angvel()),
          damping: body.linearDamping(),
          angularDamping: body.angularDamping(),
          gravityScale: isPushed ? 1 : scale,
          inertia: inertia > 0 ? inertia : undefined,
          fixedRotation: body.isDynamic() && givesOf(body).every((give) => give === 0),
          ...(first && materialOf(first)),
        },
      } satisfies Launchable<Dimension>;
    },

    *solids(ball) {
      const all: RapierCollider[] = [];
      physics.forEachCollider((collider) => all.push(collider));
      const own =
        ball &&
        solidColliders(ball).map((each) => [each.collisionGroups(), each.solverGroups()] as const);
      const isUsual = physics.integrationParameters.numInternalPgsIterations === 1;
      const isExact = ball && isUsual && ballOf(ball).isExact;
      for (const collider of all) {
        const body = collider.parent() ?? undefined;
        if (collider.isSensor() || !collider.isEnabled() || body?.isEnabled() === false) continue;
        const meets = ([groups, solver]: readonly [number, number]) =>
          groupsMeet(groups, collider.collisionGroups()) &&
          groupsMeet(solver, collider.solverGroups());
        if (own && (body === ball || !own.some(meets))) continue;
        // A dynamic body gives way, and a ball with CCD is swept against kinematic ones too.
        const isFirm = !body || body.isFixed() || !(body.isDynamic() || ball?.isCcdEnabled());
        const isTrusted = isExact && isFirm && isPlain(collider);
        const [shared, skin] = [
          { ...materialOf(collider), ...(body && motionOf(body)) },
          collider.contactSkin(),
        ];
        const pieces = piecesNow(collider).map((piece) => ({
          ...piece,
          ...shared,
          radius: (piece.radius ?? 0) + skin,
          dynamic: piece.dynamic || !isTrusted,
        }));
        yield [body, [collider, pieces]];
      }
    },

    present: (listed) => listed.filter((body) => body.isValid()),

    state(body) {
      const { velocity, angularVelocity } = ratesOf(body);
      const isFree = body.isDynamic() && body.isEnabled() && body.mass() > 0;
      const turns = isFree && givesOf(body).some((give) => give > 0);
      const axes = quaternion(body.principalInertiaLocalFrame?.() ?? 0);
      const limited = (moment: number) => (turns && moment > 0 ? moment : IMMOVABLE);
      return {
        position: cut(centerOf(body)),
        rotation: multiply(quaternion(body.rotation()), axes),
        velocity: cut(velocity),
        angularVelocity,
        mass: isFree ? body.mass() : IMMOVABLE,
        principalInertia: aboutAxes(body.principalInertia()).map(limited),
        substeps: substepsOf(body),
      };
    },

    push(body, { linear, angular }) {
      if ([...triple(linear), ...triple(angular)].every((part) => part === 0)) return;
      body.applyImpulse(linear, true);
      body.applyTorqueImpulse(dimension === 2 ? angular.z : angular, true);
    },
  };
}

/** Reads all that a prediction needs from a live Rapier world. */
export class Preview<Set extends ObstacleSet> extends BasePreview<RapierBody, RapierCollider, Set> {
  /** It keeps the world's colliders in `obstacles`, which may hold others of your own. */
  constructor(physics: RapierWorld, obstacles: Set, settings: RapierSettings = {}) {
    super(readerOf(physics, obstacles.dimension, settings), obstacles);
  }
}

/** Lets ropes and cloth rest on a Rapier world's colliders, and hold its bodies. */
export class Coupling<D extends Dimension> extends BaseCoupling<RapierBody, RapierCollider, D> {
  constructor(physics: RapierWorld, world: World<D>) {
    super(readerOf(physics, world.dimension), world);
  }
}
