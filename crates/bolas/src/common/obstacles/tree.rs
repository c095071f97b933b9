//! A bounding volume hierarchy that stays balanced as boxes are added and removed: an R-tree
//! (Guttman, 1984) with eight children to a node.

use crate::common::reuse::reusing_clone;
use crate::common::shape::{Bounds, Box32};
use crate::common::simd::dispatch;
use crate::common::sort::sort_by;
use fearless_simd::{Level, f32x8, prelude::*};

const WIDTH: usize = 8;
const NONE: u32 = u32::MAX;

type Entry = (Box32, u32);

/// Lanes are laid out by axis, so that all eight are tested at once.
#[derive(Clone, Debug)]
struct Node {
    min: [[f32; WIDTH]; 3],
    max: [[f32; WIDTH]; 3],
    /// Items if the node is a leaf, and otherwise node indices.
    children: [u32; WIDTH],
    count: usize,
    parent: u32,
    leaf: bool,
}

impl Node {
    fn new(parent: u32, leaf: bool) -> Self {
        let (min, max) = ([[f32::INFINITY; WIDTH]; 3], [[f32::NEG_INFINITY; WIDTH]; 3]);
        Self { min, max, children: [NONE; WIDTH], count: 0, parent, leaf }
    }

    fn entry(&self, lane: usize) -> Entry {
        let (min, max) = (self.min.map(|axis| axis[lane]), self.max.map(|axis| axis[lane]));
        (Box32 { min, max }, self.children[lane])
    }

    fn set(&mut self, lane: usize, (bounds, child): Entry) {
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
        self.children[lane] = child;
    }

    fn lane_of(&self, child: u32) -> usize {
        self.children.iter().position(|&held| held == child).expect("a parent holds its child")
    }

    fn bounds(&self) -> Box32 {
        (0..self.count).map(|lane| self.entry(lane).0).fold(Box32::EMPTY, Box32::union)
    }

    /// A bit for each lane whose box meets the region. A region with a NaN meets nothing.
    #[inline(always)]
    fn meets(&self, region: &Box32) -> u8 {
        dispatch!(Level::baseline(), simd => {
            let meets = |axis: usize| {
                let [min, max] = [&self.min, &self.max].map(|side| f32x8::load_array_ref(simd, &side[axis]));
                min.simd_le(region.max[axis]) & max.simd_ge(region.min[axis])
            };
            (meets(0) & meets(1) & meets(2)).to_bitmask() as u8
        })
    }
}

/// Items are small integers, which the caller chooses.
#[derive(Debug, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    spare: Vec<u32>,
    root: Option<u32>,
    /// The leaf that holds each item.
    leaves: Vec<u32>,
}

reusing_clone!(Tree: nodes, spare, root, leaves);

impl Tree {
    #[inline]
    pub(crate) fn visit(&self, region: &Bounds, visit: &mut impl FnMut(u32)) {
        if let Some(root) = self.root {
            self.descend(root, &Box32::of(region), visit);
        }
    }

    fn descend(&self, node: u32, region: &Box32, visit: &mut impl FnMut(u32)) {
        let node = &self.nodes[node as usize];
        let mut lanes = node.meets(region);
        // Mask the unused lanes, since an infinite region overlaps even an empty box.
        lanes &= ((1_u32 << node.count) - 1) as u8;
        while lanes != 0 {
            let child = node.children[lanes.trailing_zeros() as usize];
            lanes &= lanes - 1;
            if node.leaf { visit(child) } else { self.descend(child, region, visit) }
        }
    }

    fn leaf_of(&self, item: u32) -> Option<u32> {
        self.leaves.get(item as usize).copied().filter(|&leaf| leaf != NONE)
    }

    pub(super) fn holds(&self, item: u32) -> bool {
        self.leaf_of(item).is_some()
    }

    /// A number greater than every item in the tree.
    pub(super) fn item_limit(&self) -> u32 {
        if self.root.is_some() { self.leaves.len() as u32 } else { 0 }
    }

    /// Adds an item, or moves it.
    pub(crate) fn place(&mut self, item: u32, bounds: &Bounds) {
        let bounds = Box32::of(bounds);
        if let Some(leaf) = self.leaf_of(item) {
            let node = &mut self.nodes[leaf as usize];
            if node.bounds().union(bounds) == node.bounds() {
                node.set(node.lane_of(item), (bounds, item));
                return self.refit(leaf);
            }
            self.remove(item);
        }
        if self.leaves.len() <= item as usize {
            self.leaves.resize(item as usize + 1, NONE);
        }
        let mut at = self.root.unwrap_or_else(|| self.allocate(NONE, true));
        self.root = Some(at);
        while !self.nodes[at as usize].leaf {
            let node = &self.nodes[at as usize];
            let choices = (0..node.count).map(|lane| node.entry(lane));
            let growth = |(old, child): Entry| (old.union(bounds).cost() - old.cost(), old, child);
            let best = choices
                .map(growth)
                .min_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cost().total_cmp(&b.1.cost())));
            at = best.expect("no node is empty").2;
        }
        self.add(at, (bounds, item));
    }

    /// Does nothing if the item is not in the tree.
    pub(super) fn remove(&mut self, item: u32) {
        let Some(mut at) = self.leaf_of(item) else { return };
        self.leaves[item as usize] = NONE;
        let mut child = item;
        loop {
            let node = &mut self.nodes[at as usize];
            node.count -= 1;
            node.set(node.lane_of(child), node.entry(node.count));
            node.set(node.count, (Box32::EMPTY, NONE));
            if node.count > 0 {
                break self.refit(at);
            }
            self.spare.push(at);
            (child, at) = (at, node.parent);
            if at == NONE {
                break self.root = None;
            }
        }
        while let Some(root) = self.root {
            let Node { count: 1, leaf: false, children: [only, ..], .. } =
                self.nodes[root as usize]
            else {
                break;
            };
            self.spare.push(root);
            self.nodes[only as usize].parent = NONE;
            self.root = Some(only);
        }
    }

    fn allocate(&mut self, parent: u32, leaf: bool) -> u32 {
        let index = self.spare.pop().unwrap_or(self.nodes.len() as u32);
        match self.nodes.get_mut(index as usize) {
            Some(node) => *node = Node::new(parent, leaf),
            None => self.nodes.push(Node::new(parent, leaf)),
        }
        index
    }

    fn attach(&mut self, at: u32, entry: Entry) {
        debug_assert!(self.nodes[at as usize].count < WIDTH, "a full node is split first");
        let node = &mut self.nodes[at as usize];
        node.set(node.count, entry);
        node.count += 1;
        if node.leaf {
            self.leaves[entry.1 as usize] = at;
        } else {
            self.nodes[entry.1 as usize].parent = at;
        }
    }

    /// Puts an entry into a node, splitting it and then its ancestors while they are full.
    fn add(&mut self, at: u32, entry: Entry) {
        let node = &self.nodes[at as usize];
        if node.count < WIDTH {
            self.attach(at, entry);
            return self.refit(at);
        }
        let mut entries: [Entry; WIDTH + 1] =
            std::array::from_fn(|lane| if lane < WIDTH { node.entry(lane) } else { entry });
        let (mut parent, leaf) = (node.parent, node.leaf);
        let cut = arrange(&mut entries);
        self.nodes[at as usize] = Node::new(parent, leaf);
        let sibling = self.allocate(parent, leaf);
        for (index, entry) in entries.into_iter().enumerate() {
            self.attach(if index < cut { at } else { sibling }, entry);
        }
        if parent == NONE {
            parent = self.allocate(NONE, false);
            self.root = Some(parent);
            self.attach(parent, (Box32::EMPTY, at));
        }
        self.refit(at);
        self.add(parent, (self.nodes[sibling as usize].bounds(), sibling));
    }

    /// Brings the boxes above a node up to date.
    fn refit(&mut self, mut at: u32) {
        loop {
            let node = &self.nodes[at as usize];
            let (entry, above) = ((node.bounds(), at), node.parent);
            let Some(parent) = self.nodes.get_mut(above as usize) else { return };
            let lane = parent.lane_of(at);
            if parent.entry(lane) == entry {
                return;
            }
            parent.set(lane, entry);
            at = above;
        }
    }
}

/// Sorts the entries of an overfull node along the axis that gives the cheapest split, and returns
/// the index at which to split them.
fn arrange(entries: &mut [Entry; WIDTH + 1]) -> usize {
    let cost = |part: &[Entry]| part.iter().fold(Box32::EMPTY, |all, one| all.union(one.0)).cost();
    let mut best = (f64::INFINITY, WIDTH / 2, *entries);
    for axis in 0..3 {
        let middle = |entry: &Entry| entry.0.min[axis] / 2.0 + entry.0.max[axis] / 2.0;
        sort_by(entries, |a, b| middle(a).total_cmp(&middle(b)).then(a.1.cmp(&b.1)));
        for cut in 3..=WIDTH - 2 {
            let total = cost(&entries[..cut]) + cost(&entries[cut..]);
            if total < best.0 {
                best = (total, cut, *entries);
            }
        }
    }
    *entries = best.2;
    best.1
}
