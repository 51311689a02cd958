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
            $(#[doc = concat!("The joint `Avatar_", stringify!($bone), "`.")] $name,)*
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
    Spine1 = 7, Spine1;
    Spine2 = 8, Spine2;
    Hips = 9, Hips;
    LeftShoulder = 10, LeftShoulder;
    LeftArm = 11, LeftArm;
    LeftForeArm = 12, LeftForeArm;
    LeftHandIndex = 13, LeftHandIndex1;
    RightShoulder = 14, RightShoulder;
    RightArm = 15, RightArm;
    RightForeArm = 16, RightForeArm;
    RightHandIndex = 17, RightHandIndex1;
    LeftUpLeg = 18, LeftUpLeg;
    LeftLeg = 19, LeftLeg;
    LeftFoot = 20, LeftFoot;
    LeftToeBase = 21, LeftToeBase;
    RightUpLeg = 22, RightUpLeg;
    RightLeg = 23, RightLeg;
    RightFoot = 24, RightFoot;
    RightToeBase = 25, RightToeBase;
}
