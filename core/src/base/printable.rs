//! Text that strangers may have chosen.

/// The text as one line that only shows itself, for printing names that come from files.
///
/// It escapes what could act on a terminal, start a line, reorder the text around it or be refused by XML.
/// [`AssetError`](crate::AssetError)s, and the warnings of models and events, have been through it already.
///
/// ```
/// assert_eq!(throng_core::printable("hat\n\u{1b}[2J é"), r"hat\n\u{1b}[2J é");
/// ```
pub fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_active(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn is_active(character: char) -> bool {
    let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
    let sets_direction =
        matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || breaks_line || sets_direction || matches!(character, '\u{fffe}' | '\u{ffff}')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::AssetError;

    #[test]
    fn an_error_can_neither_start_a_line_nor_reverse_one() {
        let error = AssetError::invalid("hat\u{202e}blg.exe", "a\u{2028}b\u{9b}\u{ffff}");
        assert_eq!(error.to_string(), r"hat\u{202e}blg.exe: a\u{2028}b\u{9b}\u{ffff}");
    }

    #[test]
    fn other_scripts_and_earlier_escapes_stay_as_they_are() {
        let text = r"帽子 قبعة 👒 \u{202e}";
        assert_eq!(printable(text), text);
    }
}
