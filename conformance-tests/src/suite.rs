//! Choosing cases and running them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Instant;

use throng_core::{BackendError, printable};

use crate::cases::{self, Case, Kind};
use crate::dice::Dice;
use crate::failure::{Checked, Failure, require};
use crate::fixtures::{Content, Stock};
use crate::report::{CaseReport, Report, Status};
use crate::subject::{Candidate, Subject};
use crate::trial::{Album, Tally, Trial};

/// A failure quotes at most this many of a backend's messages.
const MESSAGES_SHOWN: usize = 5;

/// The cases to run, and how.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Suite {
    seed: u64,
    filters: Vec<String>,
    content: Option<Content>,
    picture_folder: Option<PathBuf>,
    keeps_all_pictures: bool,
    command: Vec<String>,
}

/// A content folder that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", printable(&folder.to_string_lossy()))]
pub struct ContentError {
    folder: PathBuf,
    cause: std::io::Error,
}

/// A case on one of the subject's variants.
struct Run<'a> {
    name: String,
    case: &'a Case,
    variant: usize,
}

impl Suite {
    /// Every case that needs no files, with seed 0. It writes no pictures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed of every case's random numbers.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs only the case with this name or, if there is none, those whose names contain it. Several filters add up.
    pub fn with_filter(mut self, text: impl Into<String>) -> Self {
        self.filters.push(text.into());
        self
    }

    /// Adds a case for each glTF, GLB and VRM file in and below a folder, and a crowd that wears its items.
    ///
    /// # Errors
    /// A folder that cannot be read or has no such file.
    pub fn with_content(self, folder: impl AsRef<Path>) -> Result<Self, ContentError> {
        let folder = folder.as_ref();
        let content = Content::find(folder).map_err(|cause| ContentError { folder: folder.into(), cause })?;
        Ok(Self { content: Some(content), ..self })
    }

    /// Where a picture mismatch writes both pictures and their difference. The folder is made when it is needed.
    pub fn with_picture_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { picture_folder: Some(folder.into()), ..self }
    }

    /// Whether pictures that match are written too.
    pub fn with_all_pictures(self, keeps_all_pictures: bool) -> Self {
        Self { keeps_all_pictures, ..self }
    }

    /// The program and arguments that [`CaseReport::reproduce`] starts with. `--seed`, `--content` and `--filter` follow.
    pub fn with_command(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { command: words.into_iter().map(Into::into).collect(), ..self }
    }

    /// The names of the cases that would run, in order. It does not open the backend.
    pub fn names(&self, subject: &Subject<'_>) -> Vec<String> {
        self.runs(&cases::all(self.content.as_ref()), subject).into_iter().map(|run| run.name).collect()
    }

    /// Runs the cases. A backend that cannot be opened, returns an error or panics fails them.
    pub fn run(&self, subject: &mut Subject<'_>) -> Report {
        self.run_with_progress(subject, |_| {})
    }

    /// Like [`run`](Self::run), and calls `progress` as each case ends.
    pub fn run_with_progress(&self, subject: &mut Subject<'_>, mut progress: impl FnMut(&CaseReport)) -> Report {
        let (cases, stock) = (cases::all(self.content.as_ref()), Stock::default());
        let mut report = Report::new(self.seed, &subject.notes);
        for runs in self.runs(&cases, subject).chunk_by(|a, b| a.variant == b.variant) {
            let mut opened = None;
            for run in runs {
                let started = Instant::now();
                let (outcome, tally) = match opened.take().unwrap_or_else(&mut subject.variants[run.variant].open) {
                    Err(error) => {
                        opened = Some(Err(error.clone()));
                        (Err(error.into()), Tally::default())
                    }
                    Ok(mut backend) => {
                        report.backend.get_or_insert_with(|| backend.info());
                        report.is_exact &= run.variant > 0 || backend.is_exact();
                        let (mut outcome, tally) = self.attempt(run, backend.as_mut(), &stock);
                        if outcome.is_ok() && run.case.kind != Kind::Closing {
                            opened = Some(Ok(backend));
                        } else {
                            outcome = outcome.and(unless_it_panics(|| unless_reported(&backend.close(), Ok(()))));
                        }
                        (outcome, tally)
                    }
                };
                progress(report.cases.push_mut(self.describe(run, outcome, &tally, started)));
            }
        }
        report
    }

    fn runs<'a>(&self, cases: &'a [Case], subject: &Subject<'_>) -> Vec<Run<'a>> {
        let mut runs = Vec::new();
        for (variant, name) in subject.variants.iter().map(|variant| &variant.name).enumerate() {
            let suffix = name.as_ref().map(|name| format!("@{name}")).unwrap_or_default();
            let chosen =
                cases.iter().filter(|case| name.is_none() || matches!(case.kind, Kind::Picture | Kind::Closing));
            runs.extend(chosen.map(|case| Run { name: printable(&format!("{}{suffix}", case.name)), case, variant }));
        }
        let filters: Vec<_> =
            self.filters.iter().map(|text| (text, runs.iter().any(|run| run.name == *text))).collect();
        runs.retain(|run| {
            let selects = |&(text, is_name): &(&String, bool)| run.name == *text || !is_name && run.name.contains(text);
            (filters.is_empty() || filters.iter().any(selects)) && !subject.left_out.contains(&run.name.as_str())
        });
        runs
    }

    fn attempt(&self, run: &Run<'_>, backend: &mut dyn Candidate, stock: &Stock) -> (Checked, Tally) {
        let album = self.picture_folder.clone().map(|folder| Album {
            folder,
            stem: run.name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '@', "-"),
            keeps_matches: self.keeps_all_pictures,
        });
        let mut trial = Trial::new(backend, Dice::new(self.seed, &run.case.name), stock, album);
        let outcome = unless_it_panics(|| {
            let outcome = (run.case.run)(&mut trial);
            let fault = trial.tally.distance.and_then(|distance| distance.fault(&run.name));
            let outcome = outcome.and(fault.map_or(Ok(()), |fault| Err(Failure::Other(fault))));
            unless_reported(&trial.backend.take_messages(), outcome)
        });
        (outcome, trial.tally)
    }

    fn describe(&self, run: &Run<'_>, outcome: Checked, tally: &Tally, started: Instant) -> CaseReport {
        let mut words = self.command.clone();
        words.extend(["--seed".into(), self.seed.to_string()]);
        if let Some(content) = self.content.as_ref().filter(|_| run.name.starts_with(cases::CONTENT_GROUP)) {
            words.extend(["--content".into(), printable(&content.folder.to_string_lossy())]);
        }
        words.extend(["--filter".into(), run.name.clone()]);
        let message = match &outcome {
            Ok(()) => {
                let distance =
                    tally.distance.filter(|_| tally.vertices > 0).map(|it| format!("not exact: within {it}"));
                let pictures = (tally.pictures > 0).then(|| format!("pictures differ by {}", tally.worst_picture));
                distance.into_iter().chain(pictures).collect::<Vec<_>>().join("; ")
            }
            Err(failure) => failure.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"),
        };
        let (status, mismatch) = match outcome {
            Ok(()) => (Status::Passed, None),
            Err(Failure::Backend(BackendError::Unsupported(_))) => (Status::Unsupported, None),
            Err(Failure::Mismatch(mismatch)) => (Status::Failed, Some(*mismatch)),
            Err(_) => (Status::Failed, None),
        };
        CaseReport {
            name: run.name.clone(),
            status,
            message,
            mismatch,
            // No command line can hold a NUL, which is all that cannot be quoted.
            reproduce: shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default(),
            digest: (run.case.kind == Kind::Exact && tally.distance.is_none())
                .then(|| tally.digest.finalize().to_string()),
            vertices: tally.vertices,
            pictures: tally.pictures,
            duration: started.elapsed(),
        }
    }
}

fn unless_it_panics(work: impl FnOnce() -> Checked) -> Checked {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure::Other(format!("panicked: {}", text.unwrap_or("no message"))))
    })
}

/// A backend's messages come first, because they usually explain a failure better than its symptom does.
fn unless_reported(messages: &[String], outcome: Checked) -> Checked {
    let shown = messages[..messages.len().min(MESSAGES_SHOWN)].join("\n");
    let symptom = outcome.as_ref().err().map(|failure| format!("\n{failure}")).unwrap_or_default();
    require!(messages.is_empty(), "the backend reported {} messages:\n{shown}{symptom}", messages.len());
    outcome
}
