// `bolas/matter`: reads and pulls a live Matter.js engine. It does not import Matter.js.
//
// Lengths stay in pixels. Matter counts time in milliseconds, and everything here in seconds.

import type { Shot } from "../engine.js";
import type { World } from "../world.js";
import { BaseCoupling } from "./coupling.js";
import type { ObstacleSet } from "./mirror.js";
import { BasePreview } from "./preview.js";
import { copy, halfExtentsOf, IMMOVABLE, motion, type Point, type Reader } from "./reader.js";

/** What is read of Matter's `Engine`. */
export interface MatterEngine {
  world: MatterComposite;
  gravity: Point & { scale: number };
  timing: { timeScale: number };
  positionIterations: number;
  velocityIterations: number;
}

export interface MatterComposite {
  bodies: MatterBody[];
  composites: MatterComposite[];
}

/** A body, or one part of a compound body. */
export interface MatterBody {
  label: string;
  parent: MatterBody;
  parts: MatterBody[];
  vertices: Point[];
  bounds: { min: Point; max: Point };
  circleRadius?: number | undefined;
  position: Point;
  angle: number;
  force: Point;
  torque: number;
  mass: number;
  inertia: number;
  restitution: number;
  friction: number;
  frictionAir: number;
  frictionStatic: number;
  slop: number;
  timeScale: number;
  isStatic: boolean;
  isSensor: boolean;
  collisionFilter: { group?: number; category?: number; mask?: number };
}

/** What Matter's type declarations leave out. */
interface Hidden {
  positionPrev: Point;
  anglePrev: number;
  deltaTime: number;
  /** What a static body goes back to. */
  _original?: Pick<MatterBody, "mass" | "inertia" | "restitution" | "friction"> | null;
  /** Only Phaser's copy has these two. */
  ignoreGravity?: boolean;
  gravityScale?: Point;
}

export interface MatterSettings {
  /** The seconds in each `Engine.update`, before `timeScale`. Default 1/60. */
  dt?: number;
}

const hidden = (body: MatterBody) => body as unknown as Hidden;

const bodiesIn = ({ bodies, composites }: MatterComposite): MatterBody[] =>
  bodies.concat(...composites.map(bodiesIn));

/** The first part of a compound body is its hull, which does not collide. */
const partsOf = ({ parts }: MatterBody) => parts.slice(parts.length > 1 ? 1 : 0);
const solidParts = (body: MatterBody) => partsOf(body).filter((part) => !part.isSensor);

/** Whether the boxes around two parts are within a distance of each other. */
const areNear = ({ bounds: a }: MatterBody, { bounds: b }: MatterBody, distance: number) =>
  Math.max(a.min.x - b.max.x, b.min.x - a.max.x, a.min.y - b.max.y, b.min.y - a.max.y) <= distance;

function canCollide({ collisionFilter: a }: MatterBody, { collisionFilter: b }: MatterBody) {
  if (a.group && a.group === b.group) return a.group > 0;
  return ((a.mask ?? -1) & (b.category ?? 1)) !== 0 && ((b.mask ?? -1) & (a.category ?? 1)) !== 0;
}

/** Matter keeps a velocity as the change of position over the body's last step. */
function ratesOf(body: MatterBody): { velocity: Point; spin: number } {
  const { positionPrev, anglePrev, deltaTime } = hidden(body);
  const [{ x, y }, perSecond] = [body.position, 1000 / (deltaTime || 1000 / 60)];
  return {
    velocity: { x: (x - positionPrev.x) * perSecond, y: (y - positionPrev.y) * perSecond },
    spin: (body.angle - anglePrev) * perSecond,
  };
}

/** The radius, if this is the very polygon that `Bodies.circle` makes. */
function circleRadius({ circleRadius: radius, vertices, position }: MatterBody) {
  if (!radius) return undefined;
  const sides = 2 * Math.ceil(Math.ceil(Math.max(10, Math.min(25, radius))) / 2);
  const isOnRim = ({ x, y }: Point) =>
    Math.abs(Math.hypot(x - position.x, y - position.y) - radius) < 0.002;
  return vertices.length === sides && vertices.every(isOnRim) ? radius : undefined;
}

function sizeOf(body: MatterBody): Pick<Shot, "radius" | "halfExtents"> {
  const isSimple = body.parts.length === 1;
  const radius = isSimple ? circleRadius(body) : undefined;
  if (radius) return { radius };
  const [cos, sin] = [Math.cos(body.angle), Math.sin(body.angle)];
  const corners = body.vertices.map((corner) => {
    const [x, y] = [corner.x - body.position.x, corner.y - body.position.y];
    return { x: cos * x + sin * y, y: cos * y - sin * x };
  });
  const half = halfExtentsOf(corners);
  const isCorner = ({ x, y }: Point) => half.x - Math.abs(x) + half.y - Math.abs(y) < 1e-6;
  const isBox = isSimple && corners.length === 4 && corners.every(isCorner);
  // Matter has no rounded box, so trust ends where one first touches.
  return { halfExtents: half, radius: isBox ? 0 : 1e-3 };
}

const widthOf = ({ vertices, position }: MatterBody) =>
  2 * Math.max(...vertices.map(({ x, y }) => Math.hypot(x - position.x, y - position.y)));

const hasUsualContacts = (body: MatterBody) => body.frictionStatic === 0.5 && body.slop === 0.05;

function readerOf(physics: MatterEngine, settings: MatterSettings): Reader<MatterBody, MatterBody> {
  const dt = () => (settings.dt ?? 1 / 60) * physics.timing.timeScale;
  function gravity(scale: Point = { x: 1, y: 1 }) {
    const { x, y, scale: perSquareMillisecond } = physics.gravity;
    return [x * scale.x, y * scale.y].map((each) => each * perSquareMillisecond * 1e6);
  }
  return {
    dt,
    gravity,

    launchable(body) {
      const { _original: original, ignoreGravity, gravityScale } = hidden(body);
      const { mass, inertia, restitution, friction } = (body.isStatic && original) || body;
      return {
        engine: { name: "matter", gravity: gravity(gravityScale), dt: dt() * body.timeScale },
        shot: {
          from: copy(body.position),
          ...ratesOf(body),
          ...sizeOf(body),
          orientation: body.angle,
          damping: body.frictionAir,
          gravityScale: ignoreGravity ? 0 : 1,
          restitution,
          friction,
          mass: Number.isFinite(mass) ? mass : undefined,
          inertia: Number.isFinite(inertia) ? inertia / mass : undefined,
          fixedRotation: Number.isFinite(mass) && !Number.isFinite(inertia),
        },
      };
    },

    *solids(ball) {
      if (ball && solidParts(ball).length === 0) return;
      const isUsual =
        physics.positionIterations === 6 &&
        physics.velocityIterations === 4 &&
        (!ball || hasUsualContacts(ball));
      const bodies = bodiesIn(physics.world).filter(
        (body) => !ball || (body !== ball && canCollide(ball, body)),
      );
      // Matter shares a bounce's shift among all the ball's contacts, and counts those with sensors.
      const sensors = ball ? bodies.flatMap(partsOf).filter((part) => part.isSensor) : [];
      const width = ball ? widthOf(ball) : 0;
      for (const body of bodies) {
        const { velocity, spin } = ratesOf(body);
        const shared = {
          // The parts of a compound body are known by their pivot, even if it is still.
          ...(body.parts.length > 1 && { pivot: copy(body.position) }),
          ...motion(body.position, velocity, spin),
          restitution: body.restitution,
          friction: body.friction,
        };
        const isTrusted = body.isStatic && isUsual && hasUsualContacts(body);
        for (const part of solidParts(body)) {
          const dynamic = !isTrusted || sensors.some((sensor) => areNear(part, sensor, width));
          const points = part.vertices.map(copy);
          yield [body, [part, [{ shape: "polygon", points, dynamic, ...shared }]]];
        }
      }
    },

    present(listed) {
      const all = new Set(bodiesIn(physics.world));
      return listed.filter((body) => all.has(body));
    },

    state(body) {
      const { velocity, spin } = ratesOf(body);
      return {
        position: copy(body.position),
        angle: body.angle % (2 * Math.PI),
        velocity: [velocity.x, velocity.y],
        spin,
        mass: Math.min(body.mass, IMMOVABLE),
        inertia: Math.min(body.inertia, IMMOVABLE),
      };
    },

    push(body, { linear, angular }) {
      // Matter takes a force for one update, in mass times pixels per square millisecond.
      const perImpulse = 1e-6 / dt();
      body.force.x += linear.x * perImpulse;
      body.force.y += linear.y * perImpulse;
      body.torque += angular.z * perImpulse;
    },
  };
}

/** Reads all that a prediction needs from a live Matter.js engine. */
export class Preview<Set extends ObstacleSet<2>> extends BasePreview<MatterBody, MatterBody, Set> {
  /** It keeps the world's bodies in `obstacles`, which may hold others of your own. */
  constructor(physics: MatterEngine, obstacles: Set, settings: MatterSettings = {}) {
    super(readerOf(physics, settings), obstacles);
  }
}

/** Lets ropes and cloth rest on a Matter.js world's bodies, and hold them. It counts in pixels. */
export class Coupling extends BaseCoupling<MatterBody, MatterBody, 2> {
  constructor(physics: MatterEngine, world: World<2>, settings: MatterSettings = {}) {
    super(readerOf(physics, settings), world);
  }
}

/** A velocity in pixels a second, as `Body.setVelocity` takes it: in pixels per 1/60 s. */
export function matterVelocity({ x, y }: Point): Point {
  return { x: x / 60, y: y / 60 };
}
