//! Box2D 2.4, with 8 velocity and 3 position iterations, through `box2d_2.cpp`.

use crate::level::{Level, Shape, Simulation, outline, with_ghosts};
use std::ffi::c_void;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Box2D 2 keeps counters in unguarded globals, so one world runs at a time.
static ENGINE: Mutex<()> = Mutex::new(());

const KINEMATIC: i32 = 1;
const DYNAMIC: i32 = 2;

#[repr(C)]
#[derive(Default)]
struct Body {
    position: [f32; 2],
    velocity: [f32; 2],
    angle: f32,
    spin: f32,
    damping: f32,
    angular_damping: f32,
    kind: i32,
    fixed_rotation: bool,
}

unsafe extern "C" {
    fn bridge_world(x: f32, y: f32, sleeps: bool, continuous: bool) -> *mut c_void;
    fn bridge_free(world: *mut c_void);
    fn bridge_body(world: *mut c_void, body: *const Body) -> *mut c_void;
    fn bridge_fixture(
        body: *mut c_void,
        points: *const [f32; 2],
        count: i32,
        is_chain: bool,
        radius: f32,
        restitution: f32,
        friction: f32,
        threshold: f32,
    );
    fn bridge_step(ball: *mut c_void, dt: f32, x: f32, y: f32);
    fn bridge_state(ball: *const c_void, state: *mut [[f32; 2]; 2]);
}

struct Running {
    world: *mut c_void,
    first: *mut c_void,
    ball: *mut c_void,
    dt: f32,
    _alone: MutexGuard<'static, ()>,
}

pub(crate) fn build(level: &Level<2>) -> Box<dyn Simulation<2>> {
    let alone = ENGINE.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: it takes only numbers.
    let world =
        unsafe { bridge_world(level.gravity[0], level.gravity[1], level.sleeps, level.continuous) };
    let threshold = level.rebound_threshold.unwrap_or(1.0);
    let add = |body: Body, shape: &Shape<2>, restitution: f32, friction: f32| {
        let (points, radius) = match shape {
            Shape::Ball(radius) => (Vec::new(), *radius),
            Shape::Chain(points) => (with_ghosts(points), 0.0),
            polygon => (outline(polygon).expect("Box2D 2 has no capsules"), 0.0),
        };
        let (count, is_chain) = (points.len() as i32, matches!(shape, Shape::Chain(_)));
        // SAFETY: the world is alive, and Box2D copies the definition and the points.
        unsafe {
            let body = bridge_body(world, &body);
            bridge_fixture(
                body,
                points.as_ptr(),
                count,
                is_chain,
                radius,
                restitution,
                friction,
                threshold,
            );
            body
        }
    };
    for collider in &level.colliders {
        let body = Body {
            position: collider.center,
            velocity: collider.velocity,
            angle: collider.angle,
            spin: collider.spin,
            kind: if collider.moves() { KINEMATIC } else { 0 },
            ..Body::default()
        };
        add(body, &collider.shape, collider.restitution, collider.friction);
    }
    let create = |ball: crate::Ball<2>| {
        let body = Body {
            position: ball.from,
            velocity: ball.velocity,
            angle: 0.0,
            spin: ball.spin,
            damping: ball.damping,
            angular_damping: ball.angular_damping,
            kind: DYNAMIC,
            fixed_rotation: ball.fixed_rotation,
        };
        add(body, &Shape::Ball(ball.radius), ball.restitution, ball.friction)
    };
    let balls: Vec<_> = level.balls().map(create).collect();
    let (first, ball) = (balls[0], balls[balls.len() - 1]);
    Box::new(Running { world, first, ball, dt: level.dt, _alone: alone })
}

impl Simulation<2> for Running {
    fn ball(&self) -> [[f64; 2]; 2] {
        let mut state = [[0.0; 2]; 2];
        // SAFETY: the body lives as long as `self`, and the bridge writes two vectors.
        unsafe { bridge_state(self.ball, &mut state) };
        state.map(|vector| vector.map(f64::from))
    }

    fn struck(&self) -> Option<[f64; 2]> {
        let mut state = [[0.0; 2]; 2];
        // SAFETY: the body lives as long as `self`, and the bridge writes two vectors.
        unsafe { bridge_state(self.first, &mut state) };
        Some(state[0].map(f64::from))
    }

    fn step(&mut self, [x, y]: [f64; 2]) {
        // SAFETY: the body lives as long as `self`.
        unsafe { bridge_step(self.ball, self.dt, x as f32, y as f32) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // SAFETY: nothing uses the world again.
        unsafe { bridge_free(self.world) }
    }
}
