//! Reading the whole table: every ship's hypotheses are weighed together, once for each turn that it may be.

use std::collections::BTreeMap;

use super::assign::{self, Bid, PieceValue};
use super::clock::TurnClock;
use crate::follow::observe::piece::{Piece, PieceId};
use crate::follow::observe::tracker::PieceTracker;
use crate::follow::priors::Priors;
use crate::follow::track::Track;
use crate::follow::trail::hypothesis::Hypothesis;
use crate::follow::trail::search::LastReading;
use crate::follow::trail::station::Way;
use crate::geometry::Grid;
use crate::rules::{Feature, Terrain};

/// A bound on the work of one sighting, which only a ship that is lost in a crowd comes near.
const MOST_BIDS: usize = 150;

pub(in crate::follow) struct TableReader<'a> {
    pub tracks: &'a [Track],
    pub tracker: &'a PieceTracker,
    pub last: &'a LastReading,
    pub terrain: &'a Terrain,
    pub grid: Grid,
    pub priors: &'a Priors,
}

pub(in crate::follow) struct TableReading {
    /// For each ship, those that are not hopeless, the likeliest first.
    pub hypotheses: Vec<Vec<Hypothesis>>,
    /// Those that are not hopeless, each with its margin, the likeliest first.
    pub clocks: Vec<(TurnClock, f64)>,
}

/// A hypothesis as a bid, with its cost if it wins all its pieces and if it keeps only those that are surely its own.
struct HopefulBid {
    bid: Bid,
    hope: f64,
    assured: f64,
}

impl TableReader<'_> {
    pub fn read(&self, listed: &[Vec<Hypothesis>], clocks: &[TurnClock]) -> TableReading {
        let (offers, values) = self.offers(listed);
        let has_begun = |clock: &&TurnClock| {
            let moves_in_it = |each: &Hypothesis| {
                each.last_turn() == clock.turn && (each.station.way == Way::Moved || each.station.turn < clock.turn)
            };
            clock.turn == clocks[0].turn || clock.is_over || listed.iter().flatten().any(moves_in_it)
        };
        let mut totals: Vec<Vec<f64>> = listed.iter().map(|hypotheses| vec![f64::INFINITY; hypotheses.len()]).collect();
        let (mut least, mut weighed) = (f64::INFINITY, Vec::new());
        for &clock in clocks.iter().filter(has_begun) {
            let entered: Vec<Vec<(usize, f64)>> = self
                .tracks
                .iter()
                .zip(listed)
                .zip(&offers)
                .map(|((track, listed), offers)| self.enter(clock, track, listed, offers))
                .collect();
            let least_hope = |(entered, offers): (&Vec<(usize, f64)>, &Vec<HopefulBid>)| {
                entered.iter().map(|(index, lag)| offers[*index].hope + lag).fold(f64::INFINITY, f64::min)
            };
            let at_best = clock.cost + entered.iter().zip(&offers).map(least_hope).sum::<f64>();
            if !at_best.is_finite() || at_best > least + self.priors.hopeless {
                continue;
            }
            let bids = |(entered, offers): (&Vec<(usize, f64)>, &Vec<HopefulBid>)| -> Vec<Bid> {
                entered
                    .iter()
                    .map(|(index, lag)| Bid {
                        cost: offers[*index].bid.cost + lag,
                        claims: offers[*index].bid.claims.clone(),
                    })
                    .collect()
            };
            let solution = assign::solve(
                &entered.iter().zip(&offers).map(bids).collect::<Vec<_>>(),
                &values,
                self.priors.hopeless,
            );
            let total = clock.cost + solution.total;
            for ((totals, entered), margins) in totals.iter_mut().zip(&entered).zip(&solution.margins) {
                for ((index, _), margin) in entered.iter().zip(margins) {
                    totals[*index] = totals[*index].min(total + margin);
                }
            }
            least = least.min(total);
            weighed.push((clock, total));
        }
        let ranked = |(hypotheses, totals): (&Vec<Hypothesis>, Vec<f64>)| {
            let hopeful = hypotheses.iter().zip(totals).filter(|(_, total)| total - least < self.priors.hopeless);
            let mut hypotheses: Vec<Hypothesis> =
                hopeful.map(|(each, total)| Hypothesis { margin: total - least, ..each.clone() }).collect();
            hypotheses.sort_by(|a, b| a.margin.total_cmp(&b.margin));
            hypotheses
        };
        weighed.iter_mut().for_each(|(_, total)| *total -= least);
        weighed.sort_by(|a, b| a.1.total_cmp(&b.1));
        TableReading { hypotheses: listed.iter().zip(totals).map(ranked).collect(), clocks: weighed }
    }

    fn offers(&self, listed: &[Vec<Hypothesis>]) -> (Vec<Vec<HopefulBid>>, Vec<PieceValue>) {
        let (mut numbers, mut values) = (BTreeMap::<PieceId, usize>::new(), Vec::new());
        let mut offers = Vec::new();
        for (track, hypotheses) in self.tracks.iter().zip(listed) {
            let mut offer = |hypothesis: &Hypothesis| {
                let (mut claims, mut hope, mut assured) = (Vec::new(), hypothesis.cost, hypothesis.cost);
                for id in hypothesis.pieces() {
                    let number = *numbers.entry(id).or_insert_with(|| {
                        values.push(
                            self.tracker
                                .piece(id)
                                .map_or(PieceValue { gain: 0.0, sharing: 0.0 }, |piece| self.value(piece)),
                        );
                        values.len() - 1
                    });
                    let PieceValue { gain, sharing } = values[number];
                    claims.push(number);
                    hope -= gain;
                    assured += if self.last.held.get(&id) == Some(&track.ship.id) { -gain } else { sharing };
                }
                HopefulBid { bid: Bid { cost: hypothesis.cost, claims }, hope, assured }
            };
            offers.push(hypotheses.iter().map(&mut offer).collect());
        }
        (offers, values)
    }

    /// What looks like a piece on a rock is more often the rock, unless it was seen to be laid there.
    fn value(&self, piece: &Piece) -> PieceValue {
        let hex = self.grid.hex_at(piece.spot.at);
        let on_terrain = self.terrain.feature_at(hex) == Some(Feature::Rock) || self.terrain.planet_at(hex).is_some();
        let doubt = if on_terrain && !piece.was_laid() { self.priors.on_a_rock } else { 0.0 };
        PieceValue { gain: (piece.gain(self.priors) - doubt).max(0.0), sharing: piece.sharing(self.priors) }
    }

    /// The hypotheses of one ship that have a hope under this clock, each with what the clock adds to it.
    fn enter(
        &self,
        clock: TurnClock,
        track: &Track,
        listed: &[Hypothesis],
        offers: &[HopefulBid],
    ) -> Vec<(usize, f64)> {
        let with_lag = |(index, each)| Some((index, clock.cost_of(track, each, self.priors)?));
        let mut entered: Vec<(usize, f64)> = listed.iter().enumerate().filter_map(with_lag).collect();
        let assured = |(index, lag): &(usize, f64)| offers[*index].assured + lag;
        let Some(fallback) = entered.iter().copied().min_by(|a, b| assured(a).total_cmp(&assured(b))) else {
            return entered;
        };
        let hope = |(index, lag): &(usize, f64)| offers[*index].hope + lag;
        entered.retain(|each| hope(each) <= assured(&fallback) + self.priors.hopeless);
        if entered.len() > MOST_BIDS {
            entered.select_nth_unstable_by(MOST_BIDS, |a, b| hope(a).total_cmp(&hope(b)));
            entered.truncate(MOST_BIDS);
            entered.extend((!entered.contains(&fallback)).then_some(fallback));
        }
        entered
    }
}
