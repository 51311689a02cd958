//! Living in a host's frame loop.

use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use throng_core::backend::Tables;
use throng_core::specs::{Builder, DispatcherBuilder, Join, System, WorldExt, WriteExpect, WriteStorage};
use throng_core::*;
use tracing::span;

use crate::kit::*;

fn pool(threads: usize) -> Arc<rayon::ThreadPool> {
    Arc::new(rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
}

struct Walk;

impl<'a> System<'a> for Walk {
    type SystemData = WriteStorage<'a, Transform>;

    fn run(&mut self, mut transforms: Self::SystemData) {
        (&mut transforms).join().for_each(|transform| transform.position.z -= 1.0);
    }
}

struct LateCamera;

impl<'a> System<'a> for LateCamera {
    type SystemData = WriteExpect<'a, Stage>;

    fn run(&mut self, mut stage: Self::SystemData) {
        stage.set_views(&[view_from(0.125, 4.0)]);
    }
}

#[test]
fn a_hosts_systems_run_between_ours_even_on_one_thread() {
    let mut host = Host::new(|_| {});
    let mut systems = DispatcherBuilder::new().with_pool(pool(1)).with(Walk, "walk", &[]);
    systems::register_start(&mut systems, &["walk"]);
    systems.add(LateCamera, "camera", &[systems::START_MATRICES]);
    systems::register_finish(&mut systems, &["camera"]);
    host.dispatcher = systems.build();
    host.dispatcher.setup(&mut host.world);
    host.world.create_entity().with(wearing(&[])).with(Transform::IDENTITY).build();
    systems::settle(&host.world);
    host.step();
    assert_eq!(host.stage().frame().views[0].instances[0].position.to_array(), [-0.125, -1.0, -5.0]);
}

#[test]
fn the_bone_job_runs_while_the_host_works() {
    let mut scene = Scene::with(|settings| settings.thread_pool = Some(pool(2)));
    let avatar = scene.add(wearing(&[]), at(0.0, 0.0));
    let ((started, has_started), (resume, may_resume)) = (mpsc::channel(), mpsc::channel());
    let may_resume = Mutex::new(may_resume);
    let stall = PoseModifier::new(move |_| {
        started.send(()).unwrap();
        may_resume.lock().unwrap().recv_timeout(Duration::from_secs(30)).unwrap()
    });
    scene.crowd.set_pose_modifier(avatar, Some(stall)).unwrap();
    scene.crowd.begin(DT);
    has_started.recv_timeout(Duration::from_secs(30)).unwrap();
    resume.send(()).unwrap();
    assert_eq!(scene.finish().skin_jobs.len(), 1);
}

#[test]
fn frames_are_the_same_on_any_number_of_threads() {
    let [one, several] = [1, 5].map(|threads| {
        let settings = settings(|it| (it.thread_pool, it.loader_threads) = (Some(pool(threads)), threads));
        let mut crowd = Crowd::new(Shop::new(), settings);
        crowd.set_views(&[view_from(0.0, 4.0)]);
        for index in 0..6_000 {
            let place = at((index % 40) as f64 - 20.0, -((index / 40) as f64));
            let avatar = crowd.spawn(wearing(&[WEARABLES[index % WEARABLES.len()]]), place).unwrap();
            crowd.play_emote(avatar, EmoteIntent::new(urn(EMOTES[index % EMOTES.len()]))).unwrap();
        }
        crowd.settle();
        [0.0, 0.1, 0.1].map(|dt| crowd.update(dt).clone())
    });
    for (one, several) in one.iter().zip(&several) {
        assert!(one.views[0].instances.len() > 1_000 && one.views[0].instances == several.views[0].instances);
        assert!(one.commands.iter().any(|command| matches!(command, backend::Command::PlaceFar(_))));
        assert!(one.skin_jobs == several.skin_jobs && one.joints == several.joints);
        assert!(format!("{:?}", one.commands) == format!("{:?}", several.commands));
    }
}

#[test]
fn a_new_backend_gets_the_whole_crowd_back() {
    let mut scene = Scene::new();
    let near = scene.add(wearing(&["coat"]).with_skin_color(Color::new(0.0, 1.0, 0.0)), at(0.0, 0.0));
    let [tiny, behind] = [-300.0, 20.0].map(|z| scene.add(wearing(&["cap"]), at(0.0, z)));
    let lost = scene.crowd.update(DT);
    assert_eq!(Tables::default().apply(lost, |_, _| Ok(())), Err(BackendError::OutOfStep(lost.sequence)));

    scene.checker = Checker::default();
    scene.crowd.resend();
    scene.step(DT);
    assert!(scene.is_drawn(near) && scene.is_drawn(tiny));
    let colors = scene.checker.tables.avatar(scene.crowd.slot(near).unwrap()).unwrap().colors;
    assert_eq!(colors.get(Tint::Skin), [0.0, 1.0, 0.0]);
    scene.crowd.set_views(&[view_from(0.0, 30.0)]);
    scene.step(DT);
    assert!(scene.is_drawn(behind));
}

#[test]
fn a_frame_that_is_never_finished_loses_nothing() {
    let mut scene = Scene::new();
    scene.add(wearing(&[]), at(0.0, 0.0));
    let avatar = scene.crowd.spawn(wearing(&[]), at(0.0, -300.0)).unwrap();
    scene.crowd.begin(DT);
    scene.step(DT);
    assert!(scene.is_drawn(avatar));
}

#[test]
fn stats_count_the_last_frame() {
    let mut scene = Scene::new();
    for z in [0.0, -1.0, 20.0] {
        scene.crowd.spawn(wearing(&[]), at(0.0, z)).unwrap();
    }
    scene.settle();
    let stats = scene.crowd.stats();
    assert_eq!((stats.avatars, stats.instantiated, stats.visible, stats.skinned, stats.joints), (3, 3, 2, 2, 16));
    assert_eq!(stats.uploaded_bytes, stats.pools.asset_bytes);
    assert!(stats.times.total() > Duration::ZERO);
    scene.step(DT);
    assert_eq!((scene.crowd.stats().instantiated, scene.crowd.stats().uploaded_bytes), (0, 0));
}

#[derive(Default)]
struct SpanNames(Mutex<Vec<&'static str>>);

impl tracing::Subscriber for SpanNames {
    fn enabled(&self, metadata: &tracing::Metadata<'_>) -> bool {
        *metadata.level() == tracing::Level::INFO
    }

    fn new_span(&self, span: &span::Attributes<'_>) -> span::Id {
        self.0.lock().unwrap().push(span.metadata().name());
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn event(&self, _: &tracing::Event<'_>) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[test]
fn each_system_has_a_span_named_as_in_the_stats() {
    let (mut crowd, names) = (Scene::new().crowd, Arc::new(SpanNames::default()));
    // With one subscriber, tracing lets other tests' threads decide that nobody listens. A second makes it ask.
    let _second = tracing::Dispatch::new(SpanNames::default());
    crowd.update(DT);
    tracing::subscriber::with_default(names.clone(), || _ = crowd.update(DT));
    assert_eq!(*names.0.lock().unwrap(), Vec::from_iter(crowd.stats().times.iter().map(|(name, _)| name)));
}

#[test]
fn a_crowd_can_move_to_another_thread() {
    let mut crowd = Scene::new().crowd;
    assert_eq!(std::thread::spawn(move || crowd.update(DT).sequence).join().unwrap(), 1);
}

#[test]
fn a_host_joins_over_the_avatars_state() {
    use throng_core::state::{Culling, Lod, Ready};
    let mut host = Host::new(|_| {});
    let [near, _] = [0.0, 20.0].map(|z| host.world.create_entity().with(wearing(&[])).with(at(0.0, z)).build());
    host.world.create_entity().with(at(0.0, 0.0)).build();
    systems::settle(&host.world);
    host.step();
    let (cullings, lods) = (host.world.read_storage::<Culling>(), host.world.read_storage::<Lod>());
    let (entities, ready) = (host.world.entities(), host.world.read_storage::<Ready>());
    let seen = (&entities, &ready, &cullings, &lods).join().filter(|(_, _, culling, _)| culling.may_be_seen());
    let level = host.avatars().parts(near.into()).unwrap()[0].level;
    assert_eq!(Vec::from_iter(seen.map(|(entity, .., lod)| (entity, lod.level()))), [(near, Some(level))]);
    assert_eq!(ready.count(), 2);
}

#[test]
fn a_system_declares_what_its_passes_touch_and_no_more() {
    use throng_core::specs::shred::{ResourceId, SystemData};
    use throng_core::specs::storage::MaskedStorage;
    type Data<S> = <S as System<'static>>::SystemData;
    let (transforms, stage) = (ResourceId::new::<MaskedStorage<Transform>>(), ResourceId::new::<Stage>());
    assert!(Data::<systems::AvatarAnimationSystem>::reads().contains(&transforms));
    assert!(Data::<systems::AvatarCleanUpSystem>::writes().contains(&stage));
    let finishing = [
        Data::<systems::FinishAvatarMatricesCalculationSystem>::reads(),
        Data::<systems::FinishAvatarMatricesCalculationSystem>::writes(),
    ];
    assert!(!finishing.concat().iter().any(|id| *id == transforms || *id == stage));
}
