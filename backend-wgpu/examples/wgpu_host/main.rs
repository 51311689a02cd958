//! A host with its own device, floor and shadow map. It writes `wgpu-host.png`, or the file that is named.

mod host;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use throng_content::{BuiltinSource, Importer, RandomOutfits};
use throng_core::glam::{DVec3, Mat4};
use throng_core::{Crowd, Playback, Settings, Transform, View};
use throng_wgpu::wgpu::util::DeviceExt;
use throng_wgpu::wgpu::{self, LoadOp};
use throng_wgpu::{OPTIONAL_FEATURES, ShadowMap, ViewTarget, WgpuBackend};

use self::host::{COLOR, DEPTH, Fallible, Host, SIZE};

const SKY: wgpu::Color = wgpu::Color { r: 0.5, g: 0.68, b: 0.9, a: 1.0 };

fn main() -> Fallible<()> {
    let path = std::env::args_os().nth(1).unwrap_or("wgpu-host.png".into());
    Ok(draw(&Host::new(OPTIONAL_FEATURES)?)?.save(path)?)
}

fn draw(host: &Host) -> Fallible<image::RgbaImage> {
    let mut backend = WgpuBackend::new(&host.device, &host.queue, Default::default())?;
    let camera = View::perspective(DVec3::new(0.0, 3.0, 7.0), DVec3::Y * 0.6, 0.6, SIZE)?;
    let sun = View::orthographic(DVec3::new(6.0, 8.0, 5.0), DVec3::ZERO, 12.0, 30.0, [1024; 2])?.depth_only();
    let mut crowd = dancers(Settings::default().within(backend.max_gvb_vertices()), &[sun, camera])?;

    let (shadow_map, depth) = (host.attachment(DEPTH, sun.size(), 1), host.attachment(DEPTH, SIZE, 4));
    let (samples, picture) = (host.attachment(COLOR, SIZE, 4), host.attachment(COLOR, SIZE, 1));
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    let shadow_maps =
        shadow_map.texture().create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
    let (floor, floor_group) = floor(host, [camera, sun], &shadow_maps);

    let targets = [
        ViewTarget::depth_only(DEPTH),
        ViewTarget::new(COLOR, DEPTH).samples(4).shadow_cascades(&shadow_maps, &[ShadowMap::new(sun, 0)]),
    ];
    let mut encoder = host.device.create_command_encoder(&Default::default());
    backend.prepare(&mut encoder, crowd.update(1.0 / 60.0), &targets)?;
    backend.draw_depth(&mut host::begin(&mut encoder, &[], SKY, (&shadow_map, LoadOp::Clear(0.0))), 0)?;

    let mut pass = host::begin(&mut encoder, &[(&samples, Some(&picture))], SKY, (&depth, LoadOp::Clear(0.0)));
    backend.draw_opaque(&mut pass, 1)?;
    pass.set_pipeline(&floor);
    pass.set_bind_group(0, &floor_group, &[]);
    pass.draw(0..4, 0..1);
    backend.draw_transparent(&mut pass, 1)?;
    drop(pass);
    host.read(encoder, &picture)
}

fn dancers(settings: Settings, views: &[View]) -> Fallible<Crowd> {
    let wardrobe = BuiltinSource::new(&Importer::default());
    let outfits = RandomOutfits::new(&wardrobe.catalog());
    let mut crowd = Crowd::new(Arc::new(wardrobe), settings);
    for index in 0..15_u32 {
        let place = DVec3::new(f64::from(index % 5) - 2.0, 0.0, f64::from(index / 5) - 1.0) * 1.4;
        let avatar = crowd.spawn(outfits.avatar(3, index.into()), Transform::at(place))?;
        crowd.set_playback(avatar, outfits.emote(3, index.into()).map(|emote| Playback::emote(emote).at(0.9)))?;
    }
    crowd.set_views(views);
    crowd.settle();
    Ok(crowd)
}

fn floor(host: &Host, views: [View; 2], shadow_maps: &wgpu::TextureView) -> (wgpu::RenderPipeline, wgpu::BindGroup) {
    let pipeline = host::pipeline(&host.device, include_str!("floor.wgsl"), None, &[], 4);
    let matrices = views.map(|view| view.to_clip() * Mat4::from_translation(-view.eye().as_vec3()));
    let (contents, usage) = (bytemuck::cast_slice(&matrices), wgpu::BufferUsages::UNIFORM);
    let cameras = host.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
    let entries = [
        wgpu::BindGroupEntry { binding: 0, resource: cameras.as_entire_binding() },
        wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(shadow_maps) },
    ];
    let layout = &pipeline.get_bind_group_layout(0);
    let group = host.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
    (pipeline, group)
}
