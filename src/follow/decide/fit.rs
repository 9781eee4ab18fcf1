//! Noticing a table that is not this game's, or that cannot be read.

use crate::follow::lengths::CROWDED_MM;
use crate::follow::movement::course::has_marker;
use crate::follow::observe::tracker::PieceTracker;
use crate::follow::priors::Priors;
use crate::follow::track::{Fate, MENDED_TURNS, Presence, Track};
use crate::follow::trail::station::{Station, Way};
use crate::rules::Turn;

/// More names than this are counted instead.
const MOST_NAMES: usize = 12;
/// When so many ships have shifted with no move to explain it, it is the cloth that has.
const SHIFTED_SHIPS: usize = 2;
/// No fewer doubtful moves than this say anything of the whole table.
const MANY: usize = 4;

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
    Shifted,
    ManyUnsure,
    /// The pictures of this turn show the same as the last turn's did.
    Repeated(u32),
}

/// Whether what the camera reads can be this game at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::follow) enum TableFit {
    Fits,
    Differs(Concern),
}

/// What is amiss with the table as a whole, if anything is.
pub(in crate::follow) fn warning(
    tracks: &[Track],
    turn: &Turn,
    tracker: &PieceTracker,
    priors: &Priors,
) -> Option<Warning> {
    let in_play = || tracks.iter().filter(|track| track.fate == Fate::InPlay);
    let those = |holds: &dyn Fn(&Track) -> bool| -> Vec<&str> {
        in_play().filter(|track| holds(track)).map(|track| track.ship.name()).collect()
    };
    let share = |names: &[&str]| names.len() as f64 / in_play().count().max(1) as f64;
    let missing = those(&|track| is_missing(track, tracker));
    let strange = those(&|track| {
        is_missing(track, tracker)
            || is_displaced(track, |before| !before.is_shown())
            || has_a_strange_past(track, turn, priors)
    });
    let shifted = those(&|track| is_displaced(track, Station::is_shown));
    let doubtful = those(&|track| may_be_elsewhere(track, priors));
    let (concern, line, detail) = if strange.len() > 1 && share(&strange) >= priors.other_game_share {
        let detail = format!(
            "It has no place for {}, so no move counts as sure. Check that this is the right game.",
            listed(&strange)
        );
        (Concern::OtherGame, "The table does not match this game".to_owned(), detail)
    } else if shifted.len() >= SHIFTED_SHIPS {
        let detail = format!(
            "No move explains where {} now stand, so no move counts as sure. Check the table.",
            listed(&shifted)
        );
        (Concern::Shifted, "The pieces seem to have been shifted".to_owned(), detail)
    } else if doubtful.len() >= MANY && share(&doubtful) > priors.many_unsure_share {
        let detail = format!(
            "The table does not fit the moves of {}, so no more count as sure. Check the table.",
            listed(&doubtful)
        );
        (Concern::ManyUnsure, "Most of the moves are in doubt".to_owned(), detail)
    } else if !missing.is_empty() {
        let detail = "Put each in its place, or take it out of the game.".to_owned();
        (Concern::ShipsNotFound, format!("{} cannot be found on the table", listed(&missing)), detail)
    } else {
        return None;
    };
    Some(Warning { concern, line, detail })
}

impl TableFit {
    pub fn of(warning: Option<&Warning>) -> Self {
        match warning.map(|warning| warning.concern) {
            None | Some(Concern::ShipsNotFound | Concern::Repeated(_)) => Self::Fits,
            Some(concern) => Self::Differs(concern),
        }
    }
}

/// Whether a ship has never been found, though its place is in plain view.
fn is_missing(track: &Track, tracker: &PieceTracker) -> bool {
    let is_bare = |station: &Station| station.way == Way::Unseen || !tracker.out_of_sight(station.model_at());
    track.presence == Presence::Sought
        && !tracker.is_blurred()
        && track
            .best()
            .is_some_and(|best| (!best.is_on_the_table() || best.station.way == Way::Unseen) && is_bare(&best.station))
}

/// Whether a ship was never seen where the game began it, and no marker bears out a legal way to where it was first seen.
fn has_a_strange_past(track: &Track, turn: &Turn, priors: &Priors) -> bool {
    let Some(best) = track.best() else { return false };
    let (mut first_seen, mut start) = (None, &*best.station);
    for station in best.station.trail() {
        start = station;
        if station.is_shown() || station.own.marker.is_some() {
            first_seen = Some(station);
        }
    }
    let is_strained = |first: &Station| {
        first.turn > start.turn && (first.own.marker.is_none() || first.open.landing > priors.displaced)
    };
    has_marker(turn, &track.ship)
        && track.words.range(start.turn + 1..).next().is_none()
        && first_seen.is_some_and(is_strained)
}

fn is_displaced(track: &Track, from: impl Fn(&Station) -> bool) -> bool {
    let is_unexplained = |station: &Station| {
        station.way == Way::Displaced
            && !track.words.contains_key(&station.turn)
            && station.before.as_deref().is_some_and(&from)
    };
    track.best().is_some_and(|best| best.station.trail().take(MENDED_TURNS as usize).any(is_unexplained))
}

fn may_be_elsewhere(track: &Track, priors: &Priors) -> bool {
    let Some(best) = track.best().filter(|best| best.station.last_arrival().way == Way::Moved) else { return false };
    let is_elsewhere = |at: &Station| at.model_at().distance(best.station.model_at()) > CROWDED_MM;
    !track.is_waiting && track.within(priors.worth_asking).any(|rival| is_elsewhere(&rival.station))
}

/// Such as "R1, R2 and B3". There must be a name.
pub fn listed(names: &[&str]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() && names.len() <= MOST_NAMES => format!("{} and {last}", most.join(", ")),
        _ if names.len() > MOST_NAMES => {
            format!("{} and {} more", names[..MOST_NAMES].join(", "), names.len() - MOST_NAMES)
        }
        _ => names.concat(),
    }
}
