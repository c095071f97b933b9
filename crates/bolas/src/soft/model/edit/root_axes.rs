//! Keeps the axes at a rope's root steady from step to step, by parallel transport.

use crate::soft::model::marks::{Axes, Marks};
use crate::soft::model::particles::Particles;
use crate::soft::model::rope::RopeState;
use glam::{DQuat, Vec3};

impl RopeState {
    /// The segment whose axes are remembered: the one at an anchor's pin, or else the first.
    pub(crate) fn root_segment(&self, particles: Particles<'_>) -> usize {
        let pinned = self.mount.as_ref().and_then(|_| particles.next_pin(0));
        pinned.unwrap_or(0).min(self.segments.len() - 1)
    }

    /// The axes of the root segment when it lies along `span` and its anchor has this rotation.
    #[inline]
    pub(crate) fn root_axes(&self, root: usize, span: Vec3, anchor: Option<DQuat>) -> Axes {
        let remembered = self.marks.axes.toward(span);
        let (Some(mount), Some(rotation)) = (&self.mount, anchor) else { return remembered };
        let local = Axes::UNTURNED.toward(mount.rest_pose[root + 1] - mount.rest_pose[root]);
        let [tangent, normal] =
            [local.tangent, local.normal].map(|axis| (rotation * axis.as_dvec3()).as_vec3());
        // Transport from the rest pose spins when the rope points nearly the opposite way. So
        // beyond a quarter turn, the result blends toward the remembered axes.
        let trust = (1.0 + 1.25 * tangent.dot(remembered.tangent)).clamp(0.0, 1.0);
        let followed = Axes { tangent, normal }.toward(remembered.tangent).normal;
        let normal = remembered.normal.lerp(followed, trust * trust * trust);
        Axes { normal: normal.normalize_or(remembered.normal), ..remembered }
    }

    /// Brings a rope's marks up to date after a step.
    #[inline]
    pub(super) fn follow_marks(&mut self, flat: bool) {
        if !flat && !self.is_near_marks() && !self.follows_anchor() {
            self.marks.axes = self.present_axes();
        }
    }

    /// Whether a rope with no anchor has turned by under a tenth of a radian since its axes were
    /// remembered. Transport from there is then as good as from the last step.
    #[inline]
    fn is_near_marks(&self) -> bool {
        let span = self.nodes[1].position - self.nodes[0].position;
        let along = span.dot(self.marks.axes.tangent);
        self.mount.is_none() && along * along.abs() > 0.99 * span.length_squared()
    }

    /// Whether the root is so near its rest pose that the anchor alone sets its axes. They then need
    /// no remembering, which saves a tenth of the cost of hair.
    #[inline]
    fn follows_anchor(&self) -> bool {
        let (Some(mount), [root, next, ..]) = (&self.mount, &self.nodes[..]) else { return false };
        let span = next.position - root.position;
        let at_rest =
            mount.poses[1].turn((mount.rest_pose[1] - mount.rest_pose[0]).as_dvec3()).as_vec3();
        let along = span.dot(at_rest);
        root.is_pinned()
            && along * along.abs() > 0.75 * span.length_squared() * at_rest.length_squared()
    }

    /// The axes of the root segment after the last step.
    pub(crate) fn present_axes(&self) -> Axes {
        let root = self.root_segment(Particles(&self.nodes));
        let span = self.nodes[root + 1].position - self.nodes[root].position;
        self.root_axes(root, span, self.mount.as_ref().map(|mount| mount.poses[1].rotation))
    }

    /// The marks of the pieces before and after a cut that is about to be made.
    pub(super) fn marks_at_cut(&self, segment: usize, fraction: f32) -> [Marks; 2] {
        let root = self.root_segment(Particles(&self.nodes));
        let span = |index: usize| self.nodes[index + 1].position - self.nodes[index].position;
        let axes = self.present_axes();
        let carried_to = |to: usize| {
            let step = |axes: Axes, index| axes.toward(span(index));
            if to < root {
                (to..=root).rev().fold(axes, step)
            } else {
                (root..=to).fold(axes, step)
            }
        };
        let before: f64 = self.segments[..segment].iter().map(|whole| f64::from(whole.rest)).sum();
        let start = self.marks.start + before + f64::from(self.segments[segment].rest * fraction);
        let [head, tail] =
            if root <= segment { [root, segment] } else { [0, root] }.map(carried_to);
        [Marks { axes: head, ..self.marks }, Marks { axes: tail, start }]
    }
}
