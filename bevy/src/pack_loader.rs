//! Opens a pack through the asset server, and goes back to it for each item.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::{Arc, Weak};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, AssetServerMode, LoadContext};
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::tasks::futures_lite::{AsyncReadExt, AsyncSeekExt};
use throng_core::Limits;
use throng_pack::PackSource;

use crate::assets::AvatarAssetError;
use crate::packs::AvatarPack;

#[derive(TypePath)]
pub(crate) struct PackLoader {
    /// The server owns its loaders, so a strong reference would keep it for ever.
    server: Weak<AssetServer>,
    limits: Limits,
}

#[derive(Resource)]
struct Server(Arc<AssetServer>);

pub(crate) fn register(app: &mut App, limits: Limits) {
    let server = Server(Arc::new(app.world().resource::<AssetServer>().clone()));
    let loader = PackLoader { server: Arc::downgrade(&server.0), limits };
    app.init_asset::<AvatarPack>().register_asset_loader(loader).insert_resource(server);
}

impl AssetLoader for PackLoader {
    type Asset = AvatarPack;
    type Settings = ();
    type Error = AvatarAssetError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<AvatarPack, AvatarAssetError> {
        let (path, limits) = (context.path().clone(), self.limits.clone());
        if let (Ok(reader), Some(server)) = (reader.seekable(), self.server.upgrade()) {
            let (name, length) = (path.to_string(), reader.seek(SeekFrom::End(0)).await?);
            let file = ServedFile { server: AssetServer::clone(&server), path, length, position: 0 };
            return Ok(AvatarPack(PackSource::new(name, file, limits)?));
        }
        // Some platforms' assets can be read only from the start.
        let mut bytes = Vec::new();
        Reader::read_to_end(reader, &mut bytes).await?;
        Ok(AvatarPack(PackSource::new(path.to_string(), Cursor::new(bytes), limits)?))
    }

    fn extensions(&self) -> &[&str] {
        &["throng"]
    }
}

/// Bevy only lends a reader, so each read asks for another.
struct ServedFile {
    server: AssetServer,
    path: AssetPath<'static>,
    length: u64,
    position: u64,
}

impl Read for ServedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let source = self.server.get_source(self.path.source()).map_err(io::Error::other)?;
        let files = match self.server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader().map_err(io::Error::other)?,
        };
        let count = self.length.saturating_sub(self.position).min(buffer.len() as u64);
        block_on(async {
            let mut reader = files.read(self.path.path()).await.map_err(io::Error::other)?;
            let reader = reader.seekable().map_err(io::Error::other)?;
            reader.seek(SeekFrom::Start(self.position)).await?;
            reader.read_exact(&mut buffer[..count as usize]).await
        })?;
        self.position += count;
        Ok(count as usize)
    }
}

impl Seek for ServedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
