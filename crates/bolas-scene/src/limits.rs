//! Sizes past which input is refused, before anything is allocated for it.

/// Bytes in a scene file or a log.
pub(crate) const FILE_BYTES: usize = 8 << 20;
/// Tables in a scene. The parser takes over a kilobyte for each, however short it is.
pub(crate) const TABLES: usize = 200_000;
/// Values in a scene. The parser takes about 150 bytes for each.
pub(crate) const VALUES: usize = 1_000_000;
/// Steps in a run.
pub(crate) const STEPS: usize = 1_000_000;
/// Particles in all ropes together, repeats included.
pub(crate) const PARTICLES: usize = 2_000_000;
/// Particles times steps: the work of a run.
pub(crate) const PARTICLE_STEPS: u64 = 20_000_000_000;
/// Engine steps that one aim's search may fly.
pub(crate) const AIM_BUDGET: usize = 1_000_000_000;
/// The points that a run may record. A point is one particle in one frame, and takes 28 bytes in
/// 3D.
pub(crate) const RECORDED_POINTS: u64 = 25_000_000;
/// Each step of a shot counts as this many points, because it is stored in double precision.
pub(crate) const POINTS_PER_SHOT_STEP: u64 = 2;
/// The points that one frame of a rope counts as, in addition to its particles, pins and weights.
pub(crate) const POINTS_PER_FRAME: u64 = 7;
/// The points that one frame counts as for an anchor, a body, a loose particle, a stick or a
/// collider.
pub(crate) const POINTS_PER_OBJECT: u64 = 4;
/// Threads in a run. Asking for more is not an error, but they are not used.
pub(crate) const THREADS: usize = 256;
/// A vertex of cloth takes as much memory and time as this many particles of rope.
pub(crate) const PARTICLES_PER_VERTEX: usize = 4;
/// Bytes in all of a scene's meshes.
pub(crate) const MESH_BYTES: usize = 16 << 20;
/// If a rope of more segments than this is stiff or hits ropes, each of its particles takes as much
/// memory as this many others.
pub(crate) const LONG_ROPE: usize = 50_000;
pub(crate) const PARTICLES_PER_LONG: usize = 8;
/// A particle of ropes that hit each other and start in one place takes as long as this many others.
pub(crate) const PARTICLES_PER_OVERLAPPING: usize = 32;
