//! Places on an avatar for things that follow it.

use crate::animation::Bone;

macro_rules! attach_points {
    ($($name:ident = $anchor:literal, $bone:ident;)*) => {
        /// A place on an avatar for something that follows it. Those of Decentraland's `PBAvatarAttach`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum AttachPoint {
            /// Between the feet.
            Root,
            /// Over the head, as high as the top of what the avatar wears. It turns with the avatar, not the head.
            NameTag,
            $(#[doc = concat!("[`Bone::", stringify!($bone), "`].")] $name,)*
        }

        impl AttachPoint {
            /// The point with this number in `PBAvatarAttach`.
            pub fn from_anchor(anchor: u32) -> Option<Self> {
                match anchor {
                    0 => Some(Self::Root),
                    1 => Some(Self::NameTag),
                    $($anchor => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub(crate) fn bone(self) -> Option<Bone> {
                match self {
                    Self::Root | Self::NameTag => None,
                    $(Self::$name => Some(Bone::$bone),)*
                }
            }
        }
    };
}

attach_points! {
    LeftHand = 2, LeftHand;
    RightHand = 3, RightHand;
    Head = 4, Head;
    Neck = 5, Neck;
    Spine = 6, Spine;
    Spine1 = 7, Chest;
    Spine2 = 8, UpperChest;
    Hips = 9, Hips;
    LeftShoulder = 10, LeftShoulder;
    LeftArm = 11, LeftUpperArm;
    LeftForeArm = 12, LeftLowerArm;
    LeftHandIndex = 13, LeftIndexProximal;
    RightShoulder = 14, RightShoulder;
    RightArm = 15, RightUpperArm;
    RightForeArm = 16, RightLowerArm;
    RightHandIndex = 17, RightIndexProximal;
    LeftUpLeg = 18, LeftUpperLeg;
    LeftLeg = 19, LeftLowerLeg;
    LeftFoot = 20, LeftFoot;
    LeftToeBase = 21, LeftToes;
    RightUpLeg = 22, RightUpperLeg;
    RightLeg = 23, RightLowerLeg;
    RightFoot = 24, RightFoot;
    RightToeBase = 25, RightToes;
}
