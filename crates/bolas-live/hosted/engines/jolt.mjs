import load from "jolt-physics";

const Jolt = await load();

/** A world in which the one layer collides with itself. */
function emptyWorld() {
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    1,
    pairs,
    1,
  );
  return new Jolt.JoltInterface(settings);
}

/**
 * @param {import("../fly.mjs").Collider} collider
 * @param {number} motion
 */
function settingsOf({ shape, size, center, angle, restitution, friction }, motion) {
  let [outline, turn] = [undefined, angle];
  if (shape === "ball") outline = new Jolt.SphereShape(size[0]);
  else if (shape === "box") outline = new Jolt.BoxShape(new Jolt.Vec3(...size));
  else [outline, turn] = [new Jolt.CapsuleShape(...size), angle + Math.PI / 2];
  const rotation = new Jolt.Quat(0, 0, Math.sin(turn / 2), Math.cos(turn / 2));
  const settings = new Jolt.BodyCreationSettings(
    outline,
    new Jolt.RVec3(...center),
    rotation,
    motion,
    0,
  );
  return Object.assign(settings, { mRestitution: restitution, mFriction: friction });
}

/** @type {import("../fly.mjs").Fly} */
export function fly(level, steps) {
  const world = emptyWorld();
  const system = world.GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(...level.gravity));
  const physics = system.GetPhysicsSettings();
  physics.mMinVelocityForRestitution = level.reboundThreshold ?? 1;
  system.SetPhysicsSettings(physics);
  const launch = Object.assign(settingsOf(level.ball, Jolt.EMotionType_Dynamic), {
    mLinearVelocity: new Jolt.Vec3(...level.velocity),
    mAngularVelocity: new Jolt.Vec3(0, 0, level.spin),
    mLinearDamping: level.damping,
    mAngularDamping: level.angularDamping,
    // The lowest three bits allow translation.
    mAllowedDOFs: level.fixedRotation ? 0b111 : Jolt.EAllowedDOFs_All,
  });
  const still = level.colliders.map((collider) => settingsOf(collider, Jolt.EMotionType_Static));
  const bodies = [...still, launch].map((settings) => {
    const body = system.GetBodyInterface().CreateBody(settings);
    system.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_Activate);
    Jolt.destroy(settings);
    return body;
  });
  const path = Array.from({ length: steps }, () => {
    world.Step(level.dt, 1);
    const position = bodies.at(-1).GetPosition();
    return [position.GetX(), position.GetY(), position.GetZ()];
  });
  Jolt.destroy(world);
  return path;
}
