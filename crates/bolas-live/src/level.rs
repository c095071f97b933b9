//! One description of a level, from which both the real engine and the prediction are built.

use bolas::{Engine, Obstacle, Obstacles, Shot};

/// A collider's shape, around its centre.
#[derive(Clone, Debug)]
pub enum Shape<const D: usize> {
    /// A circle or sphere of this radius.
    Ball(f32),
    /// A box of these half extents.
    Cuboid([f32; D]),
    /// A capsule along x, by its half length and radius.
    Capsule(f32, f32),
    /// A convex polygon in 2D, anticlockwise. A triangle in 3D.
    Polygon(Vec<[f32; D]>),
    /// A chain. Box2D's is solid only on its right, so terrain runs from right to left.
    Chain(Vec<[f32; D]>),
    /// Everything below the centre.
    Plane,
}

/// A fixed collider, or a kinematic one if it moves.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields are named as in `bolas`")]
pub struct Collider<const D: usize> {
    pub shape: Shape<D>,
    pub center: [f32; D],
    /// Radians about z.
    pub angle: f32,
    pub velocity: [f32; D],
    pub spin: f32,
    pub restitution: f32,
    pub friction: f32,
}

impl<const D: usize> Collider<D> {
    /// Still and unturned, with a restitution of 0.6 and a friction of 0.5.
    pub fn new(shape: Shape<D>, center: [f32; D]) -> Self {
        let (restitution, friction) = (0.6, 0.5);
        Self { shape, center, angle: 0.0, velocity: [0.0; D], spin: 0.0, restitution, friction }
    }

    pub(crate) fn moves(&self) -> bool {
        self.velocity != [0.0; D] || self.spin != 0.0
    }

    /// The same collider, for the prediction.
    pub fn obstacle(&self) -> Obstacle<D> {
        let (center, (sin, cos)) = (self.center.map(f64::from), f64::from(self.angle).sin_cos());
        let turn = |local: [f32; D]| {
            let mut point = local.map(f64::from);
            (point[0], point[1]) =
                (point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos);
            point
        };
        let place = |local: &[f32; D]| -> [f64; D] {
            std::array::from_fn(|axis| turn(*local)[axis] + center[axis])
        };
        let along = |axis: usize, length: f32| {
            std::array::from_fn(|i| if i == axis { length } else { 0.0 })
        };
        let obstacle = match &self.shape {
            Shape::Ball(radius) => Obstacle::ball(self.center, *radius),
            Shape::Cuboid(half) => Obstacle::cuboid(self.center, *half).angle(self.angle),
            Shape::Capsule(half, radius) => {
                let [from, to] = [-half, *half].map(|x| place(&along(0, x)));
                Obstacle::capsule(from, to, f64::from(*radius))
            }
            Shape::Polygon(points) => Obstacle::polygon(points.iter().map(place)),
            Shape::Chain(points) => Obstacle::chain(points.iter().map(place)),
            Shape::Plane => Obstacle::plane(center, turn(along(1, 1.0))),
        };
        let moving = obstacle.pivot(center).velocity(self.velocity).spin(self.spin);
        moving.restitution(self.restitution).friction(self.friction)
    }
}

/// The ball and its launch.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the fields are named as in `bolas`")]
pub struct Ball<const D: usize> {
    pub from: [f32; D],
    pub velocity: [f32; D],
    pub radius: f32,
    /// Radians per second about z.
    pub spin: f32,
    /// The rate per second. Chipmunk is given the share that this keeps in a second.
    pub damping: f32,
    pub angular_damping: f32,
    pub restitution: f32,
    pub friction: f32,
    pub fixed_rotation: bool,
    /// If it is a box, in place of the radius. Only hosted engines have boxes.
    pub half_extents: Option<[f32; D]>,
}

impl<const D: usize> Ball<D> {
    /// Of radius 0.25, with no spin or damping, a restitution of 0.6 and a friction of 0.5.
    pub fn new(from: [f32; D], velocity: [f32; D]) -> Self {
        let (spin, damping, angular_damping) = (0.0, 0.0, 0.0);
        let (radius, restitution, friction) = (0.25, 0.6, 0.5);
        let (fixed_rotation, half_extents) = (false, None);
        Self {
            from,
            velocity,
            radius,
            spin,
            damping,
            angular_damping,
            restitution,
            friction,
            fixed_rotation,
            half_extents,
        }
    }

    /// The ball as the prediction is told of it.
    pub fn shot(&self) -> Shot<f64, D> {
        let shot = Shot::new(self.from.map(f64::from), self.velocity.map(f64::from))
            .spin(self.spin.into())
            .damping(self.damping.into())
            .angular_damping(self.angular_damping.into())
            .restitution(self.restitution.into())
            .friction(self.friction.into())
            .fixed_rotation(self.fixed_rotation);
        match self.half_extents {
            Some(half) => shot.half_extents(half.map(f64::from)),
            None => shot.radius(self.radius.into()),
        }
    }

    pub(crate) fn kept_per_second(&self) -> f64 {
        (-f64::from(self.damping)).exp()
    }
}

/// A ball among colliders.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields are named as in `bolas`")]
pub struct Level<const D: usize> {
    pub gravity: [f32; D],
    pub dt: f32,
    /// For Box2D 3 and Rapier.
    pub substeps: usize,
    /// Whether the engine may put the ball to sleep.
    pub sleeps: bool,
    /// Whether an engine that sweeps by default does so.
    pub continuous: bool,
    /// For Box2D and Jolt.
    pub rebound_threshold: Option<f32>,
    pub colliders: Vec<Collider<D>>,
    pub ball: Ball<D>,
    /// Where a second ball like it rests. Only Rapier and Box2D have one.
    pub resting: Option<[f32; D]>,
}

impl<const D: usize> Level<D> {
    /// Empty, at 60 Hz with four sub-steps, with a gravity of 10 down y.
    pub fn new(ball: Ball<D>) -> Self {
        let gravity = std::array::from_fn(|axis| if axis == 1 { -10.0 } else { 0.0 });
        let (sleeps, continuous, rebound_threshold, colliders) = (true, true, None, Vec::new());
        Self {
            gravity,
            dt: 1.0 / 60.0,
            substeps: 4,
            sleeps,
            continuous,
            rebound_threshold,
            colliders,
            ball,
            resting: None,
        }
    }

    /// The resting ball if there is one, and then the one that is launched.
    pub(crate) fn balls(&self) -> impl Iterator<Item = Ball<D>> {
        let resting =
            self.resting.map(|from| Ball { from, velocity: [0.0; D], spin: 0.0, ..self.ball });
        resting.into_iter().chain([self.ball])
    }

    /// The same level with every length multiplied.
    pub fn scaled(mut self, factor: f32) -> Self {
        let scale = |vector: &mut [f32; D]| *vector = vector.map(|part| part * factor);
        let Ball { from, velocity, radius, half_extents, .. } = &mut self.ball;
        [from, velocity, &mut self.gravity].into_iter().chain(half_extents).for_each(scale);
        *radius *= factor;
        for Collider { shape, center, velocity, .. } in &mut self.colliders {
            [center, velocity].into_iter().for_each(scale);
            match shape {
                Shape::Ball(radius) => *radius *= factor,
                Shape::Cuboid(half) => scale(half),
                Shape::Capsule(half, radius) => {
                    (*half, *radius) = (*half * factor, *radius * factor)
                }
                Shape::Polygon(points) | Shape::Chain(points) => points.iter_mut().for_each(scale),
                Shape::Plane => {}
            }
        }
        self
    }

    /// An engine with the level's settings, as the prediction is told of it.
    pub fn engine(&self, name: &str) -> Engine<D> {
        let engine = Engine::named(name).expect("a known engine");
        let substeps = if engine.info().substeps() > 1 { self.substeps } else { 1 };
        let engine = engine.gravity(self.gravity).dt(self.dt).substeps(substeps);
        let engine = if self.continuous { engine } else { engine.continuous(false) };
        self.rebound_threshold.map_or(engine, |speed| engine.rebound_threshold(speed))
    }

    /// The colliders, for the prediction.
    pub fn obstacles(&self) -> Obstacles<D> {
        let mut obstacles = Obstacles::new();
        for collider in &self.colliders {
            obstacles.add(&collider.obstacle()).expect("a valid collider");
        }
        if let Some(center) = self.resting {
            obstacles
                .add(&Obstacle::ball(center, self.ball.radius).dynamic(true))
                .expect("a valid ball");
        }
        obstacles
    }
}

/// A running engine with a ball in it.
pub(crate) trait Simulation<const D: usize> {
    /// Position and velocity.
    fn ball(&self) -> [[f64; D]; 2];
    /// The position of the ball that was resting.
    fn struck(&self) -> Option<[f64; D]> {
        None
    }
    /// Takes a step with a force on the ball that gives it this acceleration.
    fn step(&mut self, acceleration: [f64; D]);
}

/// A real engine.
#[derive(Clone, Copy, Debug)]
pub struct LiveEngine<const D: usize> {
    /// Its name in `bolas`.
    pub name: &'static str,
    pub(crate) build: fn(&Level<D>) -> Box<dyn Simulation<D>>,
}

impl<const D: usize> LiveEngine<D> {
    /// The engine as the prediction is told of it.
    pub fn engine(&self, level: &Level<D>) -> Engine<D> {
        level.engine(self.name)
    }

    /// The ball as the prediction is told of it.
    pub fn shot(&self, ball: &Ball<D>) -> Shot<f64, D> {
        if self.name == "chipmunk" {
            ball.shot().damping(ball.kept_per_second())
        } else {
            ball.shot()
        }
    }

    /// The real ball's positions after 0 to `steps` steps.
    pub fn fly(&self, level: &Level<D>, steps: usize) -> Vec<[f64; D]> {
        self.fly_with(level, steps, |_, _| [0.0; D])
    }

    /// The positions of the ball that was resting, after 0 to `steps` steps.
    pub fn fly_struck(&self, level: &Level<D>, steps: usize) -> Vec<[f64; D]> {
        let mut simulation = (self.build)(level);
        let position = |step| {
            if step > 0 {
                simulation.step([0.0; D]);
            }
            simulation.struck()
        };
        (0..=steps).map_while(position).collect()
    }

    /// The same, with a force: an acceleration from the position and velocity before each step.
    pub fn fly_with(
        &self,
        level: &Level<D>,
        steps: usize,
        force: impl Fn([f64; D], [f64; D]) -> [f64; D],
    ) -> Vec<[f64; D]> {
        let mut simulation = (self.build)(level);
        let mut positions = vec![simulation.ball()[0]];
        for _ in 0..steps {
            let [position, velocity] = simulation.ball();
            simulation.step(force(position, velocity));
            positions.push(simulation.ball()[0]);
        }
        positions
    }
}

/// Box2D and Chipmunk have no half-space, so a box of this half size stands in for it.
pub(crate) const PLANE_HALF: f32 = 64.0;

/// The corners of the shapes that a 2D engine holds as polygons.
pub(crate) fn outline(shape: &Shape<2>) -> Option<Vec<[f32; 2]>> {
    let rectangle = |x: f32, low: f32, high: f32| vec![[-x, low], [x, low], [x, high], [-x, high]];
    match shape {
        Shape::Cuboid([x, y]) => Some(rectangle(*x, -y, *y)),
        Shape::Plane => Some(rectangle(PLANE_HALF, -PLANE_HALF, 0.0)),
        Shape::Polygon(points) => Some(points.clone()),
        _ => None,
    }
}

/// A chain with one more point in line at each end, which Box2D needs and does not collide with.
pub(crate) fn with_ghosts(points: &[[f32; 2]]) -> Vec<[f32; 2]> {
    let beyond = |end: [f32; 2], next: [f32; 2]| [2.0 * end[0] - next[0], 2.0 * end[1] - next[1]];
    let last = points.len() - 1;
    [&[beyond(points[0], points[1])], points, &[beyond(points[last], points[last - 1])]].concat()
}
