//! The definition of a cloth.

use crate::common::error::Result;
use crate::common::math::to_vec;
use crate::common::obstacles::Layers;
use crate::common::shape::Pose;
use crate::soft::model::ids::AnchorId;
use crate::soft::model::material::ParticleMaterial;
use glam::Vec3;

pub(super) const MOST_VERTICES: usize = 1 << 22;
/// Of all the faces together.
pub(super) const MOST_CORNERS: usize = 1 << 25;

/// A sheet of particles that does not stretch. Add it with
/// [`World::add_cloth`](crate::World::add_cloth), which checks it.
///
/// Settings name vertices, which count from 0, or from -1 at the end. Stretch, shear, bend and
/// the air mean the same at any resolution and any step. A cloth's size is the side of a square
/// of its area.
///
/// ```
/// use bolas::Cloth;
/// let curtain = Cloth::grid([0.0, 2.0, 0.0], [2.0, 0.0, 0.0], [0.0, -2.0, 0.0], [32, 32])
///     .pin_top_edge()
///     .silk();
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
/// let pennant = Cloth::mesh(corners, [[0, 1, 2]]).pins([0, 2]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Cloth<const D: usize>(pub(crate) ClothDef);

/// Settings that suit a garment on a character who runs, for [`Cloth::preset`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClothPreset {
    /// It keeps its modelled flare, slides off the legs, and falls back as soon as they stop.
    Skirt,
    /// It streams out behind, and stays off the head in a sudden turn or stop.
    Cape,
}

/// The settings of a [`Cloth`], with no dimension.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ClothDef {
    pub(super) outline: ClothOutline,
    pub(super) uvs: Option<Vec<[f32; 2]>>,
    pub(super) weld: Option<f32>,
    pub(super) mass: f32,
    pub(super) pins: Pins,
    pub(super) weights: Vec<(i32, f32)>,
    pub(super) radius: Option<f32>,
    pub(super) material: ParticleMaterial,
    pub(super) drag: Drag,
    pub(super) lift: f32,
    pub(super) layers: Result<Layers>,
    pub(super) compliance: f32,
    pub(super) shear: f32,
    pub(super) bend: f32,
    pub(super) internal_damping: f32,
    pub(super) pose: f32,
    pub(super) max_distances: Distances,
    pub(super) backstops: Distances,
    pub(super) break_force: f32,
    pub(super) max_passes: usize,
    pub(super) hits_itself: bool,
    pub(super) hits_ropes: bool,
    pub(super) hits_cloth: bool,
    pub(crate) anchor: Option<AnchorId>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ClothOutline {
    Grid {
        origin: Vec3,
        across: Vec3,
        down: Vec3,
        resolution: [usize; 2],
    },
    /// Face i's corners end at `ends[i]`.
    Mesh {
        vertices: Vec<Vec3>,
        corners: Vec<u32>,
        ends: Vec<u32>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Pins {
    Listed(Vec<i32>),
    TopEdge,
    TopCorners,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Drag {
    PerLength(f32),
    PerSize(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Distances {
    All(f32),
    Each(Vec<f32>),
}

impl<const D: usize> Cloth<D> {
    /// A parallelogram from a corner and its two sides. `resolution` counts the vertices across and
    /// down, at least 2 each; a vertex's index is `row * across + column`.
    pub fn grid(
        origin: impl Into<[f32; D]>,
        across: impl Into<[f32; D]>,
        down: impl Into<[f32; D]>,
        resolution: [usize; 2],
    ) -> Self {
        let (origin, across, down) = (to_vec(origin), to_vec(across), to_vec(down));
        Self::with(ClothOutline::Grid { origin, across, down, resolution })
    }

    /// Any mesh, at rest in the shape that it is given. Each face lists its vertices in order.
    ///
    /// Vertices in one place, as at a UV seam, are [welded](Self::weld) into one particle. Faces
    /// with no area and repeats of a face are [skipped](crate::ClothView::skipped_faces). Any
    /// number of faces may share an edge. A vertex in no face is pinned where it is.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<[f32; D]>>,
        faces: impl IntoIterator<Item = impl IntoIterator<Item = u32>>,
    ) -> Self {
        let vertices = vertices.into_iter().take(MOST_VERTICES + 1).map(to_vec).collect();
        let (mut corners, mut ends) = (Vec::new(), Vec::new());
        for face in faces {
            corners.extend(face.into_iter().take(MOST_CORNERS + 1 - corners.len()));
            ends.push(corners.len() as u32);
            if corners.len().max(ends.len()) > MOST_CORNERS {
                break;
            }
        }
        Self::with(ClothOutline::Mesh { vertices, corners, ends })
    }

    fn with(outline: ClothOutline) -> Self {
        Self(ClothDef {
            outline,
            uvs: None,
            weld: None,
            mass: 1.0,
            pins: Pins::Listed(Vec::new()),
            weights: Vec::new(),
            radius: None,
            material: ParticleMaterial { damping: 0.7, ..ParticleMaterial::DEFAULT },
            drag: Drag::PerSize(2.0),
            lift: 1.0,
            layers: Ok(Layers::ALL),
            compliance: 0.0,
            shear: 0.7,
            bend: 0.015,
            internal_damping: 0.8,
            pose: 0.0,
            max_distances: Distances::All(f32::INFINITY),
            backstops: Distances::All(f32::INFINITY),
            break_force: f32::INFINITY,
            max_passes: usize::MAX,
            hits_itself: false,
            hits_ropes: false,
            hits_cloth: false,
            anchor: None,
        })
    }

    /// The same cloth in the world, if it was defined in this frame.
    pub(crate) fn out_of(mut self, frame: &Pose) -> Self {
        let place = |point: &mut Vec3| *point = frame.world(point.as_dvec3()).as_vec3();
        match &mut self.0.outline {
            ClothOutline::Grid { origin, across, down, .. } => {
                place(origin);
                [*across, *down] =
                    [*across, *down].map(|side| frame.turn(side.as_dvec3()).as_vec3());
            }
            ClothOutline::Mesh { vertices, .. } => vertices.iter_mut().for_each(place),
        }
        self
    }

    /// Sets `shear`, `bend` and `drag` for something fine and light, that floats and clings.
    pub fn silk(self) -> Self {
        Self(ClothDef { shear: 0.4, bend: 0.01, drag: Drag::PerSize(6.0), ..self.0 })
    }

    /// Sets `shear`, `bend` and `drag` for a sail or a tent, that hangs in broad folds.
    pub fn canvas(self) -> Self {
        Self(ClothDef { shear: 1.5, bend: 0.04, drag: Drag::PerSize(1.0), ..self.0 })
    }

    /// Sets `shear`, `bend` and `drag` for a hide, that keeps much of its shape and ignores a breeze.
    pub fn leather(self) -> Self {
        Self(ClothDef { shear: 4.0, bend: 0.12, drag: Drag::PerSize(0.3), ..self.0 })
    }

    /// Sets `pose`, `shear`, `bend`, `damping`, `drag` and `friction` for a garment. Give it an
    /// [`anchor`](Self::anchor) too, so that its pose follows the character.
    pub fn preset(self, preset: ClothPreset) -> Self {
        // With more shear, a skirt is more often left caught on a thigh.
        let [pose, shear, bend, damping, drag, friction] = match preset {
            ClothPreset::Skirt => [2.0, 0.3, 0.04, 0.7, 1.0, 0.02],
            ClothPreset::Cape => [0.8, 0.7, 0.015, 1.5, 2.0, 0.05],
        };
        let fabric = ClothDef { pose, shear, bend, drag: Drag::PerSize(drag), ..self.0 };
        Self(fabric).damping(damping).friction(friction)
    }

    /// Texture coordinates, one pair for each vertex. Default: 0 to 1 across and down a grid, and
    /// 0 on a mesh.
    pub fn uvs(mut self, uvs: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        self.0.uvs = Some(uvs.into_iter().take(MOST_VERTICES + 1).map(Into::into).collect());
        self
    }

    /// A mesh's vertices within this distance are one particle. Default: 1/100,000 of its extent.
    pub fn weld(mut self, distance: f32) -> Self {
        self.0.weld = Some(distance);
        self
    }

    /// The whole cloth's mass, without weights, shared out by area. Default 1.
    pub fn mass(mut self, mass: f32) -> Self {
        self.0.mass = mass;
        self
    }

    /// The vertices that are held in place. Default: none.
    pub fn pins(mut self, vertices: impl IntoIterator<Item = i32>) -> Self {
        self.0.pins = Pins::Listed(vertices.into_iter().take(MOST_VERTICES).collect());
        self
    }

    /// Makes a grid's pins its first row.
    pub fn pin_top_edge(mut self) -> Self {
        self.0.pins = Pins::TopEdge;
        self
    }

    /// Makes a grid's pins the two ends of its first row.
    pub fn pin_top_corners(mut self) -> Self {
        self.0.pins = Pins::TopCorners;
        self
    }

    /// Adds mass at a vertex.
    pub fn weight(mut self, at: i32, mass: f32) -> Self {
        self.0.weights.push((at, mass));
        self
    }

    /// Half its thickness, for collisions. Default: 1/250 of its size.
    pub fn radius(mut self, radius: f32) -> Self {
        self.0.radius = Some(radius);
        self
    }

    /// How quickly its velocity approaches the wind's, per second. Default 0.7.
    pub fn damping(mut self, per_second: f32) -> Self {
        self.0.material.damping = per_second;
        self
    }

    /// Air resistance: a face that meets the air squarely at `u` slows by `drag u²`, and one that
    /// meets it edge on by 3% of that. Default: 2 over its size. 0 turns off `lift` too.
    ///
    /// In 2D it acts in every direction, as on a [rope](crate::Rope::drag), and is 0 unless set.
    pub fn drag(mut self, per_length: f32) -> Self {
        self.0.drag = Drag::PerLength(per_length);
        self
    }

    /// How hard a slanting face is pushed across the flow, from 0 to 2. Default 1: as a flat plate.
    /// It makes a flag flap and a sheet glide.
    pub fn lift(mut self, share: f32) -> Self {
        self.0.lift = share;
        self
    }

    /// How quickly a wave as long as the cloth dies away, per second; shorter ripples die faster.
    /// Default 0.8. It acts between neighbours, so it does not slow a cloth that moves as a whole.
    pub fn internal_damping(mut self, per_second: f32) -> Self {
        self.0.internal_damping = per_second;
        self
    }

    /// How far a square piece, of any size, stretches for each newton. Default 0: not at all.
    pub fn compliance(mut self, length_per_force: f32) -> Self {
        self.0.compliance = length_per_force;
        self
    }

    /// Resistance to squares becoming diamonds: how many times a second it would sway within its
    /// own plane if held by one edge, with no gravity. Default 0.7. At 0 it is a net.
    ///
    /// It acts in faces of four or more corners. Triangles that do not stretch cannot shear.
    pub fn shear(mut self, hertz: f32) -> Self {
        self.0.shear = hertz;
        self
    }

    /// Resistance to bending away from its first shape: how many times a second it would wag if
    /// clamped by one edge, with no gravity. Default 0.015, which only rounds its creases. Card is
    /// about 1, and 0 is a third faster.
    pub fn bend(mut self, hertz: f32) -> Self {
        self.0.bend = hertz;
        self
    }

    /// Fixes its pins to an anchor, so that they move and turn with it.
    pub fn anchor(mut self, anchor: AnchorId) -> Self {
        self.0.anchor = Some(anchor);
        self
    }

    /// A soft pull toward its pose: how many times a second a particle would swing about its place
    /// there. Default 0: none. Gravity holds it `g / (2π hertz)²` away, unless its edges bear that.
    ///
    /// The pose is its first shape, riding on its anchor if it has one, until
    /// [`World::move_pose`](crate::World::move_pose) gives another.
    pub fn pose(mut self, hertz: f32) -> Self {
        self.0.pose = hertz;
        self
    }

    /// How far any particle may be from its place in the [pose](Self::pose). Default: any distance.
    /// The limit gives way where an obstacle pushes the cloth past it.
    pub fn max_distance(mut self, distance: f32) -> Self {
        self.0.max_distances = Distances::All(distance);
        self
    }

    /// A [`max_distance`](Self::max_distance) for each vertex. 0 pins it, and infinity frees it.
    pub fn max_distances(mut self, distances: impl IntoIterator<Item = f32>) -> Self {
        self.0.max_distances =
            Distances::Each(distances.into_iter().take(MOST_VERTICES + 1).collect());
        self
    }

    /// How far any particle may go behind its place in the [pose](Self::pose), against the pose's
    /// normal there. It keeps clothes out of a body that has no colliders. Default: any distance.
    ///
    /// The front of a face is the side from which its corners run anticlockwise. It needs 3D.
    pub fn backstop(mut self, distance: f32) -> Self {
        self.0.backstops = Distances::All(distance);
        self
    }

    /// A [`backstop`](Self::backstop) for each vertex. Infinity frees it.
    pub fn backstops(mut self, distances: impl IntoIterator<Item = f32>) -> Self {
        self.0.backstops = Distances::Each(distances.into_iter().take(MOST_VERTICES + 1).collect());
        self
    }

    /// Coulomb's coefficient against obstacles and itself. Default 0.4. Where an obstacle has its
    /// own, the pair uses their geometric mean.
    pub fn friction(mut self, friction: f32) -> Self {
        self.0.material.friction = friction;
        self
    }

    /// The obstacle layers that it hits. Default: all.
    pub fn layers(mut self, layers: impl IntoIterator<Item = u32>) -> Self {
        self.0.layers = Layers::of(layers);
        self
    }

    /// Whether it collides with itself. Its layers then lie about an edge's length apart. Default
    /// `false`, which is several times faster.
    pub fn hits_itself(mut self, hits: bool) -> Self {
        self.0.hits_itself = hits;
        self
    }

    /// Whether it collides with the ropes that have [`hits_ropes`](crate::Rope::hits_ropes).
    /// Default `false`.
    pub fn hits_ropes(mut self, hits: bool) -> Self {
        self.0.hits_ropes = hits;
        self
    }

    /// Whether it collides with the other cloths that have `hits_cloth`. They then lie at least a
    /// quarter of an edge's length apart. Default `false`.
    pub fn hits_cloth(mut self, hits: bool) -> Self {
        self.0.hits_cloth = hits;
        self
    }

    /// The tension in one edge, averaged over a step, above which it tears. Default: never.
    pub fn break_force(mut self, force: f32) -> Self {
        self.0.break_force = force;
        self
    }

    /// The most [passes](crate::StepCost::passes) that a step may spend on it, from 1. Default: as
    /// many as it needs. With fewer it is softer and less exact. Things that are joined share the
    /// lowest cap among them.
    pub fn max_passes(mut self, passes: usize) -> Self {
        self.0.max_passes = passes;
        self
    }

    /// Whether it stops being stepped while it is at rest. Default `true`.
    pub fn sleeps(mut self, sleeps: bool) -> Self {
        self.0.material.sleeps = sleeps;
        self
    }
}
