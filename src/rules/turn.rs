//! One turn, finished or under way. It holds all that its report needs, and depends on no other turn.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{FightKey, HouseRules, Refusal, Ship, ShipId, Terrain, Volley};
use crate::geometry::HexVector;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub(super) number: u32,
    pub(super) rules: HouseRules,
    pub(super) terrain: Arc<Terrain>,
    /// Sorted by id.
    pub(super) ships: Vec<Ship>,
    /// The ships that have moved, earliest first.
    pub(super) movers: Vec<ShipId>,
    /// Shooters and their targets.
    pub(super) declared: BTreeSet<(ShipId, ShipId)>,
    pub(super) shift: HexVector,
    /// The ships that were destroyed before they could move.
    pub(super) lost_unmoved: Vec<Ship>,
    pub(super) ticked_off: BTreeSet<FightKey>,
    /// The missiles that begin this turn in a hex where they have already struck.
    pub(super) just_struck: BTreeSet<ShipId>,
    pub(super) volleys: Vec<Volley>,
    /// The side that the players have said moves first.
    pub(super) initiative: Option<String>,
    pub(super) result: Option<String>,
}

impl Turn {
    /// The first turn is 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn rules(&self) -> &HouseRules {
        &self.rules
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// How far the whole battle has been shifted since the turn before.
    pub fn shift(&self) -> HexVector {
        self.shift
    }

    /// The ships in play, in the order in which they joined.
    pub fn ships(&self) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(|ship| !ship.removed)
    }

    /// The ships in play, and those that were destroyed this turn after moving.
    pub fn participants(&self) -> &[Ship] {
        &self.ships
    }

    /// Every ship that has been in this turn, in the order in which they joined. Destroying one moves none of the rest.
    pub fn roster(&self) -> Vec<&Ship> {
        let mut roster: Vec<&Ship> = self.ships.iter().chain(&self.lost_unmoved).collect();
        roster.sort_by_key(|ship| ship.id);
        roster
    }

    /// Any of the [participants](Self::participants).
    pub fn ship(&self, id: ShipId) -> Option<&Ship> {
        self.ships.get(self.index_of(id)?)
    }

    pub fn unmoved(&self) -> impl Iterator<Item = &Ship> + Clone {
        self.ships().filter(|ship| !ship.has_moved())
    }

    /// The ships that have moved, earliest first.
    pub fn movers(&self) -> impl DoubleEndedIterator<Item = &Ship> {
        self.movers.iter().filter_map(|id| self.ship(*id))
    }

    /// Whether any ship has made a move, in this turn or before.
    pub fn has_game_begun(&self) -> bool {
        self.number > 1 || !self.movers.is_empty()
    }

    pub fn last_moved(&self) -> Option<&Ship> {
        self.movers().next_back().filter(|ship| !ship.removed)
    }

    pub fn last_moved_of(&self, side: &str) -> Option<&Ship> {
        self.movers().rfind(|ship| ship.profile.side == side).filter(|ship| !ship.removed)
    }

    /// In the order in which they joined.
    pub fn sides(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        self.ships.iter().map(|ship| ship.profile.side.as_str()).filter(|side| seen.insert(*side)).collect()
    }

    /// How many alliances have lost their last ship in this turn, and how many have ships left. Missiles do not count.
    pub fn teams_lost_and_left(&self) -> (usize, usize) {
        let fighters = || self.ships.iter().chain(&self.lost_unmoved).filter(|ship| !ship.profile.kind.is_missile());
        let all: BTreeSet<&str> = fighters().map(|ship| ship.profile.team()).collect();
        let left: BTreeSet<&str> = fighters().filter(|ship| !ship.removed).map(|ship| ship.profile.team()).collect();
        (all.len() - left.len(), left.len())
    }

    pub fn is_declared(&self, from: ShipId, to: ShipId) -> bool {
        self.declared.contains(&(from, to))
    }

    /// The shots that have been fired, earliest first.
    pub fn volleys(&self) -> &[Volley] {
        &self.volleys
    }

    /// The same, without those by or at a ship that was lost before it could move, and so took no part.
    pub fn volleys_of_participants(&self) -> impl Iterator<Item = &Volley> {
        self.volleys.iter().filter(|volley| self.ship(volley.from).and(self.ship(volley.to)).is_some())
    }

    /// How the game ended, in the players' words, if it has ended in this turn.
    pub fn result(&self) -> Option<&str> {
        self.result.as_deref()
    }

    /// Any ship of the [roster](Self::roster).
    pub fn on_roster(&self, id: ShipId) -> Option<&Ship> {
        self.ship(id).or_else(|| self.lost_unmoved.iter().find(|ship| ship.id == id))
    }

    pub(super) fn in_play(&self, id: ShipId) -> Result<&Ship, Refusal> {
        self.ship(id).filter(|ship| !ship.removed).ok_or(Refusal::NoSuchShip)
    }

    pub(super) fn ship_mut(&mut self, id: ShipId) -> Option<&mut Ship> {
        let index = self.index_of(id)?;
        self.ships.get_mut(index)
    }

    fn index_of(&self, id: ShipId) -> Option<usize> {
        self.ships.binary_search_by_key(&id, |ship| ship.id).ok()
    }

    /// The turn that follows, with every ship beginning where it ended this one.
    pub(super) fn next(&self) -> Self {
        let ships = self.ships().map(Ship::in_the_next_turn).collect();
        let next = Self::new(self.number + 1, self.rules, Arc::clone(&self.terrain), ships);
        Self { just_struck: self.missiles_ending_on_a_strike(), ..next }
    }

    pub(super) fn new(number: u32, rules: HouseRules, terrain: Arc<Terrain>, ships: Vec<Ship>) -> Self {
        Self {
            number,
            rules,
            terrain,
            ships,
            movers: Vec::new(),
            declared: BTreeSet::new(),
            shift: HexVector::ZERO,
            lost_unmoved: Vec::new(),
            ticked_off: BTreeSet::new(),
            just_struck: BTreeSet::new(),
            volleys: Vec::new(),
            initiative: None,
            result: None,
        }
    }
}
