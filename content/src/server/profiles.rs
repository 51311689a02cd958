//! Profiles, by wallet address.

use std::collections::{BTreeSet, HashMap};

use throng_core::{AssetError, AssetErrorKind, Limits, Profile, Urn};

use super::cache::Record;
use super::catalyst::renamed;
use super::entities::Entities;
use super::parallel::map_in_parallel;
use super::records::{Answer, GRACE};
use crate::description::parse_served_profile;

/// Whether text is `0x` and 40 hexadecimal digits.
pub fn is_wallet_address(text: &str) -> bool {
    let digits = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    digits.is_some_and(|digits| digits.len() == 40 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

/// The lambdas come first, since only they leave out the items that a wallet has sold.
pub(super) fn profiles(entities: &Entities, addresses: &[&str], limits: &Limits) -> Vec<Result<Profile, AssetError>> {
    let pointers: Vec<_> = addresses.iter().map(|address| pointer(address)).collect();
    let distinct = Vec::from_iter(pointers.iter().flatten().collect::<BTreeSet<_>>());
    // One at a time, because a reply to several names each owner only as the owner claims.
    let replies =
        map_in_parallel(&distinct, entities.catalyst.policy().connections, |it| from_lambdas(entities, it, limits));
    let mut answers: HashMap<&Urn, Answer> = distinct.iter().copied().zip(replies.into_iter().map(Ok)).collect();
    let rest: Vec<_> = distinct.into_iter().filter(|pointer| !matches!(answers[pointer], Ok(Some(_)))).collect();
    answers.extend(rest.iter().copied().zip(entities.ask(&rest)));

    let profile = |pointer: &Urn| {
        let record = entities.records.reconcile(&[&lambdas_key(pointer), pointer.as_str()], answers[pointer].clone());
        let json =
            record.map_err(|error| renamed(pointer, &error))?.ok_or_else(|| entities.catalyst.absent(pointer))?;
        let (mut profile, doubt) = parse_served_profile(pointer.as_str(), &json, limits)?;
        doubt.inspect(|doubt| tracing::warn!("{doubt}"));
        // The metadata is the wallet's own work, and could claim to be anyone.
        profile.id = pointer.to_string();
        Ok(profile)
    };
    pointers.iter().map(|pointer| profile(pointer.as_ref().map_err(Clone::clone)?)).collect()
}

fn from_lambdas(entities: &Entities, pointer: &Urn, limits: &Limits) -> Record {
    let (key, is_offline) = (lambdas_key(pointer), entities.catalyst.policy().offline);
    // Older lambdas answer 200 with no avatars for a profile that they lack.
    let is_empty =
        |json: &str| parse_served_profile(&key, json, limits).is_err_and(|it| it.kind() == AssetErrorKind::NotFound);
    match entities.catalyst.lambdas_profile(pointer) {
        Ok(Some(json)) if is_empty(&json) => None,
        Ok(record @ Some(_)) => {
            entities.records.keep(&key, &record);
            record
        }
        Err(error) if !is_offline => {
            tracing::warn!("{error}; the profile may be old, or wear what it has sold");
            entities.records.get(&key).filter(|(_, age)| *age < GRACE)?.0
        }
        _ => None,
    }
}

fn lambdas_key(pointer: &Urn) -> String {
    format!("/lambdas/profiles/{pointer}")
}

fn pointer(address: &str) -> Result<Urn, AssetError> {
    let is_stock = |text: &str| text.starts_with("default") && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let pointer = Urn::new(address).ok().filter(|urn| is_wallet_address(urn.as_str()) || is_stock(urn.as_str()));
    pointer.ok_or_else(|| AssetError::invalid(format!("{address:?}"), "not a wallet address: 0x and 40 hex digits"))
}
