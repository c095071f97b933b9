//! Sorts the parts into islands: sets that act on each other, and so wake and sleep together.

use crate::common::arena::Key;
use crate::common::pairs::Pair;
use crate::common::shape::Bounds;
use crate::common::sort::sort_by;
use crate::soft::collision::{SoftFilter, is_disturbed, length_scale, swept_bounds};
use crate::soft::model::{
    CharacterId, Characters, Counts, Environment, External, Groups, Link, LinkKind, Pace, Part,
    RawAccess, State, Store,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Islands {
    groups: Groups,
    /// The parts and links of the islands that are awake, island after island.
    parts: Vec<Part>,
    links: Vec<Key>,
    /// Where each island's parts and links end.
    ends: Vec<[u32; 2]>,
    paces: Vec<Pace>,
    /// Whether the part at each place in the store is awake.
    awake: Vec<bool>,
    /// The character that each belongs to.
    owners: Vec<Option<CharacterId>>,
    /// Whether any rope has a winch, and whether any can break. A walk over thousands of ropes costs
    /// a cache miss for each, so these spare the step some.
    pub(crate) has_winches: bool,
    pub(crate) has_weak_ropes: bool,
    /// Each part's place and each link's slot, after its island's root.
    sorted_parts: Vec<Pair>,
    sorted_links: Vec<Pair>,
    /// For each rope or cloth that hits others: a box that it will stay in for the step, its place,
    /// what it hits and its pace.
    reaches: Vec<(Bounds, usize, SoftFilter, Pace)>,
}

/// A link that fits between two pinned particles moves neither and bears nothing, so it is in no
/// island.
fn can_pull(store: &Store, link: &Link) -> bool {
    let (other, length) = match link.kind {
        LinkKind::Stick { other, length } => (other, length),
        LinkKind::Joint { other, .. } => (other, 0.0),
        LinkKind::Tie { .. } | LinkKind::Grab { .. } => return true,
    };
    let a = store.node(link.particle);
    !a.is_pinned() || {
        let b = store.node(other);
        let rounding = 8.0 * f32::EPSILON * (a.position.length() + length);
        !b.is_pinned() || (a.position.distance(b.position) - length).abs() > rounding
    }
}

impl Islands {
    /// Parts are in one island if they are linked, if they are ropes or cloths that may hit each
    /// other, or if one may hit an obstacle that the other, a body, carries. A part wakes if an
    /// obstacle near it has changed.
    pub(crate) fn find(&mut self, state: &mut State, dt: f64, external: External<'_>) {
        let State { store, colliders, characters, forces, .. } = state;
        // External colliders may have changed at any step, and may be gone at the next.
        let edited = std::mem::replace(&mut colliders.edited, external.is_some());
        let may_disturb = edited || external.is_some() || colliders.obstacles.has_movers();
        let environment = Environment::new(forces, colliders, external, dt);
        self.groups.link(store, |link| can_pull(store, link));
        for slot in 0..store.links().slots() {
            if let Some(key) = store.links().key_at(slot)
                && store.link(key).tension != 0.0
                && !can_pull(store, store.link(key))
            {
                let link = store.link_mut(key);
                (link.tension, link.load) = (0.0, 0.0);
            }
        }
        self.awake.clear();
        self.awake.resize(store.places(), false);
        self.owners.resize(store.places(), None);
        (self.has_winches, self.has_weak_ropes) = (false, false);
        self.reaches.clear();
        for place in 0..store.places() {
            let Some(part) = store.part_at(place) else { continue };
            if may_disturb
                && store.stepping(part).asleep
                && is_disturbed(&environment, store.material(part), store.contact_cache(part))
            {
                store.stepping_mut(part).wake();
            }
            let stepping = store.stepping_mut(part);
            (self.awake[place], stepping.counts) = (!stepping.asleep, Counts::default());
            self.owners[place] = store.material(part).scope.owner;
            let rope = part.as_rope().map(|key| store.rope(key));
            self.has_winches |= rope.is_some_and(|rope| rope.reel.is_some());
            self.has_weak_ropes |= rope.is_some_and(|rope| rope.properties.break_force.is_finite());
            let filter = SoftFilter::of(store, part);
            if !filter.hits_any()
                && (colliders.on_bodies.is_empty() || matches!(part, Part::Body(_)))
            {
                continue;
            }
            let own = store.part(part);
            let Some(pace) = characters.pace(own.material.scope.owner, dt) else { continue };
            let size = match part {
                Part::Cloth(key) if filter.hits_any() => store.cloth(key).properties.mean_length,
                _ => rope.map_or_else(
                    || length_scale(&own.nodes[0], &environment),
                    |rope| rope.properties.mean_length,
                ),
            };
            let (reach, _) = swept_bounds(own.nodes, size, pace.dt as f32, environment.gravity);
            self.reaches.extend(filter.hits_any().then_some((reach, place, filter, pace)));
            for collider in colliders.on_bodies.iter().filter(|_| pace == Pace::full(dt)) {
                let Ok(solid) = colliders.obstacles.solid(collider.obstacle) else { continue };
                if own.material.layers.has(solid.layer) && solid.may_reach(&reach, environment.span)
                {
                    self.groups.join(place, store.place_of(Part::Body(collider.body)));
                }
            }
        }
        self.join_overlapping();
        self.gather(store, characters, dt);
    }

    /// Joins every two of `reaches` that overlap and collide, by sweep and prune along the longest axis.
    fn join_overlapping(&mut self) {
        let Self { reaches, groups, .. } = self;
        let whole = reaches.iter().fold(Bounds::EMPTY, |whole, reach| whole.union(&reach.0));
        let axis = whole.half().max_position();
        sort_by(reaches, |a, b| a.0.min[axis].total_cmp(&b.0.min[axis]));
        for (index, (a, place, filter, pace)) in reaches.iter().enumerate() {
            let later = reaches[index + 1..].iter().take_while(|b| b.0.min[axis] <= a.max[axis]);
            later
                .filter(|b| a.overlaps(&b.0) && filter.meets(b.2) && b.3 == *pace)
                .for_each(|b| groups.join(*place, b.1));
        }
    }

    /// Lists the islands with a part that is awake, and wakes the rest of each. What is linked to a
    /// character's things takes their pace.
    fn gather(&mut self, store: &mut Store, characters: &Characters, dt: f64) {
        self.sorted_parts.clear();
        self.sorted_links.clear();
        if self.awake.contains(&true) {
            for place in 0..store.places() {
                let root = self.groups.root(place) as usize;
                self.awake[root] |= self.awake[place];
            }
            for place in 0..store.places() {
                let root = self.groups.root(place);
                if self.awake[root as usize] {
                    self.sorted_parts
                        .extend(store.part_at(place).map(|_| Pair::new(root, place as u32)));
                }
            }
            for (key, link) in store.links().iter().filter(|(_, link)| can_pull(store, link)) {
                let root = self.groups.root(store.place_of(store.address(link.particle).part));
                self.sorted_links
                    .extend(self.awake[root as usize].then_some(Pair::new(root, key.slot)));
            }
        }
        self.sorted_parts.sort_unstable();
        self.sorted_links.sort_unstable();

        self.parts.clear();
        self.links.clear();
        self.ends.clear();
        self.paces.clear();
        let mut links = self.sorted_links.iter().peekable();
        for island in self.sorted_parts.chunk_by(|a, b| a.first() == b.first()) {
            let (first, first_link) = (self.parts.len(), self.links.len());
            self.parts.extend(island.iter().filter_map(|own| store.part_at(own.second() as usize)));
            while let Some(link) = links.next_if(|link| link.first() == island[0].first()) {
                self.links.push(store.links().at(link.second()).0);
            }
            let owner = island.iter().find_map(|own| self.owners[own.second() as usize]);
            let Some(pace) = characters.pace(owner, dt) else {
                self.parts.truncate(first);
                self.links.truncate(first_link);
                continue;
            };
            self.paces.push(pace);
            self.ends.push([self.parts.len() as u32, self.links.len() as u32]);
            for &part in self.parts[first..].iter().filter(|_| island.len() > 1) {
                store.stepping_mut(part).asleep = false;
            }
        }
    }

    /// The parts and the links of each island that is awake.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[Part], &[Key])> {
        let mut start = [0; 2];
        self.ends.iter().map(move |&end| self.between(std::mem::replace(&mut start, end), end))
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> (&[Part], &[Key]) {
        self.between(
            index.checked_sub(1).map_or([0; 2], |before| self.ends[before]),
            self.ends[index],
        )
    }

    #[inline]
    fn between(&self, start: [u32; 2], end: [u32; 2]) -> (&[Part], &[Key]) {
        let range = |list: usize| start[list] as usize..end[list] as usize;
        (&self.parts[range(0)], &self.links[range(1)])
    }

    pub(super) fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn pace(&self, index: usize) -> Pace {
        self.paces[index]
    }

    /// The parts of all the islands that are awake.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The links of all the islands that are awake.
    pub(crate) fn links(&self) -> &[Key] {
        &self.links
    }
}
