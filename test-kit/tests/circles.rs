//! No source files of the workspace depend on each other in a circle.
//!
//! A file depends on the one that defines a name which it imports or spells out, whatever re-exports lie between. A
//! type's file also depends on another that holds methods of the type which it calls.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, ImplItem, Item, Type, UseTree, Visibility};

type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    file: PathBuf,
    /// Each imported name, with the path that it stands for.
    imports: BTreeMap<String, Vec<String>>,
    globs: Vec<Vec<String>>,
    definitions: BTreeSet<String>,
    /// The paths and single names in its code, and in the imports that are not re-exports.
    mentions: BTreeSet<Vec<String>>,
    /// Each type that it has an inherent `impl` for, with a method of that.
    methods: Vec<(String, String)>,
}

#[derive(Default)]
struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    fn read(&mut self, path: ModulePath, file: &Path) {
        let source = syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap();
        let is_root = path.is_empty() || file.ends_with("mod.rs");
        let folder = if is_root { file.parent().unwrap().to_owned() } else { file.with_extension("") };
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in source.items {
            match &item {
                Item::Mod(child) if is_for_tests(&child.attrs) => continue,
                Item::Mod(child) if child.content.is_none() => {
                    let files = [format!("{}.rs", child.ident), format!("{}/mod.rs", child.ident)];
                    let file = files.iter().map(|name| folder.join(name)).find(|file| file.exists()).unwrap();
                    self.read([&path[..], &[child.ident.to_string()]].concat(), &file);
                    continue;
                }
                Item::Use(import) => {
                    module.import(Vec::new(), &import.tree, matches!(import.vis, Visibility::Inherited));
                    continue;
                }
                Item::Impl(block) if block.trait_.is_none() => {
                    let Type::Path(name) = &*block.self_ty else { continue };
                    let name = name.path.segments.last().unwrap().ident.to_string();
                    let method = |item: &ImplItem| {
                        if let ImplItem::Fn(it) = item { Some(it.sig.ident.to_string()) } else { None }
                    };
                    module.methods.extend(block.items.iter().filter_map(method).map(|method| (name.clone(), method)));
                }
                Item::Const(it) => _ = module.definitions.insert(it.ident.to_string()),
                Item::Enum(it) => _ = module.definitions.insert(it.ident.to_string()),
                Item::Fn(it) => _ = module.definitions.insert(it.sig.ident.to_string()),
                Item::Struct(it) => _ = module.definitions.insert(it.ident.to_string()),
                Item::Trait(it) => _ = module.definitions.insert(it.ident.to_string()),
                Item::Type(it) => _ = module.definitions.insert(it.ident.to_string()),
                _ => {}
            }
            collect_paths(item.to_token_stream(), &mut module.mentions);
        }
        self.0.insert(path, module);
    }

    /// The module in which a path, as it is written in `from`, ends. `None` if it leaves the crate.
    fn resolve(&self, from: &[String], path: &[String], depth: usize) -> Option<ModulePath> {
        let (module, Some((name, rest))) = (self.0.get(from)?, path.split_first()) else { return Some(from.to_vec()) };
        let child = [from, std::slice::from_ref(name)].concat();
        let inside = |module: &[String]| self.resolve(module, rest, depth).or(Some(module.to_vec()));
        match name.as_str() {
            _ if depth > 8 => None,
            "crate" => inside(&[]),
            "self" => inside(from),
            "super" => inside(from.split_last()?.1),
            _ if !rest.is_empty() && self.0.contains_key(&child) => inside(&child),
            _ if module.definitions.contains(name) => Some(from.to_vec()),
            _ if module.imports.contains_key(name) => {
                self.resolve(from, &[&module.imports[name], rest].concat(), depth + 1)
            }
            _ => module.globs.iter().find_map(|glob| {
                let source = self.resolve(from, &[glob, &["self".to_owned()][..]].concat(), depth + 4)?;
                self.resolve(&source, path, depth + 4).filter(|_| source != from)
            }),
        }
    }

    fn dependencies(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let mut edges = BTreeSet::new();
        for (path, module) in &self.0 {
            // A path that ends in a module's name imports the module, and depends on nothing by itself.
            let is_module = |to: &ModulePath, mention: &[String]| {
                self.0.contains_key(&[to, &mention[mention.len() - 1..]].concat())
            };
            for mention in &module.mentions {
                let to = self.resolve(path, mention, 0).filter(|to| !is_module(to, mention));
                edges.extend(to.map(|to| (path.clone(), to)));
            }
            for (name, method) in &module.methods {
                let owner = self.resolve(path, std::slice::from_ref(name), 0);
                let calls = |owner: &ModulePath| {
                    self.0[owner].mentions.iter().any(|it| it.len() > 1 && it.last() == Some(method))
                };
                edges.extend(owner.filter(calls).map(|owner| (owner, path.clone())));
            }
        }
        edges.retain(|(from, to)| from != to);
        edges
    }

    /// The dependencies that lie on a circle, or between two.
    fn circles(&self) -> Vec<String> {
        let mut edges = self.dependencies();
        loop {
            let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
            let before = edges.len();
            edges.retain(|(from, to)| ends.contains(from) && starts.contains(to));
            if edges.len() == before {
                return edges
                    .iter()
                    .map(|(from, to)| format!("{} -> {}", self.0[from].file.display(), self.0[to].file.display()))
                    .collect();
            }
        }
    }
}

impl Module {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree, is_used_here: bool) {
        let (name, alias) = match tree {
            UseTree::Path(it) => {
                return self.import([path, vec![it.ident.to_string()]].concat(), &it.tree, is_used_here);
            }
            UseTree::Group(it) => {
                return it.items.iter().for_each(|tree| self.import(path.clone(), tree, is_used_here));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(it) if it.ident == "self" => {
                let name = path.pop().unwrap();
                (name.clone(), name)
            }
            UseTree::Name(it) => (it.ident.to_string(), it.ident.to_string()),
            UseTree::Rename(it) => (it.ident.to_string(), it.rename.to_string()),
        };
        path.push(name);
        self.mentions.extend(is_used_here.then(|| path.clone()));
        self.imports.insert(alias, path);
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| it.meta.to_token_stream().to_string().replace(' ', "") == "cfg(test)")
}

/// A method or a field is given as `.` and its name.
fn collect_paths(tokens: TokenStream, paths: &mut BTreeSet<Vec<String>>) {
    let (mut path, mut punctuation) = (Vec::new(), String::new());
    for token in tokens {
        match token {
            TokenTree::Punct(it) => punctuation.push(it.as_char()),
            TokenTree::Ident(it) => {
                match std::mem::take(&mut punctuation).as_str() {
                    "::" => {}
                    before if before.ends_with('.') && !before.ends_with("..") => {
                        _ = paths.insert(std::mem::replace(&mut path, vec![".".into()]))
                    }
                    _ => _ = paths.insert(std::mem::take(&mut path)),
                }
                path.push(it.to_string());
            }
            // The group of `pub(super)` names no dependency.
            TokenTree::Group(it) if path != ["pub"] => collect_paths(it.stream(), paths),
            _ => {}
        }
    }
    paths.insert(path);
    paths.retain(|path| !path.is_empty());
}

fn circles_of(root: &Path) -> Vec<String> {
    let mut tree = Crate::default();
    tree.read(Vec::new(), root);
    tree.circles()
}

#[test]
fn the_workspace_has_none() {
    let members = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().read_dir().unwrap();
    let roots =
        members.flat_map(|member| ["src/lib.rs", "src/main.rs"].map(|root| member.as_ref().unwrap().path().join(root)));
    let roots: Vec<_> = roots.filter(|root| root.exists()).collect();
    assert!(roots.len() >= 10);
    let circles: Vec<_> = roots.iter().flat_map(|root| circles_of(root)).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn circles_through_re_exports_parents_and_methods_are_found() {
    let cases = [
        (["pub use a::A; pub use b::B;", "use crate::B; pub struct A;", "pub struct B;"], 0),
        (["pub use a::A; pub use b::B;", "use crate::B; pub struct A;", "pub struct B(super::A);"], 2),
        (["struct Root; fn f() { a::g() }", "use super::*; pub fn g(_: Root) {}", ""], 2),
        (["", "pub struct A; fn f(a: A) { a.g() }", "use crate::a::A; impl A { fn g(self) {} }"], 2),
    ];
    for ([root, a, b], expected) in cases {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("lib.rs", &*format!("mod a; mod b; {root}")), ("a.rs", a), ("b.rs", b)] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        assert_eq!(circles_of(&folder.path().join("lib.rs")).len(), expected, "{root} {a} {b}");
    }
}
