//! Listing the hypotheses of one ship at one look, each with its price.

use crate::follow::hypotheses::belief::Expectation;
use crate::follow::hypotheses::generator::Generator;
use crate::follow::hypotheses::hypothesis::{Hypothesis, Key, Leg, Stage};
use crate::follow::hypotheses::model_search::Search;
use crate::follow::movement::course::{has_marker, is_at_rest};
use crate::follow::observe::occlusion::Model;
use crate::follow::observe::piece::Piece;
use crate::follow::observe::tracker::PieceTracker;
use crate::follow::probability::{HOPELESS, SURE};
use crate::follow::track::{Track, has_left_its_start};
use crate::geometry::Grid;
use crate::rules::{Ship, ShipId, Turn};

/// A bound on the work of one look, which only a ship that is lost in a crowd comes near.
const MOST_HYPOTHESES: usize = 400;
/// The cost of a ship's not having moved, or being part-way, in a turn that is known to be over.
const NEVER_MOVED: f64 = 13.0;
const NEVER_FINISHED: f64 = 3.0;

/// What every track is shown at one look.
pub struct Context<'a> {
    pub turn: &'a Turn,
    pub grid: Grid,
    pub tracker: &'a PieceTracker,
    pub standing: &'a [(ShipId, Model)],
    /// What it adds to a move that it would begin the next turn. `None` where no move can.
    pub next_turn_cost: Option<f64>,
    /// Whether the turn is known to be over, so that every ship has moved once.
    pub closing: bool,
}

impl Track {
    /// Every hypothesis that the ship may be in, each with its price of entry.
    pub fn list_hypotheses(&self, ship: &Ship, context: &Context) -> Vec<Hypothesis> {
        let (turn, grid) = (context.turn, context.grid);
        let moved_last = turn.last_moved().is_none_or(|last| last.id == self.id) || !ship.has_moved();
        let search = Search {
            play_has_gone_on: !moved_last || !ship.has_moved(),
            tracker: context.tracker,
            standing: context.standing,
            ship: self.id,
            colour: ship.profile.colour,
            models: ship.profile.models as usize,
            has_marker: has_marker(turn, ship),
            visibility: self.visibility,
            thorough: context.closing,
            undisturbed: !context.closing && self.is_undisturbed(context.tracker),
        };
        let remembered: Vec<Key> = self.belief.keys().copied().collect();
        let settled = has_left_its_start(ship).then(|| self.game_key(ship, grid));
        // A guess is no evidence for itself, so its hypotheses go on as if the game did not have it.
        let guessed = self.read && ship.is_unsure();
        let lost = context.closing && !ship.has_moved() && self.best().is_none_or(|best| best.evidence.model.is_none());
        // With its marker hidden, a ship may have stopped unseen.
        let unmarked = search.has_marker
            && self.place(grid, &ship.start).marker.is_none()
            && turn.check_reach(ship, ship.start.at).is_ok();
        let may_go_on = ship.has_moved()
            || self.seems_stopped(ship)
            || (is_at_rest(ship) || unmarked) && context.next_turn_cost.is_some_and(|cost| cost < SURE);
        let mut hypotheses = Vec::new();
        for leg in [Some(Leg::ThisTurn), (may_go_on && context.next_turn_cost.is_some()).then_some(Leg::NextTurn)]
            .into_iter()
            .flatten()
        {
            let generator = Generator { search: &search, course: &self.course(turn, ship, grid, leg), leg };
            generator.unmoved(&mut hypotheses);
            generator.moved(settled.filter(|_| leg == Leg::ThisTurn && !guessed), &remembered, lost, &mut hypotheses);
        }
        let expectation = Expectation {
            second_thoughts: if moved_last { 5.5 } else { 9.0 },
            next_turn: context.next_turn_cost.unwrap_or(f64::INFINITY),
            moved_to: settled.map(|key| key.to),
            vouched_for: ship.has_moved() && !self.read,
        };
        for hypothesis in &mut hypotheses {
            hypothesis.evidence.bid.cost += search.taking_over(&hypothesis.evidence.bid.claims);
            hypothesis.entry = self.belief.entry(hypothesis, expectation);
            hypothesis.entry += match hypothesis.key.stage {
                _ if !context.closing => 0.0,
                Stage::Rest if is_at_rest(ship) => 0.0,
                Stage::Rest | Stage::Aiming => NEVER_MOVED,
                Stage::Shifted => NEVER_FINISHED,
                Stage::Done | Stage::Gone => 0.0,
            };
        }
        self.prune(&mut hypotheses, context);
        hypotheses
    }

    fn is_undisturbed(&self, tracker: &PieceTracker) -> bool {
        let still_there = tracker.pieces.iter().filter(|piece| piece.owner == Some(self.id)).count();
        let believed = |best: &Hypothesis| self.belief.keys().next().is_some_and(|key| key.same(&best.key));
        let all_shown =
            |best: &&Hypothesis| believed(best) && best.evidence.model.is_some() && !best.evidence.marker_awaited;
        self.best().filter(all_shown).is_some_and(|best| best.own_pieces().count() == still_there)
    }

    /// Drops the hypotheses that would be far behind even if they won every piece they want.
    fn prune(&self, hypotheses: &mut Vec<Hypothesis>, context: &Context) {
        let price = |hypothesis: &Hypothesis, wins: &dyn Fn(&Piece) -> bool| {
            let pieces = hypothesis.evidence.bid.claims.iter().map(|&index| &context.tracker.pieces[index]);
            let values = pieces.map(|piece| if wins(piece) { -piece.value().gain } else { piece.value().sharing });
            hypothesis.entry + hypothesis.evidence.bid.cost + values.sum::<f64>()
        };
        let keeps = |piece: &Piece| piece.owner == Some(self.id) && !context.closing;
        let assured = hypotheses.iter().map(|hypothesis| price(hypothesis, &keeps)).fold(f64::INFINITY, f64::min);
        let hope = |hypothesis: &Hypothesis| price(hypothesis, &|_| true);
        hypotheses.retain(|hypothesis| hope(hypothesis) <= assured + HOPELESS);
        if hypotheses.len() > MOST_HYPOTHESES && !context.closing {
            // Ranked as if no other ship gave a piece up, so that the ones kept do not all depend on that.
            let is_free = |piece: &Piece| piece.owner.is_none_or(|owner| owner == self.id);
            hypotheses
                .sort_by_cached_key(|hypothesis| (1000.0 * (hope(hypothesis) + price(hypothesis, &is_free))) as i64);
            hypotheses.truncate(MOST_HYPOTHESES);
        }
    }
}
