//! `[[character]]`: a glTF model that plays one of its animations.

use super::anchor::AnchorPlan;
use super::names::{Names, place_of};
use super::resources::Resources;
use crate::error::Result;
use crate::input::{Field, Origin};
use crate::model::{Clip, Joint, Skeleton, Surface};
use crate::pose::Pose;
use bolas::{Character, Detail, Placement};
use glam::{DAffine3, DVec3};
use std::sync::Arc;

const KEYS: &[&str] = &[
    "name",
    "file",
    "animation",
    "position",
    "scale",
    "anchor",
    "speed",
    "detail",
    "motion_share",
    "max_speed",
    "max_spin",
];
const DETAILS: [(&str, Detail); 3] =
    [("full", Detail::Full), ("distant", Detail::Distant), ("culled", Detail::Culled)];

#[derive(Debug)]
pub(crate) struct CharacterPlan<const D: usize> {
    pub(crate) name: Option<String>,
    pub(crate) definition: Character<D>,
    pub(crate) speed: f32,
    pub(crate) detail: Detail,
    /// The `[[anchor]]` that carries it.
    pub(crate) anchor: Option<usize>,
    pub(crate) skeleton: Skeleton,
    pub(crate) surface: Arc<Surface>,
    pub(crate) origin: Origin,
    clip: Clip,
    /// The file's own frame, on the anchor or in the world.
    position: DVec3,
    scale: f64,
}

pub(crate) fn placement<const D: usize>(joint: &Joint) -> Placement<D> {
    Pose::from_parts(joint.matrix.translation, joint.rotation).placement()
}

impl<const D: usize> CharacterPlan<D> {
    pub(crate) fn read(
        field: Field<'_>,
        names: &Names,
        anchors: &[AnchorPlan<D>],
        resources: &mut Resources<'_>,
    ) -> Result<Self> {
        let table = field.table(KEYS)?;
        let path = table.need("file")?;
        if D == 2 {
            return Err(table.fault("needs a 3D scene"));
        }
        let file = resources.open_model(path)?;
        let refused = |problem| path.fault(format_args!("is refused: it {problem}"));
        let (skeleton, clip) = (
            Skeleton::read(&file).map_err(refused)?,
            table.get("animation", |name| {
                Clip::read(&file, place_of("animation", name, &Clip::names(&file))?)
                    .map_err(refused)
            })?,
        );
        let clip = clip.unwrap_or_default();
        resources.spend(skeleton.names.len() + clip.channel_count(), table, "file")?;
        let mut plan = Self {
            name: table.name()?,
            definition: Character::new(std::iter::empty::<(_, [f32; D])>()),
            speed: table.get("speed", |own| Ok(own.number()? as f32))?.unwrap_or(1.0),
            detail: table.get("detail", |own| own.choice(&DETAILS))?.unwrap_or_default(),
            anchor: table.get("anchor", |anchor| names.find("anchor", anchor))?,
            surface: Surface::read(&file).map_err(refused)?.into(),
            skeleton,
            origin: table.origin(),
            clip,
            position: table.get("position", Field::vector::<3>)?.unwrap_or_default().into(),
            scale: table.get("scale", positive)?.unwrap_or(1.0),
        };
        let pose = plan.pose(anchors, 0.0, 0.0);
        if pose
            .iter()
            .any(|joint| !joint.matrix.is_finite() || joint.matrix.translation.length() > 1e8)
        {
            return Err(refused("has a bone that is not at any usable place".into()));
        }
        let character = Character::new(
            plan.skeleton.parents.iter().copied().zip(pose.iter().map(placement::<D>)),
        );
        let character =
            table.set(character, "motion_share", Field::amount, Character::motion_share)?;
        let character = table.set(character, "max_speed", Field::amount, Character::max_speed)?;
        plan.definition =
            table.set(character, "max_spin", Field::amount, |character, degrees| {
                character.max_spin(degrees.to_radians())
            })?;
        Ok(plan)
    }

    /// Each bone at `time`, with every teleport of its anchor up to `through` already applied.
    pub(crate) fn pose(&self, anchors: &[AnchorPlan<D>], time: f64, through: f64) -> Vec<Joint> {
        let own = Pose::new(self.position, DVec3::ZERO);
        let (position, rotation) =
            self.anchor.map_or(own, |at| anchors[at].pose(anchors, time, through) * own).parts();
        let matrix =
            DAffine3::from_scale_rotation_translation(DVec3::splat(self.scale), rotation, position);
        self.clip.pose(&self.skeleton, time * f64::from(self.speed), Joint { matrix, rotation })
    }
}

fn positive(field: Field<'_>) -> Result<f64> {
    Some(field.number()?)
        .filter(|&number| number > 0.0)
        .ok_or_else(|| field.fault("must be above 0"))
}
