//! Seeded random people, for demonstrations and benchmarks.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::body::BodyShape;
use super::category::Category;
use super::color::Color;
use super::item::{Item, ItemKind};
use super::shape::AvatarShape;
use super::urn::Urn;

/// Each slot, and how many avatars in a hundred fill it.
const SLOTS: [(Category, u32); 13] = [
    (Category::UpperBody, 100),
    (Category::LowerBody, 100),
    (Category::Feet, 100),
    (Category::Hair, 100),
    (Category::Eyes, 100),
    (Category::Eyebrows, 100),
    (Category::Mouth, 100),
    (Category::FacialHair, 22),
    (Category::Eyewear, 25),
    (Category::Earring, 25),
    (Category::HandsWear, 10),
    (Category::Mask, 3),
    (Category::Skin, 2),
];
/// The slots on top of the head, and their shares. They intersect, so an avatar fills one at most.
const HEADWEAR: [(Category, u32); 4] =
    [(Category::Hat, 18), (Category::Tiara, 8), (Category::TopHead, 4), (Category::Helmet, 3)];

/// From light to dark; an avatar's tone lies between two neighbours.
const SKIN: [u32; 8] = [0xffe4c6, 0xffd5b3, 0xf2c2a5, 0xddb18f, 0xcc9b77, 0xa87a58, 0x84593e, 0x634230];
const NATURAL_HAIR: [u32; 10] =
    [0x1f1c1c, 0x2e2220, 0x3c2415, 0x5b3415, 0x7b4a1e, 0x985f37, 0x8c2c16, 0xc8672a, 0xe8bb62, 0xcfcfd4];
const DYED_HAIR: [u32; 5] = [0xe86aa0, 0x4a7fd8, 0x8858c8, 0x2fb0a0, 0xd83a3a];
const DYED_PERCENT: u32 = 12;
const EYES: [u32; 8] = [0x362626, 0x5f3932, 0x866142, 0xb08a48, 0x878078, 0x5fa8d8, 0x3a70b0, 0x489a60];

/// Makes fully dressed avatars from a catalog.
///
/// If it has nothing to wear, they get its bodies other than the two base ones, such as VRMs.
///
/// The result depends only on the seed, the index and the set of items: not on the platform, the catalog's order or
/// the other avatars asked for.
#[derive(Clone, Debug)]
pub struct RandomOutfits {
    wearables: BTreeMap<(BodyShape, Category), Vec<Urn>>,
    bodies: BTreeMap<BodyShape, Vec<Urn>>,
    emotes: Vec<Urn>,
}

impl RandomOutfits {
    /// Sorts a catalog into slots.
    pub fn new(catalog: &[Arc<Item>]) -> Self {
        let mut outfits = Self { wearables: BTreeMap::new(), bodies: BTreeMap::new(), emotes: Vec::new() };
        for item in catalog.iter().map(|item| (&item.urn, item)).collect::<BTreeMap<_, _>>().into_values() {
            let shapes = BodyShape::ALL.into_iter().filter(|&shape| item.fits(shape));
            if item.category() == Some(Category::BodyShape) {
                let is_base = BodyShape::ALL.iter().any(|base| base.urn().name() == item.urn.name());
                for shape in shapes.filter(|_| !is_base) {
                    outfits.bodies.entry(shape).or_default().push(item.urn.clone());
                }
            } else if let ItemKind::Wearable(wearable) = item.kind {
                for shape in shapes {
                    outfits.wearables.entry((shape, wearable.category)).or_default().push(item.urn.clone());
                }
            } else if shapes.count() == BodyShape::ALL.len() && !item.urn.as_str().starts_with("urn:throng:clip:") {
                outfits.emotes.push(item.urn.clone());
            }
        }
        outfits
    }

    /// The avatar at `index` in the crowd of `seed`.
    pub fn avatar(&self, seed: u64, index: u64) -> AvatarShape {
        let mut dice = Dice::new(seed, index, 0);
        let body = BodyShape::ALL[dice.below(2) as usize];
        let mut shape = AvatarShape::new(body);
        let tone = dice.below(SKIN.len() - 1) as usize;
        shape.skin_color = dice.between(SKIN[tone], SKIN[tone + 1]);
        let hair: &[u32] = if dice.below(100) < DYED_PERCENT { &DYED_HAIR } else { &NATURAL_HAIR };
        shape.hair_color = color(hair[dice.below(hair.len()) as usize]);
        shape.eye_color = color(EYES[dice.below(EYES.len()) as usize]);
        let bodies = self.bodies.get(&body).filter(|_| self.wearables.is_empty());
        if let Some(own) = bodies.and_then(|bodies| dice.pick(bodies)) {
            return shape.with_body(own);
        }

        let mut slots: Vec<_> = SLOTS.into_iter().filter(|&(_, percent)| dice.below(100) < percent).collect();
        slots.retain(|&(category, _)| category != Category::FacialHair || body == BodyShape::Male);
        let (roll, mut share) = (dice.below(100), 0);
        slots.extend(HEADWEAR.into_iter().find(|(_, percent)| {
            share += percent;
            roll < share
        }));
        let choices = slots.into_iter().filter_map(|(category, _)| self.wearables.get(&(body, category)));
        shape.with_wearables(choices.filter_map(|urns| dice.pick(urns)))
    }

    /// An emote for the avatar at `index`, if the catalog has any.
    pub fn emote(&self, seed: u64, index: u64) -> Option<Urn> {
        Dice::new(seed, index, 1).pick(&self.emotes)
    }
}

/// Uses only the generator's raw words, whose sequence is fixed; `rand`'s distributions may change between releases.
struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64, index: u64, purpose: u64) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.as_chunks_mut().0.iter_mut().zip([seed, index, purpose]) {
            *bytes = word.to_le_bytes();
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    fn below(&mut self, bound: usize) -> u32 {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as u32
    }

    fn pick(&mut self, urns: &[Urn]) -> Option<Urn> {
        urns.get(self.below(urns.len()) as usize).cloned()
    }

    fn between(&mut self, from: u32, to: u32) -> Color {
        let (from, to, share) = (color(from), color(to), self.below(256) as f32 / 255.0);
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Color::new(mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b))
    }
}

fn color(hex: u32) -> Color {
    let [_, r, g, b] = hex.to_be_bytes();
    Color::from_rgb8(r, g, b)
}
