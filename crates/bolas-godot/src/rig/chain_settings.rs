//! `BoneChainSettings`.

use bolas::{BoneChain, ChainPreset, Linking};
use godot::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i32)]
pub(crate) enum Preset {
    Hair,
    Ponytail,
    #[default]
    Tail,
    Skirt,
    Cape,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i32)]
pub(crate) enum Links {
    #[default]
    Preset,
    Apart,
    Row,
    Ring,
}

/// How bone chains swing. Any number of `BoneChainSimulator3D` nodes can share one.
///
/// Pick a `preset`, which looks right on a running character as it is. Each list that you fill in then replaces the preset's values. A list runs evenly from the root to the tip, and one number holds for the whole chain.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub(crate) struct BoneChainSettings {
    /// What the chains are: `HAIR`, `PONYTAIL`, `TAIL`, `SKIRT` or `CAPE`.
    #[export]
    preset: Preset,
    /// The share of gravity that the chains feel. An artist's pose already hangs, so with 0 they rest in the animated pose.
    #[export(range = (0.0, 2.0, 0.01))]
    gravity_share: f32,
    /// The length of a bone that has no child, as a multiple of its parent's. Use 0 if the rig has end bones.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    tip: f32,
    /// How much the chains grip what they touch.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[init(val = 0.1)]
    friction: f32,

    /// How many times a second a chain would swing about its animated pose. Hair is about 3.
    #[export_group(name = "Overrides")]
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "3/1:0,10,0.01,or_greater,suffix:Hz")]
    stiffness: PackedFloat32Array,
    /// How quickly that swing dies. With 0 it never does, and with 1 it does not overshoot.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "3/1:0,2,0.01")]
    damping_ratio: PackedFloat32Array,
    /// The degrees by which a bone may leave its animated direction.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "3/1:0,180,0.1,degrees")]
    angle_limit: PackedFloat32Array,
    /// Half a chain's thickness, for collisions.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "3/1:0,0.5,0.001,or_greater,suffix:m")]
    radius: PackedFloat32Array,
    /// How quickly the air slows a chain, per second, which makes it trail at a run. With -1 it is the preset's.
    #[export(range = (-1.0, 5.0, 0.01, or_greater))]
    #[init(val = -1.0)]
    damping: f32,
    /// How the chains are linked sideways, in the order of their roots. A cape is a row, and a skirt is a ring.
    #[export]
    linking: Links,
}

#[godot_api]
impl BoneChainSettings {
    /// Many fine strands, which stay close to their pose.
    #[constant]
    const HAIR: i32 = Preset::Hair as i32;
    /// One thick bunch, which swings widely.
    #[constant]
    const PONYTAIL: i32 = Preset::Ponytail as i32;
    /// A tail or an ear, which is stiff at its root.
    #[constant]
    const TAIL: i32 = Preset::Tail as i32;
    /// Chains that are linked in a ring around the legs.
    #[constant]
    const SKIRT: i32 = Preset::Skirt as i32;
    /// Chains that are linked in a row, and stream out behind.
    #[constant]
    const CAPE: i32 = Preset::Cape as i32;
}

impl BoneChainSettings {
    /// A chain with no roots yet. The second part differs whenever a change needs new chains.
    pub(super) fn chain(&self) -> (BoneChain, [f32; 3]) {
        let preset = match self.preset {
            Preset::Hair => ChainPreset::Hair,
            Preset::Ponytail => ChainPreset::Ponytail,
            Preset::Tail => ChainPreset::Tail,
            Preset::Skirt => ChainPreset::Skirt,
            Preset::Cape => ChainPreset::Cape,
        };
        let mut chain = BoneChain::new([])
            .preset(preset)
            .gravity_share(self.gravity_share)
            .tip(self.tip)
            .friction(self.friction);
        type Setter = fn(BoneChain, Vec<f32>) -> BoneChain;
        let lists: [(_, Setter); 4] = [
            (&self.stiffness, BoneChain::stiffness),
            (&self.damping_ratio, BoneChain::damping_ratio),
            (&self.angle_limit, BoneChain::angle_limit),
            (&self.radius, BoneChain::radius),
        ];
        for (list, set) in lists.into_iter().filter(|(list, _)| !list.is_empty()) {
            chain = set(chain, list.to_vec());
        }
        if !(-1.0..0.0).contains(&self.damping) {
            chain = chain.damping(self.damping);
        }
        let chain = match self.linking {
            Links::Preset => chain,
            Links::Apart => chain.linking(Linking::Apart),
            Links::Row => chain.linking(Linking::Row),
            Links::Ring => chain.linking(Linking::Ring),
        };
        (chain, [self.preset as u8 as f32, self.linking as u8 as f32, self.tip])
    }
}
