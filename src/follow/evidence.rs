//! Looking for one ship's pieces where a pose expects them. Each search gives every way it could turn out.

use super::course::Place;
use super::odds::{Scatter, Spot, cost_of};
use super::pose::Evidence;
use super::scene::{CROWDED_MM, Piece, Scene};
use crate::colour::Colour;
use crate::geometry::{TablePoint, TableVector};
use crate::rules::ShipId;

/// A model may stand this far from its true place.
pub(super) const TETHER_MM: f64 = 65.0;
/// A model that is bumped goes no farther than this.
pub(super) const NUDGE_MM: f64 = 13.0;
/// A marker farther than this from where it is expected is not that marker.
pub(super) const MARKER_GATE_MM: f64 = 48.0;
/// The cost of each further model of a wing, which may stand anywhere near the first, and of missing one.
const WING_MATE: f64 = 3.0;
const WING_MATE_MISSED: f64 = 1.5;

/// How one ship's stand shows to this camera, as learnt from looking at it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Looks {
    /// The chance that the stand is seen.
    pub stand: f64,
    /// The chance that the counter beneath it is seen, which is high for a clear stand.
    pub foot: f64,
}

impl Default for Looks {
    fn default() -> Self {
        Self { stand: 0.88, foot: 0.35 }
    }
}

impl Looks {
    pub fn learn(&mut self, evidence: &Evidence) {
        let towards = |chance: f64, seen: bool| chance + 0.2 * (f64::from(seen) - chance);
        self.stand = towards(self.stand, evidence.model.is_some()).clamp(0.4, 0.97);
        self.foot = towards(self.foot, evidence.foot.is_some()).clamp(0.03, 0.9);
    }
}

pub(super) struct Search<'a> {
    pub scene: &'a Scene,
    /// Where every ship was thought to stand at the last look. A stand that goes unseen still hides things.
    pub standing: &'a [(ShipId, TablePoint)],
    pub ship: ShipId,
    pub colour: Option<Colour>,
    pub models: usize,
    pub has_marker: bool,
    pub looks: Looks,
    /// Whether to try again the pieces that other ships surely had at the last look.
    pub thorough: bool,
}

/// One stand, or the several of a wing.
pub(super) struct Body {
    stands: Vec<usize>,
    pub spot: Spot,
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
    fn others(&self) -> impl Iterator<Item = TablePoint> + '_ {
        self.standing.iter().filter(|(ship, _)| *ship != self.ship).map(|(_, at)| *at)
    }

    /// Whether a piece may be the first sign of a move. One that has lain all along with another ship is not.
    pub fn may_begin_from(&self, piece: &Piece) -> bool {
        self.thorough || piece.owner.is_none_or(|owner| owner == self.ship)
    }

    /// Counters near `at`, each with the cost of its colour.
    pub fn counters(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece, f64)> {
        self.scene
            .near(at, within_mm)
            .filter_map(|(index, piece)| Some((index, piece, piece.colour_cost(self.colour)?)))
    }

    pub fn stands(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece)> {
        self.scene.near(at, within_mm).filter(|(_, piece)| piece.is_stand())
    }

    /// The cost of seeing no counter at `at`, while this ship stands at `own`.
    pub fn counter_miss(&self, at: TablePoint, own: Option<TablePoint>) -> f64 {
        self.scene.counter_miss(at, self.others().chain(own))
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
            let spot = Spot::new(at + sum * (1.0 / count as f64), sigma_mm);
            Body { stands: stands[..count].iter().map(|(index, _)| *index).collect(), spot }
        };
        (1..=self.models.min(stands.len())).map(group).collect()
    }

    /// Whether another ship leaves no room at `at`.
    fn crowded(&self, at: TablePoint, own: &[usize]) -> bool {
        self.stands(at, CROWDED_MM).any(|(index, _)| !own.contains(&index))
            || self.others().any(|other| other.distance(at) < CROWDED_MM)
    }

    /// The place that a stand would be beside, if it stands against another for want of room.
    pub fn crowded_out_of(&self, stand: usize) -> Option<Spot> {
        let at = self.scene.pieces[stand].spot.at;
        let neighbours = self.stands(at, CROWDED_MM + 8.0).filter(|(index, _)| *index != stand);
        let nearest =
            neighbours.map(|(_, piece)| piece.spot.at).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
        Some(Spot::new(at.towards(nearest, 0.6), 7.0))
    }

    /// The chance of seeing `body` where it is, for a ship at `place`.
    fn body_chance(&self, place: &Place, body: &Body) -> f64 {
        let on_its_counter = Scatter::STACKED.between(place.spot, body.spot);
        let (anchor, chance) = match place.model {
            Some(model) => (model, Scatter::LEFT.between(model, body.spot).max(0.04 * on_its_counter)),
            None => (place.spot, on_its_counter),
        };
        if self.has_marker {
            let aside = match (self.crowded(place.spot.at, &body.stands), place.model) {
                (true, None) => 1.0,
                _ if self.models > 1 => 1.0,
                // A model that has found room is seldom shifted again, and hardly ever knocked far.
                (true, Some(_)) => 0.02,
                (false, Some(_)) => 0.001,
                (false, None) => 0.0,
            };
            chance + aside * Scatter::ASIDE.between(place.spot, body.spot)
        } else {
            // With no marker to say otherwise, a model that has gone farther than a nudge has moved.
            let off_mm = anchor.at.distance(body.spot.at).min(place.spot.at.distance(body.spot.at));
            if off_mm < NUDGE_MM + 1.6 * anchor.sigma_mm.hypot(body.spot.sigma_mm) { chance } else { 0.0 }
        }
    }

    fn stand_miss(&self, at: TablePoint, foot_seen: bool) -> f64 {
        if self.scene.out_of_sight(at) {
            return 0.05;
        }
        let usual = cost_of(1.0 - self.looks.stand) + WING_MATE_MISSED * (self.models.min(6) - 1) as f64;
        if self.others().any(|other| other.distance(at) < CROWDED_MM) {
            return usual.min(2.0);
        }
        // A clear stand is all but invisible, and the counter beneath shows it well enough.
        let clear = foot_seen && self.looks.foot > 0.3;
        self.scene.stand_vanished(at, self.ship) + if clear { usual.min(1.5) } else { usual }
    }

    /// The cost of a ship's having moved without a trace.
    pub fn unseen_cost(&self, reach_out_of_sight: bool) -> f64 {
        let marker = if self.has_marker { 2.5 } else { 0.0 };
        if reach_out_of_sight { 2.0 } else { cost_of((1.0 - self.looks.stand) * (1.0 - self.looks.foot)) + marker }
    }

    /// The model at `place`, and the counter beneath it.
    pub fn ship_at(&self, place: &Place) -> Vec<Evidence> {
        let mut found = Vec::new();
        for body in self.bodies(place.spot.at) {
            let chance = self.body_chance(place, &body) * self.looks.stand;
            if chance < 1e-5 {
                continue;
            }
            let mates = WING_MATE * (body.stands.len() - 1) as f64;
            let missed = WING_MATE_MISSED * (self.models - body.stands.len()).min(5) as f64;
            let aside = self.has_marker
                && body.spot.at.distance(place.spot.at) > 12.0 + 1.5 * place.spot.sigma_mm.hypot(body.spot.sigma_mm);
            let mut evidence = Evidence { model: Some(body.spot), ..Evidence::default() };
            evidence.bid.claims = body.stands;
            let uncovered = || 1.0 - (-self.counter_miss(place.spot.at, Some(body.spot.at))).exp();
            let (beneath, shows) = if aside {
                (place.spot, uncovered().clamp(0.3, 0.95))
            } else {
                (place.spot.fused(body.spot), self.looks.foot)
            };
            found.extend(self.foot(&evidence.costing(cost_of(chance) + mates + missed), beneath, shows));
        }
        let model = place.model.unwrap_or(place.spot).at;
        let unseen = self.foot(&Evidence::default(), place.spot, self.looks.foot);
        found.extend(unseen.into_iter().map(|evidence| {
            let miss = self.stand_miss(model, evidence.foot.is_some());
            evidence.costing(miss)
        }));
        found
    }

    /// What a model leaves at `place` when it is lifted off the table.
    pub fn lifted_from(&self, place: &Place) -> Vec<Evidence> {
        self.foot(&Evidence::default(), place.spot, if self.has_marker { 0.9 } else { self.looks.foot })
    }

    fn foot(&self, so_far: &Evidence, at: Spot, shows: f64) -> Vec<Evidence> {
        let seen = self.counters(at.at, 12.0 + 2.5 * at.sigma_mm).map(|(index, piece, colour)| {
            let evidence = so_far.claiming(index, colour + cost_of(shows * Scatter::STACKED.between(at, piece.spot)));
            Evidence { foot: Some(piece.spot), ..evidence }
        });
        let miss = if self.scene.out_of_sight(at.at) { 0.0 } else { cost_of(1.0 - shows) };
        seen.chain([so_far.clone().costing(miss)]).collect()
    }

    /// The drift marker of a ship at `place`, which the game has at `target`.
    pub fn marker_at(&self, so_far: &Evidence, place: &Place, target: TablePoint) -> Vec<Evidence> {
        let (last, own) = (place.marker, place.spot.at);
        let taped =
            place.taped.filter(|taped| self.counter_miss(taped.at, Some(own)) < self.counter_miss(target, Some(own)));
        let (aim, target) = (last.or(taped).map_or(target, |last| last.at), Spot::new(target, 4.0));
        let chance = |seen: Spot| match last {
            Some(last) => Scatter::LEFT.between(last, seen).max(0.2 * Scatter::LAID.between(target, seen)),
            None => Scatter::LAID
                .between(target, seen)
                .max(place.taped.map_or(0.0, |taped| Scatter::LAID.between(taped, seen))),
        };
        let near = self
            .counters(target.at, MARKER_GATE_MM + last.or(place.taped).map_or(0.0, |spot| spot.at.distance(target.at)));
        let seen = near.filter(|(index, piece, _)| !so_far.bid.claims.contains(index) && chance(piece.spot) > 3e-5);
        let seen = seen.map(|(index, piece, colour)| Evidence {
            marker: Some(piece.spot),
            ..so_far.claiming(index, colour + cost_of(chance(piece.spot)))
        });
        // A marker that lay off its target may have been put right, and be hidden there.
        let (gone, put_right) =
            (self.marker_missed(so_far, aim, own, true), self.marker_missed(so_far, target.at, own, true).costing(1.5));
        seen.chain([if put_right.bid.cost < gone.bid.cost { put_right } else { gone }]).collect()
    }

    pub fn marker_missed(&self, so_far: &Evidence, aim: TablePoint, own: TablePoint, has_been_seen: bool) -> Evidence {
        let own = so_far.model.map_or(own, |model| model.at);
        let vanished = if has_been_seen { self.scene.counter_vanished(aim, self.ship, own) } else { 0.0 };
        let miss = self.counter_miss(aim, Some(own)).max(vanished);
        Evidence { marker_awaited: miss > 2.0, ..so_far.clone().costing(miss) }
    }

    /// A counter from before the move, which is still there with the chance `stays`.
    pub fn old_counter(&self, so_far: Vec<Evidence>, at: Spot, own: TablePoint, stays: f64) -> Vec<Evidence> {
        let unseen = cost_of(1.0 - stays + stays * (-self.counter_miss(at.at, Some(own))).exp());
        let mut found = Vec::new();
        for (index, piece, colour) in self.counters(at.at, 10.0 + 2.5 * at.sigma_mm) {
            let cost = colour + cost_of(stays * Scatter::LEFT.between(at, piece.spot));
            found.extend(so_far.iter().filter(|evidence| !evidence.bid.claims.contains(&index)).map(|evidence| {
                let mut evidence = evidence.claiming(index, cost);
                evidence.litter.push(index);
                evidence
            }));
        }
        found.extend(so_far.into_iter().map(|evidence| evidence.costing(unseen)));
        found
    }
}
