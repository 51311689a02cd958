//! Reports for people.

use std::fmt;

use super::outcome::{CaseReport, Report, Status};

impl fmt::Display for CaseReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, vertices, message, .. } = self;
        if self.status != Status::Passed {
            return write!(formatter, "{:<6} {name}", self.status.word().to_uppercase());
        }
        write!(formatter, "passed {name:<42} {:6.2} s {vertices:9} vertices", self.duration.as_secs_f64())?;
        if message.is_empty() { Ok(()) } else { write!(formatter, "; {message}") }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A missing device gives every case the same message.
        for alike in self.cases.chunk_by(|a, b| (a.status, &a.message) == (b.status, &b.message)) {
            let case = &alike[0];
            if case.status != Status::Passed {
                let others = if alike.len() > 1 { format!(" and the next {}", alike.len() - 1) } else { String::new() };
                writeln!(formatter, "{case}{others}")?;
                case.message.lines().try_for_each(|line| writeln!(formatter, "    {line}"))?;
                writeln!(formatter, "    reproduce: {}\n", case.reproduce)?;
            }
        }
        self.properties().iter().try_for_each(|(name, value)| writeln!(formatter, "{name:<8}{value}"))?;
        let [passed, failed, unsupported] =
            [Status::Passed, Status::Failed, Status::Unsupported].map(|status| self.count(status));
        let (verdict, seconds) = (if self.passed() { "PASSED" } else { "FAILED" }, self.seconds());
        write!(formatter, "{verdict:<8}{passed} passed, {failed} failed, {unsupported} unsupported in {seconds:.1} s")
    }
}
