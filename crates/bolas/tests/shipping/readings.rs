//! All that a game can read from a world, as text.

use bolas::{AnchorId, BodyId, CharacterId, ParticleId, World};
use std::fmt::Write;

/// A world lists no bodies, anchors or particles, so these ids are tried. The fixtures have fewer.
fn likely_ids() -> impl Iterator<Item = u64> {
    (0..400).flat_map(|slot| (1..4).map(move |generation| generation << 32 | slot))
}

pub(crate) fn particles<const D: usize>(world: &World<D>) -> Vec<ParticleId> {
    likely_ids().map(ParticleId::from_bits).filter(|&id| world.particle(id).is_ok()).collect()
}

pub(crate) fn describe<const D: usize>(world: &World<D>) -> String {
    let mut text = String::new();
    write_all(world, &mut text).unwrap();
    text
}

fn write_all<const D: usize>(world: &World<D>, out: &mut String) -> std::fmt::Result {
    let bits = |ids: &[ParticleId]| ids.iter().map(|id| id.to_bits()).collect::<Vec<_>>();
    writeln!(out, "time {:?} gravity {:?}", world.time(), world.gravity())?;
    for id in world.obstacles().ids() {
        let (center, push) = (world.obstacles().center::<f64>(id), world.impulse_on(id).unwrap());
        let (bits, center) = (id.to_bits(), center.unwrap());
        writeln!(out, "obstacle {bits:x}: {center:?} {:?} {:?}", push.linear, push.angular)?;
    }
    for id in particles(world) {
        let own = world.particle(id).unwrap();
        let places = [own.position(), own.drawn_position(), own.velocity(), own.pin_force()];
        let settings = (own.mass(), own.radius(), own.is_pinned());
        writeln!(out, "particle {:x}: {places:?} {settings:?}", id.to_bits())?;
    }
    for id in world.ropes() {
        let rope = world.rope(id).unwrap();
        let settings = (rope.rest_length(), rope.radius(), rope.is_asleep());
        writeln!(out, "rope {:x}: {settings:?} {:x?}", id.to_bits(), bits(rope.particles()))?;
        writeln!(out, "  tensions {:?}", Vec::from_iter(rope.tensions()))?;
        let bone = rope.bones().next().unwrap();
        writeln!(out, "  first bone {:?} {:?}", bone.normal, bone.distance)?;
    }
    for id in world.cloths() {
        let cloth = world.cloth(id).unwrap();
        let settings = (cloth.radius(), cloth.revision(), cloth.skipped_faces(), cloth.is_asleep());
        writeln!(out, "cloth {:x}: {settings:?} {:x?}", id.to_bits(), bits(cloth.particles()))?;
        writeln!(out, "  vertices {:?}", Vec::from_iter(cloth.sources().zip(cloth.uvs())))?;
        writeln!(out, "  triangles {:?}", cloth.triangles())?;
        writeln!(out, "  tensions {:?}", Vec::from_iter(cloth.edges().map(|edge| edge.1)))?;
        writeln!(out, "  strain {:?}", cloth.worst_strain())?;
    }
    for id in world.sticks() {
        let stick = world.stick(id).unwrap();
        let (first, second) = stick.particles();
        let ends = (first.to_bits(), second.map(ParticleId::to_bits));
        writeln!(out, "stick {:x}: {ends:x?} {:?}", id.to_bits(), stick.tension())?;
    }
    for bits in likely_ids() {
        if let Ok(body) = world.body(BodyId::from_bits(bits)) {
            let places = [body.placement(), body.drawn_placement()];
            let places = places.map(|place| (place.position(), place.to_rotation()));
            let motion = (body.velocity(), body.angular_velocity(), body.impulse().linear);
            writeln!(out, "body {bits:x}: {places:?} {motion:?}")?;
        }
    }
    for bits in likely_ids() {
        if let Ok(character) = world.character(CharacterId::from_bits(bits)) {
            let mut rotations = Vec::new();
            character.rotations_into(1.0, &mut rotations).unwrap();
            let settings = (character.speed(), character.detail());
            // Rotations are worked out afresh, so a later version may round them differently.
            writeln!(out, "character {bits:x}: {settings:?} {rotations:.3?}")?;
        }
    }
    let mut copy = world.clone();
    for bits in likely_ids() {
        if copy.move_anchor(AnchorId::from_bits(bits), [0.0; D]).is_ok() {
            writeln!(out, "anchor {bits:x}")?;
        }
    }
    let next = copy.add_particle(&bolas::Particle::new([0.0; D])).unwrap();
    writeln!(out, "next particle {:x}", next.to_bits())
}
