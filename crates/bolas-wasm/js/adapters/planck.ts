// `bolas/planck`: reads and pulls a live Planck world. It does not import Planck.

import type { EngineSettings } from "../engine.js";
import type { Shape } from "../obstacles.js";
import type { World } from "../world.js";
import { BaseCoupling } from "./coupling.js";
import type { ObstacleSet } from "./mirror.js";
import { BasePreview } from "./preview.js";
import { copy, halfExtentsOf, IMMOVABLE, motion, type Point, type Reader } from "./reader.js";

/** What is read of Planck's `World`. */
export interface PlanckWorld {
  getGravity(): Point;
  getContinuousPhysics(): boolean;
  getBodyList(): PlanckBody | null;
}

export interface PlanckBody {
  getNext(): PlanckBody | null;
  getFixtureList(): PlanckFixture | null;
  isActive(): boolean;
  isDynamic(): boolean;
  isFixedRotation(): boolean;
  getWorldPoint(local: Point): Point;
  getWorldCenter(): Point;
  getLocalCenter(): Point;
  getAngle(): number;
  getLinearVelocity(): Point;
  getAngularVelocity(): number;
  getLinearDamping(): number;
  getAngularDamping(): number;
  getGravityScale(): number;
  getMass(): number;
  getInertia(): number;
  getUserData(): unknown;
  applyLinearImpulse(impulse: Point, point: Point, wake?: boolean): void;
  applyAngularImpulse(impulse: number, wake?: boolean): void;
}

export interface PlanckFixture {
  getNext(): PlanckFixture | null;
  getBody(): PlanckBody;
  getShape(): { getType(): string; getRadius(): number };
  isSensor(): boolean;
  getRestitution(): number;
  getFriction(): number;
  getUserData(): unknown;
  shouldCollide(other: PlanckFixture): boolean;
}

/** What Planck keeps outside its world: the step, and any `Settings` that the game has changed. */
export type PlanckSettings = Pick<
  EngineSettings,
  "dt" | "lengthUnit" | "maxSpeed" | "reboundThreshold"
>;

interface ShapeFields {
  m_p: Point;
  m_vertex1: Point;
  m_vertex2: Point;
  m_vertices: Point[];
  m_count: number;
}

/** Planck puts each new item at the head of its list. */
function oldestFirst<T extends { getNext(): T | null }>(head: T | null): T[] {
  const items: T[] = [];
  for (let item = head; item; item = item.getNext()) items.push(item);
  return items.map((_, index) => items[items.length - 1 - index]!);
}

const solidFixtures = (body: PlanckBody) =>
  oldestFirst(body.getFixtureList()).filter((fixture) => !fixture.isSensor());

/** A circle's centre or a shape's corners, on its body. */
function localPoints(fixture: PlanckFixture): Point[] {
  const shape = fixture.getShape();
  const fields = shape as unknown as ShapeFields;
  if (shape.getType() === "circle") return [fields.m_p];
  if (shape.getType() === "edge") return [fields.m_vertex1, fields.m_vertex2];
  return fields.m_vertices.slice(0, fields.m_count);
}

function shapeOf(fixture: PlanckFixture): Shape {
  const [shape, body] = [fixture.getShape(), fixture.getBody()];
  const points = localPoints(fixture).map((point) => copy(body.getWorldPoint(point)));
  if (shape.getType() === "circle") {
    return { shape: "ball", center: points[0]!, radius: shape.getRadius() };
  }
  return { shape: shape.getType() === "polygon" ? "polygon" : "chain", points };
}

/** A ball if the body is one circle about its centre of mass, and otherwise the box that holds it. */
function sizeOf(body: PlanckBody): { radius: number } | { halfExtents: Point } {
  const [fixtures, center] = [solidFixtures(body), body.getLocalCenter()];
  const arms = (fixture: PlanckFixture) =>
    localPoints(fixture).map(({ x, y }) => ({ x: x - center.x, y: y - center.y }));
  const [only] = fixtures;
  if (!only) return { radius: 0 };
  if (fixtures.length === 1 && only.getShape().getType() === "circle") {
    const [{ x, y }, radius] = [arms(only)[0]!, only.getShape().getRadius()];
    if (Math.hypot(x, y) <= 1e-9 * radius) return { radius };
  }
  const corners = fixtures.flatMap((fixture) => {
    const radius = fixture.getShape().getRadius();
    return arms(fixture).map(({ x, y }) => ({ x: Math.abs(x) + radius, y: Math.abs(y) + radius }));
  });
  return { halfExtents: halfExtentsOf(corners) };
}

/** About the centre of mass. Planck gives it about the body's origin. */
function inertiaOf(body: PlanckBody): number {
  const { x, y } = body.getLocalCenter();
  return body.getInertia() - body.getMass() * (x * x + y * y);
}

function readerOf(
  physics: PlanckWorld,
  settings: PlanckSettings,
): Reader<PlanckBody, PlanckFixture> {
  const gravity = () => [physics.getGravity().x, physics.getGravity().y];
  const bodies = () => oldestFirst(physics.getBodyList());
  return {
    dt: () => settings.dt ?? 1 / 60,
    gravity,

    launchable(body) {
      const [[first], inertia] = [solidFixtures(body), inertiaOf(body)];
      const continuous = physics.getContinuousPhysics();
      return {
        engine: { name: "planck", gravity: gravity(), continuous, ...settings },
        shot: {
          from: copy(body.getWorldCenter()),
          velocity: copy(body.getLinearVelocity()),
          ...sizeOf(body),
          spin: body.getAngularVelocity(),
          damping: body.getLinearDamping(),
          angularDamping: body.getAngularDamping(),
          gravityScale: body.getGravityScale(),
          restitution: first?.getRestitution(),
          friction: first?.getFriction(),
          // A dynamic body with no density has no inertia, and Planck never turns it.
          fixedRotation: body.isFixedRotation() || (body.isDynamic() && inertia <= 0),
          inertia: inertia > 0 ? inertia / body.getMass() : undefined,
        },
      };
    },

    *solids(ball) {
      const own = ball && solidFixtures(ball);
      for (const body of bodies().filter((each) => each !== ball && each.isActive())) {
        const moves = motion(
          body.getWorldCenter(),
          body.getLinearVelocity(),
          body.getAngularVelocity(),
        );
        for (const fixture of solidFixtures(body)) {
          if (own && !own.some((each) => each.shouldCollide(fixture))) continue;
          const material = {
            restitution: fixture.getRestitution(),
            friction: fixture.getFriction(),
            dynamic: body.isDynamic(),
          };
          yield [body, [fixture, [{ ...shapeOf(fixture), ...moves, ...material }]]];
        }
      }
    },

    present(listed) {
      const all = new Set(bodies());
      return listed.filter((body) => all.has(body));
    },

    state(body) {
      const [{ x, y }, inertia] = [body.getLinearVelocity(), inertiaOf(body)];
      const isFree = body.isDynamic() && body.isActive();
      return {
        position: copy(body.getWorldCenter()),
        angle: body.getAngle() % (2 * Math.PI),
        velocity: [x, y],
        spin: body.getAngularVelocity(),
        mass: isFree ? body.getMass() : IMMOVABLE,
        inertia: isFree && inertia > 0 ? inertia : IMMOVABLE,
      };
    },

    push(body, { linear, angular }) {
      if (!body.isActive() || (linear.x === 0 && linear.y === 0 && angular.z === 0)) return;
      body.applyLinearImpulse(linear, body.getWorldCenter(), true);
      body.applyAngularImpulse(angular.z, true);
    },
  };
}

/** Reads all that a prediction needs from a live Planck world. */
export class Preview<Set extends ObstacleSet<2>> extends BasePreview<
  PlanckBody,
  PlanckFixture,
  Set
> {
  /** It keeps the world's fixtures in `obstacles`, which may hold others of your own. */
  constructor(physics: PlanckWorld, obstacles: Set, settings: PlanckSettings = {}) {
    super(readerOf(physics, settings), obstacles);
  }
}

/** Lets ropes and cloth rest on a Planck world's fixtures, and hold its bodies. */
export class Coupling extends BaseCoupling<PlanckBody, PlanckFixture, 2> {
  constructor(physics: PlanckWorld, world: World<2>, settings: Pick<PlanckSettings, "dt"> = {}) {
    super(readerOf(physics, settings), world);
  }
}
