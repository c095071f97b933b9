//! Cuts whatever a stroke crosses.

use super::blade::{Blade, Swipe};
use crate::common::arena::Key;
use crate::common::error::Result;
use crate::common::math::from_vec;
use crate::soft::model::{
    ClothId, Drawing, Node, Part, RopeId, State, StickId, StrokeEnd, can_cut,
};
use crate::soft::world::front::World;
use glam::Vec3;

/// One thing that a [swipe](World::swipe) parted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cut<const D: usize> {
    /// A rope is now two. One that is crossed again gives another `Cut`, of this one's `piece`.
    #[non_exhaustive]
    Rope {
        /// The rope, which is now the piece that holds its start.
        rope: RopeId,
        /// The new rope that holds its end.
        piece: RopeId,
        /// The segment that parted.
        segment: usize,
        /// Where the blade met it.
        position: [f32; D],
    },
    /// A cloth is slit, along its edges nearest to the stroke. Its pieces are still one cloth, and
    /// its new particles are in the world's [events](World::events).
    #[non_exhaustive]
    Cloth {
        /// Which cloth.
        cloth: ClothId,
        /// One place where the blade met it.
        position: [f32; D],
    },
    /// A stick is gone.
    #[non_exhaustive]
    Stick {
        /// Its id, which is now stale.
        stick: StickId,
        /// Where the blade met it.
        position: [f32; D],
    },
}

impl Cut<3> {
    fn in_dimension<const D: usize>(self) -> Cut<D> {
        let own = |position: [f32; 3]| from_vec(position.into());
        match self {
            Self::Rope { rope, piece, segment, position } => {
                Cut::Rope { rope, piece, segment, position: own(position) }
            }
            Self::Cloth { cloth, position } => Cut::Cloth { cloth, position: own(position) },
            Self::Stick { stick, position } => Cut::Stick { stick, position: own(position) },
        }
    }
}

/// A stroke starts afresh if the cloth has carried the end of the last by this many edges.
const MOST_CARRIED: f32 = 4.0;

/// Where a rope is to be cut.
struct Notch {
    rope: RopeId,
    segment: usize,
    fraction: f32,
    position: Vec3,
}

impl<const D: usize> World<D> {
    /// Cuts every rope, cloth and stick that a stroke crosses where it is drawn, and lists the cuts.
    /// A miss allocates nothing.
    ///
    /// ```
    /// use bolas::{Cut, Rope, Swipe, World};
    /// let mut world = World::new([0.0, -9.81])?;
    /// world.add_rope(&Rope::new([0.0, 5.0], [0.0, 1.0]).weight(-1, 2.0))?;
    /// for cut in world.swipe(&Swipe::line([-1.0, 3.1], [1.0, 3.1]))? {
    ///     if let Cut::Rope { piece, position, .. } = cut {
    ///         println!("{} m falls from {position:?}", world.rope(piece)?.length());
    ///     }
    /// }
    /// # Ok::<(), bolas::Error>(())
    /// ```
    pub fn swipe(&mut self, swipe: &Swipe<D>) -> Result<Vec<Cut<D>>> {
        let cuts = self.state.swipe(&swipe.checked()?)?;
        Ok(cuts.into_iter().map(Cut::in_dimension).collect())
    }
}

/// Where a blade meets the line between two drawn particles: the fraction along it, and the point.
fn crossing(blade: &Blade, ends: [(Drawing<'_>, Node); 2]) -> Option<(f32, Vec3)> {
    let [a, b] = ends.map(|(drawing, node)| drawing.of(node));
    let fraction = blade.crossing(a, b, (ends[0].1.velocity + ends[1].1.velocity) / 2.0)?;
    Some((fraction, a.lerp(b, fraction)))
}

impl State {
    fn swipe(&mut self, blade: &Blade) -> Result<Vec<Cut<3>>> {
        let (mut notches, mut cuts) = (Vec::new(), Vec::new());
        for (key, _) in self.store.ropes().iter() {
            self.find_notches(blade, key, &mut notches);
        }
        self.store.check_room(2 * notches.len())?;
        for on_one_rope in notches.chunk_by(|a, b| a.rope == b.rope) {
            // Each piece starts with the stub of the segment that was cut.
            let (mut rope, mut passed) = (on_one_rope[0].rope, 0);
            for notch in on_one_rope {
                let segment = notch.segment - passed;
                let piece = self.cut(rope, segment, notch.fraction)?;
                cuts.push(Cut::Rope { rope, piece, segment, position: notch.position.into() });
                (rope, passed) = (piece, notch.segment);
            }
        }
        self.cut_sticks(blade, &mut cuts);
        for slot in 0..self.store.cloths().slots() {
            if let Some(key) = self.store.cloths().key_at(slot)
                && let Some(position) = self.cut_cloth(blade, key)
            {
                cuts.push(Cut::Cloth { cloth: ClothId(key), position: position.into() });
            }
        }
        Ok(cuts)
    }

    fn find_notches(&self, blade: &Blade, key: Key, notches: &mut Vec<Notch>) {
        let (mut last, drawing) = (f64::NEG_INFINITY, self.drawing(Part::Rope(key)));
        for (segment, pair) in self.store.particles(Part::Rope(key)).pairs().enumerate() {
            let Some((fraction, position)) = crossing(blade, pair.map(|node| (drawing, node)))
            else {
                continue;
            };
            // A stroke through a particle meets the segments on both sides of it, and is one cut.
            let place = segment as f64 + f64::from(fraction);
            if place - last > 0.25 && can_cut(self.store.rope(key), segment) {
                notches.push(Notch { rope: RopeId(key), segment, fraction, position });
                last = place;
            }
        }
    }

    fn cut_sticks(&mut self, blade: &Blade, cuts: &mut Vec<Cut<3>>) {
        for slot in 0..self.store.links().slots() {
            if let Some(key) = self.store.links().key_at(slot)
                && let Some(ends) = self.store.link(key).stick_ends()
                && let Some((_, position)) = crossing(
                    blade,
                    ends.map(|id| (self.drawing(self.store.address(id).part), self.store.node(id))),
                )
            {
                self.store.unlink(key);
                cuts.push(Cut::Stick { stick: StickId(key), position: position.into() });
            }
        }
    }

    /// A cloth moves between two calls. A stroke that goes on from the last one starts where that
    /// one's end has been carried, so that no thread is passed over.
    fn follow_stroke(&mut self, blade: &Blade, key: Key) -> Blade {
        let (cloth, nodes) = (self.store.cloth(key), self.store.particles(Part::Cloth(key)));
        let drawing = self.drawing(Part::Cloth(key));
        let drawn = |face: &[u32; 3]| face.map(|at| drawing.of(nodes.get(at as usize)));
        let point =
            |[a, b, c]: [Vec3; 3], weights: Vec3| a + (b - a) * weights.y + (c - a) * weights.z;
        let size = cloth.properties.mean_length;
        let resumed = cloth.stroke_end.and_then(|end| {
            let now = point(drawn(cloth.faces.get(end.face as usize)?), end.weights);
            let is_near = now.distance(end.position) < MOST_CARRIED * size;
            blade.resumed(end.position, now, 0.01 * size).filter(|_| is_near)
        });
        self.store.cloth_mut(key).stroke_end =
            (0..).zip(&cloth.faces).find_map(|(face, corners)| {
                let weights = blade.stop_in(drawn(corners))?;
                Some(StrokeEnd { face, weights, position: point(drawn(corners), weights) })
            });
        resumed.unwrap_or(*blade)
    }

    /// Slits a cloth along the edges nearest to a blade. Returns the first place where the blade
    /// met it, unless nothing came apart.
    fn cut_cloth(&mut self, blade: &Blade, key: Key) -> Option<Vec3> {
        let blade = &self.follow_stroke(blade, key);
        let (nodes, mut first) = (self.store.particles(Part::Cloth(key)), None);
        let drawing = self.drawing(Part::Cloth(key));
        let crossed = self.store.cloth(key).edges.iter().filter_map(|edge| {
            let (fraction, position) =
                crossing(blade, edge.ends.map(|end| (drawing, nodes.get(end as usize))))?;
            first.get_or_insert(position);
            Some((edge.ends, edge.ends[usize::from(fraction > 0.5)]))
        });
        let crossings: Vec<_> = crossed.collect();
        first.filter(|_| self.tear(key, |tearing| tearing.cut(&crossings)))
    }
}
