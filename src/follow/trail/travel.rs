//! What the changes of the ground say of a move: the old place must change, and the new one, at about the same time.

use super::search::Search;
use super::station::{Station, Way};
use crate::follow::lengths::TETHER_MM;
use crate::follow::observe::changes::{Moment, REPLACED_SHARE, sameness};
use crate::follow::observe::piece::{FAINT, Piece};

/// A model that is off the table while more ships than this move is no less likely to come back for it.
const MOST_MOVES_IN_HAND: u32 = 3;
/// Unless a ship's stand is faint, finding it again in the same place gives this chance that it is still there.
const FOUND_AGAIN: f64 = 0.8;

/// Whether the model covers some of the same ground after a move as it did before.
fn is_short(from: &Station, to: &Station) -> bool {
    to.place.spot.at.distance(from.place.spot.at) < TETHER_MM
}

impl Search<'_> {
    /// The cost of the ship's having left `from`, and the ground around it, at any time up to `by`.
    pub fn leaving_cost(&self, from: &Station, by: Moment) -> f64 {
        let cost = self.stirring_cost(from, by);
        if cost >= self.priors.left_solid_ground || self.has_gap_since(from) {
            return cost;
        }
        // Its neighbours may fill part of what it bares.
        let Some(bared) = self.tracker.bared_between(from.footprint, from.seen, by) else { return cost };
        let unemptied = 1.0 - self.tracker.emptiness(from.footprint, from.seen, by).0;
        cost.max(self.priors.left_solid_ground * sameness(Some(bared)).midpoint(unemptied))
    }

    /// The cost of its having moved at all, however little.
    fn stirring_cost(&self, from: &Station, by: Moment) -> f64 {
        let unchanged = sameness(self.tracker.changed_between(from.footprint, from.seen, by));
        // With markers on the table, the counter beneath a ship is left behind.
        let foot = if from.own.stands.is_empty() && !self.has_marker() { from.own.foot } else { None };
        let model = from.own.stands.iter().copied().chain(foot).filter_map(|id| self.tracker.piece(id));
        let chance = |piece: &Piece| piece.confidence.max(if piece.confidence > FAINT { FOUND_AGAIN } else { 0.0 });
        let still_shown = model.filter(|piece| piece.last_seen.moment >= by).map(chance);
        self.priors.left_unchanged_ground * still_shown.fold(unchanged, f64::max)
    }

    /// The cost of its having left `from` to be put down at `to`.
    fn departure_cost(&self, from: &Station, to: &Station) -> f64 {
        let when = to.arrived;
        let (earliest, latest) = self.tracker.moments_around(when, self.priors.in_transit_secs);
        let earliest = earliest.min(self.tracker.hidden_since(to.footprint, when.moment));
        let at_any_time =
            if is_short(from, to) { self.stirring_cost(from, latest) } else { self.leaving_cost(from, latest) };
        if earliest <= from.seen {
            return at_any_time;
        }
        let (went_before, went) = match from.vacated {
            Some((went, _)) if went.moment <= earliest => (1.0, went.moment),
            _ => self.tracker.emptiness(from.footprint, from.seen, earliest),
        };
        let moves_since = when.landings.saturating_sub(self.tracker.stamp(went).landings + 1).min(MOST_MOVES_IN_HAND);
        let unchanged_then = sameness(self.tracker.changed_between(from.footprint, earliest, latest));
        let in_hand = self.priors.left_long_before * unchanged_then.max(went_before);
        at_any_time.max(in_hand + self.priors.held_through_a_move * went_before * f64::from(moves_since))
    }

    /// Whether nothing but a counter shows of the ship that stood at `from`, if even that does.
    pub fn is_flat(&self, from: &Station) -> bool {
        self.appearance.is_flat() || from.is_flat
    }

    /// Judges a move for as long as the ground can still tell of it.
    pub fn judge_travel(&self, station: &mut Station) {
        let (Some(before), Way::Moved | Way::Displaced) = (station.before.as_deref(), station.way) else {
            return;
        };
        let from = before.trail().find(|station| station.way != Way::Unseen).unwrap_or(before);
        let is_fresh = station.seen == Moment::default();
        if !is_fresh && self.tracker.comparable_since() > station.arrived.moment {
            return;
        }
        let (earliest, latest) = self.tracker.moments_around(station.arrived, self.priors.in_transit_secs);
        let departure = match before.way {
            Way::Unseen => self.leaving_cost(from, latest),
            _ => self.departure_cost(from, station),
        };
        let is_solid =
            !is_short(from, station) && !station.own.stands.is_empty() && self.tracker.is_occupied(station.model_at());
        let changed = match station.is_shown() && !is_solid || self.is_flat(from) {
            true => self.tracker.changed_between(station.footprint, earliest.max(from.seen), latest),
            false => self.tracker.occupied_between(station.footprint, earliest.max(from.seen), latest),
        };
        let unchanged = self.priors.came_to_unchanged_ground * sameness(changed);
        station.open.travel = departure + if changed.is_some() { unchanged } else { self.priors.untimed_move };
        station.is_traced |= changed.is_some_and(|share| share >= REPLACED_SHARE);
    }

    /// The cost of taking `piece` for one that came with the ship, going by when it was first seen.
    pub fn timing_cost(&self, station: &Station, piece: &Piece) -> f64 {
        let set_out = station.before.as_ref().and_then(|before| before.trail().find(|it| it.way != Way::Unseen));
        let is_late = piece.was_laid() && piece.came.landings > station.arrived.landings;
        match set_out {
            _ if station.way == Way::Given => 0.0,
            Some(from) if piece.came.moment <= from.seen && station.way != Way::Stayed => {
                let is_recent = piece.came.landings + 1 >= station.arrived.landings && piece.was_laid();
                if is_recent && !piece.is_stand() {
                    self.priors.marker_laid_first
                } else {
                    self.priors.lay_there_before
                }
            }
            _ if is_late => self.priors.laid_late,
            _ => 0.0,
        }
    }
}
