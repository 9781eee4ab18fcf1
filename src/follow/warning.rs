//! Noticing a table that is not this game's, or that cannot be read.

use super::follower::Follower;
use super::priors::PRIORS;
use super::track::{Presence, Track};
use crate::rules::Ship;

/// More names than this are counted instead.
const MOST_NAMES: usize = 12;

/// Something that the players should know, and that needs no answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub concern: Concern,
    pub line: String,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    ShipsNotFound,
    OtherGame,
    ManyUnsure,
}

/// Whether what the camera reads can be this game at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Fits,
    /// Half the ships were not found, and most of those still are not.
    OtherGame,
    /// Most of this turn's moves are in doubt.
    ManyUnsure,
}

impl Follower {
    pub fn warning(&self) -> Option<Warning> {
        let ships_where = |holds: fn(&Track) -> bool| {
            names(self.deciders().filter(|each| holds(each.track)).map(|each| each.ship).collect())
        };
        let missing = || ships_where(|track| track.presence == Presence::Missing);
        let (concern, line, detail) = match self.fit {
            Fit::OtherGame => (
                Concern::OtherGame,
                "The table does not match this game".to_owned(),
                format!("{} cannot be found, so no move counts as sure. Check that this is the right game.", missing()),
            ),
            Fit::ManyUnsure => (
                Concern::ManyUnsure,
                "Most of this turn’s moves are in doubt".to_owned(),
                format!(
                    "The table does not fit the moves of {}, so no more count as sure. Check the table.",
                    ships_where(Track::shows_a_doubtful_move)
                ),
            ),
            Fit::Fits if self.tracks.iter().any(|track| track.presence == Presence::Missing) => (
                Concern::ShipsNotFound,
                format!("{} cannot be found on the table", missing()),
                "Put each in its place, or take it out of the game.".to_owned(),
            ),
            Fit::Fits => return None,
        };
        Some(Warning { concern, line, detail })
    }

    pub(super) fn judge_fit(&mut self) {
        let count = |holds: fn(&Track) -> bool| self.tracks.iter().filter(|track| holds(track)).count();
        let share = |count: usize| count as f64 / self.tracks.len().max(1) as f64;
        let (missing, doubtful) =
            (count(|track| track.presence == Presence::Missing), count(Track::shows_a_doubtful_move));
        let most_missing = PRIORS.other_game_share[usize::from(self.fit == Fit::OtherGame)];
        self.fit = if missing > 1 && share(missing) >= most_missing {
            Fit::OtherGame
        } else if doubtful > 3 && share(doubtful) > PRIORS.many_unsure_share {
            Fit::ManyUnsure
        } else {
            Fit::Fits
        };
    }
}

fn names(ships: Vec<&Ship>) -> String {
    let names: Vec<&str> = ships.into_iter().map(Ship::name).collect();
    match names.as_slice() {
        [] => "No ship".to_owned(),
        [one] => (*one).to_owned(),
        [most @ .., last] if names.len() <= MOST_NAMES => format!("{} and {last}", most.join(", ")),
        _ => format!("{} and {} more", names[..MOST_NAMES].join(", "), names.len() - MOST_NAMES),
    }
}
