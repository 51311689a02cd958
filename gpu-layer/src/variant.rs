//! What a view's shaders are specialised for: `VARIANT` of `variant.glsl`.

use throng_core::Frame;

use crate::scene::Scene;
use crate::target::Target;
use crate::textures::ARRAYS;

const EXTRAS: u32 = 0x100;
const EFFECTS: u32 = 0x200;
const OUTPUTS: u32 = 0x400;
const HOST_LIGHT: u32 = 0x800;

/// Chooses each view's `VARIANT`, so that a scene pays for what it uses and pipelines seldom change.
#[derive(Clone, Copy, Debug)]
pub struct Variants {
    /// Reading fewer arrays costs new pipelines as they fill, which only pays in software.
    counts_arrays: bool,
    has_effects: bool,
}

impl Variants {
    /// For a graphics card, or a driver that runs on the CPU.
    pub fn new(is_software: bool) -> Self {
        Self { counts_arrays: is_software, has_effects: false }
    }

    /// Those that a target needs, whatever the crowd comes to wear and do. From now on, no other is chosen for it.
    pub fn all(&mut self, target: &Target) -> impl Iterator<Item = u32> + use<> {
        self.counts_arrays = false;
        let (base, count) = (ARRAYS as u32 | of_target(target), if target.is_lit_by_host { 1 } else { 4 });
        [0, EFFECTS, EXTRAS, EXTRAS | EFFECTS].into_iter().take(count).map(move |bits| base | bits)
    }

    /// The one for a view of a frame.
    pub fn choose(&mut self, scene: &Scene, frame: &Frame, target: &Target) -> u32 {
        // Once they are needed they stay, so that a highlight that comes and goes changes no pipelines.
        self.has_effects |= !frame.lights.is_empty() || scene.has_appearances() || target.cascades[1].is_some();
        let in_use = scene.textures().shapes().iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let arrays = if self.counts_arrays { in_use.next_power_of_two().clamp(2, ARRAYS) } else { ARRAYS };
        let wanted = (u32::from(scene.has_extras()) * EXTRAS) | (u32::from(self.has_effects) * EFFECTS);
        arrays as u32 | wanted | of_target(target)
    }
}

fn of_target(target: &Target) -> u32 {
    // Such a host compiles in the background, and the crowd would vanish meanwhile at each change.
    (u32::from(target.has_outputs) * OUTPUTS) | (u32::from(target.is_lit_by_host) * (HOST_LIGHT | EXTRAS | EFFECTS))
}
