//! The larger mipmaps of large textures, which a device holds only while a near avatar wears them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use throng_core::backend::{AvatarSlot, TextureHandle};
use throng_core::{Texture, level_error};

use crate::materials::Layer;
use crate::textures::TextureArrays;

/// An avatar whose meshes may stray this far is drawn at under 125 pixels a metre, for which the basic side is enough.
const FAR_METRES: f32 = 0.008;

/// Past this many bytes, textures that were sent in an earlier frame wait for the next.
const BYTES_PER_FRAME: usize = 16 << 20;

/// An avatar that lingers at the edge of a level must not cause an upload each time that it crosses.
const IDLE_FRAMES: u32 = 240;

/// Gives large textures a second, sharper layer.
#[derive(Default)]
pub(crate) struct Sharpness {
    textures: BTreeMap<u32, Large>,
    /// The large textures of each near avatar.
    worn: HashMap<AvatarSlot, Vec<TextureHandle>>,
}

struct Large {
    texture: Arc<Texture>,
    layer: Option<Layer>,
    near_users: u32,
    idle_frames: u32,
    is_new: bool,
}

impl Sharpness {
    pub(crate) fn add(&mut self, handle: TextureHandle, texture: &Arc<Texture>) {
        if texture.side() > Texture::BASIC_SIDE {
            let large =
                Large { texture: Arc::clone(texture), layer: None, near_users: 0, idle_frames: 0, is_new: true };
            self.textures.insert(handle.0, large);
        }
    }

    pub(crate) fn remove(&mut self, handle: TextureHandle, arrays: &mut TextureArrays) {
        if let Some(Large { layer: Some(layer), .. }) = self.textures.remove(&handle.0) {
            arrays.free(layer);
        }
    }

    pub(crate) fn layer(&self, handle: TextureHandle) -> Option<Layer> {
        self.textures.get(&handle.0)?.layer
    }

    /// Call it as soon as an avatar's parts change, before their textures' handles can be used again.
    pub(crate) fn undress(&mut self, avatar: AvatarSlot) {
        for handle in self.worn.remove(&avatar).unwrap_or_default() {
            self.textures.entry(handle.0).and_modify(|large| large.near_users = large.near_users.saturating_sub(1));
        }
    }

    pub(crate) fn dress(&mut self, avatar: AvatarSlot, level: u8, textures: impl Iterator<Item = TextureHandle>) {
        self.undress(avatar);
        if self.textures.is_empty() || level_error(level) >= FAR_METRES {
            return;
        }
        for handle in textures {
            if let Some(large) = self.textures.get_mut(&handle.0) {
                large.near_users += 1;
                self.worn.entry(avatar).or_default().push(handle);
            }
        }
    }

    /// Gives and takes layers for one frame, and returns the textures whose layer has changed.
    pub(crate) fn update(&mut self, arrays: &mut TextureArrays) -> Vec<TextureHandle> {
        let (mut changed, mut bytes) = (Vec::new(), 0);
        for (&handle, large) in &mut self.textures {
            let may_upload = std::mem::take(&mut large.is_new) || bytes < BYTES_PER_FRAME;
            large.idle_frames = if large.near_users == 0 { large.idle_frames.saturating_add(1) } else { 0 };
            let old = if large.near_users > 0 && may_upload {
                let Some(layer) = large.sharper_layer(arrays) else { continue };
                bytes += large.texture.bytes();
                large.layer.replace(layer)
            } else if large.idle_frames > IDLE_FRAMES && large.layer.is_some() {
                large.layer.take()
            } else {
                continue;
            };
            old.into_iter().for_each(|layer| arrays.free(layer));
            changed.push(TextureHandle(handle));
        }
        changed
    }
}

impl Large {
    /// The largest for which there is room, if that is better than what it has.
    fn sharper_layer(&self, arrays: &mut TextureArrays) -> Option<Layer> {
        let present = self.layer.map_or(Texture::BASIC_SIDE, |layer| layer.side);
        let sides = (0..).map(|halvings| self.texture.side() >> halvings);
        sides.take_while(|&side| side > present).find_map(|side| arrays.add(&self.texture, side))
    }
}

#[cfg(test)]
mod tests {
    use throng_core::{Limits, TextureBuilder};

    use super::*;
    use crate::limits::DeviceLimits;

    const AVATAR: AvatarSlot = AvatarSlot(3);

    fn with_textures(count: u32, side: u32) -> (Sharpness, TextureArrays) {
        let texture = TextureBuilder::new("large", side, side, vec![255; 4 * side.pow(2) as usize]);
        let (texture, mut sharpness) = (Arc::new(texture.build(&Limits::default()).unwrap()), Sharpness::default());
        (0..count).for_each(|handle| sharpness.add(TextureHandle(handle), &texture));
        let limits = DeviceLimits { buffer_bytes: 0, mesh_vertices: 0, array_layers: 1, block_compression: true };
        (sharpness, TextureArrays::new(limits))
    }

    fn frame(sharpness: &mut Sharpness, arrays: &mut TextureArrays) -> usize {
        let changed = sharpness.update(arrays).len();
        arrays.finish_uploads();
        changed
    }

    #[test]
    fn a_texture_is_whole_from_when_its_wearer_comes_near_until_long_after_it_leaves() {
        let (mut sharpness, mut arrays) = with_textures(1, 2048);
        let mut side_after = |level, frames| {
            sharpness.dress(AVATAR, level, [TextureHandle(0); 2].into_iter());
            (0..frames).for_each(|_| _ = frame(&mut sharpness, &mut arrays));
            sharpness.layer(TextureHandle(0)).map(|layer| layer.side)
        };
        let sides = [side_after(3, 1), side_after(2, 1), side_after(3, IDLE_FRAMES), side_after(3, 1)];
        assert_eq!(sides, [None, Some(2048), Some(2048), None]);
        assert_eq!(arrays.used_layers(), 0);
    }

    #[test]
    fn uploads_are_spread_over_frames_and_leave_arrays_for_others() {
        let (mut sharpness, mut arrays) = with_textures(8, 1024);
        frame(&mut sharpness, &mut arrays);
        sharpness.dress(AVATAR, 0, (0..8).map(TextureHandle));
        assert_eq!([(); 3].map(|()| frame(&mut sharpness, &mut arrays)), [4, 2, 0]);
        sharpness.remove(TextureHandle(0), &mut arrays);
        assert_eq!([(); 2].map(|()| frame(&mut sharpness, &mut arrays)), [0, 1]);
    }
}
