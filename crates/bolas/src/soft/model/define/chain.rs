//! The definition of a bone chain.

use crate::common::error::Result;
use crate::common::obstacles::Layers;
use crate::soft::model::character::MOST_BONES;

pub(super) const MOST_KEYS: usize = 64;

/// Bones that follow their animation with lag and swing: hair, a tail, ears or a skirt. Add it with
/// [`World::add_chain`](crate::World::add_chain), which checks it.
///
/// A setting that takes a list varies from root to tip. Its values are spread evenly along the
/// bones, so one value is for all of them and two are for the root and the tip.
///
/// ```
/// use bolas::{BoneChain, ChainPreset};
/// let braid = BoneChain::new([7]).preset(ChainPreset::Ponytail).radius([0.04, 0.01]);
/// let skirt = BoneChain::new([20, 24, 28, 32, 36, 40]).preset(ChainPreset::Skirt);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct BoneChain {
    pub(super) roots: Vec<usize>,
    pub(super) linking: Linking,
    pub(super) tip: f32,
    pub(super) mass: f32,
    pub(super) stiffness: Vec<f32>,
    pub(super) damping_ratio: Vec<f32>,
    pub(super) angle_limit: Vec<f32>,
    pub(super) radius: Radius,
    pub(super) gravity_share: f32,
    pub(super) damping: f32,
    pub(super) friction: f32,
    pub(super) layers: Result<Layers>,
    pub(super) hits_ropes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Radius {
    Lengths(Vec<f32>),
    /// At the root and at the tip, as fractions of the distance between them along the bones.
    Fractions([f32; 2]),
}

/// Settings for a [`BoneChain`] that look right on a running character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChainPreset {
    /// Thin locks that keep near their style.
    Hair,
    /// A thick, loose length of hair that swings widely.
    Ponytail,
    /// A springy tail, which is the default.
    Tail,
    /// Chains that are linked in a [ring](Linking::Ring), and that legs push aside.
    Skirt,
    /// Chains that are linked in a [row](Linking::Row), and that trail in the air.
    Cape,
}

/// How the roots of a [`BoneChain`] are linked sideways, in the order in which they are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Linking {
    /// Each swings by itself.
    #[default]
    Apart,
    /// Each is linked to the next. The links do not stretch, and the sheet between them collides.
    Row,
    /// As in a row, and the last is linked to the first.
    Ring,
}

fn keys(values: impl IntoIterator<Item = f32>) -> Vec<f32> {
    values.into_iter().take(MOST_KEYS + 1).collect()
}

impl BoneChain {
    /// The bones of a character that swing: each of these roots, and all that descends from it.
    /// They may branch, and have any lengths.
    pub fn new(roots: impl IntoIterator<Item = usize>) -> Self {
        let chain = Self {
            roots: Vec::new(),
            linking: Linking::Apart,
            tip: 1.0,
            mass: 0.1,
            stiffness: Vec::new(),
            damping_ratio: Vec::new(),
            angle_limit: Vec::new(),
            radius: Radius::Lengths(Vec::new()),
            gravity_share: 0.0,
            damping: 0.0,
            friction: 0.1,
            layers: Ok(Layers::ALL),
            hits_ropes: false,
        };
        chain.roots(roots).preset(ChainPreset::Tail)
    }

    /// Other roots, so that one definition can serve several rigs.
    pub fn roots(self, roots: impl IntoIterator<Item = usize>) -> Self {
        Self { roots: roots.into_iter().take(MOST_BONES + 1).collect(), ..self }
    }

    /// Sets its stiffness, damping, angle limit, radius and linking. Call it before any of those.
    pub fn preset(self, preset: ChainPreset) -> Self {
        let (stiffness, damping_ratio, angle_limit, radius, damping, linking) = match preset {
            ChainPreset::Hair => ([4.0, 2.5], 0.4, [25.0, 65.0], [0.01, 0.01], 1.5, Linking::Apart),
            ChainPreset::Ponytail => {
                ([2.0, 1.2], 0.3, [55.0, 95.0], [0.06, 0.03], 1.0, Linking::Apart)
            }
            ChainPreset::Tail => {
                ([3.0, 1.5], 0.35, [35.0, 80.0], [0.05, 0.03], 0.3, Linking::Apart)
            }
            ChainPreset::Skirt => ([2.5, 2.0], 0.4, [85.0, 85.0], [0.03, 0.03], 0.5, Linking::Ring),
            ChainPreset::Cape => {
                ([1.2, 0.6], 0.25, [65.0, 90.0], [0.015, 0.015], 1.5, Linking::Row)
            }
        };
        Self { radius: Radius::Fractions(radius), damping, linking, ..self }
            .stiffness(stiffness)
            .damping_ratio([damping_ratio])
            .angle_limit(angle_limit)
    }

    /// The pull of each bone toward its animated direction: how many times a second the chain would
    /// swing about its pose. It means the same for any number and length of bones.
    pub fn stiffness(self, hertz: impl IntoIterator<Item = f32>) -> Self {
        Self { stiffness: keys(hertz), ..self }
    }

    /// How quickly that swing dies away. At 0 it does not, and at 1 it returns without overshooting.
    pub fn damping_ratio(self, ratios: impl IntoIterator<Item = f32>) -> Self {
        Self { damping_ratio: keys(ratios), ..self }
    }

    /// The degrees by which a bone may leave its animated direction, from 0 to 180. A collider can
    /// push it further.
    pub fn angle_limit(self, degrees: impl IntoIterator<Item = f32>) -> Self {
        Self { angle_limit: keys(degrees), ..self }
    }

    /// Half its thickness, for collisions. A preset sets it in proportion to the chain's length.
    pub fn radius(self, radii: impl IntoIterator<Item = f32>) -> Self {
        Self { radius: Radius::Lengths(keys(radii)), ..self }
    }

    /// The fraction of gravity that it feels, from 0 to 10. Default 0: at rest it holds its pose.
    pub fn gravity_share(self, share: f32) -> Self {
        Self { gravity_share: share, ..self }
    }

    /// How quickly its velocity approaches the wind's, per second. This makes it trail at a run.
    pub fn damping(self, per_second: f32) -> Self {
        Self { damping: per_second, ..self }
    }

    /// How its roots are linked sideways.
    pub fn linking(self, linking: Linking) -> Self {
        Self { linking, ..self }
    }

    /// The length of a bone that has no child, as a multiple of its parent's. Default 1. Use 0 if
    /// the rig has end bones, which only mark a tip.
    pub fn tip(self, multiple: f32) -> Self {
        Self { tip: multiple, ..self }
    }

    /// The mass of all its bones together. Default 0.1. It matters only to what the chain pushes.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Coulomb's coefficient against obstacles, ropes and cloth. Default 0.1.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The obstacle layers that it hits. Default: all.
    pub fn layers(self, layers: impl IntoIterator<Item = u32>) -> Self {
        Self { layers: Layers::of(layers), ..self }
    }

    /// Whether it collides with ropes, chains and cloth that hit ropes. Default `false`.
    pub fn hits_ropes(self, hits: bool) -> Self {
        Self { hits_ropes: hits, ..self }
    }
}
