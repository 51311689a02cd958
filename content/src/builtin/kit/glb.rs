//! A small GLB writer.

use glam::{DMat4, DVec3};
use serde_json::{Value, json};

use super::skeleton::{ARMATURE_SCALE, ARMATURE_TURN, Rig};

const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

pub(crate) struct Glb {
    json: Value,
    binary: Vec<u8>,
}

/// A rig that has been written to the file.
#[derive(Clone, Copy)]
pub(crate) struct Skin {
    pub(crate) index: usize,
    /// The node of joint 0; the others follow it.
    pub(crate) first_node: usize,
}

/// A channel of a clip: a node, the property it drives, and its evenly spaced keys.
pub(crate) struct Track {
    pub(crate) node: usize,
    pub(crate) property: &'static str,
    pub(crate) keys: Vec<Vec<f64>>,
}

impl Glb {
    pub(crate) fn new() -> Self {
        let json = json!({"asset": {"version": "2.0", "generator": "Throng"}, "scene": 0, "scenes": [{"nodes": []}]});
        Self { json, binary: Vec::new() }
    }

    /// Appends to one of the document's lists and returns the index.
    pub(crate) fn push(&mut self, list: &str, value: Value) -> usize {
        append(&mut self.json[list], value)
    }

    pub(crate) fn root(&mut self, node: Value) {
        let index = self.push("nodes", node);
        append(&mut self.json["scenes"][0]["nodes"], json!(index));
    }

    /// An accessor of floats, `width` to an element.
    pub(crate) fn floats(&mut self, width: usize, values: impl IntoIterator<Item = f64>) -> usize {
        let values: Vec<f32> = values.into_iter().map(|x| x as f32).collect();
        let bytes: Vec<u8> = values.iter().flat_map(|x| x.to_le_bytes()).collect();
        let index = self.accessor(&bytes, FLOAT, width, values.len());
        // The specification asks for the bounds of positions and of key times.
        if matches!(width, 1 | 3) {
            let column = |i: usize| values.iter().skip(i).step_by(width).copied();
            let bound = |pick: fn(&f32, &f32) -> bool| -> Vec<_> {
                (0..width).map(|i| column(i).reduce(|a, b| if pick(&b, &a) { b } else { a })).collect()
            };
            self.json["accessors"][index]["min"] = json!(bound(f32::lt));
            self.json["accessors"][index]["max"] = json!(bound(f32::gt));
        }
        index
    }

    /// An accessor of 16-bit integers, `width` to an element.
    pub(crate) fn shorts(&mut self, width: usize, values: impl IntoIterator<Item = usize>) -> usize {
        let bytes: Vec<u8> = values.into_iter().flat_map(|x| (x as u16).to_le_bytes()).collect();
        self.accessor(&bytes, UNSIGNED_SHORT, width, bytes.len() / 2)
    }

    /// Embeds a PNG and returns a reference to it, as materials write them.
    pub(crate) fn texture(&mut self, png: &[u8]) -> Value {
        let view = self.view(png);
        let image = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        json!({"index": self.push("textures", json!({"source": image}))})
    }

    /// Writes the rig's nodes, and a skin for vertices in metres.
    pub(crate) fn rig(&mut self, rig: &Rig) -> Skin {
        let first_node = self.json["nodes"].as_array().map_or(0, Vec::len);
        let armature = first_node + rig.joints.len();
        for joint in &rig.joints {
            let (translation, rotation) = (joint.translation.to_array(), joint.rotation.to_array());
            self.push("nodes", json!({"name": joint.name, "translation": translation, "rotation": rotation}));
        }
        let scale = DVec3::splat(ARMATURE_SCALE);
        self.root(json!({"name": rig.armature, "rotation": ARMATURE_TURN.to_array(), "scale": scale.to_array()}));
        for (i, joint) in rig.joints.iter().enumerate() {
            let parent = joint.parent.map_or(armature, |parent| first_node + parent);
            append(&mut self.json["nodes"][parent]["children"], json!(first_node + i));
        }
        let inverse_binds = rig.joints.iter().flat_map(|joint| {
            let back = joint.axes.conjugate();
            DMat4::from_scale_rotation_translation(scale.recip(), back, back * -joint.position).to_cols_array()
        });
        let matrices = self.floats(16, inverse_binds);
        let joints: Vec<_> = (first_node..armature).collect();
        Skin { index: self.push("skins", json!({"joints": joints, "inverseBindMatrices": matrices})), first_node }
    }

    /// Writes a clip whose tracks all have the same number of keys. Constant tracks keep only their ends.
    pub(crate) fn clip(&mut self, name: &str, seconds: f64, tracks: &[Track]) {
        let every_key = self.floats(1, super::math::steps(tracks[0].keys.len() - 1).map(|t| t * seconds));
        let ends = self.floats(1, [0.0, seconds]);
        let mut clip = json!({"name": name});
        for Track { node, property, keys } in tracks {
            let constant = keys.iter().all(|key| key.iter().zip(&keys[0]).all(|(a, b)| (a - b).abs() < 1e-9));
            let (input, keys) = if constant { (ends, &keys[..2]) } else { (every_key, &keys[..]) };
            let output = self.floats(keys[0].len(), keys.iter().flatten().copied());
            let sampler = append(&mut clip["samplers"], json!({"input": input, "output": output}));
            append(&mut clip["channels"], json!({"sampler": sampler, "target": {"node": node, "path": property}}));
        }
        self.push("animations", clip);
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.push("buffers", json!({"byteLength": self.binary.len()}));
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |x: usize| (x as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.binary.len()), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, width: usize, components: usize) -> usize {
        let kind = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let (view, count) = (self.view(bytes), components / width);
        self.push("accessors", json!({"bufferView": view, "componentType": component, "type": kind, "count": count}))
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }
}

/// Appends to a list, which is made if it is absent, and returns the index.
fn append(list: &mut Value, value: Value) -> usize {
    if let Value::Array(items) = list {
        items.push(value);
        return items.len() - 1;
    }
    *list = Value::Array(vec![value]);
    0
}
