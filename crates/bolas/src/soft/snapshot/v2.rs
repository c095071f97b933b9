//! Format 2: physical state, with the solvers' caches apart from it.
//!
//! Physical state is what a game set or can read, and every later version must open it. The caches
//! only make the next step the same to the bit, so a version with other solvers drops them.

use super::records::*;
use serde::{Deserialize, Serialize};

/// Each field is one section.
pub(super) struct Snapshot {
    pub(super) world: World,
    pub(super) obstacles: Obstacles,
    /// Left out if it is empty.
    pub(super) shot_settings: Vec<ShotSettings>,
    pub(super) targets: Targets,
    /// Which ids are live, and which come next. The parts say where each particle is.
    pub(super) particle_ids: Slots<()>,
    pub(super) ropes: Slots<Rope>,
    pub(super) cloths: Slots<Cloth>,
    pub(super) loose_particles: Slots<Part>,
    pub(super) bodies: Slots<Body>,
    pub(super) links: Slots<Link>,
    pub(super) characters: Option<Characters>,
    pub(super) caches: Option<Caches>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    pub(super) gravity: V3,
    pub(super) fields: Fields,
    pub(super) gusts: Gusts,
    pub(super) clock: Clock,
    pub(super) budget: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Obstacles {
    pub(super) solids: Slots<Solid>,
    pub(super) revision: u64,
    pub(super) time: f64,
    pub(super) on_anchors: Vec<AnchorCollider>,
    pub(super) on_bodies: Vec<BodyCollider>,
    pub(super) edited: bool,
}

/// The settings of an obstacle that only shots read.
#[derive(Serialize, Deserialize)]
pub(super) struct ShotSettings {
    pub(super) slot: u32,
    /// For restitution and friction: 0 for none, then average, min, multiply and max.
    pub(super) combine: [u8; 2],
    pub(super) dynamic: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Solid {
    pub(super) shape: Shape,
    pub(super) rounding: f64,
    pub(super) motion: SolidMotion,
    pub(super) restitution: Option<f64>,
    pub(super) friction: Option<f64>,
    pub(super) layer: u32,
    pub(super) stamp: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Shape {
    Convex(Core),
    Chain(Vec<D3>),
    /// Contacts name a triangle by its place in this list.
    Mesh {
        vertices: Vec<D3>,
        triangles: Vec<[u32; 3]>,
        kind: MeshKind,
    },
    Hull {
        corners: Vec<D3>,
        triangles: Vec<[u32; 3]>,
        normals: Vec<D3>,
    },
    Taper {
        taper: Taper,
        flat: bool,
    },
    Cavity(Cavity),
    Room {
        half: D3,
        flat: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Taper {
    pub(super) tip: D3,
    pub(super) base: D3,
    pub(super) bulge: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Cavity {
    Round { core: Taper, radius: f64 },
    Wall { outward: D3, distance: f64 },
}

#[derive(Serialize, Deserialize)]
pub(super) enum MeshKind {
    Flat,
    Surface,
    Heightfield,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Particle {
    pub(super) id: Id,
    pub(super) position: V3,
    pub(super) residue: V3,
    pub(super) previous: V3,
    pub(super) velocity: V3,
    pub(super) mass: f32,
    pub(super) radius: f32,
    pub(super) is_pinned: bool,
    pub(super) pin_force: V3,
}

/// What ropes, cloths, loose particles and bodies all have. The last two have one particle.
#[derive(Serialize, Deserialize)]
pub(super) struct Part {
    pub(super) particles: Vec<Particle>,
    pub(super) material: Material,
    pub(super) asleep: bool,
    pub(super) still_for: f32,
    pub(super) speed: f32,
    pub(super) loads: Vec<ObstacleLoad>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Rope {
    pub(super) part: Part,
    pub(super) segments: Vec<Segment>,
    pub(super) properties: RopeProperties,
    pub(super) mount: Option<Mount>,
    pub(super) reel: Option<Winch>,
    pub(super) drum: Option<Drum>,
    pub(super) marks: Marks,
    pub(super) rod: Option<Rod>,
    pub(super) max_passes: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Winch {
    pub(super) at_start: bool,
    pub(super) length: f32,
    pub(super) drive: Drive,
    pub(super) rates: [f32; 2],
    pub(super) force: f32,
    pub(super) growth: f32,
    pub(super) held_for: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Drive {
    Motor { speed: f32 },
    Spool { drag: f32 },
    Follow { from: f32 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Drum {
    pub(super) max_force: Option<f32>,
    pub(super) segment_length: f32,
    pub(super) most_segments: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Rod {
    pub(super) bending: f32,
    pub(super) torsion: f32,
    pub(super) angle_limit: f32,
    pub(super) segments: Vec<RodSegment>,
    pub(super) clamps: [[f32; 4]; 2],
}

#[derive(Serialize, Deserialize)]
pub(super) struct RodSegment {
    pub(super) rest: Axes,
    pub(super) rotation: [f32; 4],
    pub(super) spin: f32,
    pub(super) mean_spin: f32,
    pub(super) spin_rate: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Segment {
    pub(super) rest: f32,
    pub(super) load: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Cloth {
    pub(super) part: Part,
    pub(super) rest: Vec<V3>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) sides: Vec<Sides>,
    pub(super) source_count: u32,
    pub(super) skipped: Vec<u32>,
    /// One for each edge of the triangles, in order of the particles at its ends.
    pub(super) edge_loads: Vec<f32>,
    pub(super) properties: ClothProperties,
    pub(super) pose: Vec<PoseTarget>,
    pub(super) is_animated: bool,
    pub(super) is_pose_new: bool,
    pub(super) pose_rate: f32,
    pub(super) backstops: Vec<f32>,
    pub(super) hits_ropes: bool,
    pub(super) hits_cloth: bool,
    pub(super) stroke_end: Option<StrokeEnd>,
    pub(super) revision: u32,
    pub(super) max_passes: u16,
    pub(super) mount: Option<Mount>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StrokeEnd {
    pub(super) face: u32,
    pub(super) weights: V3,
    pub(super) position: V3,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    pub(super) center: Part,
    pub(super) rotation: Rotation,
    pub(super) previous_rotation: Rotation,
    pub(super) inertia: D3,
    pub(super) spin: D3,
    pub(super) engine_motion: [D3; 2],
    pub(super) engine_lead: f64,
    pub(super) impulse: [D3; 2],
}

#[derive(Serialize, Deserialize)]
pub(super) struct Link {
    pub(super) particle: Id,
    pub(super) kind: LinkKind,
    pub(super) heading: V3,
    pub(super) eyelet: Option<f32>,
    pub(super) compliance: f32,
    pub(super) strength: f32,
    pub(super) load: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Characters {
    pub(super) characters: Slots<Character>,
    pub(super) chains: Slots<BoneChain>,
    pub(super) mounts: Vec<PosedMount>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Character {
    pub(super) parents: Vec<Option<u32>>,
    pub(super) pose: Vec<Pose>,
    pub(super) has_new_pose: bool,
    pub(super) anchors: Vec<(u32, Id)>,
    pub(super) motion: MotionLimits,
    pub(super) playback: Playback,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MotionLimits {
    pub(super) share: f64,
    pub(super) max_speed: f64,
    pub(super) max_spin: f64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Playback {
    pub(super) speed: f32,
    pub(super) detail: Detail,
    pub(super) ticks: u32,
    pub(super) interval: u16,
    pub(super) waited: u16,
    pub(super) is_behind: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Detail {
    Full,
    Distant,
    Culled,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BoneChain {
    pub(super) character: Id,
    pub(super) strands: Vec<Strand>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Strand {
    pub(super) part: MountedPart,
    pub(super) knuckles: Vec<Knuckle>,
    pub(super) trunk: Option<[u32; 2]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MountedPart {
    pub(super) is_cloth: bool,
    pub(super) id: Id,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Knuckle {
    pub(super) bone: u32,
    pub(super) offset: V3,
    pub(super) aimed: Option<u32>,
    pub(super) distance: f32,
}

/// What a [`Mount`] has besides if it is a bone chain's, or is snagged.
#[derive(Serialize, Deserialize)]
pub(super) struct PosedMount {
    pub(super) part: MountedPart,
    pub(super) springs: Vec<BoneSpring>,
    pub(super) gravity_share: f32,
    pub(super) snagged_for: u8,
    pub(super) ignored: [u32; 4],
}

#[derive(Serialize, Deserialize)]
pub(super) struct BoneSpring {
    pub(super) moment: f32,
    pub(super) stiffness: f32,
    pub(super) damping: f32,
    pub(super) limit: f32,
}

/// Each list follows the order of slots, and leaves out the empty ones.
#[derive(Serialize, Deserialize)]
pub(super) struct Caches {
    /// For the ropes, then the loose particles, the bodies and the cloths.
    pub(super) parts: Vec<PartCache>,
    /// Each body's `mean_spin` and `spin_rate`.
    pub(super) spins: Vec<[D3; 2]>,
    pub(super) link_tensions: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PartCache {
    pub(super) history: Vec<History>,
    pub(super) segment_tensions: Vec<f32>,
    pub(super) substep: f32,
    pub(super) substeps: u8,
    pub(super) line_substeps: u8,
    pub(super) counts: Counts,
    pub(super) contacts: Option<Contacts>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct History {
    pub(super) mean_velocity: V3,
    pub(super) acceleration: V3,
    pub(super) scaled_mass: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Grip {
    pub(super) springs: [(V3, f32); 2],
    pub(super) stiffness: [f32; 2],
    pub(super) pressed: [u32; 2],
}

#[derive(Serialize, Deserialize)]
pub(super) struct Counts {
    pub(super) kernel: Option<Kernel>,
    pub(super) substeps: u8,
    pub(super) passes: u16,
    pub(super) contacts: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Kernel {
    Free,
    Chain,
    Network,
    Lines,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Contacts {
    pub(super) contacts: Vec<Contact>,
    pub(super) crossings: Vec<Contact>,
    pub(super) wraps: Vec<Wrap>,
    pub(super) grips: Vec<Grip>,
    pub(super) cached_positions: Vec<CachedPosition>,
    pub(super) region: Option<Bounds>,
    pub(super) neighbourhood: Neighbourhood,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Wrap {
    pub(super) at: u32,
    pub(super) piece: PieceId,
    pub(super) center: D3,
    pub(super) axis: D3,
    pub(super) reach: [f64; 2],
    pub(super) vertex: D3,
    pub(super) gap: D3,
    pub(super) slide_speed: f64,
}
