//! A VRM's `meta`. Whatever a file does not plainly allow is not allowed.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use throng_core::{AssetError, Licence, LicenceUse, printable};

use super::super::document::Document;

const MOST_CHARACTERS: usize = 1024;
const MOST_AUTHORS: usize = 64;

/// Each field, with a value of it and what that allows. The first are 1.0's, and the misspelt ones 0.x's.
const PERMISSIONS: [(&str, &str, &[LicenceUse]); 18] = {
    use LicenceUse::*;
    [
        ("avatarPermission", "everyone", &[WearingByLicensees, WearingByAnyone]),
        ("avatarPermission", "onlySeparatelyLicensedPerson", &[WearingByLicensees]),
        ("commercialUsage", "personalProfit", &[PersonalProfit]),
        ("commercialUsage", "corporation", &[PersonalProfit, Corporate]),
        ("creditNotation", "unnecessary", &[WithoutCredit]),
        ("allowRedistribution", "true", &[Redistribution]),
        ("modification", "allowModification", &[Modification]),
        ("modification", "allowModificationRedistribution", &[Modification, RedistributionOfModified]),
        ("allowExcessivelyViolentUsage", "true", &[Violent]),
        ("allowExcessivelySexualUsage", "true", &[Sexual]),
        ("allowPoliticalOrReligiousUsage", "true", &[PoliticalOrReligious]),
        ("allowAntisocialOrHateUsage", "true", &[Hateful]),
        ("allowedUserName", "Everyone", &[WearingByLicensees, WearingByAnyone]),
        ("allowedUserName", "ExplicitlyLicensedPerson", &[WearingByLicensees]),
        ("violentUssageName", "Allow", &[Violent]),
        ("sexualUssageName", "Allow", &[Sexual]),
        ("commercialUssageName", "Allow", &[PersonalProfit, Corporate]),
        ("licenseName", "CC0", &[WithoutCredit]),
    ]
};

const NOTES: [&str; 5] =
    ["licenseName", "copyrightInformation", "thirdPartyLicenses", "otherLicenseUrl", "otherPermissionUrl"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extension {
    meta: BTreeMap<String, Value>,
}

pub(in crate::gltf) fn licence(document: &Document) -> Result<Option<Licence>, AssetError> {
    let Some(Extension { meta }) = document.extension("VRMC_vrm")?.or(document.extension("VRM")?) else {
        return Ok(None);
    };
    let field = |name: &str| meta.get(name).and_then(text);
    let mut licence = Licence::new(field("name").or_else(|| field("title")).unwrap_or_default());
    let authors = meta.get("authors").and_then(Value::as_array).into_iter().flatten().filter_map(text);
    licence.authors = authors.chain(field("author")).take(MOST_AUTHORS).collect();
    licence.url = field("licenseUrl").or_else(|| field("otherLicenseUrl")).unwrap_or_default();
    licence.notes = NOTES.into_iter().filter_map(field).filter(|note| *note != licence.url).collect();
    for (name, value, uses) in PERMISSIONS {
        licence.allowed.extend(uses.iter().filter(|_| field(name).is_some_and(|it| it == value)));
    }
    if let Some(name) = field("licenseName").filter(|name| name.starts_with("CC")) {
        licence.allowed.push(LicenceUse::Redistribution);
        licence.allowed.extend(
            [LicenceUse::Modification, LicenceUse::RedistributionOfModified].iter().filter(|_| !name.contains("ND")),
        );
    }
    Ok(Some(licence))
}

fn text(value: &Value) -> Option<String> {
    let text = value.as_str().map(str::to_owned).or_else(|| Some(value.as_bool()?.to_string()))?;
    Some(printable(&format!("{:.MOST_CHARACTERS$}", text.trim()))).filter(|text| !text.is_empty())
}
