//! Box2D 3, with its default settings. This file serves 3.1 and 3.2.

use crate::level::{Collider, Level, Shape, Simulation, outline, with_ghosts};
use std::sync::{Mutex, PoisonError};

use crate::b2::*;

/// Box2D hands out its worlds from one unguarded table.
static WORLDS: Mutex<()> = Mutex::new(());

struct Running {
    world: b2WorldId,
    first: b2BodyId,
    ball: b2BodyId,
    dt: f32,
    substeps: i32,
}

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn material(restitution: f32, friction: f32) -> b2ShapeDef {
    // SAFETY: it takes nothing and returns plain data.
    let mut shape = unsafe { b2DefaultShapeDef() };
    (shape.material.restitution, shape.material.friction) = (restitution, friction);
    shape
}

/// # Safety
/// The world must be alive.
unsafe fn add(world: b2WorldId, collider: &Collider<2>) {
    let shape = material(collider.restitution, collider.friction);
    // SAFETY: every pointer is to a local that outlives its call, and Box2D copies what it keeps.
    unsafe {
        let mut body = b2DefaultBodyDef();
        body.type_ =
            if collider.moves() { b2BodyType_b2_kinematicBody } else { b2BodyType_b2_staticBody };
        body.position = vector(collider.center);
        body.rotation = b2Rot { c: collider.angle.cos(), s: collider.angle.sin() };
        (body.linearVelocity, body.angularVelocity) = (vector(collider.velocity), collider.spin);
        body.enableSleep = false;
        let body = b2CreateBody(world, &body);
        match &collider.shape {
            &Shape::Ball(radius) => {
                b2CreateCircleShape(body, &shape, &b2Circle { center: vector([0.0; 2]), radius });
            }
            &Shape::Capsule(half, radius) => {
                let [center1, center2] = [-half, half].map(|x| vector([x, 0.0]));
                b2CreateCapsuleShape(body, &shape, &b2Capsule { center1, center2, radius });
            }
            Shape::Chain(points) => {
                let points: Vec<_> = with_ghosts(points).into_iter().map(vector).collect();
                let mut chain = b2DefaultChainDef();
                (chain.points, chain.count) = (points.as_ptr(), points.len() as i32);
                (chain.materials, chain.materialCount) = (&shape.material, 1);
                b2CreateChain(body, &chain);
            }
            &Shape::Cuboid([x, y]) => {
                b2CreatePolygonShape(body, &shape, &b2MakeBox(x, y));
            }
            polygon => {
                let corners: Vec<_> = outline(polygon).into_iter().flatten().map(vector).collect();
                let hull = b2ComputeHull(corners.as_ptr(), corners.len() as i32);
                b2CreatePolygonShape(body, &shape, &b2MakePolygon(&hull, 0.0));
            }
        }
    }
}

pub(crate) fn build(level: &Level<2>) -> Box<dyn Simulation<2>> {
    let _alone = WORLDS.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the table of worlds is locked, and the pointers are to locals.
    unsafe {
        let mut world = b2DefaultWorldDef();
        (world.gravity, world.enableSleep) = (vector(level.gravity), level.sleeps);
        world.enableContinuous = level.continuous;
        world.restitutionThreshold = level.rebound_threshold.unwrap_or(world.restitutionThreshold);
        let world = b2CreateWorld(&world);
        level.colliders.iter().for_each(|collider| add(world, collider));
        let create = |ball: crate::Ball<2>| {
            let mut body = b2DefaultBodyDef();
            (body.type_, body.position) = (b2BodyType_b2_dynamicBody, vector(ball.from));
            (body.linearVelocity, body.angularVelocity) = (vector(ball.velocity), ball.spin);
            (body.linearDamping, body.angularDamping) = (ball.damping, ball.angular_damping);
            let body = b2CreateBody(world, &body);
            let circle = b2Circle { center: vector([0.0; 2]), radius: ball.radius };
            b2CreateCircleShape(body, &material(ball.restitution, ball.friction), &circle);
            if ball.fixed_rotation {
                b2Body_SetMassData(
                    body,
                    b2MassData { rotationalInertia: 0.0, ..b2Body_GetMassData(body) },
                );
            }
            body
        };
        let balls: Vec<_> = level.balls().map(create).collect();
        let (first, ball) = (balls[0], balls[balls.len() - 1]);
        Box::new(Running { world, first, ball, dt: level.dt, substeps: level.substeps as i32 })
    }
}

impl Simulation<2> for Running {
    fn ball(&self) -> [[f64; 2]; 2] {
        // SAFETY: the body lives as long as `self`.
        let state = unsafe { [b2Body_GetPosition(self.ball), b2Body_GetLinearVelocity(self.ball)] };
        state.map(|vector| [vector.x.into(), vector.y.into()])
    }

    fn struck(&self) -> Option<[f64; 2]> {
        // SAFETY: the body lives as long as `self`.
        let position = unsafe { b2Body_GetPosition(self.first) };
        Some([position.x.into(), position.y.into()])
    }

    fn step(&mut self, acceleration: [f64; 2]) {
        // SAFETY: the world and the body live as long as `self`.
        unsafe {
            let force = acceleration.map(|part| part as f32 * b2Body_GetMass(self.ball));
            b2Body_ApplyForceToCenter(self.ball, vector(force), false);
            b2World_Step(self.world, self.dt, self.substeps);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _alone = WORLDS.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the table of worlds is locked, and nothing uses this one again.
        unsafe { b2DestroyWorld(self.world) }
    }
}
