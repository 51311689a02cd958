//! A crowd in which people keep leaving, arriving and changing clothes.

use std::sync::Arc;

use rand::seq::index::sample;
use throng_core::Crowd;

use crate::error::Fallible;
use crate::measure::{Bench, FrameFigures};
use crate::options::Options;
use crate::square::Square;
use crate::wardrobe::{Wardrobe, random};

/// One avatar in this many leaves each frame; as many arrive, and as many change into a wholly new outfit.
const ONE_IN: usize = 100;

pub(crate) fn run(options: &Options) -> Fallible<FrameFigures> {
    let wardrobe = Wardrobe::open(options.content.as_deref())?;
    let mut bench = Bench::new(options, Crowd::new(Arc::clone(&wardrobe.source), options.settings()))?;
    let square = Square::new(options.avatars());
    let mut avatars = square.fill(&mut bench.crowd, &wardrobe)?;

    let (mut random, mut next_index) = (random(0, 2), square.count);
    let changes = (2 * square.count.div_ceil(ONE_IN)).min(square.count);
    bench.run(options, |crowd| {
        for (change, place) in sample(&mut random, square.count, changes).into_iter().enumerate() {
            if change % 2 == 0 {
                crowd.despawn(avatars[place])?;
                avatars[place] = wardrobe.spawn(crowd, next_index, square.position(place), 0.0)?;
            } else {
                crowd.dress(avatars[place], wardrobe.outfit(next_index))?;
            }
            next_index += 1;
        }
        Ok(())
    })?;
    bench.figures(options, &avatars)
}
