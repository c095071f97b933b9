// What the package adds to the library: conversions, errors, handles and memory.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import * as bolas from "bolas";
import { aim, BolasError, dots, Obstacles, predict, World } from "bolas";
import { assertNear, ROOT } from "./support.js";

const refusal =
  (field: string, kind = "invalid") =>
  (error: unknown) => {
    assert.ok(error instanceof BolasError && error instanceof Error, String(error));
    assert.deepEqual([error.field, error.kind], [field, kind], error.message);
    return true;
  };

assert.throws(() => bolas.engines(), refusal("init", "not-loaded"));
await assert.rejects(bolas.init(new Uint8Array(8)), refusal("source", "not-loaded"));
await Promise.all([bolas.init(), bolas.init()]);

const IDEAL = { name: "ideal", gravity: [0, -10] };
const SHOT = { from: { x: 0, y: 0 }, velocity: { x: 3, y: 10 } };
const ROPE = { from: [0, 0], to: [2, 0] };
const flatWorld = () => new World(2, { gravity: [0, -10] });

function run(world: World<2> | World<3>, steps: number): void {
  for (let step = 0; step < steps; step++) world.step(1 / 60);
}

test("objects, arrays, typed arrays and getters are the same vector", () => {
  const guide = (velocity: bolas.VectorLike) =>
    dots(IDEAL, { ...SHOT, velocity }, { count: 3, interval: 1 });
  const inherited = Object.create({
    get x() {
      return 3;
    },
    get y() {
      return 10;
    },
  });
  for (const velocity of [{ x: 3, y: 10 }, [3, 10], Float32Array.of(3, 10), inherited]) {
    assert.deepEqual([...guide(velocity)].map(Math.round), [0, 0, 3, 5, 6, 0]);
  }
});

test("questions about a flight have the textbook's answers", () => {
  assertNear(bolas.apex(IDEAL, SHOT)?.position.y, 5, 1e-9);
  assertNear(bolas.atTime(IDEAL, SHOT, 0.5).velocity.y, 5, 1e-9);
  assertNear(bolas.atStep(IDEAL, SHOT, 120).position.x, 6, 1e-9);
  assertNear(bolas.crossings(IDEAL, SHOT, { height: 3.75 })[1]?.time, 1.5, 1e-9);
  assertNear(bolas.crossings(IDEAL, SHOT, { point: [3, 0], normal: [1, 0] })[0]?.time, 1, 1e-9);
  assertNear(bolas.longestRange(IDEAL, SHOT, { to: [1, 0], speed: 10 })?.position.x, 10, 1e-6);
  assertNear(aim(IDEAL, SHOT, { to: [10, 0], leastSpeed: true }).solutions[0]?.speed, 10, 1e-6);
  assert.equal(aim(IDEAL, SHOT, { to: [99, 0], speed: 10 }).reason, "out-of-range");
  const own = {
    order: "damp-accelerate-move",
    dampingLaw: "lost-per-frame",
    gravity: [0, 1000],
  } as const;
  assert.deepEqual(
    predict(own, { ...SHOT, damping: 0.01 }).positions,
    predict("matter", SHOT).positions,
  );
});

test("hits and blocked arcs name the very obstacle that was added", () => {
  const obstacles = new Obstacles(3);
  const wall = obstacles.add({ shape: "cuboid", center: [5, 0, 0], halfExtents: [0.5, 3, 9] });
  const shot = { from: { x: 0, y: 0, z: 0 }, velocity: [20, 2, 1] };
  assert.equal(predict("rapier", shot, { obstacles }).hits[0]?.obstacle, wall);
  const answer = aim("rapier", shot, { to: [10, 0, 1], speed: 15, obstacles });
  assert.deepEqual([answer.solutions.length, answer.blocked[0]?.obstacle === wall], [1, true]);
  wall.moveTo([7, 0, 0]);
  assertNear(obstacles.sweep({ from: [0, 0, 0], to: [10, 0, 0] })?.point.x, 6.5, 1e-9);
  wall.remove();
  assert.deepEqual([wall.exists, obstacles.size], [false, 0]);
});

test("bad input throws an error that names the option as JavaScript spells it", () => {
  const world = flatWorld();
  const rope = world.addRope(ROPE);
  const cases: [string, () => unknown][] = [
    ["mass", () => world.addRope({ ...ROPE, mass: -1 })],
    ["mass", () => world.addRope({ ...ROPE, mass: "1" as never })],
    ["breakForce", () => world.addRope({ ...ROPE, breakForce: NaN })],
    ["segments", () => world.addRope({ ...ROPE, segments: 2.5 })],
    ["segments", () => world.addRope({ ...ROPE, segments: 2 ** 32 + 5 })],
    ["lenght", () => world.addRope({ ...ROPE, lenght: 3 } as never)],
    ["to", () => world.addRope({ ...ROPE, to: [1, 2, 3] })],
    ["to", () => world.addRope({ from: [0, 0] } as never)],
    ["points", () => world.addRope({ points: [0, 0, 1] })],
    ["rope", () => world.addRope(null as never)],
    [
      "anchor",
      () => world.addRope({ ...ROPE, anchor: flatWorld().addAnchor({ position: [0, 0] }) }),
    ],
    ["to", () => world.addStick(rope.particle(0), rope as never)],
    ["into", () => rope.positions(new Float32Array(3))],
    ["dt", () => world.step(undefined as never)],
    ["dimension", () => new World(4 as never, { gravity: [0, 0] })],
    ["dt", () => world.configure({ gravity: [0, 5], dt: -1 })],
    ["obstacles", () => predict(IDEAL, SHOT, { obstacles: [] as never })],
    ["from", () => predict("ideal", SHOT, { obstacles: new Obstacles(3) as never })],
    ["force", () => predict(IDEAL, SHOT, { force: () => undefined as never })],
    ["aim", () => aim(IDEAL, SHOT, { to: [1, 0], speed: 5, time: 1 })],
    ["count", () => dots(IDEAL, SHOT, { count: 1e9, every: 1 })],
  ];
  for (const [field, call] of cases) assert.throws(call, refusal(field));
  assert.deepEqual([world.ropes().length, world.gravity], [1, { x: 0, y: -10 }]);
  assert.throws(() => predict("mater", SHOT), /matter/);
});

test("an exception in the caller's code comes back whole, and leaves the world usable", () => {
  const world = flatWorld();
  const mine = new RangeError("mine");
  const fail = () => {
    throw mine;
  };
  const isMine = (error: unknown) => error === mine;
  // Enough times to overflow WebAssembly's stack if each left some of it behind.
  for (let time = 0; time < 1000; time++) {
    assert.throws(() => predict(IDEAL, SHOT, { force: fail, obstacles: world.obstacles }), isMine);
    assert.throws(
      () =>
        world.addRope({
          ...ROPE,
          to: {
            get x() {
              return fail();
            },
            y: 0,
          },
        }),
      isMine,
    );
  }
  assert.throws(() => aim(IDEAL, SHOT, { to: [0, 0], speed: 9, targetPath: fail }), isMine);
  assert.equal(world.addRope(ROPE).segments, 20);
  const spinning = { ...SHOT, spin: 10 };
  const byHand = predict(IDEAL, spinning, {
    spinForce: (_, { x, y }, spin) => [-0.1 * spin.z * y, 0.1 * spin.z * x],
  });
  assertNear(
    byHand.positions[480],
    predict(IDEAL, { ...spinning, magnus: 0.1 }).positions[480]!,
    1e-9,
  );
  const lifted = predict(IDEAL, SHOT, { force: () => [0, 10], steps: 60 });
  assertNear(lifted.positions.at(-1), 10, 1e-9);
});

test("arrays keep their numbers when the memory grows", () => {
  const world = flatWorld();
  const rope = world.addRope(ROPE);
  const arrays = [
    rope.positions(),
    predict(IDEAL, SHOT).positions,
    world.save(),
    rope.ribbon().indices,
  ];
  const before = arrays.map((array) => [...array]);
  world.addRope({ ...ROPE, segments: 400_000 });
  assert.deepEqual(
    arrays.map((array) => [...array]),
    before,
  );
  const into = new Float32Array(42);
  assert.equal(rope.positions(into), into);
  assert.deepEqual(into, arrays[0]);
  world.dispose();
});

test("what was removed or disposed of throws, and disposing twice does not", () => {
  const world = flatWorld();
  const [gone, rope] = [world.addRope(ROPE), world.addRope(ROPE)];
  gone.remove();
  assert.throws(() => gone.length, refusal("rope", "stale"));
  world.dispose();
  world[Symbol.dispose]();
  for (const use of [() => world.step(1), () => rope.length, () => world.obstacles.size]) {
    assert.throws(use, refusal("dispose", "stale"));
  }
});

test("a rope and a cloth say what the last step cost", () => {
  const world = flatWorld();
  const rope = world.addRope(ROPE);
  const cloth = world.addCloth({
    origin: [0, 0],
    across: [1, 0],
    down: [0, -1],
    columns: 4,
    rows: 4,
  });
  assert.deepEqual(rope.cost, { kernel: "none", substeps: 0, passes: 0, contacts: 0 });
  run(world, 2);
  assert.deepEqual([rope.cost.kernel, cloth.cost.kernel], ["chain", "lines"]);
  for (const { substeps, passes, contacts } of [rope.cost, cloth.cost]) {
    assert.ok(substeps > 0 && passes >= substeps && contacts === 0);
  }
});

test("snapshots that a native build wrote open, and a flipped bit is refused", () => {
  for (const [name, dimension] of [
    ["flat", 2],
    ["solid", 3],
  ] as const) {
    const stored = readFileSync(`${ROOT}crates/bolas/tests/shipping/fixtures/${name}-1.snapshot`);
    const world = new World(dimension, { gravity: [0, 0, 0].slice(0, dimension) });
    world.restore(stored);
    assert.ok(world.ropes().length > 0);
    const saved = world.save();
    assert.equal(crc32(saved.subarray(0, -4)), Buffer.from(saved).readUInt32LE(saved.length - 4));
    for (let back = 1; back <= 24; back++) {
      const damaged = saved.with(-back, saved.at(-back)! ^ 1);
      assert.throws(() => world.restore(damaged), /checksum/);
    }
  }
});

test("a restored, a cloned and a rolled-back world all go on as the first did", () => {
  const world = flatWorld();
  const rope = world.addRope(ROPE);
  run(world, 20);
  const [snapshot, clone, elsewhere] = [world.save(), world.clone(), flatWorld()];
  run(world, 20);
  const expected = rope.positions();
  rope.remove();
  world.copyFrom(clone);
  elsewhere.restore(snapshot);
  assert.throws(() => elsewhere.restore(snapshot.subarray(0, 99)), BolasError);
  for (const again of [world, clone, elsewhere]) {
    run(again, 20);
    assert.deepEqual(again.rope(rope.id).positions(), expected);
  }
  assert.equal(world.ropes()[0], rope);
});

test("breaks, picks and swipes name their ropes", () => {
  const world = flatWorld();
  const rope = world.addRope({
    from: [0, 0],
    to: [0, -2],
    weights: [{ at: -1, mass: 50 }],
    breakForce: 99,
  });
  const other = world.addRope({ from: [5, 0], to: [5, -2] });
  world.advance(0.1);
  const [event] = world.events();
  assert.ok(event?.type === "rope-broke" && event.rope === rope && event.piece.exists);
  assert.equal(world.nearest([5.1, -2])?.particle, other.particle(-1));
  const [cut] = world.swipe({ from: [4, -1.05], to: [6, -1.05] });
  assert.ok(cut?.type === "rope" && cut.rope === other && cut.segment === 10);
});

test("a rope and a stick bear the weight that hangs on them", () => {
  const world = flatWorld();
  const rope = world.addRope({ from: [0, 0], to: [0, -2], mass: 1 });
  const body = world.addBody({ position: [0, -2], mass: 9 });
  rope.particle(-1).tie(body);
  const hook = world.addParticle({ position: [3, 0], pinned: true });
  const stick = world.addStick(hook, world.addParticle({ position: [3, -1], mass: 2 }));
  run(world, 20);
  assertNear(rope.particle(0).pinForce.y, -100, 1);
  assertNear(body.placement.position.y, -2, 0.01);
  assertNear(stick.tension, 20, 0.2);
  assert.equal(stick.particles()[0], hook);
});

test("an obstacle on an anchor follows it, and bears what lies on it", () => {
  const world = flatWorld();
  const tray = world.obstacles.add({ shape: "cuboid", center: [0, -1], halfExtents: [3, 1] });
  const hand = world.addAnchor({ position: [0, -1] });
  world.attachObstacle(tray, hand);
  world.addParticle({ position: [0, 0.1], radius: 0.1, mass: 6 });
  run(world, 60);
  assertNear(world.impulseOn(tray).linear.y, -1, 0.02);
  hand.teleport({ position: [9, -1] });
  run(world, 1);
  assertNear(tray.center.x, 9, 1e-6);
});

test("an anchor that is replaced keeps its rope, and takes the new settings", () => {
  const world = flatWorld();
  const hand = world.addAnchor({ position: [0, 0] });
  const rope = world.addRope({ from: [0, 0], to: [0, -2], anchor: hand });
  hand.replace({ position: [1, 0], motionShare: 0 });
  run(world, 1);
  assertNear(rope.particle(-1).position.x, 1, 1e-4);
  assert.throws(() => hand.replace({ position: [0, 0], motionShare: 2 }), refusal("motionShare"));
});

test("a game with a step of its own draws between two steps", () => {
  const world = new World(2, { gravity: [0, 0] });
  const bead = world.addParticle({ position: [0, 0], velocity: [4, 0] });
  world.step(0.5);
  world.setDrawnShare(0.25);
  assertNear(bead.drawnPosition.x, 0.5, 1e-6);
  assert.throws(() => world.setDrawnShare(2), refusal("share"));
});

test("a tear names the particle that split and its new piece", () => {
  const world = flatWorld();
  const grid = { origin: [0, 0], across: [1, 0], down: [0, -1], columns: 4, rows: 4 };
  const cloth = world.addCloth({ ...grid, pins: "top-edge", breakForce: 0.01 });
  world.step(1 / 60);
  const [event] = world.events();
  assert.ok(event?.type === "cloth-tore" && event.cloth === cloth);
  assert.notEqual(event.piece, event.particle);
  assert.equal(event.piece, world.particle(event.piece.id));
});

test("a tube surrounds its rope", () => {
  const world = new World(3, { gravity: [0, -10, 0] });
  const { positions } = world
    .addRope({ from: [0, 0, 0], to: [2, 0, 0] })
    .tube({ radius: 0.1, caps: false });
  assert.ok(positions.length > 0);
  for (let at = 0; at < positions.length; at += 3) {
    assertNear(Math.hypot(positions[at + 1]!, positions[at + 2]!), 0.1, 1e-5);
  }
});

test("a cloth hangs, and a swipe adds vertices and changes its revision", () => {
  const world = new World(3, { gravity: [0, -10, 0] });
  const grid = { origin: [0, 0, 0], across: [1, 0, 0], down: [0, 0, 1], columns: 9, rows: 9 };
  const cloth = world.addCloth({ ...grid, pins: "top-edge", damping: 4 });
  run(world, 240);
  assertNear(cloth.particle(-1).position.y, -1, 0.02);
  const { revision } = cloth;
  const [from, to] = [
    [
      [-1, -0.45, -1],
      [-1, -0.45, 1],
    ],
    [
      [0.5, -0.45, -1],
      [0.5, -0.45, 1],
    ],
  ] as const;
  const [cut] = world.swipe({ from, to });
  assert.ok(cut?.type === "cloth" && cut.cloth === cloth);
  assert.ok(cloth.revision !== revision && cloth.vertexCount > 81);
  assert.equal(Math.max(...cloth.indices()), cloth.normals().length / 3 - 1);
  const square = world.addCloth({
    vertices: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0],
    faces: [[0, 1, 2, 3]],
  });
  assert.equal(square.indices().length, 6);
});

test("a level comes from typed arrays or from lists, and its bad indices are refused", () => {
  const top = (shape: bolas.Shape<3>) => {
    const level = new Obstacles(3);
    level.add(shape);
    return level.sweep({ from: [0.5, 9, 0.5], to: [0.5, -9, 0.5] })!.point;
  };
  const vertices = new Float32Array([0, 1, 0, 2, 1, 0, 0, 1, 2, 0, 0, 0]);
  const [center, scale, heights] = [[0, 0, 0], [2, 4, 2], new Float32Array([0, 1, 0, 1])] as const;
  for (const [shape, y] of [
    [{ shape: "mesh", vertices, indices: new Uint16Array([0, 1, 2]) }, 1],
    [{ shape: "mesh", vertices, indices: [[0, 1, 2]] }, 1],
    [{ shape: "hull", points: vertices }, 1],
    [{ shape: "heightfield", center, scale, columns: 2, heights }, 3],
  ] as const) {
    assert.ok(Math.abs(top(shape).y - y) < 1e-9, shape.shape);
  }
  for (const indices of [[0, 1, 4], [0, 1, -1], [0, 1, 1.5], [0, 1], []]) {
    assert.throws(() => top({ shape: "mesh", vertices, indices }), refusal("indices"));
  }
});

test("an aimer spreads a search over calls, and then follows its target", () => {
  const obstacles = new Obstacles(2);
  obstacles.add({ shape: "plane", point: [30, 0], normal: [-1, 0] });
  const ball = { from: [0, 0], radius: 0.2, restitution: 0.8 } as const;
  const options = { to: [25, 2], speed: 25, obstacles, bounces: 1, maxTime: 3 } as const;
  const aimer = new bolas.Aimer();
  let [answer, calls] = [aimer.advance(IDEAL, ball, options, 5000), 1];
  for (; !answer; calls++) answer = aimer.advance(IDEAL, ball, options, 5000);
  assert.ok(calls > 5 && answer.solutions.some(({ bounces }) => bounces === 1));
  assert.deepEqual(answer, aim(IDEAL, ball, options));

  const moved = aimer.advance(IDEAL, ball, { ...options, to: [25.1, 2], warmStart: true }, 5000);
  assert.equal(moved?.solutions.length, answer.solutions.length);
  for (const { position } of moved.solutions) assert.ok(Math.abs(position.x - 25.1) < 1e-5);
  assert.throws(() => aimer.advance(IDEAL, ball, options, -1), refusal("steps"));
  aimer.dispose();
  assert.throws(() => aimer.solve(IDEAL, ball, options), refusal("dispose", "stale"));
});
