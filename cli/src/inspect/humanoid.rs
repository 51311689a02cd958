//! A model's humanoid bones, and its licence.

use std::collections::BTreeMap;

use serde::Serialize;
use throng_core::{Bone, Licence, Skeleton};

use crate::table::section;

#[derive(Serialize)]
pub(super) struct HumanoidReport {
    /// The joint for each bone.
    bones: BTreeMap<&'static str, String>,
    /// The bones that retargeting needs, and that it lacks.
    missing: Vec<&'static str>,
}

impl HumanoidReport {
    pub(super) fn new(skeleton: &Skeleton) -> Self {
        let humanoid = skeleton.humanoid();
        let named = |bone: Bone| Some((bone.name(), skeleton.name(humanoid.joint(bone)?).to_owned()));
        Self {
            bones: Bone::ALL.into_iter().filter_map(named).collect(),
            missing: humanoid.missing().into_iter().map(Bone::name).collect(),
        }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let row = |bone: Bone| Some([bone.name().to_owned(), self.bones.get(bone.name())?.clone()]);
        let missing = (!self.missing.is_empty()).then(|| [self.missing.join(", ")]);
        [
            section("Humanoid bones", Bone::ALL.into_iter().filter_map(row)),
            section("Missing bones, without which clips bind by name only", missing),
        ]
        .concat()
    }
}

#[derive(Serialize)]
pub(super) struct LicenceReport {
    name: String,
    authors: Vec<String>,
    url: String,
    terms: Vec<Term>,
}

#[derive(Serialize)]
struct Term {
    subject: &'static str,
    value: String,
}

impl LicenceReport {
    pub(super) fn new(licence: &Licence) -> Self {
        Self {
            name: licence.name.clone(),
            authors: licence.authors.clone(),
            url: licence.url.clone(),
            terms: licence.terms().into_iter().map(|(subject, value)| Term { subject, value }).collect(),
        }
    }

    pub(super) fn lines(&self) -> Vec<String> {
        let credit = [("name", self.name.clone()), ("authors", self.authors.join(", ")), ("url", self.url.clone())];
        let terms = self.terms.iter().map(|term| (term.subject, term.value.clone()));
        let rows = credit.into_iter().chain(terms).filter(|(_, value)| !value.is_empty());
        section("Licence", rows.map(|(subject, value)| [subject.to_owned(), value]))
    }
}
