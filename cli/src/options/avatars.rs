//! Who appears: the given profiles, then random avatars, all with what the user tries on them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use throng_content::RandomOutfits;
use throng_core::{AssetError, AssetSource, AvatarShape, BodyShape, Category, Item, Urn};

use super::content::{Content, Profiles, Subject};
use super::usage::BadUsage;
use crate::inputs::Inputs;
use crate::terminal;
use crate::words::a_few;

#[derive(clap::Args)]
pub(crate) struct AvatarOptions {
    /// Profile JSON files, VRM or other humanoid models or, with a content server, wallet addresses
    #[arg(value_name = "PROFILE")]
    profiles: Vec<PathBuf>,

    /// How many avatars in all; random ones make up the number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    avatars: Option<u32>,

    /// Chooses the random outfits, places and clips
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,

    /// The body shape of the random avatars [default: both]
    #[arg(long, value_enum)]
    shape: Option<Shape>,

    /// Put an item on everybody: a model, face image or zip, a URN or a bare name; may repeat
    #[arg(long, value_name = "FILE|URN")]
    wear: Vec<PathBuf>,

    /// The category, such as hat, of each file given to --wear, in order [default: guessed]
    #[arg(long, value_name = "CATEGORY", requires = "wear")]
    category: Vec<Category>,

    /// Use this model as everybody's body
    #[arg(long, value_name = "FILE")]
    body: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shape {
    Male,
    Female,
}

/// The avatars, those from profiles first.
pub(crate) struct ChosenAvatars {
    pub shapes: Vec<AvatarShape>,
    pub from_profiles: usize,
    /// Made from an empty catalog if every avatar is from a profile.
    pub outfits: RandomOutfits,
    /// The items named by `--wear` and `--body`, and the bodies given as avatars.
    pub asked_for: Vec<Urn>,
    /// What each `--wear` and `--body` turned out to name.
    #[cfg_attr(not(feature = "viewer"), expect(dead_code))]
    pub named: Vec<(PathBuf, Urn)>,
    /// The shapes that random avatars may have.
    #[cfg_attr(not(feature = "viewer"), expect(dead_code))]
    pub allowed: Vec<BodyShape>,
}

impl AvatarOptions {
    /// Whether something is being tried on, which is best seen on one avatar.
    pub(crate) fn is_fitting(&self) -> bool {
        !self.wear.is_empty() || self.body.is_some()
    }

    pub(crate) fn inputs(&self) -> Inputs<'_> {
        let items = self.wear.iter().chain(&self.body).collect();
        Inputs { profiles: &self.profiles, items, folders: &[] }
    }

    /// The avatars that are given as models.
    fn models(&self) -> impl Iterator<Item = &PathBuf> {
        self.profiles.iter().filter(|name| matches!(Subject::of(name), Subject::Model))
    }

    /// What `--emote` and `--clip` name together. Alone, `--clip` is a clip of the body or of the first model.
    pub(crate) fn emote(
        &self,
        content: &Content,
        emote: Option<&PathBuf>,
        clip: Option<&str>,
    ) -> Result<Option<(PathBuf, Urn)>> {
        let own = self.body.iter().chain(self.models()).next().filter(|_| clip.is_some());
        match emote.or(own) {
            Some(name) => Ok(Some((name.clone(), content.emote_clip(name, clip)?))),
            None if clip.is_some() => bail!(BadUsage("--clip needs --emote, or a model that has clips")),
            None => Ok(None),
        }
    }

    /// `usual_count` is for when there are neither profiles nor `--avatars`. `catalog` is called only for random
    /// avatars, as listing a server is slow and can fail.
    pub(crate) fn gather(
        &self,
        content: &Content,
        usual_count: usize,
        catalog: impl FnOnce() -> Result<Vec<Arc<Item>>, AssetError>,
    ) -> Result<ChosenAvatars> {
        let worn = self.worn(content)?;
        let body = self.body.as_deref().map(|body| content.body(body)).transpose()?;
        let mut shapes = self.profile_shapes(content)?;
        let count =
            self.avatars.map_or(if shapes.is_empty() { usual_count } else { shapes.len() }, |count| count as usize);
        if shapes.len() > count {
            let (all, left_out) = (shapes.len(), shapes.len() - count);
            terminal::warn(format_args!("--avatars {count} leaves out the last {left_out} of the {all} avatars given"));
        }
        shapes.truncate(count);
        let from_profiles = shapes.len();

        let items = if count > from_profiles { catalog()? } else { Vec::new() };
        let outfits = self.outfits(&items);
        let allowed = self.body_shapes(&worn);
        let keeps = self.kept_categories(content, body.as_ref(), count);
        let random = (0..).map(|index| keeping(outfits.avatar(self.seed, index), keeps, content));
        shapes.extend(random.filter(|avatar| allowed.contains(&avatar.body_shape)).take(count - from_profiles));
        let shapes: Vec<_> = shapes.into_iter().map(|shape| try_on(shape, &worn, body.as_ref())).collect();
        self.check_worn(content, &worn, &shapes)?;
        let mut asked_for: Vec<_> = worn.iter().map(|item| item.urn.clone()).chain(body).collect();
        let named = self.wear.iter().chain(&self.body).cloned().zip(asked_for.iter().cloned()).collect();
        asked_for.extend(shapes[..from_profiles].iter().filter_map(|shape| shape.body.clone()));
        Ok(ChosenAvatars { shapes, from_profiles, outfits, asked_for, named, allowed })
    }

    /// The catalog's other bodies are left out where the user asks for a shape, or tries something on.
    pub(crate) fn outfits(&self, catalog: &[Arc<Item>]) -> RandomOutfits {
        let mut items = catalog.to_vec();
        if self.is_fitting() || self.shape.is_some() {
            items.retain(|item| item.category() != Some(Category::BodyShape));
        }
        RandomOutfits::new(&items)
    }

    /// A file that gives no avatar at all is bad input; one bad avatar among others is a warning.
    fn profile_shapes(&self, content: &Content) -> Result<Vec<AvatarShape>> {
        let mut shapes = Vec::new();
        for name in &self.profiles {
            let Profiles { good, errors } = content.profiles(name);
            ensure!(!good.is_empty(), "{}", a_few(&errors));
            if !errors.is_empty() {
                terminal::warn(a_few(&errors));
            }
            shapes.extend(good.into_iter().map(|profile| profile.shape));
        }
        Ok(shapes)
    }

    fn worn(&self, content: &Content) -> Result<Vec<Arc<Item>>> {
        let mut categories = self.category.iter().copied();
        let mut worn = Vec::new();
        for name in &self.wear {
            let is_guessed = name.is_file() && categories.len() == 0;
            let item = content.wearable(name, || categories.next())?;
            if let Some(category) = item.category().filter(|_| is_guessed) {
                terminal::note(format_args!(
                    "{}: worn as {category}; --category sets each file's, in order",
                    name.display()
                ));
            }
            worn.push(item);
        }
        if categories.next().is_some() {
            bail!(BadUsage("there are more --category options than files to --wear; a named item has its own"));
        }
        Ok(worn)
    }

    /// Fails if the outfit rules would leave one of the items off somebody, or if it is made for another rig.
    fn check_worn(&self, content: &Content, worn: &[Arc<Item>], shapes: &[AvatarShape]) -> Result<()> {
        let bodies: BTreeSet<_> = shapes.iter().map(|shape| (shape.body.as_ref(), shape.body_shape)).collect();
        for (index, (name, item)) in self.wear.iter().zip(worn).enumerate() {
            let is_rival = |other: &Arc<Item>| other.category() == item.category() && other.urn != item.urn;
            if let Some(rival) = worn[..index].iter().position(is_rival) {
                bail!(
                    "{} and {} are both in the category {}, which holds one item; --category sets a file's",
                    self.wear[rival].display(),
                    name.display(),
                    item.category().map_or("", |category| category.name())
                );
            }
            for &(body, shape) in &bodies {
                ensure!(item.fits(shape), "{} is not made for {shape}", name.display());
                let body = body.cloned().unwrap_or_else(|| shape.urn());
                ensure!(
                    content.fits_rig(&item.urn, &body, shape),
                    "{} is made for another rig: {} has none of its joints",
                    name.display(),
                    body.name()
                );
            }
        }
        Ok(())
    }

    /// What random avatars keep of their outfits, if not everything.
    fn kept_categories(&self, content: &Content, body: Option<&Urn>, count: usize) -> Option<&[Category]> {
        use Category::{Eyebrows, Eyes, Feet, Hair, LowerBody, Mouth, UpperBody};
        match body {
            Some(body) if content.has_own_rig(body) => Some(&[]),
            _ if count > 1 || !self.is_fitting() => None,
            // One avatar is a mannequin, on which nothing should cover or upstage what is tried on.
            _ if self.wear.is_empty() => Some(&[Eyes, Eyebrows, Mouth]),
            _ => Some(&[Eyes, Eyebrows, Mouth, Hair, UpperBody, LowerBody, Feet]),
        }
    }

    /// The shapes that random avatars may have: the one asked for, else those that the items are made for.
    fn body_shapes(&self, worn: &[Arc<Item>]) -> Vec<BodyShape> {
        let files = self.wear.iter().chain(&self.body).filter(|name| name.is_file());
        let named: Vec<_> = files.filter_map(|file| shape_in_name(file)).collect();
        let fits = |shape: &BodyShape| worn.iter().all(|item| item.fits(*shape));
        let fitting: Vec<_> = BodyShape::ALL.into_iter().filter(fits).collect();
        let suited: Vec<_> = fitting.iter().copied().filter(|shape| named.iter().all(|it| it == shape)).collect();
        match self.shape {
            Some(Shape::Male) => vec![BodyShape::Male],
            Some(Shape::Female) => vec![BodyShape::Female],
            None if fitting.is_empty() => BodyShape::ALL.into(),
            None if suited.is_empty() => fitting,
            None => suited,
        }
    }
}

/// Creators name their files `F_Jacket.glb`, `jacket_male.glb` or `female/jacket.glb`.
fn shape_in_name(file: &Path) -> Option<BodyShape> {
    file.iter().rev().take(2).find_map(|name| {
        let name = name.to_string_lossy().to_lowercase();
        let mut words = name.split(|character: char| !character.is_alphabetic());
        words.find_map(|word| match word {
            "m" | "male" | "basemale" => Some(BodyShape::Male),
            "f" | "female" | "basefemale" => Some(BodyShape::Female),
            _ => None,
        })
    })
}

fn keeping(shape: AvatarShape, categories: Option<&[Category]>, content: &Content) -> AvatarShape {
    let Some(categories) = categories else { return shape };
    let items = content.source.describe(&shape.wearables).into_iter().flatten();
    let kept = items.filter(|item| item.category().is_some_and(|category| categories.contains(&category)));
    shape.with_wearables(kept.map(|item| item.urn.clone()))
}

fn try_on(mut shape: AvatarShape, worn: &[Arc<Item>], body: Option<&Urn>) -> AvatarShape {
    for item in worn {
        shape = shape.with_wearable(item.urn.clone());
        // Nothing else that the avatar happens to wear may hide what the user came to see.
        item.category().into_iter().for_each(|category| shape.force_render.insert(category));
    }
    shape.body = body.cloned().or(shape.body);
    shape
}
