//! What happened in a step without being asked for.

use super::BolasWorld;
use crate::abi::*;
use bolas::Event;

/// What happened, and the fields of BolasEvent that tell of it. Ignore a kind that you do not know.
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(C)]
#[derive(Default)]
pub enum BolasEventKind {
    /// rope, piece, segment, position, force: a rope's tension passed its break_force.
    #[default]
    BolasEventRopeBroke = 0,
    /// stick, position, force: a stick passed its break_force, and is gone.
    BolasEventStickBroke = 1,
    /// cloth, particle, piece, position, force: a cloth's particle became two.
    BolasEventClothTore = 2,
    /// rope: its step gave numbers too large to keep, so it was stopped where it was.
    BolasEventRopeSetAside = 3,
    /// particle: the same.
    BolasEventParticleSetAside = 4,
    /// body: the same.
    BolasEventBodySetAside = 5,
    /// cloth: the same.
    BolasEventClothSetAside = 6,
    /// rope, position, force: its winch has stopped short of its length.
    BolasEventWinchStalled = 7,
}

/// Something that happened in a step. Fields that its kind does not name are 0.
#[repr(C)]
#[derive(Default)]
pub struct BolasEvent {
    kind: BolasEventKind,
    segment: u32,
    rope: BolasRopeId,
    cloth: BolasClothId,
    stick: BolasStickId,
    particle: BolasParticleId,
    body: BolasBodyId,
    /// The new rope that holds a broken one's end, or a torn cloth's new particle.
    piece: u64,
    position: BolasVec,
    force: f32,
}

fn event<const D: usize>(event: &Event<D>) -> Option<BolasEvent> {
    use BolasEventKind::*;
    let of = |kind| BolasEvent { kind, ..BolasEvent::default() };
    Some(match *event {
        Event::RopeBroke { rope, piece, segment, position, force, .. } => BolasEvent {
            rope: rope.to_bits(),
            piece: piece.to_bits(),
            segment: narrow(segment),
            position: position.into(),
            force,
            ..of(BolasEventRopeBroke)
        },
        Event::StickBroke { stick, position, force, .. } => BolasEvent {
            stick: stick.to_bits(),
            position: position.into(),
            force,
            ..of(BolasEventStickBroke)
        },
        Event::ClothTore { cloth, particle, piece, position, force, .. } => BolasEvent {
            cloth: cloth.to_bits(),
            particle: particle.to_bits(),
            piece: piece.to_bits(),
            position: position.into(),
            force,
            ..of(BolasEventClothTore)
        },
        Event::WinchStalled { rope, position, force, .. } => BolasEvent {
            rope: rope.to_bits(),
            position: position.into(),
            force,
            ..of(BolasEventWinchStalled)
        },
        Event::RopeSetAside(id) => BolasEvent { rope: id.to_bits(), ..of(BolasEventRopeSetAside) },
        Event::ParticleSetAside(id) => {
            BolasEvent { particle: id.to_bits(), ..of(BolasEventParticleSetAside) }
        }
        Event::BodySetAside(id) => BolasEvent { body: id.to_bits(), ..of(BolasEventBodySetAside) },
        Event::ClothSetAside(id) => {
            BolasEvent { cloth: id.to_bits(), ..of(BolasEventClothSetAside) }
        }
        _ => return None,
    })
}

/// Lists what happened during the last step or advance, and the tears made since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_events(
    world: Option<&BolasWorld>,
    out: *mut BolasEvent,
    size: usize,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| {
        let list = List::of_records(out, size, capacity, count)?;
        in_world!(world, list.fill(world.events().iter().filter_map(event)))
    })
}
