//! Text in columns.

use throng_core::printable;
use unicode_width::UnicodeWidthStr;

/// A heading and its rows, after a blank line. Nothing if there are no rows.
pub(crate) fn section<const N: usize>(heading: &str, rows: impl IntoIterator<Item = [String; N]>) -> Vec<String> {
    const WIDEST: usize = 72;
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(WIDEST);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let line: String = row.iter().zip(widths).map(|(cell, width)| padded(cell, width)).collect();
        line.trim_end().to_owned()
    };
    if rows.is_empty() {
        Vec::new()
    } else {
        [String::new(), heading.to_owned()].into_iter().chain(rows.iter().map(line)).collect()
    }
}

fn padded(cell: &str, width: usize) -> String {
    format!("  {cell}{}", " ".repeat(width.saturating_sub(cell.width())))
}

#[test]
fn columns_line_up_on_a_terminal() {
    let rows = [["帽子", "1"], ["e\u{301}", "2"], ["hat", "3"]].map(|row| row.map(String::from));
    assert_eq!(section("Parts", rows), ["", "Parts", "  帽子  1", "  e\u{301}     2", "  hat   3"]);
}
