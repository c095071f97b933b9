//! Chipmunk 7 in double precision, with its default settings.

use crate::level::{Collider, Level, Shape, Simulation, outline};
use std::ffi::c_void;

type Object = *mut c_void;

#[repr(C)]
#[derive(Clone, Copy)]
struct Vector(f64, f64);

impl From<[f32; 2]> for Vector {
    fn from([x, y]: [f32; 2]) -> Self {
        Self(x.into(), y.into())
    }
}

#[link(name = "chipmunk")]
unsafe extern "C" {
    fn cpSpaceNew() -> Object;
    fn cpSpaceFree(space: Object);
    fn cpSpaceSetGravity(space: Object, gravity: Vector);
    fn cpSpaceSetDamping(space: Object, kept: f64);
    fn cpSpaceAddBody(space: Object, body: Object) -> Object;
    fn cpSpaceAddShape(space: Object, shape: Object) -> Object;
    fn cpSpaceStep(space: Object, dt: f64);
    fn cpBodyNew(mass: f64, moment: f64) -> Object;
    fn cpBodyNewStatic() -> Object;
    fn cpBodyNewKinematic() -> Object;
    fn cpBodyFree(body: Object);
    fn cpBodySetPosition(body: Object, position: Vector);
    fn cpBodySetAngle(body: Object, angle: f64);
    fn cpBodySetVelocity(body: Object, velocity: Vector);
    fn cpBodySetAngularVelocity(body: Object, spin: f64);
    fn cpBodySetForce(body: Object, force: Vector);
    fn cpBodyGetPosition(body: Object) -> Vector;
    fn cpBodyGetVelocity(body: Object) -> Vector;
    fn cpCircleShapeNew(body: Object, radius: f64, offset: Vector) -> Object;
    fn cpSegmentShapeNew(body: Object, from: Vector, to: Vector, radius: f64) -> Object;
    fn cpPolyShapeNewRaw(body: Object, count: i32, corners: *const Vector, radius: f64) -> Object;
    fn cpShapeSetElasticity(shape: Object, restitution: f64);
    fn cpShapeSetFriction(shape: Object, friction: f64);
    fn cpShapeFree(shape: Object);
}

/// The ball is the last body.
struct Running {
    space: Object,
    bodies: Vec<Object>,
    shapes: Vec<Object>,
    dt: f64,
}

impl Running {
    /// # Safety
    /// The body must be new.
    unsafe fn add(&mut self, body: Object, collider: &Collider<2>) {
        // SAFETY: the space and the body are alive, and Chipmunk copies the corners.
        unsafe {
            cpBodySetPosition(body, collider.center.into());
            cpBodySetAngle(body, collider.angle.into());
            cpBodySetVelocity(body, collider.velocity.into());
            cpBodySetAngularVelocity(body, collider.spin.into());
            self.bodies.push(cpSpaceAddBody(self.space, body));
            let segment = |from: [f32; 2], to: [f32; 2], radius: f32| {
                cpSegmentShapeNew(body, from.into(), to.into(), radius.into())
            };
            let shapes = match &collider.shape {
                &Shape::Ball(radius) => {
                    vec![cpCircleShapeNew(body, radius.into(), Vector(0.0, 0.0))]
                }
                &Shape::Capsule(half, radius) => vec![segment([-half, 0.0], [half, 0.0], radius)],
                Shape::Chain(points) => {
                    points.windows(2).map(|ends| segment(ends[0], ends[1], 0.0)).collect()
                }
                polygon => {
                    let corners: Vec<_> =
                        outline(polygon).into_iter().flatten().map(Vector::from).collect();
                    vec![cpPolyShapeNewRaw(body, corners.len() as i32, corners.as_ptr(), 0.0)]
                }
            };
            for shape in shapes {
                cpShapeSetElasticity(shape, collider.restitution.into());
                cpShapeSetFriction(shape, collider.friction.into());
                self.shapes.push(cpSpaceAddShape(self.space, shape));
            }
        }
    }

    fn body(&self) -> Object {
        self.bodies[self.bodies.len() - 1]
    }
}

pub(crate) fn build(level: &Level<2>) -> Box<dyn Simulation<2>> {
    let ball = &level.ball;
    let launched = Collider {
        velocity: ball.velocity,
        spin: ball.spin,
        restitution: ball.restitution,
        friction: ball.friction,
        ..Collider::new(Shape::Ball(ball.radius), ball.from)
    };
    // SAFETY: each object is used only after it is made, and freed only by `drop`.
    unsafe {
        let (space, dt) = (cpSpaceNew(), level.dt.into());
        let mut running = Running { space, bodies: Vec::new(), shapes: Vec::new(), dt };
        cpSpaceSetGravity(space, level.gravity.into());
        cpSpaceSetDamping(space, ball.kept_per_second());
        for collider in &level.colliders {
            running.add(
                if collider.moves() { cpBodyNewKinematic() } else { cpBodyNewStatic() },
                collider,
            );
        }
        let moment = f64::from(ball.radius).powi(2) / 2.0;
        running.add(
            cpBodyNew(1.0, if ball.fixed_rotation { f64::INFINITY } else { moment }),
            &launched,
        );
        Box::new(running)
    }
}

impl Simulation<2> for Running {
    fn ball(&self) -> [[f64; 2]; 2] {
        // SAFETY: the body lives as long as `self`.
        let state = unsafe { [cpBodyGetPosition(self.body()), cpBodyGetVelocity(self.body())] };
        state.map(|Vector(x, y)| [x, y])
    }

    fn step(&mut self, [x, y]: [f64; 2]) {
        // SAFETY: the space and the body live as long as `self`.
        unsafe {
            cpBodySetForce(self.body(), Vector(x, y));
            cpSpaceStep(self.space, self.dt);
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // SAFETY: the space goes first, while what it refers to is still alive.
        unsafe {
            cpSpaceFree(self.space);
            self.shapes.iter().for_each(|&shape| cpShapeFree(shape));
            self.bodies.iter().for_each(|&body| cpBodyFree(body));
        }
    }
}
