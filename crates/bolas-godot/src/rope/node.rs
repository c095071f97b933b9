//! The two classes. One macro makes both, since they differ only in their types, units and drawing.

use super::edits::{Counted, count_edit};
use super::ends::Tracked;
use super::member::Member;
use super::picture::{Frame, Picture};
use super::settings::{Build, Material, Settings};
use super::space::{RopeNode, Shared, Space};
use crate::convert::{Lift, array, vector};
use crate::problem::{Problem, Result, count, within};
use bolas::{Skin, World};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::rendering_server::CanvasItemTextureRepeat;
use godot::classes::{GeometryInstance3D, IGeometryInstance3D, RenderingServer, Texture2D};
use godot::prelude::*;

/// Where along a rope, from 0 to 1.
fn fraction_of(fraction: f32) -> Result<f32> {
    within("fraction", fraction, 0.0, 1.0)
}

macro_rules! rope {
    (
        $(#[doc = $doc:tt])*
        $Rope:ident: $Base:ident, $D:literal, $Vector:ident, $Points:ident, $unit:literal, $unit_hint:literal, $layers:ident,
        longest = $longest:literal, radius = $radius:literal,
        { $($own_fields:tt)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub(crate) struct $Rope {
            /// The node that holds the rope's start. If this is empty, the rope node itself holds it.
            ///
            /// If the node is a rigid body, or is under one, the rope is tied to that body and pulls on it. Any other node carries the rope with it.
            #[export]
            #[var(set)]
            start_node: NodePath,
            /// The node that holds the rope's end, as `start_node` holds its start. If this is empty, the end hangs free.
            ///
            /// Setting it lays a new rope. Emptying it in a game, or freeing the node, lets the end go.
            #[export]
            #[var(set)]
            end_node: NodePath,
            /// Where the rope meets its start node, in that node's own axes.
            #[export]
            #[var(hint = NONE, hint_string = $unit_hint)]
            start_offset: Counted<$Vector>,
            /// Where the rope meets its end node, in that node's own axes.
            #[export]
            #[var(hint = NONE, hint_string = $unit_hint)]
            end_offset: Counted<$Vector>,
            /// The rope's length. With 0 it is the distance between its ends when it is laid. Changing it in a game winds the rope at its start.
            #[export(range = (0.0, $longest, 0.01, or_greater, suffix = $unit))]
            length: Counted<f32>,
            /// Half the rope's thickness, for collisions and for drawing.
            #[export(range = (0.001, 1.0, 0.001, or_greater, suffix = $unit))]
            #[init(val = Counted($radius))]
            radius: Counted<f32>,
            /// How many straight pieces it is simulated in. More of them bend more smoothly, and cost more.
            #[export(range = (1.0, 128.0, 1.0, or_greater))]
            #[init(val = Counted(20))]
            segments: Counted<i32>,

            /// The mass of the whole rope.
            #[export_group(name = "Physics")]
            #[export(range = (0.001, 100.0, 0.001, or_greater, exp, suffix = "kg"))]
            #[init(val = Counted(1.0))]
            mass: Counted<f32>,
            /// A mass that hangs on the rope's end, such as a knot or a hook that has no body of its own.
            #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "kg"))]
            end_weight: Counted<f32>,
            /// How stiff it is: the number of times a second that it would wag if it were held by one end. A limp rope is 0, and a cable is about 0.3.
            #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "Hz"))]
            bend: Counted<f32>,
            /// How far the whole rope stretches for each unit of force. With 0 it does not stretch.
            #[export(range = (0.0, 0.01, 0.000001, or_greater))]
            compliance: Counted<f32>,
            /// How quickly the air slows it, per second.
            #[export(range = (0.0, 5.0, 0.01, or_greater))]
            #[init(val = Counted(0.1))]
            damping: Counted<f32>,
            /// The tension at which it breaks, in the units of `apply_force`. With 0 it never breaks.
            #[export(range = (0.0, 10000.0, 0.1, or_greater, hide_slider))]
            break_force: Counted<f32>,

            /// The physics layers that the rope collides with. It also pushes and bears the rigid bodies on them.
            #[export_group(name = "Collision")]
            #[export($layers)]
            #[init(val = Counted(1))]
            collision_mask: Counted<u32>,
            /// How much it grips what it touches. It is mixed with the other side's friction by their geometric mean.
            #[export(range = (0.0, 1.0, 0.01, or_greater))]
            #[init(val = Counted(0.4))]
            friction: Counted<f32>,
            /// Whether it collides with itself, and with other ropes that have this on.
            #[export]
            hits_ropes: Counted<bool>,

            /// How many pieces each segment is drawn in. More of them look smoother.
            #[export_group(name = "Drawing")]
            #[export(range = (1.0, 8.0, 1.0))]
            #[init(val = 2)]
            smoothing: i32,
            $($own_fields)*

            path_changes: u32,
            is_running: bool,
            home: Option<(Shared<$D>, usize)>,
            picture: Picture,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Rope {
            /// Emitted when the tension has passed `break_force`, and the rope has parted at a global position.
            #[signal]
            fn broke(position: $Vector, force: f32);

            /// Emitted when `cut` or `cut_across` has parted the rope at a global position.
            #[signal]
            fn was_cut(position: $Vector);

            /// Emitted when `reel` has brought the rope to its new length.
            #[signal]
            fn reel_finished();

            /// Emitted when the rope could not be wound in any further, and the winch has stopped.
            #[signal]
            fn reel_stalled(force: f32);

            /// Sets `start_node`.
            #[func]
            fn set_start_node(&mut self, path: NodePath) {
                (self.start_node, self.path_changes) = (path, self.path_changes.wrapping_add(1));
                count_edit();
            }

            /// Sets `end_node`.
            #[func]
            fn set_end_node(&mut self, path: NodePath) {
                // Emptying an end that is already free changes nothing.
                let changes = u32::from(!path.is_empty() || !self.end_node.is_empty());
                (self.end_node, self.path_changes) = (path, self.path_changes.wrapping_add(changes));
                count_edit();
            }

            /// Winds the rope in or out at its start, at up to `speed`, until it is `length` long. The winch starts and stops gently.
            ///
            /// It stalls if it needs more than `max_force`. With 0 that is ten times what lifting the load would take.
            #[func]
            fn reel(&mut self, length: f32, speed: f32, #[opt(default = 0.0)] max_force: f32) {
                self.edit(|rope, world| {
                    if max_force != 0.0 {
                        world.set_winch_force(rope.pieces[0], max_force)?;
                    }
                    world.reel(rope.winch(world)?, length, speed)?;
                    rope.goal = Some(length);
                    Ok(())
                });
            }

            /// Cuts the rope at a fraction of its length, from 0 at its start to 1 at its end. Both pieces stay in this node.
            #[func]
            fn cut(&mut self, #[opt(default = 0.5)] fraction: f32) {
                let place = self.edit(|rope, world| rope.cut(fraction_of(fraction)?, world));
                self.announce_cut(place);
            }

            /// Cuts the rope if the line between two global positions touches it, as a stroke or a bullet does. Returns whether it did.
            #[func]
            fn cut_across(&mut self, from: $Vector, to: $Vector) -> bool {
                let place = self.edit(|rope, world| rope.cut_across([from.lift(), to.lift()], world));
                self.announce_cut(place);
                place.is_some()
            }

            /// Lays the rope anew between its nodes, whole and at rest. Call it after a teleport, or to mend a cut.
            #[func]
            fn reset(&mut self) {
                self.home.iter().for_each(|(space, key)| space.borrow_mut().reset(*key));
            }

            /// Gives the rope an impulse at a fraction of its length.
            #[func]
            fn apply_impulse(&mut self, impulse: $Vector, #[opt(default = 0.5)] fraction: f32) {
                self.edit(|rope, world| {
                    let pieces = rope.pieces.iter().filter_map(|&piece| world.rope(piece).ok());
                    let particles: Vec<_> = pieces.flat_map(|piece| piece.particles()).copied().collect();
                    let index = (fraction_of(fraction)? * (particles.len() - 1) as f32).round() as usize;
                    Ok(world.push(particles[index], array(impulse.lift()))?)
                });
            }

            /// Returns how many pieces the rope is in. It is 1 until the rope is cut or breaks.
            #[func]
            fn get_piece_count(&mut self) -> i64 {
                self.edit(|rope, _| Ok(rope.pieces.len() as i64))
            }

            /// Returns the global positions of the joints of one piece, from its start to its end.
            #[func]
            fn get_points(&mut self, #[opt(default = 0)] piece: i32) -> $Points {
                self.edit(|rope, world| {
                    let piece = rope.pieces[count("piece", piece, 0, rope.pieces.len() as u32 - 1)?];
                    Ok(world.rope(piece)?.positions().map(|at| $Vector::lower(vector(at))).collect())
                })
            }

            /// Returns the unstretched length of the piece that holds the start. It changes as the rope is reeled.
            #[func]
            fn get_current_length(&mut self) -> f32 {
                self.edit(|rope, world| Ok(world.rope(rope.pieces[0])?.rest_length()))
            }

            /// Returns the force with which the rope pulled on its start node in the last tick. Only a rigid body is given this force automatically.
            #[func]
            fn get_start_force(&mut self) -> $Vector {
                $Vector::lower(self.edit(|rope, world| rope.pull(0, world)))
            }

            /// Returns the force with which the rope pulled on its end node in the last tick.
            #[func]
            fn get_end_force(&mut self) -> $Vector {
                $Vector::lower(self.edit(|rope, world| rope.pull(1, world)))
            }
        }

        impl $Rope {
            #[inline]
            fn settings(&self) -> Settings {
                let offsets = [self.start_offset.0.lift(), self.end_offset.0.lift()];
                Settings {
                    build: Build { segments: self.segments.0, mass: self.mass.0, end_weight: self.end_weight.0, offsets },
                    material: Material {
                        radius: self.radius.0,
                        bend: self.bend.0,
                        compliance: self.compliance.0,
                        damping: self.damping.0,
                        friction: self.friction.0,
                        break_force: self.break_force.0,
                        mask: self.collision_mask.0,
                        hits_ropes: self.hits_ropes.0,
                    },
                    length: self.length.0,
                    path_changes: self.path_changes,
                }
            }

            fn paths(&self) -> [NodePath; 2] {
                [self.start_node.clone(), self.end_node.clone()]
            }

            /// Works on the rope as its properties now describe it. Bad properties have their own error.
            fn edit<T: Default>(&mut self, work: impl FnOnce(&mut Member, &mut World<$D>) -> Result<T>) -> T {
                let outcome = match &self.home {
                    None => Err(Problem("The rope is not in the tree".into())),
                    Some((space, key)) => {
                        let space = &mut *space.borrow_mut();
                        space.refresh(*key, self.settings(), self.paths());
                        let member = space.entries[*key].as_mut().and_then(|entry| entry.member.as_mut());
                        member.map_or(Ok(T::default()), |member| work(member, &mut space.stage.world))
                    }
                };
                outcome.inspect_err(|problem| problem.report(&self.to_gd().upcast())).unwrap_or_default()
            }

            fn announce_cut(&mut self, place: Option<Vector3>) {
                if let Some(place) = place {
                    self.base_mut().emit_signal("was_cut", &[$Vector::lower(place).to_variant()]);
                }
            }

            fn set_running(&mut self, is_running: bool) {
                self.is_running = is_running;
                count_edit();
            }

            fn enter(&mut self) {
                let is_running = self.base().can_process();
                self.set_running(is_running);
                self.home = Space::join(Box::new(self.to_gd()));
            }

            fn leave(&mut self) {
                self.home.take().inspect(|(space, key)| space.borrow_mut().leave(*key));
                self.picture.clear();
            }

            fn warnings(&self) -> PackedStringArray {
                let Some((space, key)) = &self.home else { return PackedStringArray::new() };
                let space = space.borrow();
                let statuses = space.entries[*key].iter().flat_map(|entry| &entry.status);
                statuses.flat_map(|status| status.warnings().to_vec()).collect()
            }

            fn skin(&self) -> Result<Skin<$D>> {
                Ok(Skin::new().per_segment(count("smoothing", self.smoothing, 1, 64)?))
            }
        }

        impl RopeNode<$D> for Gd<$Rope> {
            fn node(&self) -> Gd<Node> {
                self.clone().upcast()
            }

            fn read(&self) -> (Settings, bool) {
                let own = self.bind();
                (own.settings(), own.is_running)
            }

            fn paths(&self) -> [NodePath; 2] {
                self.bind().paths()
            }

            fn draw(&mut self, rope: Option<(&Member, &Tracked)>, frame: &mut Frame<$D>) -> Result {
                let mut own = self.bind_mut();
                match rope {
                    Some((member, node)) if own.base().is_visible_in_tree() => return own.draw_rope(member, node, frame),
                    Some(_) => own.picture.forget(),
                    None => own.picture.clear(),
                }
                Ok(())
            }
        }
    };
}

rope! {
    /// A rope that does not stretch, between two nodes.
    ///
    /// It collides with the level, holds rigid bodies and bears those that land on it. It can be reeled, cut and broken, and needs no tuning.
    Rope2D: Node2D, 2, Vector2, PackedVector2Array, "px", "suffix:px", flags_2d_physics,
    longest = 2000.0, radius = 3.0,
    {
        /// The rope's colour, which also tints its texture.
        #[export]
        #[init(val = Color::from_rgb(0.76, 0.6, 0.42))]
        color: Color,
        /// A picture that is repeated along the rope from left to right, as on a `Line2D`. It keeps its proportions.
        #[export]
        texture: Option<Gd<Texture2D>>,
        /// The colour, texture and smoothing that it was last drawn with.
        look: Option<(Color, Option<Gd<Texture2D>>, i32)>,
    }
}

impl Rope2D {
    fn draw_rope(&mut self, member: &Member, node: &Tracked, frame: &mut Frame<2>) -> Result {
        let (mut server, item) = (RenderingServer::singleton(), self.base().get_canvas_item());
        let look = Some((self.color, self.texture.clone(), self.smoothing));
        if self.look != look {
            let texture = self.texture.as_ref().map_or(Rid::Invalid, |texture| texture.get_rid());
            server.canvas_item_clear(item);
            server.canvas_item_set_default_texture_repeat(item, CanvasItemTextureRepeat::ENABLED);
            server
                .canvas_item_add_mesh_ex(item, self.picture.surface.mesh().get_rid())
                .modulate(self.color)
                .texture(texture)
                .done();
            self.look = look;
            self.picture.forget();
        }
        let aspect = self
            .texture
            .as_ref()
            .map(|texture| texture.get_size().aspect())
            .filter(|aspect| aspect.is_normal());
        let skin = self
            .skin()?
            .tile_length(2.0 * member.settings.material.radius.max(1e-3) * aspect.unwrap_or(1.0));
        if self.picture.draw(member, node, frame, &|rope, mesh| rope.ribbon(&skin, mesh))? {
            let Aabb { position, size } = self.picture.bounds;
            server
                .canvas_item_set_custom_rect_ex(item, true)
                .rect(Rect2::new(Lift::lower(position), Lift::lower(size)))
                .done();
        }
        Ok(())
    }
}

#[godot_api]
impl INode2D for Rope2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        use CanvasItemNotification as Notice;
        match what {
            Notice::ENTER_TREE => self.enter(),
            Notice::EXIT_TREE => self.leave(),
            Notice::PAUSED | Notice::UNPAUSED => self.set_running(what == Notice::UNPAUSED),
            // Godot has just cleared the canvas item.
            Notice::DRAW => self.look = None,
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

rope! {
    /// A rope that does not stretch, between two nodes.
    ///
    /// It collides with the level, holds rigid bodies and bears those that land on it. It can be reeled, cut and broken, and needs no tuning. It is drawn as a tube, with `material_override` as its material.
    Rope3D: GeometryInstance3D, 3, Vector3, PackedVector3Array, "m", "suffix:m", flags_3d_physics,
    longest = 20.0, radius = 0.02,
    {
        /// How many sides the tube has.
        #[export(range = (3.0, 16.0, 1.0, or_greater))]
        #[init(val = 6)]
        sides: i32,
        /// The sides and the smoothing that it was last drawn with.
        look: [i32; 2],
    }
}

impl Rope3D {
    fn draw_rope(&mut self, member: &Member, node: &Tracked, frame: &mut Frame<3>) -> Result {
        if std::mem::replace(&mut self.look, [self.sides, self.smoothing]) != self.look {
            self.picture.forget();
        }
        let skin = self.skin()?.sides(count("sides", self.sides, 3, 64)?);
        self.picture.draw(member, node, frame, &|rope, mesh| rope.tube(&skin, mesh)).map(drop)
    }
}

#[godot_api]
impl IGeometryInstance3D for Rope3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as Notice;
        match what {
            Notice::ENTER_TREE => {
                let mesh = self.picture.surface.mesh().get_rid();
                self.base_mut().set_base(mesh);
                self.enter();
            }
            Notice::EXIT_TREE => self.leave(),
            Notice::PAUSED | Notice::UNPAUSED => self.set_running(what == Notice::UNPAUSED),
            _ => {}
        }
    }

    fn get_aabb(&self) -> Aabb {
        self.picture.bounds
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}
