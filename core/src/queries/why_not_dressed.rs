//! Why an avatar does not wear what it was asked to.

use super::subject::Subject;
use crate::asset::Model;
use crate::description::{ItemStatus, Urn};
use crate::loading::{AssetRefs, Fitted};
use crate::report::Reason;
use crate::state::WornOutfit;

pub(super) fn add_reasons(subject: &Subject<'_, '_>, reasons: &mut Vec<Reason>) {
    let Subject { all, entity, .. } = *subject;
    let failures = all.outfit_refs(entity).into_iter().flat_map(AssetRefs::failures).cloned();
    reasons.extend(failures.map(|(item, error)| Reason::ItemFailed { item, error }));
    for outage in all.outfit_refs(entity).into_iter().chain(all.clip_refs(entity)).flat_map(AssetRefs::outages) {
        let reason = Reason::StandIn(outage.clone());
        reasons.extend((!reasons.contains(&reason)).then_some(reason));
    }
    // What follows would be about an outfit that is on its way out.
    let Some(WornOutfit { shape, outfit, refs }) = subject.worn.filter(|_| !all.requests.contains(entity)) else {
        return;
    };
    reasons.extend(outfit.other_body.map(Reason::OtherBody));
    for (item, status) in shape.wearables.iter().cloned().zip(&outfit.statuses) {
        reasons.extend(match *status {
            ItemStatus::Hidden { by } => Some(Reason::ItemHidden { item, by: shape.wearables[by].clone() }),
            ItemStatus::Displaced { by } if shape.wearables[by] == item => None,
            ItemStatus::Displaced { by } => Some(Reason::ItemDisplaced { item, by: shape.wearables[by].clone() }),
            ItemStatus::OnlyWearablesShown => Some(Reason::OnlyWearablesShown(item)),
            ItemStatus::Visible | ItemStatus::Unavailable | ItemStatus::Unfit | ItemStatus::NotWearable => None,
        });
    }
    let is_known = |(_, name): &&(Option<Urn>, String)| {
        let has_part =
            |model: &Model| model.parts().iter().any(|part| part.name == *name || part.material.name == *name);
        refs.values::<Fitted>().any(|fitted| has_part(&fitted.model))
    };
    let unknown = subject.inputs.hidden_parts.iter().flat_map(|hidden| hidden.names()).filter(|it| !is_known(it));
    reasons.extend(unknown.map(|(_, name)| Reason::UnknownPart(name.clone())));
}
