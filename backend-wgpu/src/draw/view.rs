//! A view that is ready to draw, and its draws within the host's passes.

use throng_core::View;
use throng_gpu::{Bucket, DrawPass, Output};

use super::list::DrawList;
use super::recipe::Recipe;
use crate::target::ViewTarget;

/// The composite's recipe for each pass that a view has.
#[derive(Clone, Copy)]
pub(crate) struct Passes {
    pub(crate) prepass: Option<Recipe>,
    depth: Option<Recipe>,
    opaque: Option<Recipe>,
    transparent: Option<Recipe>,
}

pub(crate) struct PreparedView {
    pub(crate) passes: Passes,
    pub(super) list: DrawList,
    /// Its origin and size.
    pub(super) area: [[u32; 2]; 2],
    /// How many tiles the compute rasteriser has, if it has run.
    pub(super) tiles: Option<u32>,
}

impl Passes {
    pub(super) fn new(view: &View, target: &ViewTarget, variant: u32) -> Self {
        let plain = |attachments| Recipe::new(view, attachments, variant);
        let shaded = |attachments| Recipe { is_lit_by_host: target.is_lit_by_host, ..plain(attachments) };
        let opaque = target.attachments.filter(|_| !view.is_depth_only()).map(shaded);
        Self {
            prepass: target.prepass.map(plain),
            depth: target.attachments.filter(|_| view.is_depth_only()).map(plain),
            opaque: if target.prepass.is_some() { opaque.map(Recipe::after_prepass) } else { opaque },
            transparent: target
                .transparent
                .or(target.attachments)
                .filter(|it| it.format(Output::Color).is_some())
                .map(shaded),
        }
    }

    pub(crate) fn get(&self, pass: DrawPass) -> Option<Recipe> {
        match pass {
            DrawPass::Depth => self.depth,
            DrawPass::Opaque => self.opaque,
            DrawPass::Transparent => self.transparent,
        }
    }

    /// Those of the buckets that are `wanted`, and of the composite if `None` is.
    pub(super) fn recipes(self, wanted: impl Fn(Option<Bucket>) -> bool) -> impl Iterator<Item = Recipe> {
        let passes = [DrawPass::Depth, DrawPass::Opaque, DrawPass::Transparent].map(|pass| (pass, self.get(pass)));
        let steps = passes.into_iter().chain([(DrawPass::Opaque, self.prepass)]).flat_map(|(pass, composite)| {
            let buckets =
                composite.into_iter().flat_map(move |it| it.buckets(pass)).map(|(bucket, it)| (Some(bucket), it));
            buckets.chain(composite.filter(|_| pass != DrawPass::Transparent).map(|it| (None, it)))
        });
        steps.filter(move |(bucket, _)| wanted(*bucket)).map(|(_, recipe)| recipe)
    }
}

impl PreparedView {
    pub(crate) fn draw_list(&self) -> Option<&DrawList> {
        (self.passes.depth.is_none() && self.passes.opaque.is_none()).then_some(&self.list)
    }

    /// Whether it draws a bucket, or with `None` the composite.
    pub(super) fn has(&self, bucket: Option<Bucket>) -> bool {
        bucket.map_or(self.tiles.is_some(), |bucket| self.list.has(bucket))
    }

    /// What has no pipeline yet is left out.
    pub(crate) fn draw<'a>(
        &self,
        render: &mut wgpu::RenderPass<'_>,
        (pass, composite): (DrawPass, Recipe),
        group: u32,
        pipeline: impl Fn(&Recipe) -> Option<&'a wgpu::RenderPipeline>,
    ) {
        let [[x, y], [width, height]] = self.area;
        render.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        render.set_scissor_rect(x, y, width, height);
        render.set_bind_group(group, &self.list.group, &[]);
        for (bucket, recipe) in composite.buckets(pass).filter(|(bucket, _)| self.list.has(*bucket)) {
            let Some(pipeline) = pipeline(&recipe) else { continue };
            render.set_pipeline(pipeline);
            self.list.draw_bucket(render, bucket);
        }
        if let Some((tiles, pipeline)) = self.tiles.filter(|_| pass != DrawPass::Transparent).zip(pipeline(&composite))
        {
            render.set_pipeline(pipeline);
            render.draw(0..6 * tiles, 0..1);
        }
    }
}
