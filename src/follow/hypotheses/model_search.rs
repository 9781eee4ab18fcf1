//! Looking for one ship's model where a hypothesis expects it. Each search gives every way it could turn out.

use super::hypothesis::Evidence;
use crate::colour::Colour;
use crate::follow::movement::course::Place;
use crate::follow::observe::occlusion::Model;
use crate::follow::observe::piece::Piece;
use crate::follow::observe::tracker::{CROWDED_MM, PieceTracker};
use crate::follow::probability::{Estimate, Scatter, beside, cost_of};
use crate::geometry::{TablePoint, TableVector};
use crate::rules::ShipId;

/// A model may stand this far from its true place.
pub const TETHER_MM: f64 = 65.0;
/// A model that is bumped goes no farther than this.
pub const NUDGE_MM: f64 = 13.0;
/// A counter whose colour costs more than this starts no move and measures no place, though it may be taken where one
/// is expected.
pub const WRONG_COLOUR: f64 = 3.5;
/// The cost of a piece's lying just where another ship's has lain all along, and being this ship's all the same.
const TAKING_A_STAND: f64 = 5.0;
const TAKING_A_COUNTER: f64 = 3.0;
/// The cost of the counter that a ship stands beside having been laid after the ship was put down.
const FOOT_LAID_LATE: f64 = 4.0;
/// Two stands cannot be nearer than about this.
const TOUCHING_MM: f64 = 31.0;
/// A model that has found room is seldom shifted again: back on to its counter, aside once more, or by a hard knock.
const SHIFTED_BACK: f64 = 0.01;
const SHIFTED_ASIDE: f64 = 0.002;
const KNOCKED_FAR: f64 = 0.0002;
/// The cost of each further model of a wing, which may stand anywhere near the first, and of missing one.
const WING_MATE: f64 = 3.0;
const WING_MATE_MISSED: f64 = 1.5;

/// How one ship's stand shows to this camera, as learnt from looking at it.
#[derive(Clone, Copy, Debug)]
pub struct Visibility {
    /// The chance that the stand is seen.
    pub stand: f64,
    /// The chance that the counter beneath it is seen, which is high for a clear stand.
    pub foot: f64,
}

impl Default for Visibility {
    fn default() -> Self {
        Self { stand: 0.88, foot: 0.35 }
    }
}

impl Visibility {
    pub fn is_clear(self) -> bool {
        self.foot > 0.6
    }

    pub fn learn(&mut self, evidence: &Evidence) {
        let towards = |chance: f64, seen: bool| chance + 0.2 * (f64::from(seen) - chance);
        self.stand = towards(self.stand, evidence.model.is_some()).clamp(0.4, 0.97);
        self.foot = towards(self.foot, evidence.foot.is_some()).clamp(0.03, 0.9);
    }
}

pub struct Search<'a> {
    pub tracker: &'a PieceTracker,
    /// Where every ship was thought to stand at the last look. A stand that goes unseen still hides things.
    pub standing: &'a [(ShipId, Model)],
    pub ship: ShipId,
    pub colour: Option<Colour>,
    pub models: usize,
    pub has_marker: bool,
    pub visibility: Visibility,
    /// Whether to try again the pieces that other ships surely had at the last look.
    pub thorough: bool,
    /// Whether the ship's own pieces all lie as they did, so that only something new can be a sign of its moving.
    pub undisturbed: bool,
    /// Whether this ship is not the one that moved last.
    pub play_has_gone_on: bool,
}

/// One stand, or the several of a wing.
pub struct Body {
    stands: Vec<usize>,
    pub spot: Estimate,
}

impl Evidence {
    pub fn costing(mut self, cost: f64) -> Self {
        self.bid.cost += cost;
        self
    }

    pub fn claiming(&self, piece: usize, cost: f64) -> Self {
        let mut evidence = self.clone().costing(cost);
        evidence.bid.claims.push(piece);
        evidence
    }
}

impl Search<'_> {
    fn others(&self) -> impl Iterator<Item = Model> + '_ {
        self.standing.iter().filter(|(ship, _)| *ship != self.ship).map(|(_, model)| *model)
    }

    /// Whether a piece may be the first sign of a move. One that has lain all along with another ship is not.
    pub fn may_begin_from(&self, piece: &Piece) -> bool {
        match piece.owner {
            _ if self.thorough => true,
            Some(owner) => owner == self.ship && !self.undisturbed,
            None => !(piece.stray && self.undisturbed),
        }
    }

    /// The cost of taking these pieces, for those of them that have lain all along with another ship.
    pub fn taking_over(&self, claims: &[usize]) -> f64 {
        let kept = |piece: &&Piece| piece.keeper.is_some_and(|keeper| keeper != self.ship);
        let cost = |piece: &Piece| if piece.is_stand() { TAKING_A_STAND } else { TAKING_A_COUNTER };
        claims.iter().map(|&index| &self.tracker.pieces[index]).filter(kept).map(cost).sum()
    }

    /// Counters near `at`, each with the cost of its colour.
    pub fn counters(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece, f64)> {
        self.tracker
            .near(at, within_mm)
            .filter_map(|(index, piece)| Some((index, piece, piece.colour_cost(self.colour)?)))
    }

    pub fn stands(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece)> {
        self.tracker.near(at, within_mm).filter(|(_, piece)| piece.is_stand())
    }

    /// The cost of seeing no counter at `at`, while this ship stands at `own`.
    pub fn counter_miss(&self, at: TablePoint, own: Option<TablePoint>) -> f64 {
        let own = own.map(|at| Model { at, clear: self.visibility.is_clear() });
        // A counter that is nobody's does not hide this one. It is this one.
        let is_free =
            |piece: &Piece| piece.keeper.is_none() && piece.colour_cost(self.colour).is_some_and(|cost| cost < 1.5);
        self.tracker.counter_miss(at, self.others().chain(own), is_free)
    }

    /// The stands that may be this ship, if it is at `at`. A wing counts as being in the middle of its models.
    pub fn bodies(&self, at: TablePoint) -> Vec<Body> {
        if self.models == 1 {
            return self
                .stands(at, TETHER_MM)
                .map(|(index, piece)| Body { stands: vec![index], spot: piece.spot })
                .collect();
        }
        let mut stands: Vec<_> = self.stands(at, TETHER_MM + 12.0 * (self.models as f64).sqrt()).collect();
        stands.sort_by(|a, b| a.1.spot.at.distance(at).total_cmp(&b.1.spot.at.distance(at)));
        let group = |count: usize| {
            let sum = stands[..count].iter().fold(TableVector::default(), |sum, (_, piece)| sum + (piece.spot.at - at));
            let sigma_mm = if count == self.models { 2.5 } else { 14.0 };
            let spot = Estimate::new(at + sum * (1.0 / count as f64), sigma_mm);
            Body { stands: stands[..count].iter().map(|(index, _)| *index).collect(), spot }
        };
        (1..=self.models.min(stands.len())).map(group).collect()
    }

    /// The chance that another ship left no room at `spot` when `stand` was put down.
    fn crowded(&self, spot: Estimate, stand: usize) -> f64 {
        let stand = &self.tracker.pieces[stand];
        let unseen = self.others().map(|other| other.at).filter(|other| other.distance(stand.spot.at) > 10.0);
        let nearest_mm = self
            .tracker
            .stands_beside(stand)
            .chain(unseen)
            .map(|other| other.distance(spot.at))
            .fold(f64::INFINITY, f64::min);
        1.0 / (1.0 + ((nearest_mm - TOUCHING_MM) / (0.6 * spot.sigma_mm.hypot(2.5))).exp())
    }

    /// The places that a stand may be beside, if it stands where it does for want of room.
    pub fn crowded_out_of(&self, stand: usize) -> impl Iterator<Item = Estimate> {
        let (at, spoke) = (self.tracker.pieces[stand].spot.at, TableVector::new(21.0, 0.0));
        let ring = (0..10)
            .map(move |step| Estimate::new(at + spoke.turned(f64::from(step) * std::f64::consts::TAU / 10.0), 5.0));
        ring.filter(move |spot| self.models == 1 && self.crowded(*spot, stand) > 0.3)
    }

    /// The chance of seeing `body` where it is, for a ship at `place`.
    fn body_chance(&self, place: &Place, body: &Body) -> f64 {
        let on_its_counter = Scatter::STACKED.between(place.spot, body.spot);
        let (anchor, chance) = match place.model {
            Some(model) => (model, Scatter::LEFT.between(model, body.spot).max(SHIFTED_BACK * on_its_counter)),
            None => (place.spot, on_its_counter),
        };
        if self.has_marker {
            let loose = Scatter::KNOCKED.between(place.spot, body.spot);
            let aside = || self.crowded(place.spot, body.stands[0]) * beside(place.spot, body.spot);
            match place.model {
                _ if self.models > 1 => chance + loose,
                None => chance + aside(),
                Some(_) => chance + SHIFTED_ASIDE * aside() + KNOCKED_FAR * loose,
            }
        } else {
            // With no marker to say otherwise, a model that has gone farther than a nudge has moved.
            let off_mm = anchor.at.distance(body.spot.at).min(place.spot.at.distance(body.spot.at));
            if off_mm < NUDGE_MM + 1.6 * anchor.sigma_mm.hypot(body.spot.sigma_mm) { chance } else { 0.0 }
        }
    }

    fn stand_miss(&self, at: TablePoint, foot_seen: bool) -> f64 {
        if self.tracker.out_of_sight(at) {
            return 0.05;
        }
        let usual = cost_of(1.0 - self.visibility.stand) + WING_MATE_MISSED * (self.models.min(6) - 1) as f64;
        if self.others().any(|other| other.at.distance(at) < CROWDED_MM) {
            return usual.min(2.0);
        }
        // A clear stand is all but invisible, and the counter beneath shows it well enough.
        let clear = foot_seen && self.visibility.foot > 0.3;
        self.tracker.stand_vanished(at, self.ship) + if clear { usual.min(1.5) } else { usual }
    }

    /// The cost of a ship's having moved without a trace.
    pub fn unseen_cost(&self, reach_out_of_sight: bool) -> f64 {
        let marker = if self.has_marker { 2.5 } else { 0.0 };
        if reach_out_of_sight {
            2.0
        } else {
            cost_of((1.0 - self.visibility.stand) * (1.0 - self.visibility.foot)) + marker
        }
    }

    /// The model at `place`, and the counter beneath it.
    pub fn ship_at(&self, place: &Place) -> Vec<Evidence> {
        let mut found = Vec::new();
        for body in self.bodies(place.spot.at) {
            let chance = self.body_chance(place, &body) * self.visibility.stand;
            if chance < 1e-5 {
                continue;
            }
            let mates = WING_MATE * (body.stands.len() - 1) as f64;
            let missed = WING_MATE_MISSED * (self.models - body.stands.len()).min(5) as f64;
            let aside = self.has_marker
                && body.spot.at.distance(place.spot.at) > 12.0 + 1.5 * place.spot.sigma_mm.hypot(body.spot.sigma_mm);
            let mut evidence = Evidence { model: Some(body.spot), ..Evidence::default() };
            let stand = &self.tracker.pieces[body.stands[0]];
            evidence.bid.claims = body.stands;
            let uncovered = || 1.0 - (-self.counter_miss(place.spot.at, Some(body.spot.at))).exp();
            let (beneath, shows) = if aside {
                (place.spot, uncovered().clamp(0.1, 0.97))
            } else {
                (place.spot.fused(body.spot), self.visibility.foot)
            };
            let footed = self.foot(&evidence.costing(cost_of(chance) + mates + missed), beneath, shows);
            found.extend(footed.into_iter().map(|evidence| {
                let foot = evidence.foot.and(evidence.bid.claims.last()).map(|&foot| &self.tracker.pieces[foot]);
                let too_late = aside && foot.is_some_and(|foot| foot.came_after(stand));
                evidence.costing(if too_late { FOOT_LAID_LATE } else { 0.0 })
            }));
        }
        let model = place.model.unwrap_or(place.spot).at;
        let unseen = self.foot(&Evidence::default(), place.spot, self.visibility.foot);
        found.extend(unseen.into_iter().map(|evidence| {
            let miss = self.stand_miss(model, evidence.foot.is_some());
            evidence.costing(miss)
        }));
        found
    }

    /// What a model leaves at `place` when it is lifted off the table.
    pub fn lifted_from(&self, place: &Place) -> Vec<Evidence> {
        self.foot(&Evidence::default(), place.spot, if self.has_marker { 0.9 } else { self.visibility.foot })
    }

    fn foot(&self, so_far: &Evidence, at: Estimate, shows: f64) -> Vec<Evidence> {
        let seen = self.counters(at.at, 12.0 + 2.5 * at.sigma_mm).map(|(index, piece, colour)| {
            let evidence = so_far.claiming(index, colour + cost_of(shows * Scatter::STACKED.between(at, piece.spot)));
            Evidence { foot: Some(piece.spot).filter(|_| colour < WRONG_COLOUR), ..evidence }
        });
        let miss = if self.tracker.out_of_sight(at.at) { 0.0 } else { cost_of(1.0 - shows) };
        seen.chain([so_far.clone().costing(miss)]).collect()
    }
}
