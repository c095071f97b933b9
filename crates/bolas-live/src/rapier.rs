//! Rapier, with its default settings.

/// The 2D and 3D crates share their names but no trait.
macro_rules! simulation {
    ($dimensions:literal) => {
        use crate::level::{Level, Shape, Simulation};

        /// The world, the ball that is launched, and the first ball.
        struct Running(PhysicsWorld, RigidBodyHandle, RigidBodyHandle);

        pub(crate) fn build(level: &Level<$dimensions>) -> Box<dyn Simulation<$dimensions>> {
            let mut world = PhysicsWorld::new();
            world.gravity = level.gravity.into();
            world.integration_parameters.dt = level.dt;
            world.integration_parameters.num_solver_iterations = level.substeps;
            world.integration_parameters.max_ccd_substeps = level.continuous.into();
            for collider in &level.colliders {
                let vertices = |points: &[[f32; $dimensions]]| -> Vec<Vector> {
                    points.iter().map(|&point| point.into()).collect()
                };
                let shape = match &collider.shape {
                    Shape::Ball(radius) => ColliderBuilder::ball(*radius),
                    Shape::Cuboid(half) => {
                        ColliderBuilder::new(SharedShape::new(Cuboid::new((*half).into())))
                    }
                    Shape::Capsule(half, radius) => ColliderBuilder::capsule_x(*half, *radius),
                    Shape::Polygon(points) => polygon(vertices(points)),
                    Shape::Chain(points) => ColliderBuilder::polyline(vertices(points), None),
                    Shape::Plane => ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
                };
                let kind = if collider.moves() {
                    RigidBodyType::KinematicVelocityBased
                } else {
                    RigidBodyType::Fixed
                };
                let body = RigidBodyBuilder::new(kind)
                    .translation(collider.center.into())
                    .rotation(about_z(collider.angle))
                    .linvel(collider.velocity.into())
                    .angvel(about_z(collider.spin));
                world.insert(
                    body,
                    shape.restitution(collider.restitution).friction(collider.friction),
                );
            }
            let insert = |ball: crate::Ball<$dimensions>| {
                let body = RigidBodyBuilder::dynamic()
                    .translation(ball.from.into())
                    .linvel(ball.velocity.into())
                    .angvel(about_z(ball.spin))
                    .linear_damping(ball.damping)
                    .angular_damping(ball.angular_damping)
                    .can_sleep(level.sleeps);
                let body = if ball.fixed_rotation { body.lock_rotations() } else { body };
                let shape = ColliderBuilder::ball(ball.radius).restitution(ball.restitution);
                world.insert(body, shape.friction(ball.friction)).0
            };
            let handles: Vec<_> = level.balls().map(insert).collect();
            Box::new(Running(world, handles[handles.len() - 1], handles[0]))
        }

        impl Simulation<$dimensions> for Running {
            fn ball(&self) -> [[f64; $dimensions]; 2] {
                let body = &self.0.bodies[self.1];
                [body.translation(), body.linvel()].map(|vector| vector.to_array().map(f64::from))
            }

            fn struck(&self) -> Option<[f64; $dimensions]> {
                Some(self.0.bodies[self.2].translation().to_array().map(f64::from))
            }

            fn step(&mut self, acceleration: [f64; $dimensions]) {
                let force = Vector::from(acceleration.map(|part| part as f32))
                    * self.0.bodies[self.1].mass();
                if force != self.0.bodies[self.1].user_force() {
                    let body = &mut self.0.bodies[self.1];
                    body.reset_forces(false);
                    body.add_force(force, false);
                }
                self.0.step();
            }
        }
    };
}

pub(crate) mod flat {
    use rapier2d::prelude::*;
    simulation!(2);

    fn about_z(angle: f32) -> f32 {
        angle
    }

    fn polygon(corners: Vec<Vector>) -> ColliderBuilder {
        ColliderBuilder::convex_polyline(corners).expect("a convex polygon")
    }
}

pub(crate) mod solid {
    use rapier3d::prelude::*;
    simulation!(3);

    fn about_z(angle: f32) -> Vector {
        Vector::Z * angle
    }

    fn polygon(corners: Vec<Vector>) -> ColliderBuilder {
        ColliderBuilder::trimesh(corners, vec![[0, 1, 2]]).expect("a triangle")
    }
}
