//! A Jolt soft body whose pins and capsules follow a clip.

use crate::characters::clip::{Clip, DT, GRAVITY, Limb};
use crate::turns::{Contender, mean_stretch};
use glam::{Quat, Vec3};
use jolt_shim::{Parts, Settings, SoftBody};

/// The default of bolas's ropes and cloth.
const FRICTION: f32 = 0.4;

/// A scene for Jolt, with everything chosen but the iterations.
pub(crate) struct Setup<'a> {
    /// Says how it differs from the scene's other setups.
    pub(crate) name: String,
    pub(crate) parts: Parts,
    pub(crate) tethers_faces: bool,
    pub(crate) damping: f32,
    pub(crate) radius: f32,
    /// The edges whose stretch counts.
    pub(crate) edges: Vec<[u32; 2]>,
    pub(crate) clip: &'a Clip,
    /// The bone that carries the pins.
    pub(crate) carrier: usize,
    pub(crate) limbs: &'a [Limb],
}

pub(crate) struct Jolt<'a> {
    setup: &'a Setup<'a>,
    body: SoftBody,
    /// With their places in the carrier's frame.
    pins: Vec<(u32, Vec3)>,
}

impl<'a> Jolt<'a> {
    pub(crate) fn new(setup: &'a Setup<'a>, iterations: u32) -> Self {
        let &Setup { tethers_faces, damping, radius, .. } = setup;
        let settings = Settings {
            iterations,
            gravity: GRAVITY,
            damping,
            friction: FRICTION,
            radius,
            tethers_faces,
        };
        let mut body = SoftBody::new(&setup.parts, &settings);
        for limb in setup.limbs {
            body.add_capsule(limb.ends[0].distance(limb.ends[1]) / 2.0, limb.radius, FRICTION);
        }
        let carrier = setup.clip[0][setup.carrier];
        let local =
            |position| carrier.rotation.inverse() * (Vec3::from(position) - carrier.position);
        let pins =
            (0..).zip(&setup.parts.vertices).filter(|(_, vertex)| vertex.inverse_mass == 0.0);
        let pins = pins.map(|(index, vertex)| (index, local(vertex.position))).collect();
        let mut jolt = Self { setup, body, pins };
        jolt.prepare(0);
        jolt
    }

    pub(crate) fn positions(&self) -> Vec<Vec3> {
        self.body.positions().map(Vec3::from).collect()
    }
}

impl Contender for Jolt<'_> {
    /// A game that uses Jolt moves these bodies anyway, so this is not charged to the soft body.
    fn prepare(&mut self, frame: usize) {
        let pose = &self.setup.clip[frame];
        for (index, limb) in self.setup.limbs.iter().enumerate() {
            let [from, to] = limb.ends;
            let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
            let capsule = pose[limb.bone].child(from.midpoint(to), along);
            self.body.move_capsule(index, capsule.position.into(), capsule.rotation.into(), DT);
        }
        for &(index, local) in &self.pins {
            self.body.move_pin(index, pose[self.setup.carrier].place(local).into(), DT);
        }
    }

    fn step(&mut self, _frame: usize) {
        self.body.step(DT);
    }

    fn stretch(&self) -> f64 {
        let positions = self.positions();
        mean_stretch(self.setup.edges.iter().map(|edge| {
            let [a, b] =
                edge.map(|end| Vec3::from(self.setup.parts.vertices[end as usize].position));
            (edge.map(|end| positions[end as usize]), a.distance(b))
        }))
    }
}
