//! One assignment of every piece to every ship. Knows nothing of either, only of costs.
//!
//! Each bidder takes exactly one of its bids. The total is the cost of those bids, less the gain of each piece that
//! anyone claims, plus a charge for each further claim on the same piece. Bids claim several pieces at once and
//! pieces may be shared, so this is no matching problem. It is searched by forcing each bid in turn and letting the
//! displaced bidders choose again, which also gives what the follower needs most: the price of every alternative.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::undirected::connected_components::connected_components;

/// How many bidders one forced bid may displace in a chain.
const LONGEST_CHAIN: usize = 6;
/// The search nearly always settles in two rounds.
const MOST_ROUNDS: usize = 8;
/// Only so many of the bidders that want a piece most may claim it, which keeps the work in step with their number.
const MOST_RIVALS: usize = 10;
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub struct Bid {
    pub cost: f64,
    /// Indices of pieces, each at most once.
    pub claims: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct PieceValue {
    pub gain: f64,
    pub sharing: f64,
}

pub struct Solution {
    /// The cost of the best assignment.
    pub total: f64,
    /// For every bid, how much more the best assignment that holds it costs. This is its min-marginal.
    pub margins: Vec<Vec<f64>>,
}

/// Every bidder must have a bid. A margin above `hopeless` may be given as infinite.
pub fn solve(bidders: &[Vec<Bid>], values: &[PieceValue], hopeless: f64) -> Solution {
    let contested = contested_claims_only(bidders, values);
    let (distinct, stand_ins): (Vec<_>, Vec<_>) = contested.iter().map(|bids| cheapest_of_each_claim(bids)).unzip();
    let Solution { total, margins } = search_in_groups(&distinct, values, hopeless);
    let spread = |(stand_ins, found): (Vec<(usize, f64)>, Vec<f64>)| {
        stand_ins.into_iter().map(|(bid, dearer)| found[bid] + dearer).collect()
    };
    Solution { total, margins: stand_ins.into_iter().zip(margins).map(spread).collect() }
}

/// A piece that only one bidder wants is simply worth its gain to each bid that claims it.
fn contested_claims_only(bidders: &[Vec<Bid>], values: &[PieceValue]) -> Vec<Vec<Bid>> {
    let (mut first, mut is_contested) = (vec![None; values.len()], vec![false; values.len()]);
    for (bidder, bids) in bidders.iter().enumerate() {
        for &piece in bids.iter().flat_map(|bid| &bid.claims) {
            is_contested[piece] |= *first[piece].get_or_insert(bidder) != bidder;
        }
    }
    let reduced = |bid: &Bid| {
        let (claims, own): (Vec<usize>, Vec<usize>) = bid.claims.iter().partition(|piece| is_contested[**piece]);
        Bid { cost: bid.cost - own.iter().map(|&piece| values[piece].gain).sum::<f64>(), claims }
    };
    bidders.iter().map(|bids| bids.iter().map(reduced).collect()).collect()
}

/// Of the bids that claim the same pieces only the cheapest can win. Gives those, and for every bid which of them
/// stands in for it and how much dearer it is.
fn cheapest_of_each_claim(bids: &[Bid]) -> (Vec<Bid>, Vec<(usize, f64)>) {
    let (mut distinct, mut index_of) = (Vec::<Bid>::new(), BTreeMap::new());
    let mut stand_in = |bid: &Bid| {
        let mut claims = bid.claims.clone();
        claims.sort_unstable();
        let index = *index_of.entry(claims).or_insert(distinct.len());
        match distinct.get_mut(index) {
            Some(cheapest) => cheapest.cost = cheapest.cost.min(bid.cost),
            None => distinct.push(bid.clone()),
        }
        index
    };
    let indices: Vec<usize> = bids.iter().map(&mut stand_in).collect();
    let stand_ins =
        indices.into_iter().zip(bids).map(|(index, bid)| (index, bid.cost - distinct[index].cost)).collect();
    (distinct, stand_ins)
}

/// Bidders that want none of the same pieces cannot affect each other, so each group that does is searched alone.
fn search_in_groups(bidders: &[Vec<Bid>], values: &[PieceValue], hopeless: f64) -> Solution {
    let mut total = 0.0;
    let rivals = keenest_bidders(bidders, values);
    let mut found: Vec<Vec<f64>> = bidders.iter().map(|bids| vec![f64::INFINITY; bids.len()]).collect();
    let may_claim = |bidder: usize, bid: &Bid| bid.claims.iter().all(|&piece| rivals[piece].contains(&bidder));
    let everyone: Vec<usize> = (0..bidders.len()).collect();
    let rivals_of = |&bidder: &usize| {
        let pieces = bidders[bidder].iter().filter(|bid| may_claim(bidder, bid)).flat_map(|bid| &bid.claims);
        pieces.flat_map(|&piece| &rivals[piece]).copied().collect::<BTreeSet<usize>>()
    };
    for group in connected_components(&everyone, rivals_of) {
        let group = BTreeSet::from_iter(group);
        let (mut renumbered, mut own_values) = (BTreeMap::new(), Vec::new());
        let mut renumber = |&piece: &usize| {
            *renumbered.entry(piece).or_insert_with(|| {
                own_values.push(values[piece]);
                own_values.len() - 1
            })
        };
        let kept =
            |bidder: usize| (0..bidders[bidder].len()).filter(move |&bid| may_claim(bidder, &bidders[bidder][bid]));
        let mut own_bids = |&bidder: &usize| -> Vec<Bid> {
            let bids = kept(bidder).map(|bid| &bidders[bidder][bid]);
            bids.map(|bid| Bid { cost: bid.cost, claims: bid.claims.iter().map(&mut renumber).collect() }).collect()
        };
        let own_bidders: Vec<Vec<Bid>> = group.iter().map(&mut own_bids).collect();
        let solution = search(&own_bidders, &own_values, hopeless);
        total += solution.total;
        for (&bidder, margins) in group.iter().zip(solution.margins) {
            for (bid, margin) in kept(bidder).zip(margins) {
                found[bidder][bid] = margin;
            }
        }
    }
    Solution { total, margins: found }
}

/// For each piece, the bidders that may claim it. One that has no bid without claims always may, lest it be left with none.
fn keenest_bidders(bidders: &[Vec<Bid>], values: &[PieceValue]) -> Vec<Vec<usize>> {
    let mut wanting: Vec<BTreeMap<usize, f64>> = vec![BTreeMap::new(); values.len()];
    for (bidder, bids) in bidders.iter().enumerate() {
        let price = |bid: &Bid| bid.cost - bid.claims.iter().map(|&piece| values[piece].gain).sum::<f64>();
        let least = bids.iter().map(price).fold(f64::INFINITY, f64::min);
        let needs_pieces = bids.iter().all(|bid| !bid.claims.is_empty());
        for bid in bids {
            // Among those for which it is the best bid, the one that it fits best comes first.
            let rank = match price(bid) - least {
                0.0 if needs_pieces && least < f64::INFINITY => f64::NEG_INFINITY,
                regret => regret + price(bid),
            };
            for &piece in &bid.claims {
                wanting[piece].entry(bidder).and_modify(|best| *best = best.min(rank)).or_insert(rank);
            }
        }
    }
    let keenest = |wanting: BTreeMap<usize, f64>| {
        let mut ranked = Vec::from_iter(wanting);
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        let kept = ranked
            .into_iter()
            .enumerate()
            .filter(|(place, (_, rank))| *place < MOST_RIVALS || *rank == f64::NEG_INFINITY);
        kept.map(|(_, (bidder, _))| bidder).collect()
    };
    wanting.into_iter().map(keenest).collect()
}

fn search(bidders: &[Vec<Bid>], values: &[PieceValue], hopeless: f64) -> Solution {
    let auction = Auction::new(bidders, values);
    let mut best = auction.opening();
    let mut totals: Vec<Vec<f64>> = bidders.iter().map(|bids| vec![f64::INFINITY; bids.len()]).collect();
    for _ in 0..MOST_ROUNDS {
        let before = best.total;
        best.record(&mut totals);
        for (bidder, bids) in bidders.iter().enumerate() {
            for bid in 0..bids.len() {
                if bid == best.chosen[bidder] || auction.least_regret(bidder, best.chosen[bidder], bid) > hopeless {
                    continue;
                }
                let trial = auction.force(&best, bidder, bid);
                trial.record(&mut totals);
                if trial.total < best.total - ROUNDING {
                    best = trial;
                }
            }
        }
        if best.total == before {
            break;
        }
    }
    for (totals, &chosen) in totals.iter_mut().zip(&best.chosen) {
        // Only the chosen bid gets exactly zero, so that callers who break a tie all pick the same assignment.
        totals.iter_mut().for_each(|total| *total = (*total - best.total).max(ROUNDING));
        totals[chosen] = 0.0;
    }
    Solution { total: best.total, margins: totals }
}

struct Auction<'a> {
    bidders: &'a [Vec<Bid>],
    values: &'a [PieceValue],
    /// For each piece, the bidders with a bid that claims it.
    interested: Vec<Vec<usize>>,
}

#[derive(Clone)]
struct Assignment {
    chosen: Vec<usize>,
    claims_on: Vec<u16>,
    total: f64,
}

impl Assignment {
    fn record(&self, totals: &mut [Vec<f64>]) {
        for (totals, &bid) in totals.iter_mut().zip(&self.chosen) {
            totals[bid] = totals[bid].min(self.total);
        }
    }
}

impl<'a> Auction<'a> {
    fn new(bidders: &'a [Vec<Bid>], values: &'a [PieceValue]) -> Self {
        let mut interested = vec![Vec::new(); values.len()];
        for (bidder, bids) in bidders.iter().enumerate() {
            for &piece in bids.iter().flat_map(|bid| &bid.claims) {
                if interested[piece].last() != Some(&bidder) {
                    interested[piece].push(bidder);
                }
            }
        }
        Self { bidders, values, interested }
    }

    fn opening(&self) -> Assignment {
        let mut state =
            Assignment { chosen: vec![0; self.bidders.len()], claims_on: vec![0; self.values.len()], total: 0.0 };
        for bidder in 0..self.bidders.len() {
            self.take(&mut state, bidder, self.cheapest(bidder, |_| true));
        }
        self.settle(&mut state, (0..self.bidders.len()).collect(), None);
        state
    }

    fn price(&self, bid: &Bid, free: impl Fn(usize) -> bool) -> f64 {
        let of = |&piece: &usize| if free(piece) { -self.values[piece].gain } else { self.values[piece].sharing };
        bid.cost + bid.claims.iter().map(of).sum::<f64>()
    }

    fn cheapest(&self, bidder: usize, free: impl Fn(usize) -> bool) -> usize {
        let prices = self.bidders[bidder].iter().map(|bid| self.price(bid, &free));
        prices.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(bid, _)| bid)
    }

    /// A lower bound on what `bid` costs over `held`, whatever the others do.
    fn least_regret(&self, bidder: usize, held: usize, bid: usize) -> f64 {
        let bids = &self.bidders[bidder];
        self.price(&bids[bid], |_| true) - self.price(&bids[held], |piece| self.interested[piece].len() == 1)
    }

    fn held(&self, state: &Assignment, bidder: usize) -> &'a Bid {
        &self.bidders[bidder][state.chosen[bidder]]
    }

    fn release(&self, state: &mut Assignment, bidder: usize) {
        let bid = self.held(state, bidder);
        bid.claims.iter().for_each(|&piece| state.claims_on[piece] -= 1);
        state.total -= self.price(bid, |piece| state.claims_on[piece] == 0);
    }

    fn take(&self, state: &mut Assignment, bidder: usize, bid: usize) {
        state.chosen[bidder] = bid;
        let bid = self.held(state, bidder);
        state.total += self.price(bid, |piece| state.claims_on[piece] == 0);
        bid.claims.iter().for_each(|&piece| state.claims_on[piece] += 1);
    }

    /// Changes one bidder's bid, and notes who else may care.
    fn switch(&self, state: &mut Assignment, bidder: usize, bid: usize, affected: &mut Vec<usize>) {
        let (old, new) = (&self.held(state, bidder).claims, &self.bidders[bidder][bid].claims);
        let changed = old.iter().chain(new).filter(|piece| old.contains(piece) != new.contains(piece));
        for &other in changed.flat_map(|&piece| &self.interested[piece]) {
            if !affected.contains(&other) {
                affected.push(other);
            }
        }
        self.release(state, bidder);
        self.take(state, bidder, bid);
    }

    /// Lets bidders choose again until none of them gains by it.
    fn settle(&self, state: &mut Assignment, mut waiting: Vec<usize>, fixed: Option<usize>) {
        while let Some(bidder) = waiting.pop() {
            if Some(bidder) == fixed {
                continue;
            }
            let held = self.held(state, bidder);
            let free = |piece: usize| state.claims_on[piece] == u16::from(held.claims.contains(&piece));
            let bid = self.cheapest(bidder, free);
            if self.price(&self.bidders[bidder][bid], free) < self.price(held, free) - ROUNDING {
                self.switch(state, bidder, bid, &mut waiting);
            }
        }
    }

    /// The best assignment found near `base` in which `bidder` takes `bid`.
    fn force(&self, base: &Assignment, bidder: usize, bid: usize) -> Assignment {
        let (mut chained, mut affected) = (base.clone(), Vec::new());
        self.switch(&mut chained, bidder, bid, &mut affected);
        let mut best = chained.clone();
        self.settle(&mut best, affected.clone(), Some(bidder));
        // Left to itself, a displaced bidder would rather share than displace a third. So make it.
        let mut chain = vec![bidder];
        while chain.len() < LONGEST_CHAIN {
            let taken: Vec<usize> = chain.iter().flat_map(|&link| &self.held(&chained, link).claims).copied().collect();
            let is_displaced = |other: &usize| {
                let newly_shared =
                    |piece: &usize| taken.contains(piece) && chained.claims_on[*piece] > base.claims_on[*piece];
                !chain.contains(other) && self.held(&chained, *other).claims.iter().any(newly_shared)
            };
            let Some(displaced) = affected.iter().copied().find(is_displaced) else { break };
            self.switch(
                &mut chained,
                displaced,
                self.cheapest(displaced, |piece| !taken.contains(&piece)),
                &mut affected,
            );
            chain.push(displaced);
        }
        if chain.len() > 1 {
            self.settle(&mut chained, affected, Some(bidder));
        }
        if chained.total < best.total { chained } else { best }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same margins, by trying every assignment.
    fn margins_in_full(bidders: &[Vec<Bid>], values: &[PieceValue]) -> Vec<Vec<f64>> {
        let mut totals: Vec<Vec<f64>> = bidders.iter().map(|bids| vec![f64::INFINITY; bids.len()]).collect();
        for mut code in 0..bidders.iter().map(Vec::len).product() {
            let (mut chosen, mut claims_on, mut total) = (Vec::new(), vec![0; values.len()], 0.0);
            for bids in bidders {
                chosen.push(code % bids.len());
                let bid = &bids[code % bids.len()];
                code /= bids.len();
                total += bid.cost;
                for &piece in &bid.claims {
                    total += if claims_on[piece] == 0 { -values[piece].gain } else { values[piece].sharing };
                    claims_on[piece] += 1;
                }
            }
            totals.iter_mut().zip(chosen).for_each(|(totals, bid)| totals[bid] = totals[bid].min(total));
        }
        let least = totals[0].iter().copied().fold(f64::INFINITY, f64::min);
        totals.into_iter().map(|totals| totals.into_iter().map(|total| total - least).collect()).collect()
    }

    #[test]
    fn a_ring_of_three_equal_choices_is_seen_to_be_a_tie() {
        let bid = |piece| Bid { cost: 1.0, claims: vec![piece] };
        let bidders = [vec![bid(0), bid(1)], vec![bid(1), bid(2)], vec![bid(2), bid(0)]];
        let found = solve(&bidders, &[PieceValue { gain: 10.0, sharing: 4.0 }; 3], 11.0).margins;
        assert!(found.iter().flatten().all(|&margin| margin < 0.01), "{found:?}");
    }

    #[test]
    fn close_alternatives_are_nearly_always_priced_as_a_full_search_prices_them() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut close, mut overpriced) = (0, 0);
        for _ in 0..300 {
            let values = [PieceValue { gain: 10.0, sharing: 3.0 }; 8];
            let mut bid = |_| Bid { cost: 12.0 * random.f64(), claims: vec![random.usize(..4), random.usize(4..8)] };
            let bidders: Vec<Vec<Bid>> = (0..4).map(|_| (0..5).map(&mut bid).collect()).collect();
            let (found, exact) = (solve(&bidders, &values, 11.0).margins, margins_in_full(&bidders, &values));
            for (found, exact) in found.iter().flatten().zip(exact.iter().flatten()).filter(|(_, exact)| **exact < 4.0)
            {
                close += 1;
                overpriced += usize::from(found - exact > 1.0);
            }
        }
        assert!(overpriced * 50 < close, "{overpriced} of {close}");
    }
}
