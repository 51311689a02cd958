//! Running the binary in a folder of its own, and the files that tests give it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;
pub(crate) use throng_test_kit::corpus;
use throng_test_kit::or_skip;

pub(crate) const BASE: &str = "urn:decentraland:off-chain:base-avatars:";

pub(crate) fn has_vulkan() -> bool {
    static OPENED: LazyLock<Result<(), String>> = LazyLock::new(|| {
        throng_vulkan::Headless::new(&Default::default()).map(drop).map_err(|error| error.to_string())
    });
    or_skip("a Vulkan driver", OPENED.as_ref()).is_some()
}

pub(crate) struct Sandbox(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl ToString) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents.to_string()).unwrap();
    }

    /// Makes `items/NAME`, which holds `urn:test:NAME` for the male shape alone.
    pub(crate) fn write_item(&self, name: &str, category: &str, model: Value) {
        let fit =
            json!({"bodyShapes": [format!("{BASE}BaseMale")], "mainFile": "item.gltf", "contents": ["item.gltf"]});
        let data = json!({"category": category, "representations": [fit]});
        self.write(&format!("items/{name}/wearable.json"), json!({"id": format!("urn:test:{name}"), "data": data}));
        self.write(&format!("items/{name}/item.gltf"), model);
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn picture(&self, name: &str) -> RgbaImage {
        image::load_from_memory(&self.read(name)).unwrap().into_rgba8()
    }

    /// The names in one of its folders, in order.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `words` is split at spaces; each of `paths` takes the place of a `{}` in it.
    pub(crate) fn command(&self, words: &str, paths: &[&Path]) -> Command {
        let mut paths = paths.iter();
        let arguments =
            words.split_whitespace().map(|word| if word == "{}" { paths.next().unwrap() } else { Path::new(word) });
        let mut command = Command::new(env!("CARGO_BIN_EXE_throng"));
        command.current_dir(self.0.path()).env("THRONG_CACHE", self.path("cache")).args(arguments);
        command
    }

    #[track_caller]
    pub(crate) fn succeed(&self, words: &str, paths: &[&Path]) -> Run {
        let run = Run::of(&mut self.command(words, paths));
        assert_eq!(run.status, Some(0), "{words} {paths:?}: {}", run.stderr);
        run
    }

    #[track_caller]
    pub(crate) fn fail(&self, words: &str, status: i32, message: &str) -> Run {
        let run = Run::of(&mut self.command(words, &[]));
        assert!(run.status == Some(status) && run.stderr.contains(message), "{words}: {run:?}");
        run
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A male avatar with green skin.
pub(crate) fn profile(id: &str, wearables: &[&str]) -> Value {
    let color = |r, g, b| json!({"color": {"r": r, "g": g, "b": b}});
    let (skin, dark) = (color(0.0, 1.0, 0.0), color(0.1, 0.1, 0.1));
    let avatar = json!({"bodyShape": format!("{BASE}BaseMale"), "skin": skin, "hair": dark, "eyes": dark, "wearables": wearables});
    json!({"userId": id, "name": id, "avatar": avatar})
}

/// A red triangle, a metre wide, that hangs above the head from a joint named `Avatar_Head`.
pub(crate) fn red_hat(node_name: &str) -> Value {
    let corners: [f32; 9] = [-50.0, 40.0, 0.0, 50.0, 40.0, 0.0, 0.0, 70.0, 0.0];
    let data: String = bytemuck::bytes_of(&corners).iter().map(|byte| format!("%{byte:02X}")).collect();
    json!({
        "asset": {"version": "2.0"},
        "nodes": [
            {"name": "Avatar_Head", "translation": [0, 1.6, 0], "scale": [0.01, 0.01, 0.01], "children": [1]},
            {"name": node_name, "mesh": 0},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": node_name, "doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": format!("data:,{data}")}],
    })
}

/// How many solid pixels have one channel far above the other two.
pub(crate) fn pure_pixels(picture: &RgbaImage, channel: usize) -> usize {
    let is_pure = |pixel: &[u8; 4]| pixel[channel] > 130 && (0..3).all(|other| other == channel || pixel[other] < 40);
    picture.pixels().filter(|pixel| pixel[3] == 255 && is_pure(&pixel.0)).count()
}

/// The share of pixels in which some channel differs clearly.
pub(crate) fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    let pairs = a.pixels().zip(b.pixels());
    let differing = pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 24));
    differing.count() as f64 / a.pixels().len() as f64
}
