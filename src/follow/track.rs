//! Everything that the follower keeps about one ship.

use std::sync::Arc;

use super::lengths::ONE_PLACE_MM;
use super::movement::course::is_at_rest;
use super::observe::appearance::Appearance;
use super::observe::timer::Timer;
use super::observe::tracker::PieceTracker;
use super::priors::Priors;
use super::trail::hypothesis::{Hypothesis, Stage};
use super::trail::search::Words;
use super::trail::station::{OpenCosts, OwnPieces, Station, Way, same_place};
use crate::geometry::Grid;
use crate::rules::{Game, Ship, State};
use crate::sighting::Ground;

/// Each trail that is kept is searched from at the next sighting, and a ship with this many is unsure in any case.
const MOST_TRAILS: usize = 10;
/// Of those, so many may differ only in the pieces that they claim.
const MOST_OF_ONE_OUTCOME: usize = 3;
/// The moves of so many turns before the one under way are still mended.
pub const MENDED_TURNS: u32 = 3;

pub(super) struct Track {
    /// As it last was in the game.
    pub ship: Ship,
    pub fate: Fate,
    pub presence: Presence,
    pub appearance: Appearance,
    pub words: Words,
    /// The last station of each trail that is kept, the likeliest first.
    pub trails: Vec<Arc<Station>>,
    /// From the last sighting, the likeliest first. Empty only before the first.
    pub hypotheses: Vec<Hypothesis>,
    /// The pieces that its appearance was last learnt from.
    learnt_from: Option<OwnPieces>,
    /// The best hypothesis, with how long it has been the best.
    steady: Option<(Hypothesis, Timer)>,
    /// A reading that the players have overridden. Nothing is done about the ship until its pieces change.
    overridden: Option<Hypothesis>,
    /// How long something has lain over the ship or over its move.
    covered: Timer,
    /// Whether that is a hand, so that nothing about the ship is to be acted on yet.
    pub is_waiting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    InPlay,
    /// The players destroyed it in this turn, and its pieces are still on the table.
    Wreck(u32),
    /// It was seen to be taken off the table in this turn, and may yet be put back.
    Casualty(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// It was in the game when following began, and has not been found yet.
    Sought,
    /// It has joined since, and may not have been put on the table yet.
    Expected,
    Found,
}

/// Whether the players would take both for the same state of the table.
fn look_alike(a: &Hypothesis, b: &Hypothesis) -> bool {
    let is_seen = |each: &Hypothesis| each.is_on_the_table() && each.station.way != Way::Unseen;
    match (is_seen(a), is_seen(b)) {
        (true, true) => {
            a.station.model_at().distance(b.station.model_at()) < ONE_PLACE_MM || a.station.same_spot(&b.station)
        }
        (a, b) => a == b,
    }
}

/// Whether two trails would leave the recent turns of the game the same.
fn same_outcome(a: &Station, b: &Station) -> bool {
    let mut pairs = a.trail().zip(b.trail()).take(MENDED_TURNS as usize + 1);
    pairs.all(|(a, b)| a.turn == b.turn && a.way == b.way && same_place(a.state.at, b.state.at))
}

impl Track {
    pub fn new(game: &Game, ship: &Ship, grid: Grid, presence: Presence, priors: &'static Priors) -> Self {
        let mut track = Self {
            ship: ship.clone(),
            fate: Fate::InPlay,
            presence,
            appearance: Appearance::unknown(priors),
            words: Words::new(),
            trails: Vec::new(),
            hypotheses: Vec::new(),
            learnt_from: None,
            steady: None,
            overridden: None,
            covered: Timer::Stopped,
            is_waiting: false,
        };
        track.begin_from(game, grid);
        track
    }

    /// Forgets every trail but the game's own.
    pub fn begin_from(&mut self, game: &Game, grid: Grid) {
        let (id, now) = (self.ship.id, game.now());
        let Some(ship) = now.on_roster(id) else { return };
        let last =
            game.turn(now.number() - 1).and_then(|turn| turn.ship(id)).filter(|last| *last.state() == ship.start);
        let states = [last.map(|last| last.start), Some(ship.start), ship.has_moved().then(|| *ship.state())];
        let mut trail: Option<Arc<Station>> = None;
        for (state, turn) in states.into_iter().zip(i64::from(now.number()) - 2..) {
            if let Some((state, turn)) = state.zip(u32::try_from(turn).ok()) {
                trail = Some(Arc::new(Station { before: trail, ..Station::given(turn, state, grid) }));
            }
        }
        let moves = [(now.number() - 1, last), (now.number(), Some(ship))];
        let sure = moves.into_iter().filter_map(|(turn, ship)| Some((turn, ship?)));
        self.words = sure
            .filter(|(_, ship)| ship.has_moved() && !ship.is_unsure())
            .map(|(turn, ship)| (turn, *ship.state()))
            .collect();
        self.trails = trail.into_iter().collect();
        (self.hypotheses, self.steady, self.overridden) = (Vec::new(), None, None);
    }

    pub fn best(&self) -> Option<&Hypothesis> {
        self.hypotheses.first()
    }

    /// The hypotheses that are less than `margin` behind the best, the best included.
    pub fn within(&self, margin: f64) -> impl Iterator<Item = &Hypothesis> {
        self.hypotheses.iter().take_while(move |each| each.margin < margin)
    }

    /// The least margin of the hypotheses of which `holds` is true.
    pub fn margin_of(&self, holds: impl Fn(&Hypothesis) -> bool) -> f64 {
        self.hypotheses.iter().find(|each| holds(each)).map_or(f64::INFINITY, |each| each.margin)
    }

    /// Whether the best hypothesis leaves much unexplained, so that the ship may be somewhere else altogether.
    pub fn is_lost(&self, priors: &Priors) -> bool {
        self.best().is_none_or(|best| {
            let OpenCosts { landing, travel, model_miss, marker_miss } = best.station.open;
            let is_strained = model_miss >= priors.no_trace
                || marker_miss > priors.in_plain_view
                || landing + travel > priors.displaced;
            is_strained || !best.is_on_the_table() || matches!(best.station.way, Way::Unseen | Way::Displaced)
        })
    }

    /// Keeps the likeliest trails for the next sighting. `turn` is the one under way.
    pub fn keep_trails(&mut self, turn: u32) {
        let mut kept: Vec<Arc<Station>> = Vec::new();
        for hypothesis in &self.hypotheses {
            // That a ship stays, or has gone unseen, in a turn that is not over is judged afresh at each sighting.
            let mut chain = std::iter::successors(Some(&hypothesis.station), |station| station.before.as_ref());
            let is_open = |station: &Station| station.turn >= turn && matches!(station.way, Way::Stayed | Way::Unseen);
            let station = chain.find(|station| !is_open(station)).unwrap_or(&hypothesis.station);
            let alike: Vec<&Arc<Station>> = kept.iter().filter(|other| same_outcome(other, station)).collect();
            if kept.len() < MOST_TRAILS
                && alike.len() < MOST_OF_ONE_OUTCOME
                && alike.iter().all(|other| other.own != station.own)
            {
                kept.push(station.clone());
            }
        }
        if !kept.is_empty() {
            self.trails = kept;
        }
    }

    /// Learns what the ship looks like from pieces that are surely its own, and notes that it has been found.
    pub fn learn(&mut self, tracker: &PieceTracker, is_crowded: bool, priors: &Priors) {
        let Some(best) = self.best().filter(|best| best.is_on_the_table()) else { return };
        let station = best.station.clone();
        let own = &station.own;
        let shows = station.is_shown()
            || own.marker.is_some()
            || station.way == Way::Given && tracker.is_occupied(station.model_at());
        if shows && self.margin_of(|each| !each.is_on_the_table()) >= priors.plausible {
            self.presence = Presence::Found;
        }
        let is_sure = self.within(priors.surely_taken).all(|each| {
            let other = &each.station.own;
            each.is_on_the_table() && other.stands == own.stands && other.foot == own.foot
        });
        if !is_sure
            || !station.is_shown()
            || self.is_waiting
            || tracker.is_blurred()
            || self.learnt_from.as_ref() == Some(own)
        {
            return;
        }
        let stand = own.stands.first().and_then(|id| tracker.present(*id));
        let foot = own.foot.and_then(|id| tracker.present(id));
        let is_new_place =
            self.learnt_from.as_ref().is_none_or(|last| last.stands != own.stands || own.stands.is_empty());
        if is_new_place && !is_crowded {
            self.appearance.learn_what_shows(stand.is_some_and(|stand| stand.confidence >= 0.4), foot.is_some());
            if let Some(stand) = stand {
                self.appearance.learn(stand, self.ship.profile.colour);
            }
        }
        // A counter that shows through a stand takes on some of its colour, so a marker is better to learn from.
        let is_its_marker = self.within(priors.surely_taken).all(|each| each.station.own.marker == own.marker);
        let marker = if is_its_marker { own.marker.and_then(|id| tracker.present(id)) } else { None };
        if let Some(counter) = marker.or(foot) {
            self.appearance.learn(counter, self.ship.profile.colour);
        }
        self.learnt_from = Some(own.clone());
    }

    /// Lets time pass. Without a `hand` over the table, hidden ground is only a large hull or glare.
    pub fn run_timers(&mut self, tracker: &PieceTracker, grid: Grid, now_secs: f64, hand: bool, priors: &Priors) {
        let Some(best) = self.hypotheses.first() else { return };
        let last = self.steady.as_ref().map(|(last, _)| last);
        let marker = (!is_at_rest(&best.station.state) && best.station.own.marker.is_none())
            .then(|| grid.point_of(best.station.state.marker()));
        let spots =
            || [Some(best.station.model_at()), last.map(|last| last.station.model_at()), marker].into_iter().flatten();
        let touches = |ground: Ground| spots().any(|at| tracker.ground_about(at).any(|found| found == ground));
        self.covered.note(touches(Ground::Hidden), now_secs);
        self.is_waiting = touches(Ground::Moving)
            || hand && touches(Ground::Hidden) && !self.covered.has_lasted(priors.hand_stays_secs);
        if self.is_waiting {
            return;
        }
        let is_same = |last: &Hypothesis| {
            look_alike(last, best) && (last.stage == Stage::Lifted) == (best.stage == Stage::Lifted)
        };
        let mut timer = self.steady.take().filter(|(last, _)| is_same(last)).map_or(Timer::Stopped, |(_, timer)| timer);
        timer.note(true, now_secs);
        self.steady = Some((best.clone(), timer));
        self.overridden.take_if(|overridden| !look_alike(overridden, best));
    }

    /// Whether the best hypothesis has stayed the same for so long.
    pub fn has_been_steady(&self, secs: f64) -> bool {
        self.steady
            .as_ref()
            .zip(self.best())
            .is_some_and(|((steady, timer), best)| timer.has_lasted(secs) && look_alike(steady, best))
    }

    pub fn is_overridden(&self) -> bool {
        self.overridden.is_some()
    }

    /// Stops acting on the best hypothesis until the ship's pieces change.
    pub fn override_best(&mut self) {
        self.overridden = self.best().cloned();
    }

    /// Takes it on the players' word that the ship belongs where no move explained its standing.
    pub fn accept_its_place(&mut self, game: &Game) {
        let (Some(best), Some(_)) = (self.hypotheses.first(), game.now().ship(self.ship.id)) else { return };
        let unexplained = best.station.trail().filter(|station| matches!(station.way, Way::Displaced | Way::Unseen));
        self.words.extend(
            unexplained
                .filter(|station| station.turn < best.station.turn || station.way == Way::Displaced)
                .map(|station| (station.turn, station.state)),
        );
    }

    /// Forgets what the players have said of any move that the table now shows otherwise.
    pub fn forget_disputed_words(&mut self) {
        let Some(best) = self.hypotheses.first() else { return };
        let first_turn = best.station.trail().last().map_or(0, |first| first.turn);
        let is_shown_so = |turn: u32, word: &State| {
            best.station.in_turn(turn).is_some_and(|station| same_place(station.state.at, word.at))
        };
        self.words.retain(|turn, word| *turn < first_turn || is_shown_so(*turn, word));
    }

    pub fn drop_override(&mut self) {
        self.overridden = None;
    }
}
