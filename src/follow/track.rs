//! Everything that the follower keeps about one ship.

use super::hypotheses::belief::Belief;
use super::hypotheses::generator::CLEAR_SNAP;
use super::hypotheses::hypothesis::{Hypothesis, Key, Leg, ONE_PLACE_MM, Stage};
use super::hypotheses::model_search::{NUDGE_MM, TETHER_MM, Visibility};
use super::movement::course::{Course, Place, has_marker, is_at_rest};
use super::observe::tracker::PieceTracker;
use super::probability::{Estimate, SURE};
use super::question::Question;
use super::timer::{Patience, Timer};
use crate::geometry::{Grid, Position, TablePoint};
use crate::rules::{Command, Order, Ship, ShipId, State, Turn};
use crate::sighting::Ground;

/// What covers a place for longer than this is glare or a mug rather than a hand, and is no longer waited for.
const HAND_STAYS: Patience = Patience { looks: 4, secs: 8.0 };
/// A model that has been knocked has its new place accepted after this.
const KNOCKED: Patience = Patience { looks: 4, secs: 10.0 };
/// A counter this near where a marker was expected is that marker.
pub(super) const SAME_MARKER_MM: f64 = 15.0;
/// A counter is surely a ship's own when every reading without it costs this much more.
const SURELY_ITS_OWN: f64 = 3.0;

pub(super) struct Track {
    pub id: ShipId,
    pub belief: Belief,
    pub visibility: Visibility,
    /// Where the pieces really lay, for the last few pairs of position and marker that the game gave this ship.
    laid: Vec<([Position; 2], Place)>,
    /// From the last look, best first. Empty only before the first.
    pub hypotheses: Vec<Hypothesis>,
    /// How long the best hypothesis has been the same.
    pub steady: Timer,
    /// How long it has been a finished move that the game lacks.
    pub unread: Timer,
    /// How long its marker has been seen measurably off where the game has it.
    pub marker_off: Timer,
    /// How long it has been in doubt where the ship went.
    pub doubted: Timer,
    /// How long its place has been better measured than when its move was read.
    pub sharper: Timer,
    /// How many other ships have moved while its thrust counter lay waiting.
    pub moves_while_aiming: u32,
    covered: Timer,
    last_best: Option<Key>,
    /// Whether a hand is where this ship or its move is, so that nothing about it is to be believed yet.
    pub waiting: bool,
    /// Hypotheses that the players have overridden. They are not acted on until the ship's pieces change.
    pub overridden: Vec<Key>,
    /// Whether this turn's move came from the camera, which may then take it back or mend it.
    pub read: bool,
    /// Whether it came from an answer, which vouches for the ship's place but not for its marker's.
    pub answered: bool,
    /// How well the ship's place was known when its move was read.
    pub read_within_mm: f64,
    /// Whether the game's marker was only worked out, because none could be seen then.
    pub marker_reckoned: bool,
    /// Whether the ship has ever been seen where the game has it.
    pub found: bool,
    pub question: Option<Question>,
    /// Whether the question is kept back, because a move that is still to come may answer it.
    pub holding_back: bool,
}

impl Track {
    pub fn new(turn: &Turn, ship: &Ship, grid: Grid) -> Self {
        let rest = Key::new(Leg::ThisTurn, Stage::Rest, ship.start.at, unseen(grid, &ship.start));
        let mut track = Self {
            id: ship.id,
            belief: Belief::certain(rest, 0.0),
            visibility: Visibility::default(),
            laid: Vec::new(),
            hypotheses: Vec::new(),
            steady: Timer::default(),
            unread: Timer::default(),
            marker_off: Timer::default(),
            doubted: Timer::default(),
            sharper: Timer::default(),
            moves_while_aiming: 0,
            covered: Timer::default(),
            last_best: None,
            waiting: false,
            overridden: Vec::new(),
            read: false,
            answered: false,
            read_within_mm: 0.0,
            marker_reckoned: false,
            found: false,
            question: None,
            holding_back: false,
        };
        track.believe_the_game(turn, ship, grid);
        track
    }

    pub fn best(&self) -> Option<&Hypothesis> {
        self.hypotheses.first()
    }

    /// Whether the counter beneath the model has been showing, or may yet.
    pub fn may_be_clear(&self) -> bool {
        self.visibility.foot > 0.3
    }

    /// Where the pieces of a ship in `state` lie.
    pub fn place(&self, grid: Grid, state: &State) -> Place {
        let known = self.laid.iter().find(|(key, _)| *key == [state.at, state.marker()]);
        // A ship that has stopped stands as it did, with its marker beneath it.
        let before_stopping = self.laid.iter().find(|(key, _)| key[0] == state.at && state.marker() == state.at);
        let stopped = before_stopping.map(|(_, place)| Place { marker: None, taped: None, ..*place });
        known.map(|(_, place)| *place).or(stopped).unwrap_or(unseen(grid, state))
    }

    pub fn remember(&mut self, state: &State, place: Place) {
        let key = [state.at, state.marker()];
        self.laid.retain(|(known, _)| *known != key);
        self.laid.insert(0, (key, place));
        self.laid.truncate(5);
    }

    /// Keeps the pieces of whichever hypothesis the players have just made the ship's move.
    pub fn remember_the_move(&mut self, ship: &Ship, grid: Grid) {
        let finished = || {
            self.hypotheses.iter().filter(|hypothesis| {
                hypothesis.key.stage == Stage::Done && hypothesis.key.leg == Leg::ThisTurn && ship.has_moved()
            })
        };
        let within_mm = if ship.at() == ship.at().snapped() { 0.75 * grid.hex_mm } else { ONE_PLACE_MM };
        let near = |hypothesis: &&Hypothesis| hypothesis.key.at().distance(grid.point_of(ship.at())) < within_mm;
        let chosen = finished().find(|hypothesis| hypothesis.key.to == ship.at()).or_else(|| finished().find(near));
        if let Some(place) = chosen.map(Hypothesis::seen_place) {
            self.remember(ship.state(), place);
        }
    }

    /// The hypothesis that the game has this ship in.
    pub fn game_key(&self, ship: &Ship, grid: Grid) -> Key {
        let stage = if has_left_its_start(ship) { Stage::Done } else { Stage::Rest };
        Key::new(Leg::ThisTurn, stage, ship.at(), self.place(grid, ship.state()))
    }

    pub fn rest_key(&self, ship: &Ship, grid: Grid) -> Key {
        self.game_key(&Ship { moved: None, ..ship.clone() }, grid)
    }

    pub fn course<'a>(&self, turn: &'a Turn, ship: &Ship, grid: Grid, leg: Leg) -> Course<'a> {
        let start = match (leg, ship.has_moved() || is_at_rest(ship)) {
            (Leg::ThisTurn, _) => ship.start,
            (Leg::NextTurn, true) => *ship.state(),
            (Leg::NextTurn, false) => turn.plan(ship, &Order::to(ship.start.at)).map_or(ship.start, |made| made.end),
        };
        let mut place = self.place(grid, &start);
        // By tape, the game's place was measured from the marker as well as from the stand.
        if !turn.rules().grid && has_marker(turn, ship) && place.spot.sigma_mm > 1.5 {
            place.spot = Estimate::new(grid.point_of(start.at), (0.7 * place.spot.sigma_mm).min(2.5));
        }
        Course { turn, grid, ship: Ship { start, moved: None, ..ship.clone() }, start: place }
    }

    /// Forgets every other hypothesis.
    pub fn believe_the_game(&mut self, turn: &Turn, ship: &Ship, grid: Grid) {
        let key = self.game_key(ship, grid);
        let landing = || self.course(turn, ship, grid, Leg::ThisTurn).land(key.place.spot, None);
        self.belief = Belief::certain(key, if key.stage == Stage::Done { landing().cost.min(14.0) } else { 0.0 });
        (self.steady, self.unread, self.marker_off) = Default::default();
    }

    /// Whether the ship stands where it began, with its marker taken away. Absence alone is too little to act on.
    pub fn seems_stopped(&self, ship: &Ship) -> bool {
        let stopped = |key: &Key| key.leg == Leg::NextTurn || key.stage == Stage::Done && key.to == ship.start.at;
        !ship.has_moved() && !is_at_rest(ship) && self.belief.keys().next().is_some_and(stopped)
    }

    /// Takes in the solved hypotheses. `time_secs` is given for a new look, and not when an old one is solved again.
    pub fn believe(&mut self, ship: &Ship, tracker: &PieceTracker, grid: Grid, time_secs: Option<f64>) {
        let Some(best) = self.hypotheses.first() else { return };
        let before = self.belief.keys().next().into_iter().flat_map(|key| [Some(key.place.spot), key.place.marker]);
        let spots: Vec<TablePoint> = best.spots().chain(before.flatten().map(|spot| spot.at)).collect();
        let touches = |ground: Ground| spots.iter().any(|at| tracker.ground_about(*at).any(|found| found == ground));
        if let Some(time_secs) = time_secs {
            self.covered.note(touches(Ground::Hidden), time_secs);
        }
        self.waiting = touches(Ground::Moving) || touches(Ground::Hidden) && !self.covered.has_lasted(HAND_STAYS);
        if self.waiting {
            return;
        }
        self.belief.update(&self.hypotheses);
        let (key, agrees) = (best.key, self.agrees(ship, grid));
        if let Some(time_secs) = time_secs {
            if !self
                .last_best
                .replace(key)
                .is_some_and(|last| last.same(&key) && (last.same_model(&key) || last.model.zip(key.model).is_none()))
            {
                self.steady = Timer::default();
            }
            self.steady.note(true, time_secs);
            self.belief.wait_for_the_marker();
            let slack_mm = |sigma_mm: f64| if self.marker_reckoned { 1.5 * sigma_mm } else { 1.5 + 2.5 * sigma_mm };
            let is_off = |seen: Estimate| seen.at.distance(grid.point_of(ship.marker())) > slack_mm(seen.sigma_mm);
            self.marker_off.note(best.evidence.marker.is_some_and(is_off), time_secs);
            let finished = |other: &Key| other.stage == Stage::Done && other.same_place(&key);
            let may_be_finished = key.has_moved() && self.belief.keys().any(finished);
            let stopped = key.leg == Leg::ThisTurn && self.seems_stopped(ship);
            self.sharper.note(best.measured_within_mm() < 0.8 * self.read_within_mm, time_secs);
            self.doubted.note(may_be_finished && !stopped && !self.is_beyond_doubt(), time_secs);
            self.unread.note(may_be_finished && !agrees && !stopped, time_secs);
            self.overridden
                .retain(|overridden| self.hypotheses.iter().any(|hypothesis| hypothesis.key.looks_like(overridden)));
        }
    }

    /// Notes where the pieces lie and how they show, once that is beyond doubt.
    pub fn settle(&mut self, ship: &Ship, tracker: &PieceTracker, grid: Grid) {
        let Some(best) = self.best().filter(|_| !self.waiting && self.is_sure()) else { return };
        let in_place = best.key.leg == Leg::ThisTurn && best.key.stage != Stage::Shifted && !best.key.lifted;
        if !in_place || best.key.stage == Stage::Aiming || !self.agrees(ship, grid) {
            return;
        }
        let (mut place, evidence) = (best.seen_place(), best.evidence.clone());
        // A counter that turns up near a marker which is hidden may be a thrust counter, and is not taken for it.
        let (known, target) = (best.key.place.marker, grid.point_of(ship.marker()));
        let expected = [Some(target), known.or(place.taped).map(|spot| spot.at)];
        let is_the_marker =
            |seen: &Estimate| expected.into_iter().flatten().any(|at| at.distance(seen.at) < SAME_MARKER_MM);
        place.marker = place.marker.filter(is_the_marker).or(known);
        if !self.is_sure_of_its_counters() {
            (place.spot, place.marker) = (best.key.place.spot, known);
        }
        if !tracker.out_of_sight(place.spot.at)
            && tracker.stand_vanished(place.model.unwrap_or(place.spot).at, self.id) == 0.0
        {
            self.visibility.learn(&evidence);
        }
        // A model that has gone farther than a nudge may yet turn out to have moved.
        let was = self.place(grid, ship.state()).model;
        if was.zip(place.model).is_some_and(|(was, is)| was.at.distance(is.at) > NUDGE_MM)
            && !self.steady.has_lasted(KNOCKED)
        {
            return;
        }
        self.found |= evidence.model.or(evidence.foot).is_some();
        self.remember(ship.state(), place);
    }

    /// Notes how good the evidence was for a command of the camera's, so that better evidence can mend it.
    pub fn note_reading(&mut self, command: &Command) {
        match command {
            Command::Move { order, .. } | Command::Correct { order, .. } => {
                self.read_within_mm = self.best().map_or(0.0, Hypothesis::measured_within_mm);
                (self.marker_reckoned, self.sharper) = (order.marker.is_none(), Timer::default());
            }
            Command::Place { .. } => self.marker_reckoned = false,
            _ => {}
        }
    }

    /// Whether the best hypothesis is one that the players have overridden.
    pub fn is_overridden(&self) -> bool {
        self.best().is_some_and(|best| self.overridden.iter().any(|overridden| best.key.looks_like(overridden)))
    }

    /// Stops acting on the best hypothesis. A model that is near where the game has it is taken to be standing aside.
    pub fn note_override(&mut self, ship: &Ship, grid: Grid) {
        let Some(best) = self.best().filter(|best| best.key.lifted || !self.agrees(ship, grid)) else { return };
        let (key, model) = (best.key, best.evidence.model);
        self.overridden.push(key);
        let place = self.place(grid, ship.state());
        if let Some(model) = model.filter(|model| model.at.distance(place.spot.at) < TETHER_MM && ship.has_moved())
            && key.stage == Stage::Done
        {
            self.remember(ship.state(), Place { model: Some(model), ..place });
        }
    }

    /// Whether the best hypothesis leaves the game as it is.
    pub fn agrees(&self, ship: &Ship, grid: Grid) -> bool {
        let Some(best) = self.best() else { return true };
        let game = self.game_key(ship, grid);
        let on_the_grid = ship.at() == ship.at().snapped() && best.key.to == best.key.to.snapped();
        match (best.key.leg, best.key.stage) {
            (Leg::NextTurn, stage) => stage == Stage::Aiming,
            (_, Stage::Gone) => false,
            (_, Stage::Rest | Stage::Aiming) => game.stage == Stage::Rest,
            _ if game.stage == Stage::Rest => false,
            _ if best.key.to == game.to => true,
            // A move is snapped once. Only clear evidence for another hex changes it.
            _ if on_the_grid => best.key.same_place(&game) && best.snap_margin < CLEAR_SNAP,
            _ => best.key.same_place(&game),
        }
    }

    /// The hypotheses that are nearly as good as the best and would leave the game otherwise, best first.
    pub fn rivals(&self) -> impl Iterator<Item = &Hypothesis> {
        let differs =
            |hypothesis: &&Hypothesis| self.best().is_some_and(|best| !best.key.same_outcome(&hypothesis.key));
        self.hypotheses.iter().take_while(|hypothesis| hypothesis.margin < SURE).filter(differs)
    }

    pub fn is_sure(&self) -> bool {
        self.rivals().next().is_none() && self.best().is_some_and(|best| !best.shaky)
    }

    /// Whether the best hypothesis's counters are surely its own, and not merely the likeliest of several.
    pub fn is_sure_of_its_counters(&self) -> bool {
        let Some(best) = self.best() else { return false };
        let (foot, marker) = (best.evidence.foot, best.evidence.marker);
        let close = self.hypotheses.iter().take_while(|hypothesis| hypothesis.margin < SURELY_ITS_OWN);
        // A marker that is missing from plain view is no rival to one that is there.
        let mut rivals =
            close.filter(|hypothesis| hypothesis.key.leg == best.key.leg && !hypothesis.evidence.marker_awaited);
        rivals.all(|hypothesis| {
            hypothesis.evidence.marker == marker && (foot.is_none() || hypothesis.evidence.foot == foot)
        })
    }

    /// Whether no rival has been likely lately either. One lucky look does not end a long doubt.
    pub fn is_beyond_doubt(&self) -> bool {
        self.is_sure() && self.best().is_some_and(|best| self.belief.keys().all(|key| key.same_outcome(&best.key)))
    }
}

/// Whether a ship's move shows on the table. One that stays at rest looks just as it did.
pub(super) fn has_left_its_start(ship: &Ship) -> bool {
    ship.has_moved() && !(is_at_rest(ship) && (ship.at() - ship.start.at).tape_length() < Position::ONE / 6)
}

/// Where the game has a ship whose pieces have not been seen.
fn unseen(grid: Grid, state: &State) -> Place {
    // A piece may lie anywhere in its hex, but a place by tape is exact.
    let sigma_mm = if state.at == state.at.snapped() { 6.0 } else { 3.5 };
    Place::bare(Estimate::new(grid.point_of(state.at), sigma_mm))
}
