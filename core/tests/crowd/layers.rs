//! Core's modules depend one way.

use std::path::Path;

/// Each may use those before it. docs/architecture.md lists them in this order.
const LAYERS: [&str; 21] = [
    "base",
    "description",
    "animation",
    "asset",
    "style",
    "light",
    "view",
    "cascades",
    "backend",
    "components",
    "settings",
    "report",
    "gvb",
    "loading",
    "stage",
    "state",
    "resources",
    "saved",
    "queries",
    "systems",
    "crowd",
];

fn check(path: &Path, allowed: &[&str]) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| check(&entry.unwrap().path(), allowed));
    }
    let text = std::fs::read_to_string(path).unwrap();
    for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for rest in line.split("crate::").skip(1) {
            let module = rest.split(|character: char| !character.is_alphanumeric()).next().unwrap();
            assert!(allowed.contains(&module), "{}: {line}", path.display());
        }
    }
}

#[test]
fn a_module_uses_only_those_below_it() {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if !path.ends_with("lib.rs") {
            let layer = LAYERS.iter().position(|layer| path.file_stem().unwrap() == *layer);
            check(&path, &LAYERS[..=layer.unwrap_or_else(|| panic!("{} has no layer", path.display()))]);
        }
    }
}
