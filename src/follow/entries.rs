//! Taking the players' word: what they enter, correct or undo on a screen stands against the camera's reading.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::lengths::{MARKER_GATE_MM, OVERLAP_MM, TETHER_MM};
use super::priors::Priors;
use super::probability::Estimate;
use super::track::{Fate, Presence, Track};
use super::trail::station::{Station, same_place};
use crate::geometry::{Grid, Position};
use crate::rules::{Fact, Game, Order, Ship, ShipId, State};

/// Whether a step of the history was done or undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Done,
    Undone,
}

/// What one step did to one ship, the gravest last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Consequence {
    /// Only its doubts in this turn have been undone, and the camera will judge them again.
    Reopened(u32),
    /// The players have said where it ended this turn.
    Entered(Reverse<u32>),
    /// They have turned down something that the camera said of it, though not where it is.
    Declined,
    /// Nothing that was believed of it holds.
    Replaced,
}

/// One step of the history that the camera did not make.
pub(super) struct PlayersStep<'a> {
    pub before: &'a Game,
    pub after: &'a Game,
    pub facts: &'a [Fact],
    pub direction: Direction,
}

impl PlayersStep<'_> {
    /// Brings the tracks up to date, and gives the ships whose next reading the players have overridden.
    pub fn apply(&self, tracks: &mut Vec<Track>, grid: Grid, priors: &'static Priors) -> Vec<ShipId> {
        self.note_arrivals_and_losses(tracks, grid, priors);
        let (changes, mut overridden) = (self.changes(), Vec::new());
        let moves_all = |fact: &Fact| match fact {
            Fact::TurnEnded => self.direction == Direction::Undone,
            Fact::Shifted(_) | Fact::RulesSet(_) | Fact::PlanetsSet(_) => true,
            _ => false,
        };
        let all = self.facts.iter().any(moves_all).then_some(Consequence::Replaced);
        for track in tracks.iter_mut().filter(|track| track.fate == Fate::InPlay) {
            let Some(change) = all.or(changes.get(&track.ship.id).copied()) else { continue };
            let is_taken_in = match change {
                Consequence::Reopened(turn) => {
                    track.words.remove(&turn);
                    true
                }
                Consequence::Entered(turn) => self.take_word(track, turn.0, grid, priors),
                Consequence::Declined | Consequence::Replaced => false,
            };
            if !is_taken_in && change != Consequence::Declined {
                track.begin_from(self.after, grid);
            }
            overridden.extend((!is_taken_in).then_some(track.ship.id));
        }
        overridden
    }

    fn note_arrivals_and_losses(&self, tracks: &mut Vec<Track>, grid: Grid, priors: &'static Priors) {
        let now = self.after.now();
        tracks.retain_mut(|track| {
            let was_in_play = track.fate == Fate::InPlay;
            match now.on_roster(track.ship.id) {
                Some(ship) if !ship.removed => (track.ship, track.fate) = (ship.clone(), Fate::InPlay),
                _ if was_in_play => track.fate = Fate::Wreck(now.number()),
                _ => {}
            }
            let was_lost =
                self.facts.contains(&Fact::Removed { ship: track.ship.id }) && self.direction == Direction::Done;
            track.fate == Fate::InPlay || !was_in_play || was_lost && track.presence == Presence::Found
        });
        for ship in now.ships() {
            if let Err(index) = tracks.binary_search_by_key(&ship.id, |track| track.ship.id) {
                tracks.insert(index, Track::new(self.after, ship, grid, Presence::Expected, priors));
            }
        }
    }

    fn changes(&self) -> BTreeMap<ShipId, Consequence> {
        let mut changes: BTreeMap<ShipId, Consequence> = BTreeMap::new();
        for fact in self.facts {
            let (ship, change) = match *fact {
                Fact::Moved { turn, ship, .. } => (ship, self.change_of_move(turn, ship)),
                Fact::Placed { turn, ship, .. } => {
                    let [was, is] =
                        [self.before, self.after].map(|game| pieces_in(game, turn, ship, |ship| ship.start));
                    let change = if self.direction == Direction::Done {
                        Consequence::Entered(Reverse(turn - 1))
                    } else {
                        Consequence::Replaced
                    };
                    (ship, (was != is).then_some(change))
                }
                Fact::TakenBack { ship } => (ship, Some(Consequence::Replaced)),
                Fact::Removed { ship } | Fact::Returned { ship, .. } => (ship, Some(Consequence::Declined)),
                _ => continue,
            };
            if let Some(change) = change {
                changes.entry(ship).and_modify(|known| *known = change.max(*known)).or_insert(change);
            }
        }
        changes
    }

    fn change_of_move(&self, turn: u32, ship: ShipId) -> Option<Consequence> {
        let read = |game: &Game| {
            let ship = game.turn(turn)?.ship(ship).filter(|ship| ship.has_moved())?;
            Some(((ship.at(), ship.marker()), ship.is_unsure()))
        };
        let (was, is) = (read(self.before), read(self.after));
        let is_elsewhere = was.map(|(pieces, _)| pieces) != is.map(|(pieces, _)| pieces);
        match (self.direction, is) {
            (Direction::Done, _) if was == is => None,
            (Direction::Done, Some((_, false))) => Some(Consequence::Entered(Reverse(turn))),
            // A guess that follows from another entry, or that is done again, is still the camera's to mend.
            (Direction::Done, _) => (!is_elsewhere).then_some(Consequence::Declined),
            (Direction::Undone, _) if is_elsewhere => Some(Consequence::Replaced),
            (Direction::Undone, Some((_, true))) => Some(Consequence::Reopened(turn)),
            (Direction::Undone, _) => None,
        }
    }

    /// Keeps the trails that fit what the players say of a turn. False if none does.
    fn take_word(&self, track: &mut Track, turn: u32, grid: Grid, priors: &Priors) -> bool {
        let id = track.ship.id;
        let start_of_next = self.after.turn(turn + 1).and_then(|next| next.ship(id)).map(|ship| ship.start);
        let Some(word) = start_of_next.or_else(|| Some(*self.after.turn(turn)?.ship(id)?.state())) else {
            return false;
        };
        track.words.insert(turn, word);
        track.drop_override();
        let Some(best) = track.best().map(|best| best.station.clone()) else { return false };
        let fits =
            |trail: &&Arc<Station>| trail.in_turn(turn).is_some_and(|station| same_place(station.state.at, word.at));
        let mut kept: Vec<Arc<Station>> = track.trails.iter().filter(fits).cloned().collect();
        let stands_aside = |station: &Station| {
            let is_its_marker = |marker: Estimate| marker.at.distance(grid.point_of(word.marker())) < MARKER_GATE_MM;
            station.is_shown()
                && station.model_at().distance(grid.point_of(word.at)) < TETHER_MM
                && station.place.marker.is_none_or(is_its_marker)
        };
        match best.in_turn(turn) {
            // The move has been entered and not yet made.
            _ if best.last_arrival().turn < turn => return true,
            _ if !kept.is_empty() => {}
            // The model stands aside from where the players have it, or has moved on since.
            Some(station) if stands_aside(station) || best.last_arrival().turn > turn => kept.push(best.clone()),
            _ => return false,
        }
        let entered = kept.iter().map(|trail| self.as_entered(trail, &track.ship, turn, word));
        track.trails = entered.map(|trail| with_doubt_of_its_pieces(trail, turn, grid, priors)).collect();
        true
    }

    /// A trail with one turn's move as the players have it, and the next move measured from there.
    fn as_entered(&self, station: &Arc<Station>, ship: &Ship, turn: u32, word: State) -> Arc<Station> {
        let (Some(before), true) = (&station.before, station.turn > turn) else {
            return Arc::new(Station {
                state: word,
                risk: 0.0,
                is_second_hex: false,
                is_loose: false,
                ..Station::clone(station)
            });
        };
        let (before, now) = (self.as_entered(before, ship, turn, word), self.after.now());
        let marker = (!now.rules().grid && station.own.marker.is_some()).then(|| station.state.marker());
        let planned = now.plan(
            &Ship { start: before.state, ..ship.clone() },
            &Order { marker, ..Order::to(station.state.at).overruled() },
        );
        Arc::new(Station {
            state: planned.map_or(station.state, |made| made.end),
            before: Some(before),
            ..Station::clone(station)
        })
    }
}

/// Pieces that lie well away from where the players have their ship may be standing aside, but may be another ship's.
fn with_doubt_of_its_pieces(trail: Arc<Station>, turn: u32, grid: Grid, priors: &Priors) -> Arc<Station> {
    if trail.turn != turn || trail.place.spot.at.distance(grid.point_of(trail.state.at)) < OVERLAP_MM {
        return trail;
    }
    Arc::new(Station { paid: trail.paid + priors.stands_aside, ..Station::clone(&trail) })
}

/// Where a ship and its marker are in a turn, going by one of its states.
fn pieces_in(game: &Game, turn: u32, ship: ShipId, state: fn(&Ship) -> State) -> Option<[Position; 2]> {
    let state = state(game.turn(turn)?.ship(ship)?);
    Some([state.at, state.marker()])
}
