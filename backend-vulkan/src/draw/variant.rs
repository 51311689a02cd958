//! What a view's shaders are specialised for: `VARIANT` of `variant.glsl`.

use throng_gpu::ARRAYS;

#[derive(Clone, Copy)]
pub(super) struct Variant {
    pub(super) arrays: u32,
    pub(super) has_extras: bool,
    pub(super) has_effects: bool,
    pub(super) has_outputs: bool,
}

impl Variant {
    /// Those that a graphics card needs for a target, whatever the crowd comes to wear and do.
    pub(super) fn all(has_outputs: bool) -> impl Iterator<Item = Self> {
        let variant = move |[has_extras, has_effects]: [bool; 2]| Self {
            arrays: ARRAYS as u32,
            has_extras,
            has_effects,
            has_outputs,
        };
        [[false, false], [false, true], [true, false], [true, true]].into_iter().map(variant)
    }

    pub(super) fn bits(self) -> u32 {
        self.arrays
            | u32::from(self.has_extras) << 8
            | u32::from(self.has_effects) << 9
            | u32::from(self.has_outputs) << 10
    }
}
