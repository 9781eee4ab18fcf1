//! What the detector makes of one picture.

use super::judge::{Hearing, Judge};
use super::settings::{NEAR_HEX_EDGE_MM, SURE_ENOUGH};
use crate::geometry::{Grid, TablePoint, View};
use crate::sighting::{Changes, ColourFault, Focus, Footing, GroundMap, SeenCounter, SeenStand, SeenTerrain, Sighting};

#[derive(Clone, Debug)]
pub struct Reading {
    pub view: View,
    /// As in the picture's alignment.
    pub spare_card: Option<usize>,
    /// Likeliest first, doubtful ones included.
    pub counters: Vec<FoundCounter>,
    /// Likeliest first, doubtful ones included.
    pub stands: Vec<SeenStand>,
    /// Likeliest first, doubtful ones included.
    pub terrain: Vec<SeenTerrain>,
    pub ground: GroundMap,
    pub colour_fault: Option<ColourFault>,
    /// Everything that got a closer look, whatever became of it.
    pub candidates: Vec<Candidate>,
    pub hearings: Vec<Hearing>,
}

impl Reading {
    pub fn sighting(&self, time_secs: f64, footing: Footing) -> Sighting {
        let counters = self.counters.iter().map(|counter| counter.seen).collect();
        let (stands, terrain) = (self.stands.clone(), self.terrain.clone());
        let (ground, eye) = (self.ground.clone(), self.view.eye);
        let (focus, colour_fault, changes) = (Focus::Sharp, self.colour_fault, Changes::Unknown);
        Sighting { time_secs, footing, counters, stands, terrain, ground, eye, focus, colour_fault, changes }
    }

    pub fn sure_counters(&self) -> impl Iterator<Item = &FoundCounter> {
        self.counters.iter().filter(|counter| counter.seen.confidence >= SURE_ENOUGH)
    }

    pub fn sure_stands(&self) -> impl Iterator<Item = &SeenStand> {
        self.stands.iter().filter(|stand| stand.confidence >= SURE_ENOUGH)
    }

    pub fn sure_terrain(&self) -> impl Iterator<Item = &SeenTerrain> {
        self.terrain.iter().filter(|piece| piece.confidence >= SURE_ENOUGH)
    }

    /// Where something was looked at and not reported, and why: once for each thing, by its likeliest candidate.
    pub fn turned_down(&self) -> impl Iterator<Item = (TablePoint, &'static str)> {
        const ONE_THING_MM: f64 = 20.0;
        let reported =
            self.sure_counters().map(|counter| counter.seen.at).chain(self.sure_stands().map(|stand| stand.at));
        let mut accounted: Vec<TablePoint> = reported.collect();
        let mut refused: Vec<&Candidate> =
            self.candidates.iter().filter(|each| each.confidence < SURE_ENOUGH).collect();
        refused.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        refused.retain(|each| {
            let is_new = accounted.iter().all(|other| other.distance(each.at) > ONE_THING_MM);
            accounted.extend(is_new.then_some(each.at));
            is_new
        });
        refused.into_iter().map(|each| (each.at, each.doubt(&self.hearings)))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FoundCounter {
    pub seen: SeenCounter,
    pub diameter_mm: f64,
    /// Its colour corrected for the light, which is what teaching stores.
    pub rgb: [u8; 3],
}

impl FoundCounter {
    /// Whether a small error would put it in another hex.
    pub fn is_near_hex_edge(&self, grid: &Grid) -> bool {
        grid.margin_mm(self.seen.at) < NEAR_HEX_EDGE_MM
    }
}

/// A place where a counter was looked for.
#[derive(Clone, Debug)]
pub struct Candidate {
    at: TablePoint,
    confidence: f32,
    grounds: Grounds,
}

#[derive(Clone, Copy, Debug)]
enum Grounds {
    Dismissed(&'static str),
    /// With the index of its hearing. The reason is slow to work out, and seldom wanted.
    Judged(&'static Judge, usize),
}

impl Candidate {
    pub(super) fn dismissed(at: TablePoint, reason: &'static str) -> Self {
        Self { at, confidence: 0.0, grounds: Grounds::Dismissed(reason) }
    }

    pub(super) fn judged(at: TablePoint, confidence: f32, judge: &'static Judge, hearing: usize) -> Self {
        Self { at, confidence, grounds: Grounds::Judged(judge, hearing) }
    }

    /// What speaks most against it, in a few words.
    fn doubt(&self, hearings: &[Hearing]) -> &'static str {
        match self.grounds {
            Grounds::Dismissed(reason) => reason,
            Grounds::Judged(judge, hearing) => judge.chief_doubt(&hearings[hearing].measures),
        }
    }
}
