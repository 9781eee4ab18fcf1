//! Which turn the fleets are in. Each ship counts its own moves, and the whole table is read once for each answer.

use crate::follow::priors::Priors;
use crate::follow::track::{Fate, Track};
use crate::follow::trail::hypothesis::Hypothesis;

/// After a gap, the fleets may be so many turns further on than the game is.
pub const MOST_TURNS_AHEAD: u32 = 2;
/// What it costs that a ship has yet to be carried to where the players have entered its move.
const BEHIND_ITS_ENTRY: f64 = 1.0;

/// One answer to how far play has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurnClock {
    pub turn: u32,
    /// Whether every ship has made its move of that turn.
    pub is_over: bool,
    pub cost: f64,
}

impl TurnClock {
    /// While play goes on in the game's `turn`. If turns are `announced`, one that ends unannounced was missed.
    pub fn in_play(turn: u32, announced: bool, priors: &Priors) -> Vec<Self> {
        let next = if announced { priors.missed_turn } else { priors.next_turn };
        let cost = |ahead: u32| if ahead == 0 { 0.0 } else { next + priors.missed_turn * f64::from(ahead - 1) };
        (0..=MOST_TURNS_AHEAD).map(|ahead| Self { turn: turn + ahead, is_over: false, cost: cost(ahead) }).collect()
    }

    /// When the game's `turn` is said to be over.
    pub fn at_an_end(turn: u32, priors: &Priors) -> Vec<Self> {
        let over = |ahead: u32| Self { turn: turn + ahead, is_over: true, cost: priors.missed_turn * f64::from(ahead) };
        (0..=MOST_TURNS_AHEAD).map(over).chain([Self { turn, is_over: false, cost: priors.turn_not_over }]).collect()
    }

    /// What it adds to a hypothesis that play has got so far. `None` if the two cannot both be true.
    pub(in crate::follow) fn cost_of(self, track: &Track, hypothesis: &Hypothesis, priors: &Priors) -> Option<f64> {
        if hypothesis.last_turn() > self.turn {
            return None;
        }
        let missed = hypothesis.station.turn + 1..self.turn + u32::from(self.is_over);
        let late = |turn: u32| if track.words.contains_key(&turn) { BEHIND_ITS_ENTRY } else { priors.forgotten };
        Some(match track.fate {
            _ if !hypothesis.is_on_the_table() => 0.0,
            Fate::InPlay => missed.map(late).sum(),
            Fate::Wreck(_) => 0.0,
            Fate::Casualty(_) => priors.comes_back + missed.map(late).sum::<f64>(),
        })
    }
}
