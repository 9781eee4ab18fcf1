//! Players' text without the characters that cannot be seen, or that turn the text round.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// Whether a character draws nothing of its own. Spaces and control characters are another matter.
pub fn is_invisible(c: char) -> bool {
    // Unicode's "default ignorable" characters that are not format characters, and the blank Braille pattern.
    let is_filler =
        matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{2065}' | '\u{2800}')
            || matches!(c, '\u{3164}' | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}' | '\u{e0000}'..='\u{e0fff}');
    !c.is_ascii()
        && (is_filler || is_variant_selector(c) || breaks_line(c) || c.general_category() == GeneralCategory::Format)
}

/// `text` without invisible characters, but for those that shape the letters round them, as Persian and emoji need.
pub fn visible_text(text: &str) -> String {
    let takes_shape = |c: char| !c.is_ascii() && !c.is_whitespace() && !is_invisible(c);
    let (mut visible, mut chars) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = chars.next() {
        let last = visible.chars().next_back();
        let joins = matches!(c, '\u{200c}' | '\u{200d}')
            && last.is_some_and(|last| takes_shape(last) || is_variant_selector(last))
            && chars.peek().copied().is_some_and(takes_shape);
        if breaks_line(c) {
            visible.push(' ');
        } else if joins || (is_variant_selector(c) && last.is_some_and(takes_shape)) || !is_invisible(c) {
            visible.push(c);
        }
    }
    visible
}

/// A name as a game keeps it: visible, trimmed, and with its accents composed.
pub fn plain_name(name: &str) -> String {
    visible_text(name).trim().nfc().collect()
}

/// Equal for sides that a player would take for the same.
pub fn side_key(side: &str) -> String {
    let letters: String = side.chars().filter(|c| !is_invisible(*c)).nfkc().flat_map(char::to_lowercase).collect();
    letters.trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_variant_selector(c: char) -> bool {
    matches!(c, '\u{180b}'..='\u{180d}' | '\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

fn breaks_line(c: char) -> bool {
    matches!(c, '\u{2028}' | '\u{2029}')
}
