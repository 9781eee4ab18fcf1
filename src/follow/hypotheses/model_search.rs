//! Looking for one ship's model where a hypothesis expects it. Each search gives every way it could turn out.

use super::hypothesis::{Claim, Evidence, Role};
use crate::colour::Colour;
use crate::follow::movement::course::Place;
use crate::follow::observe::appearance::Appearance;
use crate::follow::observe::changes::{Footprint, Moment};
use crate::follow::observe::nearby::near;
use crate::follow::observe::occlusion::{FARTHEST_HIDING_MM, Model};
use crate::follow::observe::piece::Piece;
use crate::follow::observe::tracker::PieceTracker;
use crate::follow::priors::PRIORS;
use crate::follow::probability::{Estimate, Scatter, beside, cost_of};
use crate::geometry::{TablePoint, TableVector};
use crate::rules::ShipId;

/// Where and when a ship's model was last known to stand.
#[derive(Clone, Copy, Debug)]
pub struct LastKnown {
    pub footprint: Footprint,
    pub moment: Moment,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Seen,
    /// Nothing was made out there, but the game has the ship there and it may well be.
    Assumed,
}

/// Which pieces may be the first sign of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Its own pieces all lie as they did, so only something new.
    New,
    /// Any that is not surely another ship's.
    Free,
    /// Any at all, for a move that must have been made.
    All,
}

pub struct Search<'a> {
    pub tracker: &'a PieceTracker,
    /// Where every ship was thought to stand at the last sighting, sorted by x.
    pub standing: &'a [Model],
    pub ship: ShipId,
    pub colour: Option<Colour>,
    pub models: usize,
    pub has_marker: bool,
    pub appearance: &'a Appearance,
    pub last_known: Option<LastKnown>,
    /// How much of the ground where it last stood has changed since, if that can be told.
    pub origin_changed: Option<f64>,
    pub scope: Scope,
    /// Whether this ship is not the one that moved last.
    pub play_has_gone_on: bool,
}

/// One stand, or the several of a wing.
pub struct Body {
    stands: Vec<usize>,
    pub spot: Estimate,
}

/// From 1 for ground that has not changed at all, to 0 for ground that has changed as it does when a model comes or goes.
fn sameness(changed: Option<f64>) -> f64 {
    changed.map_or(0.0, |share| (1.0 - share / PRIORS.replaced_share).max(0.0))
}

impl Search<'_> {
    fn others_near(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = Model> {
        near(self.standing, at, within_mm).map(|(_, model)| *model).filter(|model| model.ship != self.ship)
    }

    pub fn may_begin_from(&self, piece: &Piece) -> bool {
        match (self.scope, piece.owner) {
            (Scope::All, _) => true,
            (Scope::Free, owner) => owner.is_none_or(|owner| owner == self.ship),
            (Scope::New, owner) => owner.is_none() && !piece.stray,
        }
    }

    /// The cost of taking the pieces that have lain all along with another ship.
    pub fn taking_over(&self, evidence: &Evidence) -> f64 {
        let kept = |piece: &&Piece| piece.keeper.is_some_and(|keeper| keeper != self.ship);
        let cost = |piece: &Piece| if piece.is_stand() { PRIORS.taking_a_stand } else { PRIORS.taking_a_counter };
        evidence.pieces().map(|index| &self.tracker.pieces[index]).filter(kept).map(cost).sum()
    }

    pub fn colour_cost(&self, piece: &Piece) -> Option<f64> {
        self.appearance.counter_cost(piece, self.colour)
    }

    /// Counters near `at`, each with the cost of its colour.
    pub fn counters(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece, f64)> {
        self.tracker.near(at, within_mm).filter_map(|(index, piece)| Some((index, piece, self.colour_cost(piece)?)))
    }

    /// Those of them that are near enough in colour, and free enough, to be the first sign of a move.
    pub fn first_counters(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece, f64)> {
        // A great thrust reaches every counter on the table, so the cheap test comes first.
        let free = self.tracker.near(at, within_mm).filter(|(_, piece)| self.may_begin_from(piece));
        free.filter_map(|(index, piece)| Some((index, piece, self.colour_cost(piece)?)))
            .filter(|(.., colour)| *colour <= PRIORS.wrong_colour)
    }

    pub fn stands(&self, at: TablePoint, within_mm: f64) -> impl Iterator<Item = (usize, &Piece)> {
        self.tracker.near(at, within_mm).filter(|(_, piece)| piece.is_stand())
    }

    /// The cost of seeing no counter at `at`, while this ship stands at `own`.
    pub fn counter_miss(&self, at: TablePoint, own: TablePoint) -> f64 {
        let own = Model { ship: self.ship, at: own, clear: self.appearance.has_clear_stand() };
        // A counter that is nobody's does not hide this one. It is this one.
        let is_free = |piece: &Piece| {
            piece.keeper.is_none() && self.colour_cost(piece).is_some_and(|cost| cost < PRIORS.own_colour)
        };
        self.tracker.counter_miss(at, self.others_near(at, FARTHEST_HIDING_MM).chain([own]), is_free)
    }

    /// The stands that may be this ship, if it is at `at`. A wing counts as being in the middle of its models.
    pub fn bodies(&self, at: TablePoint) -> Vec<Body> {
        if self.models == 1 {
            return self
                .stands(at, PRIORS.tether_mm)
                .map(|(index, piece)| Body { stands: vec![index], spot: piece.spot })
                .collect();
        }
        let mut stands: Vec<_> = self.stands(at, PRIORS.tether_mm + 12.0 * (self.models as f64).sqrt()).collect();
        stands.sort_by(|a, b| a.1.spot.at.distance(at).total_cmp(&b.1.spot.at.distance(at)));
        let group = |count: usize| {
            let sum = stands[..count].iter().fold(TableVector::default(), |sum, (_, piece)| sum + (piece.spot.at - at));
            let sigma_mm = PRIORS.wing_sigma_mm[usize::from(count < self.models)];
            let spot = Estimate::new(at + sum * (1.0 / count as f64), sigma_mm);
            Body { stands: stands[..count].iter().map(|(index, _)| *index).collect(), spot }
        };
        (1..=self.models.min(stands.len())).map(group).collect()
    }

    /// The chance that another ship left no room at `spot` when `stand` was put down.
    fn crowded(&self, spot: Estimate, stand: usize) -> f64 {
        let stand = &self.tracker.pieces[stand];
        let others = self.others_near(spot.at, 2.0 * PRIORS.crowded_mm).map(|other| other.at);
        let nearest_mm = (self.tracker.stands_beside(stand))
            .chain(others.filter(|other| other.distance(stand.spot.at) > PRIORS.one_place_mm))
            .map(|other| other.distance(spot.at))
            .fold(f64::INFINITY, f64::min);
        1.0 / (1.0 + ((nearest_mm - PRIORS.touching_mm) / (0.6 * spot.sigma_mm.hypot(2.5))).exp())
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
        let on_its_counter = Scatter::Stacked.between(place.spot, body.spot);
        let (anchor, chance) = match place.model {
            Some(model) => (model, Scatter::Left.between(model, body.spot).max(PRIORS.shifted_back * on_its_counter)),
            None => (place.spot, on_its_counter),
        };
        if self.has_marker {
            let loose = Scatter::Knocked.between(place.spot, body.spot);
            let aside = || self.crowded(place.spot, body.stands[0]) * beside(place.spot, body.spot);
            match place.model {
                _ if self.models > 1 => chance + loose,
                None => chance + aside() + PRIORS.misjudged * loose,
                Some(_) => chance + PRIORS.shifted_aside * aside() + PRIORS.knocked_far * loose,
            }
        } else {
            // With no marker to say otherwise, a model that has gone farther than a nudge has moved.
            let off_mm = anchor.at.distance(body.spot.at).min(place.spot.at.distance(body.spot.at));
            if off_mm < PRIORS.nudge_mm + 1.6 * anchor.sigma_mm.hypot(body.spot.sigma_mm) { chance } else { 0.0 }
        }
    }

    fn is_where_it_last_stood(&self, model: Estimate) -> bool {
        let within_mm = PRIORS.nudge_mm + model.sigma_mm;
        self.last_known.is_some_and(|last| last.footprint.base.distance(model.at) < within_mm)
    }

    /// From 0 to 1, how plainly something has happened where the ship last stood.
    pub fn disturbance(&self) -> f64 {
        self.origin_changed.map_or(0.0, |share| 1.0 - sameness(Some(share)))
    }

    /// What the ground says against the ship's having left the place where it last stood.
    pub fn leaving_cost(&self) -> f64 {
        PRIORS.left_unchanged_ground * sameness(self.origin_changed)
    }

    /// What the ground says against the ship's now standing at `model`.
    fn change_cost(&self, model: Estimate, footprint: Footprint) -> f64 {
        match self.last_known {
            Some(last) if !self.is_where_it_last_stood(model) && self.models == 1 => {
                let destination = self.tracker.changed(footprint, last.moment);
                self.leaving_cost() + PRIORS.came_to_unchanged_ground * sameness(destination)
            }
            _ => 0.0,
        }
    }

    /// The cost of the ship's standing at `model` with no stand found there. `foot` is the counter beneath it.
    fn stand_miss(&self, model: Estimate, foot: Option<usize>) -> f64 {
        let at = model.at;
        let footprint = self.tracker.footprint_at(at);
        let by_ground = self.change_cost(model, footprint);
        if self.tracker.out_of_sight(at) {
            return by_ground + PRIORS.out_of_sight;
        }
        let mut usual = cost_of(1.0 - self.appearance.stand_shows);
        usual += PRIORS.wing_mate_missed * (self.models.min(6) - 1) as f64;
        if self.others_near(at, PRIORS.crowded_mm).next().is_some() {
            usual = usual.min(PRIORS.stand_missed_in_a_crowd);
        }
        // A clear stand is all but invisible, and the counter beneath shows it well enough.
        if foot.is_some() && self.appearance.may_have_clear_stand() {
            usual = usual.min(PRIORS.clear_stand_missed);
        }
        // The stand that was last seen may have been measured well off the place that the game has.
        let vaguely = Estimate::new(at, 2.0 * model.sigma_mm.min(PRIORS.unseen_in_a_hex_mm));
        let Some(changed) = self.origin_changed.filter(|_| self.is_where_it_last_stood(vaguely)) else {
            let has_changed =
                |last: LastKnown| sameness(self.tracker.changed(footprint, last.moment).or(Some(0.0))) == 0.0;
            let leaves_a_trace = foot.is_some() && !self.has_marker
                || self.tracker.is_occupied(at)
                || self.last_known.is_some_and(has_changed);
            return by_ground + usual + if leaves_a_trace { 0.0 } else { PRIORS.no_trace };
        };
        let same = sameness(Some(changed));
        let may_have_no_stand =
            self.appearance.stand_shows < 0.5 || self.last_known.is_some_and(|last| last.basis == Basis::Assumed);
        let is_only_a_counter = foot.is_some() && may_have_no_stand && !self.has_marker;
        let vanished = match self.tracker.is_occupied(at) || is_only_a_counter {
            true => PRIORS.model_changed,
            false => PRIORS.model_taken,
        };
        (1.0 - same) * (usual + vanished)
    }

    /// The cost of a ship's having moved without a trace.
    pub fn unseen_cost(&self, reach_out_of_sight: bool) -> f64 {
        let marker = if self.has_marker { PRIORS.new_marker_unseen } else { 0.0 };
        let in_view = cost_of((1.0 - self.appearance.stand_shows) * (1.0 - self.appearance.foot_shows)) + marker;
        self.leaving_cost() + if reach_out_of_sight { PRIORS.moved_out_of_sight } else { in_view + PRIORS.no_trace }
    }

    /// The model at `place`, and the counter beneath it.
    pub fn ship_at(&self, place: &Place) -> Vec<Evidence> {
        let mut found: Vec<Evidence> =
            self.bodies(place.spot.at).iter().flat_map(|body| self.with_body(place, body)).collect();
        let model = place.model.unwrap_or(place.spot);
        let unseen = self.foot(&Evidence::default(), place.spot, self.appearance.foot_shows);
        found.extend(unseen.into_iter().map(|evidence| {
            let miss = self.stand_miss(model, evidence.piece_for(Role::Foot));
            evidence.costing(miss)
        }));
        found
    }

    /// The bow or the stern of a long hull can pass for a small ship of its own.
    fn may_be_a_hull_end(&self, stand: &Piece) -> bool {
        let [wider, reach] = PRIORS.hull_end_bases;
        self.stands(stand.spot.at, 2.0 * PRIORS.tether_mm).any(|(_, other)| {
            other.keeper.is_none_or(|keeper| keeper == self.ship)
                && !other.stray
                && other.base_mm() > wider * stand.base_mm()
                && other.spot.at.distance(stand.spot.at) < reach * other.base_mm()
        })
    }

    fn with_body(&self, place: &Place, body: &Body) -> Vec<Evidence> {
        let chance = self.body_chance(place, body) * self.appearance.stand_shows;
        if chance < 1e-5 {
            return Vec::new();
        }
        let stand = &self.tracker.pieces[body.stands[0]];
        let mates = PRIORS.wing_mate * (body.stands.len() - 1) as f64
            + PRIORS.wing_mate_missed * (self.models - body.stands.len()).min(5) as f64;
        let mut unlike = self.appearance.model_cost(stand);
        if stand.keeper == Some(self.ship) {
            unlike = unlike.min(0.0);
        }
        if self.is_where_it_last_stood(body.spot) {
            // A doubtful stand on ground that has changed may be what the ship has left behind.
            unlike += PRIORS.model_taken * self.disturbance() * (1.0 - stand.last_confidence());
        } else if stand.keeper.is_none() && self.may_be_a_hull_end(stand) {
            unlike += PRIORS.hull_end;
        }
        let evidence = Evidence {
            cost: cost_of(chance) + mates + unlike + self.change_cost(body.spot, stand.footprint),
            claims: body.stands.iter().map(|&piece| Claim { piece, role: Role::Stand }).collect(),
            model: Some(body.spot),
            ..Evidence::default()
        };
        let slack_mm = PRIORS.close_enough_mm + 1.5 * place.spot.sigma_mm.hypot(body.spot.sigma_mm);
        if !self.has_marker || body.spot.at.distance(place.spot.at) <= slack_mm {
            return self.foot(&evidence, place.spot.fused(body.spot), self.appearance.foot_shows);
        }
        // The model stands aside, so its counter shows unless something else covers it.
        let uncovered = 1.0 - (-self.counter_miss(place.spot.at, body.spot.at)).exp();
        let priced = |evidence: Evidence| {
            let too_late =
                evidence.piece_for(Role::Foot).is_some_and(|foot| self.tracker.pieces[foot].came_after(stand));
            evidence.costing(if too_late { PRIORS.foot_laid_late } else { 0.0 })
        };
        self.foot(&evidence, place.spot, uncovered.clamp(0.1, 0.97)).into_iter().map(priced).collect()
    }

    /// What a model leaves at `place` when it is lifted off the table.
    pub fn lifted_from(&self, place: &Place) -> Vec<Evidence> {
        let shows = if self.has_marker { PRIORS.uncovered_foot_shows } else { self.appearance.foot_shows };
        self.foot(&Evidence::default().costing(self.leaving_cost()), place.spot, shows)
    }

    fn foot(&self, so_far: &Evidence, at: Estimate, shows: f64) -> Vec<Evidence> {
        let seen = self.counters(at.at, PRIORS.close_enough_mm + 2.5 * at.sigma_mm).map(|(index, piece, colour)| {
            let cost = colour + cost_of(shows * Scatter::Stacked.between(at, piece.spot));
            let foot = Some(piece.spot).filter(|_| colour < PRIORS.wrong_colour);
            Evidence { foot, ..so_far.claiming(index, Role::Foot, cost) }
        });
        let miss = if self.tracker.out_of_sight(at.at) { 0.0 } else { cost_of(1.0 - shows) };
        seen.chain([so_far.clone().costing(miss)]).collect()
    }
}
