//! What one ship may be doing, and what that leaves on the table.

use crate::follow::movement::course::Place;
use crate::follow::priors::PRIORS;
use crate::follow::probability::Estimate;
use crate::geometry::{Position, TablePoint};

/// Which of a ship's moves a hypothesis belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    ThisTurn,
    NextTurn,
}

/// How far a move has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Where it began the turn.
    Rest,
    /// A thrust counter is down.
    Aiming,
    /// The ship is on its thrust counter, and the new marker is not yet down.
    Shifted,
    Done,
    /// It has left, and nothing shows where to.
    Gone,
}

/// What makes two hypotheses the same from one look to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub leg: Leg,
    pub stage: Stage,
    /// Whether the model is off the table.
    pub lifted: bool,
    /// Where the move ends, or begins for a ship that is not on its way.
    pub to: Position,
    pub place: Place,
    /// Where the model was seen at that look.
    pub model: Option<TablePoint>,
}

impl Key {
    pub fn new(leg: Leg, stage: Stage, to: Position, place: Place) -> Self {
        Self { leg, stage, lifted: false, to, place, model: None }
    }

    pub fn same_place(&self, other: &Self) -> bool {
        let blur_mm = self.place.spot.sigma_mm.max(other.place.spot.sigma_mm).clamp(1.0, 7.0) - 1.0;
        self.leg == other.leg && (self.to == other.to || self.at().distance(other.at()) < PRIORS.one_place_mm + blur_mm)
    }

    /// Whether both take the same stand for the ship, wherever they put its true place.
    pub fn same_model(&self, other: &Self) -> bool {
        self.leg == other.leg && self.model.zip(other.model).is_some_and(|(a, b)| a.distance(b) < PRIORS.one_place_mm)
    }

    pub fn same(&self, other: &Self) -> bool {
        self.stage == other.stage && self.lifted == other.lifted && self.same_place(other)
    }

    /// Whether both would leave the game the same.
    pub fn same_outcome(&self, other: &Self) -> bool {
        match (self.has_moved(), other.has_moved()) {
            (true, true) => self.same_place(other),
            (false, false) => self.leg == other.leg && (self.stage == Stage::Gone) == (other.stage == Stage::Gone),
            // Aiming for the next turn leaves this turn's move as it is.
            (true, false) => self.leg == Leg::ThisTurn && other.leg == Leg::NextTurn && self.stage == Stage::Done,
            (false, true) => other.same_outcome(self),
        }
    }

    /// Whether the players would take both for the same reading.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.lifted == other.lifted && self.same_outcome(other)
    }

    pub fn has_moved(&self) -> bool {
        matches!(self.stage, Stage::Shifted | Stage::Done)
    }

    pub fn has_destination(&self) -> bool {
        self.has_moved() || self.stage == Stage::Aiming
    }

    pub fn at(&self) -> TablePoint {
        self.place.spot.at
    }
}

/// What a hypothesis takes a piece for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Stand,
    /// The counter under the ship.
    Foot,
    Marker,
    ThrustCounter,
    /// A counter from before the move that was left lying.
    Litter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    /// Its index among the pieces on the table.
    pub piece: usize,
    pub role: Role,
}

/// The pieces that a hypothesis takes for its own, and what it costs to.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub cost: f64,
    pub claims: Vec<Claim>,
    pub model: Option<Estimate>,
    /// The counter under the ship, where it shows.
    pub foot: Option<Estimate>,
    pub marker: Option<Estimate>,
    /// Whether the marker should be in plain view, and is not.
    pub marker_awaited: bool,
}

impl Evidence {
    pub fn costing(mut self, cost: f64) -> Self {
        self.cost += cost;
        self
    }

    pub fn claiming(&self, piece: usize, role: Role, cost: f64) -> Self {
        let mut evidence = self.clone().costing(cost);
        evidence.claims.push(Claim { piece, role });
        evidence
    }

    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.claims.iter().map(|claim| claim.piece)
    }

    pub fn has_claimed(&self, piece: usize) -> bool {
        self.pieces().any(|claimed| claimed == piece)
    }

    /// The first piece that is taken for `role`. Only a wing has several stands.
    pub fn piece_for(&self, role: Role) -> Option<usize> {
        self.claims.iter().find(|claim| claim.role == role).map(|claim| claim.piece)
    }

    pub fn own_pieces_unseen(&self) -> bool {
        self.ship_piece().is_none() && self.marker.is_none()
    }

    /// The piece that shows where the ship stands.
    pub fn ship_piece(&self) -> Option<usize> {
        self.piece_for(Role::Stand).or(self.piece_for(Role::Foot))
    }
}

#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub key: Key,
    pub evidence: Evidence,
    /// Where the marker is looked for.
    pub marker_aim: Option<TablePoint>,
    /// Where a tape would have put the new marker.
    pub taped: Option<Estimate>,
    /// The part of the cost that pays for choosing this destination among all those in reach.
    pub place_cost: f64,
    /// Another hex that this may be, because its place is too poorly measured to tell.
    pub other_hex: Option<Position>,
    /// How much more that next likeliest hex costs, whether or not it is in doubt.
    pub snap_margin: f64,
    /// Whether the place is too poorly measured to go by.
    pub shaky: bool,
    /// The cost of coming to this hypothesis from what was believed at the last look.
    pub entry: f64,
    /// How much more the best reading of the whole table costs with this hypothesis than without.
    pub margin: f64,
}

impl Hypothesis {
    pub fn new(key: Key, evidence: Evidence) -> Self {
        let (place_cost, entry, margin) = (0.0, 0.0, 0.0);
        let key = Key { model: evidence.model.map(|model| model.at), ..key };
        Self {
            key,
            evidence,
            marker_aim: None,
            taped: None,
            place_cost,
            other_hex: None,
            shaky: false,
            snap_margin: f64::INFINITY,
            entry,
            margin,
        }
    }

    /// The places where a hand would spoil this reading.
    pub fn spots(&self) -> impl Iterator<Item = TablePoint> {
        [Some(self.key.at()), self.evidence.model.map(|model| model.at), self.marker_aim].into_iter().flatten()
    }

    /// The pieces that are beyond dispute if the hypothesis is: not litter, and not a thrust counter, which may be anyone's.
    pub fn own_pieces(&self) -> impl Iterator<Item = usize> {
        let firm =
            self.evidence.claims.iter().filter(|claim| !matches!(claim.role, Role::ThrustCounter | Role::Litter));
        firm.map(|claim| claim.piece)
    }

    /// How well this look measures the ship's place. A new marker measures it a second time.
    pub fn measured_within_mm(&self) -> f64 {
        let place = self.seen_place().spot;
        let marked = self.evidence.marker.and(self.taped).is_some();
        if marked { place.fused(Estimate::new(place.at, PRIORS.by_marker_mm)).sigma_mm } else { place.sigma_mm }
    }

    /// The pieces as they lie now, or as they were last seen.
    pub fn seen_place(&self) -> Place {
        let Place { spot, model, marker, .. } = self.key.place;
        // A model that is well off the place may be standing aside, and so does not measure it.
        let sharper = [(self.evidence.foot, 3.3), (self.evidence.model, 2.5)].into_iter().find_map(|(seen, sigmas)| {
            seen.filter(|seen| {
                seen.sigma_mm < 0.7 * spot.sigma_mm && seen.at.distance(spot.at) < sigmas * spot.sigma_mm
            })
        });
        Place {
            spot: sharper.unwrap_or(spot),
            model: self.evidence.model.or(model),
            marker: self.evidence.marker.or(marker),
            taped: self.taped.or(self.key.place.taped),
        }
    }
}
