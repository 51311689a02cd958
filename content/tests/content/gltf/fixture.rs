//! Builds glTF files for the tests.

use std::io::Cursor;

use bytemuck::NoUninit;
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};
use throng_content::Importer;
use throng_core::{AssetError, AssetErrorKind, Limits, Model};

pub(super) const I8: u32 = 5120;
pub(super) const U8: u32 = 5121;
pub(super) const I16: u32 = 5122;
pub(crate) const U16: u32 = 5123;
pub(crate) const U32: u32 = 5125;
pub(crate) const F32: u32 = 5126;

pub(super) const NAME: &str = "test.glb";
pub(super) const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[derive(Clone)]
pub(crate) struct Fixture {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Fixture {
    /// One node, `Thing`, with one triangle. Its positions are accessor 0 and buffer view 0.
    pub(crate) fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "buffers": [{}],
            "nodes": [{"name": "Thing", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {}}]}],
        });
        let mut fixture = Self { json, binary: Vec::new() };
        fixture.attribute("POSITION", F32, &TRIANGLE);
        fixture
    }

    /// The triangle, skinned to `Root` (node 1) and its child `Tip` (node 2), which the clip `Slide` moves.
    pub(crate) fn skinned() -> Self {
        let mut fixture = Self::triangle();
        fixture.json["nodes"][0]["skin"] = json!(0);
        fixture.push("nodes", json!({"name": "Root", "children": [2]}));
        fixture.push("nodes", json!({"name": "Tip", "translation": [0, 1, 0]}));
        let binds = [0.0, -1.0].map(|y| glam::Mat4::from_translation(glam::Vec3::Y * y).to_cols_array());
        let binds = fixture.accessor(F32, &binds);
        fixture.push("skins", json!({"joints": [1, 2], "inverseBindMatrices": binds}));
        fixture.attribute("JOINTS_0", U8, &[[0_u8, 0, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0]]);
        fixture.attribute("WEIGHTS_0", F32, &[[1.0_f32, 0.0, 0.0, 0.0], [0.75, 0.25, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0]]);
        let input = fixture.accessor(F32, &[[0.0_f32], [2.0]]);
        let output = fixture.accessor(F32, &[[0.0_f32, 1.0, 0.0], [4.0, 1.0, 0.0]]);
        let channels = json!([{"sampler": 0, "target": {"node": 2, "path": "translation"}}]);
        let samplers = json!([{"input": input, "output": output}]);
        fixture.push("animations", json!({"name": "Slide", "channels": channels, "samplers": samplers}));
        fixture
    }

    /// The triangle, with `image` as the base colour of material 0.
    pub(crate) fn textured(image: &[u8]) -> Self {
        let mut fixture = Self::triangle();
        fixture.attribute("TEXCOORD_0", F32, &[[0.0_f32, 0.0], [1.0, 0.0], [0.0, 1.0]]);
        let texture = fixture.texture(image);
        fixture.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": texture}}}));
        fixture.primitive()["material"] = json!(0);
        fixture
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub(crate) fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(super) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub(crate) fn accessor<T: NoUninit, const N: usize>(&mut self, component: u32, values: &[[T; N]]) -> usize {
        let view = self.view(bytemuck::cast_slice(values.as_flattened()));
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": values.len(), "type": shape}),
        )
    }

    /// Sets an attribute of the first primitive, and gives its accessor.
    pub(crate) fn attribute<T: NoUninit, const N: usize>(
        &mut self,
        name: &str,
        component: u32,
        values: &[[T; N]],
    ) -> &mut Value {
        let accessor = self.accessor(component, values);
        self.primitive()["attributes"][name] = json!(accessor);
        &mut self.json["accessors"][accessor]
    }

    pub(crate) fn texture(&mut self, image: &[u8]) -> usize {
        let view = self.view(image);
        let source = self.push("images", json!({"bufferView": view}));
        self.push("textures", json!({"source": source}))
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let number = |number: usize| (number as u32).to_le_bytes();
        let (json_length, binary_length) = (number(json.len()), number(self.binary.len()));
        let total = number(28 + json.len() + self.binary.len());
        [b"glTF", &number(2)[..], &total, &json_length, b"JSON", &json, &binary_length, b"BIN\0", &self.binary].concat()
    }

    pub(crate) fn import(&self) -> Model {
        import(&self.glb(), Limits::default()).unwrap()
    }
}

/// Imports a file that has no neighbours.
pub(crate) fn import(bytes: &[u8], limits: Limits) -> Result<Model, AssetError> {
    Importer::new(limits).model(NAME, bytes, &no_files)
}

pub(super) fn no_files(path: &str) -> Result<Vec<u8>, AssetError> {
    Err(AssetError::new(path, AssetErrorKind::NotFound, "no such file"))
}

pub(crate) fn image(width: u32, height: u32, color: [u8; 4], format: ImageFormat) -> Vec<u8> {
    let image = image::DynamicImage::from(RgbaImage::from_pixel(width, height, Rgba(color)));
    let image = if format == ImageFormat::Jpeg { image.into_rgb8().into() } else { image };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub(crate) fn png(color: [u8; 4]) -> Vec<u8> {
    image(4, 4, color, ImageFormat::Png)
}
