//! From SPIR-V to WGSL, and what naga gets wrong on the way.

use std::error::Error;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, back, front};

use crate::instructions::{DECORATE, LOCATION, instructions};

const HEADER: &str = "// Generated from ../glsl by scripts/shaders.\n";
const CENTROID: u32 = 16;

/// Without its entry point, the result is for a host's shaders to include.
pub(crate) fn to_wgsl(words: &[u32], has_entry_point: bool) -> Result<String, Box<dyn Error>> {
    // The default options turn Vulkan's clip space the way up that wgpu has it.
    let mut module = front::spv::Frontend::new(words.iter().copied(), &front::spv::Options::default()).parse()?;
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    for (_, function) in module.functions.iter_mut() {
        // glslang appends the parameters' types.
        function.name.iter_mut().for_each(|name| name.truncate(name.find('(').unwrap_or(name.len())));
    }
    let translated = back::wgsl::write_string(&module, &validate(&module)?, back::wgsl::WriterFlags::empty())?;

    let (centroids, mut text, mut block) = (centroid_locations(words), HEADER.to_owned(), "");
    for line in translated.lines() {
        block = if line.starts_with(' ') { block } else { line };
        match line {
            "fn main_1() {" if !has_entry_point => break,
            _ if !has_entry_point && line.starts_with("var<private>") => continue,
            _ => text += &mended(line.trim_end(), block, &centroids),
        }
        text.push('\n');
    }
    validate(&front::wgsl::parse_str(&text).map_err(|error| error.emit_to_string(&text))?)?;
    Ok(text)
}

/// `block` is the first line of the declaration that the line is in.
fn mended(line: &str, block: &str, centroids: &[u32]) -> String {
    if block == "struct VertexOutput {" || line.starts_with("fn main(") && !line.ends_with("VertexOutput {") {
        return centroids.iter().map(|at| format!("@location({at})")).fold(line.to_owned(), |line, location| {
            line.replace(&location, &format!("{location} @interpolate(perspective, centroid)"))
        });
    }
    // Metal has a 64-bit maximum only if its result is not named.
    match line.split_once("let ").zip(line.find("atomicMax(")) {
        Some(((indent, _), call)) => format!("{indent}{}", &line[call..]),
        None => line.to_owned(),
    }
}

/// naga forgets the decoration.
fn centroid_locations(words: &[u32]) -> Vec<u32> {
    let is_centroid = |id| instructions(words).any(|it| matches!(it, (DECORATE, &[_, own, CENTROID]) if own == id));
    let location = |instruction: (u32, &[u32])| match instruction {
        (DECORATE, &[_, id, LOCATION, location]) if is_centroid(id) => Some(location),
        _ => None,
    };
    instructions(words).filter_map(location).collect()
}

fn validate(module: &Module) -> Result<ModuleInfo, String> {
    Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module).map_err(|error| format!("{error:?}"))
}
