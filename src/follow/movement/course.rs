//! One ship's move, between the game and the table: where it may end, and where its marker then goes.

use std::cell::RefCell;

use crate::follow::priors::Priors;
use crate::follow::probability::Estimate;
use crate::geometry::{Grid, Position, TablePoint, TableVector};
use crate::rules::{Length, Markers, Order, Ship, State, Turn};

/// Where one ship's pieces really lie, as far as that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PiecePlaces {
    /// Where the counter beneath the ship lies.
    pub spot: Estimate,
    /// Where the model was last seen.
    pub model: Option<Estimate>,
    /// Where the ship's drift marker was last seen.
    pub marker: Option<Estimate>,
    /// Where that marker lies if it was taped, which matters for as long as it has not been seen.
    pub taped: Option<Estimate>,
}

impl PiecePlaces {
    pub fn bare(spot: Estimate) -> Self {
        Self { spot, model: None, marker: None, taped: None }
    }
}

/// What a place on the table means in the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    pub to: Position,
    /// The cost of a ship's choosing this place, and of its marker's lying where it does.
    pub cost: f64,
    /// On the grid, the next likeliest hex.
    pub second: Option<Position>,
    /// The chance that the players would not accept `to` for this place.
    pub risk: f64,
}

pub struct Course<'a> {
    pub turn: &'a Turn,
    pub grid: Grid,
    /// The ship before this move.
    pub ship: Ship,
    /// Where its pieces really lie, which is seldom quite where the game has them.
    pub start: PiecePlaces,
    /// Where it would end if it took the same thrust as each ship that it flies beside, of those that have moved.
    pub in_formation: Vec<Position>,
    /// Where the game has this move end. Of two hexes that would both do, that one is kept.
    pub announced: Option<Position>,
    /// So many hexes are added to its thrust if its velocity is only a guess.
    pub slack_hexes: u32,
    pub priors: &'static Priors,
    /// Those that have been worked out, since many hypotheses differ only in other pieces.
    pub landings: RefCell<Vec<(Estimate, Option<Estimate>, Landing)>>,
}

/// Whether a ship's drift marker is a counter on the table.
pub fn has_marker(turn: &Turn, ship: &Ship) -> bool {
    turn.rules().markers_of(ship.profile.kind) == Markers::Physical
}

/// Whether a ship that coasts stays where it is, so that its move cannot be seen.
pub fn is_at_rest(state: &State) -> bool {
    (state.marker() - state.at).tape_length() < Position::ONE / 6
}

impl Course<'_> {
    pub fn has_marker(&self) -> bool {
        has_marker(self.turn, &self.ship)
    }

    pub fn allows(&self, to: Position) -> bool {
        let needs = self.turn.rules().length(to - self.ship.start.marker());
        // The first test is only a quick way to the same answer as the rules'.
        needs.0 <= Length::of_hexes(self.thrust_hexes()).0 + self.turn.rules().grace().0
            && (self.slack_hexes > 0 || self.turn.check_reach(&self.ship, to).is_ok())
    }

    /// The state in which a move to `to` ends, unless that is beyond the limits of any game.
    pub fn end(&self, to: Position, marker: Option<Position>) -> Option<State> {
        Some(self.turn.plan(&self.ship, &Order { marker, ..Order::to(to).overruled() }).ok()?.end)
    }

    /// Where the old drift marker belongs.
    pub fn drift_target(&self) -> TablePoint {
        self.grid.point_of(self.ship.start.marker())
    }

    /// Where the old drift marker lies.
    pub fn drift(&self) -> Estimate {
        self.start.marker.unwrap_or(Estimate::new(self.drift_target(), 3.0))
    }

    /// Every place where the old drift marker may lie.
    pub fn drifts(&self) -> impl Iterator<Item = Estimate> {
        let taped = self
            .start
            .taped
            .filter(|taped| self.start.marker.is_none() && taped.at.distance(self.drift_target()) > 6.0);
        [Some(self.drift()), taped].into_iter().flatten()
    }

    pub fn thrust_hexes(&self) -> u32 {
        self.turn.thrust_available(&self.ship) + self.slack_hexes
    }

    pub fn thrust_mm(&self) -> f64 {
        f64::from(self.thrust_hexes()) * self.grid.hex_mm
    }

    /// No move that could be read ends farther than this from the old marker.
    pub fn farthest_mm(&self) -> f64 {
        self.thrust_mm() + 2.5 * self.grid.hex_mm
    }

    /// How far gravity shifts the new marker of a move to `to`.
    fn pull(&self, to: Position) -> TableVector {
        self.grid.vector_of(self.turn.pull_on(self.ship.profile.kind, self.ship.start.at, to).into())
    }

    /// Where the game puts the new marker.
    pub fn target(&self, to: Position) -> TablePoint {
        self.grid.point_of(to + (to - self.ship.start.at)) + self.pull(to)
    }

    /// Where a tape puts the new marker.
    pub fn taped(&self, place: Estimate, to: Position) -> Estimate {
        let at = self.start.spot.at.towards(place.at, 2.0) + self.pull(to);
        Estimate::new(at, (2.0 * place.sigma_mm).hypot(self.start.spot.sigma_mm.min(3.0)))
    }

    /// Where a ship stands if this is its new marker.
    pub fn halfway_to(&self, marker: Estimate) -> Estimate {
        let middle = self.start.spot.at.towards(marker.at, 0.5);
        Estimate::new(
            middle - self.pull(self.grid.position_at(middle)) * 0.5,
            (marker.sigma_mm.hypot(self.start.spot.sigma_mm) / 2.0).hypot(1.7),
        )
    }
}
