//! The render world's part: the backend, and its draws among Bevy's passes.

mod passes;
mod pipelines;
mod prepare;

use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::prepass::node::early_prepass;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::{LATE_SHADOW_PASS, main_transmissive_pass_3d, per_view_shadow_pass, shared_shadow_pass};
use bevy::prelude::*;
use bevy::render::{Render, RenderStartup, RenderSystems};

pub(crate) fn add(app: &mut SubApp) {
    let shadows =
        passes::shadows.after(per_view_shadow_pass::<LATE_SHADOW_PASS>).after(shared_shadow_pass::<LATE_SHADOW_PASS>);
    let main_pass = (
        passes::opaque.after(main_opaque_pass_3d).before(main_transmissive_pass_3d),
        passes::transparent.after(main_transmissive_pass_3d).before(main_transparent_pass_3d),
    );
    app.add_systems(RenderStartup, prepare::start)
        .add_systems(ExtractSchedule, prepare::take_frame)
        .add_systems(Render, (prepare::prepare, pipelines::queue).chain().in_set(RenderSystems::PrepareResources))
        .add_systems(
            Core3d,
            (
                passes::prepass.in_set(Core3dSystems::Prepass).before(early_prepass),
                shadows.before(Core3dSystems::MainPass),
                main_pass.chain().in_set(Core3dSystems::MainPass),
            ),
        );
}
