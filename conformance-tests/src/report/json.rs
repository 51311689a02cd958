//! Reports for scripts.

use serde_json::{Value, json};

use super::outcome::{CaseReport, Report, Status};

pub(super) fn render(report: &Report) -> Value {
    let backend = report.backend.as_ref();
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "backend": backend.map(|info| &info.backend),
        "device": backend.map(|info| &info.device),
        "driver": backend.map(|info| &info.driver),
        "notes": report.notes,
        "seed": report.seed,
        "exact": report.is_exact,
        "digest": report.is_exact.then(|| report.digest()),
        "conforms": report.passed(),
        "passed": report.count(Status::Passed),
        "failed": report.count(Status::Failed),
        "unsupported": report.count(Status::Unsupported),
        "seconds": report.seconds(),
        "cases": report.cases.iter().map(case).collect::<Vec<_>>(),
    })
}

fn case(case: &CaseReport) -> Value {
    let mismatch = case.mismatch.as_ref().map(|mismatch| {
        json!({
            "vertex": mismatch.vertex,
            "field": mismatch.field,
            "expected": format!("{:#010x}", mismatch.expected),
            "actual": format!("{:#010x}", mismatch.actual),
        })
    });
    json!({
        "name": case.name,
        "status": case.status.word(),
        "message": case.message,
        "mismatch": mismatch,
        "reproduce": case.reproduce,
        "digest": case.digest,
        "vertices": case.vertices,
        "pictures": case.pictures,
        "seconds": case.duration.as_secs_f64(),
    })
}
