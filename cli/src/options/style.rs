//! `--style`.

use throng_core::Style;
use throng_core::glam::Vec3;

#[derive(clap::Args)]
pub(crate) struct StyleOption {
    /// The light, shade and outline
    #[arg(long, value_enum, default_value_t)]
    style: Choice,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Choice {
    /// Two clear steps of shade and a dark outline
    #[default]
    Cel,
    /// Almost flat, as in Decentraland's desktop client at noon
    Decentraland,
}

impl StyleOption {
    pub(crate) fn style(&self) -> Style {
        match self.style {
            Choice::Cel => Style::default(),
            Choice::Decentraland => Style::decentraland(Vec3::ONE, Vec3::ZERO),
        }
    }
}
