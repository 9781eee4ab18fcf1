//! Everything that the follower keeps about one ship.

use super::hypotheses::belief::Belief;
use super::hypotheses::hypothesis::{Evidence, Hypothesis, Key, Leg, Role, Stage};
use super::hypotheses::model_search::{Basis, LastKnown};
use super::movement::course::{Course, Place, has_marker, is_at_rest};
use super::observe::appearance::Appearance;
use super::observe::tracker::PieceTracker;
use super::priors::PRIORS;
use super::probability::Estimate;
use super::question::Question;
use super::timer::Timer;
use crate::geometry::{Grid, Position, TablePoint};
use crate::rules::{Command, Order, Ship, ShipId, State, Turn};
use crate::sighting::Ground;

pub(super) struct Track {
    pub id: ShipId,
    pub belief: Belief,
    pub appearance: Appearance,
    pub presence: Presence,
    pub last_known: Option<LastKnown>,
    /// Where the pieces really lay, for the last few pairs of position and marker that the game gave this ship.
    laid: Vec<([Position; 2], Place)>,
    /// From the last sighting, best first. Empty only before the first.
    pub hypotheses: Vec<Hypothesis>,
    last_best: Option<Key>,
    /// Hypotheses that the players have overridden. They are not acted on until the ship's pieces change.
    pub overridden: Vec<Key>,
    /// One for each [`Condition`].
    timers: [Timer; Condition::Covered as usize + 1],
    /// How many other ships have moved while its thrust counter lay waiting.
    pub moves_while_aiming: u32,
    sight: Sight,
    pub source: MoveSource,
    pub inquiry: Inquiry,
}

/// What is timed of a ship.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    /// The best hypothesis stays the same.
    Steady,
    /// It is a finished move that the game lacks.
    Unread,
    /// The marker is seen measurably off where the game has it.
    MarkerOff,
    /// It is in doubt where the ship went.
    Doubted,
    /// Its place is better measured than when its move was read.
    Sharper,
    /// Something lies over it or over its move.
    Covered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// It was in the game when following began, and its place has not been in clear view yet.
    Unchecked,
    /// It has joined since, and may not have been put on the table yet.
    Expected,
    /// Its place is bare, and it is nowhere that a move could have taken it.
    Missing,
    Found,
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Clear,
    /// A hand is where this ship or its move is, so nothing about it is to be believed yet.
    UnderAHand,
}

/// Where this turn's move came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MoveSource {
    /// The players entered it, or there is none.
    Players,
    /// An answer, which vouches for the ship's place but not for its marker's.
    Answer,
    /// The camera, which may take it back or mend it. The place was known to within so much.
    Camera { within_mm: f64, marker: MarkerSource },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MarkerSource {
    Seen,
    /// Worked out, because none could be seen.
    Reckoned,
}

#[derive(Default)]
pub(super) enum Inquiry {
    #[default]
    None,
    /// Kept back, because a move that is still to come may answer it.
    HeldBack(Question),
    Open(Question),
}

impl MoveSource {
    pub fn is_camera(self) -> bool {
        matches!(self, Self::Camera { .. })
    }

    pub fn saw_the_marker(self) -> bool {
        matches!(self, Self::Camera { marker: MarkerSource::Seen, .. })
    }
}

impl Inquiry {
    pub fn open(&self) -> Option<&Question> {
        if let Self::Open(question) = self { Some(question) } else { None }
    }

    pub fn question(&self) -> Option<&Question> {
        if let Self::Open(question) | Self::HeldBack(question) = self { Some(question) } else { None }
    }
}

impl Track {
    pub fn new(turn: &Turn, ship: &Ship, grid: Grid, presence: Presence) -> Self {
        let rest = Key::new(Leg::ThisTurn, Stage::Rest, ship.start.at, unseen(grid, &ship.start));
        let mut track = Self {
            id: ship.id,
            belief: Belief::certain(rest, 0.0),
            appearance: Appearance::default(),
            presence,
            last_known: None,
            laid: Vec::new(),
            hypotheses: Vec::new(),
            last_best: None,
            overridden: Vec::new(),
            timers: Default::default(),
            moves_while_aiming: 0,
            sight: Sight::Clear,
            source: MoveSource::Players,
            inquiry: Inquiry::None,
        };
        track.believe_the_game(turn, ship, grid);
        track
    }

    pub fn best(&self) -> Option<&Hypothesis> {
        self.hypotheses.first()
    }

    pub fn has_been(&self, condition: Condition, secs: f64) -> bool {
        self.timers[condition as usize].has_lasted(secs)
    }

    fn restart(&mut self, condition: Condition) {
        self.timers[condition as usize] = Timer::Stopped;
    }

    pub fn is_waiting(&self) -> bool {
        self.sight == Sight::UnderAHand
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
        let within_mm = if ship.at() == ship.at().snapped() { 0.75 * grid.hex_mm } else { PRIORS.one_place_mm };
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
        let place_cost = if key.stage == Stage::Done { landing().cost.min(PRIORS.out_of_reach) } else { 0.0 };
        self.belief = Belief::certain(key, place_cost);
        self.last_known.take_if(|last| last.footprint.base.distance(key.at()) > PRIORS.tether_mm);
        for condition in [Condition::Steady, Condition::Unread, Condition::MarkerOff] {
            self.restart(condition);
        }
    }

    /// Whether the ship stands where it began, with its marker taken away.
    pub fn seems_stopped(&self, ship: &Ship) -> bool {
        let stopped = |key: &Key| key.leg == Leg::NextTurn || key.stage == Stage::Done && key.to == ship.start.at;
        !ship.has_moved() && !is_at_rest(ship) && self.belief.keys().next().is_some_and(stopped)
    }

    /// Takes in the solved hypotheses. Without a `hand` over the table, hidden ground is only a large hull or glare.
    pub fn believe(&mut self, ship: &Ship, tracker: &PieceTracker, grid: Grid, time_secs: f64, hand: bool) {
        let Some(best) = self.hypotheses.first() else { return };
        let before = self.belief.keys().next().into_iter().flat_map(|key| [Some(key.place.spot), key.place.marker]);
        let spots: Vec<TablePoint> = best.spots().chain(before.flatten().map(|spot| spot.at)).collect();
        let touches = |ground: Ground| spots.iter().any(|at| tracker.ground_about(*at).any(|found| found == ground));
        self.timers[Condition::Covered as usize].note(touches(Ground::Hidden), time_secs);
        let under_a_hand = touches(Ground::Moving)
            || hand && touches(Ground::Hidden) && !self.has_been(Condition::Covered, PRIORS.hand_stays_secs);
        self.sight = if under_a_hand { Sight::UnderAHand } else { Sight::Clear };
        if under_a_hand {
            return;
        }
        self.presence = self.presence_given(best, tracker);
        self.belief.update(&self.hypotheses);
        self.overridden.retain(|overridden| self.hypotheses.iter().any(|each| each.key.looks_like(overridden)));
        self.run_timers(ship, grid, time_secs);
    }

    fn presence_given(&self, best: &Hypothesis, tracker: &PieceTracker) -> Presence {
        let (Key { place, lifted, stage, .. }, evidence) = (best.key, &best.evidence);
        let is_shown = evidence.ship_piece().is_some() && !lifted;
        let is_found = match stage {
            Stage::Rest | Stage::Aiming => {
                is_shown || !lifted && (evidence.marker.is_some() || tracker.is_occupied(place.spot.at))
            }
            // Some stand or other is often within reach, but seldom one with a marker to match.
            Stage::Shifted | Stage::Done => {
                is_shown && !evidence.marker_awaited && stage == Stage::Done || evidence.marker.is_some()
            }
            Stage::Gone => false,
        };
        match self.presence {
            _ if is_found => Presence::Found,
            Presence::Unchecked if !tracker.out_of_sight(place.spot.at) && !tracker.is_blurred() => Presence::Missing,
            presence => presence,
        }
    }

    fn run_timers(&mut self, ship: &Ship, grid: Grid, time_secs: f64) {
        let Some(best) = self.best() else { return };
        let key = best.key;
        let same = |last: Key| last.same(&key) && (last.same_model(&key) || last.model.zip(key.model).is_none());
        let is_off = |seen: Estimate| {
            let slack_mm = if self.source.saw_the_marker() { 1.5 + 2.5 * seen.sigma_mm } else { 1.5 * seen.sigma_mm };
            seen.at.distance(grid.point_of(ship.marker())) > slack_mm
        };
        let finished = |other: &Key| other.stage == Stage::Done && other.same_place(&key);
        let stopped = key.leg == Leg::ThisTurn && self.seems_stopped(ship);
        let may_be_finished = key.has_moved() && self.belief.keys().any(finished) && !stopped;
        let sharper =
            matches!(self.source, MoveSource::Camera { within_mm, .. } if best.measured_within_mm() < 0.8 * within_mm);
        let conditions = [
            (Condition::Steady, true),
            (Condition::MarkerOff, best.evidence.marker.is_some_and(is_off)),
            (Condition::Sharper, sharper),
            (Condition::Doubted, may_be_finished && !self.is_beyond_doubt()),
            (Condition::Unread, may_be_finished && !self.agrees(ship, grid)),
        ];
        if !self.last_best.replace(key).is_some_and(same) {
            self.restart(Condition::Steady);
        }
        for (condition, holds) in conditions {
            self.timers[condition as usize].note(holds, time_secs);
        }
    }

    /// Notes where the pieces lie and what they look like, once that is beyond doubt.
    pub fn settle(&mut self, ship: &Ship, tracker: &PieceTracker, grid: Grid) {
        self.assume_its_start(ship, tracker, grid);
        let Some(best) = self.best().filter(|_| !self.is_waiting() && !tracker.is_blurred()) else { return };
        let in_place = best.key.leg == Leg::ThisTurn && best.key.stage != Stage::Shifted && !best.key.lifted;
        if !in_place || !self.agrees(ship, grid) {
            return;
        }
        let (mut place, evidence) = (best.seen_place(), best.evidence.clone());
        if best.key.stage == Stage::Aiming || !self.is_sure() {
            // A ship that is hard to make out is never sure from one picture, and needs its ground watched the most.
            let known = self.place(grid, ship.state());
            let is_there = evidence.ship_piece().is_some() || tracker.is_occupied(known.model.unwrap_or(known.spot).at);
            if !best.key.has_moved() && is_there {
                self.note_standing(ship, Place { model: evidence.model.or(known.model), ..known }, &evidence, tracker);
            }
            return;
        }
        // A counter that turns up near a marker which is hidden may be a thrust counter, and is not taken for it.
        let (known, target) = (best.key.place.marker, grid.point_of(ship.marker()));
        let expected = [Some(target), known.or(place.taped).map(|spot| spot.at)];
        let is_the_marker =
            |seen: &Estimate| expected.into_iter().flatten().any(|at| at.distance(seen.at) < PRIORS.same_marker_mm);
        place.marker = place.marker.filter(is_the_marker).or(known);
        if !self.is_sure_of_its_counters() {
            (place.spot, place.marker) = (best.key.place.spot, known);
        }
        // A model that has gone farther than a nudge may yet turn out to have moved.
        let was = self.place(grid, ship.state()).model;
        let knocked = was.zip(place.model).is_some_and(|(was, is)| was.at.distance(is.at) > PRIORS.nudge_mm);
        if !knocked || self.has_been(Condition::Steady, PRIORS.knocked_secs) {
            self.note_standing(ship, place, &evidence, tracker);
            self.remember(ship.state(), place);
        }
    }

    /// Watches the ground of a ship that has not been made out, unless it may have moved since following began.
    fn assume_its_start(&mut self, ship: &Ship, tracker: &PieceTracker, grid: Grid) {
        let at = grid.point_of(ship.start.at);
        let may_be_there = !self.is_sure() || self.best().is_some_and(|best| best.key.stage == Stage::Rest);
        let is_watched = self.last_known.is_some() || self.presence == Presence::Expected;
        if may_be_there
            && !is_watched
            && tracker.nothing_has_changed()
            && !tracker.out_of_sight(at)
            && !tracker.is_blurred()
        {
            let (footprint, moment) = (tracker.footprint_at(at), tracker.now());
            self.last_known = Some(LastKnown { footprint, moment, basis: Basis::Assumed });
        }
    }

    /// Takes the ship's ground as it is now for the measure of change, and learns from whatever is new.
    fn note_standing(&mut self, ship: &Ship, place: Place, evidence: &Evidence, tracker: &PieceTracker) {
        let at = place.model.unwrap_or(place.spot).at;
        if self.presence != Presence::Found || tracker.out_of_sight(at) {
            return;
        }
        let stand = evidence.piece_for(Role::Stand).map(|stand| &tracker.pieces[stand]);
        let here = self.last_known.filter(|last| last.footprint.base.distance(at) < PRIORS.nudge_mm);
        let changed = here.and_then(|last| tracker.changed(last.footprint, last.moment));
        let is_untouched = changed.is_some_and(|share| share < PRIORS.untouched_share);
        let is_plain = |piece: usize| tracker.pieces[piece].last_confidence() >= PRIORS.plainly_seen;
        let shows_plainly =
            [Role::Stand, Role::Foot].into_iter().filter_map(|role| evidence.piece_for(role)).any(is_plain);
        if changed.is_some() && !is_untouched && !(shows_plainly && self.is_sure()) {
            return;
        }
        let footprint = stand.map_or(tracker.footprint_at(at), |stand| stand.footprint);
        self.last_known = Some(LastKnown { footprint, moment: tracker.now(), basis: Basis::Seen });
        // Seeing the same thing again teaches nothing.
        if is_untouched && here.is_some_and(|last| last.basis == Basis::Seen) {
            return;
        }
        // A doubtful stand may be a glint, or a counter that was not made out, so it does not tell what shows.
        if stand.is_none_or(|stand| stand.confidence >= PRIORS.worth_learning_from) {
            self.appearance.learn_what_shows(stand.is_some(), evidence.piece_for(Role::Foot).is_some());
        }
        // A counter that shows through a stand takes on some of its colour, so a marker is better to learn from.
        let counter = evidence.piece_for(Role::Marker).or(evidence.piece_for(Role::Foot));
        let counter = counter.filter(|_| self.is_sure_of_its_counters()).map(|counter| &tracker.pieces[counter]);
        for piece in stand.into_iter().chain(counter) {
            self.appearance.learn(piece, ship.profile.colour);
        }
    }

    /// Notes how good the evidence was for a command of the camera's, so that better evidence can mend it.
    pub fn note_reading(&mut self, command: &Command) {
        match (command, &mut self.source) {
            (Command::Move { order, .. } | Command::Correct { order, .. }, _) => {
                let marker = if order.marker.is_some() { MarkerSource::Seen } else { MarkerSource::Reckoned };
                let within_mm = self.best().map_or(0.0, Hypothesis::measured_within_mm);
                self.source = MoveSource::Camera { within_mm, marker };
                self.restart(Condition::Sharper);
            }
            (Command::Place { .. }, MoveSource::Camera { marker, .. }) => *marker = MarkerSource::Seen,
            _ => {}
        }
    }

    /// Whether a model shows where the ship seems to have gone, and it is in doubt all the same.
    pub fn shows_a_doubtful_move(&self) -> bool {
        self.best().is_some_and(|best| best.key.has_moved() && best.evidence.model.is_some()) && !self.is_sure()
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
        if let Some(model) =
            model.filter(|model| model.at.distance(place.spot.at) < PRIORS.tether_mm && ship.has_moved())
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
            _ if on_the_grid => best.key.same_place(&game) && best.snap_margin < PRIORS.clear_snap,
            _ => best.key.same_place(&game),
        }
    }

    /// The hypotheses that are nearly as good as the best and would leave the game otherwise, best first.
    pub fn rivals(&self) -> impl Iterator<Item = &Hypothesis> {
        let differs =
            |hypothesis: &&Hypothesis| self.best().is_some_and(|best| !best.key.same_outcome(&hypothesis.key));
        self.hypotheses.iter().take_while(|hypothesis| hypothesis.margin < PRIORS.sure).filter(differs)
    }

    pub fn is_sure(&self) -> bool {
        self.rivals().next().is_none() && self.best().is_some_and(|best| !best.shaky)
    }

    /// Whether the best hypothesis's counters are surely its own, and not merely the likeliest of several.
    pub fn is_sure_of_its_counters(&self) -> bool {
        let Some(best) = self.best() else { return false };
        let (foot, marker) = (best.evidence.foot, best.evidence.marker);
        let close = self.hypotheses.iter().take_while(|hypothesis| hypothesis.margin < PRIORS.surely_its_own);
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
    let sigma_mm = if state.at == state.at.snapped() { PRIORS.unseen_in_a_hex_mm } else { PRIORS.unseen_by_tape_mm };
    Place::bare(Estimate::new(grid.point_of(state.at), sigma_mm))
}
