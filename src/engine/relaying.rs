//! Shifting the whole battle, and leading the players as they lay it out again.

use crate::geometry::{HexVector, Mat, Offset, Position, TablePoint, TableVector, Units};
use crate::overlay::{Ink, Overlay, Pen, Rank, SHIP_RADIUS_MM, Symbol};
use crate::rules::{Feature, Markers, Ship, Turn};

/// How far the players have got with moving the pieces after a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relaying {
    pub by: HexVector,
    /// The terrain comes first if there is any, and then each ship.
    pub stage: usize,
}

/// The shift that brings the ships and their markers to the middle of the mat, unless they are there.
pub fn centring_shift(turn: &Turn, mat: &Mat) -> Option<HexVector> {
    let points = turn.ships().flat_map(|ship| [ship.at(), ship.marker()]).map(|place| mat.grid.point_of(place));
    let corner =
        |pick: fn(f64, f64) -> f64| points.clone().reduce(|a, b| TablePoint::new(pick(a.x, b.x), pick(a.y, b.y)));
    let middle = corner(f64::min)?.towards(corner(f64::max)?, 0.5);
    Some(mat.grid.offset_of(mat.size.centre() - middle).hexes()).filter(|by| *by != HexVector::ZERO)
}

/// Such as "12 in to the left and 3½ in towards the top".
pub fn shift_in_words(by: HexVector, mat: &Mat, units: Units) -> String {
    let TableVector { x, y } = mat.grid.vector_of(by.into());
    let parts = [(x, ["to the left", "to the right"]), (y, ["towards the top", "towards the bottom"])];
    let moving = parts.into_iter().filter(|(mm, _)| mm.abs() >= 1.0);
    let told = moving.map(|(mm, ways)| format!("{} {}", units.show(mm.abs()), ways[usize::from(mm > 0.0)]));
    told.collect::<Vec<_>>().join(" and ")
}

pub fn has_marker_to_lay(turn: &Turn, ship: &Ship) -> bool {
    turn.rules().markers_of(ship.profile.kind) == Markers::Physical && ship.marker() != ship.at()
}

impl Relaying {
    /// `None` stands for the terrain. The foremost ships go first, so that none is put where another still stands.
    pub fn stages(self, turn: &Turn) -> Vec<Option<&Ship>> {
        let mut ships: Vec<&Ship> = turn.ships().collect();
        ships.sort_by_key(|ship| -(ship.at() - Position::default()).double_dot(self.by.into()));
        let terrain = (!turn.terrain().is_empty()).then_some(None);
        terrain.into_iter().chain(ships.into_iter().map(Some)).collect()
    }

    /// An arrow from where each piece of this stage lies to where it belongs.
    pub fn draw(self, overlay: &mut Overlay, turn: &Turn, mat: &Mat) {
        let grid = &mat.grid;
        let mut lead = |to: Position, text: Option<&str>| {
            let [from, to] = [to + -Offset::from(self.by), to].map(|place| grid.point_of(place));
            overlay.arrow(from, to, Pen::bold(Ink::Accent).dashed());
            overlay.symbol(Symbol::Target, to, 1.6 * SHIP_RADIUS_MM, Ink::Accent);
            if let Some(text) = text {
                overlay.label(to, text, Ink::Accent, Rank::Focus);
            }
        };
        match self.stages(turn).get(self.stage) {
            Some(Some(ship)) => {
                lead(ship.at(), Some("the ship here"));
                if has_marker_to_lay(turn, ship) {
                    lead(ship.marker(), Some("its marker here"));
                }
            }
            Some(None) => {
                let terrain = turn.terrain();
                let painted = [Feature::Rock, Feature::Dust].map(|feature| terrain.hexes_of(feature).first().copied());
                let samples = terrain.planets.iter().map(|planet| planet.centre).chain(painted.into_iter().flatten());
                samples.for_each(|hex| lead(hex.into(), None));
            }
            None => {}
        }
    }
}
