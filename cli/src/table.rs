//! Text in columns.

use throng_core::printable;

/// A heading and its rows, after a blank line. Nothing if there are no rows.
pub(crate) fn section<const N: usize>(heading: &str, rows: impl IntoIterator<Item = [String; N]>) -> Vec<String> {
    const WIDEST: usize = 72;
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDEST);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let line: String = row.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        line.trim_end().to_owned()
    };
    if rows.is_empty() {
        Vec::new()
    } else {
        [String::new(), heading.to_owned()].into_iter().chain(rows.iter().map(line)).collect()
    }
}

/// Such as "1 joint" or "62 joints".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
