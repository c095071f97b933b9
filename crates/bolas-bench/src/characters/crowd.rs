//! Thirty sprinters, each with 200 strands of hair and a skirt of linked chains.
//!
//! A step gives every character its pose, steps the world, and reads every bone's rotation back.

use super::clip::{Clip, DT, GRAVITY, Limb, Transform};
use super::groom;
use super::outfits::LOWER_BODY;
use super::spring_bones::SpringBones;
use super::sprinter::{HEAD, HIPS, SHINS, STEPS, THIGHS};
use crate::turns::{Contender, in_turn, mean_stretch};
use bolas::{BoneChain, ChainPreset, Character, CharacterId, Detail, Obstacle, Placement, World};
use glam::{Vec3, vec3};
use std::cell::Cell;
use std::f32::consts::TAU;

const CHARACTERS: usize = 30;

/// 12 chains of 5 bones, in the frame of the hips.
fn skirt() -> Vec<Vec<Vec3>> {
    let column = |column: u8| {
        let (sin, cos) = (f32::from(column) / 12.0 * TAU).sin_cos();
        let point = |down: f32| {
            vec3(cos * (0.18 + 0.2 * down), 0.08 - 0.45 * down, sin * (0.15 + 0.23 * down))
        };
        (0..6_u8).map(|row| point(f32::from(row) / 5.0)).collect()
    };
    (0..12).map(column).collect()
}

/// Each character is this many frames further into the clip, so that they do not all turn at once.
fn frame_of(character: usize, step: usize) -> usize {
    step + 2 * character
}

fn aside(character: usize) -> Vec3 {
    vec3((character % 6) as f32, 0.0, (character / 6) as f32) * 1.5
}

struct Crowd<'a> {
    world: World<3>,
    clip: &'a Clip,
    /// For each bone after the body's own, the bone that carries it and its place there.
    carried: Vec<(usize, Vec3)>,
    characters: Vec<(CharacterId, Vec<Placement<3>>)>,
    rotations: Vec<[f32; 4]>,
    step: usize,
    pierced: &'a Cell<usize>,
}

fn pose_into(
    body: &[Transform],
    carried: &[(usize, Vec3)],
    shift: Vec3,
    pose: &mut Vec<Placement<3>>,
) {
    let others = carried
        .iter()
        .map(|&(bone, place)| Transform { position: body[bone].place(place), ..body[bone] });
    let all = body.iter().copied().chain(others);
    pose.clear();
    pose.extend(all.map(|bone| {
        Placement::at((bone.position + shift).to_array()).rotation(bone.rotation.to_array())
    }));
}

impl<'a> Crowd<'a> {
    fn new(clip: &'a Clip, detail: Detail, pierced: &'a Cell<usize>) -> Self {
        let (mut parents, mut carried, mut chains) =
            (vec![None; clip[0].len()], Vec::new(), Vec::new());
        for (bone, lines, preset) in
            [(HEAD, groom::strands(), ChainPreset::Hair), (HIPS, skirt(), ChainPreset::Skirt)]
        {
            let mut roots = Vec::new();
            for line in lines {
                let root = parents.len();
                roots.push(root);
                parents.extend([bone].into_iter().chain(root..).take(line.len()).map(Some));
                carried.extend(line.into_iter().map(|place| (bone, place)));
            }
            chains.push(BoneChain::new(roots).preset(preset).tip(0.0));
        }
        let mut world = World::new([0.0, -GRAVITY, 0.0]).expect("gravity is valid");
        let mut add = |index: usize| -> bolas::Result<_> {
            let (body, mut pose) = (&clip[frame_of(index, 0)], Vec::new());
            pose_into(body, &carried, aside(index), &mut pose);
            let id = world.add_character(&Character::new(
                parents.iter().copied().zip(pose.iter().copied()),
            ))?;
            chains.iter().try_for_each(|chain| world.add_chain(id, chain).map(drop))?;
            for limb in groom::COLLIDERS.iter().chain(&LOWER_BODY) {
                let [from, to] = limb.ends_in(body).map(|end| (end + aside(index)).to_array());
                let obstacle =
                    world.obstacles_mut().add(&Obstacle::capsule(from, to, limb.radius))?;
                world
                    .bone_anchor(id, limb.bone)
                    .and_then(|anchor| world.attach_obstacle(obstacle, anchor))?;
            }
            world.set_character_detail(id, detail).map(|()| (id, pose))
        };
        let characters =
            (0..CHARACTERS).map(|index| add(index).expect("the character is valid")).collect();
        pierced.set(0);
        Self { world, clip, carried, characters, rotations: Vec::new(), step: 0, pierced }
    }

    fn count_pierced_skirts(&self) -> usize {
        let is_pierced = |(index, (id, _)): &(usize, &(CharacterId, _))| {
            let cloths = self.world.character(*id).into_iter().flat_map(|view| view.cloths());
            cloths.flat_map(|id| self.world.cloth(id)).any(|skirt| {
                let places = Vec::from_iter(
                    skirt.drawn_positions().map(|at| Vec3::from(at) - aside(*index)),
                );
                let pierces = |leg: &Limb| {
                    let ends = leg.ends_in(&self.clip[frame_of(*index, self.step)]);
                    skirt
                        .triangles()
                        .iter()
                        .any(|face| crosses(ends, face.map(|at| places[at as usize])))
                };
                THIGHS.iter().chain(&SHINS).any(pierces)
            })
        };
        self.characters.iter().enumerate().filter(is_pierced).count()
    }
}

/// Whether a line crosses a triangle.
fn crosses([a, b]: [Vec3; 2], [p, q, r]: [Vec3; 3]) -> bool {
    let side = |w: Vec3, x: Vec3, y: Vec3, z: Vec3| (x - w).cross(y - w).dot(z - w) > 0.0;
    side(a, p, q, r) != side(b, p, q, r)
        && [[q, r], [r, p]].iter().all(|&[x, y]| side(a, b, x, y) == side(a, b, p, q))
}

impl Contender for Crowd<'_> {
    /// Working out the pose is the animation's job.
    fn prepare(&mut self, step: usize) {
        self.pierced.set(self.pierced.get() + self.count_pierced_skirts());
        for (index, (_, pose)) in self.characters.iter_mut().enumerate() {
            pose_into(&self.clip[frame_of(index, step)], &self.carried, aside(index), pose);
        }
        self.step = step;
    }

    fn step(&mut self, _: usize) {
        let Self { world, characters, rotations, .. } = self;
        let posed = characters.iter().try_for_each(|(id, pose)| world.pose_character(*id, pose));
        let read = |world: &World<3>| {
            characters
                .iter()
                .try_for_each(|(id, _)| world.character(*id)?.rotations_into(1.0, rotations))
        };
        posed
            .and_then(|()| world.step(DT))
            .map(|()| &*world)
            .and_then(read)
            .expect("the frame is valid");
    }

    fn stretch(&self) -> f64 {
        let ropes = self.world.ropes().flat_map(|id| self.world.rope(id));
        let lengths = Vec::from_iter(
            ropes.map(|rope| ([Vec3::ZERO, Vec3::X * rope.length()], rope.rest_length())),
        );
        mean_stretch(lengths.into_iter())
    }
}

/// For each character, its hair and its skirt.
struct SpringCrowd<'a>(Vec<[SpringBones<'a>; 2]>);

impl<'a> SpringCrowd<'a> {
    fn new(clip: &'a Clip) -> Self {
        let dress = |index: usize| {
            let clip = &clip[frame_of(index, 0)..];
            [SpringBones::hair(clip), SpringBones::new(clip, HIPS, skirt(), &LOWER_BODY, 0.015)]
        };
        Self((0..CHARACTERS).map(dress).collect())
    }
}

impl Contender for SpringCrowd<'_> {
    fn step(&mut self, step: usize) {
        self.0.iter_mut().flatten().for_each(|bones| bones.step(step));
    }

    fn stretch(&self) -> f64 {
        self.0.iter().map(|own| own[0].stretch()).sum::<f64>() / CHARACTERS as f64
    }
}

pub(crate) fn run() {
    // Everyone starts at rest, and sets off in turn.
    let mut clip = super::sprinter::clip(super::sprinter::SPRINT);
    clip.splice(..0, vec![clip[0].clone(); frame_of(CHARACTERS, 0)]);
    let (clip, steps, pierced) = (&clip, STEPS, [Cell::new(0), Cell::new(0)]);
    let records = in_turn(
        steps,
        &[
            &|| Box::new(SpringCrowd::new(clip)),
            &|| Box::new(Crowd::new(clip, Detail::Full, &pierced[0])),
            &|| Box::new(Crowd::new(clip, Detail::Distant, &pierced[1])),
        ],
    );
    println!(
        "| `crowd` | Mean, ms | Worst, ms | Stretch | Times spring bones | Skirts pierced |\n|---|---|---|---|---|---|"
    );
    println!("| Spring bones | {} | 1 | |", records[0].cells());
    for ((solver, record), pierced) in
        ["bolas", "bolas, distant"].iter().zip(&records[1..]).zip(&pierced)
    {
        let share = 100.0 * pierced.get() as f64 / (steps * CHARACTERS) as f64;
        println!("| {solver} | {} | {} | {share:.2}% |", record.cells(), record.times(&records[0]));
    }
}
