//! Listing the hypotheses for one ship, each with its price.

use crate::follow::hypotheses::belief::Expectation;
use crate::follow::hypotheses::generator::Generator;
use crate::follow::hypotheses::hypothesis::{Hypothesis, Key, Leg, Stage};
use crate::follow::hypotheses::model_search::{Basis, Scope, Search};
use crate::follow::movement::course::{has_marker, is_at_rest};
use crate::follow::observe::occlusion::Model;
use crate::follow::observe::piece::Piece;
use crate::follow::observe::tracker::PieceTracker;
use crate::follow::priors::PRIORS;
use crate::follow::track::{Track, has_left_its_start};
use crate::geometry::Grid;
use crate::rules::{Ship, Turn};

/// A bound on the work of one sighting, which only a ship that is lost in a crowd comes near.
const MOST_HYPOTHESES: usize = 400;

/// How far the turn has got.
#[derive(Clone, Copy, PartialEq)]
pub enum TurnState {
    /// No move can belong to the next turn.
    UnderWay,
    /// A move may begin the next turn, at this further cost.
    MayEnd(f64),
    /// It is known to be over, so every ship has moved once.
    Over,
}

/// What every track is shown at one sighting.
pub struct Context<'a> {
    pub turn: &'a Turn,
    pub grid: Grid,
    pub tracker: &'a PieceTracker,
    pub standing: &'a [Model],
    /// For each piece, what it costs any ship to claim it.
    pub claim_costs: &'a [f64],
    pub state: TurnState,
}

impl Track {
    /// Everything that the ship may be doing, each with its price of entry. `owned` of the pieces were surely its own.
    pub fn list_hypotheses(&self, ship: &Ship, owned: usize, context: &Context) -> Vec<Hypothesis> {
        let (turn, grid, over) = (context.turn, context.grid, context.state == TurnState::Over);
        let moved_last = turn.last_moved().is_none_or(|last| last.id == self.id) || !ship.has_moved();
        // That nothing has changed since the picture in which a place was assumed says nothing until there is another.
        let last_known =
            self.last_known.filter(|last| last.basis == Basis::Seen || last.moment < context.tracker.now());
        let origin_changed = last_known.and_then(|last| context.tracker.changed(last.footprint, last.moment));
        let search = Search {
            play_has_gone_on: !moved_last || !ship.has_moved(),
            tracker: context.tracker,
            standing: context.standing,
            ship: self.id,
            colour: ship.profile.colour,
            models: ship.profile.models as usize,
            has_marker: has_marker(turn, ship),
            appearance: &self.appearance,
            last_known,
            origin_changed,
            scope: self.scope(ship, owned, origin_changed, over),
        };
        let remembered: Vec<Key> = self.belief.keys().copied().collect();
        let settled = has_left_its_start(ship).then(|| self.game_key(ship, grid));
        // A guess is no evidence for itself, so its hypotheses go on as if the game did not have it.
        let guessed = self.source.is_camera() && ship.is_unsure();
        let blind = over && !ship.has_moved() && self.best().is_none_or(|best| best.evidence.model.is_none());
        let (mut hypotheses, mut change_in_reach) = (Vec::new(), false);
        for leg in [Leg::ThisTurn].into_iter().chain(self.may_go_on(ship, context).then_some(Leg::NextTurn)) {
            let blind = blind && search.has_marker;
            let generator = Generator { search: &search, course: &self.course(turn, ship, grid, leg), leg, blind };
            change_in_reach |= !generator.unexplained_changes().is_empty();
            generator.unmoved(&mut hypotheses);
            generator.moved(settled.filter(|_| leg == Leg::ThisTurn && !guessed), &remembered, &mut hypotheses);
        }
        if !search.has_marker && !ship.has_moved() && !is_at_rest(ship) {
            price_an_unseen_stop(&mut hypotheses, ship, turn);
        }
        let expectation = Expectation {
            second_thoughts: PRIORS.second_thoughts[usize::from(!moved_last)],
            next_turn: if let TurnState::MayEnd(cost) = context.state { cost } else { f64::INFINITY },
            moved_to: settled.map(|key| key.to),
            vouched_for: ship.has_moved() && !self.source.is_camera(),
        };
        for hypothesis in &mut hypotheses {
            let evidence = &mut hypothesis.evidence;
            evidence.cost +=
                search.taking_over(evidence) + evidence.pieces().map(|piece| context.claim_costs[piece]).sum::<f64>();
            if change_in_reach
                && (hypothesis.key.lifted || !hypothesis.key.has_moved() && evidence.ship_piece().is_none())
            {
                evidence.cost += PRIORS.change_unexplained * search.disturbance();
            }
            hypothesis.entry = self.belief.entry(hypothesis, expectation);
            hypothesis.entry += match hypothesis.key.stage {
                _ if !over => 0.0,
                Stage::Rest if is_at_rest(ship) && !hypothesis.key.lifted => 0.0,
                Stage::Rest | Stage::Aiming => PRIORS.never_moved,
                Stage::Shifted => PRIORS.never_finished,
                Stage::Done | Stage::Gone => 0.0,
            };
        }
        self.prune(&mut hypotheses, context);
        hypotheses
    }

    /// Whether the ship may be making its move of the next turn.
    fn may_go_on(&self, ship: &Ship, context: &Context) -> bool {
        let TurnState::MayEnd(cost) = context.state else { return false };
        // With no marker in sight, a ship may have stopped unseen.
        let unmarked = self.place(context.grid, &ship.start).marker.is_none()
            && context.turn.check_reach(ship, ship.start.at).is_ok();
        ship.has_moved() || self.seems_stopped(ship) || (is_at_rest(ship) || unmarked) && cost < PRIORS.sure
    }

    fn scope(&self, ship: &Ship, owned: usize, origin_changed: Option<f64>, over: bool) -> Scope {
        let believed = |best: &Hypothesis| self.belief.keys().next().is_some_and(|key| key.same(&best.key));
        let all_shown = |best: &&Hypothesis| {
            believed(best) && best.evidence.ship_piece().is_some() && !best.evidence.marker_awaited
        };
        let undisturbed = self.best().filter(all_shown).is_some_and(|best| best.own_pieces().count() == owned);
        let must_move = over && !ship.has_moved() && !is_at_rest(ship);
        match origin_changed {
            Some(0.0) if !must_move && !ship.is_unsure() => Scope::New,
            _ if over => Scope::All,
            _ if undisturbed => Scope::New,
            _ => Scope::Free,
        }
    }

    /// Drops the hypotheses that would be far behind even if they won every piece they want.
    fn prune(&self, hypotheses: &mut Vec<Hypothesis>, context: &Context) {
        let price = |hypothesis: &Hypothesis, wins: &dyn Fn(&Piece) -> bool| {
            let pieces = hypothesis.evidence.pieces().map(|index| &context.tracker.pieces[index]);
            let values = pieces.map(|piece| if wins(piece) { -piece.gain() } else { piece.sharing() });
            hypothesis.entry + hypothesis.evidence.cost + values.sum::<f64>()
        };
        let keeps = |piece: &Piece| piece.owner == Some(self.id) && context.state != TurnState::Over;
        let assured = hypotheses.iter().map(|hypothesis| price(hypothesis, &keeps)).fold(f64::INFINITY, f64::min);
        let hope = |hypothesis: &Hypothesis| price(hypothesis, &|_| true);
        hypotheses.retain(|hypothesis| hope(hypothesis) <= assured + PRIORS.hopeless);
        if hypotheses.len() > MOST_HYPOTHESES {
            // Ranked as if no other ship gave a piece up, so that the ones kept do not all depend on that.
            let is_free = |piece: &Piece| piece.owner.is_none_or(|owner| owner == self.id);
            hypotheses.sort_by_cached_key(|each| (1000.0 * (hope(each) + price(each, &is_free))) as i64);
            hypotheses.truncate(MOST_HYPOTHESES);
        }
    }
}

/// With no marker to take up, a stop shows only by a later move that this turn would not allow.
fn price_an_unseen_stop(hypotheses: &mut Vec<Hypothesis>, ship: &Ship, turn: &Turn) {
    let fits_this_turn = |hypothesis: &Hypothesis| turn.check_reach(ship, hypothesis.key.to).is_ok();
    hypotheses.retain(|hypothesis| hypothesis.key.leg == Leg::ThisTurn || !fits_this_turn(hypothesis));
    let next_turn: Vec<_> =
        hypotheses.iter().filter(|each| each.key.leg == Leg::NextTurn).map(|each| each.key.at()).collect();
    for hypothesis in hypotheses.iter_mut().filter(|each| each.key.leg == Leg::ThisTurn && !fits_this_turn(each)) {
        if next_turn.contains(&hypothesis.key.at()) {
            hypothesis.evidence.cost += PRIORS.over_thrust_after_a_stop;
        }
    }
}
