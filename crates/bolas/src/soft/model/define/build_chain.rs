//! Checks a bone chain's definition, and turns it into ropes or a cloth.

use super::bone_runs::{Run, bone_runs};
use super::chain::{BoneChain, Linking};
use super::cloth::Cloth;
use super::rope::Rope;
use crate::common::error::{Error, Result, check};
use crate::common::shape::Pose;
use crate::soft::model::chain::{ChainState, Knuckle, Strand};
use crate::soft::model::cloth::ClothState;
use crate::soft::model::ids::{ChainId, CharacterId};
use crate::soft::model::limits;
use crate::soft::model::part::Part;
use crate::soft::model::state::State;
use crate::soft::model::store::Store;
use glam::{DQuat, Vec3};

fn length(run: &Run) -> f32 {
    run.knuckles[run.knuckles.len() - 1].distance - run.knuckles[0].distance
}

fn places<'a>(knuckles: &'a [Knuckle], pose: &'a [Pose]) -> impl Iterator<Item = [f32; 3]> + 'a {
    knuckles.iter().map(|knuckle| knuckle.place(pose).as_vec3().to_array())
}

/// A cloth whose columns are the runs. It has no shear or bending, since the bones give its shape.
fn link(
    store: &Store,
    runs: &[Run],
    pose: &[Pose],
    is_ring: bool,
    mass: f32,
    flat: bool,
) -> Result<ClothState> {
    let least = if is_ring { 3 } else { 2 };
    if runs.len() < least {
        return Err(Error::invalid(
            "roots",
            format_args!("must be at least {least} for this `linking`"),
        ));
    }
    let mut columns = Vec::new();
    for run in runs {
        let first = columns.last().map_or(0, |last: &[u32; 2]| last[1] + 1);
        columns.push([first, first + run.knuckles.len() as u32 - 1]);
    }
    let mut faces = Vec::new();
    for index in 0..runs.len() - usize::from(!is_ring) {
        let [left, right] = [columns[index], columns[(index + 1) % runs.len()]];
        for row in 0..(left[1] - left[0]).max(right[1] - right[0]) {
            let corners = [(left, row), (left, row + 1), (right, row + 1), (right, row)];
            let mut face = corners.map(|([first, last], row)| (first + row).min(last)).to_vec();
            // Past the end of the shorter column, a quad is a triangle.
            face.dedup();
            faces.push(face);
        }
    }
    let vertices = runs.iter().flat_map(|run| places(&run.knuckles, pose));
    let sheet =
        Cloth::<3>::mesh(vertices, faces).pins(columns.iter().map(|column| column[0] as i32));
    let sheet = sheet.weld(0.0).mass(mass).shear(0.0).bend(0.0).drag(0.0).internal_damping(0.0);
    let is_whole =
        |cloth: &ClothState| cloth.skipped.is_empty() && cloth.rest.len() == cloth.vertices.len();
    let problem = "have bones in one place or in one line, which leave no room for links";
    sheet.0.build(store, flat).ok().filter(is_whole).ok_or_else(|| Error::invalid("roots", problem))
}

impl State {
    pub(crate) fn add_chain(&mut self, id: CharacterId, chain: &BoneChain) -> Result<ChainId> {
        let character = self.characters.find(id)?;
        chain.check_material()?;
        let (tip, mass) =
            (check::within("tip", chain.tip, 0.0, 100.0)?, limits::mass("mass", chain.mass)?);
        let mut is_taken = vec![false; character.pose.len()];
        let others = self.characters.chains.iter().filter(|other| other.1.character == id);
        for strand in others.flat_map(|other| &other.1.strands) {
            strand.knuckles.iter().for_each(|knuckle| is_taken[knuckle.bone as usize] = true);
        }
        let runs = bone_runs(character, &chain.roots, tip, is_taken)?;
        self.store.check_room(runs.iter().map(|run| run.knuckles.len()).sum())?;

        // Everything is built before anything is added, so that a refusal leaves no trace.
        let whole: f32 = runs.iter().map(length).sum();
        let mass_of = |length: f32| (mass * (length / whole)).max(1e-12);
        let linked = if chain.linking == Linking::Apart { 0 } else { chain.roots.len() };
        let sheet = (linked > 0).then(|| {
            let (runs, is_ring) = (&runs[..linked], chain.linking == Linking::Ring);
            let mass = mass_of(runs.iter().map(length).sum());
            link(&self.store, runs, &character.pose, is_ring, mass, self.colliders.is_flat())
        });
        let (sheet, mut ropes) = (sheet.transpose()?, Vec::new());
        for (index, run) in runs.iter().enumerate().skip(linked).filter(|run| length(run.1) > 0.0) {
            let rope = Rope::<3>::through(places(&run.knuckles, &character.pose));
            let rope = rope.mass(mass_of(length(run))).internal_damping(0.0);
            ropes.push((index, rope.0.build(&self.store, Vec3::ZERO)?));
        }

        // For each run, its strand and its first particle there.
        let (mut strands, mut starts) = (Vec::new(), vec![[0; 2]; runs.len()]);
        if let Some(sheet) = sheet {
            let mut knuckles = Vec::new();
            for (run, start) in runs[..linked].iter().zip(&mut starts) {
                start[1] = knuckles.len() as u32;
                knuckles.extend(&run.knuckles);
            }
            let part = Part::Cloth(self.store.add_cloth(sheet));
            self.hang_on_parent(part, id, runs[0].root);
            strands.push(Strand { part, knuckles, trunk: None, inherited: DQuat::IDENTITY });
        }
        for (index, rope) in ropes {
            let (run, part) = (&runs[index], Part::Rope(self.store.add_rope(rope)));
            self.hang_on_parent(part, id, run.root);
            starts[index][0] = strands.len() as u32;
            let trunk =
                run.trunk.map(|[run, at]| [starts[run as usize][0], starts[run as usize][1] + at]);
            strands.push(Strand {
                part,
                knuckles: run.knuckles.clone(),
                trunk,
                inherited: DQuat::IDENTITY,
            });
        }
        strands.iter().for_each(|strand| chain.apply_material(&mut self.store, strand));
        Ok(ChainId(self.characters.chains.insert(ChainState { character: id, strands })))
    }
}
