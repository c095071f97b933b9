//! The results of characters.

use super::cloths::{ClothFrame, ClothRecord};
use super::points::Points;
use crate::model::Surface;
use glam::DAffine3;
use serde::Serialize;
use std::sync::{Arc, OnceLock};

/// A model's vertices in all frames that a picture may hold. A larger one is drawn as its skeleton.
const MOST_DRAWN_POINTS: usize = 20_000_000;

/// One `[[character]]` through a run, as its chains have turned it.
#[derive(Debug, Default, Serialize)]
pub struct CharacterRecord {
    /// Its label.
    pub name: Option<String>,
    /// The name of each node in its file.
    pub bones: Vec<String>,
    /// Each bone's parent.
    pub parents: Vec<Option<usize>>,
    /// For each recorded frame, each bone's position.
    pub frames: Vec<Points<f32>>,
    /// For each recorded frame, each bone's rotation in its parent's axes.
    pub rotations: Vec<Vec<[f32; 4]>>,
    #[serde(skip)]
    pub(crate) matrices: Vec<Vec<DAffine3>>,
    #[serde(skip)]
    pub(crate) surface: Arc<Surface>,
    #[serde(skip)]
    pub(crate) skin: OnceLock<Option<ClothRecord>>,
}

impl CharacterRecord {
    /// Its meshes in each frame, if it has any that can be drawn. Only a picture needs them, so they
    /// are deformed when they are first asked for.
    pub fn skin(&self) -> Option<&ClothRecord> {
        let deform = || {
            let triangles: Arc<[[u32; 3]]> = self.surface.triangles[..].into();
            let frame = |bones: &Vec<DAffine3>| ClothFrame {
                positions: self.surface.deformed(bones).collect(),
                velocities: std::iter::empty::<[f32; 3]>().collect(),
                triangles: triangles.clone(),
                pins: Vec::new(),
            };
            let fits = self.surface.vertex_count() * self.matrices.len() <= MOST_DRAWN_POINTS;
            (fits && !triangles.is_empty()).then(|| ClothRecord {
                name: self.name.clone(),
                frames: self.matrices.iter().map(frame).collect(),
                ..ClothRecord::default()
            })
        };
        self.skin.get_or_init(deform).as_ref()
    }
}
