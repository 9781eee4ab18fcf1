//! Everything that the follower keeps about one ship, and the poses it finds for it at each look.

use super::belief::{Belief, Expectation};
use super::course::{Course, Place, has_marker, is_at_rest};
use super::evidence::{Looks, NUDGE_MM, Search, TETHER_MM};
use super::odds::{HOPELESS, SURE, Spot};
use super::pose::{Key, Leg, Pose, Stage};
use super::poses::{CLEAR_SNAP, Poser};
use super::question::Question;
use super::scene::{Piece, Scene};
use crate::geometry::{Grid, Position, TablePoint};
use crate::rules::{Order, Ship, ShipId, State, Turn};
use crate::sighting::Ground;

/// What covers a place for longer than this is glare or a mug rather than a hand, and is no longer waited for.
const HAND_STAYS: Patience = Patience { looks: 4, secs: 8.0 };
/// A model that has been knocked has its new place accepted after this.
const KNOCKED: Patience = Patience { looks: 4, secs: 10.0 };
/// A counter this near where a marker was expected is that marker.
pub(super) const SAME_MARKER_MM: f64 = 15.0;
/// A bound on the work of one look, which only a ship that is lost in a crowd comes near.
const MOST_POSES: usize = 400;
/// The cost of a ship's not having moved, or being part-way, in a turn that is known to be over.
const NEVER_MOVED: f64 = 13.0;
const NEVER_FINISHED: f64 = 3.0;

/// How long something must last. Looks count too, since recorded moments have no real clock.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub looks: u32,
    pub secs: f64,
}

/// An unbroken run of looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spell {
    pub looks: u32,
    secs: [f64; 2],
}

impl Spell {
    pub fn note(&mut self, holds: bool, time_secs: f64) {
        let began = if self.looks == 0 { time_secs } else { self.secs[0] };
        *self = if holds {
            Self { looks: self.looks.saturating_add(1), secs: [began, time_secs] }
        } else {
            Self::default()
        };
    }

    pub fn outlasts(self, patience: Patience) -> bool {
        self.looks >= patience.looks && self.secs[1] - self.secs[0] >= patience.secs
    }
}

/// What every track is shown at one look.
pub(super) struct Setting<'a> {
    pub turn: &'a Turn,
    pub grid: Grid,
    pub scene: &'a Scene,
    pub standing: &'a [(ShipId, TablePoint)],
    /// What it adds to a move that it would begin the next turn. `None` where no move can.
    pub next_turn_cost: Option<f64>,
    /// Whether the turn is known to be over, so that every ship has moved once.
    pub closing: bool,
}

pub(super) struct Track {
    pub id: ShipId,
    pub belief: Belief,
    looks: Looks,
    /// Where the pieces really lay, for the last few pairs of position and marker that the game gave this ship.
    laid: Vec<([Position; 2], Place)>,
    /// From the last look, best first. Empty only before the first.
    pub poses: Vec<Pose>,
    /// How long the best pose has been the same.
    pub steady: Spell,
    /// How long it has been a finished move that the game lacks.
    pub unread: Spell,
    /// How long its marker has been seen measurably off where the game has it.
    pub marker_off: Spell,
    covered: Spell,
    last_best: Option<Key>,
    /// Whether a hand is where this ship or its move is, so that nothing about it is to be believed yet.
    pub waiting: bool,
    /// A pose that the players have overridden. It is not acted on until the ship's pieces change.
    pub hushed: Option<Key>,
    /// Whether this turn's move came from the camera, which may then take it back or mend it.
    pub read: bool,
    /// Whether it came from an answer, which vouches for the ship's place but not for its marker's.
    pub answered: bool,
    /// Whether the ship has ever been seen where the game has it.
    pub found: bool,
    pub question: Option<Question>,
}

impl Track {
    pub fn new(turn: &Turn, ship: &Ship, grid: Grid) -> Self {
        let rest = Key::new(Leg::ThisTurn, Stage::Rest, ship.start.at, unseen(grid, &ship.start));
        let mut track = Self {
            id: ship.id,
            belief: Belief::certain(rest, 0.0),
            looks: Looks::default(),
            laid: Vec::new(),
            poses: Vec::new(),
            steady: Spell::default(),
            unread: Spell::default(),
            marker_off: Spell::default(),
            covered: Spell::default(),
            last_best: None,
            waiting: false,
            hushed: None,
            read: false,
            answered: false,
            found: false,
            question: None,
        };
        track.believe_the_game(turn, ship, grid);
        track
    }

    pub fn best(&self) -> Option<&Pose> {
        self.poses.first()
    }

    /// Whether the counter beneath the model has been showing, or may yet.
    pub fn may_be_clear(&self) -> bool {
        self.looks.foot > 0.3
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

    /// Keeps the pieces of whichever pose the players have just made the ship's move.
    pub fn remember_the_move(&mut self, ship: &Ship) {
        let chosen = |pose: &&Pose| pose.key.stage == Stage::Done && pose.key.to == ship.at() && ship.has_moved();
        if let Some(place) = self.poses.iter().find(chosen).map(Pose::seen_place) {
            self.remember(ship.state(), place);
        }
    }

    /// The pose that the game has this ship in.
    pub fn game_key(&self, ship: &Ship, grid: Grid) -> Key {
        let stage = if has_left_its_start(ship) { Stage::Done } else { Stage::Rest };
        Key::new(Leg::ThisTurn, stage, ship.at(), self.place(grid, ship.state()))
    }

    pub fn rest_key(&self, ship: &Ship, grid: Grid) -> Key {
        self.game_key(&Ship { moved: None, ..ship.clone() }, grid)
    }

    pub fn course<'a>(&self, turn: &'a Turn, ship: &Ship, grid: Grid, leg: Leg) -> Course<'a> {
        let start = match (leg, self.seems_stopped(ship)) {
            (Leg::ThisTurn, _) => ship.start,
            (Leg::NextTurn, false) => *ship.state(),
            (Leg::NextTurn, true) => turn.plan(ship, &Order::to(ship.start.at)).map_or(ship.start, |made| made.end),
        };
        let place = self.place(grid, &start);
        Course { turn, grid, ship: Ship { start, moved: None, ..ship.clone() }, start: place }
    }

    /// Forgets every other pose.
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

    /// Every pose that the ship may be in, each with its price of entry.
    pub fn pose(&self, ship: &Ship, setting: &Setting) -> Vec<Pose> {
        let (turn, grid) = (setting.turn, setting.grid);
        let search = Search {
            scene: setting.scene,
            standing: setting.standing,
            ship: self.id,
            colour: ship.profile.colour,
            models: ship.profile.models as usize,
            has_marker: has_marker(turn, ship),
            looks: self.looks,
            thorough: setting.closing,
        };
        let remembered: Vec<Key> = self.belief.keys().copied().collect();
        let settled = has_left_its_start(ship).then(|| self.game_key(ship, grid));
        let lost = setting.closing && !ship.has_moved() && self.best().is_none_or(|best| best.evidence.model.is_none());
        let may_go_on =
            ship.has_moved() || self.seems_stopped(ship) || is_at_rest(ship) && setting.next_turn_cost == Some(0.0);
        let mut poses = Vec::new();
        for leg in [Some(Leg::ThisTurn), (may_go_on && setting.next_turn_cost.is_some()).then_some(Leg::NextTurn)]
            .into_iter()
            .flatten()
        {
            let poser = Poser { search: &search, course: &self.course(turn, ship, grid, leg), leg };
            poser.unmoved(&mut poses);
            poser.moved(settled.filter(|_| leg == Leg::ThisTurn), &remembered, lost, &mut poses);
        }
        let moved_last = turn.last_moved().is_none_or(|last| last.id == self.id) || !ship.has_moved();
        let expectation = Expectation {
            second_thoughts: if moved_last { 5.5 } else { 9.0 },
            next_turn: setting.next_turn_cost.unwrap_or(f64::INFINITY),
            moved_to: settled.map(|key| key.to),
        };
        for pose in &mut poses {
            pose.entry = self.belief.entry(pose, expectation);
            pose.entry += match pose.key.stage {
                _ if !setting.closing => 0.0,
                Stage::Rest if is_at_rest(ship) => 0.0,
                Stage::Rest | Stage::Aiming => NEVER_MOVED,
                Stage::Shifted => NEVER_FINISHED,
                Stage::Done | Stage::Gone => 0.0,
            };
        }
        self.drop_the_hopeless(&mut poses, setting);
        poses
    }

    /// Drops the poses that would be far behind even if they won every piece they want.
    fn drop_the_hopeless(&self, poses: &mut Vec<Pose>, setting: &Setting) {
        let price = |pose: &Pose, wins: &dyn Fn(&Piece) -> bool| {
            let pieces = pose.evidence.bid.claims.iter().map(|&index| &setting.scene.pieces[index]);
            let stakes = pieces.map(|piece| if wins(piece) { -piece.stake().gain } else { piece.stake().sharing });
            pose.entry + pose.evidence.bid.cost + stakes.sum::<f64>()
        };
        let keeps = |piece: &Piece| piece.owner == Some(self.id) && !setting.closing;
        let assured = poses.iter().map(|pose| price(pose, &keeps)).fold(f64::INFINITY, f64::min);
        let hope = |pose: &Pose| price(pose, &|_| true);
        poses.retain(|pose| hope(pose) <= assured + HOPELESS);
        if poses.len() > MOST_POSES && !setting.closing {
            // Ranked as if no other ship gave a piece up, so that the ones kept do not all depend on that.
            let is_free = |piece: &Piece| piece.owner.is_none_or(|owner| owner == self.id);
            poses.sort_by_cached_key(|pose| (1000.0 * (hope(pose) + price(pose, &is_free))) as i64);
            poses.truncate(MOST_POSES);
        }
    }

    /// Takes in the solved poses. `time_secs` is given for a new look, and not when an old one is solved again.
    pub fn believe(&mut self, ship: &Ship, scene: &Scene, grid: Grid, time_secs: Option<f64>) {
        let Some(best) = self.poses.first() else { return };
        let before = self.belief.keys().next().into_iter().flat_map(|key| [Some(key.place.spot), key.place.marker]);
        let spots: Vec<TablePoint> = best.spots().chain(before.flatten().map(|spot| spot.at)).collect();
        let touches = |ground: Ground| spots.iter().any(|at| scene.ground_about(*at).any(|found| found == ground));
        if let Some(time_secs) = time_secs {
            self.covered.note(touches(Ground::Hidden), time_secs);
        }
        self.waiting = touches(Ground::Moving) || touches(Ground::Hidden) && !self.covered.outlasts(HAND_STAYS);
        if self.waiting {
            return;
        }
        self.belief.update(&self.poses);
        let (key, agrees) = (best.key, self.agrees(ship, grid));
        if let Some(time_secs) = time_secs {
            if !self
                .last_best
                .replace(key)
                .is_some_and(|last| last.same(&key) && (last.same_model(&key) || last.model.zip(key.model).is_none()))
            {
                self.steady = Spell::default();
            }
            self.steady.note(true, time_secs);
            self.belief.wait_for_the_marker();
            let is_off = |seen: Spot| seen.at.distance(grid.point_of(ship.marker())) > 1.5 + 2.5 * seen.sigma_mm;
            self.marker_off.note(best.evidence.marker.is_some_and(is_off), time_secs);
            self.unread.note(key.stage == Stage::Done && !agrees, time_secs);
        }
        self.hushed.take_if(|hushed| self.poses.iter().all(|pose| !pose.key.same(hushed)));
    }

    /// Notes where the pieces lie and how they show, once that is beyond doubt.
    pub fn settle(&mut self, ship: &Ship, scene: &Scene, grid: Grid) {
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
            |seen: &Spot| expected.into_iter().flatten().any(|at| at.distance(seen.at) < SAME_MARKER_MM);
        place.marker = place.marker.filter(is_the_marker).or(known);
        if !scene.out_of_sight(place.spot.at)
            && scene.stand_vanished(place.model.unwrap_or(place.spot).at, self.id) == 0.0
        {
            self.looks.learn(&evidence);
        }
        // A model that has gone farther than a nudge may yet turn out to have moved.
        let was = self.place(grid, ship.state()).model;
        if was.zip(place.model).is_some_and(|(was, is)| was.at.distance(is.at) > NUDGE_MM)
            && !self.steady.outlasts(KNOCKED)
        {
            return;
        }
        self.found |= evidence.model.or(evidence.foot).is_some();
        self.remember(ship.state(), place);
    }

    /// Whether the best pose is one that the players have overridden.
    pub fn is_hushed(&self) -> bool {
        let overridden =
            |(hushed, best): (Key, &Pose)| hushed.lifted == best.key.lifted && hushed.same_outcome(&best.key);
        self.hushed.zip(self.best()).is_some_and(overridden)
    }

    /// Stops acting on the best pose. A model that is near where the game has it is taken to be standing aside.
    pub fn hush(&mut self, ship: &Ship, grid: Grid) {
        let Some(best) = self.best().filter(|best| best.key.lifted || !self.agrees(ship, grid)) else { return };
        let (key, model) = (best.key, best.evidence.model);
        self.hushed = Some(key);
        let place = self.place(grid, ship.state());
        if let Some(model) = model.filter(|model| model.at.distance(place.spot.at) < TETHER_MM && ship.has_moved())
            && key.stage == Stage::Done
        {
            self.remember(ship.state(), Place { model: Some(model), ..place });
        }
    }

    /// Whether the best pose leaves the game as it is.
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

    /// The poses that are nearly as good as the best and would leave the game otherwise, best first.
    pub fn rivals(&self) -> impl Iterator<Item = &Pose> {
        let differs = |pose: &&Pose| self.best().is_some_and(|best| !best.key.same_outcome(&pose.key));
        self.poses.iter().take_while(|pose| pose.margin < SURE).filter(differs)
    }

    pub fn is_sure(&self) -> bool {
        self.rivals().next().is_none() && self.best().is_some_and(|best| best.other_hex.is_none())
    }

    /// Whether no rival has been likely lately either. One lucky look does not end a long doubt.
    pub fn is_beyond_doubt(&self) -> bool {
        self.is_sure() && self.best().is_some_and(|best| self.belief.keys().all(|key| key.same_outcome(&best.key)))
    }
}

/// Whether a ship's move shows on the table. One that stays at rest looks just as it did.
fn has_left_its_start(ship: &Ship) -> bool {
    ship.has_moved() && !(is_at_rest(ship) && (ship.at() - ship.start.at).tape_length() < Position::ONE / 6)
}

/// Where the game has a ship whose pieces have not been seen.
fn unseen(grid: Grid, state: &State) -> Place {
    Place::bare(Spot::new(grid.point_of(state.at), 6.0))
}
