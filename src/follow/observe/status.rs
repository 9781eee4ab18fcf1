//! The one word that is always on show about what the camera is doing.

use super::groups::touching_groups;
use super::timer::Timer;
use crate::geometry::TableVector;
use crate::sighting::{ColourFault, Focus, Footing, Ground, GroundMap, Sighting};

/// A hand covers at least this much.
const HAND_MM2: f64 = 2500.0;
/// No hand moves more than this share of the table.
const HAND_COVERS_SHARE: f64 = 0.8;
/// An arm comes at least this near to the edge of what is seen.
const ARM_GAP_MM: f64 = 30.0;
/// What has covered the table for this long is part of it.
const FIXTURE_SECS: f64 = 20.0;
/// A knock is shown for this long.
const KNOCK_SHOWN_SECS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Watching,
    HandOverTable,
    /// The camera moved a moment ago, and the table was found again.
    CameraMoved,
    /// The table cannot be found in the picture, so no move is read.
    TableLost,
    /// The picture is shaken or out of focus, so no move is sure.
    Blurred,
    PoorColours(ColourFault),
    Unsure,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Clarity {
    #[default]
    Sharp,
    Blurred,
    Lost,
}

#[derive(Default)]
pub struct ViewMonitor {
    picture: Clarity,
    colour_fault: Option<ColourFault>,
    knock_secs: Option<f64>,
    now_secs: f64,
    /// How long something the size of a hand has been moving, and how long one has lain over the table.
    moving: Timer,
    covered: Timer,
    /// How much reaches in over the edge even when nobody does, such as glare or a box.
    always_covered_mm2: Option<f64>,
}

impl ViewMonitor {
    pub fn note(&mut self, sighting: &Sighting, time_secs: f64) {
        self.now_secs = time_secs;
        self.picture = match (sighting.footing, sighting.focus) {
            (Footing::Lost, _) => return self.picture = Clarity::Lost,
            (_, Focus::Blurred) => Clarity::Blurred,
            (_, Focus::Sharp) => Clarity::Sharp,
        };
        self.colour_fault = sighting.colour_fault;
        if sighting.footing == Footing::Realigned {
            self.knock_secs = Some(time_secs);
        }
        // When most of the table moves at once, it is the camera or the light that has.
        let is_local = sighting.ground.share(Ground::Moving) < HAND_COVERS_SHARE;
        self.moving.note(is_local && reaching_in_mm2(&sighting.ground, Ground::Moving) >= HAND_MM2, time_secs);
        if self.moving.is_running() || !is_local {
            return;
        }
        let covered_mm2 = reaching_in_mm2(&sighting.ground, Ground::Hidden);
        let usual = if self.covered.has_lasted(FIXTURE_SECS) { None } else { self.always_covered_mm2 };
        let usual = *self.always_covered_mm2.insert(usual.map_or(covered_mm2, |usual| usual.min(covered_mm2)));
        self.covered.note(covered_mm2 >= usual + HAND_MM2, time_secs);
    }

    pub fn linger(&mut self, time_secs: f64) {
        self.now_secs = time_secs;
        self.covered.note(self.covered.is_running(), time_secs);
    }

    pub fn sees_a_hand(&self) -> bool {
        self.moving.is_running() || self.covered.is_running() && !self.covered.has_lasted(FIXTURE_SECS)
    }

    pub fn watch(&self, asking: bool) -> Watch {
        match self.picture {
            Clarity::Lost => Watch::TableLost,
            _ if self.knock_secs.is_some_and(|knock| self.now_secs - knock < KNOCK_SHOWN_SECS) => Watch::CameraMoved,
            Clarity::Blurred => Watch::Blurred,
            _ if self.sees_a_hand() => Watch::HandOverTable,
            _ if asking => Watch::Unsure,
            _ => self.colour_fault.map_or(Watch::Watching, Watch::PoorColours),
        }
    }
}

/// The area of such ground that is joined to the edge of what the camera sees. A hand has an arm, and a hull has none.
fn reaching_in_mm2(map: &GroundMap, wanted: Ground) -> f64 {
    let cells: Vec<[u16; 2]> =
        map.cells().filter(|(_, ground)| *ground == wanted).map(|(at, _)| GroundMap::cell_at(at)).collect();
    let step = ARM_GAP_MM;
    let ways = [(step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)].map(|(x, y)| TableVector::new(x, y));
    let joined = touching_groups(&cells)
        .into_iter()
        .filter(|group| group.iter().any(|at| ways.iter().any(|way| map.at(*at + *way) == Ground::OutOfView)));
    joined.map(|group| group.len() as f64 * GroundMap::CELL_MM.powi(2)).sum()
}
