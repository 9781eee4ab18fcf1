//! What is believed of the table: the pieces, each ship's hypotheses, and the turn that the fleets are in.

use std::collections::BTreeMap;

use super::decide::fit::{self, TableFit, Warning};
use super::decide::verdict::Verdict;
use super::observe::status::ViewMonitor;
use super::observe::tracker::PieceTracker;
use super::priors::Priors;
use super::solve::clock::{MOST_TURNS_AHEAD, TurnClock};
use super::solve::last_reading::{claimed_by, held_pieces, last_reading};
use super::solve::table::TableReader;
use super::track::{Fate, MENDED_TURNS, Presence, Track};
use super::trail::hypothesis::{Hypothesis, Stage};
use super::trail::search::{LastReading, Search};
use crate::geometry::Grid;
use crate::rules::Game;
use crate::sighting::{Footing, Sighting};

/// So many ships that are lost after a gap suggest that a turn was missed.
const LOST_IN_A_MISSED_TURN: usize = 2;
/// So many of each ship's hypotheses are written to the most detailed log.
const LOGGED: usize = 6;

/// What is known of where the turn under way ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TurnEnd {
    /// It is told from the first move of the next.
    Inferred,
    /// The source of the pictures will say.
    ToBeAnnounced,
    /// It has just said.
    Announced,
}

pub(super) struct Belief {
    pub grid: Grid,
    pub priors: &'static Priors,
    /// The game as the engine has it, with the follower's own proposals carried out.
    pub game: Game,
    pub tracker: PieceTracker,
    pub monitor: ViewMonitor,
    /// One for each ship in play, and for each whose pieces are still watched, sorted by id.
    pub tracks: Vec<Track>,
    pub turn_end: TurnEnd,
    /// While the table is being laid out or checked, what it shows is read but not remembered.
    pub is_paused: bool,
    /// Whether the table may have changed since it was last seen.
    pub is_stale: bool,
    /// How far play may have got, each answer with its margin, the likeliest first.
    pub clocks: Vec<(TurnClock, f64)>,
    pub warning: Option<Warning>,
    last: LastReading,
    /// It never runs backwards, whatever times the sightings bring.
    now_secs: f64,
    /// The time that was last given.
    given_secs: f64,
}

impl Belief {
    pub fn new(game: &Game, grid: Grid, priors: &'static Priors) -> Self {
        let tracks: Vec<Track> =
            game.now().ships().map(|ship| Track::new(game, ship, grid, Presence::Sought, priors)).collect();
        Self {
            grid,
            priors,
            game: game.clone(),
            tracker: PieceTracker::default(),
            monitor: ViewMonitor::default(),
            last: last_reading(&tracks, grid, priors),
            tracks,
            turn_end: TurnEnd::Inferred,
            is_paused: false,
            is_stale: false,
            clocks: Vec::new(),
            warning: None,
            now_secs: 0.0,
            given_secs: 0.0,
        }
    }

    pub fn observe(&mut self, sighting: &Sighting) {
        self.set_time(sighting.time_secs);
        self.monitor.note(sighting, self.now_secs);
        self.is_stale = sighting.footing == Footing::Lost;
        if self.is_stale {
            return;
        }
        let has_news = self.tracker.observe(sighting, self.now_secs, &claimed_by(&self.tracks));
        if self.is_paused {
            self.tracker.allow_a_gap();
        }
        match has_news {
            true if self.is_after_a_gap() => self.read_thoroughly(),
            true => self.read(),
            false => self.run_timers(),
        }
    }

    pub fn linger(&mut self, time_secs: f64) {
        self.set_time(time_secs);
        self.monitor.linger(self.now_secs);
        if !self.is_stale {
            self.run_timers();
        }
    }

    fn set_time(&mut self, time_secs: f64) {
        self.now_secs += (time_secs - std::mem::replace(&mut self.given_secs, time_secs)).max(0.0);
    }

    fn run_timers(&mut self) {
        let hand = self.monitor.sees_a_hand();
        for track in &mut self.tracks {
            track.run_timers(&self.tracker, self.grid, self.now_secs, hand, self.priors);
        }
    }

    /// Reads the table again, as when the game has changed. Ships whose trails have been replaced are sought afresh.
    pub fn read(&mut self) {
        self.read_with(|track| track.hypotheses.is_empty());
    }

    /// Reads the table again, and tries every sign of every ship however old it is.
    pub fn read_thoroughly(&mut self) {
        self.read_with(|_| true);
    }

    /// Lists every ship's hypotheses, weighs them together, and keeps the likeliest trails.
    fn read_with(&mut self, is_thorough: impl Fn(&Track) -> bool) {
        if !self.tracker.has_looked() {
            return;
        }
        let list = |track: &Track| {
            let search = Search { is_thorough: is_thorough(track), ..self.search(track) };
            if let Fate::Wreck(_) = track.fate { search.list_wreck(&track.trails) } else { search.list(&track.trails) }
        };
        let mut listed: Vec<Vec<Hypothesis>> = self.tracks.iter().map(list).collect();
        self.weigh(&listed);
        // Only now does it show which ships no one move explains.
        if self.search_for_the_lost(&mut listed) {
            self.weigh(&listed);
        }
        log::trace!("{:.1} s clocks {:.1?}", self.now_secs, self.clocks);
        for track in &self.tracks {
            for hypothesis in track.hypotheses.iter().take(LOGGED) {
                log::trace!("{:.1} s {} {hypothesis}", self.now_secs, track.ship.name());
            }
        }
        if !self.is_paused {
            self.remember();
        }
        self.warning = fit::warning(&self.tracks, self.game.now(), &self.tracker, self.priors);
    }

    /// Adds to the lists. False if there was nothing to add.
    fn search_for_the_lost(&self, listed: &mut [Vec<Hypothesis>]) -> bool {
        let is_lost =
            |track: &Track| !matches!(track.fate, Fate::Wreck(_)) && !track.is_waiting && track.is_lost(self.priors);
        let lost = self.tracks.iter().filter(|track| is_lost(track) && track.fate == Fate::InPlay).count();
        // What passes for a first move may be a start that was mistyped, and that can be told only before the ship leaves.
        let is_from_nowhere = |track: &Track| {
            track.best().is_some_and(|best| {
                best.station.arrived.moment == self.tracker.now().moment
                    && best.station.moved_from().is_some_and(|start| start.before.is_none() && !start.is_shown())
            })
        };
        if !self.tracks.iter().any(|track| is_lost(track) || is_from_nowhere(track)) {
            return false;
        }
        // If several are lost at once the fleets may be a turn further on, and a move that seems to fit is only chance.
        let doubts_all = self.is_after_a_gap() && lost >= LOST_IN_A_MISSED_TURN.min(self.tracks.len());
        let (held, none) = (held_pieces(&self.tracks, self.priors), BTreeMap::new());
        let mut has_added = false;
        for (track, listed) in self.tracks.iter().zip(listed) {
            let (search, count) = (self.search(track), listed.len());
            let has_just_moved = track
                .best()
                .is_some_and(|best| best.station.last_arrival().arrived.moment == self.tracker.now().moment);
            if is_lost(track) || doubts_all && has_just_moved {
                search.list_after_unseen_moves(&track.trails, if doubts_all { &none } else { &held }, listed);
            }
            if is_lost(track) || is_from_nowhere(track) {
                search.list_displaced(&track.trails, &held, listed);
            }
            has_added |= listed.len() > count;
        }
        has_added
    }

    fn is_after_a_gap(&self) -> bool {
        self.tracker.last_gap() == self.tracker.now().moment
    }

    fn weigh(&mut self, listed: &[Vec<Hypothesis>]) {
        let (turn, priors) = (self.game.now().number(), self.priors);
        let clocks = match self.turn_end {
            TurnEnd::Announced => TurnClock::at_an_end(turn, priors),
            turn_end => TurnClock::in_play(turn, turn_end == TurnEnd::ToBeAnnounced, priors),
        };
        let (tracks, terrain) = (&self.tracks, self.game.now().terrain());
        let reader = TableReader { tracks, tracker: &self.tracker, last: &self.last, terrain, grid: self.grid, priors };
        let reading = reader.read(listed, &clocks);
        self.clocks = reading.clocks;
        for (track, hypotheses) in self.tracks.iter_mut().zip(reading.hypotheses) {
            track.hypotheses = hypotheses;
        }
        self.run_timers();
    }

    fn remember(&mut self) {
        let (turn, priors) = (self.game.now().number(), self.priors);
        self.tracks.retain(|track| match track.fate {
            Fate::InPlay => true,
            Fate::Wreck(_) => track.is_waiting || track.margin_of(|each| each.stage != Stage::Taken) < priors.plausible,
            Fate::Casualty(lost_in) => turn <= lost_in + MENDED_TURNS,
        });
        self.note_tracks();
        let is_crowded =
            |track: &Track| track.best().is_some_and(|best| self.search(track).is_crowded(best.station.model_at()));
        let crowded: Vec<bool> = self.tracks.iter().map(is_crowded).collect();
        for (track, is_crowded) in self.tracks.iter_mut().zip(crowded) {
            track.keep_trails(turn);
            track.learn(&self.tracker, is_crowded, priors);
        }
    }

    /// Takes in where the tracks now have their ships.
    pub fn note_tracks(&mut self) {
        self.last = last_reading(&self.tracks, self.grid, self.priors);
    }

    /// The likeliest answer to how far play has got.
    pub fn clock(&self) -> Option<TurnClock> {
        self.clocks.first().map(|(clock, _)| *clock)
    }

    fn search<'a>(&'a self, track: &'a Track) -> Search<'a> {
        let turn = self.game.now().number();
        let believed =
            track.trails.first().map_or(0, |trail| trail.turn).max(self.clock().map_or(0, |clock| clock.turn));
        let ahead = if self.is_after_a_gap() || believed > turn { MOST_TURNS_AHEAD } else { 1 };
        Search {
            game: &self.game,
            grid: self.grid,
            priors: self.priors,
            tracker: &self.tracker,
            last: &self.last,
            last_turn: turn + ahead,
            is_last_look: self.turn_end == TurnEnd::Announced,
            is_thorough: false,
            ship: &track.ship,
            appearance: &track.appearance,
            words: &track.words,
        }
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict<'_>> {
        let (fit, is_stale) = (TableFit::of(self.warning.as_ref()), self.is_stale);
        self.tracks.iter().filter_map(move |track| Verdict::new(self.search(track), track, fit, is_stale))
    }
}
