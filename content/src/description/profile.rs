//! Profiles and bare avatars in JSON.

use std::path::Path;

use serde::Deserialize;
use throng_core::{AssetError, AssetErrorKind, AvatarShape, BodyShape, Limits, Profile, Urn};

use super::categories::Categories;
use super::color::Tint;
use crate::files::read_file;
use crate::json::{Document, Flag, Label, MAX_ENTRIES, Names, Number, Raw, is_list, is_object};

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
    let strict = |found: Result<Found, _>| found.and_then(|(profile, doubt)| doubt.map_or(Ok(profile), Err));
    let mut profiles: Vec<_> = match find_profiles(name, bytes, limits) {
        Ok(found) => found.into_iter().map(strict).collect(),
        Err(error) => return vec![Err(error)],
    };
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let several = profiles.len() > 1;
    for (number, profile) in (1..).zip(&mut profiles) {
        if let Some(profile) = profile.as_mut().ok().filter(|profile| profile.id.is_empty()) {
            profile.id = if several { format!("{stem}-{number}") } else { stem.to_string() };
        }
    }
    profiles
}

/// The first avatar in a server's record. Its owner is not there to mend it, so a value that is not understood is
/// replaced, as the official client replaces it.
#[cfg(feature = "server")]
pub(crate) fn parse_served_profile(name: &str, json: &str, limits: &Limits) -> Result<Found, AssetError> {
    find_profiles(name, json.as_bytes(), limits)?.swap_remove(0)
}

/// A profile, and the first value in it that was not understood.
type Found = (Profile, Option<AssetError>);

/// At least one result, or else an error.
fn find_profiles(name: &str, bytes: &[u8], limits: &Limits) -> Result<Vec<Result<Found, AssetError>>, AssetError> {
    let json = Document::new(name, bytes, limits)?;
    let mut reader = Reader { json: &json, limits, found: Vec::new() };
    reader.visit(json.root()?, None, 0)?;
    if reader.found.is_empty() {
        return Err(AssetError::new(name, AssetErrorKind::NotFound, "it holds no avatar"));
    }
    Ok(reader.found)
}

/// The fields that tell an avatar from what surrounds it.
#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Envelope<'a> {
    avatar: Option<Raw<'a>>,
    body_shape: Option<Raw<'a>>,
    wearables: Option<Raw<'a>>,
    pointers: Option<Raw<'a>>,
    avatars: Option<Raw<'a>>,
    metadata: Option<Raw<'a>>,
    profiles: Option<Raw<'a>>,
    profile: Option<Raw<'a>>,
    entity: Option<Raw<'a>>,
    data: Option<Raw<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Owner {
    user_id: Label,
    eth_address: Label,
    id: Label,
    name: Label,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Avatar<'a> {
    body_shape: Option<String>,
    wearables: Names,
    force_render: Categories,
    show_only_wearables: Option<Flag>,
    skin: Option<Tint>,
    skin_color: Option<Tint>,
    hair: Option<Tint>,
    hair_color: Option<Tint>,
    eyes: Option<Tint>,
    eye_color: Option<Tint>,
    emotes: Option<Raw<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct EmoteSlot {
    slot: Option<Number>,
    urn: Option<String>,
}

struct Reader<'a> {
    json: &'a Document<'a>,
    limits: &'a Limits,
    found: Vec<Result<Found, AssetError>>,
}

impl Reader<'_> {
    /// `pointer` is the address of the entity that surrounds `value`, if any.
    fn visit(&mut self, value: Raw, pointer: Option<&Urn>, depth: usize) -> Result<(), AssetError> {
        if depth > MAX_WRAPPERS || !(is_list(value) || is_object(value)) {
            return Err(self.stray(value));
        }
        if is_list(value) {
            return self.visit_list(value, pointer, depth);
        }
        let outer: Envelope = self.json.read(value)?;
        // An entity's metadata is its owner's work, so an entity inside it cannot change the pointer.
        let own = self.json.entries(outer.pointers)?.first().and_then(|first| text(first)?.parse().ok());
        let pointer = pointer.or(own.as_ref());
        if let Some(avatar) = outer.avatar.or(outer.body_shape.or(outer.wearables).map(|_| value)) {
            self.found.push(Ok(self.profile(value, avatar, pointer)?));
            return Ok(());
        }
        let inner = [outer.avatars, outer.metadata, outer.profiles, outer.profile, outer.entity, outer.data];
        let inner = inner.into_iter().flatten().next().ok_or_else(|| {
            self.json.invalid(value, "this is not a profile: it has no \"avatars\", \"avatar\" or \"bodyShape\"")
        })?;
        self.visit(inner, pointer, depth + 1)
    }

    fn visit_list(&mut self, list: Raw, pointer: Option<&Urn>, depth: usize) -> Result<(), AssetError> {
        let entries = self.json.entries(list)?;
        if let Some(stray) = entries.iter().find(|entry| !is_object(entry) && !is_list(entry)) {
            return Err(self.stray(stray));
        }
        for entry in entries {
            self.json.check_limit(entry, "avatars", self.found.len() + 1, MAX_ENTRIES)?;
            if let Err(error) = self.visit(entry, pointer, depth + 1) {
                self.found.push(Err(error));
            }
        }
        Ok(())
    }

    fn stray(&self, value: Raw) -> AssetError {
        self.json.invalid(value, format!("expected a profile or an avatar, found {:.40}", value.get()))
    }

    fn profile(&self, owner: Raw, at: Raw, pointer: Option<&Urn>) -> Result<Found, AssetError> {
        self.json.check_entry(owner)?;
        let (owner, avatar): (Owner, Avatar) = (self.json.read(owner)?, self.json.read(at)?);
        self.json.check_limit(at, "wearables", avatar.wearables.0.len(), self.limits.outfit_items)?;
        let mut doubt = None;
        let shape = shape(&avatar, &mut doubt).map_err(|cause| self.json.invalid(at, cause))?;
        // The metadata could claim to be anyone.
        let id = pointer.map(Urn::to_string).or(owner.user_id.0).or(owner.eth_address.0).or(owner.id.0);
        let mut profile = Profile::new(id.unwrap_or_default(), shape).with_name(owner.name.0.unwrap_or_default());
        for (position, entry) in self.json.entries(avatar.emotes)?.into_iter().enumerate() {
            let EmoteSlot { slot, urn } = match text(entry) {
                None => self.json.read(entry)?,
                urn => EmoteSlot { slot: None, urn },
            };
            let number = slot.map_or(position as f32, |slot| slot.0);
            let slot = profile.emotes.get_mut(number as usize).filter(|_| number >= 0.0);
            if let (Some(slot @ None), Some(urn)) = (slot, urn.filter(|urn| !urn.trim().is_empty())) {
                *slot = Some(Urn::emote(&urn).map_err(|error| self.json.invalid(entry, error))?);
            }
        }
        Ok((profile, doubt.map(|cause| self.json.invalid(at, cause))))
    }
}

fn text(value: Raw) -> Option<String> {
    serde_json::from_str(value.get()).ok()
}

fn shape(avatar: &Avatar, doubt: &mut Option<String>) -> Result<AvatarShape, String> {
    let named = avatar.body_shape.as_deref().filter(|name| !name.trim().is_empty());
    let body_shape = named.and_then(|name| BodyShape::from_urn(&name.parse().ok()?));
    if let (Some(name), None) = (named, body_shape) {
        *doubt = Some(format!("bodyShape: \"{name:.80}\" is neither BaseMale nor BaseFemale"));
    } else if let Some(unknown) = &avatar.force_render.first_unknown {
        *doubt = Some(format!("forceRender: {unknown}"));
    }
    let wearables: Result<Vec<Urn>, _> = avatar.wearables.0.iter().map(|name| name.parse()).collect();
    let mut shape = AvatarShape::new(body_shape.unwrap_or_default())
        .with_wearables(wearables.map_err(|error| format!("wearables: {error}"))?)
        .with_force_render(avatar.force_render.known)
        .with_show_only_wearables(avatar.show_only_wearables.is_some_and(|flag| flag.0));
    for (name, spellings, target) in [
        ("skin", [&avatar.skin, &avatar.skin_color], &mut shape.skin_color),
        ("hair", [&avatar.hair, &avatar.hair_color], &mut shape.hair_color),
        ("eyes", [&avatar.eyes, &avatar.eye_color], &mut shape.eye_color),
    ] {
        let Some(tint) = spellings.into_iter().flatten().next() else { continue };
        let color = tint.color(&mut |cause| _ = doubt.get_or_insert(format!("{name}: {cause}")));
        *target = color.map_err(|cause| format!("{name}: {cause}"))?.unwrap_or(*target);
    }
    Ok(shape)
}
