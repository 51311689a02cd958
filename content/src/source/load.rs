//! Turns an item's files into an asset, wherever they are kept.

use throng_core::{Asset, AssetError, AssetErrorKind, BodyShape, Emote, Face, FaceFeature, ItemKind, TextureRole};

use crate::description::{Files, Manifest};
use crate::gltf::EmoteClips;
use crate::importer::Importer;
use crate::{bvh, gltf};

const MASK_ENDING: &str = "_mask.png";
const SOUND_ENDINGS: [&str; 2] = [".mp3", ".ogg"];

/// The files of one representation, by the names that its manifest and its model use. Case is ignored.
pub(crate) trait FileStore {
    fn contains(&self, name: &str) -> bool;
    fn read(&self, name: &str) -> Result<Vec<u8>, AssetError>;
    /// What messages call the file.
    fn label(&self, name: &str) -> String;
}

pub(crate) fn files_for(manifest: &Manifest, shape: BodyShape) -> Result<&Files, AssetError> {
    manifest.files(shape).ok_or_else(|| {
        AssetError::new(&manifest.item.urn, AssetErrorKind::Unfit, format!("it has no representation for {shape}"))
    })
}

pub(crate) fn load(
    importer: &Importer,
    manifest: &Manifest,
    files: &Files,
    store: &dyn FileStore,
) -> Result<Asset, AssetError> {
    let main = main_file(manifest, files, store).unwrap_or_else(|| files.main.clone());
    if is_face(manifest) {
        let texture = |name: &str, role| importer.texture(&store.label(name), &store.read(name)?, role);
        let mask = companion(files, &main, &[MASK_ENDING], store).map(|mask| texture(&mask, TextureRole::Data));
        return Ok(Face::new(texture(&main, TextureRole::Color)?, mask.transpose()?).into());
    }
    let bytes = store.read(&main)?;
    let (label, resolve) = (store.label(&main), |relative: &str| read_beside(&main, relative, store));
    if let ItemKind::Emote { looping } = manifest.item.kind {
        let chosen = manifest.clip.clone().map(EmoteClips::Chosen);
        let clips = chosen.as_ref().or(manifest.social.as_ref().map(|(clips, _)| clips));
        let model = importer.emote_model(&label, &bytes, &resolve, clips)?;
        let emote = match &manifest.clip {
            Some(clip) => Emote::from_clip(&model, clip, looping)?,
            None => Emote::from_model(&model, looping)?,
        };
        let sound = match &manifest.social {
            // A social emote's other sounds belong to its outcomes.
            Some((_, sound)) => sound.as_ref().map(|name| read_beside(&main, name, store)),
            None => companion(files, &main, &SOUND_ENDINGS, store).map(|name| store.read(&name)),
        };
        return Ok(with_sound(emote, sound.transpose()));
    }
    let model = importer.model(&label, &bytes, &resolve)?;
    let springs = manifest.springs.for_model(files, &main, &bytes);
    Ok(if springs.is_empty() { model } else { model.with_springs(springs.iter().cloned()) }.into())
}

pub(super) fn clip_names(importer: &Importer, main: &str, store: &dyn FileStore) -> Result<Vec<String>, AssetError> {
    let (label, bytes) = (store.label(main), store.read(main)?);
    if bvh::is_bvh(&label, &bytes) {
        let model = importer.model(&label, &bytes, &|name| read_beside(main, name, store))?;
        return Ok(model.clips().iter().map(|clip| clip.name().into()).collect());
    }
    gltf::clip_names(&label, &bytes, importer.limits())
}

/// The name under which the main file exists. Some base items leave out its extension.
pub(super) fn main_file(manifest: &Manifest, files: &Files, store: &dyn FileStore) -> Option<String> {
    let is_face = is_face(manifest);
    let named = [files.main.clone(), format!("{}.{}", files.main, if is_face { "png" } else { "glb" })];
    let pictures = files.listed.iter().filter(|_| is_face).filter(|name| is_face_picture(name));
    named.iter().chain(pictures).find(|name| store.contains(name)).cloned()
}

fn is_face(manifest: &Manifest) -> bool {
    manifest.item.category().and_then(FaceFeature::from_category).is_some()
}

/// Reads a file that is named from the main file's folder, or else from the item's.
fn read_beside(main: &str, relative: &str, store: &dyn FileStore) -> Result<Vec<u8>, AssetError> {
    let beside = format!("{}{relative}", &main[..main.rfind('/').map_or(0, |slash| slash + 1)]);
    store.read(if !store.contains(&beside) && store.contains(relative) { relative } else { &beside })
}

/// A file that goes with the main one: named like it but for the ending, or else listed with it.
fn companion(files: &Files, main: &str, endings: &[&str], store: &dyn FileStore) -> Option<String> {
    let stem = main.rsplit_once('.').map_or(main, |(stem, _)| stem);
    let named_alike = endings.iter().map(|ending| format!("{stem}{ending}"));
    let listed = files.listed.iter().filter(|name| endings.iter().any(|ending| ends_with(name, ending))).cloned();
    named_alike.chain(listed).find(|name| store.contains(name))
}

fn with_sound(mut emote: Emote, sound: Result<Option<Vec<u8>>, AssetError>) -> Asset {
    match sound {
        Ok(sound) => emote.sound = sound.map(Into::into),
        Err(error) if error.kind() == AssetErrorKind::Unavailable => return Asset::from(emote).standing_in(error),
        Err(error) => emote.warnings.push(format!("{error}; the emote plays without sound")),
    }
    emote.into()
}

pub(super) fn is_face_picture(name: &str) -> bool {
    ends_with(name, ".png") && !ends_with(name, MASK_ENDING) && !ends_with(name, "thumbnail.png")
}

pub(super) fn is_sound(name: &str) -> bool {
    SOUND_ENDINGS.iter().any(|ending| ends_with(name, ending))
}

/// Ignores case.
pub(super) fn ends_with(name: &str, ending: &str) -> bool {
    let start = name.len().checked_sub(ending.len());
    start.is_some_and(|start| name.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes()))
}
