//! Adding, reading, posing, tearing and removing cloth.

use super::front::World;
use crate::common::arena::Key;
use crate::common::error::{Error, Result};
use crate::common::math::to_vec;
use crate::soft::model::{
    Cloth, ClothDef, ClothId, Part, ParticleId, State, limits, one_for_each_vertex,
};
use crate::soft::view::ClothView;
use glam::Vec3;

impl<const D: usize> World<D> {
    /// Checks a cloth and adds it.
    ///
    /// ```
    /// use bolas::{Cloth, World};
    /// let mut world = World::new([0.0, -9.81, 0.0])?;
    /// let sheet = Cloth::grid([0.0; 3], [2.0, 0.0, 0.0], [0.0, 0.0, 2.0], [24, 24]);
    /// let sheet = world.add_cloth(&sheet.pin_top_edge())?;
    /// world.advance(0.1)?;
    /// assert!(world.cloth(sheet)?.mean_strain() < 0.001);
    /// # Ok::<(), bolas::Error>(())
    /// ```
    pub fn add_cloth(&mut self, cloth: &Cloth<D>) -> Result<ClothId> {
        self.state.add_cloth(&cloth.0)
    }

    /// Reads a cloth.
    pub fn cloth(&self, cloth: ClothId) -> Result<ClothView<'_, D>> {
        ClothView::new(&self.state, cloth)
    }

    /// Every cloth. One that is torn to pieces is still one.
    pub fn cloths(&self) -> impl Iterator<Item = ClothId> {
        self.state.store.cloths().iter().map(|(key, _)| ClothId(key))
    }

    /// Removes a cloth, with its particles and the sticks that hold them.
    pub fn remove_cloth(&mut self, cloth: ClothId) -> Result<()> {
        self.state.wake_what_lies_on(cloth)?;
        self.state.remove(Part::Cloth(cloth.0));
        Ok(())
    }

    /// Gives a cloth the material of a definition, while it goes on moving as it was.
    ///
    /// It takes every setting but the shape, the mass and the weights, and what holds the cloth:
    /// its pins, its anchor, its distance limits and its backstop.
    ///
    /// ```
    /// use bolas::{Cloth, World};
    /// let mut world = World::new([0.0, -9.81, 0.0])?;
    /// let cape = Cloth::grid([0.0; 3], [0.5, 0.0, 0.0], [0.0, -1.0, 0.0], [8, 16]).pin_top_edge();
    /// let id = world.add_cloth(&cape)?;
    /// world.set_cloth_material(id, &cape.leather().damping(3.0))?; // It has frozen.
    /// # Ok::<(), bolas::Error>(())
    /// ```
    pub fn set_cloth_material(&mut self, cloth: ClothId, material: &Cloth<D>) -> Result<()> {
        self.state.set_cloth_material(cloth, &material.0)
    }

    /// Says where an animation has a cloth at the end of the coming step or frame: one position
    /// for each vertex of its definition. Call it once a frame.
    ///
    /// Its pins go there. Other particles feel the [`pose`](Cloth::pose), the
    /// [`max_distance`](Cloth::max_distance) and the [`backstop`](Cloth::backstop). If the cloth has
    /// an [`anchor`](Cloth::anchor), the pose teleports with that, and rides on it until the next
    /// call. A pin that is attached to a second anchor stays with that one.
    pub fn move_pose(&mut self, cloth: ClothId, positions: &[[f32; D]]) -> Result<()> {
        let count = self.state.store.find_cloth(cloth)?.source_count as usize;
        one_for_each_vertex("positions", positions.len(), count)?;
        positions
            .iter()
            .try_for_each(|&position| limits::vector("positions", position).map(drop))?;
        self.state.move_pose(cloth.0, &|vertex| to_vec(positions[vertex]))
    }

    /// Splits a cloth's particle in two, along the plane through it that has this normal. Returns
    /// whether it had faces on both sides. The splits are added to the [events](Self::events).
    pub fn tear(&mut self, particle: ParticleId, normal: impl Into<[f32; D]>) -> Result<bool> {
        self.state.tear_at(particle, limits::vector("normal", normal)?)
    }
}

impl State {
    fn add_cloth(&mut self, cloth: &ClothDef) -> Result<ClothId> {
        cloth.anchor.map(|anchor| self.targets.anchor(anchor)).transpose()?;
        let key = self.store.add_cloth(cloth.build(&self.store, self.colliders.is_flat())?);
        if let Some(anchor) = cloth.anchor {
            self.targets.mount(&mut self.store, Part::Cloth(key), anchor);
            for index in 0..self.store.cloth(key).pose.len() {
                let position = self.store.particles(Part::Cloth(key)).get(index).position;
                self.store.cloth_mut(key).pose[index].stepped = [position; 2];
            }
        }
        Ok(ClothId(key))
    }

    /// Call this before a cloth changes, since ropes and other cloths may be asleep on it.
    fn wake_what_lies_on(&mut self, cloth: ClothId) -> Result<()> {
        let cloth = self.store.find_cloth(cloth)?;
        if cloth.hits_ropes || cloth.hits_cloth {
            self.store.wake_all();
        }
        Ok(())
    }

    fn set_cloth_material(&mut self, id: ClothId, definition: &ClothDef) -> Result<()> {
        self.wake_what_lies_on(id)?;
        definition.apply_material(self.store.cloth_mut(id.0), self.colliders.is_flat())?;
        self.store.cloth_mut(id.0).stepping.wake();
        Ok(())
    }

    /// `position_of` takes a vertex of the cloth's definition.
    fn move_pose(&mut self, key: Key, position_of: &dyn Fn(usize) -> Vec3) -> Result<()> {
        let cloth = self.store.cloth_mut(key);
        cloth.require_pose();
        (cloth.is_animated, cloth.is_pose_new) = (true, true);
        for index in 0..self.store.cloth(key).vertices.len() {
            let cloth = self.store.cloth_mut(key);
            let vertex = cloth.vertices[index];
            let (at, position) = (vertex.node as usize, position_of(vertex.source as usize));
            cloth.pose[at].framed[1] = position;
            let particle = cloth.ids[at];
            let is_pinned = self.store.particles(Part::Cloth(key)).get(at).is_pinned();
            if is_pinned && self.targets.anchor_of(particle).is_none() {
                self.move_pin(particle, position.as_dvec3())?;
            }
        }
        Ok(())
    }

    fn tear_at(&mut self, particle: ParticleId, normal: Vec3) -> Result<bool> {
        let address = self.store.find("particle", particle)?;
        let Part::Cloth(key) = address.part else {
            return Err(Error::invalid("particle", "is not part of a cloth"));
        };
        let Some(normal) = normal.as_dvec3().try_normalize() else {
            return Err(Error::invalid("normal", "must have a direction"));
        };
        Ok(self.tear(key, |tearing| tearing.tear_at(address.index, normal.as_vec3())))
    }
}
