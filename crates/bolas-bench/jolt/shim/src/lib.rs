//! One Jolt soft body among kinematic capsules, stepped on the calling thread.

use std::ffi::c_void;

/// A particle. With an inverse mass of 0 it is a pin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: [f32; 3],
    pub inverse_mass: f32,
}

/// A Cosserat rod. If it starts where the rod before it ends, the two resist bending and twisting.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Rod {
    pub ends: [u32; 2],
    /// Of its quaternion. At 0 the rod keeps its direction.
    pub inverse_inertia: f32,
    /// Of its joint with the rod before it.
    pub bend_compliance: f32,
}

/// A long-range attachment: the second vertex stays within a length of the first, which is a pin.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Tether {
    pub ends: [u32; 2],
    pub length: f32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Settings {
    /// Jolt takes a sub-step for each.
    pub iterations: u32,
    /// Along -y.
    pub gravity: f32,
    pub damping: f32,
    pub friction: f32,
    pub radius: f32,
    /// Whether Jolt ties each vertex of the triangles to its nearest pin, by geodesic distance.
    pub tethers_faces: bool,
}

/// What a soft body is made of. Triangles get rigid edges and no bending.
#[derive(Clone, Default)]
pub struct Parts {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub rods: Vec<Rod>,
    pub tethers: Vec<Tether>,
}

#[repr(C)]
struct Slice<T>(*const T, usize);

impl<T> Slice<T> {
    fn of(items: &[T]) -> Self {
        Self(items.as_ptr(), items.len())
    }
}

unsafe extern "C" {
    fn shim_new(
        settings: &Settings,
        vertices: Slice<Vertex>,
        triangles: Slice<[u32; 3]>,
        rods: Slice<Rod>,
        tethers: Slice<Tether>,
    ) -> *mut c_void;
    fn shim_free(scene: *mut c_void);
    fn shim_add_capsule(scene: *mut c_void, half_length: f32, radius: f32, friction: f32);
    fn shim_move_capsule(
        scene: *mut c_void,
        index: usize,
        center: &[f32; 3],
        rotation: &[f32; 4],
        dt: f32,
    );
    fn shim_move_pin(scene: *mut c_void, index: u32, target: &[f32; 3], dt: f32);
    fn shim_step(scene: *mut c_void, dt: f32);
    fn shim_position(scene: *mut c_void, index: u32, position: &mut [f32; 3]);
}

/// The body and its capsules. A method panics if it is given an index that is out of range.
pub struct SoftBody {
    scene: *mut c_void,
    vertices: u32,
    capsules: usize,
}

impl SoftBody {
    pub fn new(parts: &Parts, settings: &Settings) -> Self {
        let vertices = parts.vertices.len() as u32;
        let rods = parts.rods.iter().flat_map(|rod| rod.ends);
        let tethers = parts.tethers.iter().flat_map(|tether| tether.ends);
        let mut indices = parts.triangles.iter().copied().flatten().chain(rods).chain(tethers);
        assert!(indices.all(|index| index < vertices), "a vertex is missing");
        // SAFETY: the indices were checked, and the shim copies the slices.
        let scene = unsafe {
            shim_new(
                settings,
                Slice::of(&parts.vertices),
                Slice::of(&parts.triangles),
                Slice::of(&parts.rods),
                Slice::of(&parts.tethers),
            )
        };
        Self { scene, vertices, capsules: 0 }
    }

    /// Adds a capsule along y at the origin. With no length it is a sphere.
    pub fn add_capsule(&mut self, half_length: f32, radius: f32, friction: f32) {
        // SAFETY: the scene lives as long as `self`.
        unsafe { shim_add_capsule(self.scene, half_length, radius, friction) };
        self.capsules += 1;
    }

    /// Puts a capsule where it is at the end of the next step.
    pub fn move_capsule(&mut self, index: usize, center: [f32; 3], rotation: [f32; 4], dt: f32) {
        assert!(index < self.capsules);
        // SAFETY: the index was checked.
        unsafe { shim_move_capsule(self.scene, index, &center, &rotation, dt) }
    }

    /// Gives a pin the velocity that takes it to a target in the next step.
    pub fn move_pin(&mut self, index: u32, target: [f32; 3], dt: f32) {
        assert!(index < self.vertices);
        // SAFETY: the index was checked.
        unsafe { shim_move_pin(self.scene, index, &target, dt) }
    }

    /// Steps the soft body alone, with no job system and no rigid-body step.
    pub fn step(&mut self, dt: f32) {
        // SAFETY: the scene lives as long as `self`.
        unsafe { shim_step(self.scene, dt) }
    }

    pub fn positions(&self) -> impl Iterator<Item = [f32; 3]> {
        (0..self.vertices).map(|index| {
            let mut position = [0.0; 3];
            // SAFETY: the index is in range.
            unsafe { shim_position(self.scene, index, &mut position) };
            position
        })
    }
}

impl Drop for SoftBody {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the scene.
        unsafe { shim_free(self.scene) }
    }
}
