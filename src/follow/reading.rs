//! Reading the whole table at one look: every ship's poses are priced together, and then believed.

use super::assign::{self, Bid};
use super::cover::Model;
use super::follower::Follower;
use super::listing::Setting;
use super::odds::{HOPELESS, SURE};
use super::piece::Piece;
use super::pose::Pose;
use super::track::Track;
use super::verdict::Judge;
use crate::rules::ShipId;

/// What each ship that has not moved adds to the cost of the next turn's having begun.
const MAY_HAVE_STOPPED: f64 = 1.2;
const FORGOTTEN: f64 = 7.0;

impl Follower {
    /// Reads the scene, and lets every ship believe the result.
    pub(super) fn solve(&mut self, time_secs: Option<f64>) {
        self.price_poses(false);
        self.believe(time_secs);
    }

    pub(super) fn believe(&mut self, time_secs: Option<f64>) {
        for (track, ship) in self.tracks.iter_mut().zip(self.game.now().ships()) {
            track.believe(ship, &self.scene, self.grid, time_secs);
        }
        self.scene.pieces.iter_mut().for_each(|piece| piece.owner = None);
        for track in self.tracks.iter().filter(|track| track.is_beyond_doubt()) {
            self.scene.give(track.id, track.best().into_iter().flat_map(Pose::own_pieces), !track.waiting);
        }
    }

    pub(super) fn price_poses(&mut self, closing: bool) {
        if !self.scene.has_looked() {
            return;
        }
        let model = |judge: &Judge| Some(Model { at: judge.standing()?, clear: judge.track.looks.is_clear() });
        let standing: Vec<(ShipId, Model)> =
            self.judges().filter_map(|judge| Some((judge.ship.id, model(&judge)?))).collect();
        let turn = self.game.now();
        let next_turn_cost = self
            .judges()
            .filter(Judge::is_awaited)
            .map(|judge| if judge.may_have_stopped() { MAY_HAVE_STOPPED } else { FORGOTTEN })
            .sum::<f64>()
            .min(FORGOTTEN);
        let next_turn_cost = Some(next_turn_cost).filter(|_| !self.turns_are_given && !closing);
        let setting =
            Setting { turn, grid: self.grid, scene: &self.scene, standing: &standing, next_turn_cost, closing };
        let poses: Vec<Vec<Pose>> = self.judges().map(|judge| judge.track.pose(judge.ship, &setting)).collect();
        let bid =
            |pose: &Pose| Bid { cost: pose.entry + pose.evidence.bid.cost, claims: pose.evidence.bid.claims.clone() };
        let bids: Vec<Vec<Bid>> = poses.iter().map(|poses| poses.iter().map(bid).collect()).collect();
        let stakes: Vec<_> = self.scene.pieces.iter().map(Piece::stake).collect();
        for ((track, poses), margins) in self.tracks.iter_mut().zip(poses).zip(assign::margins(&bids, &stakes)) {
            let priced = poses.into_iter().zip(margins).map(|(pose, margin)| Pose { margin, ..pose });
            track.poses = priced.filter(|pose| pose.margin < HOPELESS).collect();
            track.poses.sort_by(|a, b| a.margin.total_cmp(&b.margin));
        }
        self.leave_out_stacked_markers();
    }

    /// Of two markers that overlap only the upper shows, and it does not say where the lower lies.
    fn leave_out_stacked_markers(&mut self) {
        let shown = |best: &Pose| [best.evidence.marker, best.evidence.foot];
        let counters: Vec<_> = self.tracks.iter().filter_map(Track::best).flat_map(shown).flatten().collect();
        for best in self.tracks.iter_mut().filter_map(|track| track.poses.first_mut()) {
            let last = best.key.place.marker;
            best.evidence.marker.take_if(|seen| {
                counters.iter().filter(|other| **other == *seen).count() > 1
                    && last.is_none_or(|last| last.at.distance(seen.at) > 2.5)
            });
        }
    }

    pub(super) fn sort_out_strays(&mut self) {
        let mut wanted = vec![self.paused || self.tracks.iter().any(|track| track.waiting); self.scene.pieces.len()];
        for track in &self.tracks {
            let likely = track.poses.iter().take_while(|pose| pose.margin < SURE);
            likely.flat_map(|pose| &pose.evidence.bid.claims).for_each(|&piece| wanted[piece] = true);
        }
        self.scene.pieces.iter_mut().zip(wanted).for_each(|(piece, wanted)| piece.age(wanted));
    }
}
