//! Throng's own backends conform, with one digest.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::LazyLock;

use throng_conformance::{Report, Status, Subject, Suite};
use throng_core::Backend;
use throng_cpu::CpuBackend;
use throng_test_kit::corpus;
use throng_vulkan::{Headless, TinyTriangles};

use crate::support::{Wrapped, driver, run_case};

static ON_THE_CPU: LazyLock<Report> = LazyLock::new(|| on_threads(&Suite::new(), 3));

/// The crowds, the references and the backend all use the pool.
fn on_threads(suite: &Suite, threads: usize) -> Report {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| suite.run(&mut Subject::new(|| Ok(CpuBackend::new()))))
}

fn assert_conforms_like(report: &Report, model: &Report) {
    assert!(report.passed(), "{report}");
    for (case, model) in report.cases.iter().zip(&model.cases) {
        assert_eq!((&case.name, &case.digest), (&model.name, &model.digest));
    }
    assert_eq!(report.digest(), model.digest());
}

#[test]
fn the_cpu_backend_conforms_on_any_number_of_threads() {
    assert!(ON_THE_CPU.passed(), "{}", *ON_THE_CPU);
    assert_conforms_like(&on_threads(&Suite::new(), 1), &ON_THE_CPU);
    for case in ON_THE_CPU.cases.iter().filter(|case| case.name != "lifetime/close") {
        assert!(case.vertices + case.pictures > 0, "{} checks nothing", case.name);
    }
}

#[test]
fn the_vulkan_backend_conforms_and_validation_is_silent() {
    let Some(options) = driver() else { return };
    assert_conforms_like(&Suite::new().run(&mut Subject::vulkan(&options)), &ON_THE_CPU);
}

fn wgpu_options() -> Option<throng_wgpu::HeadlessOptions> {
    let mut options = throng_wgpu::HeadlessOptions::default();
    options.device = Some(driver()?.device?);
    Some(options)
}

#[test]
fn the_wgpu_backend_conforms_exactly_on_vulkan() {
    let Some(options) = wgpu_options() else { return };
    // A software device is slow, so one soak stands for all, and pictures run only with each rasteriser forced.
    let is_wanted = |name: &str| match name.split('/').next() {
        Some("soak") => name == "soak/frames-in-flight",
        Some("picture") => name.contains('@'),
        _ => true,
    };
    let mut subject = Subject::wgpu(&options);
    let names = Suite::new().names(&subject).into_iter().filter(|name| is_wanted(name));
    let report = names.fold(Suite::new(), Suite::with_filter).run(&mut subject);
    assert!(report.passed() && report.is_exact, "{report}");
    assert!(report.cases.iter().any(|case| case.name.starts_with("picture/") && case.pictures > 0));
    for model in ON_THE_CPU.cases.iter().filter(|case| is_wanted(&case.name)) {
        match report.cases.iter().find(|case| case.name == model.name) {
            Some(case) => assert_eq!(case.digest, model.digest, "{}", case.name),
            None => assert!(model.name.starts_with("offsets/"), "{} did not run", model.name),
        }
    }
}

#[test]
fn within_webgpus_defaults_it_is_near_and_never_called_exact() {
    let Some(mut options) = wgpu_options() else { return };
    options.webgpu_defaults = true;
    let groups = ["influences/", "scale/", "numbers/", "joints/", "morphs/", "workgroups/", "in-flight/", "commands/"];
    let report = groups.into_iter().fold(Suite::new(), Suite::with_filter).run(&mut Subject::wgpu(&options));
    assert!(report.passed() && !report.is_exact, "{report}");
    assert!(report.to_string().contains("not exact") && report.cases.iter().all(|case| case.digest.is_none()));
    assert!(report.cases[0].message.starts_with("not exact: within"), "{}", report.cases[0].message);
}

#[test]
fn a_backend_that_is_not_exact_still_fails_when_it_is_far() {
    let open = || {
        let mut backend = Wrapped::new(CpuBackend::new(), |backend, frame| {
            let mut frame = frame.clone();
            frame.joints.iter_mut().for_each(|joint| joint.0[9] += 0.01);
            backend.execute(&frame)
        });
        backend.is_exact = false;
        Ok(backend)
    };
    let report = Suite::new().with_filter("influences/").run(&mut Subject::new(open));
    assert!(report.cases.iter().all(|case| case.message.starts_with("vertices are off by")), "{report}");
}

#[test]
fn every_corpus_mesh_has_the_references_bits_on_both_backends() {
    let Some(corpus) = corpus() else { return };
    let suite = Suite::new().with_content(corpus).unwrap().with_filter("content/");
    let on_the_cpu = on_threads(&suite, 2);
    assert!(on_the_cpu.passed(), "{on_the_cpu}");
    assert!(on_the_cpu.cases.len() > 130 && on_the_cpu.cases.iter().all(|case| case.vertices > 0));
    let Some(options) = driver() else { return };
    assert_conforms_like(&suite.run(&mut Subject::vulkan(&options)), &on_the_cpu);
}

#[test]
fn the_picture_cases_reach_both_rasterisers() {
    let Some(options) = driver() else { return };
    let has_compute = Headless::new(&options).unwrap().has_compute_raster();
    let triangles_in = |name: &str, rasteriser: TinyTriangles| {
        let mut options = options.clone();
        options.tiny_triangles = rasteriser;
        let stats = Rc::new(Cell::new([0; 2]));
        let open = || {
            let stats = Rc::clone(&stats);
            Ok(Wrapped::new(Headless::new(&options)?, move |backend, frame| {
                backend.execute(frame)?;
                stats.set([backend.stats().hardware_triangles, backend.stats().compute_triangles]);
                Ok(())
            }))
        };
        assert_eq!(run_case(name, Subject::new(open)).status, Status::Passed);
        stats.get().map(|triangles| triangles > 0)
    };
    for name in ["picture/near/faces", "picture/far/faces"] {
        assert_eq!(triangles_in(name, TinyTriangles::Hardware), [true, false], "{name}");
        assert_eq!(triangles_in(name, TinyTriangles::Compute), [!has_compute, has_compute], "{name}");
    }
}
