//! Lists the manual's pages, so that their Rust examples run as this crate's doctests.
//!
//! They lie outside the crate. A package has the README alone, and then only that is listed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let variable = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let readme = variable("CARGO_MANIFEST_DIR").join(variable("CARGO_PKG_README"));
    let docs = readme.with_file_name("docs");
    let mut pages = vec![readme];
    println!("cargo::rerun-if-changed=build.rs");
    if docs.is_dir() {
        println!("cargo::rerun-if-changed={}", docs.display());
        for entry in docs.read_dir()? {
            pages.push(entry?.path());
        }
    }
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    // Its examples are doctests of the plugin.
    pages.retain(|page| !page.ends_with("bevy.md"));
    pages.sort();
    fs::write(variable("OUT_DIR").join("manual.rs"), pages.iter().map(|page| module(page)).collect::<String>())
}

fn module(page: &Path) -> String {
    let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    format!("#[doc = include_str!({page:?})]\nmod {}_md {{}}\n", name.replace(|c: char| !c.is_alphanumeric(), "_"))
}
