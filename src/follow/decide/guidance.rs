//! What the follower can tell the hand: where a move would end, and where each piece belongs.

use super::verdict::Decider;
use crate::follow::follower::Follower;
use crate::follow::hypotheses::hypothesis::{Hypothesis, Key, Leg, Stage};
use crate::follow::priors::PRIORS;
use crate::follow::warning::Fit;
use crate::geometry::{Position, TablePoint};
use crate::rules::{Refusal, ShipId, State};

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
    pub certainty: Certainty,
    /// Why the rules would not allow it.
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    Sure,
    /// The counter may be another ship's, or the move may end elsewhere.
    Doubtful,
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
        self.seen.is_some_and(|seen| seen.distance(self.target) <= PRIORS.close_enough_mm)
    }
}

impl Follower {
    /// The moves under way, the most advanced first.
    pub fn previews(&self) -> Vec<Preview> {
        let heeded = self.deciders().filter(|decider| self.is_reading() && !decider.track.is_overridden());
        let mut previews: Vec<Preview> = heeded.filter_map(|decider| self.preview(&decider)).collect();
        previews.sort_by_key(|preview| (std::cmp::Reverse(preview.progress), preview.certainty == Certainty::Doubtful));
        previews
    }

    /// Whether some ship's best hypothesis takes the counter at `at` for its thrust counter.
    fn is_thrust_counter(&self, at: TablePoint) -> bool {
        let aims =
            |best: &Hypothesis| best.key.stage == Stage::Aiming && best.key.at().distance(at) < PRIORS.close_enough_mm;
        self.tracks.iter().filter_map(|track| track.best()).any(aims)
    }

    fn preview(&self, decider: &Decider) -> Option<Preview> {
        // What is believed, rather than the last look, so that a preview stays while a hand carries the move out.
        let (best, stopped) = (decider.track.belief.keys().next()?, decider.track.seems_stopped(decider.ship));
        let aiming = |hypothesis: &&Hypothesis| {
            hypothesis.key.stage == Stage::Aiming && self.is_thrust_counter(hypothesis.key.at())
        };
        let (key, progress) = match best.stage {
            Stage::Aiming => (best, Progress::ThrustCounterDown),
            Stage::Shifted if !decider.track.agrees(decider.ship, self.grid) => (best, Progress::ShipMoved),
            Stage::Done if stopped && best.leg == Leg::ThisTurn => (best, Progress::Stopped),
            Stage::Rest => {
                let rival = decider
                    .track
                    .hypotheses
                    .iter()
                    .take_while(|hypothesis| hypothesis.margin < PRIORS.plausible)
                    .find(aiming)?;
                (&rival.key, Progress::ThrustCounterDown)
            }
            _ => return None,
        };
        let course = decider.track.course(self.game.now(), decider.ship, self.grid, key.leg);
        let refusal = course.turn.check_reach(&course.ship, key.to).err();
        let (start, to) = (course.ship.start, key.to);
        let is_this_move = |other: &Key| other.has_destination() && other.same_place(key);
        let undisputed = decider.track.belief.keys_within(PRIORS.plausible).all(is_this_move) && self.fit == Fit::Fits;
        let shaky = self.tracker.is_blurred() || decider.track.best().is_some_and(|best| best.shaky);
        let certainty = if undisputed && !shaky { Certainty::Sure } else { Certainty::Doubtful };
        Some(Preview { ship: decider.ship.id, progress, start, to, marker: course.target(to), certainty, refusal })
    }

    /// Each drift marker against where the game has it, and each ship whose move was entered before it was made.
    pub fn guides(&self) -> Vec<Guide> {
        self.deciders().filter_map(|decider| self.guide(&decider)).collect()
    }

    fn guide(&self, decider: &Decider) -> Option<Guide> {
        let (ship, best) = (decider.ship, decider.track.best()?);
        let guide = |part, place, seen| Some(Guide { ship: ship.id, part, target: self.grid.point_of(place), seen });
        let seen = best.evidence.marker.map(|marker| marker.at);
        match (decider.track.agrees(ship, self.grid), best.key.stage) {
            (false, Stage::Rest) if ship.has_moved() => {
                guide(Part::Model, ship.at(), best.evidence.model.map(|model| model.at))
            }
            (false, _) => None,
            // A marker that is shifted to fit a guess can no longer show it to be wrong.
            _ if decider.ship.is_unsure() => None,
            (true, Stage::Shifted) => guide(Part::Marker, ship.marker(), None),
            (true, _) if seen.is_some() || best.evidence.marker_awaited => guide(Part::Marker, ship.marker(), seen),
            (true, _) => guide(Part::Model, ship.at(), Some(self.grid.point_of(ship.at()))),
        }
    }

    /// Each model that stands aside, with its true place as the target.
    pub fn tethers(&self) -> Vec<Guide> {
        let tether = |decider: Decider| {
            let model = decider.track.place(self.grid, decider.ship.state()).model?.at;
            let target = self.grid.point_of(decider.ship.at());
            let aside = model.distance(target) > PRIORS.aside_mm.max(0.7 * self.grid.hex_mm)
                && decider.ship.profile.models == 1;
            (aside && decider.track.agrees(decider.ship, self.grid)).then_some(Guide {
                ship: decider.ship.id,
                part: Part::Model,
                target,
                seen: Some(model),
            })
        };
        self.deciders().filter_map(tether).collect()
    }
}
