//! What stands in a scene, as a picture needs it.

use super::points::Vector;

/// Everything that is drawn but is not a result.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    /// The `[picture]` table.
    pub picture: Picture,
    /// The `[[collider]]` tables.
    pub colliders: Vec<Collider>,
    /// The `[[planet]]` tables.
    pub planets: Vec<Planet>,
    /// The `[[region]]` tables.
    pub regions: Vec<Region>,
    /// The air's velocity, if the scene gives one.
    pub wind: Option<Vector>,
}

/// The scene's settings for the picture. Any that are absent are chosen automatically.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// The heading.
    pub title: Option<String>,
    /// What a length of 1 is called.
    pub unit: Option<String>,
    /// The unit vector, along an axis, that points up the page.
    pub up: Option<[f64; 3]>,
    /// Opposite corners of what is shown.
    pub view: Option<[Vector; 2]>,
    /// The camera's turn about `up`, in radians.
    pub yaw: Option<f64>,
    /// How far the camera looks down, in radians.
    pub pitch: Option<f64>,
    /// Whether to draw the forces on pins and colliders.
    pub forces: bool,
}

/// The shape of a collider or a region, before it is turned or moved.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields are the scene's keys")]
pub enum Outline {
    /// A circle or a sphere too: then `from` is `to`. `radii` has the radius at each.
    Capsule { from: Vector, to: Vector, radii: [f64; 2] },
    /// A box whose sides lie along the axes.
    Box { center: Vector, half_extents: Vector },
    /// A half-space that is solid on the side away from its normal.
    Plane { point: Vector, normal: Vector },
    /// Convex and solid.
    Polygon { points: Vec<Vector> },
    /// Thin segments.
    Chain { points: Vec<Vector> },
    /// The faces of a mesh, a heightfield or a hull.
    Faces { faces: Vec<Vec<[f64; 3]>> },
}

/// Something that shots hit.
#[derive(Clone, Debug)]
pub struct Collider {
    /// The label.
    pub name: Option<String>,
    /// Its shape.
    pub outline: Outline,
    /// Whether it keeps things inside its outline.
    pub inside: bool,
    /// How far the outline is grown all round.
    pub rounding: f64,
    /// The outline's centre.
    pub center: Vector,
    /// How it is turned about its centre: the axis times the angle in radians.
    pub turn: [f64; 3],
    /// The point that it spins about, which is its centre unless the scene says otherwise.
    pub pivot: Vector,
    /// The axis of its spin times radians per second.
    pub spin: [f64; 3],
    /// Where the pivot is, by time. It has one key if it stays put.
    pub route: Track,
    /// The anchor or body that it moves with, in place of following its route.
    pub carrier: Option<Carrier>,
}

/// What carries a collider, by its place among the scene's tables of its kind.
#[derive(Clone, Copy, Debug)]
pub enum Carrier {
    /// It is attached to an `[[anchor]]`.
    Anchor(usize),
    /// It is the shape of a `[[body]]`.
    Body(usize),
}

/// Something that pulls.
#[derive(Clone, Debug)]
pub struct Planet {
    /// The label.
    pub name: Option<String>,
    /// Its centre.
    pub position: Vector,
    /// The radius of its solid surface, or 0 if it has none.
    pub radius: f64,
    /// How far its pull reaches.
    pub range: Option<f64>,
}

/// A place with its own acceleration.
#[derive(Clone, Debug)]
pub struct Region {
    /// The label.
    pub name: Option<String>,
    /// Its shape.
    pub outline: Outline,
    /// The acceleration that it gives to things inside it.
    pub acceleration: Vector,
}

/// A motion that is straight between keys, and still before the first and after the last.
#[derive(Clone, Debug)]
pub struct Track {
    /// Times and positions. There is at least one, and the times rise.
    pub keys: Vec<(f64, [f64; 3])>,
}

impl Track {
    /// The position at `time`.
    pub fn at(&self, time: f64) -> [f64; 3] {
        let next = self.keys.partition_point(|&(key_time, _)| key_time <= time);
        let (start, from) = self.keys[next.saturating_sub(1)];
        let (end, to) = self.keys[next.min(self.keys.len() - 1)];
        let fraction = if end > start { (time - start) / (end - start) } else { 0.0 };
        std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
    }
}
