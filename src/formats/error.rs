//! What is wrong with a file, and the words for saying so.

use std::fmt;

/// What is wrong with a file, and where. Whoever opened the file adds its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormatError {
    /// Such as `line 3, column 14, at ships[0].at`. Empty if the whole file is meant.
    pub place: String,
    pub cause: String,
}

impl FormatError {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { place: String::new(), cause: cause.to_string() }
    }

    /// Puts a wider place before the one that the error has.
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.place = if self.place.is_empty() { place.to_string() } else { format!("{place}, {}", self.place) };
        self
    }

    /// For a file whose `version` is higher than `known`.
    pub fn newer_version(version: u32, known: u32) -> Self {
        Self::new(format!(
            "This file comes from a newer Driftwink: its format is version {version}, and this one reads up to \
             version {known}. Update Driftwink to open it."
        ))
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place.is_empty() { f.write_str(&self.cause) } else { write!(f, "{}: {}", self.place, self.cause) }
    }
}

/// The start of someone's text, short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let text = text.trim();
    let start: String = text.chars().take(MOST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(MOST).is_some() { start + "…" } else { start }
}

/// "Did you mean …?" if one of the `known` words is close, and otherwise the first of them.
pub(super) fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    const MOST_LISTED: usize = 24;
    let word = quoted(word).to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    match known.clone().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(closest) if likeness(closest) >= 0.8 => format!("Did you mean \"{closest}\"?"),
        Some(_) => format!("The choices are {}.", known.take(MOST_LISTED).collect::<Vec<_>>().join(", ")),
        None => "There is none to choose from.".to_owned(),
    }
}
