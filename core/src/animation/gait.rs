//! The gaits, and the names of their clips.

use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

use crate::description::Urn;

static OWN_CLIPS: LazyLock<[Urn; 6]> = LazyLock::new(|| {
    let names = ["idle", "walk", "jog", "run", "jump", "fall"];
    names.map(|name| Urn::new(&format!("urn:throng:clip:{name}")).expect("the name is a valid URN"))
});

/// One of the clips that locomotion blends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Gait {
    /// Standing; loops.
    Idle,
    /// One cycle of walking.
    Walk,
    /// One cycle of jogging.
    Jog,
    /// One cycle of running.
    Run,
    /// Plays once from take-off, and holds its last pose.
    Jump,
    /// Loops while the avatar drops faster than 3 m/s.
    Fall,
}

impl Gait {
    pub(crate) const ALL: [Self; 6] = [Self::Idle, Self::Walk, Self::Jog, Self::Run, Self::Jump, Self::Fall];

    /// The name under which sources supply its clip, such as `urn:throng:clip:walk`.
    pub fn clip(self) -> Urn {
        OWN_CLIPS[self as usize].clone()
    }

    pub(crate) fn is_own_clip(self, clip: &Urn) -> bool {
        OWN_CLIPS[self as usize] == *clip
    }

    /// The clips that can show this gait, best first.
    pub(super) fn candidates(self) -> &'static [Self] {
        match self {
            Self::Idle => &[Self::Idle],
            Self::Walk => &[Self::Walk, Self::Jog, Self::Run, Self::Idle],
            Self::Jog => &[Self::Jog, Self::Run, Self::Walk, Self::Idle],
            Self::Run => &[Self::Run, Self::Jog, Self::Walk, Self::Idle],
            Self::Jump => &[Self::Jump, Self::Fall],
            Self::Fall => &[Self::Fall],
        }
    }
}

/// The emote whose clip shows each [`Gait`]. The default is each gait's [own](Gait::clip).
///
/// As a component it gives one avatar other clips. Where it has the default, or a clip that cannot be had, the avatar
/// keeps [its body's](crate::Settings::body_locomotion) or [the crowd's](crate::Settings::locomotion).
///
/// ```
/// use throng_core::{Gait, Settings, Urn};
///
/// let mut settings = Settings::default();
/// settings.locomotion[Gait::Walk] = Urn::new("swagger")?;
/// # Ok::<(), throng_core::UrnError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GaitClips(pub(crate) [Urn; Gait::ALL.len()]);

impl Default for GaitClips {
    fn default() -> Self {
        Self(Gait::ALL.map(Gait::clip))
    }
}

impl Index<Gait> for GaitClips {
    type Output = Urn;

    fn index(&self, gait: Gait) -> &Urn {
        &self.0[gait as usize]
    }
}

impl IndexMut<Gait> for GaitClips {
    fn index_mut(&mut self, gait: Gait) -> &mut Urn {
        &mut self.0[gait as usize]
    }
}
