//! Generates `scenes/runner.glb`: a skinned figure with a ponytail, a tail and a skirt, and two clips.

use glam::{Mat4, Vec3, vec3};
use serde_json::{Value, json};
use std::f32::consts::{PI, TAU};

/// Each bone starts unturned, so its place in the world says all.
struct Bone {
    name: String,
    parent: Option<usize>,
    place: Vec3,
}

#[derive(Default)]
pub(crate) struct Model {
    bones: Vec<Bone>,
    /// Each vertex follows one bone.
    vertices: Vec<(Vec3, usize)>,
    corners: Vec<u16>,
    pub(crate) buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Model {
    fn bone(&mut self, name: impl Into<String>, parent: Option<usize>, place: Vec3) -> usize {
        self.bones.push(Bone { name: name.into(), parent, place });
        self.bones.len() - 1
    }

    fn line(
        &mut self,
        name: &str,
        parent: usize,
        places: impl Iterator<Item = Vec3>,
    ) -> Vec<usize> {
        let mut last = parent;
        let add = |(index, place)| {
            last = self.bone(format!("{name}.{index}"), Some(last), place);
            last
        };
        places.enumerate().map(add).collect()
    }

    /// Joins each ring of vertices to the next with quads.
    fn loft(&mut self, rings: &[Vec<(Vec3, usize)>]) {
        let (first, sides) = (self.vertices.len(), rings[0].len());
        self.vertices.extend(rings.iter().flatten());
        for at in 0..sides * (rings.len() - 1) {
            let [a, b] = [at, at - at % sides + (at + 1) % sides].map(|at| first + at);
            self.corners.extend([a, b, b + sides, a, b + sides, a + sides].map(|at| at as u16));
        }
    }

    /// A tube through some centres, each with its bone and its radius.
    fn tube(&mut self, path: &[(usize, Vec3, f32)]) {
        let ring = |(index, &(bone, center, radius)): (usize, &(usize, Vec3, f32))| {
            let along = (path[(index + 1).min(path.len() - 1)].1 - path[index.saturating_sub(1)].1)
                .normalize();
            let around = |side: u8| {
                let (sin, cos) = libm::sincosf(TAU * f32::from(side) / 5.0);
                (center + (Vec3::X * sin + Vec3::X.cross(along) * cos) * radius, bone)
            };
            (0..5).map(around).collect()
        };
        self.loft(&Vec::from_iter(path.iter().enumerate().map(ring)));
    }

    fn accessor(
        &mut self,
        kind: &str,
        width: usize,
        (code, size): (u32, usize),
        bytes: Vec<u8>,
    ) -> usize {
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }),
        );
        let (view, count) = (self.views.len() - 1, bytes.len() / size / width);
        self.accessors.push(
            json!({ "bufferView": view, "componentType": code, "count": count, "type": kind }),
        );
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        view
    }

    fn floats<const N: usize>(&mut self, kind: &str, values: &[[f32; N]]) -> usize {
        let bytes = values.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
        let index = self.accessor(kind, N, (5126, 4), bytes);
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)]
            .into_iter()
            .filter(|_| N < 4)
        {
            let extreme = |part: usize| values.iter().map(|own| own[part]).reduce(pick);
            self.accessors[index][key] = json!(Vec::from_iter((0..N).map(extreme)));
        }
        index
    }

    fn shorts(&mut self, kind: &str, width: usize, values: Vec<u16>) -> usize {
        self.accessor(
            kind,
            width,
            (5123, 2),
            values.into_iter().flat_map(u16::to_le_bytes).collect(),
        )
    }

    /// Each swing is a bone, an axis, and the mean, the size and the phase of its angle.
    fn clip(
        &mut self,
        name: &str,
        seconds: f32,
        bob: f32,
        swings: &[(&str, Vec3, [f32; 3])],
    ) -> Value {
        let phases = Vec::from_iter((0..=16_u8).map(|key| f32::from(key) / 16.0));
        let input =
            self.floats("SCALAR", &Vec::from_iter(phases.iter().map(|own| [own * seconds])));
        let heights = phases.iter().map(|own| [0.0, 1.0 + bob * libm::cosf(2.0 * TAU * own), 0.0]);
        let mut tracks = vec![(0, "translation", self.floats("VEC3", &Vec::from_iter(heights)))];
        for (bone, axis, [mean, size, phase]) in swings {
            let turns = phases.iter().map(|own| {
                let (sin, cos) = libm::sincosf((mean + size * libm::sinf(TAU * own + phase)) / 2.0);
                (*axis * sin).extend(cos).to_array()
            });
            let node = self.bones.iter().position(|own| own.name == *bone).unwrap();
            tracks.push((node, "rotation", self.floats("VEC4", &Vec::from_iter(turns))));
        }
        let channel = |(sampler, own): (usize, &(_, _, _))| json!({ "sampler": sampler, "target": { "node": own.0, "path": own.1 } });
        json!({
            "name": name,
            "channels": Vec::from_iter(tracks.iter().enumerate().map(channel)),
            "samplers": Vec::from_iter(tracks.iter().map(|own| json!({ "input": input, "output": own.2 }))),
        })
    }

    fn add_body(&mut self) {
        let up = |height| Vec3::Y * height;
        let hips = self.bone("hips", None, up(1.0));
        let chest = self.bone("chest", Some(hips), up(1.15));
        let head = self.bone("head", Some(chest), up(1.6));
        self.tube(&[
            (hips, up(0.95), 0.13),
            (chest, up(1.15), 0.11),
            (chest, up(1.42), 0.15),
            (head, up(1.48), 0.03),
        ]);
        self.tube(
            &[(1.48, 0.03), (1.54, 0.1), (1.66, 0.11), (1.72, 0.0)]
                .map(|(height, radius)| (head, up(height), radius)),
        );
        for (side, x) in [("L", 1.0), ("R", -1.0)] {
            let leg = [("thigh", 0.94, 0.075), ("shin", 0.5, 0.055), ("foot", 0.06, 0.035)];
            let arm = [("arm", 1.42, 0.045), ("forearm", 1.14, 0.035), ("hand", 0.88, 0.025)];
            for (mut parent, out, joints) in [(hips, 0.085, leg), (chest, 0.2, arm)] {
                let path = joints.map(|(name, height, radius)| {
                    parent = self.bone(
                        format!("{name}.{side}"),
                        Some(parent),
                        vec3(x * out, height, 0.0),
                    );
                    (parent, self.bones[parent].place, radius)
                });
                self.tube(&path);
            }
        }
    }

    fn add_what_dangles(&mut self) {
        let shares = || (0..6_u8).map(|at| f32::from(at) / 5.0);
        let ponytail = self.line(
            "ponytail",
            2,
            shares().map(|t| vec3(0.0, 1.67 - 0.25 * t * (1.0 + t), -0.11 - 0.15 * t.sqrt())),
        );
        let tail =
            self.line("tail", 0, shares().map(|t| vec3(0.0, 1.14 + 0.3 * t * t, -0.12 - 0.6 * t)));
        for (bones, radius) in [(ponytail, 0.04), (tail, 0.06)] {
            let widths = [0.5, 0.9, 1.0, 0.9, 0.6, 0.0];
            self.tube(&Vec::from_iter(
                bones
                    .iter()
                    .zip(widths)
                    .map(|(&own, width)| (own, self.bones[own].place, radius * width)),
            ));
        }
        let columns = Vec::from_iter((0..10_u8).map(|column| {
            let (sin, cos) = libm::sincosf(TAU * f32::from(column) / 10.0);
            let place = |row: f32| {
                vec3(sin * (0.17 + 0.06 * row), 1.06 - 0.14 * row, cos * (0.14 + 0.07 * row))
            };
            self.line(&format!("skirt{column}"), 0, [0.0, 1.0, 2.0, 3.0].map(place).into_iter())
        }));
        let ring =
            |row: usize| columns.iter().map(|own| (self.bones[own[row]].place, own[row])).collect();
        self.loft(&[3, 2, 1, 0].map(ring));
    }

    fn clips(&mut self) -> [Value; 2] {
        let (x, y) = (Vec3::X, Vec3::Y);
        let run = [
            ("chest", x, [0.2, 0.0, 0.0]),
            ("head", x, [-0.2, 0.0, 0.0]),
            ("hips", y, [0.0, 0.12, 0.0]),
            ("tail.0", y, [0.0, 0.25, 0.0]),
            ("thigh.L", x, [-0.2, 0.65, PI]),
            ("thigh.R", x, [-0.2, 0.65, 0.0]),
            ("shin.L", x, [0.9, 0.8, PI / 2.0]),
            ("shin.R", x, [0.9, 0.8, -PI / 2.0]),
            ("arm.L", x, [0.1, 0.7, 0.0]),
            ("arm.R", x, [0.1, 0.7, PI]),
            ("forearm.L", x, [-1.4, 0.0, 0.0]),
            ("forearm.R", x, [-1.4, 0.0, 0.0]),
        ];
        [
            self.clip("Run", 0.7, 0.035, &run),
            self.clip("Wag", 6.0, 0.0, &[("tail.0", y, [0.0, 0.5, 0.0])]),
        ]
    }

    /// The model, and its JSON. Its one buffer has no `uri` yet.
    pub(crate) fn runner() -> (Self, Value) {
        let mut model = Self::default();
        model.add_body();
        model.add_what_dangles();
        let (vertices, count) = (model.vertices.clone(), model.bones.len());
        let attributes = json!({
            "POSITION": model.floats("VEC3", &Vec::from_iter(vertices.iter().map(|own| own.0.to_array()))),
            "JOINTS_0": model.shorts("VEC4", 4, vertices.iter().flat_map(|own| [own.1 as u16, 0, 0, 0]).collect()),
            "WEIGHTS_0": model.floats("VEC4", &vec![[1.0, 0.0, 0.0, 0.0]; vertices.len()]),
        });
        let indices = model.shorts("SCALAR", 1, model.corners.clone());
        let inverses = Vec::from_iter(
            model.bones.iter().map(|own| Mat4::from_translation(-own.place).to_cols_array()),
        );
        let skin = json!({ "joints": Vec::from_iter(0..count), "inverseBindMatrices": model.floats("MAT4", &inverses) });
        let node = |(index, bone): (usize, &Bone)| {
            let offset =
                bone.place - bone.parent.map_or(Vec3::ZERO, |parent| model.bones[parent].place);
            let mut node = json!({ "name": bone.name, "translation": offset.to_array() });
            let children =
                Vec::from_iter((0..count).filter(|&own| model.bones[own].parent == Some(index)));
            if !children.is_empty() {
                node["children"] = json!(children);
            }
            node
        };
        let mut nodes = Vec::from_iter(model.bones.iter().enumerate().map(node));
        nodes.push(json!({ "name": "runner", "mesh": 0, "skin": 0 }));
        let animations = model.clips();
        let json = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": [0, count] }],
            "nodes": nodes,
            "meshes": [{ "primitives": [{ "attributes": attributes, "indices": indices }] }],
            "skins": [skin],
            "animations": animations,
            "accessors": model.accessors,
            "bufferViews": model.views,
            "buffers": [{ "byteLength": model.buffer.len() }],
        });
        (model, json)
    }

    pub(crate) fn glb(&self, json: &Value) -> Vec<u8> {
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [whole, first, second] =
            [28 + text.len() + self.buffer.len(), text.len(), self.buffer.len()]
                .map(|own| (own as u32).to_le_bytes());
        [b"glTF\x02\0\0\0", &whole[..], &first, b"JSON", &text, &second, b"BIN\0", &self.buffer]
            .concat()
    }
}

#[test]
fn the_runner_in_the_gallery_is_current() {
    let (path, (model, json)) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/runner.glb"), Model::runner());
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, model.glb(&json)).unwrap();
    }
    assert!(
        std::fs::read(path).unwrap() == model.glb(&json),
        "run `BLESS=1 cargo test -p bolas-scene runner`"
    );
}
