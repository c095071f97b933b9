//! Steps and draws all the ropes of one physics space.

use super::edits::edits;
use super::ends::Tracked;
use super::member::{Member, Plan, Stage};
use super::picture::Frame;
use super::settings::Settings;
use crate::convert::{Lift, array, vector};
use crate::level::{Climate, Mirror};
use crate::link::{Connection, Spatial};
use crate::problem::{Problem, Result, Status, in_editor};
use bolas::{Event, Mesh, World};
use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, Os, RenderingServer};
use godot::prelude::*;
use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

/// The side of a rope node that its space calls.
pub(super) trait RopeNode<const D: usize> {
    fn node(&self) -> Gd<Node>;
    /// Its properties now, and whether it is running.
    fn read(&self) -> (Settings, bool);
    fn paths(&self) -> [NodePath; 2];
    fn draw(&mut self, rope: Option<(&Member, &Tracked)>, frame: &mut Frame<D>) -> Result;
}

pub(super) struct Entry<const D: usize> {
    node: Box<dyn RopeNode<D>>,
    tracked: Tracked,
    /// The settings that were last tried, whether or not they gave a rope.
    tried: Option<(Settings, [NodePath; 2])>,
    pub(super) member: Option<Member>,
    is_running: bool,
    /// What is wrong with its physics, and with its picture.
    pub(super) status: [Status; 2],
}

/// A signal that is still to be sent.
type Notice = (Gd<Node>, &'static str, Vec<Variant>);

pub(super) struct Space<const D: usize> {
    rid: Rid,
    tree: Gd<SceneTree>,
    pub(super) stage: Stage<D>,
    /// A node's key is its index here.
    pub(super) entries: Vec<Option<Entry<D>>>,
    free_keys: Vec<usize>,
    boxes: Vec<Aabb>,
    mesh: Mesh<D>,
    connections: Vec<Connection>,
    last_tick: Option<u64>,
    /// The count of edits when the nodes were last read.
    edits: u64,
}

pub(super) type Shared<const D: usize> = Rc<RefCell<Space<D>>>;

thread_local! {
    /// The nodes own their space, so nothing is left here when Godot shuts down.
    static SPACES: RefCell<BTreeMap<(usize, u64), Weak<dyn Any>>> = const { RefCell::new(BTreeMap::new()) };
}

impl<const D: usize> Space<D> {
    /// Adds a node that has entered the tree. Returns its space, and its key there.
    pub(super) fn join(node: Box<dyn RopeNode<D>>) -> Option<(Shared<D>, usize)> {
        let tracked = Tracked::new(Spatial::of::<D>(node.node())?, true)?;
        let rid = tracked.node.space()?;
        let known =
            SPACES.with_borrow(|spaces| spaces.get(&(D, rid.to_u64()))?.upgrade()?.downcast().ok());
        let shared: Shared<D> = known.or_else(|| Self::start(rid, node.node().get_tree()))?;
        let mut space = shared.borrow_mut();
        let key = space.free_keys.pop().unwrap_or(space.entries.len());
        let count = space.entries.len().max(key + 1);
        space.entries.resize_with(count, || None);
        space.entries[key] = Some(Entry {
            node,
            tracked,
            tried: None,
            member: None,
            is_running: true,
            status: Default::default(),
        });
        drop(space);
        Some((shared, key))
    }

    fn start(rid: Rid, tree: Gd<SceneTree>) -> Option<Shared<D>> {
        let stage =
            Stage { world: World::new([0.0; D]).ok()?, mirror: Mirror::new(true), dt: 1.0 / 60.0 };
        let (entries, free_keys, boxes) = (Vec::new(), Vec::new(), Vec::new());
        let space = Self {
            rid,
            tree: tree.clone(),
            stage,
            entries,
            free_keys,
            boxes,
            mesh: Mesh::new(),
            connections: Vec::new(),
            last_tick: None,
            edits: 0,
        };
        let shared = Rc::new(RefCell::new(space));
        let [for_tick, for_frame] = [(); 2].map(|()| Rc::downgrade(&shared));
        // A deferred call comes after every `_physics_process`, and before the engine's step.
        let on_tick = Connection::new(tree, "physics_frame", ConnectFlags::DEFERRED, move |_| {
            let notices = for_tick.upgrade().map(|space| space.borrow_mut().tick());
            for (mut node, signal, arguments) in notices.into_iter().flatten() {
                if node.is_instance_valid() {
                    node.emit_signal(signal, &arguments);
                }
            }
        });
        // This tick's signal may have been sent already, and a load would then fall for one step.
        if Engine::singleton().is_in_physics_frame() {
            on_tick.callable().call_deferred(&[]);
        }
        shared.borrow_mut().connections = vec![
            on_tick,
            Connection::immediate(RenderingServer::singleton(), "frame_pre_draw", move |_| {
                for_frame.upgrade().inspect(|space| space.borrow_mut().draw());
            }),
        ];
        SPACES.with_borrow_mut(|spaces| {
            spaces.retain(|_, space| space.strong_count() > 0);
            spaces.insert((D, rid.to_u64()), Rc::downgrade(&shared) as Weak<dyn Any>);
        });
        Some(shared)
    }

    pub(super) fn leave(&mut self, key: usize) {
        self.reset(key);
        self.entries[key] = None;
        self.free_keys.push(key);
    }

    /// Takes a rope out of the world, so that it is made anew when it is next needed.
    pub(super) fn reset(&mut self, key: usize) {
        if let Some(entry) = &mut self.entries[key] {
            entry.tried = None;
            entry.member.take().inspect(|member| member.remove(&mut self.stage.world));
        }
    }

    /// Brings a rope up to date with its node's properties.
    pub(super) fn refresh(&mut self, key: usize, settings: Settings, paths: [NodePath; 2]) {
        let Some(mut entry) = self.entries[key].take() else { return };
        // Settings that hold a NaN never equal themselves, so they are tried again each time.
        if entry.tried.as_ref().is_none_or(|(tried, _)| *tried != settings) {
            let outcome = self.change(&mut entry, settings, &paths);
            entry.status[0].take(outcome, &entry.node.node());
            entry.tried = Some((settings, paths));
        }
        self.entries[key] = Some(entry);
    }

    fn change(
        &mut self,
        entry: &mut Entry<D>,
        settings: Settings,
        paths: &[NodePath; 2],
    ) -> Result {
        if let (Some(member), Some((_, old_paths))) = (&mut entry.member, &entry.tried) {
            let lets_go = paths[1].is_empty() && !old_paths[1].is_empty() && !in_editor();
            let is_same = settings.path_changes == member.settings.path_changes;
            if member.can_become(&settings) && (is_same || lets_go && paths[0] == old_paths[0]) {
                if lets_go {
                    member.release(1, &mut self.stage.world);
                }
                return member.adjust(settings, &mut self.stage);
            }
        }
        entry.member.take().inspect(|member| member.remove(&mut self.stage.world));
        self.read_clock(&entry.node.node())?;
        let plan = Plan::new::<D>(
            &entry.node.node(),
            paths,
            &settings,
            vector(self.stage.world.gravity()),
        )?;
        // A slack rope starts lying on what is under it, so that has to be known first.
        let revision = self.stage.mirror.layer_revision();
        let bounds =
            Mirror::<D>::vicinity(plan.bounds(settings.length), plan.bounds(settings.length));
        self.stage.mirror.add(
            &mut self.stage.world,
            self.rid,
            &[bounds],
            settings.material.mask,
            self.stage.dt,
        );
        self.follow_layers(revision);
        entry.member = Some(Member::new(plan, settings, &mut self.stage)?);
        Ok(())
    }

    fn read_clock(&mut self, node: &Gd<Node>) -> Result {
        let dt = node.get_physics_process_delta_time() as f32;
        self.stage.dt = if dt > 0.0 { dt } else { self.stage.dt };
        let gravity = array::<D>(Climate::of_space::<D>(self.rid).gravity_at(Vector3::ZERO));
        self.stage.world.set_dt(self.stage.dt)?;
        if gravity != self.stage.world.gravity() {
            self.stage.world.set_gravity(gravity)?;
        }
        Ok(())
    }

    fn follow_layers(&mut self, before: (usize, u64)) {
        if self.stage.mirror.layer_revision() != before {
            for member in self.entries.iter().flatten().filter_map(|entry| entry.member.as_ref()) {
                // A bad material has been reported already.
                _ = member.apply_material(&mut self.stage);
            }
        }
    }

    fn tick(&mut self) -> Vec<Notice> {
        let now = Engine::singleton().get_physics_frames();
        if self.last_tick.replace(now) == Some(now) {
            return Vec::new();
        }
        self.stage.mirror.begin_step();
        let (mut running, edits) = (None, edits());
        let is_edited = std::mem::replace(&mut self.edits, edits) != edits;
        for key in 0..self.entries.len() {
            let Some(entry) = &mut self.entries[key] else { continue };
            // A rope that has no member may be waiting for one of its nodes.
            let read = (is_edited || entry.member.is_none()).then(|| entry.node.read());
            entry.is_running = read.map_or(entry.is_running, |(_, is_running)| is_running);
            running = running.or(entry.is_running.then_some(key));
            let Some((settings, _)) = read else { continue };
            entry.tried.take_if(|_| entry.member.is_none());
            if entry.tried.as_ref().is_none_or(|(tried, _)| *tried != settings) {
                let paths = entry.node.paths();
                self.refresh(key, settings, paths);
            }
        }
        let node = running.and_then(|key| Some(self.entries[key].as_ref()?.node.node()));
        let node = node.filter(|node| node.get_physics_process_delta_time() > 0.0);
        let notices =
            node.map(|node| self.step(&node).inspect_err(|problem| problem.report(&node)));
        // Such a game draws a frame only once something has changed.
        if Os::singleton().is_in_low_processor_usage_mode() {
            self.draw();
        }
        notices.and_then(Result::ok).unwrap_or_default()
    }

    fn step(&mut self, node: &Gd<Node>) -> Result<Vec<Notice>> {
        self.read_clock(node)?;
        let (stage, is_interpolated, mut mask) =
            (&mut self.stage, self.tree.is_physics_interpolation_enabled(), 0);
        self.boxes.clear();
        for entry in self.entries.iter_mut().flatten() {
            let Some(member) = &mut entry.member else { continue };
            if is_interpolated {
                entry.tracked.tick();
            }
            if let Err(problem) = member
                .set_frozen(!entry.is_running, &mut stage.world)
                .and_then(|()| member.follow(stage))
            {
                entry.status[0].take::<()>(Err(problem), &entry.node.node());
            }
            if member.settings.material.mask != 0 {
                mask |= member.settings.material.mask;
                self.boxes.push(member.vicinity(&stage.world));
            }
        }
        let revision = stage.mirror.layer_revision();
        stage.mirror.update(&mut stage.world, self.rid, &mut self.boxes, mask, stage.dt);
        self.follow_layers(revision);

        self.stage.world.step(self.stage.dt)?;
        // While the tree is paused, so is Godot's physics, and impulses would pile up.
        if !self.tree.is_paused() && !in_editor() {
            self.stage.mirror.pull_bodies(&self.stage.world)?;
        }
        Ok(self.notices())
    }

    fn notices(&mut self) -> Vec<Notice> {
        let (world, mut notices) = (&self.stage.world, Vec::new());
        let point = |at: [f32; D]| {
            if D == 2 { Vector2::lower(vector(at)).to_variant() } else { vector(at).to_variant() }
        };
        for entry in self.entries.iter_mut().flatten() {
            let Some(member) = &mut entry.member else { continue };
            for event in world.events() {
                match *event {
                    Event::RopeBroke { rope, piece, position, force, .. }
                        if member.part(rope, piece) =>
                    {
                        notices.push((
                            entry.node.node(),
                            "broke",
                            vec![point(position), force.to_variant()],
                        ));
                    }
                    Event::WinchStalled { rope, force, .. } if member.pieces[0] == rope => {
                        member.goal = None;
                        notices.push((entry.node.node(), "reel_stalled", vec![force.to_variant()]));
                    }
                    Event::RopeSetAside(rope) if member.pieces.contains(&rope) => {
                        Problem("The rope was stopped, since its forces grew too large".into())
                            .report(&entry.node.node());
                    }
                    _ => {}
                }
            }
            let is_there = |goal: &mut f32| {
                world
                    .rope(member.pieces[0])
                    .is_ok_and(|rope| (rope.rest_length() / *goal - 1.0).abs() < 1e-3)
            };
            if member.goal.take_if(is_there).is_some() {
                notices.push((entry.node.node(), "reel_finished", Vec::new()));
            }
        }
        notices
    }

    fn draw(&mut self) {
        let fraction = || Engine::singleton().get_physics_interpolation_fraction() as f32;
        let is_running = self.entries.iter().flatten().any(|entry| entry.is_running);
        let share = (is_running && self.tree.is_physics_interpolation_enabled()).then(fraction);
        _ = self.stage.world.set_drawn_share(share.unwrap_or(1.0).clamp(0.0, 1.0));
        let mut frame = Frame { world: &self.stage.world, share, mesh: &mut self.mesh };
        for entry in self.entries.iter_mut().flatten() {
            let outcome = entry
                .node
                .draw(entry.member.as_ref().map(|member| (member, &entry.tracked)), &mut frame);
            if outcome.is_err() || !entry.status[1].is_clear() {
                entry.status[1].take(outcome, &entry.node.node());
            }
        }
    }
}

impl<const D: usize> Drop for Space<D> {
    fn drop(&mut self) {
        self.stage.mirror.release_bodies(&mut self.stage.world);
    }
}
