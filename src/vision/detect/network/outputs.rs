//! Reads the network's answers: what covers each spot, and the things that the spots vote for.

use std::f64::consts::PI;

use super::features::{Features, places};
use super::layers::ANSWERS;
use super::slots::Slots;
use super::tiles::{SPOT_CELLS, TILE_CELLS, TileSet};
use crate::geometry::{TablePoint, TableVector};
use crate::vision::detect::coarse::overview::Cells;
use crate::vision::detect::numbers::{chance, larger};
use crate::vision::detect::scene::Scene;
use crate::vision::detect::settings::WORTH_A_DOUBT;

/// Each spot's answer begins with a run for each [`Sought`] thing, and ends with the log odds of each [`Cover`].
const FIRST_COVER: usize = 20;
const COVERS: usize = 7;
/// A spot less sure than this, in log odds, has no vote.
const LEAST_VOTE: f32 = -2.5;

/// What the camera sees at a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Mat,
    Counter,
    Ship,
    Terrain,
    /// A die, a token or the like.
    SmallThing,
    /// A record card, a tape or a drink.
    LargeThing,
    Arm,
}

/// The share of a spot that each [`Cover`] is expected to take.
#[derive(Clone, Copy, Debug)]
pub struct Covers([f32; COVERS]);

impl Covers {
    fn of_answer(answer: &[f32; ANSWERS]) -> Self {
        let logits = &answer[FIRST_COVER..][..COVERS];
        let most = logits.iter().copied().fold(f32::MIN, larger);
        // Most are negligible, and an exponential is slow.
        let weight = |below: f32| if below < -7.0 { 0.0 } else { below.exp() };
        let mut shares = [0.0; COVERS];
        shares.iter_mut().zip(logits).for_each(|(share, logit)| *share = weight(logit - most));
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        Self(shares)
    }

    pub fn of(self, covers: &[Cover]) -> f32 {
        covers.iter().map(|cover| self.0[*cover as usize]).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    Ship,
    Counter,
    Terrain,
}

impl Sought {
    /// Its part of an answer: the log odds that one is near, the way to it in spots, and then its details.
    fn channels(self) -> std::ops::Range<usize> {
        match self {
            Self::Ship => 0..5,
            Self::Counter => 5..8,
            Self::Terrain => 8..FIRST_COVER,
        }
    }

    /// Votes this many cells from one with these details are for the same thing. Those for a large base scatter most.
    fn agreement_cells(self, details: &[f32]) -> f64 {
        match self {
            Self::Ship => (0.55 * base_cells(details)).max(4.0),
            Self::Counter => 3.0,
            Self::Terrain => 7.0,
        }
    }

    /// Spots this near one are taught to vote for it, as in `scripts/train/network/examples.py`.
    fn reach_cells(self, details: &[f32]) -> f64 {
        match self {
            Self::Ship => (0.42 * base_cells(details)).clamp(4.6, 10.0),
            Self::Counter => 3.2,
            Self::Terrain => 6.0,
        }
    }

    /// How much a vote counts in placing the thing.
    fn weight(self, vote: &Vote) -> f32 {
        let miss = if self == Self::Ship { expected_miss_cells(vote.details) as f32 } else { 1.0 };
        (vote.chance / miss).powi(2)
    }

    /// How many spots should be sure of one: about half of those that were taught to vote for it.
    fn quorum(self) -> usize {
        match self {
            Self::Counter => 1,
            Self::Ship | Self::Terrain => 3,
        }
    }
}

/// The width of the base that a ship's details describe.
pub fn base_cells(details: &[f32]) -> f64 {
    12.0 * f64::from(details[1].exp())
}

/// How far the network expects to be out in placing the ship that these details describe.
pub fn expected_miss_cells(details: &[f32]) -> f64 {
    f64::from(details[0].exp()) * SPOT_CELLS as f64
}

/// Something that the spots agree on.
#[derive(Clone, Debug)]
pub struct Find {
    pub at: TablePoint,
    pub confidence: f32,
    /// The sum of the voters' chances, over the number of spots that should vote for such a thing.
    pub turnout: f32,
    /// How far the votes lie from `at`, as a standard deviation along each axis.
    pub scatter_mm: f64,
    /// The voters' mean for each further channel.
    pub details: Vec<f32>,
}

struct Vote<'a> {
    at: TablePoint,
    chance: f32,
    details: &'a [f32],
}

pub struct Outputs<'a> {
    pub cells: Cells,
    pub(super) active: &'a TileSet,
    pub(super) slots: &'a Slots,
    pub(super) answers: &'a Features<2, ANSWERS, f32>,
}

impl Outputs<'_> {
    #[inline(always)]
    fn answer(&self, index: usize) -> Option<&[f32; ANSWERS]> {
        let [x, y] = self.cells.column_and_row(index);
        self.active
            .contains([x / TILE_CELLS, y / TILE_CELLS])
            .then(|| self.answers.at(self.slots, [x / SPOT_CELLS, y / SPOT_CELLS]))
    }

    /// What covers the spot that holds a cell, or `None` where the network did not look.
    #[inline(always)]
    pub fn covers(&self, index: usize) -> Option<Covers> {
        self.answer(index).map(Covers::of_answer)
    }

    /// The share of the spot at `point` that any of `covers` takes, which is none where the network did not look.
    pub fn share_at(&self, point: TablePoint, covers: &[Cover]) -> f32 {
        self.covers(self.cells.index(point)).map_or(0.0, |all| all.of(covers))
    }

    /// [`Self::share_at`] at six points on a circle.
    pub fn shares_round(&self, centre: TablePoint, radius_mm: f64, covers: &[Cover]) -> [f32; 6] {
        let height = 0.75_f64.sqrt();
        [(1.0, 0.0), (0.5, height), (-0.5, height), (-1.0, 0.0), (-0.5, -height), (0.5, -height)]
            .map(|(x, y)| self.share_at(centre + TableVector::new(x, y) * radius_mm, covers))
    }

    /// The tiles that were looked at, and that bear on the answers at `point`.
    pub fn tiles_round(&self, point: TablePoint) -> TileSet {
        let (mut tiles, [x, y]) = (TileSet::empty(self.cells), self.cells.column_and_row(self.cells.index(point)));
        self.active.near(&[[x / TILE_CELLS, y / TILE_CELLS]], |_| 4).into_iter().for_each(|tile| tiles.insert(tile));
        tiles
    }

    /// The log odds that a counter is centred at `point`, or `None` where the network did not look.
    pub fn counter_log_odds(&self, point: TablePoint) -> Option<f32> {
        Some(self.answer(self.cells.index(point))?[Sought::Counter.channels().start])
    }

    /// Those that are worth a doubt, likeliest first.
    pub fn finds_on_the_mat(&self, scene: &Scene, sought: Sought) -> Vec<Find> {
        let mut votes = self.votes(sought);
        votes.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let mut groups: Vec<(f64, Vec<Vote>)> = Vec::new();
        for vote in votes {
            let agrees = |(reach_mm, group): &&mut (f64, Vec<Vote>)| {
                (group[0].at - vote.at).dot(group[0].at - vote.at) < reach_mm * reach_mm
            };
            match groups.iter_mut().find(agrees) {
                Some((_, group)) => group.push(vote),
                None => groups.push((sought.agreement_cells(vote.details) * self.cells.cell_mm, vec![vote])),
            }
        }
        let mut finds: Vec<Find> = groups.iter().map(|(_, group)| agreed(group, sought)).collect();
        finds.retain(|find| find.confidence >= WORTH_A_DOUBT && scene.may_hold_a_piece(find.at));
        finds.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        finds
    }

    fn votes(&self, sought: Sought) -> Vec<Vote<'_>> {
        let (mut votes, channels) = (Vec::new(), sought.channels());
        for tile in self.active.iter() {
            for (spot, answer) in places::<2>(tile).zip(self.answers.block(self.slots, tile).as_flattened()) {
                let part = &answer[channels.clone()];
                if part[0] > LEAST_VOTE {
                    let place = |axis: usize| (spot[axis] as f64 + 0.5 + f64::from(part[1 + axis])) * SPOT_CELLS as f64;
                    let at = self.cells.point_between([place(0) - 0.5, place(1) - 0.5]);
                    votes.push(Vote { at, chance: chance(part[0]), details: &part[3..] });
                }
            }
        }
        votes
    }
}

/// `votes` come surest first.
fn agreed(votes: &[Vote], sought: Sought) -> Find {
    let (quorum, total) = (sought.quorum(), votes.iter().map(|vote| sought.weight(vote)).sum::<f32>());
    let share = |vote: &Vote| sought.weight(vote) / total;
    let shift = |sum: TableVector, vote: &Vote| sum + (vote.at - votes[0].at) * f64::from(share(vote));
    let detail = |channel: usize| votes.iter().map(|vote| vote.details[channel] * share(vote)).sum();
    let at = votes[0].at + votes.iter().fold(TableVector::default(), shift);
    let variance: f64 = votes.iter().map(|vote| (vote.at - at).dot(vote.at - at) * f64::from(share(vote))).sum();
    let details: Vec<f32> = (0..votes[0].details.len()).map(detail).collect();
    let voters = PI * (sought.reach_cells(&details) / SPOT_CELLS as f64).powi(2);
    Find {
        at,
        turnout: votes.iter().map(|vote| vote.chance).sum::<f32>() / voters as f32,
        scatter_mm: (variance / 2.0).sqrt(),
        confidence: votes.iter().take(quorum).map(|vote| vote.chance).sum::<f32>() / quorum as f32,
        details,
    }
}
