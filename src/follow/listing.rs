//! Listing the poses of one ship at one look, each with its price.

use super::belief::Expectation;
use super::course::{has_marker, is_at_rest};
use super::cover::Model;
use super::evidence::Search;
use super::odds::{HOPELESS, SURE};
use super::piece::Piece;
use super::pose::{Key, Leg, Pose, Stage};
use super::poses::Poser;
use super::scene::Scene;
use super::track::{Track, has_left_its_start};
use crate::geometry::Grid;
use crate::rules::{Ship, ShipId, Turn};

/// A bound on the work of one look, which only a ship that is lost in a crowd comes near.
const MOST_POSES: usize = 400;
/// The cost of a ship's not having moved, or being part-way, in a turn that is known to be over.
const NEVER_MOVED: f64 = 13.0;
const NEVER_FINISHED: f64 = 3.0;

/// What every track is shown at one look.
pub(super) struct Setting<'a> {
    pub turn: &'a Turn,
    pub grid: Grid,
    pub scene: &'a Scene,
    pub standing: &'a [(ShipId, Model)],
    /// What it adds to a move that it would begin the next turn. `None` where no move can.
    pub next_turn_cost: Option<f64>,
    /// Whether the turn is known to be over, so that every ship has moved once.
    pub closing: bool,
}

impl Track {
    /// Every pose that the ship may be in, each with its price of entry.
    pub fn pose(&self, ship: &Ship, setting: &Setting) -> Vec<Pose> {
        let (turn, grid) = (setting.turn, setting.grid);
        let moved_last = turn.last_moved().is_none_or(|last| last.id == self.id) || !ship.has_moved();
        let search = Search {
            play_has_gone_on: !moved_last || !ship.has_moved(),
            scene: setting.scene,
            standing: setting.standing,
            ship: self.id,
            colour: ship.profile.colour,
            models: ship.profile.models as usize,
            has_marker: has_marker(turn, ship),
            looks: self.looks,
            thorough: setting.closing,
            undisturbed: !setting.closing && self.is_undisturbed(setting.scene),
        };
        let remembered: Vec<Key> = self.belief.keys().copied().collect();
        let settled = has_left_its_start(ship).then(|| self.game_key(ship, grid));
        // A guess is no evidence for itself, so its poses go on as if the game did not have it.
        let guessed = self.read && ship.is_unsure();
        let lost = setting.closing && !ship.has_moved() && self.best().is_none_or(|best| best.evidence.model.is_none());
        // With its marker hidden, a ship may have stopped unseen.
        let unmarked = search.has_marker
            && self.place(grid, &ship.start).marker.is_none()
            && turn.check_reach(ship, ship.start.at).is_ok();
        let may_go_on = ship.has_moved()
            || self.seems_stopped(ship)
            || (is_at_rest(ship) || unmarked) && setting.next_turn_cost.is_some_and(|cost| cost < SURE);
        let mut poses = Vec::new();
        for leg in [Some(Leg::ThisTurn), (may_go_on && setting.next_turn_cost.is_some()).then_some(Leg::NextTurn)]
            .into_iter()
            .flatten()
        {
            let poser = Poser { search: &search, course: &self.course(turn, ship, grid, leg), leg };
            poser.unmoved(&mut poses);
            poser.moved(settled.filter(|_| leg == Leg::ThisTurn && !guessed), &remembered, lost, &mut poses);
        }
        let expectation = Expectation {
            second_thoughts: if moved_last { 5.5 } else { 9.0 },
            next_turn: setting.next_turn_cost.unwrap_or(f64::INFINITY),
            moved_to: settled.map(|key| key.to),
            vouched_for: ship.has_moved() && !self.read,
        };
        for pose in &mut poses {
            pose.evidence.bid.cost += search.taking_over(&pose.evidence.bid.claims);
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

    fn is_undisturbed(&self, scene: &Scene) -> bool {
        let still_there = scene.pieces.iter().filter(|piece| piece.owner == Some(self.id)).count();
        let believed = |best: &Pose| self.belief.keys().next().is_some_and(|key| key.same(&best.key));
        let all_shown = |best: &&Pose| believed(best) && best.evidence.model.is_some() && !best.evidence.marker_awaited;
        self.best().filter(all_shown).is_some_and(|best| best.own_pieces().count() == still_there)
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
}
