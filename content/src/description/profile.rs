//! Profiles and bare avatars in JSON.

use std::path::Path;

use throng_core::{AssetError, AssetErrorKind, AvatarShape, BodyShape, Color, Limits, Profile, Urn, UrnError};

use super::MAX_ENTRIES;
use super::json::{Document, Node, Object};
use crate::files::read_file;

/// How many lists and wrappers may surround a profile. Each is one more pass over the text.
const MAX_WRAPPERS: usize = 8;

/// Reads the avatars of a JSON file, as [`parse_profiles`] does.
pub fn read_profiles(path: impl AsRef<Path>, limits: &Limits) -> Vec<Result<Profile, AssetError>> {
    let path = path.as_ref();
    match read_file(path, limits) {
        Ok(bytes) => parse_profiles(&path.display().to_string(), &bytes, limits),
        Err(error) => vec![Err(error)],
    }
}

/// Reads the avatars in a profile entity, a lambdas reply, a bare avatar or a list of any of these.
///
/// There is a result for each avatar, so a bad one fails alone. Text that is not JSON or holds no avatar gives one
/// error. `name` is the file's: it appears in errors, and its stem is the id of avatars that have none.
///
/// ```
/// use throng_core::{BodyShape, Limits};
///
/// let json = br##"{ "bodyShape": "BaseFemale", "hairColor": "#5b310f", "wearables": [] }"##;
/// let profile = throng_content::parse_profiles("dancer.json", json, &Limits::default()).remove(0)?;
/// assert_eq!((profile.id.as_str(), profile.shape.body_shape), ("dancer", BodyShape::Female));
/// # Ok::<(), throng_core::AssetError>(())
/// ```
pub fn parse_profiles(name: &str, bytes: &[u8], limits: &Limits) -> Vec<Result<Profile, AssetError>> {
    let mut reader = Reader { limits, found: Vec::new() };
    if let Err(error) = Document::parse(name, bytes, limits).and_then(|json| reader.visit(json.root(), "", 0)) {
        return vec![Err(error)];
    }
    let mut profiles = reader.found;
    if profiles.is_empty() {
        return vec![Err(AssetError::new(name, AssetErrorKind::NotFound, "it holds no avatar"))];
    }
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let several = profiles.len() > 1;
    for (number, profile) in (1..).zip(&mut profiles) {
        if let Some(profile) = profile.as_mut().ok().filter(|profile| profile.id.is_empty()) {
            profile.id = if several { format!("{stem}-{number}") } else { stem.to_string() };
        }
    }
    profiles
}

struct Reader<'a> {
    limits: &'a Limits,
    found: Vec<Result<Profile, AssetError>>,
}

impl Reader<'_> {
    /// `pointer` is the address of the entity that surrounds `node`, if any.
    fn visit(&mut self, node: Node, pointer: &str, depth: usize) -> Result<(), AssetError> {
        if depth > MAX_WRAPPERS {
            return Err(node.expected("an avatar"));
        }
        if node.is_list() {
            return self.visit_list(node, pointer, depth);
        }
        let object =
            if node.is_object() { node.object()? } else { return Err(node.expected("a profile or an avatar")) };
        if let Some(avatar) = object.get("avatar") {
            self.found.push(Ok(profile(&object, &avatar.object()?, pointer, self.limits)?));
        } else if object.any(&["bodyShape", "wearables"]).is_some() {
            self.found.push(Ok(profile(&object, &object, pointer, self.limits)?));
        } else if let Some(inner) = object.any(&["avatars", "metadata", "profiles", "profile", "entity", "data"]) {
            let own = object.list("pointers")?.first().and_then(|pointer| Urn::new(&pointer.string().ok()?).ok());
            self.visit(inner, own.as_ref().map_or(pointer, Urn::as_str), depth + 1)?;
        } else {
            return Err(node.invalid("this is not a profile: it has no \"avatars\", \"avatar\" or \"bodyShape\""));
        }
        Ok(())
    }

    fn visit_list(&mut self, list: Node, pointer: &str, depth: usize) -> Result<(), AssetError> {
        let entries = list.list()?;
        if let Some(stray) = entries.iter().find(|entry| !entry.is_object() && !entry.is_list()) {
            return Err(stray.expected("a profile or an avatar"));
        }
        for entry in entries {
            if self.found.len() >= MAX_ENTRIES {
                return Err(entry.error(AssetErrorKind::OverLimit, format!("more than {MAX_ENTRIES} avatars")));
            }
            if let Err(error) = self.visit(entry, pointer, depth + 1) {
                self.found.push(Err(error));
            }
        }
        Ok(())
    }
}

fn profile(owner: &Object, avatar: &Object, pointer: &str, limits: &Limits) -> Result<Profile, AssetError> {
    let id = owner.label(&["userId", "ethAddress", "id"]).unwrap_or_else(|| pointer.into());
    let mut profile = Profile::new(id, shape(avatar, limits)?).with_name(owner.label(&["name"]).unwrap_or_default());
    for (position, entry) in avatar.list("emotes")?.into_iter().enumerate() {
        let (slot, urn) = if entry.is_object() {
            let entry = entry.object()?;
            (entry.get("slot").map_or(Ok(position as f32), Node::number)?, entry.get("urn"))
        } else {
            (position as f32, Some(entry))
        };
        if let (Some(slot @ None), Some(urn)) = (profile.emotes.get_mut(slot as usize).filter(|_| slot >= 0.0), urn) {
            *slot = optional_urn(urn, Urn::emote)?;
        }
    }
    Ok(profile)
}

fn shape(avatar: &Object, limits: &Limits) -> Result<AvatarShape, AssetError> {
    let body = avatar.get("bodyShape").map_or(Ok(None), |node| optional_urn(node, Urn::new))?;
    let mut shape = AvatarShape::new(body.and_then(|urn| BodyShape::from_urn(&urn)).unwrap_or_default())
        .with_force_render(avatar.categories("forceRender")?)
        .with_show_only_wearables(avatar.boolean("showOnlyWearables", false)?);
    for (keys, target) in [
        (["skin", "skinColor"], &mut shape.skin_color),
        (["hair", "hairColor"], &mut shape.hair_color),
        (["eyes", "eyeColor"], &mut shape.eye_color),
    ] {
        *target = avatar.any(&keys).map_or(Ok(None), tint)?.unwrap_or(*target);
    }
    let wearables = avatar.get("wearables").map(|list| list.list_of("wearables", limits.outfit_items));
    for wearable in wearables.transpose()?.unwrap_or_default() {
        shape.wearables.extend(optional_urn(wearable, Urn::new)?);
    }
    Ok(shape)
}

/// Empty text stands for an empty slot.
fn optional_urn(node: Node, parse: fn(&str) -> Result<Urn, UrnError>) -> Result<Option<Urn>, AssetError> {
    match parse(&node.string().map_err(|_| node.expected("a URN"))?) {
        Ok(urn) => Ok(Some(urn)),
        Err(UrnError::Empty) => Ok(None),
        Err(error) => Err(node.invalid(error)),
    }
}

/// A colour, or `{ "color": … }` around one.
fn tint(node: Node) -> Result<Option<Color>, AssetError> {
    if !node.is_object() {
        return color(node);
    }
    let object = node.object()?;
    if object.fields.is_empty() { Ok(None) } else { color(object.get("color").unwrap_or(node)) }
}

fn color(node: Node) -> Result<Option<Color>, AssetError> {
    if node.is_string() {
        let text = node.string()?;
        return (!text.trim().is_empty()).then(|| text.parse().map_err(|error| node.invalid(error))).transpose();
    }
    let channels = if node.is_object() {
        // Protobuf's JSON form leaves zero channels out.
        let object = node.object()?;
        Some(["r", "g", "b"].map(|key| object.get(key))).filter(|channels| channels.iter().any(Option::is_some))
    } else {
        node.list()?.first_chunk().map(|channels: &[Node; 3]| channels.map(Some))
    };
    let channels = channels.ok_or_else(|| node.expected("a colour such as \"#cc9b76\" or {\"r\", \"g\", \"b\"}"))?;
    let [r, g, b] = channels.map(|channel| channel.map_or(Ok(0.0), Node::number));
    let channels = [r?, g?, b?];
    // Colour pickers overshoot 1 slightly; whole numbers from 2 up can only be bytes.
    let are_bytes = channels.iter().all(|c| c.fract() == 0.0) && channels.iter().any(|&c| c >= 2.0);
    let [r, g, b] = channels.map(|channel| (if are_bytes { channel / 255.0 } else { channel }).clamp(0.0, 1.0));
    Ok(Some(Color::new(r, g, b)))
}
