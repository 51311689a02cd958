//! GLB: one static mesh for each part, with its material.

use std::collections::HashMap;
use std::io::Write;

use anyhow::Result;
use bytemuck::NoUninit;
use serde_json::{Value, json};
use throng_core::backend::Picture;
use throng_core::glam::{Affine2, Vec3};
use throng_core::{
    AlphaMode, AssetId, AvatarShape, BodyPart, Face, FaceFeature, Material, Texture, TextureFilter, TextureMap, Tint,
    Wrap,
};

use super::part::PosedPart;
use crate::picture::{self, Pixel};
use crate::png_file;

const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

/// `wearer` supplies the tints. Without one, materials keep their own colours.
pub(super) fn write(writer: &mut dyn Write, parts: &[PosedPart], wearer: Option<&AvatarShape>) -> Result<()> {
    let mut document =
        Document { json: json!({"asset": {"version": "2.0", "generator": "Throng"}}), ..Document::default() };
    let nodes: Vec<_> = parts.iter().map(|part| document.node(part, wearer)).collect::<Result<_>>()?;
    document.json["scene"] = json!(document.push("scenes", json!({"nodes": nodes})));
    document.push("buffers", json!({"byteLength": document.binary.len()}));

    let mut json = serde_json::to_vec(&document.json)?;
    json.resize(json.len().next_multiple_of(4), b' ');
    let binary = &document.binary;
    let number = |number: usize| u32::try_from(number).map(u32::to_le_bytes);
    let header = [*b"glTF", number(2)?, number(28 + json.len() + binary.len())?, number(json.len())?, *b"JSON"];
    for bytes in [header.as_flattened(), &json, &number(binary.len())?, b"BIN\0", binary] {
        writer.write_all(bytes)?;
    }
    Ok(())
}

#[derive(Default)]
struct Document {
    json: Value,
    binary: Vec<u8>,
    /// The image of each texture that has been written.
    images: HashMap<AssetId, usize>,
}

impl Document {
    fn push(&mut self, list: &str, item: Value) -> usize {
        let index = self.json[list].as_array().map_or(0, Vec::len);
        match &mut self.json[list] {
            Value::Array(items) => items.push(item),
            absent => *absent = json!([item]),
        }
        index
    }

    fn extension(&mut self, name: &str, value: Value) -> Value {
        if !self.json["extensionsUsed"].as_array().is_some_and(|used| used.contains(&json!(name))) {
            self.push("extensionsUsed", json!(name));
        }
        json!({name: value})
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor<T: NoUninit>(&mut self, values: &[T], shape: &str) -> usize {
        let (component, target) = if shape == "SCALAR" { (UNSIGNED_INT, INDEX_BUFFER) } else { (FLOAT, VERTEX_BUFFER) };
        let view = self.view(bytemuck::cast_slice(values));
        self.json["bufferViews"][view]["target"] = json!(target);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": values.len(), "type": shape}),
        )
    }

    fn node(&mut self, part: &PosedPart, wearer: Option<&AvatarShape>) -> Result<usize> {
        let points: Vec<Vec3> = part.positions().collect();
        let positions = self.accessor(&points, "VEC3");
        self.json["accessors"][positions]["min"] = json!(points.iter().copied().fold(Vec3::MAX, Vec3::min).to_array());
        self.json["accessors"][positions]["max"] = json!(points.iter().copied().fold(Vec3::MIN, Vec3::max).to_array());
        let mesh = &part.worn.mesh;
        let mut attributes = json!({
            "POSITION": positions,
            "NORMAL": self.accessor(&part.normals().collect::<Vec<_>>(), "VEC3"),
            "TEXCOORD_0": self.accessor(mesh.uvs(), "VEC2"),
        });
        if !mesh.second_uvs().is_empty() {
            attributes["TEXCOORD_1"] = json!(self.accessor(mesh.second_uvs(), "VEC2"));
        }
        if !mesh.colors().is_empty() {
            let colors = mesh.colors().iter().map(|color| color.map(|value| f32::from(value) / f32::from(u16::MAX)));
            attributes["COLOR_0"] = json!(self.accessor(&colors.collect::<Vec<_>>(), "VEC4"));
        }
        if mesh.has_tangents() {
            attributes["TANGENT"] = json!(self.accessor(&part.tangents().collect::<Vec<_>>(), "VEC4"));
        }
        let material = match (&part.worn.face, BodyPart::from_node_name(&part.worn.name), wearer) {
            (Some(face), Some(BodyPart::Face(feature)), Some(wearer)) => self.face_material(face, feature, wearer)?,
            _ => self.material(&part.worn.material, wearer)?,
        };
        let indices = self.accessor(mesh.triangles(0).as_flattened(), "SCALAR");
        let primitive =
            json!({"attributes": attributes, "indices": indices, "material": self.push("materials", material)});
        let mesh = self.push("meshes", json!({"name": part.worn.name, "primitives": [primitive]}));
        Ok(self.push("nodes", json!({"name": part.worn.name, "mesh": mesh})))
    }

    fn material(&mut self, material: &Material, wearer: Option<&AvatarShape>) -> Result<Value> {
        let mut color = material.base_color.map(|value| value.clamp(0.0, 1.0));
        if let Some((tint, wearer)) = material.tint().zip(wearer) {
            color[..3].copy_from_slice(&tint_of(tint, wearer).to_array());
        }
        if material.transmission_map.is_none() {
            color[3] *= 1.0 - material.transmission;
        }
        let strength = material.emission.into_iter().fold(1.0, f32::max);
        let mut json = json!({
            "name": material.name,
            "pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0},
            "doubleSided": material.double_sided,
            "emissiveFactor": material.emission.map(|value| value.max(0.0) / strength),
        });
        match material.alpha {
            AlphaMode::Mask(cutoff) => (json["alphaMode"], json["alphaCutoff"]) = (json!("MASK"), json!(cutoff)),
            AlphaMode::Blend => json["alphaMode"] = json!("BLEND"),
            _ => {}
        }
        if material.unlit {
            json["extensions"] = self.extension("KHR_materials_unlit", json!({}));
        } else if strength > 1.0 {
            json["extensions"] =
                self.extension("KHR_materials_emissive_strength", json!({"emissiveStrength": strength}));
        }
        if let Some(map) = &material.base_map {
            json["pbrMetallicRoughness"]["baseColorTexture"] = self.map(map)?;
        }
        if let Some(map) = &material.emission_map {
            json["emissiveTexture"] = self.map(map)?;
        }
        if let Some(map) = &material.normal_map {
            json["normalTexture"] = self.map(map)?;
            json["normalTexture"]["scale"] = json!(material.normal_scale);
        }
        Ok(json)
    }

    /// glTF has no masks, so the tint is painted into the picture.
    fn face_material(&mut self, face: &Face, feature: FaceFeature, wearer: &AvatarShape) -> Result<Value> {
        let tint = match feature {
            FaceFeature::Eyes if face.mask.is_none() => Vec3::ONE,
            FaceFeature::Eyes => tint_of(Tint::Eyes, wearer),
            FaceFeature::Eyebrows => tint_of(Tint::Hair, wearer),
            FaceFeature::Mouth => tint_of(Tint::Skin, wearer),
        };
        let side = face.texture.side() as usize;
        let untinted_share = |at: usize| {
            face.mask.as_ref().map_or(0.0, |mask| {
                let [x, y] = [at % side, at / side].map(|along| along * mask.side() as usize / side);
                f32::from(texels(mask)[y * mask.side() as usize + x][0]) / 255.0
            })
        };
        let paint = |(at, &texel)| picture::tinted(texel, tint.lerp(Vec3::ONE, untinted_share(at)));
        let source = self.image(face.texture.side(), texels(&face.texture).iter().enumerate().map(paint).collect())?;
        let index = self.push("textures", json!({"source": source}));
        let surface = json!({"baseColorTexture": {"index": index}, "metallicFactor": 0});
        Ok(json!({"name": feature.category().name(), "pbrMetallicRoughness": surface, "alphaMode": "MASK"}))
    }

    fn map(&mut self, map: &TextureMap) -> Result<Value> {
        let id = map.texture.id();
        if !self.images.contains_key(&id) {
            let index = self.image(map.texture.side(), texels(&map.texture).to_vec())?;
            self.images.insert(id, index);
        }
        let [across, down] = map.wrap.map(|wrap| match wrap {
            Wrap::Clamp => CLAMP_TO_EDGE,
            Wrap::Mirror => MIRRORED_REPEAT,
            _ => REPEAT,
        });
        let filter = if map.texture.filter() == TextureFilter::Nearest { NEAREST } else { LINEAR };
        let sampler = self.push("samplers", json!({"magFilter": filter, "wrapS": across, "wrapT": down}));
        let index = self.push("textures", json!({"source": self.images[&id], "sampler": sampler}));
        let mut json = json!({"index": index, "texCoord": u8::from(map.uses_second_uvs)});
        if map.transform != Affine2::IDENTITY {
            let [across, down] = [map.transform.x_axis, map.transform.y_axis];
            let turn = across.try_normalize().unwrap_or(-down.perp().normalize_or_zero());
            let scale = [across.dot(turn), down.dot(turn.perp())];
            let transform =
                json!({"offset": map.transform.translation.to_array(), "rotation": -turn.to_angle(), "scale": scale});
            json["extensions"] = self.extension("KHR_texture_transform", transform);
        }
        Ok(json)
    }

    fn image(&mut self, side: u32, texels: Vec<Pixel>) -> Result<usize> {
        let view = self.view(&png_file::encode(&Picture::new([side; 2], texels)?)?);
        Ok(self.push("images", json!({"bufferView": view, "mimeType": "image/png"})))
    }
}

/// The largest mipmap. Exact settings never compress a texture.
fn texels(texture: &Texture) -> &[Pixel] {
    texture.mips().next().unwrap_or_default().as_chunks().0
}

fn tint_of(tint: Tint, wearer: &AvatarShape) -> Vec3 {
    let color = match tint {
        Tint::Skin => wearer.skin_color,
        Tint::Hair => wearer.hair_color,
        _ => wearer.eye_color,
    };
    color.to_linear().into()
}
