//! Generates the built-in wardrobe as a content folder in memory, one file at a time.
//!
//! The same bytes come out on every platform.

mod items;
mod kit;
mod motion;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use items::body::body;
use items::faces::{FACES, Face};
use items::figure::Figure;
use items::{Cut, WEARABLES, Wearable};
use kit::model::{model, spring_name};
use motion::{MOTIONS, Motion};

const BASE_AVATARS: &str = "urn:decentraland:off-chain:base-avatars";
const OWN_WEARABLES: &str = "urn:throng:wearable";

/// A file of the built-in content folder.
pub(crate) struct GeneratedFile {
    /// Relative to the folder, with `/` between its parts.
    pub(crate) path: String,
    pub(crate) generate: Box<dyn Fn() -> Vec<u8> + Send + Sync>,
}

/// Lists the folder. Nothing is modelled or painted until a file is asked for.
pub(crate) fn files() -> Vec<GeneratedFile> {
    let bodies = Figure::BOTH.into_iter().flat_map(body_files);
    let faces = FACES.iter().flat_map(face_files);
    let wearables = WEARABLES.iter().flat_map(wearable_files);
    bodies.chain(faces).chain(wearables).chain(MOTIONS.iter().flat_map(motion_files)).collect()
}

fn file(path: String, generate: impl Fn() -> Vec<u8> + Send + Sync + 'static) -> GeneratedFile {
    GeneratedFile { path, generate: Box::new(generate) }
}

fn body_files(figure: Figure) -> Vec<GeneratedFile> {
    let name = format!("Base{figure:?}");
    let main = file(format!("{name}.glb"), move || model(&body(figure), &[]));
    let data = json!({"category": "body_shape", "representations": [representation(&[figure], &[&main])]});
    wearable_folder(BASE_AVATARS, &name, data, vec![main])
}

fn face_files(face: &'static Face) -> Vec<GeneratedFile> {
    let mut images = vec![file(format!("{}.png", face.name), || face.image())];
    if face.has_mask() {
        images.push(file(format!("{}_mask.png", face.name), || face.mask()));
    }
    let data = json!({
        "category": format!("{:?}", face.feature).to_lowercase(),
        "representations": [representation(&Figure::BOTH, &images.iter().collect::<Vec<_>>())],
    });
    wearable_folder(if face.default { BASE_AVATARS } else { OWN_WEARABLES }, face.name, data, images)
}

fn wearable_files(item: &'static Wearable) -> Vec<GeneratedFile> {
    let glb = |pieces| model(&[(item.name.to_owned(), pieces)], item.springs);
    let models: Vec<(Vec<Figure>, GeneratedFile)> = match item.cut {
        Cut::Shared(build) => vec![(Figure::BOTH.into(), file(format!("{}.glb", item.name), move || glb(build())))],
        Cut::Fitted(build) => {
            let path = |figure: Figure| format!("{}_{figure:?}.glb", item.name).to_lowercase();
            Figure::BOTH.map(|figure| (vec![figure], file(path(figure), move || glb(build(figure))))).into()
        }
    };
    let representations: Vec<_> = models.iter().map(|(figures, main)| representation(figures, &[main])).collect();
    let mut data = json!({"category": item.category, "hides": item.hides, "representations": representations});
    if !item.springs.is_empty() {
        let root =
            json!({"stiffness": 1.2, "drag": 0.3, "gravityPower": 0.5, "gravityDir": [0, -1, 0], "isRoot": true});
        data["springBones"]["version"] = json!(1);
        for (_, main) in &models {
            data["springBones"]["models"][&main.path][spring_name(0)] = root.clone();
        }
    }
    wearable_folder(OWN_WEARABLES, item.name, data, models.into_iter().map(|(_, main)| main).collect())
}

fn motion_files(motion: &'static Motion) -> Vec<GeneratedFile> {
    let main = file(format!("{}.glb", motion.name), || motion.glb());
    let representations = [representation(&Figure::BOTH, &[&main])];
    let description = json!({
        "id": format!("{}:{}", motion.collection, motion.name),
        "name": title(motion.name),
        "emoteDataADR74": {"category": motion.category, "loop": motion.looping, "representations": representations},
    });
    folder(&format!("emotes/{}", motion.name), "emote.json", description, vec![main])
}

/// The first file is the main one.
fn representation(figures: &[Figure], contents: &[&GeneratedFile]) -> Value {
    let shapes: Vec<_> = figures.iter().map(|figure| format!("{BASE_AVATARS}:Base{figure:?}")).collect();
    let contents: Vec<_> = contents.iter().map(|file| &file.path).collect();
    json!({"bodyShapes": shapes, "mainFile": contents[0], "contents": contents})
}

fn wearable_folder(collection: &str, name: &str, data: Value, contents: Vec<GeneratedFile>) -> Vec<GeneratedFile> {
    let path = format!("{}/{name}", data["category"].as_str().unwrap_or_default());
    let description = json!({"id": format!("{collection}:{name}"), "name": title(name), "data": data});
    folder(&path, "wearable.json", description, contents)
}

fn folder(path: &str, description_name: &str, description: Value, mut files: Vec<GeneratedFile>) -> Vec<GeneratedFile> {
    files.push(file(description_name.to_owned(), move || description.to_string().into_bytes()));
    files.iter_mut().for_each(|file| file.path = format!("{path}/{}", file.path));
    files
}

/// `straw_hat` becomes `Straw hat`.
fn title(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..].replace('_', " ")
}
