//! Makes a character larger or smaller, with all that is on it.
//!
//! Masses and frequencies stay as they are, so each stiffness changes by a power of the factor.

use crate::common::error::{Error, Result};
use crate::soft::model::cloth::ClothState;
use crate::soft::model::ids::CharacterId;
use crate::soft::model::limits;
use crate::soft::model::link::LinkKind;
use crate::soft::model::part::Part;
use crate::soft::model::rope::RopeState;
use crate::soft::model::state::State;
use crate::soft::model::store::Store;
use crate::soft::model::targets::Hold;
use crate::soft::model::winch::Drive;
use glam::{DVec3, Vec3};

#[derive(Clone, Copy)]
struct Scaling {
    center: DVec3,
    factor: f32,
}

impl Scaling {
    fn exact(self, point: &mut DVec3) {
        *point = self.center + (*point - self.center) * f64::from(self.factor);
    }

    fn point(self, point: &mut Vec3) {
        let mut exact = point.as_dvec3();
        self.exact(&mut exact);
        *point = exact.as_vec3();
    }

    fn rope(self, rope: &mut RopeState) {
        let (factor, own) = (self.factor, &mut rope.properties);
        let cubed = |stiffness: &mut f32| {
            *stiffness = (*stiffness * factor * factor * factor).min(f32::MAX)
        };
        let mut lengths = vec![&mut own.mean_length, &mut own.radius, &mut own.viscosity];
        lengths.extend(rope.segments.iter_mut().map(|segment| &mut segment.rest));
        lengths.extend(rope.drum.iter_mut().map(|drum| &mut drum.segment_length));
        if let Some(reel) = &mut rope.reel {
            lengths.push(&mut reel.length);
            lengths.extend(if let Drive::Follow { from } = &mut reel.drive {
                Some(from)
            } else {
                None
            });
        }
        lengths.into_iter().for_each(|length| *length *= factor);
        own.density /= factor;
        cubed(&mut own.rigidity);
        rope.rod.iter_mut().flat_map(|rod| [&mut rod.bending, &mut rod.torsion]).for_each(cubed);
        rope.marks.start *= f64::from(factor);
    }

    fn cloth(self, cloth: &mut ClothState) {
        let (factor, own) = (self.factor, &mut cloth.properties);
        for length in [&mut own.size, &mut own.mean_length, &mut own.radius] {
            *length *= factor;
        }
        own.density /= factor * factor;
        own.rigidity = (own.rigidity * factor * factor).min(1e30);
        cloth.rest.iter_mut().for_each(|place| *place *= factor);
        cloth.backstops.iter_mut().for_each(|distance| *distance *= factor);
        for target in &mut cloth.pose {
            target.max_distance *= factor;
            target.framed.iter_mut().chain(&mut target.stepped).for_each(|place| self.point(place));
        }
        cloth.stroke_end = None;
        cloth.rebuild_all_edges();
    }

    fn part(self, store: &mut Store, part: Part) {
        store.particles_mut(part).update_all(|_, node| {
            let mut place = node.exact();
            self.exact(&mut place);
            node.place(place);
            self.point(&mut node.previous);
            node.radius *= self.factor;
            for vector in [&mut node.velocity, &mut node.mean_velocity, &mut node.acceleration] {
                *vector *= self.factor;
            }
        });
        if let Some((_, Some(mount))) = store.mountable(part) {
            mount.rest_pose.iter_mut().for_each(|place| *place *= self.factor);
            mount
                .poses
                .iter_mut()
                .chain([&mut mount.carried])
                .for_each(|pose| self.exact(&mut pose.origin));
        }
        let drag = &mut store.material_mut(part).drag;
        *drag = (*drag / self.factor).min(limits::LARGEST as f32);
        store.contact_cache_mut(part).iter_mut().for_each(|cache| cache.forget());
        store.stepping_mut(part).wake();
        part.as_rope().inspect(|&key| self.rope(store.rope_mut(key)));
        part.as_cloth().inspect(|&key| self.cloth(store.cloth_mut(key)));
    }
}

impl State {
    /// Refuses a factor that would take any length out of its range.
    fn check_scale(&self, id: CharacterId, scaling: Scaling) -> Result<()> {
        let store = &self.store;
        let sizes = store.parts_of(id).flat_map(|part| {
            let rope = part.as_rope().map(|key| &store.rope(key).properties);
            let cloth = part.as_cloth().map(|key| &store.cloth(key).properties);
            rope.map(|own| [own.mean_length, own.radius])
                .or(cloth.map(|own| [own.mean_length, own.radius]))
        });
        let bones =
            self.characters.all[id.0].pose.iter().map(|bone| bone.origin.distance(scaling.center));
        let reach = bones.fold(self.colliders.reach_of_owned(id), f64::max) as f32;
        let [least, most] = sizes.fold([f32::MAX, reach], |[least, most], [size, radius]| {
            [least.min(size), most.max(size).max(radius)]
        });
        if least * scaling.factor < 100.0 * limits::SHORTEST
            || f64::from(most * scaling.factor) > limits::LARGEST / 100.0
        {
            return Err(Error::invalid(
                "factor",
                "would make the character too small or too large",
            ));
        }
        Ok(())
    }

    pub(crate) fn scale_character(&mut self, id: CharacterId, factor: f32) -> Result<()> {
        let scaling = Scaling { center: self.characters.find(id)?.pose[0].origin, factor };
        self.check_scale(id, scaling)?;
        let Self { store, targets, colliders, characters, .. } = self;
        colliders.scale_owned(id, factor.into())?;
        let character = &mut characters.all[id.0];
        character.pose.iter_mut().for_each(|bone| scaling.exact(&mut bone.origin));
        for &(_, anchor) in &character.anchors {
            let own = &mut targets.anchors[anchor.0];
            let earlier = own.carried_before.iter_mut().flat_map(|(poses, _)| poses);
            let given = [&mut own.last_frame, &mut own.latest, &mut own.carried];
            own.stepped
                .iter_mut()
                .chain(given)
                .chain(earlier)
                .for_each(|pose| scaling.exact(&mut pose.origin));
            colliders.land_with_anchor(anchor, own.stepped, own.dt);
        }
        for chain in characters.chains.values_mut().filter(|chain| chain.character == id) {
            let knuckles = chain.strands.iter_mut().flat_map(|strand| &mut strand.knuckles);
            knuckles.for_each(|knuckle| knuckle.offset *= factor);
        }
        let is_own = |store: &Store, particle| {
            store.material(store.address(particle).part).scope.owner == Some(id)
        };
        for (_, pin) in targets.pins.iter_mut().filter(|(particle, _)| is_own(store, *particle)) {
            scaling.exact(&mut pin.at);
            match &mut pin.hold {
                Hold::Anchor { anchor, offset } if targets.anchors[anchor.0].owner == Some(id) => {
                    *offset *= f64::from(factor);
                }
                Hold::Anchor { .. } => pin.moved = true,
                Hold::Point { last_frame, latest } => {
                    [last_frame, latest].into_iter().for_each(|at| scaling.exact(at))
                }
            }
        }
        for slot in 0..store.links().slots() {
            if let Some(key) =
                store.links().key_at(slot).filter(|&key| is_own(store, store.link(key).particle))
                && let LinkKind::Stick { length, .. } = &mut store.link_mut(key).kind
            {
                *length = (*length * factor).clamp(limits::SHORTEST, limits::LARGEST as f32);
            }
        }
        for part in Vec::from_iter(store.parts_of(id)) {
            scaling.part(store, part);
        }
        Ok(())
    }
}
