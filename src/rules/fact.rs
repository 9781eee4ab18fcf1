//! What has happened in a game. Applying a fact only assigns, so mending a rule never moves a ship in an old game.

use std::sync::Arc;

use super::movement::check_path;
use super::{
    Feature, FightKey, Game, HouseRules, Move, NewShip, Planet, Profile, Record, Refusal, Ship, ShipId, State, Turn,
    Volley, limits,
};
use crate::geometry::{Hex, HexVector};

/// A fact without a `turn` belongs to the turn under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Moved {
        turn: u32,
        ship: ShipId,
        made: Move,
    },
    TakenBack {
        ship: ShipId,
    },
    /// The ship begins the turn in this state. If it has moved, a `Moved` follows.
    Placed {
        turn: u32,
        ship: ShipId,
        start: State,
    },
    /// The ship gets the next unused id.
    Added(NewShip),
    Edited {
        ship: ShipId,
        profile: Profile,
    },
    Removed {
        ship: ShipId,
    },
    /// The ship leaves every turn, as if it had never been added.
    Withdrawn {
        ship: ShipId,
    },
    /// The ship is in play in this turn after all. If it had no part in the turn, it begins where it ended the last.
    Returned {
        turn: u32,
        ship: ShipId,
    },
    Declared {
        from: ShipId,
        to: ShipId,
    },
    Painted {
        hexes: Vec<Hex>,
        feature: Option<Feature>,
    },
    PlanetsSet(Vec<Planet>),
    RulesSet(HouseRules),
    Shifted(HexVector),
    TurnEnded,
    Damaged {
        ship: ShipId,
        damage: u32,
    },
    Noted {
        ship: ShipId,
        note: String,
    },
    Fired {
        ship: ShipId,
        fired: bool,
    },
    TickedOff {
        fight: FightKey,
        done: bool,
    },
    /// It also declares the shot, ticks the shooter, and adds to the target's damage.
    FiredAt(Volley),
    InitiativeSet(String),
    Finished(Option<String>),
}

impl Game {
    /// Whether a fact is well formed and within the limits. It says nothing of whether the rules would allow it.
    pub(super) fn check(&self, fact: &Fact) -> Result<(), Refusal> {
        let now = self.now();
        match fact {
            Fact::Moved { turn, ship, made } => {
                let ship = self.participant(*turn, *ship)?.1;
                limits::check_state(&made.end)?;
                limits::check_doubts(&made.doubts)?;
                limits::check_speed(made.end.at - ship.start.at)?;
                check_path(ship, made.end.at, &made.path)
            }
            Fact::Placed { turn, ship, start } => self.participant(*turn, *ship).and(limits::check_state(start)),
            Fact::TakenBack { ship } | Fact::Removed { ship } | Fact::Fired { ship, .. } => {
                now.in_play(*ship).map(drop)
            }
            Fact::Withdrawn { ship } => now.on_roster(*ship).map(drop).ok_or(Refusal::NoSuchShip),
            Fact::Returned { turn, ship } => {
                let (turn, ship) = self.returning(*turn, *ship).ok_or(Refusal::NoSuchShip)?;
                limits::at_most("number of ships", turn.ships.len() + 1, limits::SHIPS)?;
                turn.check_profile(Some(ship.id), &ship.profile).and(limits::check_state(&ship.start))
            }
            Fact::Added(new) => {
                limits::at_most("number of ships", now.ships.len() + 1, limits::SHIPS)?;
                now.check_profile(None, &new.profile).and(limits::check_state(&new.state))
            }
            Fact::Edited { ship, profile } => {
                self.participant(now.number, *ship).and(now.check_profile(Some(*ship), profile))
            }
            Fact::Declared { from, to } => now.in_play(*from).and(now.in_play(*to)).map(drop),
            Fact::Painted { hexes, feature } => {
                let fresh = hexes.iter().filter(|hex| feature.is_some() && now.terrain.feature_at(**hex).is_none());
                let painted = now.terrain.painted_count() + fresh.count();
                limits::at_most("number of hexes of terrain", painted, limits::TERRAIN_HEXES)?;
                hexes.iter().try_for_each(|hex| limits::check_position((*hex).into()))
            }
            Fact::PlanetsSet(planets) => limits::check_planets(planets),
            Fact::RulesSet(_) => Ok(()),
            Fact::Damaged { ship, damage } => {
                now.in_play(*ship).and(limits::at_most("damage", *damage as usize, limits::HIT_BOXES as usize))
            }
            Fact::Noted { ship, note } => {
                now.in_play(*ship).and(limits::check_text("note", note, limits::NOTE_CHARACTERS))
            }
            Fact::FiredAt(Volley { from, to, damage }) => {
                now.in_play(*from).and(now.in_play(*to))?;
                limits::at_most("number of shots in a turn", now.volleys.len() + 1, limits::VOLLEYS)?;
                limits::at_most("damage", *damage as usize, limits::HIT_BOXES as usize)
            }
            Fact::InitiativeSet(side) => limits::check_text("side", side, limits::NAME_CHARACTERS),
            Fact::Finished(result) => {
                limits::check_text("result", result.as_deref().unwrap_or_default(), limits::NOTE_CHARACTERS)
            }
            Fact::TickedOff { fight, .. } => limits::check_position(fight.hex.into()),
            Fact::Shifted(by) => now.check_shift(*by),
            Fact::TurnEnded => {
                limits::at_most("number of turns", now.number as usize, limits::TURNS)?;
                let moves = self.turns.iter().map(|turn| turn.ships.len()).sum();
                limits::at_most("number of moves in the game", moves, limits::MOVES)
            }
        }
    }

    /// A ship that is out of play in a turn, as it would be if it were back in it.
    fn returning(&self, number: u32, id: ShipId) -> Option<(&Turn, Ship)> {
        let turn = self.turn(number)?;
        let mut ship = match turn.on_roster(id) {
            Some(ship) => ship.removed.then(|| Ship { removed: false, ..ship.clone() })?,
            None => {
                let mut ship = self.turn(number - 1)?.in_play(id).ok()?.in_the_next_turn();
                ship.start.at = ship.start.at + turn.shift.into();
                ship
            }
        };
        // Its side may have changed alliance while it was away.
        if let Some(mate) = turn.side_mates(Some(id), &ship.profile.side).next() {
            ship.profile.alliance = mate.profile.alliance.clone();
        }
        Some((turn, ship))
    }

    /// Checks and applies the facts of a saved step. After an error the game is left half changed.
    pub(super) fn restore(&mut self, facts: &[Fact]) -> Result<(), Refusal> {
        for fact in facts {
            self.check(fact)?;
            self.evolve(fact);
        }
        facts.iter().try_for_each(|fact| match fact {
            Fact::Placed { turn, ship, .. } => match self.participant(*turn, *ship) {
                Ok((_, ship @ Ship { moved: Some(made), .. })) => check_path(ship, made.end.at, &made.path),
                _ => Ok(()),
            },
            _ => Ok(()),
        })
    }

    /// Applies a fact that has passed [`Self::check`].
    pub(super) fn evolve(&mut self, fact: &Fact) {
        let number = match fact {
            Fact::TurnEnded => return self.turns.push(Arc::new(self.now().next())),
            Fact::Withdrawn { ship } => {
                return self.turns.iter_mut().for_each(|turn| Arc::make_mut(turn).withdraw(*ship));
            }
            Fact::Returned { turn, ship } => {
                if let Some((_, ship)) = self.returning(*turn, *ship) {
                    Arc::make_mut(&mut self.turns[*turn as usize - 1]).put_back(ship);
                }
                *turn
            }
            Fact::Moved { turn, .. } | Fact::Placed { turn, .. } => *turn,
            _ => self.now().number,
        };
        let turn = Arc::make_mut(&mut self.turns[number as usize - 1]);
        match fact {
            Fact::Moved { ship, made, .. } => turn.set_move(*ship, Some(made.clone())),
            Fact::TakenBack { ship } => turn.set_move(*ship, None),
            Fact::Placed { ship, start, .. } => turn.ship_mut(*ship).into_iter().for_each(|ship| ship.start = *start),
            Fact::Added(new) => {
                let id = ShipId(self.ships_added);
                self.ships_added += 1;
                turn.ships.push(Ship {
                    id,
                    profile: new.profile.clone(),
                    start: new.state,
                    moved: None,
                    removed: false,
                    record: Record::default(),
                });
            }
            Fact::Edited { ship, profile } => {
                turn.ship_mut(*ship).into_iter().for_each(|ship| ship.profile = profile.clone());
            }
            Fact::Removed { ship } => turn.remove(*ship),
            Fact::Declared { from, to } => drop(turn.declared.insert((*from, *to))),
            Fact::Painted { hexes, feature } => {
                let terrain = Arc::make_mut(&mut turn.terrain);
                hexes.iter().for_each(|hex| terrain.paint(*hex, *feature));
            }
            Fact::PlanetsSet(planets) => Arc::make_mut(&mut turn.terrain).planets = planets.clone(),
            Fact::RulesSet(rules) => turn.rules = *rules,
            Fact::Shifted(by) => turn.shift_by(*by),
            Fact::Damaged { ship, damage } => turn.change_record(*ship, |record| record.damage = *damage),
            Fact::Noted { ship, note } => turn.change_record(*ship, |record| record.note = note.as_str().into()),
            Fact::Fired { ship, fired } => turn.change_record(*ship, |record| record.has_fired = *fired),
            Fact::TickedOff { fight, done: true } => drop(turn.ticked_off.insert(*fight)),
            Fact::TickedOff { fight, done: false } => drop(turn.ticked_off.remove(fight)),
            Fact::FiredAt(volley) => turn.fire(*volley),
            Fact::InitiativeSet(side) => turn.initiative = Some(side.clone()),
            Fact::Finished(result) => turn.result.clone_from(result),
            Fact::TurnEnded | Fact::Withdrawn { .. } | Fact::Returned { .. } => {}
        }
        // A correction to an earlier turn can make or unmake a strike in the hex where a missile stopped.
        for index in number as usize..self.turns.len() {
            let just_struck = self.turns[index - 1].missiles_ending_on_a_strike();
            if just_struck == self.turns[index].just_struck {
                break;
            }
            Arc::make_mut(&mut self.turns[index]).just_struck = just_struck;
        }
    }
}

impl Turn {
    fn check_profile(&self, of: Option<ShipId>, profile: &Profile) -> Result<(), Refusal> {
        limits::check_profile(profile)?;
        match self.ship_named(&profile.name) {
            Some(holder) if Some(holder.id) != of => Err(Refusal::DuplicateName(profile.name.clone())),
            _ => Ok(()),
        }
    }

    fn check_shift(&self, by: HexVector) -> Result<(), Refusal> {
        let ships = self.ships.iter().flat_map(|ship| [ship.start.at, ship.at()]);
        let terrain = self.terrain.painted_hexes().chain(self.terrain.planets.iter().map(|planet| planet.centre));
        let shift_so_far = Hex::default() + self.shift;
        let places = ships.chain(terrain.chain([shift_so_far]).map(Into::into)).map(|place| place + by.into());
        places.max_by_key(|place| (*place - Hex::default().into()).step_length()).map_or(Ok(()), limits::check_position)
    }

    /// A corrected move keeps its place in the order of moving.
    pub(super) fn set_move(&mut self, id: ShipId, made: Option<Move>) {
        let Some(ship) = self.ship_mut(id) else { return };
        let had_moved = std::mem::replace(&mut ship.moved, made).is_some();
        match (had_moved, ship.has_moved()) {
            (false, true) => self.movers.push(id),
            (true, false) => self.movers.retain(|mover| *mover != id),
            _ => {}
        }
    }

    fn change_record(&mut self, id: ShipId, change: impl FnOnce(&mut Record)) {
        if let Some(ship) = self.ship_mut(id) {
            change(&mut ship.record);
        }
    }

    fn fire(&mut self, volley: Volley) {
        self.declared.insert((volley.from, volley.to));
        self.change_record(volley.from, |record| record.has_fired = true);
        self.change_record(volley.to, |record| record.damage = volley.added_to(record.damage));
        self.volleys.push(volley);
    }

    fn remove(&mut self, id: ShipId) {
        self.ship_mut(id).into_iter().for_each(|ship| ship.removed = true);
        // A ship that is taken away before the first move of the game was never in the battle.
        let has_begun = self.has_game_begun();
        let unmoved: Vec<Ship> = self.ships.extract_if(.., |ship| ship.removed && !ship.has_moved()).collect();
        if has_begun {
            self.lost_unmoved.extend(unmoved);
        }
        self.declared.retain(|(from, to)| *from != id && *to != id);
        // A shot that has been fired is no secret, even if the ship comes back.
        self.declared.extend(self.volleys.iter().map(|volley| (volley.from, volley.to)));
    }

    fn withdraw(&mut self, id: ShipId) {
        self.ships.retain(|ship| ship.id != id);
        self.lost_unmoved.retain(|ship| ship.id != id);
        self.movers.retain(|mover| *mover != id);
        self.declared.retain(|(from, to)| *from != id && *to != id);
        self.volleys.retain(|volley| !volley.involves(id));
        self.just_struck.remove(&id);
    }

    fn put_back(&mut self, ship: Ship) {
        self.lost_unmoved.retain(|lost| lost.id != ship.id);
        match self.ships.binary_search_by_key(&ship.id, |each| each.id) {
            Ok(index) => self.ships[index] = ship,
            Err(index) => self.ships.insert(index, ship),
        }
    }

    fn shift_by(&mut self, by: HexVector) {
        self.shift = self.shift + by;
        self.terrain = Arc::new(self.terrain.shifted(by));
        self.ticked_off = self.ticked_off.iter().map(|fight| FightKey { hex: fight.hex + by, ..*fight }).collect();
        for ship in self.ships.iter_mut().chain(&mut self.lost_unmoved) {
            for state in std::iter::once(&mut ship.start).chain(ship.moved.as_mut().map(|made| &mut made.end)) {
                state.at = state.at + by.into();
            }
            for place in ship.moved.iter_mut().flat_map(|made| &mut made.doubts.alternatives) {
                *place = *place + by.into();
            }
        }
    }
}
