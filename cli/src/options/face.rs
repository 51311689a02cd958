//! Morph weights and expressions.

use anyhow::{Result, bail};
use throng_core::{Avatar, Crowd, FacePose};

#[derive(clap::Args)]
pub(crate) struct FaceOptions {
    /// Set the weight of the morph targets with this name; may repeat
    #[arg(long, value_name = "NAME=WEIGHT", value_parser = parse_weight)]
    morph: Vec<(String, f32)>,

    /// Show a VRM's expression, such as happy=1, by its name in VRM 1.0; may repeat
    #[arg(long, value_name = "NAME=WEIGHT", value_parser = parse_weight)]
    expression: Vec<(String, f32)>,
}

impl FaceOptions {
    /// `None` if nothing is asked for.
    pub(crate) fn pose(&self) -> Option<FacePose> {
        let mut pose = FacePose::new();
        self.morph.iter().for_each(|(name, weight)| pose.set_morph(name, *weight));
        self.expression.iter().for_each(|(name, weight)| pose.set_expression(name, *weight));
        (pose != FacePose::new()).then_some(pose)
    }

    /// Fails if a name is one that none of these dressed avatars has.
    pub(crate) fn check(&self, crowd: &Crowd, avatars: impl Iterator<Item = Avatar>) -> Result<()> {
        if self.pose().is_none() {
            return Ok(());
        }
        let mut known = throng_core::FaceNames::default();
        for avatar in avatars {
            let names = crowd.face_names(avatar)?;
            known.morphs.extend(names.morphs);
            known.expressions.extend(names.expressions);
        }
        let morph = self.morph.iter().find(|(name, _)| !known.morphs.contains(name));
        let expression =
            self.expression.iter().find(|(name, _)| !known.expressions.iter().any(|it| it.eq_ignore_ascii_case(name)));
        let (kind, name, known) = match (morph, expression) {
            (Some((name, _)), _) => ("morph target", name, known.morphs),
            (None, Some((name, _))) => ("expression", name, known.expressions),
            (None, None) => return Ok(()),
        };
        let known = if known.is_empty() { "none".to_owned() } else { Vec::from_iter(known).join(", ") };
        bail!("no {kind} is named {name}; there are {known:.1000}")
    }
}

fn parse_weight(text: &str) -> Result<(String, f32), &'static str> {
    let pair = text.rsplit_once('=').and_then(|(name, weight)| Some((name.to_owned(), weight.parse::<f32>().ok()?)));
    pair.filter(|(_, weight)| weight.is_finite()).ok_or("expected a name and a number, such as blink=0.5")
}
