// One level with terrain, a compound body, a sensor, a filtered wall and crates, in each engine.

import { createRequire } from "node:module";
import RAPIER2D from "@dimforge/rapier2d-compat";
import RAPIER3D from "@dimforge/rapier3d-compat";
import { type Dimension, Obstacles, predict, type Prediction } from "bolas";
import * as matter from "bolas/matter";
import * as planck from "bolas/planck";
import * as rapier from "bolas/rapier";
import Matter from "matter-js";
import * as Planck from "planck";

export type Roll = (least: number, most: number) => number;

export const STEPS = 180;

export interface Trial {
  path: Prediction<Dimension>;
  /** Steps the engine, and gives the ball's centre. */
  step(): number[];
  /** What each hit struck. */
  struck: unknown[];
}

const hills = (roll: Roll) => Array.from({ length: 21 }, () => roll(0, 0.6));

export function inPlanck(roll: Roll): Trial {
  const { Box, Chain, Circle, Polygon, World } = Planck;
  const physics = new World({ gravity: { x: 0, y: roll(-12, -8) } });
  const material = (userData: string) => ({
    userData,
    restitution: roll(0, 0.8),
    friction: roll(0, 0.8),
  });
  const terrain = hills(roll).map((y, index) => ({ x: 2 * index - 20, y }));
  physics.createBody().createFixture(new Chain(terrain), material("terrain"));
  const compound = physics.createBody({ position: { x: 3, y: 3 }, angle: roll(-1, 1) });
  compound.createFixture(new Box(1, 0.2), material("compound"));
  compound.createFixture(new Circle({ x: 1, y: 0.4 }, 0.5), material("compound"));
  const wedge = [
    { x: -2, y: 0 },
    { x: -1, y: 0 },
    { x: -1, y: 1 },
  ];
  compound.createFixture(new Polygon(wedge), material("compound"));
  const ghosts = physics.createBody({ position: { x: -2, y: 4 } });
  ghosts.createFixture(new Box(0.3, 4), { isSensor: true, userData: "sensor" });
  ghosts.createFixture(new Box(4, 0.3), { filterCategoryBits: 2, userData: "filtered" });
  for (const x of [7, 9]) {
    const plinth = physics.createBody({ position: { x, y: 0.3 } });
    plinth.createFixture(new Box(0.6, 0.4), material("terrain"));
    const crate = physics.createDynamicBody({ position: { x, y: 1.22 } });
    crate.createFixture(new Box(0.5, 0.5), { density: 1, friction: 0.8, userData: "crate" });
  }
  for (let step = 0; step < 120; step++) physics.step(1 / 60);

  const ball = physics.createDynamicBody({
    position: { x: roll(-6, -4), y: roll(3, 7) },
    linearVelocity: { x: roll(2, 10), y: roll(-3, 5) },
    angularVelocity: roll(-5, 5),
    linearDamping: roll(0, 0.3),
    angularDamping: roll(0, 0.3),
    gravityScale: roll(0.8, 1.2),
  });
  ball.createFixture(new Circle(roll(0.15, 0.3)), {
    density: 2,
    filterMaskBits: 1,
    ...material("ball"),
  });
  const preview = new planck.Preview(physics, new Obstacles(2));
  const { engine, shot, obstacles } = preview.read(ball);
  const path = predict(engine, shot, { obstacles, steps: STEPS });
  obstacles.dispose();
  return {
    path,
    struck: path.hits.map((hit) => preview.sourceOf(hit.obstacle)?.getUserData()),
    step: () => (physics.step(1 / 60), [ball.getPosition().x, ball.getPosition().y]),
  };
}

/** Phaser's own copy of Matter.js. Unlike the rest of Phaser, it loads without a browser. */
export const PhaserMatter: typeof Matter = createRequire(
  import.meta.resolve("phaser/package.json"),
)("./src/physics/matter-js/CustomMain.js");

export function inMatter(roll: Roll, { Bodies, Body, Composite, Engine } = Matter): Trial {
  const physics = Engine.create({ gravity: { x: 0, y: roll(0.8, 1.2) } });
  const terrain = hills(roll).map((height, index) =>
    Bodies.rectangle(100 * index - 1000, 50 - 30 * height, 104, 60, {
      isStatic: true,
      angle: roll(-0.15, 0.15),
      label: "terrain",
    }),
  );
  const label = "compound";
  const parts = [
    Bodies.rectangle(150, -150, 100, 20, { label, chamfer: { radius: 4 } }),
    Bodies.circle(200, -170, 25, { label }),
    Bodies.polygon(80, -160, 3, 30, { label }),
  ];
  const compound = Body.create({ parts, isStatic: true });
  Body.rotate(compound, roll(-1, 1));
  compound.restitution = roll(0, 0.8);
  Composite.add(physics.world, [
    Composite.add(Composite.create(), terrain),
    compound,
    Bodies.rectangle(-100, -200, 30, 400, { isStatic: true, isSensor: true, label: "sensor" }),
    Bodies.rectangle(-100, -200, 400, 30, {
      isStatic: true,
      collisionFilter: { category: 2 },
      label: "filtered",
    }),
    ...[350, 450].flatMap((x) => [
      Bodies.rectangle(x, 0, 70, 40, { isStatic: true, label: "terrain" }),
      Bodies.rectangle(x, -45, 50, 50, { label: "crate", friction: 0.8 }),
    ]),
  ]);
  for (let step = 0; step < 120; step++) Engine.update(physics, 1000 / 60);

  const ball = Bodies.circle(roll(-300, -200), roll(-350, -150), roll(8, 16), {
    restitution: roll(0.3, 0.9),
    friction: roll(0, 0.3),
    frictionAir: roll(0, 0.01),
    density: roll(0.001, 0.004),
    angle: roll(-3, 3),
    collisionFilter: { mask: 1 },
  });
  Body.setVelocity(ball, matter.matterVelocity({ x: roll(150, 700), y: roll(-400, 200) }));
  Body.setAngularVelocity(ball, roll(-0.1, 0.1));
  Composite.add(physics.world, ball);
  const preview = new matter.Preview(physics, new Obstacles(2));
  const { engine, shot, obstacles } = preview.read(ball);
  const path = predict(engine, shot, { obstacles, steps: STEPS });
  obstacles.dispose();
  return {
    path,
    struck: path.hits.map((hit) => preview.sourceOf(hit.obstacle)?.label),
    step: () => (Engine.update(physics, 1000 / 60), [ball.position.x, ball.position.y]),
  };
}

/** The ball's filter meets group 0, and the wall is only in group 1. */
const [BALL_GROUPS, WALL_GROUPS] = [0xffff0001, 0x0002ffff];

export function inRapier2d(roll: Roll): Trial {
  const { ColliderDesc: Shape, RigidBodyDesc: Body, World } = RAPIER2D;
  const physics = new World({ x: 0, y: roll(-12, -8) });
  function add(name: string, body: RAPIER2D.RigidBodyDesc, ...shapes: RAPIER2D.ColliderDesc[]) {
    const added = physics.createRigidBody(body.setUserData(name));
    for (const shape of shapes) {
      shape.setRestitution(name === "crate" ? 0 : roll(0.3, 0.9)).setFriction(roll(0.3, 0.8));
      physics.createCollider(shape.setRestitutionCombineRule(Math.floor(roll(0, 4))), added);
    }
    return added;
  }
  add("terrain", Body.fixed(), Shape.heightfield(new Float32Array(hills(roll)), { x: 40, y: 1 }));
  add(
    "compound",
    Body.fixed().setTranslation(3, 3).setRotation(roll(-1, 1)),
    Shape.cuboid(1, 0.2),
    Shape.ball(0.5).setTranslation(1, 0.4),
    Shape.capsule(0.4, 0.2).setTranslation(-1, 0.4).setRotation(0.5),
    Shape.convexHull(Float32Array.of(-2.5, 0, -1.5, 0, -1.5, 1))!,
  );
  add("sensor", Body.fixed().setTranslation(-2, 4), Shape.cuboid(0.3, 4).setSensor(true));
  add(
    "filtered",
    Body.fixed().setTranslation(-2, 4),
    Shape.cuboid(4, 0.3).setCollisionGroups(WALL_GROUPS),
  );
  for (const x of [7, 9]) {
    add("terrain", Body.fixed().setTranslation(x, 0.3), Shape.cuboid(0.6, 0.4));
    add("crate", Body.dynamic().setTranslation(x, 1.2), Shape.cuboid(0.5, 0.5));
  }
  for (let step = 0; step < 120; step++) physics.step();

  const ball = add(
    "ball",
    Body.dynamic()
      .setTranslation(roll(-6, -4), roll(3, 7))
      .setLinvel(roll(2, 10), roll(-3, 5))
      .setAngvel(roll(-5, 5))
      .setLinearDamping(roll(0, 0.3))
      .setGravityScale(roll(0.8, 1.2)),
    Shape.ball(roll(0.15, 0.3)).setCollisionGroups(BALL_GROUPS),
  );
  const preview = new rapier.Preview(physics, new Obstacles(2));
  const { engine, shot, obstacles } = preview.read(ball);
  const path = predict(engine, shot, { obstacles, steps: STEPS });
  obstacles.dispose();
  return {
    path,
    struck: path.hits.map((hit) => preview.sourceOf(hit.obstacle)?.parent()?.userData),
    step: () => (physics.step(), [ball.translation().x, ball.translation().y]),
  };
}

export function inRapier3d(roll: Roll): Trial {
  const { ColliderDesc: Shape, RigidBodyDesc: Body, World } = RAPIER3D;
  const physics = new World({ x: 0, y: roll(-12, -8), z: 0 });
  function add(name: string, body: RAPIER3D.RigidBodyDesc, ...shapes: RAPIER3D.ColliderDesc[]) {
    const added = physics.createRigidBody(body.setUserData(name));
    for (const shape of shapes) {
      shape.setRestitution(name === "crate" ? 0 : roll(0.3, 0.9)).setFriction(roll(0.3, 0.8));
      physics.createCollider(shape.setFrictionCombineRule(Math.floor(roll(0, 4))), added);
    }
    return added;
  }
  const turn = (half: number) => ({
    x: 0.6 * Math.sin(half),
    y: 0,
    z: 0.8 * Math.sin(half),
    w: Math.cos(half),
  });
  const heights = Float32Array.from({ length: 6 * 21 }, () => roll(0, 0.5));
  add("terrain", Body.fixed(), Shape.heightfield(5, 20, heights, { x: 40, y: 1, z: 10 }));
  add(
    "compound",
    Body.fixed()
      .setTranslation(3, 3, 0)
      .setRotation(turn(roll(-0.4, 0.4))),
    Shape.cuboid(1, 0.2, 2),
    Shape.ball(0.5).setTranslation(1, 0.4, 0),
    Shape.capsule(0.4, 0.2).setTranslation(-1, 0.4, 0).setRotation(turn(0.5)),
    Shape.cylinder(0.3, 0.3).setTranslation(0, 0.5, 1),
    Shape.trimesh(
      Float32Array.of(2, 0, -2, 2, 0, 2, 3, 1, 2, 3, 1, -2),
      Uint32Array.of(0, 1, 2, 0, 2, 3),
    ),
  );
  add("sensor", Body.fixed().setTranslation(-2, 4, 0), Shape.cuboid(0.3, 4, 4).setSensor(true));
  add(
    "filtered",
    Body.fixed().setTranslation(-2, 4, 0),
    Shape.cuboid(4, 0.3, 4).setCollisionGroups(WALL_GROUPS),
  );
  for (const x of [7, 9]) {
    add("terrain", Body.fixed().setTranslation(x, 0.3, 0), Shape.cuboid(0.6, 0.4, 1.1));
    add("crate", Body.dynamic().setTranslation(x, 1.2, 0), Shape.cuboid(0.5, 0.5, 1));
  }
  for (let step = 0; step < 120; step++) physics.step();

  const ball = add(
    "ball",
    Body.dynamic()
      .setTranslation(roll(-6, -4), roll(3, 7), roll(-1, 1))
      .setLinvel(roll(2, 10), roll(-3, 5), roll(-0.5, 0.5))
      .setAngvel({ x: roll(-3, 3), y: roll(-3, 3), z: roll(-3, 3) })
      .setLinearDamping(roll(0, 0.3)),
    Shape.ball(roll(0.15, 0.3)).setCollisionGroups(BALL_GROUPS),
  );
  ball.addForce({ x: roll(-1, 1) * ball.mass(), y: 0, z: 0 }, true);
  const preview = new rapier.Preview(physics, new Obstacles(3));
  const { engine, shot, obstacles } = preview.read(ball);
  const path = predict(engine, shot, { obstacles, steps: STEPS });
  obstacles.dispose();
  return {
    path,
    struck: path.hits.map((hit) => preview.sourceOf(hit.obstacle)?.parent()?.userData),
    step() {
      physics.step();
      const { x, y, z } = ball.translation();
      return [x, y, z];
    },
  };
}
