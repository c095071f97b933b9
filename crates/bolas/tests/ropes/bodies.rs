use crate::*;
use bolas::{Body, Obstacle, Placement, Rope};
use std::f32::consts::TAU;

/// A game's engine, with one body: semi-implicit Euler in some sub-steps.
struct Crate {
    position: [f32; 2],
    velocity: [f32; 2],
    angle: f32,
    spin: f32,
}

impl Crate {
    const MASS: f32 = 1000.0;
    const INERTIA: f32 = 160.0;

    fn state(&self) -> Body<2> {
        let body = Body::new(Placement::at(self.position).angle(self.angle), Self::MASS);
        body.inertia(Self::INERTIA).velocity(self.velocity).spin(self.spin)
    }

    fn step(&mut self, impulse: bolas::Impulse<2>, substeps: usize) {
        self.velocity = [0, 1].map(|axis| self.velocity[axis] + impulse.linear[axis] / Self::MASS);
        self.spin += impulse.angular[2] / Self::INERTIA;
        let h = DT as f32 / substeps as f32;
        for _ in 0..substeps {
            self.velocity[1] -= G * h;
            self.position = [0, 1].map(|axis| self.position[axis] + self.velocity[axis] * h);
            self.angle += self.spin * h;
        }
    }
}

/// Swings a crate that is tied 0.5 above its centre to a rope of 4 m and a thousandth of its mass.
fn swing(angle: f32, substeps: usize) -> Vec<[f32; 2]> {
    let at = |length: f32| [length * angle.sin(), -length * angle.cos()];
    let mut cargo = Crate { position: at(4.5), velocity: [0.0; 2], angle, spin: 0.0 };
    let mut world = world();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], at(4.0))).unwrap();
    let body = world.add_body(&cargo.state().substeps(substeps)).unwrap();
    world.tie(end(&world, rope, -1), body).unwrap();
    let path = (0..900).map(|_| {
        world.sync_body(body, &cargo.state().substeps(substeps)).unwrap();
        run(&mut world, 1);
        cargo.step(world.body(body).unwrap().impulse(), substeps);
        let hook = [
            cargo.position[0] - 0.5 * cargo.angle.sin(),
            cargo.position[1] + 0.5 * cargo.angle.cos(),
        ];
        assert!(stretch(&world, rope) < 1e-3 && distance(hook, tip(&world, rope)) < 3e-3);
        cargo.position
    });
    path.collect()
}

#[test]
fn a_rope_holds_an_engines_body_a_thousand_times_its_mass() {
    for substeps in [1, 4] {
        let across: Vec<f32> = swing(0.05, substeps).iter().map(|[x, _]| *x).collect();
        assert_close(period(&across, DT), TAU * ((4.5 + 0.16 / 4.5) / G).sqrt(), 0.01);
        let wide = swing(1.2, substeps);
        let highest = wide[600..].iter().map(|[_, y]| *y).fold(f32::MIN, f32::max);
        assert!((highest + 4.5 * 1.2_f32.cos()).abs() < 0.1, "it rose to {highest}");
    }
}

#[test]
fn a_slack_rope_gives_a_falling_body_almost_nothing() {
    let mut cargo = Crate { position: [1.0, 0.0], velocity: [0.0; 2], angle: 0.0, spin: 0.0 };
    let mut world = world();
    let rope = world.add_rope(&Rope::new([0.0, 0.0], [1.0, 0.0]).length(10.0)).unwrap();
    let body = world.add_body(&cargo.state()).unwrap();
    world.tie(end(&world, rope, -1), body).unwrap();
    for _ in 0..40 {
        world.sync_body(body, &cargo.state()).unwrap();
        run(&mut world, 1);
        cargo.step(world.body(body).unwrap().impulse(), 1);
    }
    assert_close(cargo.velocity[1], -G * 40.0 / 60.0, 0.01);
}

#[test]
fn a_heavy_ball_rolls_along_a_bridge_and_comes_to_weigh_on_its_pins() {
    let mut world = world();
    let bridge =
        Rope::new([0.0, 0.0], [10.0, 0.0]).length(10.3).segments(60).pins([0, -1]).damping(1.0);
    let bridge = world.add_rope(&bridge).unwrap();
    let ball = world.add_body(&Body::new([1.0, 0.3], 500.0).inertia(62.5)).unwrap();
    let shape = world.obstacles_mut().add(&Obstacle::ball([1.0, 0.3], 0.5)).unwrap();
    world.tie_obstacle(shape, ball).unwrap();
    let (mut furthest, mut fastest_spin, mut held) = (0.0_f32, 0.0_f32, 0.0);
    for _ in 0..600 {
        run(&mut world, 1);
        let ball = world.body(ball).unwrap();
        let center = ball.placement().position();
        (furthest, fastest_spin) =
            (furthest.max(center[0]), fastest_spin.min(ball.angular_velocity()[2]));
        assert!(center[1] > -1.0 && stretch(&world, bridge) < 1e-3, "{center:?}");
        assert!(positions(&world, bridge).iter().all(|at| distance(*at, center) > 0.535));
        held += [0, -1]
            .map(|at| world.particle(end(&world, bridge, at)).unwrap().pin_force()[1])
            .iter()
            .sum::<f32>()
            / 600.0;
    }
    assert!(furthest > 7.5 && fastest_spin < -3.0, "{furthest} {fastest_spin}");
    assert_close(held, -501.0 * G, 0.03);
}

#[test]
fn a_ball_rolls_down_a_slope_as_a_disc_does() {
    let (sin, cos) = 0.3_f32.sin_cos();
    let mut world = world();
    world.obstacles_mut().add(&Obstacle::plane([-0.5 * sin, -0.5 * cos], [sin, cos])).unwrap();
    let ball = world.add_body(&Body::new([0.0, 0.0], 3.0).radius(0.5)).unwrap();
    run(&mut world, 120);
    let ball = world.body(ball).unwrap();
    assert_close(distance(ball.velocity(), [0.0; 2]), 2.0 * G * sin / 1.5, 0.02);
    assert_close(ball.angular_velocity()[2] * -0.5, distance(ball.velocity(), [0.0; 2]), 0.02);
}
