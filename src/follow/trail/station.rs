//! One place where a ship has stood, linked to the one before.

use std::sync::Arc;

use crate::follow::lengths::ONE_PLACE_MM;
use crate::follow::movement::course::PiecePlaces;
use crate::follow::observe::changes::{Footprint, Moment};
use crate::follow::observe::piece::{PieceId, Stamp};
use crate::follow::probability::Estimate;
use crate::geometry::{Grid, Position, TablePoint};
use crate::rules::State;

/// The standard deviation of a piece that has not been seen, which may lie anywhere in its hex.
pub const IN_ITS_HEX_MM: f64 = 6.0;
/// The same where its place was given by tape.
const BY_TAPE_MM: f64 = 3.5;

/// How a ship came to a station.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The game had it there when the trail was begun.
    Given,
    Moved,
    /// It stopped, or stayed at rest.
    Stayed,
    /// It is worked out or guessed to have moved there, with nothing seen of it.
    Unseen,
    /// It is there, and no move explains that.
    Displaced,
}

/// A piece that a trail explains, with the turn of the station that it belongs to.
#[derive(Clone, Copy, Debug)]
pub struct PieceClaim {
    pub piece: PieceId,
    pub turn: u32,
}

/// The pieces that are taken for a ship's own at one station. They may have been taken up since.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnPieces {
    /// Only a wing has several.
    pub stands: Vec<PieceId>,
    /// The counter under the ship.
    pub foot: Option<PieceId>,
    pub marker: Option<PieceId>,
}

/// The costs of a station that a later sighting may still change.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenCosts {
    /// Of choosing this place, and of the marker's lying where it does.
    pub landing: f64,
    /// What the changes of the ground say against the move.
    pub travel: f64,
    /// The most that not finding the model has cost since it was last found, and the same for the marker.
    pub model_miss: f64,
    pub marker_miss: f64,
}

#[derive(Clone, Debug)]
pub struct Station {
    pub before: Option<Arc<Station>>,
    /// The turn whose move ended here. A ship's starting place belongs to the turn before its first.
    pub turn: u32,
    /// What the game has if this is true.
    pub state: State,
    pub way: Way,
    pub place: PiecePlaces,
    pub own: OwnPieces,
    /// Those of the whole trail.
    pub claims: Vec<PieceClaim>,
    /// The costs of the whole trail that are no longer open.
    pub paid: f64,
    pub open: OpenCosts,
    /// When its ground first said plainly that it had left, and what it costs to say otherwise. That outlasts a change
    /// of lamps, which wipes the changes.
    pub vacated: Option<(Stamp, f64)>,
    pub arrived: Stamp,
    /// The last sighting that showed the ship here, or showed its ground as it was then.
    pub seen: Moment,
    pub footprint: Footprint,
    /// The chance that the players would not accept this place for where the pieces lie.
    pub risk: f64,
    /// Whether this is only the next likeliest hex for where the pieces lie.
    pub is_second_hex: bool,
    /// Whether the ground changed here as the ship came, and something shows there.
    pub is_traced: bool,
    /// Whether the detector has been confident of its stand.
    pub is_plain: bool,
    /// Whether nothing solid showed here, though the ship was believed to be here.
    pub is_flat: bool,
    /// Whether it took the same thrust as a ship that it flies beside.
    pub keeps_formation: bool,
    /// Whether a sharp picture has shown it.
    pub is_sharp: bool,
    /// Whether its velocity is a guess, since neither its last place nor its marker was seen.
    pub is_loose: bool,
}

impl Station {
    /// Where the game has a ship whose pieces have not been seen.
    pub fn given(turn: u32, state: State, grid: Grid) -> Self {
        let sigma_mm = if state.at == state.at.snapped() { IN_ITS_HEX_MM } else { BY_TAPE_MM };
        let at = grid.point_of(state.at);
        Self {
            before: None,
            turn,
            state,
            way: Way::Given,
            place: PiecePlaces::bare(Estimate::new(at, sigma_mm)),
            own: OwnPieces::default(),
            claims: Vec::new(),
            paid: 0.0,
            open: OpenCosts::default(),
            vacated: None,
            arrived: Stamp::default(),
            seen: Moment::default(),
            footprint: Footprint::flat(at),
            risk: 0.0,
            is_second_hex: false,
            is_traced: false,
            is_plain: false,
            is_flat: false,
            keeps_formation: false,
            is_sharp: false,
            is_loose: false,
        }
    }

    /// The cost of the whole trail, before the gains of its pieces.
    pub fn cost(&self) -> f64 {
        let OpenCosts { landing, travel, model_miss, marker_miss } = self.open;
        self.paid + landing + travel + model_miss + marker_miss
    }

    pub fn claim(&mut self, piece: PieceId) {
        if !self.has_claimed(piece) {
            self.claims.push(PieceClaim { piece, turn: self.turn });
        }
    }

    pub fn has_claimed(&self, piece: PieceId) -> bool {
        self.claims.iter().any(|claim| claim.piece == piece)
    }

    /// This station and those before it, the latest first.
    pub fn trail(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |station| station.before.as_deref())
    }

    /// The station where the ship ended this turn, if the trail has got so far.
    pub fn in_turn(&self, turn: u32) -> Option<&Self> {
        self.trail().take_while(|station| station.turn >= turn).find(|station| station.turn == turn)
    }

    /// The station before this one, if the ship was seen to move from there to here.
    pub fn moved_from(&self) -> Option<&Arc<Self>> {
        if self.way == Way::Moved { self.before.as_ref() } else { None }
    }

    /// The last station to which the ship was carried. It has stayed there since.
    pub fn last_arrival(&self) -> &Self {
        self.trail().find(|station| station.way != Way::Stayed).unwrap_or(self)
    }

    /// Whether the model, or the counter beneath it, has been seen here.
    pub fn is_shown(&self) -> bool {
        !self.own.stands.is_empty() || self.own.foot.is_some()
    }

    /// Where the model stands, which in a crowd may be aside from its true place.
    pub fn model_at(&self) -> TablePoint {
        self.place.model.unwrap_or(self.place.spot).at
    }

    /// Whether the two are readings of the same place on the table.
    pub fn same_spot(&self, other: &Self) -> bool {
        self.place.spot.at.distance(other.place.spot.at) < ONE_PLACE_MM
    }
}

/// Whether two places are the same hex, or by tape the same within the error of measuring.
pub fn same_place(a: Position, b: Position) -> bool {
    (a - b).tape_length() < Position::ONE / 5
}
