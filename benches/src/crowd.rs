//! A dancing crowd.

use std::sync::Arc;

use throng_core::Crowd;

use crate::error::Fallible;
use crate::measure::{Bench, FrameFigures};
use crate::options::Options;
use crate::square::Square;
use crate::wardrobe::Wardrobe;

pub(crate) fn run(options: &Options) -> Fallible<FrameFigures> {
    let wardrobe = Wardrobe::open(options.content.as_deref())?;
    let mut bench = Bench::new(options, Crowd::new(Arc::clone(&wardrobe.source), options.settings()))?;
    let avatars = Square::new(options.avatars()).fill(&mut bench.crowd, &wardrobe)?;
    bench.run(options, |_| Ok(()))?;
    bench.figures(options, &avatars)
}
