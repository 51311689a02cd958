//! Counts and lists in messages.

/// Such as "1 joint" or "62 joints".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few errors and, if there are more, how many.
pub(crate) fn a_few(errors: &[String]) -> String {
    const SHOWN: usize = 5;
    let first = errors[..errors.len().min(SHOWN)].join("; ");
    if errors.len() > SHOWN { format!("{first}; {} errors in all", errors.len()) } else { first }
}
