//! What the follower can tell the hand: where a move would end, and where each piece belongs.

use super::follower::Follower;
use super::pose::{Leg, Pose, Stage};
use super::verdict::Judge;
use crate::geometry::{Position, TablePoint};
use crate::rules::{Refusal, ShipId, State};

/// A piece this near its target is in its place.
pub const CLOSE_ENOUGH_MM: f64 = 12.0;
/// A thrust counter that two ships could have laid is shown for each that costs less than this more.
const PLAUSIBLE: f64 = 2.0;
/// A model farther than this from its true place is shown tethered to it.
const ASIDE_MM: f64 = 19.0;

/// A move that is being made.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub ship: ShipId,
    pub progress: Progress,
    /// How the ship begins this move, which may be its first of the next turn.
    pub start: State,
    pub to: Position,
    /// Where the new drift marker goes.
    pub marker: TablePoint,
    /// Why the rules would not allow it.
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// The marker has gone and the ship has not. It counts as a stop when the turn ends.
    Stopped,
    ThrustCounterDown,
    ShipMoved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Model,
    Marker,
}

/// Where a piece belongs, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guide {
    pub ship: ShipId,
    pub part: Part,
    pub target: TablePoint,
    /// `None` if it is missing.
    pub seen: Option<TablePoint>,
}

impl Guide {
    pub fn is_in_place(&self) -> bool {
        self.seen.is_some_and(|seen| seen.distance(self.target) <= CLOSE_ENOUGH_MM)
    }
}

impl Follower {
    /// The moves under way, the most advanced first.
    pub fn previews(&self) -> Vec<Preview> {
        let heeded = self.judges().filter(|judge| !self.paused && !judge.track.is_hushed());
        let mut previews: Vec<Preview> = heeded.filter_map(|judge| self.preview(&judge)).collect();
        previews.sort_by_key(|preview| std::cmp::Reverse(preview.progress));
        previews
    }

    /// Whether some ship's best pose takes the counter at `at` for its thrust counter.
    fn is_thrust_counter(&self, at: TablePoint) -> bool {
        let aims = |best: &Pose| best.key.stage == Stage::Aiming && best.key.at().distance(at) < CLOSE_ENOUGH_MM;
        self.tracks.iter().filter_map(|track| track.best()).any(aims)
    }

    fn preview(&self, judge: &Judge) -> Option<Preview> {
        // What is believed, rather than the last look, so that a preview stays while a hand carries the move out.
        let (best, stopped) = (judge.track.belief.keys().next()?, judge.track.seems_stopped(judge.ship));
        let aiming = |pose: &&Pose| pose.key.stage == Stage::Aiming && self.is_thrust_counter(pose.key.at());
        let (key, progress) = match best.stage {
            Stage::Aiming => (best, Progress::ThrustCounterDown),
            Stage::Shifted if !judge.track.agrees(judge.ship, self.grid) => (best, Progress::ShipMoved),
            Stage::Done if stopped && best.leg == Leg::ThisTurn => (best, Progress::Stopped),
            Stage::Rest => {
                let rival = judge.track.poses.iter().take_while(|pose| pose.margin < PLAUSIBLE).find(aiming)?;
                (&rival.key, Progress::ThrustCounterDown)
            }
            _ => return None,
        };
        let course = judge.track.course(self.game.now(), judge.ship, self.grid, key.leg);
        let refusal = course.turn.check_reach(&course.ship, key.to).err();
        let (start, to) = (course.ship.start, key.to);
        Some(Preview { ship: judge.ship.id, progress, start, to, marker: course.target(to), refusal })
    }

    /// Each drift marker against where the game has it, and each ship whose move was entered before it was made.
    pub fn guides(&self) -> Vec<Guide> {
        self.judges().filter_map(|judge| self.guide(&judge)).collect()
    }

    fn guide(&self, judge: &Judge) -> Option<Guide> {
        let (ship, best) = (judge.ship, judge.track.best()?);
        let guide = |part, place, seen| Some(Guide { ship: ship.id, part, target: self.grid.point_of(place), seen });
        let seen = best.evidence.marker.map(|marker| marker.at);
        match (judge.track.agrees(ship, self.grid), best.key.stage) {
            (false, Stage::Rest) if ship.has_moved() => {
                guide(Part::Model, ship.at(), best.evidence.model.map(|model| model.at))
            }
            (false, _) => None,
            // A marker that is shifted to fit a guess can no longer show it to be wrong.
            _ if judge.ship.is_unsure() => None,
            (true, Stage::Shifted) => guide(Part::Marker, ship.marker(), None),
            (true, _) if seen.is_some() || best.evidence.marker_awaited => guide(Part::Marker, ship.marker(), seen),
            (true, _) => guide(Part::Model, ship.at(), Some(self.grid.point_of(ship.at()))),
        }
    }

    /// Each model that stands aside, with its true place as the target.
    pub fn tethers(&self) -> Vec<Guide> {
        let tether = |judge: Judge| {
            let model = judge.track.place(self.grid, judge.ship.state()).model?.at;
            let target = self.grid.point_of(judge.ship.at());
            let aside = model.distance(target) > ASIDE_MM.max(0.7 * self.grid.hex_mm) && judge.ship.profile.models == 1;
            (aside && judge.track.agrees(judge.ship, self.grid)).then_some(Guide {
                ship: judge.ship.id,
                part: Part::Model,
                target,
                seen: Some(model),
            })
        };
        self.judges().filter_map(tether).collect()
    }
}
