//! The [soft step](super::soft_step) for its commonest case: one still contact in 2D.
//!
//! In the contact's frame, each vector is a normal and a tangential component that do not affect
//! each other. This is several times quicker than the general solver, and a test checks that the
//! two agree.

use super::soft_engine::{SoftEngine, Spring};
use super::step::Step;
use crate::flight::predict::ball::Ball;
use crate::flight::predict::contact::Contact;
use crate::flight::predict::planar::{dot, flat, flat_state};
use glam::{DQuat, DVec3};

/// Takes the sub-steps and the rebound, and returns how the ball has turned. The ball must have a
/// radius, and stay under the speed cap.
#[inline(always)]
pub(super) fn solve<S: SoftEngine>(step: &Step, acceleration: DVec3, ball: &mut Ball) -> DQuat {
    debug_assert!(step.body.radius > 0.0 && ball.contacts[0].touching && ball.contacts[0].still);
    debug_assert!(ball.contacts[1..].iter().all(|contact| !contact.touching));
    let (stepper, body, contact): (_, _, &mut Contact) =
        (step.dynamics.stepper, step.body, &mut ball.contacts[0]);
    let (h, per_h, most_spin) = (stepper.h, step.tuning.per_h, step.tuning.most_spin);
    let Spring { rate, softness, fastest } = step.tuning.springs[0];
    let (normal, tangent) = (contact.normal, contact.tangent());
    let parts = |vector: DVec3| (dot::<2>(vector, normal), dot::<2>(vector, tangent));
    let ((mut normal_speed, mut sliding), gained) =
        (parts(ball.state.velocity), parts(acceleration * h));
    let (lever, friction, tangent_mass) =
        (contact.lever, contact.pair.friction, contact.tangent_mass);
    let (mut spin, twist) = (ball.spin.z, lever * body.inverse_inertia);
    let (mut normal_impulse, mut friction_impulse) =
        (contact.normal_impulse, dot::<2>(contact.friction_impulse, tangent));
    let (mut risen, mut slid, mut gap, mut loaded) = (0.0, 0.0, contact.gap, false);
    let mut turned = 0.0;
    contact.approach = normal_speed;

    let solve_friction =
        |normal_impulse: f64, sliding: &mut f64, spin: &mut f64, friction_impulse: &mut f64| {
            let wanted = within(
                *friction_impulse - (*sliding + *spin * lever) * tangent_mass,
                friction * normal_impulse,
            );
            let change = wanted - *friction_impulse;
            (*sliding, *spin, *friction_impulse) =
                (*sliding + change, *spin + change * twist, wanted);
        };
    let is_steady = S::choices(step.rule).damps_last || stepper.kept * body.spin_kept == 1.0;
    for left in (0..stepper.substeps).rev() {
        if !S::choices(step.rule).damps_last {
            (normal_speed, sliding, spin) =
                (normal_speed * stepper.kept, sliding * stepper.kept, spin * body.spin_kept);
        }
        if S::choices(step.rule).early_cap_and_friction {
            spin = within(spin, most_spin);
        }
        // The warm-start normal impulse would be applied here and removed again below, so it is
        // left out.
        let free_speed = normal_speed + gained.0;
        (sliding, spin) = (sliding + gained.1 + friction_impulse, spin + friction_impulse * twist);
        normal_impulse = if gap > 0.0 {
            positive(-free_speed - gap * per_h)
        } else {
            let spring = -gap * rate;
            positive(softness * (if spring < fastest { spring } else { fastest } - free_speed))
        };
        normal_speed = free_speed + normal_impulse;
        if S::choices(step.rule).early_cap_and_friction {
            loaded |= normal_impulse > 0.0;
            solve_friction(normal_impulse, &mut sliding, &mut spin, &mut friction_impulse);
        } else {
            spin = within(spin, most_spin);
        }

        (risen, slid) = (risen + normal_speed * h, slid + sliding * h);
        turned += atan(spin * h);
        gap = contact.gap + risen + lever * versine(turned);

        // With these branches, the next sub-step seldom has to wait for the series above.
        normal_impulse = if free_speed >= 0.0 {
            0.0
        } else if gap <= 0.0 {
            -free_speed
        } else {
            positive(-free_speed - gap * per_h)
        };
        normal_speed = free_speed + normal_impulse;
        loaded |= normal_impulse > 0.0;
        solve_friction(normal_impulse, &mut sliding, &mut spin, &mut friction_impulse);

        // Once the ball has left the surface for good, the other sub-steps have a closed form.
        if free_speed >= 0.0 && is_steady && contact.gap + risen > 0.0 {
            let left = left as f64;
            if free_speed + gained.0 * left >= 0.0 {
                let (time, mean) = (left * h, (left + 1.0) / 2.0);
                risen += (free_speed + gained.0 * mean) * time;
                slid += (sliding + gained.1 * mean) * time;
                (normal_speed, sliding) = (free_speed + gained.0 * left, sliding + gained.1 * left);
                if left > 0.0 {
                    spin = within(spin, most_spin);
                    turned += atan(spin * h) * left;
                }
                break;
            }
        }
    }

    if loaded
        && contact.pair.restitution > 0.0
        && S::rebounds(step.rule, contact, stepper.rebound_threshold)
    {
        let wanted =
            positive(normal_impulse - contact.pair.restitution * contact.approach - normal_speed);
        (normal_speed, normal_impulse) = (normal_speed + wanted - normal_impulse, wanted);
    }
    if S::choices(step.rule).damps_last {
        (normal_speed, sliding, spin) =
            (normal_speed * stepper.kept, sliding * stepper.kept, spin * body.spin_kept);
    }
    let whole = |along: f64, across: f64| (normal * along + tangent * across).with_z(0.0);
    (contact.normal_impulse, contact.friction_impulse, contact.loaded) =
        (normal_impulse, whole(0.0, friction_impulse), loaded);
    ball.state.position = flat::<2>(ball.state.position + whole(risen, slid));
    (ball.state.velocity, ball.spin.z) = (whole(normal_speed, sliding), spin);
    turn_by(turned)
}

/// The same step with no contact at all.
#[inline(always)]
pub(super) fn drift<S: SoftEngine>(step: &Step, ball: &mut Ball) -> DQuat {
    let (stepper, kept) = (step.dynamics.stepper, step.body.spin_kept);
    let (mut spin, mut turned) = (ball.spin.z, 0.0);
    if S::choices(step.rule).damps_last || kept == 1.0 {
        spin = within(spin, step.tuning.most_spin);
        turned = atan(spin * stepper.h) * stepper.substeps as f64;
    } else {
        for _ in 0..stepper.substeps {
            spin = within(spin * kept, step.tuning.most_spin);
            turned += atan(spin * stepper.h);
        }
    }
    (ball.state, ball.spin.z) = (
        flat_state::<2>(&step.free),
        if S::choices(step.rule).damps_last { spin * kept } else { spin },
    );
    turn_by(turned)
}

// The cap on spin keeps a step's turn under π/4, where short series are good to 1e-9.

/// `a + b x + c x² + d x³ + e x⁴`, in groups that the processor overlaps.
#[inline(always)]
fn series(x: f64, [a, b, c, d, e]: [f64; 5]) -> f64 {
    let square = x * x;
    (a + b * x) + square * (c + d * x) + square * square * e
}

#[inline(always)]
fn atan(x: f64) -> f64 {
    if x.abs() > 0.2 {
        return libm::atan(x);
    }
    x * series(x * x, [1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0])
}

/// `1 - cos(angle)`
#[inline(always)]
fn versine(angle: f64) -> f64 {
    let square = angle * angle;
    square * series(square, [1.0 / 2.0, -1.0 / 24.0, 1.0 / 720.0, -1.0 / 40320.0, 1.0 / 3628800.0])
}

#[inline(always)]
fn turn_by(angle: f64) -> DQuat {
    let half = angle / 2.0;
    let sine = series(half * half, [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362880.0]);
    DQuat::from_xyzw(0.0, 0.0, half * sine, 1.0 - versine(half))
}

#[inline(always)]
fn positive(value: f64) -> f64 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
fn within(value: f64, limit: f64) -> f64 {
    let value = if value < limit { value } else { limit };
    if value > -limit { value } else { -limit }
}
