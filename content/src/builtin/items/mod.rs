//! The bodies, and everything they can wear.

mod accessories;
pub(super) mod body;
mod bottoms;
mod costumes;
pub(super) mod faces;
pub(super) mod figure;
mod hair;
mod head;
mod headwear;
mod shoes;
mod tops;

use glam::DVec3;

use crate::builtin::kit::paint::Dye;
use crate::builtin::kit::piece::Piece;
use figure::Figure;

#[derive(Clone, Copy)]
pub(super) enum Cut {
    /// One model for both body shapes.
    Shared(fn() -> Vec<Piece>),
    /// A model for each.
    Fitted(fn(Figure) -> Vec<Piece>),
}

pub(super) struct Wearable {
    pub(super) name: &'static str,
    pub(super) category: &'static str,
    pub(super) cut: Cut,
    pub(super) hides: &'static [&'static str],
    /// A chain of spring bones that hangs from the head.
    pub(super) springs: &'static [DVec3],
}

const fn shared(category: &'static str, name: &'static str, build: fn() -> Vec<Piece>) -> Wearable {
    Wearable { name, category, cut: Cut::Shared(build), hides: &[], springs: &[] }
}

const fn fitted(category: &'static str, name: &'static str, build: fn(Figure) -> Vec<Piece>) -> Wearable {
    Wearable { name, category, cut: Cut::Fitted(build), hides: &[], springs: &[] }
}

impl Wearable {
    const fn hiding(self, hides: &'static [&'static str]) -> Self {
        Self { hides, ..self }
    }

    const fn swinging(self, springs: &'static [DVec3]) -> Self {
        Self { springs, ..self }
    }
}

/// Hats bring hair of their own, cut to fit under them.
const UNDER_A_HAT: &[&str] = &["hair", "tiara", "top_head"];
const UNDER_A_HELMET: &[&str] = &["hair", "hat", "tiara", "top_head", "earring", "mask"];
const UNDER_A_COSTUME: &[&str] = &["helmet", "hat", "tiara", "top_head", "earring", "mask", "eyewear"];

pub(super) const WEARABLES: &[Wearable] = &[
    shared("hair", "tousled_hair", hair::tousled),
    shared("hair", "quiff", hair::quiff),
    shared("hair", "bob", hair::bob),
    shared("hair", "long_hair", hair::long),
    shared("hair", "curls", hair::curls).hiding(&["tiara"]),
    shared("hair", "twin_buns", hair::twin_buns).hiding(&["top_head"]),
    shared("hair", "ponytail", hair::ponytail).swinging(&hair::PONYTAIL),
    shared("facial_hair", "full_beard", hair::beard),
    shared("facial_hair", "moustache", hair::moustache),
    fitted("upper_body", "heart_tee", tops::heart_tee),
    fitted("upper_body", "sailor_shirt", tops::sailor_shirt),
    fitted("upper_body", "sunrise_tee", tops::sunrise_tee),
    fitted("upper_body", "teal_hoodie", |figure| tops::hoodie(figure, Dye::Teal)),
    fitted("upper_body", "lilac_hoodie", |figure| tops::hoodie(figure, Dye::Lilac)),
    fitted("upper_body", "rose_hoodie", |figure| tops::hoodie(figure, Dye::Rose)),
    fitted("upper_body", "nordic_sweater", |figure| tops::nordic_sweater(figure, Dye::Cherry)),
    fitted("upper_body", "fjord_sweater", |figure| tops::nordic_sweater(figure, Dye::Denim)),
    fitted("upper_body", "rugby_shirt", tops::rugby_shirt),
    fitted("upper_body", "star_tee", tops::star_tee),
    fitted("upper_body", "varsity_jacket", tops::varsity_jacket),
    fitted("upper_body", "raincoat", tops::raincoat),
    fitted("upper_body", "dotted_blouse", tops::dotted_blouse),
    fitted("upper_body", "waistcoat", tops::waistcoat),
    fitted("lower_body", "cuffed_jeans", bottoms::jeans),
    fitted("lower_body", "chinos", |figure| bottoms::chinos(figure, Dye::Sand)),
    fitted("lower_body", "navy_chinos", |figure| bottoms::chinos(figure, Dye::Navy)),
    fitted("lower_body", "denim_shorts", bottoms::denim_shorts),
    fitted("lower_body", "joggers", bottoms::joggers),
    fitted("lower_body", "cargo_shorts", bottoms::cargo_shorts),
    fitted("lower_body", "checked_trousers", bottoms::checked_trousers),
    fitted("lower_body", "pleated_skirt", bottoms::pleated_skirt),
    shared("feet", "red_sneakers", || shoes::sneakers(Dye::Cherry)),
    shared("feet", "navy_sneakers", || shoes::sneakers(Dye::Navy)),
    shared("feet", "teal_sneakers", || shoes::sneakers(Dye::Teal)),
    shared("feet", "plum_sneakers", || shoes::sneakers(Dye::Plum)),
    shared("feet", "hiking_boots", shoes::hiking_boots),
    shared("feet", "wellies", shoes::wellies),
    shared("feet", "bunny_slippers", shoes::bunny_slippers),
    shared("hat", "beanie", headwear::beanie).hiding(UNDER_A_HAT),
    shared("hat", "baseball_cap", headwear::baseball_cap).hiding(UNDER_A_HAT),
    shared("hat", "straw_hat", headwear::straw_hat).hiding(UNDER_A_HAT),
    shared("hat", "wizard_hat", headwear::wizard_hat).hiding(UNDER_A_HAT),
    shared("helmet", "space_helmet", headwear::space_helmet).hiding(UNDER_A_HELMET),
    shared("helmet", "frog_hood", headwear::frog_hood).hiding(UNDER_A_HELMET),
    shared("mask", "hero_mask", accessories::hero_mask).hiding(&["eyewear"]),
    shared("mask", "cat_mask", accessories::cat_mask).hiding(&["facial_hair"]),
    shared("eyewear", "round_glasses", accessories::round_glasses),
    shared("eyewear", "sunglasses", accessories::sunglasses),
    shared("earring", "gold_hoops", accessories::gold_hoops),
    shared("earring", "star_earrings", accessories::star_earrings),
    shared("tiara", "daisy_chain", accessories::daisy_chain),
    shared("tiara", "paper_crown", accessories::paper_crown).hiding(&["top_head"]),
    shared("top_head", "halo", accessories::halo),
    shared("top_head", "cat_ears", accessories::cat_ears),
    shared("top_head", "sprout", accessories::sprout),
    shared("hands_wear", "cartoon_gloves", accessories::cartoon_gloves).hiding(&["hands"]),
    shared("hands_wear", "wool_gloves", accessories::wool_gloves).hiding(&["hands"]),
    shared("skin", "robot_suit", costumes::robot).hiding(UNDER_A_COSTUME),
    shared("skin", "panda_suit", costumes::panda).hiding(UNDER_A_COSTUME),
];
