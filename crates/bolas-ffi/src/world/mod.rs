//! A world of ropes and cloth: its settings, its clock and its snapshots.

/// Evaluates an expression on a world, with its dimension as `D`.
macro_rules! in_world {
    (mut $world:ident, $body:expr) => {
        each!(&mut need("world", $world)?.any, |$world| $body)
    };
    ($world:ident, $body:expr) => {
        each!(&need("world", $world)?.any, |$world| $body)
    };
}

pub mod rope;
pub mod ropes;

pub mod cloth;
pub mod cloths;
pub mod drawing;
pub mod mesh;
pub mod particles;
pub mod sticks;

pub mod anchors;
pub mod bodies;
pub mod bound_mesh;
pub mod chains;
pub mod characters;
pub mod cost;
pub mod events;
pub mod placement;
pub mod queries;

pub mod among;

use crate::abi::*;
use crate::flight::fields::BolasFields;
use bolas::World;
use characters::BoneScratch;
use queries::BolasCut;
use std::ffi::c_void;
use std::sync::Mutex;

/// Particles, sticks, ropes and cloth, and the obstacles, anchors and bodies that they meet.
pub struct BolasWorld {
    pub(crate) any: Dimensional<World<2>, World<3>>,
    /// Whether this world exists only to store a standalone set of obstacles.
    pub(crate) only_obstacles: bool,
    /// The cuts that the last swipe made.
    cuts: Vec<BolasCut>,
    /// Scratch buffers for conversions, kept so that each frame's calls allocate nothing.
    pose: Vec<f32>,
    normals: Mutex<Vec<[f32; 3]>>,
    bones: Mutex<BoneScratch>,
}

impl BolasWorld {
    pub(crate) fn new(dimension: u32, gravity: BolasVec) -> Result<Self> {
        Ok(Self {
            any: dimensional!(dimension, World::new(gravity.read::<D>("gravity")?)?),
            only_obstacles: false,
            cuts: Vec::new(),
            pose: Vec::new(),
            normals: Mutex::default(),
            bones: Mutex::new(BoneScratch::new(dimension)?),
        })
    }
}

/// A world as a whole.
#[repr(C)]
pub struct BolasWorldState {
    dimension: u32,
    gravity: BolasVec,
    /// The seconds that have been stepped.
    time: f64,
}

/// What one call of bolas_world_advance did.
#[repr(C)]
pub struct BolasAdvance {
    /// How many fixed steps it took.
    steps: u32,
    /// The seconds that it skipped because they were past the cap on catching up.
    dropped: f64,
}

/// Makes an empty world. Any units of length and mass work, and any axis may be up.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_create(
    dimension: u32,
    gravity: BolasVec,
    out: Option<&mut *mut BolasWorld>,
) -> BolasStatus {
    create(out, || BolasWorld::new(dimension, gravity))
}

/// Frees a world and all that is in it. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_destroy(world: *mut BolasWorld) {
    destroy(world);
}

/// Reads a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_state(
    world: Option<&BolasWorld>,
    out: *mut BolasWorldState,
    size: usize,
) -> BolasStatus {
    record(out, size, || {
        Ok(in_world!(
            world,
            BolasWorldState {
                dimension: narrow(D),
                gravity: world.gravity().into(),
                time: world.time()
            }
        ))
    })
}

/// Changes gravity.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_gravity(
    world: Option<&mut BolasWorld>,
    gravity: BolasVec,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_gravity(gravity.read::<D>("gravity")?))?))
}

/// Sets the air's velocity, which acts through damping and drag. Default: still.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_wind(
    world: Option<&mut BolasWorld>,
    wind: BolasVec,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_wind(wind.read::<D>("wind")?))?))
}

/// Makes the wind vary by up to `strength`, as a share of its speed, in `rate` gusts a second.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_gusts(
    world: Option<&mut BolasWorld>,
    strength: f32,
    rate: f32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_gusts(strength, rate))?))
}

/// Replaces the planets, regions and wind with a copy of these.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_fields(
    world: Option<&mut BolasWorld>,
    fields: Option<&BolasFields>,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_fields(need("fields", fields)?.get()?))?))
}

/// Sets the most threads that a step may use, with the caller's own. Default 1. Results are the same.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_threads(
    world: Option<&mut BolasWorld>,
    threads: u32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_threads(threads as usize))?))
}

/// Sets the step that bolas_world_advance takes, in seconds. Default 1/60.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_dt(world: Option<&mut BolasWorld>, dt: f64) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_dt(dt))?))
}

/// Sets the most steps that one bolas_world_advance takes. Default 8. A longer frame loses the rest.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_catch_up(
    world: Option<&mut BolasWorld>,
    steps: u32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_catch_up(steps as usize))?))
}

/// Caps the work of each step, as passes times particles, summed over all that is awake. Default:
/// UINT64_MAX, which is no cap.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_budget(
    world: Option<&mut BolasWorld>,
    budget: u64,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_budget(budget))?))
}

/// Takes one step of `dt` seconds, for a game with a fixed step of its own.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_step(world: Option<&mut BolasWorld>, dt: f64) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.step(dt))?))
}

/// Draws everything this share of the way through the last step, from 0 to 1. A game that calls
/// bolas_world_step sets it each frame, to its unspent time over its step, for even motion.
#[unsafe(no_mangle)]
pub extern "C" fn bolas_world_set_drawn_share(
    world: Option<&mut BolasWorld>,
    share: f32,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.set_drawn_share(share))?))
}

/// Takes as many fixed steps as fit in a frame of `elapsed` seconds, and keeps the remainder. Draw
/// the drawn_ positions: they move smoothly. `out` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_advance(
    world: Option<&mut BolasWorld>,
    elapsed: f64,
    out: *mut BolasAdvance,
    size: usize,
) -> BolasStatus {
    let advance = || {
        let done = in_world!(mut world, world.advance(elapsed))?;
        Ok(BolasAdvance { steps: narrow(done.steps), dropped: done.dropped })
    };
    if out.is_null() { guard(|| advance().map(drop)) } else { record(out, size, advance) }
}

/// Makes `world` the same as `source`, for rollback. It is quicker than a step, and allocates nothing
/// once both have held the same things.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_copy_from(
    world: *mut BolasWorld,
    source: *const BolasWorld,
) -> BolasStatus {
    guard(|| {
        if !world.is_null() && std::ptr::eq(world, source) {
            return Ok(());
        }
        let (world, source) = (world.as_mut(), source.as_ref());
        in_world!(mut world, world.clone_from(need("source", source)?.any.get("source")?));
        Ok(())
    })
}

/// Lists the bytes of a snapshot. They are the same on every platform, and every later version of
/// this library can restore them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_save(
    world: Option<&BolasWorld>,
    out: *mut c_void,
    capacity: usize,
    count: Option<&mut usize>,
) -> BolasStatus {
    guard(|| List::new(out.cast::<u8>(), capacity, count)?.fill(in_world!(world, world.save())))
}

/// Replaces a world with a saved one, ids included. Bytes that are damaged, cut short, of the other
/// dimension or from a newer version are refused, and the world is then as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolas_world_restore(
    world: Option<&mut BolasWorld>,
    snapshot: *const c_void,
    count: usize,
) -> BolasStatus {
    guard(|| Ok(in_world!(mut world, world.restore(slice("snapshot", snapshot.cast(), count)?))?))
}
