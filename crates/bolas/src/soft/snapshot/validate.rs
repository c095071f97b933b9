//! Checks what stepping takes for granted, on a state that came from outside.
//!
//! A checksum catches accidents. These catch bytes that were made up, as a peer's might be.

use super::refusal::require;
use super::validate_cloth::check_cloth;
use crate::common::arena::Key;
use crate::common::error::{Result, check};
use crate::common::shape::Pose;
use crate::soft::model::{
    AnchorCollider, BodyCollider, BodyState, Contact, Drive, Hold, KinematicTargets, Link,
    LinkKind, Node, Part, RawAccess, RodSegment, Segment, State, Store, Wrap, limits,
};

pub(super) fn validate(state: &State) -> Result<()> {
    let State { store, targets, characters, colliders, forces, clock, .. } = state;
    require("bones", characters.all.iter().all(|(_, own)| own.pose.iter().all(is_pose)))?;
    store.ropes().iter().try_for_each(|(key, _)| check_rope(store, key, targets))?;
    store.cloths().iter().try_for_each(|(_, cloth)| check_cloth(cloth, targets))?;
    store.parts().try_for_each(|part| check_part(store, part))?;
    store.links().iter().try_for_each(|(_, link)| check_link(store, link))?;
    store.bodies().iter().try_for_each(|(_, body)| check_body(body))?;
    check_targets(store, targets)?;
    for AnchorCollider { anchor, pose, .. } in &colliders.on_anchors {
        require("obstacles", targets.anchor(*anchor).is_ok() && is_pose(pose))?;
    }
    for BodyCollider { body, pose, .. } in &colliders.on_bodies {
        require("obstacles", store.bodies().get(*body).is_some() && is_pose(pose))?;
    }
    limits::bounded("gravity", forces.gravity)?;
    require("gusts", forces.gusts.strength.is_finite() && forces.gusts.rate.is_finite())?;
    clock.check()
}

fn is_pose(pose: &Pose) -> bool {
    pose.origin.length() < f64::from(limits::RUNAWAY) && (pose.rotation.length() - 1.0).abs() < 1e-6
}

/// Whether a mass or a length is plausible. This is looser than a call's limits, since a world
/// divides and adds what it is given.
fn is_size(size: f32) -> bool {
    size > 0.0 && size < limits::RUNAWAY
}

fn check_node(node: &Node) -> Result<()> {
    let history = [node.mean_velocity, node.acceleration, node.previous, node.pin_force];
    let size = node.position.abs() + node.residue.abs() + node.velocity.abs();
    let is_tame = size.element_sum() < 1e3 * limits::RUNAWAY;
    require("position", is_tame && history.iter().all(|vector| vector.is_finite()))?;
    require("mass", is_size(node.mass))?;
    limits::amount("radius", node.radius).map(drop)
}

fn check_part(store: &Store, part: Part) -> Result<()> {
    let own = store.part(part);
    own.nodes.iter().try_for_each(check_node)?;
    own.material.checked()?;
    require("speed", own.stepping.speed >= 0.0)?;
    let Some(contact_cache) = own.contact_cache else { return Ok(()) };
    let fits = |contact: &Contact| {
        let reach = usize::from(contact.key.edge > 0 || contact.along != 0.0);
        (contact.key.at as usize).saturating_add(reach) < own.nodes.len()
            && (0.0..=1.0).contains(&contact.along)
    };
    let hits_ropes = matches!(part, Part::Rope(key) if store.rope(key).properties.hits_ropes);
    require(
        "contacts",
        contact_cache.contacts.iter().all(fits)
            && (hits_ropes || contact_cache.crossings.is_empty()),
    )?;
    require(
        "contacts",
        contact_cache.loads.iter().all(|load| load.impulse.is_finite() && load.moment.is_finite()),
    )
}

fn check_rope(store: &Store, key: Key, targets: &KinematicTargets) -> Result<()> {
    let (rope, count) = (store.rope(key), store.rope(key).ids.len());
    let own = &rope.properties;
    // A winch splits off segments of the mean length, which would be lost in rounding beyond this.
    let longest = 2.0 * limits::MOST_SEGMENTS as f32 * own.mean_length;
    let fits = |rest: f32| is_size(rest) && rest <= longest;
    let mut segments = store.segments(key);
    require(
        "segments",
        segments.all(|Segment { rest, tension, load }| {
            fits(rest) && tension.is_finite() && load.is_finite()
        }),
    )?;
    limits::amount("radius", own.radius)?;
    require("length", is_size(own.mean_length) && is_size(own.density * own.mean_length))?;
    let settings = [own.compliance, own.viscosity, own.rigidity, own.pose_rate];
    require(
        "rope",
        settings.iter().all(|value| *value >= 0.0 && value.is_finite()) && own.break_force > 0.0,
    )?;
    require("max_passes", rope.max_passes > 0)?;
    if let Some(rod) = &rope.rod {
        let is_sound = |own: &RodSegment| {
            let sizes =
                [own.rest.tangent.length(), own.rest.normal.length(), own.rotation.length()];
            sizes.iter().all(|size| (0.9..1.1).contains(size))
                && (own.spin + own.mean_spin + own.spin_rate).is_finite()
        };
        let settings = [rod.bending, rod.torsion, rod.angle_limit];
        require(
            "rod",
            rod.segments.len() + 1 == count
                && rod.segments.iter().all(is_sound)
                && rod.clamps.iter().all(|clamp| (0.9..1.1).contains(&clamp.length()))
                && settings.iter().all(|value| *value >= 0.0 && value.is_finite()),
        )?;
    }
    if let Some(reel) = &rope.reel {
        limits::amount("length", reel.length)?;
        match reel.drive {
            Drive::Motor { speed } => limits::length("speed", speed)?,
            Drive::Spool { drag } => limits::amount("drag", drag)?,
            Drive::Follow { from } => limits::amount("length", from)?,
        };
        let rates = [reel.rates[0], reel.rates[1], reel.growth];
        require(
            "reel",
            rates.iter().all(|rate| rate.abs() < limits::RUNAWAY)
                && reel.force.is_finite()
                && reel.held_for >= 0.0,
        )?;
    }
    if let Some(drum) = &rope.drum {
        drum.max_force.map(|force| limits::strength("force", force)).transpose()?;
        // The mean length is worked out from these, and must go on fitting the segments.
        let is_near = (1e-9..1e3).contains(&(drum.segment_length / own.mean_length));
        let is_bounded = (1..=limits::MOST_SEGMENTS).contains(&(drum.most_segments as usize));
        require("reel", is_size(own.density * drum.segment_length) && is_near && is_bounded)?;
    }
    let is_inner = |wrap: &Wrap| (1..count - 1).contains(&(wrap.at as usize));
    require("contacts", rope.wraps().iter().all(is_inner))?;
    let Some(mount) = &rope.mount else { return Ok(()) };
    targets.anchor(mount.anchor)?;
    require(
        "pose",
        mount.rest_pose.len() == count && mount.rest_pose.iter().all(|at| at.is_finite()),
    )
}

fn check_link(store: &Store, link: &Link) -> Result<()> {
    store.find("sticks", link.particle)?;
    link.other_particle().map(|other| store.find("sticks", other)).transpose()?;
    link.eyelet.map(|friction| limits::amount("friction", friction)).transpose()?;
    let is_sound = match link.kind {
        LinkKind::Stick { length, .. } => limits::length("length", length).is_ok(),
        LinkKind::Joint { gap, .. } => gap.is_finite(),
        LinkKind::Tie { body, offset } => {
            store.bodies().get(body.0).is_some() && offset.is_finite()
        }
        LinkKind::Grab { target } => target.is_finite(),
    };
    require(
        "sticks",
        is_sound && link.other_particle() != Some(link.particle) && link.load.is_finite(),
    )
}

fn check_body(body: &BodyState) -> Result<()> {
    let before = Pose { rotation: body.previous_rotation, ..body.pose() };
    let vectors = [body.spin, body.mean_spin, body.spin_rate, body.inertia];
    let mut vectors = vectors.iter().chain(&body.engine_motion);
    check::within("substeps", body.engine_lead, 0.0, 0.5)?;
    require("inertia", body.inertia.min_element() > 0.0)?;
    require(
        "bodies",
        is_pose(&body.pose()) && is_pose(&before) && vectors.all(|vector| vector.length() < 1e60),
    )?;
    require("impulse", body.impulse.iter().all(|vector| vector.is_finite()))
}

fn check_targets(store: &Store, targets: &KinematicTargets) -> Result<()> {
    for (_, frame) in targets.anchors.iter() {
        let poses =
            [frame.last_frame, frame.latest, frame.carried, frame.stepped[0], frame.stepped[1]];
        let earlier = frame.carried_before.iter().flat_map(|(poses, _)| poses);
        require("anchors", poses.iter().chain(earlier).all(is_pose))?;
        require("anchors", frame.max_speed >= 0.0 && frame.max_spin >= 0.0)?;
        limits::timestep(frame.dt)?;
        frame.carried_before.map(|(_, dt)| limits::timestep(dt)).transpose()?;
        check::within("motion_share", frame.motion_share, 0.0, 1.0)?;
    }
    for (particle, pin) in targets.pins.iter() {
        let places = match pin.hold {
            Hold::Anchor { anchor, offset } => targets.anchor(anchor).map(|_| [offset; 2])?,
            Hold::Point { last_frame, latest } => [last_frame, latest],
        };
        let is_near =
            places.iter().chain([&pin.at]).all(|at| at.length() < f64::from(limits::RUNAWAY));
        store.find("pins", particle)?;
        require("pins", is_near && store.node(particle).is_pinned())?;
    }
    Ok(())
}
