//! Judging a command: the facts that it comes to, or why it is refused.

use super::movement::check_path;
use super::{
    Command, Doubt, Doubts, Fact, Game, HouseRules, Move, NewShip, Order, Path, Profile, Refusal, Ship, ShipId, State,
    Turn, Volley, limits, plain_name, side_key,
};
use crate::geometry::{HexVector, Offset, Position};

type Decision = Result<Vec<Fact>, Refusal>;

impl Game {
    /// Changes nothing, so it also tells whether a command would be accepted.
    ///
    /// # Errors
    /// Why the command cannot be carried out.
    pub fn decide(&self, command: &Command) -> Decision {
        let now = self.now();
        let checked = |fact: Fact| self.check(&fact).map(|()| vec![fact]);
        let if_changed = |changes: bool, fact: Fact| if changes { checked(fact) } else { Err(Refusal::NoChange) };
        match command {
            Command::Move { ship, order } => now.first_move(now.in_play(*ship)?, order).map(|fact| vec![fact]),
            Command::Coast { ship } => now.coast(now.in_play(*ship)?).map(|fact| vec![fact]),
            Command::CoastTheRest if now.unmoved().next().is_none() => Err(Refusal::AllMoved),
            Command::CoastTheRest => now.coast_the_rest(),
            Command::EndTurn => Ok([now.coast_the_rest()?, checked(Fact::TurnEnded)?].concat()),
            Command::TakeBack { ship } => move_of(now.in_play(*ship)?).and(checked(Fact::TakenBack { ship: *ship })),
            Command::Correct { turn, ship, order } => self.correct(*turn, *ship, order),
            Command::SetUnsure { turn, ship, doubts } => {
                let (turn, ship) = self.participant(*turn, *ship)?;
                checked(turn.moved(ship, Move { doubts: doubts.clone(), ..move_of(ship)?.clone() }))
            }
            Command::Place { ship, at, marker } => checked(now.place(now.in_play(*ship)?, *at, *marker)?),
            Command::Restate { ship, state } => checked(now.restate(now.in_play(*ship)?, *state)?),
            Command::ChoosePath { ship, path } => checked(now.choose_path(now.in_play(*ship)?, path)?),
            Command::Face { ship, direction } => checked(now.face(now.in_play(*ship)?, *direction)?),
            Command::Add(new) => checked(now.addition(&new.profile, new.state)?),
            Command::Launch { from, profile, heading } => {
                checked(now.launch(now.in_play(*from)?, profile, *heading)?)
            }
            Command::Edit { ship, profile } => {
                let edits = now.edits(now.in_play(*ship)?, profile);
                edits.iter().try_for_each(|fact| self.check(fact)).map(|()| edits)
            }
            Command::Remove { ship } => now.removal(now.in_play(*ship)?),
            Command::Withdraw { ship } => checked(Fact::Withdrawn { ship: *ship }),
            Command::Return { ship } => self.return_to_play(*ship),
            Command::Declare { from, to } => checked(now.declare(now.in_play(*from)?, now.in_play(*to)?)?),
            Command::Paint { hexes, feature } => {
                let mut hexes: Vec<_> =
                    hexes.iter().copied().filter(|h| now.terrain.feature_at(*h) != *feature).collect();
                hexes.sort_unstable();
                hexes.dedup();
                if hexes.is_empty() {
                    Err(Refusal::NoChange)
                } else {
                    checked(Fact::Painted { hexes, feature: *feature })
                }
            }
            Command::SetPlanets(planets) => checked(Fact::PlanetsSet(planets.clone())),
            Command::SetRules(rules) => now.change_rules(*rules),
            Command::Shift(HexVector::ZERO) => Err(Refusal::NoChange),
            Command::Shift(by) => checked(Fact::Shifted(*by)),
            Command::SetDamage { ship, damage } => {
                if_changed(now.in_play(*ship)?.record.damage != *damage, Fact::Damaged { ship: *ship, damage: *damage })
            }
            Command::SetNote { ship, note } => {
                let note = one_line(note);
                if_changed(*now.in_play(*ship)?.record.note != note, Fact::Noted { ship: *ship, note })
            }
            Command::SetFired { ship, fired } => {
                if_changed(now.in_play(*ship)?.record.has_fired != *fired, Fact::Fired { ship: *ship, fired: *fired })
            }
            Command::TickOff { fight, done } => {
                let found = now.fights().into_iter().find(|each| each.key == *fight).ok_or(Refusal::NoSuchFight)?;
                if_changed(found.done != *done, Fact::TickedOff { fight: *fight, done: *done })
            }
            Command::Fire { from, to, .. } if from == to => {
                let name = now.in_play(*from)?.name().to_owned();
                Err(Refusal::NotATarget { from: name.clone(), to: name })
            }
            &Command::Fire { from, to, damage } => checked(Fact::FiredAt(Volley { from, to, damage })),
            Command::SetInitiative(typed) => {
                let side = now.sides().into_iter().find(|side| side_key(side) == side_key(typed));
                let side = side.ok_or_else(|| Refusal::NoSuchSide(plain_name(typed)))?;
                if_changed(now.named_initiative() != Some(side), Fact::InitiativeSet(side.to_owned()))
            }
            Command::Finish(result) => {
                let result = result.as_deref().map(one_line).filter(|result| !result.is_empty());
                if_changed(now.result != result, Fact::Finished(result))
            }
        }
    }

    /// Mends one move, and carries the difference through that ship's later turns.
    fn correct(&self, number: u32, id: ShipId, order: &Order) -> Decision {
        let (turn, ship) = self.participant(number, id)?;
        let made = turn.plan(ship, order)?;
        let (mut was, mut is) = (*ship.state(), made.end);
        let mut facts = vec![turn.moved(ship, made)];
        for turn in &self.turns[number as usize..] {
            let Some(ship) = turn.ship(id) else { break };
            let shifted = |state: State| State { at: state.at + turn.shift.into(), ..state };
            let start = mended(ship.start, shifted(was), shifted(is));
            if start == ship.start {
                break;
            }
            limits::check_state(&start)?;
            facts.push(Fact::Placed { turn: turn.number, ship: id, start });
            let Some(old) = &ship.moved else { break };
            let order = Order { doubts: old.doubts.clone(), ..Order::to(old.end.at).overruled() };
            let mut made = turn.plan(&Ship { start, ..ship.clone() }, &order)?;
            made.end = mended(old.end, turn.plan(ship, &order)?.end, made.end);
            if start.at.hex() == ship.start.at.hex() {
                made.path = old.path.clone();
            }
            (was, is) = (old.end, made.end);
            facts.push(turn.moved(ship, made));
        }
        Ok(facts)
    }

    fn return_to_play(&self, id: ShipId) -> Decision {
        let last = self.turns.iter().rfind(|turn| turn.on_roster(id).is_some()).ok_or(Refusal::NoSuchShip)?;
        let (mut game, mut facts) = (self.clone(), Vec::new());
        for turn in last.number..=self.now().number {
            let returned = Fact::Returned { turn, ship: id };
            game.check(&returned)?;
            game.evolve(&returned);
            facts.push(returned);
            let (during, ship) = game.participant(turn, id)?;
            if turn < self.now().number && !ship.has_moved() {
                let guess = Order { doubts: Doubt::ShipUnseen.into(), ..Order::to(ship.start.marker()) };
                let coast = during.first_move(ship, &guess)?;
                game.evolve(&coast);
                facts.push(coast);
            }
        }
        Ok(facts)
    }
}

/// `actual`, with whatever merely followed from `was` now following from `is`. What the players set themselves stays.
fn mended(actual: State, was: State, is: State) -> State {
    fn follow<T: PartialEq>(actual: T, was: T, is: T) -> T {
        if actual == was { is } else { actual }
    }
    let motion = |state: State| (state.at, state.velocity, state.pull);
    let (at, velocity, pull) = follow(motion(actual), motion(was), motion(is));
    let (facing, fuel) = (follow(actual.facing, was.facing, is.facing), follow(actual.fuel, was.fuel, is.fuel));
    State { at, velocity, pull, facing, fuel }
}

fn one_line(text: &str) -> String {
    plain_name(&text.replace(char::is_control, " "))
}

fn move_of(ship: &Ship) -> Result<&Move, Refusal> {
    ship.moved.as_ref().ok_or_else(|| Refusal::NotMoved { ship: ship.name().to_owned() })
}

impl Turn {
    fn moved(&self, ship: &Ship, made: Move) -> Fact {
        Fact::Moved { turn: self.number, ship: ship.id, made }
    }

    fn first_move(&self, ship: &Ship, order: &Order) -> Result<Fact, Refusal> {
        if ship.has_moved() {
            return Err(Refusal::AlreadyMoved { ship: ship.name().to_owned() });
        }
        Ok(self.moved(ship, self.plan(ship, order)?))
    }

    fn coast(&self, ship: &Ship) -> Result<Fact, Refusal> {
        self.first_move(ship, &Order::to(ship.start.marker())).map_err(|cause| match cause {
            Refusal::PastLimit { .. } => Refusal::Adrift { ship: ship.name().to_owned(), cause: Box::new(cause) },
            other => other,
        })
    }

    fn coast_the_rest(&self) -> Decision {
        self.unmoved().map(|ship| self.coast(ship)).collect()
    }

    fn settled(&self, state: State) -> Result<State, Refusal> {
        limits::check_state(&state)?;
        let (at, velocity) = (self.rules.settle(state.at), self.rules.settle_offset(state.velocity));
        Ok(State { at, velocity, facing: state.facing.filter(|facing| !facing.is_zero()), ..state })
    }

    fn restate(&self, ship: &Ship, state: State) -> Result<Fact, Refusal> {
        let end = self.settled(state)?;
        let Some(old) = &ship.moved else { return Ok(Fact::Placed { turn: self.number, ship: ship.id, start: end }) };
        let path = if end.at.hex() == ship.hex() { old.path.clone() } else { Path::straight(ship.start.at, end.at) };
        Ok(self.moved(ship, Move { end, path, doubts: old.doubts.clone() }))
    }

    fn place(&self, ship: &Ship, at: Option<Position>, marker: Option<Position>) -> Result<Fact, Refusal> {
        let mut state = *ship.state();
        match at {
            Some(to) if ship.has_moved() => {
                let end = self.plan(ship, &Order::to(to).overruled())?.end;
                // Thrust does not count in a correction, so it may give fuel back but burns none.
                state = State { fuel: end.fuel.max(state.fuel), ..end };
            }
            Some(to) => state.at = self.rules.settle(to),
            None => {}
        }
        if let Some(marker) = marker {
            state = state.with_marker(self.rules.settle(marker));
            // A ship that is still being deployed points the way it is going.
            if !ship.has_moved() && ship.start.facing == State::new(state.at, ship.start.velocity).facing {
                state.facing = State::new(state.at, state.velocity).facing;
            }
        }
        let mut fact = self.restate(ship, state)?;
        if let Fact::Moved { made, .. } = &mut fact {
            made.doubts = Doubts::default();
        }
        Ok(fact)
    }

    fn choose_path(&self, ship: &Ship, path: &Path) -> Result<Fact, Refusal> {
        let old = move_of(ship)?;
        if !self.rules.grid {
            return Err(Refusal::StraightCourseOnly);
        }
        if self.last_moved_of(&ship.profile.side).is_none_or(|last| last.id != ship.id) {
            return Err(Refusal::PathSettled { ship: ship.name().to_owned() });
        }
        check_path(ship, old.end.at, path)?;
        Ok(self.moved(ship, Move { path: path.clone(), ..old.clone() }))
    }

    fn face(&self, ship: &Ship, direction: Offset) -> Result<Fact, Refusal> {
        if direction.is_zero() {
            return Err(Refusal::NoDirection { ship: ship.name().to_owned() });
        }
        self.restate(ship, State { facing: Some(direction), ..*ship.state() })
    }

    fn launch(&self, from: &Ship, profile: &Profile, heading: Offset) -> Result<Fact, Refusal> {
        let profile = &self.respelt(None, profile);
        limits::check_profile(profile)?;
        let velocity = match profile.kind.fixed_speed() {
            Some(_) if heading.is_zero() => return Err(Refusal::NoDirection { ship: profile.name.clone() }),
            Some(speed) => self.velocity_along(heading, speed),
            None => heading,
        };
        self.addition(profile, State::new(from.at(), velocity))
    }

    fn addition(&self, profile: &Profile, state: State) -> Result<Fact, Refusal> {
        limits::check_profile(profile)?;
        let mut profile = self.respelt(None, profile);
        if let Some(mate) = self.side_mates(None, &profile.side).next() {
            if profile.alliance.is_some() && profile.alliance != mate.profile.alliance {
                return Err(Refusal::SplitSide { side: profile.side.clone() });
            }
            profile.alliance = mate.profile.alliance.clone();
        }
        Ok(Fact::Added(NewShip { profile, state: self.settled(state)? }))
    }

    /// A ship that changes sides joins its new side's alliance. Otherwise a change of alliance takes its side along.
    fn edits(&self, ship: &Ship, profile: &Profile) -> Vec<Fact> {
        let mut profile = self.respelt(Some(ship.id), profile);
        let mates: Vec<&Ship> = self.side_mates(Some(ship.id), &profile.side).collect();
        if let Some(mate) = mates.first()
            && profile.side != ship.profile.side
        {
            profile.alliance = mate.profile.alliance.clone();
        }
        let taken_along =
            mates.iter().filter(|mate| mate.profile.alliance != profile.alliance).map(|mate| Fact::Edited {
                ship: mate.id,
                profile: Profile { alliance: profile.alliance.clone(), ..mate.profile.clone() },
            });
        std::iter::once(Fact::Edited { ship: ship.id, profile: profile.clone() }).chain(taken_along).collect()
    }

    pub(super) fn side_mates(&self, of: Option<ShipId>, side: &str) -> impl Iterator<Item = &Ship> {
        self.ships.iter().filter(move |ship| Some(ship.id) != of && ship.profile.side == side)
    }

    /// A ship that was run down or shot where it lay at rest has had its move, so that this stays on record.
    fn removal(&self, ship: &Ship) -> Decision {
        let at_rest = !ship.has_moved() && ship.marker() == ship.at();
        let runs_it_down =
            |other: &Ship| other.is_enemy_of(ship) && other.course().skip(1).any(|hex| hex == ship.hex());
        let has_fought = self.ships.iter().any(runs_it_down) || self.volleys.iter().any(|it| it.involves(ship.id));
        let stays = (at_rest && has_fought).then(|| self.coast(ship)).transpose()?;
        Ok(stays.into_iter().chain([Fact::Removed { ship: ship.id }]).collect())
    }

    fn declare(&self, from: &Ship, to: &Ship) -> Result<Fact, Refusal> {
        if !self.targets(from).any(|target| target.id == to.id) {
            return Err(Refusal::NotATarget { from: from.name().to_owned(), to: to.name().to_owned() });
        }
        Ok(Fact::Declared { from: from.id, to: to.id })
    }

    /// Going over to hexes snaps the ships, and switching gravity off lets go of their markers.
    fn change_rules(&self, rules: HouseRules) -> Decision {
        if rules.grid != self.rules.grid && (self.number > 1 || !self.movers.is_empty()) {
            return Err(Refusal::GridFixed);
        }
        let after = Self { rules, ..self.clone() };
        let mut facts = vec![Fact::RulesSet(rules)];
        for ship in self.ships() {
            let pull = if self.rules.gravity && !rules.gravity { HexVector::ZERO } else { ship.state().pull };
            let state = after.settled(State { pull, ..*ship.state() })?;
            if state != *ship.state() {
                facts.push(after.restate(ship, state)?);
            }
        }
        Ok(facts)
    }
}
