//! Gives a bone chain's particles the springs, radii and surface that its definition asks for.

use super::chain::{BoneChain, MOST_KEYS, Radius};
use crate::common::error::{Error, Result, check};
use crate::common::obstacles::Layers;
use crate::soft::model::chain::Strand;
use crate::soft::model::ids::ChainId;
use crate::soft::model::limits;
use crate::soft::model::material::ParticleMaterial;
use crate::soft::model::mount::BoneSpring;
use crate::soft::model::part::Part;
use crate::soft::model::state::State;
use crate::soft::model::store::Store;
use std::f32::consts::TAU;

fn check_keys(field: &'static str, keys: &[f32], most: f64) -> Result<()> {
    if check::count(field, keys.len(), MOST_KEYS)? == 0 {
        return Err(Error::invalid(field, "must have at least one value"));
    }
    keys.iter().try_for_each(|&key| check::within(field, key, 0.0, most).map(drop))
}

/// The value a fraction of the way along evenly spaced keys.
fn value_at(keys: &[f32], fraction: f32) -> f32 {
    let (place, last) = (fraction * (keys.len() - 1) as f32, keys.len() - 1);
    let before = (place as usize).min(last);
    keys[before] + (keys[(before + 1).min(last)] - keys[before]) * (place - before as f32)
}

impl BoneChain {
    pub(super) fn check_material(&self) -> Result<()> {
        check_keys("stiffness", &self.stiffness, 1e3)?;
        check_keys("damping_ratio", &self.damping_ratio, 100.0)?;
        check_keys("angle_limit", &self.angle_limit, 180.0)?;
        if let Radius::Lengths(radii) = &self.radius {
            check_keys("radius", radii, limits::LARGEST)?;
        }
        check::within("gravity_share", self.gravity_share, 0.0, 10.0)?;
        self.layers.clone()?;
        self.surface(ParticleMaterial::DEFAULT).checked().map(drop)
    }

    fn surface(&self, before: ParticleMaterial) -> ParticleMaterial {
        let layers = self.layers.clone().unwrap_or(Layers::ALL);
        ParticleMaterial { damping: self.damping, friction: self.friction, layers, ..before }
    }

    /// The spring of a bone that is a fraction of the way from the first bone to the last.
    fn spring(&self, moment: f32, fraction: f32) -> BoneSpring {
        let (rate, limit) =
            (TAU * value_at(&self.stiffness, fraction), value_at(&self.angle_limit, fraction));
        BoneSpring {
            moment,
            stiffness: rate * rate,
            damping: 2.0 * value_at(&self.damping_ratio, fraction) * rate,
            limit: if limit < 180.0 {
                libm::cosf(limit.to_radians())
            } else {
                BoneSpring::NO_LIMIT
            },
        }
    }

    /// The material must have been checked, and the strand must be [whole](Store::bones_of).
    pub(super) fn apply_material(&self, store: &mut Store, strand: &Strand) {
        let (part, mut first, mut thinnest) = (strand.part, 0, f32::MAX);
        let mut springs = vec![BoneSpring::NONE; strand.knuckles.len()];
        for run in strand.knuckles.chunk_by(|_, next| next.aimed.is_some()) {
            let (last, rest_pose) =
                (run.len() - 1, store.mount(part).map_or(&[][..], |own| &own.rest_pose));
            // Distances were measured when the chain was made, and it may have been scaled since.
            let length: f32 = rest_pose[first..=first + last]
                .windows(2)
                .map(|pair| pair[0].distance(pair[1]))
                .sum();
            let length = length * run[last].distance / (run[last].distance - run[0].distance);
            let mut moment = 0.0;
            for (index, knuckle) in run.iter().enumerate().rev() {
                let fraction = knuckle.distance / run[last].distance;
                let radius = match &self.radius {
                    Radius::Lengths(radii) => value_at(radii, fraction),
                    Radius::Fractions(ends) => value_at(ends, fraction) * length,
                };
                thinnest = thinnest.min(radius);
                let mass = store.particles_mut(part).update(first + index, |node| {
                    node.radius = radius;
                    node.mass
                });
                moment += mass * (knuckle.distance - run[0].distance);
                if let Some(start) = index.checked_sub(1).map(|before| run[before].distance) {
                    let fraction = start / run[last - 1].distance.max(f32::MIN_POSITIVE);
                    springs[first + index] =
                        self.spring(moment / (knuckle.distance - start), fraction);
                }
            }
            first += run.len();
        }
        match part {
            Part::Rope(key) => {
                let own = &mut store.rope_mut(key).properties;
                (own.radius, own.hits_ropes) = (thinnest, self.hits_ropes);
            }
            Part::Cloth(key) => {
                let own = store.cloth_mut(key);
                own.properties.radius = thinnest;
                (own.hits_ropes, own.hits_cloth) = (self.hits_ropes, self.hits_ropes);
            }
            Part::Loose(_) | Part::Body(_) => {}
        }
        *store.material_mut(part) = self.surface(*store.material(part));
        *store.contact_cache_mut(part) = None;
        store.stepping_mut(part).wake();
        if let Some((_, Some(mount))) = store.mountable(part) {
            (mount.springs, mount.gravity_share) = (springs, self.gravity_share);
        }
    }
}

impl State {
    pub(crate) fn set_chain_material(&mut self, id: ChainId, material: &BoneChain) -> Result<()> {
        let chain = self.characters.chains.get(id.0).ok_or_else(|| Error::stale("chain"))?;
        material.check_material()?;
        for strand in &chain.strands {
            if self.store.bones_of(strand).is_some() {
                material.apply_material(&mut self.store, strand);
            }
        }
        Ok(())
    }
}
