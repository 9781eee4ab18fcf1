//! Reading the whole table at one sighting: every ship's hypotheses are priced together, and then believed.

use std::collections::BTreeMap;

use super::assign::{self, Bid, PieceValue};
use super::listing::{Context, TurnState};
use crate::follow::decide::verdict::Decider;
use crate::follow::follower::{Follower, TurnEnds};
use crate::follow::hypotheses::hypothesis::Hypothesis;
use crate::follow::observe::nearby::sort_by_x;
use crate::follow::observe::occlusion::Model;
use crate::follow::observe::piece::Piece;
use crate::follow::priors::PRIORS;
use crate::follow::track::Track;
use crate::rules::{Feature, ShipId};

impl Follower {
    /// Reads the pieces, and lets every ship believe the result.
    pub(in crate::follow) fn solve(&mut self) {
        self.price_hypotheses(self.turn_state());
        self.believe();
    }

    pub(in crate::follow) fn believe(&mut self) {
        let mut settled = Vec::new();
        for (track, ship) in self.tracks.iter_mut().zip(self.game.now().ships()) {
            track.believe(ship, &self.tracker, self.grid, self.now_secs, self.monitor.sees_a_hand());
            // Unless a hand may be hiding some, a ship has no pieces but those that it is given now.
            settled.extend((track.is_beyond_doubt() && !track.is_waiting()).then_some(track.id));
        }
        for piece in &mut self.tracker.pieces {
            piece.owner = None;
            piece.keeper.take_if(|keeper| settled.binary_search(keeper).is_ok());
        }
        for track in self.tracks.iter().filter(|track| track.is_beyond_doubt()) {
            for index in track.best().into_iter().flat_map(Hypothesis::own_pieces) {
                let piece = &mut self.tracker.pieces[index];
                (piece.owner, piece.keeper, piece.stray) = (Some(track.id), Some(track.id), false);
            }
        }
    }

    /// One imagined second move must never begin the next turn while most ships have yet to move.
    fn turn_state(&self) -> TurnState {
        let awaited: Vec<Decider> = self.deciders().filter(Decider::is_awaited).collect();
        if self.turn_ends == TurnEnds::Given || 2 * awaited.len() > self.tracks.len() {
            return TurnState::UnderWay;
        }
        let cost = |ship: &Decider| if ship.may_have_stopped() { PRIORS.may_have_stopped } else { PRIORS.forgotten };
        TurnState::MayEnd(awaited.iter().map(cost).sum::<f64>().min(PRIORS.forgotten))
    }

    pub(in crate::follow) fn price_hypotheses(&mut self, state: TurnState) {
        if !self.tracker.has_looked() {
            return;
        }
        let model = |decider: Decider| {
            let clear = decider.track.appearance.has_clear_stand();
            Some(Model { ship: decider.ship.id, at: decider.standing()?, clear })
        };
        let mut standing: Vec<Model> = self.deciders().filter_map(model).collect();
        sort_by_x(&mut standing);
        let pieces = &self.tracker.pieces;
        let mut owned: BTreeMap<ShipId, usize> = BTreeMap::new();
        for owner in pieces.iter().filter_map(|piece| piece.owner) {
            *owned.entry(owner).or_default() += 1;
        }
        let claim_costs: Vec<f64> = pieces.iter().map(|piece| self.claim_cost(piece)).collect();
        let (turn, grid) = (self.game.now(), self.grid);
        let context =
            Context { turn, grid, tracker: &self.tracker, standing: &standing, claim_costs: &claim_costs, state };
        let list = |Decider { ship, track, .. }: Decider| {
            track.list_hypotheses(ship, owned.get(&ship.id).copied().unwrap_or(0), &context)
        };
        let listed: Vec<Vec<Hypothesis>> = self.deciders().map(list).collect();
        let bid =
            |each: &Hypothesis| Bid { cost: each.entry + each.evidence.cost, claims: each.evidence.pieces().collect() };
        let bids: Vec<Vec<Bid>> = listed.iter().map(|hypotheses| hypotheses.iter().map(bid).collect()).collect();
        let values: Vec<_> =
            pieces.iter().map(|piece| PieceValue { gain: piece.gain(), sharing: piece.sharing() }).collect();
        for ((track, hypotheses), margins) in self.tracks.iter_mut().zip(listed).zip(assign::margins(&bids, &values)) {
            let priced = hypotheses.into_iter().zip(margins).map(|(each, margin)| Hypothesis { margin, ..each });
            track.hypotheses = priced.filter(|hypothesis| hypothesis.margin < PRIORS.hopeless).collect();
            track.hypotheses.sort_by(|a, b| a.margin.total_cmp(&b.margin));
        }
    }

    /// What looks like a counter on a rock is more often the rock, unless it was seen to be laid there.
    fn claim_cost(&self, piece: &Piece) -> f64 {
        let (terrain, hex) = (self.game.now().terrain(), self.grid.hex_at(piece.spot.at));
        let on_terrain = terrain.feature_at(hex) == Some(Feature::Rock) || terrain.planet_at(hex).is_some();
        if on_terrain && !piece.was_laid() && piece.keeper.is_none() { PRIORS.on_a_rock } else { 0.0 }
    }

    pub(in crate::follow) fn sort_out_strays(&mut self) {
        let undecided = !self.is_reading() || self.tracks.iter().any(Track::is_waiting);
        let mut wanted = vec![undecided; self.tracker.pieces.len()];
        for track in &self.tracks {
            let likely = track.hypotheses.iter().take_while(|hypothesis| hypothesis.margin < PRIORS.sure);
            for piece in likely.flat_map(|hypothesis| hypothesis.evidence.pieces()) {
                wanted[piece] = true;
            }
        }
        for (piece, wanted) in self.tracker.pieces.iter_mut().zip(wanted) {
            piece.note_wanted(wanted, self.now_secs);
        }
    }
}
