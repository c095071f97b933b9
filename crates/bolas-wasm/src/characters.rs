//! Characters, and the bone chains on them.

use crate::bodies::{placement, pose, teleport_mode};
use crate::bridge::{Result, Thrown};
use crate::input::Input;
use crate::options::{Options, set};
use crate::output::{floats, list, word};
use crate::space::{Space, each, each_mut};
use bolas::{
    BoneChain, ChainId, ChainPreset, Character, CharacterId, CharacterView, Detail, Linking,
    Placement,
};
use wasm_bindgen::prelude::*;

const DETAILS: [(&str, Detail); 3] =
    [("full", Detail::Full), ("distant", Detail::Distant), ("culled", Detail::Culled)];

/// A list of placements, or their numbers in a row: the position, and then the angle in 2D or the
/// quaternion in 3D.
fn placements<const D: usize>(input: &Input) -> Result<Vec<Placement<D>>> {
    if !input.is_flat() {
        return input.each(|item| placement(item.options()?));
    }
    let (numbers, size) = (input.numbers()?, if D == 2 { 3 } else { 7 });
    if numbers.len() % size != 0 {
        return Err(input.refuse(&format!("must have {size} numbers for each bone")));
    }
    let read = |own: &[f64]| {
        let at = Placement::at(std::array::from_fn::<_, D, _>(|axis| own[axis] as f32));
        if D == 2 {
            at.angle(own[2] as f32)
        } else {
            at.rotation([3, 4, 5, 6].map(|part| own[part] as f32))
        }
    };
    Ok(numbers.chunks(size).map(read).collect())
}

fn character<const D: usize>(options: &JsValue) -> Result<Character<D>> {
    let mut options = Options::new("character", options)?;
    let (parents, pose) =
        (options.required("parents", Input::indices)?, options.required("pose", placements::<D>)?);
    if pose.len() != parents.len() {
        return Err(Thrown::invalid("pose", "must have a bone for each of the `parents`"));
    }
    let mut character =
        Character::new(parents.into_iter().map(|parent| parent.try_into().ok()).zip(pose));
    set!(character, options, {
        "motionShare" => motion_share(float),
        "maxSpeed" => max_speed(float),
        "maxSpin" => max_spin(float),
    });
    options.finish()?;
    Ok(character)
}

fn chain(options: &JsValue) -> Result<BoneChain> {
    use ChainPreset::{Cape, Hair, Ponytail, Skirt, Tail};
    let mut options = Options::new("chain", options)?;
    let mut chain = BoneChain::new(
        options.optional("roots", |roots| roots.each(Input::count))?.unwrap_or_default(),
    );
    if let Some(preset) = options.take("preset") {
        let presets = [
            ("hair", Hair),
            ("ponytail", Ponytail),
            ("tail", Tail),
            ("skirt", Skirt),
            ("cape", Cape),
        ];
        chain = chain.preset(preset.choice(&presets)?);
    }
    if let Some(linking) = options.take("linking") {
        let linkings = [("apart", Linking::Apart), ("row", Linking::Row), ("ring", Linking::Ring)];
        chain = chain.linking(linking.choice(&linkings)?);
    }
    set!(chain, options, {
        "stiffness" => stiffness(one_or_more),
        "dampingRatio" => damping_ratio(one_or_more),
        "angleLimit" => angle_limit(one_or_more),
        "radius" => radius(one_or_more),
        "gravityShare" => gravity_share(float),
        "damping" => damping(float),
        "tip" => tip(float),
        "mass" => mass(float),
        "friction" => friction(float),
        "layers" => layers(layers),
        "hitsRopes" => hits_ropes(flag),
    });
    options.finish()?;
    Ok(chain)
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum CharacterData {
    BoneCount,
    Speed,
    Detail,
    Ropes,
    Cloths,
    Placements,
    Rotations,
}

fn read<const D: usize>(
    view: CharacterView<D>,
    data: CharacterData,
    weight: f32,
    into: &JsValue,
) -> Result<JsValue> {
    Ok(match data {
        CharacterData::BoneCount => view.bone_count().into(),
        CharacterData::Speed => view.speed().into(),
        CharacterData::Detail => {
            word(DETAILS.iter().find(|own| own.1 == view.detail()).map_or("", |own| own.0))
        }
        CharacterData::Ropes => list(view.ropes().map(|id| id.to_bits())),
        CharacterData::Cloths => list(view.cloths().map(|id| id.to_bits())),
        CharacterData::Placements => {
            let mut all = Vec::new();
            view.placements_into(weight, &mut all)?;
            list(all.iter().map(|at| pose(at.position(), at.to_angle(), at.to_rotation())))
        }
        CharacterData::Rotations => {
            let mut all = Vec::new();
            view.rotations_into(weight, &mut all)?;
            floats(all.into_iter(), into)?
        }
    })
}

#[wasm_bindgen]
impl Space {
    pub fn add_character(&mut self, options: &JsValue) -> Result<u64> {
        each_mut!(self, |world| Ok(world.add_character(&character(options)?)?.to_bits()))
    }

    pub fn remove_character(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.remove_character(CharacterId::from_bits(id))?))
    }

    /// With a `mode`, it is a teleport.
    pub fn pose_character(&mut self, id: u64, pose: JsValue, mode: JsValue) -> Result<()> {
        let (id, pose) = (CharacterId::from_bits(id), Input::new("pose", pose));
        let mode = (!mode.is_undefined()).then(|| teleport_mode(mode)).transpose()?;
        each_mut!(self, |world| {
            let pose = placements::<D>(&pose)?;
            Ok(match mode {
                Some(mode) => world.teleport_character(id, &pose, mode),
                None => world.pose_character(id, &pose),
            }?)
        })
    }

    pub fn scale_character(&mut self, id: u64, factor: JsValue) -> Result<()> {
        let factor = Input::new("factor", factor).float()?;
        each_mut!(self, |world| Ok(world.scale_character(CharacterId::from_bits(id), factor)?))
    }

    pub fn set_character_speed(&mut self, id: u64, speed: JsValue) -> Result<()> {
        let speed = Input::new("speed", speed).float()?;
        each_mut!(self, |world| Ok(world.set_character_speed(CharacterId::from_bits(id), speed)?))
    }

    pub fn set_character_detail(&mut self, id: u64, detail: JsValue) -> Result<()> {
        let detail = Input::new("detail", detail).choice(&DETAILS)?;
        each_mut!(self, |world| Ok(world.set_character_detail(CharacterId::from_bits(id), detail)?))
    }

    pub fn bone_anchor(&mut self, id: u64, bone: JsValue) -> Result<u64> {
        let bone = Input::new("bone", bone).count()?;
        each_mut!(self, |world| Ok(world.bone_anchor(CharacterId::from_bits(id), bone)?.to_bits()))
    }

    pub fn read_character(
        &self,
        id: u64,
        data: CharacterData,
        weight: JsValue,
        into: &JsValue,
    ) -> Result<JsValue> {
        let weight = Input::new("weight", weight).float()?;
        each!(self, |world| read(world.character(CharacterId::from_bits(id))?, data, weight, into))
    }

    pub fn add_chain(&mut self, id: u64, options: &JsValue) -> Result<u64> {
        let chain = chain(options)?;
        each_mut!(self, |world| Ok(world.add_chain(CharacterId::from_bits(id), &chain)?.to_bits()))
    }

    pub fn set_chain_material(&mut self, id: u64, options: &JsValue) -> Result<()> {
        let material = chain(options)?;
        each_mut!(self, |world| Ok(world.set_chain_material(ChainId::from_bits(id), &material)?))
    }

    pub fn remove_chain(&mut self, id: u64) -> Result<()> {
        each_mut!(self, |world| Ok(world.remove_chain(ChainId::from_bits(id))?))
    }
}
