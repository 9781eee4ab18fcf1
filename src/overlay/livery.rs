//! The colour and the badge by which a ship's side is known.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Badge, Ink};
use crate::colour::Colour;
use crate::rules::{Ship, Turn};

/// The colours that sides get unless they choose: the commonest winks first.
pub const SIDE_COLOURS: [Colour; 6] =
    [Colour::Red, Colour::Blue, Colour::Green, Colour::Yellow, Colour::Purple, Colour::Orange];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Livery {
    #[serde(skip)]
    pub badge: Badge,
    pub ink: Ink,
}

pub struct Liveries<'a> {
    sides: Vec<&'a str>,
}

impl<'a> Liveries<'a> {
    pub fn new(turn: &'a Turn) -> Self {
        Self::throughout(&[turn])
    }

    /// Each side keeps its badge through all of these turns, even after its last ship is lost.
    pub fn throughout(turns: &[&'a Turn]) -> Self {
        let mut seen = BTreeSet::new();
        let sides = turns.iter().flat_map(|turn| turn.roster()).map(|ship| ship.profile.side.as_str());
        Self { sides: sides.filter(|side| seen.insert(*side)).collect() }
    }

    pub fn of(&self, ship: &Ship) -> Livery {
        let side = &ship.profile.side;
        let index = self.sides.iter().position(|each| each == side).unwrap_or_default();
        let colour = ship.profile.colour.or_else(|| Colour::from_name(side));
        Livery {
            badge: Badge::of_side(index),
            ink: Ink::Counter(colour.unwrap_or(SIDE_COLOURS[index % SIDE_COLOURS.len()])),
        }
    }
}
