// Aim guides that the adapters read from live Planck, Matter.js and Rapier worlds.

import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER2D from "@dimforge/rapier2d-compat";
import RAPIER3D from "@dimforge/rapier3d-compat";
import { aim, init, Obstacles, predict } from "bolas";
import * as flight from "bolas/flight";
import * as matter from "bolas/matter";
import * as planck from "bolas/planck";
import * as rapier from "bolas/rapier";
import Matter from "matter-js";
import { Box, Circle, Edge, World } from "planck";
import {
  inMatter,
  inPlanck,
  inRapier2d,
  inRapier3d,
  PhaserMatter,
  type Roll,
} from "./adapter-levels.js";
import { assertNear, dice } from "./support.js";

await Promise.all([init(), flight.init(), RAPIER2D.init(), RAPIER3D.init()]);

const SHOTS = 200;

for (const [name, level] of Object.entries({
  Planck: inPlanck,
  "Matter.js": inMatter,
  "Phaser's Matter.js": (roll: Roll) => inMatter(roll, PhaserMatter),
  "Rapier 2D": inRapier2d,
  "Rapier 3D": inRapier3d,
})) {
  test(`trusted dots hold in a level that is read from ${name}`, (context) => {
    const [struck, wrong] = [new Set<unknown>(), [] as number[]];
    let bounces = 0;
    for (let seed = 0; seed < SHOTS; seed++) {
      const { path, step, ...trial } = level(dice(seed));
      const misses = Array.from({ length: path.trustedSteps }, (_, done) => {
        const real = step();
        return Math.hypot(
          ...real.map((own, axis) => own - path.positions[(done + 1) * real.length + axis]!),
        );
      });
      if (misses.some((miss) => !(miss <= path.tolerance))) wrong.push(seed);
      bounces += path.hits.filter((hit) => hit.step + 1 < path.trustedSteps).length;
      trial.struck.forEach((each) => struck.add(each));
    }
    context.diagnostic(
      `${wrong.length} of ${SHOTS} wrong; ${bounces / SHOTS} trusted bounces each`,
    );
    assert.deepEqual(struck, new Set(["terrain", "compound", "crate"]));
    assert.deepEqual(wrong, [], "the seeds that have a wrong trusted dot");
    assert.ok(bounces >= SHOTS, `${bounces} trusted bounces`);
  });
}

function planckScene() {
  const physics = new World({ gravity: { x: 0, y: -10 } });
  const floor = physics.createBody().createFixture(new Edge({ x: -50, y: 0 }, { x: 50, y: 0 }));
  const ball = physics.createDynamicBody({ position: { x: 0, y: 2 } });
  ball.createFixture(new Circle(0.2), { density: 1 });
  return { physics, floor, ball };
}

test("a preview follows shapes that come, move and go, and leaves the game's own obstacles", () => {
  const { physics, floor, ball } = planckScene();
  const obstacles = new Obstacles(2);
  const own = obstacles.add({ shape: "ball", center: [30, 30], radius: 1 });
  const preview = new planck.Preview(physics, obstacles);
  function firstHit(filter?: (fixture: planck.PlanckFixture) => boolean) {
    const { engine, shot } = preview.read(ball, filter);
    return predict(engine, shot, { obstacles }).hits[0]?.obstacle;
  }
  const onFloor = firstHit();
  assert.equal(preview.sourceOf(onFloor), floor);
  const shelf = physics.createBody({ position: { x: 0, y: 1 } });
  const top = shelf.createFixture(new Box(1, 0.1));
  assert.equal(preview.sourceOf(firstHit()), top);
  assert.equal(
    firstHit((fixture) => fixture !== top),
    onFloor,
  );
  firstHit();
  shelf.setPosition({ x: 5, y: 1 });
  assert.equal(firstHit(), onFloor);
  physics.destroyBody(shelf);
  firstHit();
  assert.deepEqual([obstacles.size, own.exists, preview.sourceOf(own)], [2, true, undefined]);
});

test("a shot that is aimed through `bolas/flight` arrives in Planck, at the game's own step", () => {
  const { physics, ball } = planckScene();
  const preview = new planck.Preview(physics, new flight.Obstacles(2), { dt: 1 / 30 });
  const { engine, shot, obstacles } = preview.read(ball);
  const [solution] = flight.aim(engine, shot, { to: [9, 4], time: 1, obstacles }).solutions;
  ball.setLinearVelocity(solution!.velocity);
  for (let step = 0; step < 30; step++) physics.step(1 / 30);
  assertNear(Math.hypot(ball.getPosition().x - 9, ball.getPosition().y - 4), 0, 1e-8);
});

test("trust ends before a body that is no ball touches anything", () => {
  const { physics, ball } = planckScene();
  ball.createFixture(new Box(0.6, 0.1), { density: 1 });
  const { engine, shot, obstacles } = new planck.Preview(physics, new Obstacles(2)).read(ball);
  const path = predict(engine, shot, { obstacles });
  assert.equal(path.doubt, "body-shape");
  assert.ok(path.positions[2 * path.trustedSteps + 1]! > 0.5);

  const engineOfMatter = Matter.Engine.create();
  const wedge = Matter.Bodies.polygon(0, 0, 3, 20);
  Matter.Composite.add(engineOfMatter.world, [
    wedge,
    Matter.Bodies.rectangle(0, 200, 500, 40, { isStatic: true }),
  ]);
  const read = new matter.Preview(engineOfMatter, new Obstacles(2)).read(wedge);
  const fall = predict(read.engine, read.shot, { obstacles: read.obstacles });
  assert.ok(fall.trustedSteps > 10 && fall.positions[2 * fall.trustedSteps + 1]! <= 160);
});

test("a ball that Matter.js holds still is read as it will fly, in slow motion too", () => {
  const physics = Matter.Engine.create();
  physics.timing.timeScale = 0.5;
  const ball = Matter.Bodies.circle(0, 0, 12, { restitution: 0.7 });
  Matter.Body.setStatic(ball, true);
  Matter.Composite.add(physics.world, ball);
  const { engine, shot } = new matter.Preview(physics, new Obstacles(2)).read(ball);
  assert.equal(shot.restitution, 0.7);
  const [solution] = aim(engine, shot, { to: [400, -50], time: 1 }).solutions;
  Matter.Body.setStatic(ball, false);
  Matter.Body.setVelocity(ball, matter.matterVelocity(solution!.velocity));
  for (let step = 0; step < 120; step++) Matter.Engine.update(physics, 1000 / 60);
  assertNear(Math.hypot(ball.position.x - 400, ball.position.y + 50), 0, 1e-6);
});

test("a body in Phaser's Matter.js may scale its gravity or ignore it", () => {
  const { Bodies, Composite, Engine } = PhaserMatter;
  for (const own of [{ gravityScale: { x: 2, y: 0.5 } }, { ignoreGravity: true }]) {
    const physics = Engine.create({ gravity: { x: 0.3, y: 1 } });
    const ball = Object.assign(Bodies.circle(0, 0, 12), own);
    PhaserMatter.Body.setVelocity(ball, { x: 3, y: -5 });
    Composite.add(physics.world, ball);
    const { engine, shot } = new matter.Preview(physics, new Obstacles(2)).read(ball);
    const [x, y] = predict(engine, shot, { steps: 60 }).positions.slice(-2);
    for (let step = 0; step < 60; step++) Engine.update(physics, 1000 / 60);
    assertNear(Math.hypot(ball.position.x - x!, ball.position.y - y!), 0, 1e-6);
  }
});

test("a launch by Matter's `applyForce` has the velocity that the manual gives", () => {
  const [physics, delta, frictionAir] = [Matter.Engine.create(), 1000 / 60, 0.02];
  const [ball, force] = [Matter.Bodies.circle(0, 0, 12, { frictionAir }), { x: 0.02, y: -0.03 }];
  Matter.Composite.add(physics.world, ball);
  Matter.Body.applyForce(ball, ball.position, force);
  const velocity = [force.x, force.y].map(
    (part) => (((1000 * part) / ball.mass) * delta) / (1 - frictionAir),
  );
  const shot = { from: [0, 0], velocity, damping: frictionAir };
  const [x, y] = predict("matter", shot, { steps: 120 }).positions.slice(-2);
  for (let step = 0; step < 120; step++) Matter.Engine.update(physics, delta);
  assertNear(Math.hypot(ball.position.x - x!, ball.position.y - y!), 0, 1e-6);
});

test("every shape of Rapier's in 3D is where its own rays find it", () => {
  const Shape = RAPIER3D.ColliderDesc;
  const corners = Float32Array.of(-2, 0, -2, 2, 0, -2, 0, 0, 2, 0, 1, 0);
  const [a, b, c] = [
    { x: -2, y: 0, z: -2 },
    { x: 2, y: 0, z: -2 },
    { x: 0, y: 1, z: 2 },
  ];
  const still = { x: 0, y: 0, z: 0, w: 1 };
  const shapes = {
    ball: Shape.ball(1),
    capsule: Shape.capsule(1, 1),
    cuboid: Shape.cuboid(1, 0.5, 2),
    roundCuboid: Shape.roundCuboid(1, 0.5, 2, 0.2),
    triangle: Shape.triangle(a, b, c),
    roundTriangle: Shape.roundTriangle(a, b, c, 0.2),
    cylinder: Shape.cylinder(1, 1),
    cone: Shape.cone(1, 1),
    roundCone: Shape.roundCone(1, 1, 0.2),
    hull: Shape.convexHull(corners)!,
    mesh: Shape.trimesh(corners, Uint32Array.of(0, 3, 1, 1, 3, 2, 2, 3, 0)),
    heightfield: Shape.heightfield(1, 2, Float32Array.of(0, 1, 3, 1, 2, 0), { x: 4, y: 0.3, z: 4 }),
    halfSpace: new Shape(new RAPIER3D.HalfSpace({ x: 0, y: 1, z: 0 })),
    voxels: Shape.voxels(Int32Array.of(0, 0, 0, -1, 0, 0, 0, 0, -1, -1, 0, -1), {
      x: 2,
      y: 1,
      z: 2,
    }),
    compound: new Shape(
      new RAPIER3D.Compound([new RAPIER3D.Ball(2)], [{ x: 0.5, y: 1, z: 0 }], [still]),
    ),
  };
  for (const [name, shape] of Object.entries(shapes)) {
    const physics = new RAPIER3D.World({ x: 0, y: -10, z: 0 });
    const rotation = { x: 0.1, y: 0.3, z: 0.1, w: Math.sqrt(0.89) };
    const collider = physics.createCollider(shape.setTranslation(5, 1, 0).setRotation(rotation));
    const ball = physics.createRigidBody(RAPIER3D.RigidBodyDesc.dynamic());
    physics.createCollider(Shape.ball(0.1), ball);
    const { obstacles } = new rapier.Preview(physics, new Obstacles(3)).read(ball);
    const from = { x: 5.2, y: 9, z: 0.1 };
    const real = 9 - collider.castRay(new RAPIER3D.Ray(from, { x: 0, y: -1, z: 0 }), 20, true);
    const own = obstacles.sweep({ from, to: { ...from, y: -9 } })?.point.y ?? NaN;
    assert.ok(Math.abs(own - real) < 0.02, `${name}: ${own} against ${real}`);
    physics.free();
  }
});

test("every shape of Rapier's in 2D is where its own rays find it", () => {
  const Shape = RAPIER2D.ColliderDesc;
  const corners = Float32Array.of(-2, 0, 0, 1, 2, 0, 0, -1);
  const shapes = {
    segment: Shape.segment({ x: -2, y: 0 }, { x: 2, y: 1 }),
    roundHull: Shape.roundConvexHull(corners, 0.2)!,
    polyline: Shape.polyline(corners),
    brokenPolyline: Shape.polyline(corners, Uint32Array.of(2, 3, 3, 0, 0, 2)),
    mesh: Shape.trimesh(corners, Uint32Array.of(0, 2, 1)),
    heightfield: Shape.heightfield(Float32Array.of(0, 1, 3, 1), { x: 4, y: 0.3 }),
    voxels: Shape.voxels(Float32Array.of(0.5, 0.5, -0.5, 0.5), { x: 2, y: 1 }),
  };
  for (const [name, shape] of Object.entries(shapes)) {
    const physics = new RAPIER2D.World({ x: 0, y: -10 });
    const collider = physics.createCollider(shape.setTranslation(5, 1).setRotation(0.2));
    const ball = physics.createRigidBody(RAPIER2D.RigidBodyDesc.dynamic());
    physics.createCollider(Shape.ball(0.1), ball);
    const { obstacles } = new rapier.Preview(physics, new Obstacles(2)).read(ball);
    const from = { x: 5.2, y: 9 };
    const real = 9 - collider.castRay(new RAPIER2D.Ray(from, { x: 0, y: -1 }), 20, true);
    const own = obstacles.sweep({ from, to: { ...from, y: -9 } })?.point.y ?? NaN;
    assert.ok(Math.abs(own - real) < 0.002, `${name}: ${own} against ${real}`);
    physics.free();
  }
});

test("a kinematic body that Rapier is about to move is read with that velocity", () => {
  const { ColliderDesc: Shape, RigidBodyDesc: Body } = RAPIER2D;
  const physics = new RAPIER2D.World({ x: 0, y: -10 });
  const lift = physics.createRigidBody(Body.kinematicPositionBased());
  physics.createCollider(Shape.cuboid(5, 0.5).setRestitution(0.8), lift);
  const ball = physics.createRigidBody(Body.dynamic().setTranslation(0, 3));
  physics.createCollider(Shape.ball(0.25).setRestitution(0.8), ball);
  const raise = () => lift.setNextKinematicTranslation({ x: 0, y: lift.translation().y + 1 / 60 });
  raise();
  const { engine, shot, obstacles } = new rapier.Preview(physics, new Obstacles(2)).read(ball);
  const path = predict(engine, shot, { obstacles, steps: 60 });
  for (let step = 0; step < 60; step++) {
    raise();
    physics.step();
  }
  assert.equal(path.hits.length, 1);
  assertNear(path.positions[121], ball.translation().y, path.tolerance);
});
