//! Makes one specs system of a list of passes.
//!
//! The system declares all that its passes read and write, so a dispatcher keeps the host's systems out of their way.
//! Each pass borrows only its own data, and only while it runs.

use std::marker::PhantomData;

use specs::shred::ResourceId;
use specs::{SystemData, World};

/// A system that is made of passes.
pub trait Step {
    /// The resources that its passes read, and those that they write.
    fn access() -> [Vec<ResourceId>; 2];
}

/// The data of a [`Step`].
pub struct StepData<'a, S>(pub(super) &'a World, PhantomData<S>);

impl<'a, S: Step> SystemData<'a> for StepData<'a, S> {
    fn setup(_: &mut World) {}

    fn fetch(world: &'a World) -> Self {
        Self(world, PhantomData)
    }

    fn reads() -> Vec<ResourceId> {
        let [reads, _] = S::access();
        reads
    }

    fn writes() -> Vec<ResourceId> {
        let [_, writes] = S::access();
        writes
    }
}

/// Runs passes in order. `[if condition: …]` runs some only when a function of the world says so.
macro_rules! passes {
    ($world:ident: $($pass:tt),*) => {{ $(passes!(@one $world $pass);)* }};
    (@one $world:ident [if $condition:ident: $($pass:ident),*]) => {
        if $condition($world) {
            passes!($world: $($pass),*);
        }
    };
    (@one $world:ident $pass:ident) => { $world.system_data::<$pass<'_>>().run() };
    (@access $access:ident [if $condition:ident: $($pass:ident),*]) => { $(passes!(@access $access $pass);)* };
    (@access $access:ident $pass:ident) => {
        $access[0].extend(<$pass<'_> as specs::SystemData<'_>>::reads());
        $access[1].extend(<$pass<'_> as specs::SystemData<'_>>::writes());
    };
}

/// Declares each system, with the constant that names it and its field in [`SystemTimes`](crate::SystemTimes).
macro_rules! steps {
    ($($(#[$doc:meta])* $system:ident, $name:ident, $clock:ident: $($pass:tt),*;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $system;

        #[doc = concat!("The name under which [`register`] adds [`", stringify!($system), "`].")]
        pub const $name: &str = concat!("throng_", stringify!($clock));

        impl step::Step for $system {
            fn access() -> [Vec<specs::shred::ResourceId>; 2] {
                let mut access = [vec![], vec![specs::shred::ResourceId::new::<crate::resources::FrameStats>()]];
                $(passes!(@access access $pass);)*
                access
            }
        }

        impl<'a> specs::System<'a> for $system {
            type SystemData = step::StepData<'a, Self>;

            fn run(&mut self, data: Self::SystemData) {
                let world = data.0;
                let (_span, start) = (tracing::info_span!(stringify!($clock)).entered(), std::time::Instant::now());
                passes!(world: $($pass),*);
                world.fetch_mut::<crate::resources::FrameStats>().times.$clock = start.elapsed();
            }
        }
    )*};
}

pub(super) use {passes, steps};
