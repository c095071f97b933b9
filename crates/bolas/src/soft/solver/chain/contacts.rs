//! Contact response in the lanes: an active-set method with stiff springs.
//!
//! A contact that pushed in the last pass stays in the next, even if it now shows a gap. Coulomb
//! friction is a short spring whose stiffness is chosen again after each pass, so that its force
//! does not exceed Coulomb's limit.

use super::contact_rows::{Contacts, Source, WideContact, WideGrip, share_a_bit};
use super::nearby::{Nearby, Owners};
use super::rows::Batch;
use super::taken_rope::TakenRope;
use crate::common::lanes::{
    LANES, LaneSet, Mask, Wide, Wide3, WideMat, WideSym, inverse, lanes_in, mask_of, only,
    positive, set_of,
};
use crate::common::min_max::MinMax;
use crate::soft::collision::{FRICTION_PASSES, MAX_FRICTION_STRETCH, RELEASE_PASSES, SOFTNESS};
use crate::soft::model::ObstacleLoad;
use fearless_simd::{prelude::*, u32x8};

/// A contact that pushed in the last sub-step starts active if its gap is below this many segment
/// lengths.
const HELD_GAP: f32 = 0.05;

#[inline(always)]
fn owners_of<'a>(
    source: Source,
    nearby: &'a mut Nearby,
    others: &'a mut [Owners],
) -> &'a mut Owners {
    match source {
        Source::Slot(index) => &mut nearby.slots[index].owners,
        Source::Other(index) => &mut others[index],
    }
}

/// A contact's gap, and the stretch of its friction spring, at the current displacements.
#[inline(always)]
fn measure<S: Simd>(simd: S, contact: &WideContact, batch: &Batch) -> (Wide<S>, Wide3<S>) {
    let (normal, shift) = (contact.normal.get(simd), contact.shift(simd, batch));
    (contact.gap.get(simd) + normal.dot(shift), (contact.slip.get(simd) + shift).reject(normal))
}

/// The friction spring's stiffness for each unit of Coulomb's limit. It bears that limit, or less
/// while it is short.
#[inline(always)]
fn grip_for<S: Simd>(slip: Wide<S>, size: Wide<S>) -> Wide<S> {
    inverse(slip.at_least(size * MAX_FRICTION_STRETCH))
}

impl WideGrip {
    /// Records a contact, whose piece has these `bits`, in those of some lanes where it pushes.
    #[inline(always)]
    fn press<S: Simd>(
        &mut self,
        simd: S,
        (contact, bits): (&WideContact, &[u32; LANES]),
        batch: &Batch,
        lanes: LaneSet,
    ) -> Mask<S> {
        let force = contact.impulse.get(simd) * batch.settings.newtons.get(simd);
        let pushes = mask_of(simd, contact.lanes & lanes) & positive(force);
        let bits = pushes.select(u32x8::load_array_ref(simd, bits), u32x8::splat(simd, 0));
        (u32x8::load_array_ref(simd, &self.pressed) | bits).store_array(&mut self.pressed);
        self.force.set(self.force.get(simd).at_least(only(pushes, force)));
        pushes
    }
}

impl Contacts {
    /// Drops the contacts of some lanes, before they are detected again.
    #[inline(always)]
    pub(super) fn drop_lanes(&mut self, lanes: LaneSet) {
        self.list.retain_mut(|contact| {
            (contact.lanes, contact.active) = (contact.lanes & !lanes, contact.active & !lanes);
            contact.lanes != 0
        });
    }

    /// Starts the contacts from `first` on with the force and the friction that their rows had.
    #[inline(always)]
    pub(super) fn warm_start<S: Simd>(
        &mut self,
        simd: S,
        (batch, nearby): (&Batch, &mut Nearby),
        first: usize,
        tolerance: Wide<S>,
    ) {
        let size = batch.constants.size.get(simd);
        let per_newton = batch.settings.impulse_per_newton.get(simd);
        for contact in &mut self.list[first..] {
            let grip = &self.grips[contact.row][usize::from(contact.on_segment)];
            let (normal, lanes) = (contact.normal.get(simd), mask_of(simd, contact.lanes));
            let gap = contact.gap.get(simd) + normal.dot(contact.shift(simd, batch));
            let bits = &owners_of(contact.source, nearby, &mut self.others).bits;
            let is_held =
                lanes & share_a_bit(simd, &grip.pressed, bits) & gap.simd_lt(size * HELD_GAP);
            contact.active = set_of(is_held | lanes & gap.simd_lt(tolerance * 0.1));
            if is_held.any_true() {
                contact.slip.add(grip.stretch.get(simd).reject(normal).only(is_held));
                let impulse = only(is_held, grip.force.get(simd) * per_newton);
                let slip = measure(simd, contact, batch).1.length();
                contact.impulse.set(impulse);
                contact.grip.set(contact.friction.get(simd) * impulse * grip_for(slip, size));
            }
        }
    }

    /// Adds the active contacts of the `open` lanes to the rows' terms.
    #[inline(always)]
    pub(super) fn add_terms<S: Simd>(&mut self, simd: S, batch: &mut Batch, open: LaneSet) {
        let (size, rigid) = (batch.constants.size.get(simd), batch.rigid_stiffness(simd));
        let (per_size, per_newton) = (inverse(size), batch.settings.impulse_per_newton.get(simd));
        for contact in self.list.iter_mut().filter(|contact| contact.active & open != 0) {
            let (row, active) = (contact.row, mask_of(simd, contact.active & open));
            let kept = &mut self.grips[row][usize::from(contact.on_segment)];
            let (normal, along) = (contact.normal.get(simd), contact.along.get(simd));
            let mut inertia = batch.rows[row].inertia.get(simd);
            if contact.on_segment {
                inertia = inertia.at_least(batch.rows[row + 1].inertia.get(simd));
            }

            // The contacts of a rope that is wrapped round a post are nearly redundant, and rigid
            // ones would turn a tiny error into a wild shape. So each is stiff enough for its load,
            // and no stiffer. That changes seldom, or else the rope would vibrate.
            let tension = batch.rows[row].tension.get(simd).abs() * per_newton * 2.0;
            // A rope that is crushed between two obstacles must not stiffen them without limit.
            let load = contact
                .impulse
                .get(simd)
                .at_most(tension + (inertia + batch.stiffness_across(simd, row)) * size);
            let wanted = (inertia + (tension + load * 4.0) * per_size) * (1.0 / SOFTNESS);
            let wanted = wanted.at_most(rigid);
            let before = kept.stiffness.get(simd) * per_newton;
            let is_apt = before.simd_ge(wanted) & before.simd_le(wanted * 8.0);
            kept.stiffness.blend(active & !is_apt, wanted * 2.0 * batch.settings.newtons.get(simd));
            let stiffness = only(active, is_apt.select(before, wanted * 2.0));
            contact.stiffness.blend(active, stiffness);

            let ((gap, slip), grip) =
                (measure(simd, contact, batch), only(active, contact.grip.get(simd)));
            let impulse = (normal * (stiffness * -gap) - slip * grip).only(active);
            let matrix = WideSym::outer(normal, stiffness - grip).plus_diagonal(grip);
            if !contact.on_segment {
                batch.terms.add_to_particle(row, matrix, impulse);
                continue;
            }
            // (s + φ δ)² = (1 - φ) s² + φ (s + δ)² - φ (1 - φ) δ², so the spring is shared between the
            // segment's ends, less a part on the segment itself.
            batch.terms.add_to_particle(row, matrix * (-along + 1.0), impulse * (-along + 1.0));
            batch.terms.add_to_particle(row + 1, matrix * along, impulse * along);
            let ([u, v, n], per_rest) = (&batch.rows[row].axes, batch.rows[row].per_rest.get(simd));
            let turned = WideMat([u.get(simd), v.get(simd), n.get(simd)]).apply(normal);
            let rocking = only(active, contact.impulse.get(simd) * contact.radius.get(simd));
            let own = WideSym::outer(
                turned,
                (stiffness - grip).at_least(stiffness * 0.0) * along * (along - 1.0),
            );
            batch.terms.add_to_segment(row, own.plus_diagonal(rocking * per_rest * per_rest));
        }
    }

    /// After a pass, updates which contacts are active, and their friction. Returns the `open` lanes
    /// with a contact that has not converged.
    #[inline(always)]
    pub(super) fn update<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        (open, passes): (LaneSet, u32),
        tolerance: Wide<S>,
    ) -> LaneSet {
        let (size, mut unsettled) = (batch.constants.size.get(simd), 0);
        for contact in self.list.iter_mut().filter(|contact| contact.lanes & open != 0) {
            let (lanes, active) = (contact.lanes & open, contact.active & open);
            let (gap, slip) = measure(simd, contact, batch);
            let inside = set_of(positive(-gap)) & lanes;
            unsettled |= set_of(positive(-gap - tolerance)) & lanes & !active;
            contact.active |= inside;
            if active == 0 {
                continue;
            }
            let (impulse, mask) = (contact.stiffness.get(simd) * -gap, mask_of(simd, active));
            let pushing = only(positive(impulse), impulse);
            let (slip, limit) = (slip.length(), contact.friction.get(simd) * pushing);
            let per_limit = grip_for(slip, size);
            let grip = limit * per_limit;
            contact.held.blend(mask, per_limit * (size * MAX_FRICTION_STRETCH));
            if passes < FRICTION_PASSES {
                let error = (grip - contact.grip.get(simd)).abs() * slip;
                unsettled |=
                    active & set_of(error.simd_gt((limit * 0.05).at_least(tolerance * 3.0)));
            }
            if passes < RELEASE_PASSES {
                let is_off =
                    positive((-impulse - tolerance).at_least(-gap - size * (0.5 * SOFTNESS)));
                unsettled |= active & set_of(is_off);
                contact.active &= inside | !active;
            }
            contact.impulse.blend(mask, pushing);
            contact.grip.blend(mask, grip);
        }
        unsettled
    }

    /// Records in the grips which contacts push in some lanes, and how hard.
    #[inline(always)]
    pub(super) fn remember<S: Simd>(
        &mut self,
        simd: S,
        (batch, nearby): (&Batch, &mut Nearby),
        lanes: LaneSet,
    ) {
        self.release_grips(simd, batch.count, lanes);
        for contact in &self.list {
            let bits = &owners_of(contact.source, nearby, &mut self.others).bits;
            let grip = &mut self.grips[contact.row][usize::from(contact.on_segment)];
            self.gripping |= set_of(grip.press(simd, (contact, bits), batch, lanes));
        }
    }

    #[inline(always)]
    fn release_grips<S: Simd>(&mut self, simd: S, count: usize, lanes: LaneSet) {
        let (mask, none) = (mask_of(simd, lanes), u32x8::splat(simd, 0));
        let count = if self.gripping & lanes == 0 { 0 } else { count };
        for grip in self.grips[..count].as_flattened_mut() {
            grip.force.blend(mask, Wide::splat(simd, 0.0));
            mask.select(none, u32x8::load_array_ref(simd, &grip.pressed))
                .store_array(&mut grip.pressed);
        }
        self.gripping &= !lanes;
    }

    /// After a sub-step, keeps as much of each slip as the friction spring can hold, and adds the
    /// impulses to the obstacles' loads.
    ///
    /// The second-order formula would rebound from a sudden stop. So a particle that has just landed
    /// gets the history that it would have if it had long been there.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(
        &mut self,
        simd: S,
        (batch, nearby): (&mut Batch, &mut Nearby),
        lanes: LaneSet,
    ) {
        let had_grips = self.gripping;
        self.release_grips(simd, batch.count, lanes);
        let h = batch.settings.h.get(simd);
        let seconds = h * batch.settings.newtons.get(simd);
        for contact in &self.list {
            let (row, impulse) = (contact.row, contact.impulse.get(simd));
            let grip = &mut self.grips[row][usize::from(contact.on_segment)];
            let owners = owners_of(contact.source, nearby, &mut self.others);
            let pushes = grip.press(simd, (contact, &owners.bits), batch, lanes);
            if !pushes.any_true() {
                continue;
            }
            self.gripping |= set_of(pushes);
            let normal = contact.normal.get(simd);
            let slip = measure(simd, contact, batch).1;
            grip.stretch.blend(pushes, slip * contact.held.get(simd));

            let mut point = batch.place(simd, row);
            if contact.on_segment {
                point = point.lerp(batch.place(simd, row + 1), contact.along.get(simd));
            }
            let push = ((slip * contact.grip.get(simd) - normal * impulse) * seconds).only(pushes);
            if owners.loaded == 0 {
                owners.load = Default::default();
            }
            owners.loaded |= set_of(pushes);
            owners.load[0].add(push);
            owners.load[1].add(point.cross(push).only(pushes));

            let lands = pushes & !share_a_bit(simd, &grip.pressed_before, &owners.bits);
            if !contact.on_segment && lands.any_true() {
                let (state, normal) = (&mut batch.states[row], normal.only(lands));
                let surface = -normal.dot(contact.slip.get(simd)) * inverse(h);
                for velocity in [&mut state.velocity, &mut state.mean_velocity] {
                    velocity.add(normal * (surface - normal.dot(velocity.get(simd))));
                }
                state.acceleration.set(state.acceleration.get(simd).reject(normal));
            }
        }
        let count = if had_grips | self.gripping == 0 { 0 } else { batch.count };
        for grip in self.grips[..count].as_flattened_mut() {
            grip.pressed_before = grip.pressed;
        }
    }
}

impl Owners {
    /// Hands the loads of some lanes to their ropes.
    #[inline(always)]
    pub(super) fn store_loads(&self, batch: &Batch, ropes: &mut [TakenRope], lanes: LaneSet) {
        for lane in lanes_in(self.loaded & lanes) {
            if let (Some(obstacle), Some(cache)) =
                (self.obstacles[lane], &mut ropes[lane].1.contact_cache)
            {
                let (impulse, moment) =
                    (self.load[0].lane(lane).as_dvec3(), self.load[1].lane(lane).as_dvec3());
                let moment = moment + batch.constants.origin(lane).cross(impulse);
                ObstacleLoad { obstacle, impulse, moment }.add_to(&mut cache.loads);
            }
        }
    }
}
