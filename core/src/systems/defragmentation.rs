//! Step 2.

use specs::{System, WriteExpect};

use super::timed;
use crate::stage::Stage;

/// Step 2: compacts the Global Vertex Buffer, a little in each frame. A moved region is skinned again, not copied.
#[derive(Clone, Copy, Debug, Default)]
pub struct MakeVertsOutBufferDefragmentationSystem;

impl<'a> System<'a> for MakeVertsOutBufferDefragmentationSystem {
    type SystemData = WriteExpect<'a, Stage>;

    fn run(&mut self, mut stage: Self::SystemData) {
        timed(&mut stage, tracing::info_span!("defragmentation"), |times| &mut times.defragmentation, defragment);
    }
}

fn defragment(stage: &mut Stage) {
    let mut moves = Vec::new();
    stage.gvb.defragment(stage.settings.defragment_threshold, stage.settings.defragment_moves, &mut moves);
    stage.apply_moves(&moves);
}
