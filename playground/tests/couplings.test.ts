// Ropes that hold and rest on the bodies of live Planck, Matter.js and Rapier worlds.

import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER2D from "@dimforge/rapier2d-compat";
import RAPIER3D from "@dimforge/rapier3d-compat";
import { type Dimension, init, type Particle, World } from "bolas";
import * as matter from "bolas/matter";
import * as planck from "bolas/planck";
import * as rapier from "bolas/rapier";
import Matter from "matter-js";
import * as Planck from "planck";
import { assertNear } from "./support.js";

await Promise.all([init(), RAPIER2D.init(), RAPIER3D.init()]);

/** A box of 1 m and 100 kg. */
interface Crate {
  /** x, y and the angle, in metres with y up. */
  place(): [number, number, number];
  tie(particle: Particle<Dimension>): void;
  add(): void;
  destroy(): void;
}

/** An engine under a gravity of 10 m/s², coupled to a world. */
interface Game {
  world: World<Dimension>;
  /** The world's units in a metre. */
  unit: number;
  crate(x: number, y: number, isFixed?: boolean): Crate;
  step(): void;
}

const GAMES: Record<string, () => Game> = {
  Planck() {
    const physics = new Planck.World({ gravity: { x: 0, y: -10 } });
    const world = new World(2, { gravity: [0, 0] });
    const coupling = new planck.Coupling(physics, world);
    function crate(x: number, y: number, isFixed = false): Crate {
      const body = physics.createBody({ type: isFixed ? "static" : "dynamic", position: { x, y } });
      body.createFixture(new Planck.Box(0.5, 0.5), { density: 100 });
      return {
        place: () => [body.getPosition().x, body.getPosition().y, body.getAngle()],
        tie: (particle) => coupling.tie(particle as Particle<2>, body),
        add: () => coupling.addBody(body),
        destroy: () => physics.destroyBody(body),
      };
    }
    return { world, unit: 1, crate, step: () => (coupling.step(), physics.step(1 / 60)) };
  },

  "Matter.js"() {
    const physics = Matter.Engine.create({ gravity: { x: 0, y: -1 } });
    const world = new World(2, { gravity: [0, 0] });
    const coupling = new matter.Coupling(physics, world);
    function crate(x: number, y: number, isStatic = false): Crate {
      const options = { density: 0.01, frictionAir: 0, isStatic };
      const body = Matter.Bodies.rectangle(100 * x, 100 * y, 100, 100, options);
      Matter.Composite.add(physics.world, body);
      return {
        place: () => [body.position.x / 100, body.position.y / 100, body.angle],
        tie: (particle) => coupling.tie(particle as Particle<2>, body),
        add: () => coupling.addBody(body),
        destroy: () => Matter.Composite.remove(physics.world, body),
      };
    }
    const step = () => (coupling.step(), Matter.Engine.update(physics, 1000 / 60));
    return { world, unit: 100, crate, step };
  },

  "Rapier 2D"() {
    const physics = new RAPIER2D.World({ x: 0, y: -10 });
    const world = new World(2, { gravity: [0, 0] });
    const coupling = new rapier.Coupling(physics, world);
    function crate(x: number, y: number, isFixed = false): Crate {
      const kind = RAPIER2D.RigidBodyDesc[isFixed ? "fixed" : "dynamic"]();
      const body = physics.createRigidBody(kind.setTranslation(x, y));
      physics.createCollider(RAPIER2D.ColliderDesc.cuboid(0.5, 0.5).setMass(100), body);
      return {
        place: () => [body.translation().x, body.translation().y, body.rotation()],
        tie: (particle) => coupling.tie(particle as Particle<2>, body),
        add: () => coupling.addBody(body),
        destroy: () => physics.removeRigidBody(body),
      };
    }
    return { world, unit: 1, crate, step: () => (coupling.step(), physics.step()) };
  },

  "Rapier 3D"() {
    const physics = new RAPIER3D.World({ x: 0, y: -10, z: 0 });
    const world = new World(3, { gravity: [0, 0, 0] });
    const coupling = new rapier.Coupling(physics, world);
    function crate(x: number, y: number, isFixed = false): Crate {
      const kind = RAPIER3D.RigidBodyDesc[isFixed ? "fixed" : "dynamic"]();
      const body = physics.createRigidBody(kind.setTranslation(x, y, 0));
      physics.createCollider(RAPIER3D.ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(100), body);
      const angle = () => 2 * Math.atan2(body.rotation().z, body.rotation().w);
      return {
        place: () => [body.translation().x, body.translation().y, angle()],
        tie: (particle) => coupling.tie(particle as Particle<3>, body),
        add: () => coupling.addBody(body),
        destroy: () => physics.removeRigidBody(body),
      };
    }
    return { world, unit: 1, crate, step: () => (coupling.step(), physics.step()) };
  },
};

type Point = [x: number, y: number];

function addRope({ world, unit }: Game, from: Point, to: Point, pins: number[], z = 0) {
  const scaled = (point: Point) => [...point, z].slice(0, world.dimension).map((own) => own * unit);
  return world.addRope({ from: scaled(from), to: scaled(to), pins, mass: 2, radius: 0.02 * unit });
}

function run(game: Game, steps: number, watch = () => {}): void {
  for (let step = 0; step < steps; step++) {
    game.step();
    watch();
  }
}

for (const [name, start] of Object.entries(GAMES)) {
  test(`a crate of ${name} swings on a rope that keeps its length, and falls when it is cut`, (context) => {
    const game = start();
    const [crate, rope] = [game.crate(1.5, -3), addRope(game, [0, 0], [1.5, -2.5], [0])];
    crate.tie(rope.particle(-1));
    let [stretch, leftmost] = [0, 0];
    run(game, 600, () => {
      const [x, y, angle] = crate.place();
      const reach = Math.hypot(x - 0.5 * Math.sin(angle), y + 0.5 * Math.cos(angle));
      stretch = Math.max(stretch, reach / Math.hypot(1.5, 2.5) - 1);
      leftmost = Math.min(leftmost, x);
    });
    context.diagnostic(`stretch ${(100 * stretch).toFixed(4)}%, swung to ${leftmost.toFixed(2)} m`);
    assert.ok(stretch < 0.002, `${stretch}`);
    assertNear(leftmost, -1.5, 0.2);
    rope.cut(3);
    run(game, 90);
    assert.ok(crate.place()[1] < -8);
  });

  test(`a rope rests on a fixed box of ${name} until the box is removed`, () => {
    const game = start();
    const [box, rope] = [game.crate(0, 0, true), addRope(game, [-0.4, 0.7], [0.4, 0.7], [])];
    const height = () => rope.particle(0).position.y / game.unit;
    run(game, 120);
    assertNear(height(), 0.52, 0.005);
    assert.ok(rope.asleep, "obstacles that have not changed must not wake it");
    box.destroy();
    run(game, 60);
    assert.ok(height() < -2);
  });

  test(`ropes bear a crate of ${name} that has been added`, () => {
    const game = start();
    for (const z of [-0.3, 0.3]) addRope(game, [-2, 0], [2, 0], [0, -1], z);
    const crate = game.crate(0, 0.6);
    crate.add();
    run(game, 180);
    assertNear(crate.place()[1], 0.5, 0.1);
  });

  test(`a fixed box of ${name} holds a rope until it is removed`, () => {
    const game = start();
    const [box, rope] = [game.crate(0, 0, true), addRope(game, [0, -0.5], [0, -2], [])];
    const height = () => rope.particle(0).position.y / game.unit;
    box.tie(rope.particle(0));
    run(game, 120);
    assertNear(height(), -0.5, 0.001);
    box.destroy();
    run(game, 60);
    assert.ok(height() < -3);
    assert.equal(game.world.obstacles.size, 0);
  });
}
