//! Rapier's soft bodies, made of explicit edges that are as stiff as it allows.

use super::{DT, GRAVITY, Net, Solver};
use rapier3d::prelude::*;

pub(crate) struct Rapier {
    world: PhysicsWorld,
}

impl Rapier {
    /// One soft body for each net.
    pub(crate) fn new(nets: &[Net], substeps: usize, iterations: usize) -> Self {
        Self::with(nets, substeps, iterations, |body| body)
    }

    /// This solver explodes on the stiffest edges, so each scene gives their frequency.
    #[cfg(feature = "fem")]
    pub(crate) fn fem(nets: &[Net], substeps: usize, iterations: usize, hertz: f32) -> Self {
        Self::with(nets, substeps, iterations, |body| {
            body.solver(rapier3d::dynamics::SoftBodySolver::Fem)
                .softness(SpringCoefficients::new(hertz, 1.0))
        })
    }

    fn with(
        nets: &[Net],
        substeps: usize,
        iterations: usize,
        finish: impl Fn(SoftBodyBuilder) -> SoftBodyBuilder,
    ) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::NEG_Y * GRAVITY;
        world.integration_parameters.dt = DT;
        world.integration_parameters.num_solver_iterations = substeps;
        world.integration_parameters.num_internal_pgs_iterations = iterations;
        for net in nets {
            let pins =
                (0..).zip(&net.pinned).filter(|(_, pinned)| **pinned).map(|(index, _)| index);
            let body = SoftBodyBuilder::new(net.positions.iter().map(|&at| at.into()).collect())
                .masses(net.masses.clone())
                .edges(net.edges.clone())
                .pinned_particles(pins)
                .softness(SpringCoefficients::new(1e6, 1.0))
                .linear_damping(0.0)
                .no_surface_collider()
                .can_sleep(false);
            world.insert_soft_body(finish(body));
        }
        Self { world }
    }
}

impl Solver for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn state(&self) -> Vec<([f32; 3], [f32; 3])> {
        let each = self
            .world
            .soft_bodies()
            .flat_map(|(_, body)| body.particle_positions().zip(body.particle_velocities()));
        each.map(|(position, velocity)| (position.into(), velocity.into())).collect()
    }
}
