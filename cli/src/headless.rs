//! A crowd joined to a backend, for commands that wait for each result.

use std::sync::Arc;

use anyhow::{Result, ensure};
use throng_content::ChainSource;
use throng_core::backend::Readback;
use throng_core::{AssetSource, Avatar, Crowd, Event, Settings, Urn};

use crate::options::{BackendOptions, Content};
use crate::terminal;

pub(crate) struct HeadlessCrowd {
    pub crowd: Crowd,
    pub backend: Box<dyn Readback>,
    content: Arc<ChainSource>,
    required: Vec<Urn>,
}

impl HeadlessCrowd {
    pub(crate) fn new(content: &Content, backend: &BackendOptions, settings: Settings) -> Result<Self> {
        Self::with_source(content.source.clone(), content, backend, settings)
    }

    pub(crate) fn with_source(
        source: Arc<dyn AssetSource>,
        content: &Content,
        backend: &BackendOptions,
        mut settings: Settings,
    ) -> Result<Self> {
        // The buffer grows as needed, and clearing the usual hundred megabytes would take longer than the job.
        settings.gvb_vertices = 1 << 16;
        let backend = backend.open()?;
        Ok(Self {
            crowd: Crowd::new(source, content.with_allowances(settings).within(backend.max_gvb_vertices())),
            backend,
            content: content.source.clone(),
            required: Vec::new(),
        })
    }

    /// Makes the failure of these items an error instead of a warning: no stand-in will do for them.
    pub(crate) fn require<'a>(&mut self, items: impl IntoIterator<Item = &'a Urn>) {
        self.required.extend(items.into_iter().cloned());
    }

    /// Waits until everybody is dressed, and warns of what could not be loaded.
    pub(crate) fn settle(&mut self) -> Result<()> {
        self.crowd.settle();
        self.report()
    }

    /// Runs one frame.
    pub(crate) fn step(&mut self, seconds: f32) -> Result<()> {
        self.backend.execute(self.crowd.update(seconds))?;
        self.report()
    }

    /// Fails if an outage has left the avatar without something: its picture must not replace a good one.
    pub(crate) fn check_complete(&self, avatar: Avatar) -> Result<()> {
        ensure!(self.crowd.is_complete(avatar), "some of the avatar's items are unavailable");
        Ok(())
    }

    fn report(&mut self) -> Result<()> {
        self.content.take_masked_errors().into_iter().for_each(terminal::warn);
        for event in self.crowd.drain_events() {
            match event {
                Event::ItemFailed { item, error } if self.required.contains(&item) => return Err(error.into()),
                Event::ItemFailed { item, error } if error.asset() == item.as_str() => terminal::warn(error),
                Event::ItemFailed { item, error } => terminal::warn(format_args!("{item}: {error}")),
                Event::ItemWarning { item, warning } => terminal::warn(format_args!("{item}: {warning}")),
                _ => {}
            }
        }
        Ok(())
    }
}
