//! Body shapes, and the meshes that a body is made of.

use std::fmt;
use std::sync::LazyLock;

use super::category::Category;
use super::urn::Urn;

/// Which of the two base bodies an avatar has. It selects each item's representation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyShape {
    /// `BaseMale`
    #[default]
    Male,
    /// `BaseFemale`
    Female,
}

impl BodyShape {
    /// Both shapes.
    pub const ALL: [Self; 2] = [Self::Male, Self::Female];

    /// The item that holds this body's model.
    pub fn urn(self) -> Urn {
        static URNS: LazyLock<[Urn; 2]> = LazyLock::new(|| ["basemale", "basefemale"].map(Urn::base_avatar));
        URNS[self as usize].clone()
    }

    /// The shape that a URN names. Only its last part counts, because forks use their own prefixes, and `Base` may
    /// be left out.
    pub fn from_urn(urn: &Urn) -> Option<Self> {
        match urn.name().trim_start_matches("base").trim_start_matches(['_', '-', ' ']) {
            "male" => Some(Self::Male),
            "female" => Some(Self::Female),
            _ => None,
        }
    }

    /// The item drawn for a feature when the avatar wears none.
    pub fn default_face(self, feature: FaceFeature) -> Urn {
        static URNS: LazyLock<[[Urn; 3]; 2]> = LazyLock::new(|| {
            [["eyes_00", "eyebrows_00", "mouth_00"], ["f_eyes_00", "f_eyebrows_00", "f_mouth_00"]]
                .map(|names| names.map(Urn::base_avatar))
        });
        URNS[self as usize][feature as usize].clone()
    }
}

impl fmt::Display for BodyShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Male => "BaseMale",
            Self::Female => "BaseFemale",
        })
    }
}

/// A feature that is a picture on one of the body's face meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FaceFeature {
    /// Tinted with the eye colour.
    Eyes,
    /// Tinted with the hair colour.
    Eyebrows,
    /// Tinted with the skin colour.
    Mouth,
}

impl FaceFeature {
    /// All three features.
    pub const ALL: [Self; 3] = [Self::Eyes, Self::Eyebrows, Self::Mouth];

    /// The category of the items that supply this feature.
    pub const fn category(self) -> Category {
        match self {
            Self::Eyes => Category::Eyes,
            Self::Eyebrows => Category::Eyebrows,
            Self::Mouth => Category::Mouth,
        }
    }

    /// The feature that items of a category supply, if they are pictures rather than models.
    pub fn from_category(category: Category) -> Option<Self> {
        Self::ALL.into_iter().find(|feature| feature.category() == category)
    }
}

/// A mesh of the body, which an outfit may cover or hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyPart {
    /// The head, without its features.
    Head,
    /// The torso and arms. On older bodies, the hands too.
    UpperBody,
    /// The hips and legs.
    LowerBody,
    /// The hands, where they are a mesh of their own.
    Hands,
    /// The feet.
    Feet,
    /// The mesh on which a feature is drawn.
    Face(FaceFeature),
}

impl BodyPart {
    /// The part that a node of a body's model holds, going by its name.
    pub fn from_node_name(name: &str) -> Option<Self> {
        const MARKS: [(&str, BodyPart); 8] = [
            ("head", BodyPart::Head),
            ("ubody", BodyPart::UpperBody),
            ("lbody", BodyPart::LowerBody),
            ("hands", BodyPart::Hands),
            ("feet", BodyPart::Feet),
            ("eyes", BodyPart::Face(FaceFeature::Eyes)),
            ("eyebrows", BodyPart::Face(FaceFeature::Eyebrows)),
            ("mouth", BodyPart::Face(FaceFeature::Mouth)),
        ];
        let has = |mark: &str| name.as_bytes().windows(mark.len()).any(|w| w.eq_ignore_ascii_case(mark.as_bytes()));
        MARKS.into_iter().find_map(|(mark, part)| has(mark).then_some(part))
    }

    /// The category that names this part in an item's hide list.
    pub const fn category(self) -> Category {
        match self {
            Self::Head => Category::Head,
            Self::UpperBody => Category::UpperBody,
            Self::LowerBody => Category::LowerBody,
            Self::Hands => Category::Hands,
            Self::Feet => Category::Feet,
            Self::Face(feature) => feature.category(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_found_by_node_name() {
        for (name, part) in [
            ("F_Head", Some(BodyPart::Head)),
            ("M_uBody_BaseMesh", Some(BodyPart::UpperBody)),
            ("m_LBODY_basemesh", Some(BodyPart::LowerBody)),
            ("ShapeA_Hands_BaseMesh", Some(BodyPart::Hands)),
            ("M_Feet_BaseMesh", Some(BodyPart::Feet)),
            ("M_Mask_Eyes", Some(BodyPart::Face(FaceFeature::Eyes))),
            ("M_Mask_Eyebrows", Some(BodyPart::Face(FaceFeature::Eyebrows))),
            ("F_Mask_Mouth", Some(BodyPart::Face(FaceFeature::Mouth))),
            ("Cube", None),
        ] {
            assert_eq!(BodyPart::from_node_name(name), part, "{name}");
        }
    }

    #[test]
    fn shapes_are_found_under_any_prefix() {
        let shape = |text| BodyShape::from_urn(&Urn::new(text).unwrap());
        assert_eq!(shape("urn:beland:off-chain:base-avatars:BaseFemale"), Some(BodyShape::Female));
        assert_eq!(shape("dcl://base-avatars/BaseMale"), Some(BodyShape::Male));
        assert_eq!([shape("female"), shape("Base_Female")], [Some(BodyShape::Female); 2]);
        assert_eq!(shape("robot"), None);
    }
}
