//! The small pieces of English grammar that every layer needs.

/// Such as "1 hex" or "3 hexes".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Gives an error's message a capital and a full stop. Errors lack both, since they usually follow a file's name.
pub fn sentence(message: &impl ToString) -> String {
    capitalised(message.to_string().trim_end_matches('.')) + "."
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
