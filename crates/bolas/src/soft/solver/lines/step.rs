//! The stages of a step of the line solver.

use super::bones::solve_bones;
use super::box_contacts::BoxContacts;
use super::rods::{advance_rods, solve_rods};
use super::substep::Substep;
use super::workspace::LineSolver;
use crate::common::simd::{dispatch, stage};
use crate::soft::model::Environment;
use fearless_simd::{Level, Simd};

impl LineSolver {
    /// Takes the step. It writes only to this solver, so solvers can run in parallel.
    pub(crate) fn run(&mut self, level: Level, environment: &Environment<'_>) {
        dispatch!(level, simd => self.run_with(simd, environment));
    }

    fn run_with<S: Simd>(&mut self, simd: S, environment: &Environment<'_>) {
        let (count, intervals) = (self.control.substeps, self.control.intervals);
        let mut now = Substep::new(environment, count, self.points.unit);
        self.begin(simd, &now);

        let mut held_until = 0;
        for substep in 0..count {
            now.fractions = [substep, substep + 1].map(|done| f32::from(done) / f32::from(count));
            if substep == held_until {
                let done = (u32::from(substep) * u32::from(intervals)).div_ceil(count.into());
                held_until = ((done + 1) * u32::from(count) / u32::from(intervals)) as u8;
                self.hold_soft_forces(simd, &now, held_until - substep);
            }
            self.substep(simd, &now);
        }

        let Self { plan, points, stretch, edges, control, .. } = self;
        // A buckled edge that a contact has squeezed further needs no more sub-steps.
        stretch.buckle(points, 0.0);
        let lines = stage!(simd, stretch.measure(simd, plan, points, &now));
        let triangles = stage!(simd, edges.finish(simd, points, &now));
        let outcome = stage!(simd, points.finish(simd, &now, control.foresight(&lines)));
        control.plan_next(plan, [&lines, &triangles], &outcome);
        self.count_contacts();
    }

    fn begin<S: Simd>(&mut self, simd: S, now: &Substep<'_>) {
        let Self { plan, hinges, members, points, stretch, edges, bending, joints, .. } = self;
        let Self { contacts, box_contacts, work_limit, drive_speed, .. } = self;
        let (environment, dt) = (now.environment, now.environment.dt);
        stage!(simd, points.apply_mass_scaling(simd, now));
        let extension = stage!(simd, stretch.begin(simd, plan, points));
        members.list.iter_mut().for_each(|member| member.extension = extension);
        stage!(simd, edges.begin(simd, points));
        stage!(simd, bending.begin(simd, plan, hinges, points));
        stretch.damp(simd, plan, points, now);
        stage!(simd, edges.damp(simd, points, now));

        let BoxContacts { nearby, surroundings, .. } = box_contacts;
        contacts.gather(plan, members, points, joints, environment, &mut nearby.list);
        nearby.blocks.clear();
        if !nearby.list.is_empty() {
            surroundings.update(&plan.topology, environment.flat);
            let members = (&mut members.list[..], &contacts.pins[..]);
            stage!(simd, nearby.find_blocks(simd, members, (points, surroundings), dt));
        }
        work_limit.find_drive_speed(
            *drive_speed,
            points,
            (contacts, &nearby.list),
            (joints, &self.pose_limits),
            dt,
        );
        stage!(simd, points.begin(simd, now.h));
    }

    /// Finds the soft forces for the next few `substeps`.
    fn hold_soft_forces<S: Simd>(&mut self, simd: S, now: &Substep<'_>, substeps: u8) {
        let Self { plan, hinges, points, stretch, bending, aerodynamics, control, .. } = self;
        let mut interval = Substep::new(now.environment, control.intervals, points.unit);
        interval.share = f32::from(substeps) * now.impulse_per_newton / interval.impulse_per_newton;
        interval.fractions =
            [0.0, f32::from(control.intervals).recip()].map(|part| now.fractions[0] + part);
        stage!(simd, aerodynamics.find_normals(simd, plan, points));
        stage!(simd, points.hold_external_forces(simd, aerodynamics, now.h, &interval));
        std::mem::swap(&mut points.moved, &mut points.spare);
        bending.solve(simd, hinges, points, &interval);
        stretch.solve(simd, plan, points, &interval, true);
        std::mem::swap(&mut points.moved, &mut points.spare);
        stage!(simd, points.hold_corrections(simd, &interval));
    }

    fn substep<S: Simd>(&mut self, simd: S, now: &Substep<'_>) {
        let Self { plan, members, points, stretch, edges, joints, work_limit, .. } = self;
        stage!(simd, points.predict(simd, now));
        joints.predict(now);
        stage!(simd, work_limit.predict(simd, points));
        joints.solve_mouse_joints(points, now);
        self.pose_limits.solve_yielding(points, now);
        solve_bones(&self.bones, points, now);
        solve_rods(&mut self.rods, points, now);
        stage!(simd, edges.solve(simd, points, now));
        stretch.solve(simd, plan, points, now, false);
        joints.solve(points, now);
        self.pose_limits.solve_hard(points, now);
        self.self_collision.solve(plan, members.cloths(), points, now);
        self.crossings.solve(members, points, now);
        self.soft_contacts.solve(&plan.topology, (members, &self.contacts.pins), points, now);
        self.box_contacts.solve(simd, members, points, now);
        self.contacts.solve(members, points, joints, now);
        stage!(simd, work_limit.apply(simd, points, joints, now));
        joints.advance(now);
        advance_rods(&mut self.rods, points);
    }

    /// Counts each member's candidate pairs, for its step cost.
    fn count_contacts(&mut self) {
        let Self { members, contacts, self_collision, soft_contacts, .. } = self;
        soft_contacts.members().for_each(|member| members.list[member].contacts += 1);
        for candidate in &contacts.candidates {
            members.list[contacts.pieces[candidate.piece as usize].member].contacts += 1;
        }
        for member in
            members.list.iter_mut().filter(|member| member.hits_itself && !member.faces.is_empty())
        {
            member.contacts += self_collision.pairs_of(member);
        }
    }
}
