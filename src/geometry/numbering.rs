//! The numbers that are printed on a mat's hexes, such as 0412 or D12, worked out from two of them.

use serde::{Deserialize, Serialize};

use super::Hex;

/// Hexes lie in straight lines: columns on a flat-top mat, and rows on a pointy one. One half of a hex's number counts
/// the lines, and the other half counts along its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HexNumbering {
    flat_top: bool,
    stagger: Stagger,
    /// Whether the count of lines, and the count along them, run against the axes.
    reversed: [bool; 2],
    /// The two counts at hex [0, 0].
    at_origin: [i16; 2],
    line_first: bool,
    form: NumberForm,
}

/// How the count along one line stands to that along the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stagger {
    OddAhead,
    EvenAhead,
    SlantingOn,
    SlantingBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum NumberForm {
    /// 0412
    FourDigits,
    /// 004012
    SixDigits,
    /// 4.12
    Dotted,
    /// D12, with AA and BB after Z.
    Lettered,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberingError {
    #[error("Type each number as the mat prints it, such as 0412, 4.12 or D12.")]
    NotANumber,
    #[error("No usual numbering gives these hexes these numbers. Check both.")]
    NoFit,
    #[error(
        "These two leave it open. Try a second hex one column or row further on, and far from the first both ways."
    )]
    Ambiguous,
}

impl HexNumbering {
    /// # Errors
    /// If no numbering fits the two hexes and their numbers, or several do.
    pub fn through(known: [(Hex, &str); 2], flat_top: bool) -> Result<Self, NumberingError> {
        let [(one, one_number), (other, other_number)] = known.map(|(hex, text)| (hex, parse(text)));
        let ((form, one_halves), (_, other_halves)) = one_number.zip(other_number).ok_or(NumberingError::NotANumber)?;
        let fitting = |stagger: Stagger| {
            (0..8).filter_map(move |bits: u8| {
                let (reversed, line_first) = ([bits & 1 != 0, bits & 2 != 0], bits & 4 != 0);
                let mut trial = Self { flat_top, stagger, reversed, at_origin: [0; 2], line_first, form };
                let (wanted, found) = (trial.ordered(one_halves), trial.ordered(trial.halves(one)));
                trial.at_origin =
                    [i16::try_from(wanted[0] - found[0]).ok()?, i16::try_from(wanted[1] - found[1]).ok()?];
                (trial.halves(other) == other_halves).then_some(trial)
            })
        };
        // Slanting numbers are rare, so they are considered only where nothing else fits.
        for staggers in [[Stagger::OddAhead, Stagger::EvenAhead], [Stagger::SlantingOn, Stagger::SlantingBack]] {
            match staggers.into_iter().flat_map(fitting).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => return Ok(only),
                _ => return Err(NumberingError::Ambiguous),
            }
        }
        Err(NumberingError::NoFit)
    }

    /// `None` for a hex beyond the numbers.
    pub fn number_of(&self, hex: Hex) -> Option<String> {
        let [first, second] = self.halves(hex);
        let within = |most: i32| (0..=most).contains(&first) && (0..=most).contains(&second);
        match self.form {
            NumberForm::FourDigits => within(99).then(|| format!("{first:02}{second:02}")),
            NumberForm::SixDigits => within(999).then(|| format!("{first:03}{second:03}")),
            NumberForm::Dotted => within(999).then(|| format!("{first}.{second}")),
            NumberForm::Lettered => (within(156) && first > 0).then(|| {
                let letter = char::from(b'A' + ((first - 1) % 26) as u8);
                format!("{}{second}", letter.to_string().repeat((first as usize).div_ceil(26)))
            }),
        }
    }

    /// The hex that has this number, if the text is one in the mat's form.
    pub fn hex_numbered(&self, text: &str) -> Option<Hex> {
        let counts = self.ordered(parse(text).filter(|(form, _)| *form == self.form)?.1);
        let [line, along] = [0, 1].map(|i| (counts[i] - i32::from(self.at_origin[i])) * self.sign(i));
        let along = along - self.lead(line);
        Some(if self.flat_top { Hex::new(line, along) } else { Hex::new(along, line) })
    }

    fn halves(&self, hex: Hex) -> [i32; 2] {
        let (line, along) = if self.flat_top { (hex.q, hex.r) } else { (hex.r, hex.q) };
        let counts = [line, along + self.lead(line)];
        self.ordered([0, 1].map(|i| counts[i] * self.sign(i) + i32::from(self.at_origin[i])))
    }

    /// From line first to as printed, or back.
    fn ordered(&self, [a, b]: [i32; 2]) -> [i32; 2] {
        if self.line_first { [a, b] } else { [b, a] }
    }

    fn sign(&self, count: usize) -> i32 {
        if self.reversed[count] { -1 } else { 1 }
    }

    fn lead(&self, line: i32) -> i32 {
        match self.stagger {
            Stagger::OddAhead => line.div_euclid(2),
            Stagger::EvenAhead => (line + 1).div_euclid(2),
            Stagger::SlantingOn => 0,
            Stagger::SlantingBack => line,
        }
    }
}

fn parse(text: &str) -> Option<(NumberForm, [i32; 2])> {
    let text = Some(text.trim().to_ascii_uppercase()).filter(|text| text.is_ascii() && text.len() <= 10)?;
    let count = |digits: &str| digits.trim().parse::<u16>().ok().map(i32::from);
    let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_uppercase())?);
    if let Some(letter) = letters.bytes().next() {
        let first = i32::from(letter - b'A') + 1 + 26 * (letters.len() as i32 - 1);
        return letters.bytes().all(|each| each == letter).then_some((NumberForm::Lettered, [first, count(digits)?]));
    }
    let (form, (first, second)) = match (text.split_once(['.', '-']), text.len()) {
        (Some(halves), _) => (NumberForm::Dotted, halves),
        _ if !text.bytes().all(|byte| byte.is_ascii_digit()) => return None,
        (None, 3 | 4) => (NumberForm::FourDigits, text.split_at(text.len() - 2)),
        (None, 6) => (NumberForm::SixDigits, text.split_at(3)),
        _ => return None,
    };
    Some((form, [count(first)?, count(second)?]))
}
