//! Loads an item that nobody wears or plays yet.

use std::collections::BTreeSet;

use super::emote::resolve_prop;
use super::locomotion::resolve_locomotion;
use super::promise::Pending;
use super::resolver::Resolver;
use crate::animation::ClipChoice;
use crate::asset::{Asset, Emote};
use crate::description::{BodyShape, Category, FaceFeature, Urn};

/// Loads an item for each body shape that it fits. A body brings its gaits and its default face, and an emote is made
/// ready for the shape's own body and for `bodies`. Returns whether the item is a body.
pub(crate) fn preload(resolver: &mut Resolver<'_>, urn: &Urn, bodies: &BTreeSet<Urn>) -> Result<bool, Pending> {
    let item = resolver.server.item(urn, resolver.refs)?;
    let Some(item) = resolver.or_report(urn, item) else { return Ok(false) };
    let is_body = item.category() == Some(Category::BodyShape);
    let shapes = BodyShape::ALL.into_iter().filter(|&shape| item.fits(shape));
    all(shapes.map(|shape| {
        let asset = resolver.server.asset(urn, shape, resolver.refs)?;
        match resolver.or_report(urn, asset).as_deref() {
            Some(Asset::Emote(emote)) => {
                let bodies = [shape.urn()].into_iter().chain(bodies.iter().cloned());
                all(bodies.map(|body| emote_for(resolver, (urn, emote), &body, shape)))
            }
            Some(Asset::Model(model)) if is_body => {
                let rig = resolver.rig(model);
                let Some(rig) = resolver.or_report(urn, rig) else { return Ok(()) };
                let faces = FaceFeature::ALL
                    .map(|it| resolver.server.asset(&shape.default_face(it), shape, resolver.refs).map(drop));
                all(faces.into_iter().chain([resolve_locomotion(resolver, (urn, &rig), shape, None).map(drop)]))
            }
            _ => Ok(()),
        }
    }))
    .map(|()| is_body)
}

/// That an emote does not suit a body is no failure until somebody plays it.
fn emote_for(
    resolver: &mut Resolver<'_>,
    (urn, emote): (&Urn, &Emote),
    body: &Urn,
    shape: BodyShape,
) -> Result<(), Pending> {
    let prop = emote.prop.as_ref().map_or(Ok(()), |prop| resolve_prop(resolver, urn, prop).map(drop));
    if let Ok(Asset::Model(body)) = resolver.server.asset(body, shape, resolver.refs)?.as_deref()
        && let Ok(rig) = resolver.rig(body)
    {
        _ = resolver.server.baked(&ClipChoice::Emote(urn.clone()), &emote.clip, &rig, resolver.refs)?;
    }
    prop
}

/// Everything is asked for before anything is waited for.
fn all(answers: impl Iterator<Item = Result<(), Pending>>) -> Result<(), Pending> {
    if answers.filter(Result::is_err).count() == 0 { Ok(()) } else { Err(Pending) }
}
