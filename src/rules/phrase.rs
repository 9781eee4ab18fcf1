//! Sentences whose places and lengths can be given in whatever form the players choose later.

use super::Length;
use crate::geometry::Position;

/// How places and lengths are written.
pub trait Notation {
    fn place(&self, place: Position) -> String;
    fn length(&self, length: Length) -> String;
}

/// `[q, r]`, and lengths in hexes.
pub struct InHexes;

impl Notation for InHexes {
    fn place(&self, place: Position) -> String {
        place.hex().to_string()
    }

    fn length(&self, length: Length) -> String {
        length.to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PhrasePart {
    Words(String),
    Place(Position),
    Length(Length),
}

/// No two runs of words are neighbours, so equal sentences are equal phrases.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase(Vec<PhrasePart>);

impl Phrase {
    pub fn parts(&self) -> &[PhrasePart] {
        &self.0
    }

    pub fn written_in(&self, notation: &dyn Notation) -> String {
        let written = |part: &PhrasePart| match part {
            PhrasePart::Words(words) => words.clone(),
            PhrasePart::Place(place) => notation.place(*place),
            PhrasePart::Length(length) => notation.length(*length),
        };
        self.0.iter().map(written).collect()
    }

    pub fn words(self, words: impl Into<String>) -> Self {
        self.with(PhrasePart::Words(words.into()))
    }

    pub(super) fn place(self, place: Position) -> Self {
        self.with(PhrasePart::Place(place))
    }

    pub(super) fn length(self, length: Length) -> Self {
        self.with(PhrasePart::Length(length))
    }

    pub fn then(self, rest: Self) -> Self {
        rest.0.into_iter().fold(self, Self::with)
    }

    fn with(mut self, part: PhrasePart) -> Self {
        match (self.0.last_mut(), part) {
            (Some(PhrasePart::Words(before)), PhrasePart::Words(words)) => before.push_str(&words),
            (_, part) => self.0.push(part),
        }
        self
    }
}

impl From<String> for Phrase {
    fn from(words: String) -> Self {
        Self(vec![PhrasePart::Words(words)])
    }
}

impl From<&str> for Phrase {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl FromIterator<PhrasePart> for Phrase {
    fn from_iter<I: IntoIterator<Item = PhrasePart>>(parts: I) -> Self {
        let mut phrase = parts.into_iter().fold(Self::default(), Self::with);
        phrase.0.shrink_to_fit();
        phrase
    }
}
