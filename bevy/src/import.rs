//! Imports profiles, bodies and clips for the asset server.

use std::sync::Mutex;

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy::prelude::*;
use bevy::tasks::block_on;
use throng_content::{Importer, parse_profiles};
use throng_core::{AssetError, AssetErrorKind};

use crate::assets::{AvatarAsset, AvatarAssetError, lock};

#[derive(TypePath)]
pub(crate) struct AvatarLoader(pub(crate) Importer);

impl AssetLoader for AvatarLoader {
    type Asset = AvatarAsset;
    type Settings = ();
    type Error = AvatarAssetError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<AvatarAsset, AvatarAssetError> {
        let (path, mut bytes) = (context.path().clone(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let name = path.to_string();
        if path.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            let first = parse_profiles(&name, &bytes, self.0.limits()).into_iter().next();
            return Ok(AvatarAsset::Profile(
                first.ok_or_else(|| AssetError::invalid(&name, "it holds no profile"))??.into(),
            ));
        }
        let context = Mutex::new(context);
        let beside = |relative: &str| {
            let path = AssetPath::from(path.path().with_file_name(relative)).with_source(path.source().clone_owned());
            // The importer asks for each file as it meets it, and cannot wait in any other way.
            block_on(lock(&context).read_asset_bytes(path)).map_err(|error| match error {
                ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) => {
                    AssetError::new(relative, AssetErrorKind::NotFound, "no such file")
                }
                _ => AssetError::invalid(&name, error.to_string()),
            })
        };
        Ok(AvatarAsset::Model(self.0.model(&name, &bytes, &beside)?.into()))
    }

    fn extensions(&self) -> &[&str] {
        &["vrm", "vrma", "bvh"]
    }
}
