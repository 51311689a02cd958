//! One asker's view of the asset server: it holds what it is given, and reports what is wrong.

use std::sync::Arc;

use super::fitted::{Fitted, bearer_id, rig_of};
use super::key::Key;
use super::memory::Weight;
use super::promise::{Answer, AssetRefs};
use super::reports::ItemReports;
use super::server::AssetServer;
use crate::animation::{Anchor, Rig};
use crate::asset::{Asset, Model};
use crate::base::{AssetError, AssetErrorKind};
use crate::description::{BodyShape, Urn};
use crate::settings::Settings;

pub(crate) struct Resolver<'a> {
    pub(super) server: &'a mut AssetServer,
    pub(super) reports: &'a mut ItemReports,
    pub(super) settings: &'a Settings,
    pub(super) refs: &'a mut AssetRefs,
    /// What the asker has had of its share.
    taken: Weight,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(
        server: &'a mut AssetServer,
        reports: &'a mut ItemReports,
        settings: &'a Settings,
        refs: &'a mut AssetRefs,
    ) -> Self {
        Self { server, reports, settings, refs, taken: Weight::default() }
    }

    /// An asset that a user chose. It is refused, and not held, if it would take them past their share.
    pub(super) fn asset_within_share(&mut self, urn: &Urn, shape: BodyShape) -> Answer<Arc<Asset>> {
        let asset = self.server.asset(urn, shape, self.refs)?;
        let weight = self.refs.last_footprint().map(|footprint| footprint.weight).unwrap_or_default();
        let (bytes, triangles) = (self.taken.bytes + weight.bytes, self.taken.triangles + weight.triangles);
        let Settings { outfit_max_bytes, outfit_max_triangles, .. } = *self.settings;
        let fits =
            AssetError::check_limit(urn.as_str(), "bytes for one avatar", bytes, outfit_max_bytes).and_then(|()| {
                AssetError::check_limit(urn.as_str(), "triangles for one avatar", triangles, outfit_max_triangles)
            });
        match fits {
            Ok(()) => self.taken = Weight { bytes, triangles },
            Err(_) => self.refs.drop_last(),
        }
        Ok(fits.and(asset))
    }

    pub(super) fn rig(&mut self, body: &Model) -> Result<Arc<Rig>, AssetError> {
        let AssetServer { cache, pose_assets, .. } = &mut *self.server;
        cache.get_or_make(Key::Rig { model: body.id() }, self.refs, || {
            let rig = pose_assets.add_rig(rig_of(body)?);
            Ok((Arc::clone(&rig), rig.bytes()))
        })
    }

    /// Fits an item's model. Its warnings are reported when it is first fitted.
    pub(super) fn fitted(&mut self, urn: &Urn, model: &Arc<Model>, rig: &Rig, mount: Option<Anchor>) -> Arc<Fitted> {
        let key = Key::Fitted { model: model.id(), bearer: bearer_id(rig, mount) };
        let fitted = self.server.cache.get_or_make(key, self.refs, || {
            let mut warnings = model.warnings().to_vec();
            let fitted = Fitted::new(model, rig, mount, &mut warnings);
            warnings.iter().for_each(|warning| self.reports.warn(urn, warning));
            let bytes = fitted.fit.bytes();
            Ok((Arc::new(fitted), bytes))
        });
        fitted.expect("fitting cannot fail")
    }

    pub(super) fn or_report<T>(&mut self, urn: &Urn, result: Result<T, AssetError>) -> Option<T> {
        result.inspect_err(|error| self.fail(urn, error)).ok()
    }

    pub(super) fn fail(&mut self, urn: &Urn, error: &AssetError) {
        self.reports.fail(urn, error);
        self.refs.add_failure(urn, error);
    }

    /// For defaults that nobody asked for by name: a source need not have them, nor need they fit every rig.
    pub(super) fn if_offered<T>(&mut self, urn: &Urn, result: Result<T, AssetError>) -> Option<T> {
        match result {
            Err(error) if matches!(error.kind(), AssetErrorKind::NotFound | AssetErrorKind::Unfit) => None,
            result => self.or_report(urn, result),
        }
    }
}

pub(super) fn unfit(urn: &Urn, cause: &str) -> AssetError {
    AssetError::new(urn, AssetErrorKind::Unfit, cause)
}
