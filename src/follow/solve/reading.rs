//! Reading the whole table at one look: every ship's hypotheses are priced together, and then believed.

use super::assign::{self, Bid};
use super::listing::Context;
use crate::follow::decide::verdict::Decider;
use crate::follow::follower::Follower;
use crate::follow::hypotheses::hypothesis::Hypothesis;
use crate::follow::observe::occlusion::Model;
use crate::follow::observe::piece::Piece;
use crate::follow::probability::{HOPELESS, SURE};
use crate::follow::track::Track;
use crate::rules::ShipId;

/// What each ship that has not moved adds to the cost of the next turn's having begun.
const MAY_HAVE_STOPPED: f64 = 1.2;
const FORGOTTEN: f64 = 7.0;

impl Follower {
    /// Reads the pieces, and lets every ship believe the result.
    pub(in crate::follow) fn solve(&mut self, time_secs: Option<f64>) {
        self.price_hypotheses(false);
        self.believe(time_secs);
    }

    pub(in crate::follow) fn believe(&mut self, time_secs: Option<f64>) {
        for (track, ship) in self.tracks.iter_mut().zip(self.game.now().ships()) {
            track.believe(ship, &self.tracker, self.grid, time_secs);
        }
        self.tracker.pieces.iter_mut().for_each(|piece| piece.owner = None);
        for track in self.tracks.iter().filter(|track| track.is_beyond_doubt()) {
            self.tracker.give(track.id, track.best().into_iter().flat_map(Hypothesis::own_pieces), !track.waiting);
        }
    }

    pub(in crate::follow) fn price_hypotheses(&mut self, closing: bool) {
        if !self.tracker.has_looked() {
            return;
        }
        let model =
            |decider: &Decider| Some(Model { at: decider.standing()?, clear: decider.track.visibility.is_clear() });
        let standing: Vec<(ShipId, Model)> =
            self.deciders().filter_map(|decider| Some((decider.ship.id, model(&decider)?))).collect();
        let turn = self.game.now();
        let next_turn_cost = self
            .deciders()
            .filter(Decider::is_awaited)
            .map(|decider| if decider.may_have_stopped() { MAY_HAVE_STOPPED } else { FORGOTTEN })
            .sum::<f64>()
            .min(FORGOTTEN);
        let next_turn_cost = Some(next_turn_cost).filter(|_| !self.turns_are_given && !closing);
        let context =
            Context { turn, grid: self.grid, tracker: &self.tracker, standing: &standing, next_turn_cost, closing };
        let hypotheses: Vec<Vec<Hypothesis>> =
            self.deciders().map(|decider| decider.track.list_hypotheses(decider.ship, &context)).collect();
        let bid = |hypothesis: &Hypothesis| Bid {
            cost: hypothesis.entry + hypothesis.evidence.bid.cost,
            claims: hypothesis.evidence.bid.claims.clone(),
        };
        let bids: Vec<Vec<Bid>> = hypotheses.iter().map(|hypotheses| hypotheses.iter().map(bid).collect()).collect();
        let values: Vec<_> = self.tracker.pieces.iter().map(Piece::value).collect();
        for ((track, hypotheses), margins) in
            self.tracks.iter_mut().zip(hypotheses).zip(assign::margins(&bids, &values))
        {
            let priced =
                hypotheses.into_iter().zip(margins).map(|(hypothesis, margin)| Hypothesis { margin, ..hypothesis });
            track.hypotheses = priced.filter(|hypothesis| hypothesis.margin < HOPELESS).collect();
            track.hypotheses.sort_by(|a, b| a.margin.total_cmp(&b.margin));
        }
        self.leave_out_stacked_markers();
    }

    /// Of two markers that overlap only the upper shows, and it does not say where the lower lies.
    fn leave_out_stacked_markers(&mut self) {
        let shown = |best: &Hypothesis| [best.evidence.marker, best.evidence.foot];
        let counters: Vec<_> = self.tracks.iter().filter_map(Track::best).flat_map(shown).flatten().collect();
        for best in self.tracks.iter_mut().filter_map(|track| track.hypotheses.first_mut()) {
            let last = best.key.place.marker;
            best.evidence.marker.take_if(|seen| {
                counters.iter().filter(|other| **other == *seen).count() > 1
                    && last.is_none_or(|last| last.at.distance(seen.at) > 2.5)
            });
        }
    }

    pub(in crate::follow) fn sort_out_strays(&mut self) {
        let mut wanted = vec![self.paused || self.tracks.iter().any(|track| track.waiting); self.tracker.pieces.len()];
        for track in &self.tracks {
            let likely = track.hypotheses.iter().take_while(|hypothesis| hypothesis.margin < SURE);
            likely.flat_map(|hypothesis| &hypothesis.evidence.bid.claims).for_each(|&piece| wanted[piece] = true);
        }
        self.tracker.pieces.iter_mut().zip(wanted).for_each(|(piece, wanted)| piece.age(wanted));
    }
}
