//! A game with its past: the scenario, the steps since, and a cursor that undo and redo move.

use std::sync::Arc;

use super::{Command, Fact, Game, InHexes, Kind, NewShip, Phrase, Plots, Profile, Refusal, Scenario, Ship, log};

/// One gesture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The turn that was under way.
    pub turn: u32,
    /// Its line in the log, with places as `[q, r]` and lengths in hexes.
    pub text: String,
    /// The same line, for any other notation.
    pub phrase: Phrase,
    pub facts: Vec<Fact>,
}

impl Step {
    fn new(turn: u32, phrase: Phrase, mut facts: Vec<Fact>) -> Self {
        // Most steps hold one fact, in a list with room for four.
        facts.shrink_to_fit();
        Self { turn, text: phrase.written_in(&InHexes), phrase, facts }
    }
}

/// Cheap to clone, so that a copy can be saved on another thread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    scenario: Arc<Scenario>,
    start: Game,
    steps: Vec<Arc<Step>>,
    /// How many of `steps` are done. The rest have been undone.
    cursor: usize,
    /// `start` after the steps that are done.
    game: Game,
    /// The secret orders, which are no part of `game` until they are revealed.
    pub plots: Plots,
}

impl History {
    /// # Errors
    /// The first thing in the scenario that no game can hold.
    pub fn new(scenario: Scenario) -> Result<Self, Refusal> {
        let start = Game::new(&scenario)?;
        let (scenario, plots) = (Arc::new(scenario), Plots::default());
        Ok(Self { scenario, game: start.clone(), start, steps: Vec::new(), cursor: 0, plots })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every step, those that can be redone included.
    pub fn steps(&self) -> &[Arc<Step>] {
        &self.steps
    }

    /// The steps that have not been undone.
    pub fn done(&self) -> &[Arc<Step>] {
        &self.steps[..self.cursor]
    }

    /// How many steps are done.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The game as it was after so many steps.
    pub fn game_at(&self, steps: usize) -> Game {
        let mut game = self.start.clone();
        self.steps.iter().take(steps).flat_map(|step| &step.facts).for_each(|fact| game.evolve(fact));
        game
    }

    /// Carries out a command as one step, and forgets what could have been redone.
    ///
    /// # Errors
    /// Why it cannot be done. Nothing has then changed.
    pub fn apply(&mut self, command: &Command) -> Result<&Step, Refusal> {
        self.apply_all(std::slice::from_ref(command))
    }

    /// Carries out several commands as one step, or none of them.
    ///
    /// # Errors
    /// The first refusal. Nothing has then changed.
    pub fn apply_all(&mut self, commands: &[Command]) -> Result<&Step, Refusal> {
        let step = self.carry_out(commands)?;
        Ok(self.push(step))
    }

    /// Carries out what the camera has read, and gives it as a step. A change of doubts alone joins the last step
    /// instead, so that Undo always takes back a move and Redo is not lost.
    ///
    /// # Errors
    /// The first refusal. Nothing has then changed.
    pub fn apply_reading(&mut self, commands: &[Command]) -> Result<Step, Refusal> {
        if self.cursor == 0 || !commands.iter().all(|command| matches!(command, Command::SetUnsure { .. })) {
            return self.apply_all(commands).cloned();
        }
        let step = self.carry_out(commands)?;
        Arc::make_mut(&mut self.steps[self.cursor - 1]).facts.extend(step.facts.iter().cloned());
        Ok(step)
    }

    /// Changes the game, and leaves it to the caller to keep the step.
    fn carry_out(&mut self, commands: &[Command]) -> Result<Step, Refusal> {
        let turn = self.game.now().number();
        // A refused command changes nothing, so only a later one can leave something to put back.
        let before = (commands.len() > 1).then(|| self.game.clone());
        let (mut facts, mut lines) = (Vec::new(), Vec::new());
        for command in commands {
            match log::apply_and_describe(&mut self.game, command) {
                Ok((new, line)) => {
                    facts.extend(new);
                    lines.extend((line != Phrase::default()).then_some(line));
                }
                Err(refusal) => {
                    before.into_iter().for_each(|before| self.game = before);
                    return Err(refusal);
                }
            }
        }
        if facts.is_empty() {
            return Err(Refusal::NoChange);
        }
        let phrase = lines.into_iter().reduce(|so_far, line| so_far.words(". ").then(line));
        Ok(Step::new(turn, phrase.unwrap_or_default(), facts))
    }

    /// Adds a step that was saved. Its structure is checked, but not whether today's rules would allow it.
    ///
    /// # Errors
    /// What is malformed. Nothing has then changed.
    pub fn restore(&mut self, phrase: Phrase, facts: Vec<Fact>) -> Result<(), Refusal> {
        let turn = self.game.now().number();
        if let Err(refusal) = self.game.restore(&facts) {
            self.seek(self.cursor);
            return Err(refusal);
        }
        self.push(Step::new(turn, phrase, facts));
        Ok(())
    }

    /// The step that was undone, if there was one.
    pub fn undo(&mut self) -> Option<&Step> {
        self.seek(self.cursor.checked_sub(1)?);
        Some(&self.steps[self.cursor])
    }

    /// Undoes a step that is not the last. It changes places with those after it, so that it is the next to be redone.
    ///
    /// # Errors
    /// If a later step rests on it. Nothing has then changed.
    pub fn undo_step(&mut self, index: usize) -> Result<&Step, Refusal> {
        let [step, later @ ..] = self.steps.get(index..self.cursor).unwrap_or_default() else {
            return Err(Refusal::NoChange);
        };
        // A new ship takes the next id, so the later one's facts would come to be about another ship.
        let adds = |step: &Arc<Step>| step.facts.iter().any(|fact| matches!(fact, Fact::Added(_)));
        if adds(step) && later.iter().any(adds) {
            return Err(Refusal::NoSuchShip);
        }
        // A later total of damage has the shot's own in it.
        let is_hit = |ship| step.facts.iter().any(|fact| matches!(fact, Fact::FiredAt(volley) if volley.to == ship));
        let mut later_facts = later.iter().flat_map(|later| &later.facts);
        if later_facts.any(|fact| matches!(fact, Fact::Damaged { ship, .. } if is_hit(*ship))) {
            return Err(Refusal::NoChange);
        }
        let mut game = self.game_at(index);
        later.iter().try_for_each(|later| game.restore(&later.facts))?;
        game.clone().restore(&step.facts)?;
        self.steps[index..self.cursor].rotate_left(1);
        (self.game, self.cursor) = (game, self.cursor - 1);
        Ok(&self.steps[self.cursor])
    }

    /// The step that was done again, if there was one.
    pub fn redo(&mut self) -> Option<&Step> {
        let step = self.steps.get(self.cursor)?;
        step.facts.iter().for_each(|fact| self.game.evolve(fact));
        self.cursor += 1;
        Some(step)
    }

    /// Undoes or redoes until so many steps are done.
    pub fn seek(&mut self, steps: usize) {
        self.cursor = steps.min(self.steps.len());
        self.game = self.game_at(self.cursor);
    }

    /// The history as one side sees it while it plots: with its own secret orders carried out, and nobody else's.
    pub fn as_plotted_by(&self, side: &str) -> Self {
        let mut private = self.clone();
        for step in self.plots.play(side, &mut self.game.clone()) {
            private.apply_all(&step).ok();
        }
        private
    }

    /// The same battle again: the first turn's table, with the ships as they were last named and fitted, and whole.
    pub fn rematch(&self) -> Scenario {
        let (first, now) = (self.game.turn(1).unwrap_or(self.game.now()), self.game.now());
        let was_not_launched =
            |ship: &&Ship| ship.profile.kind == Kind::Ship || (ship.id.0 as usize) < self.scenario.ships.len();
        let starters: Vec<&Ship> = first.roster().into_iter().filter(was_not_launched).collect();
        let mut scenario = Scenario { rules: *now.rules(), ships: Vec::new(), terrain: first.terrain().clone() };
        for ship in starters {
            let turns = std::iter::once(now).chain(self.game.finished().rev());
            let latest = &turns.into_iter().find_map(|turn| turn.ship(ship.id)).unwrap_or(ship).profile;
            let is_free = |name: &String| scenario.ships.iter().all(|other| other.profile.name != *name);
            let names = [latest.name.clone(), ship.profile.name.clone()]
                .into_iter()
                .chain((1..).map(|number| format!("Ship {number}")));
            let Profile { side, alliance, models, .. } = ship.profile.clone();
            let mate = scenario.ships.iter().find(|other| other.profile.side == side);
            let alliance = mate.map_or(alliance, |mate| mate.profile.alliance.clone());
            let profile = Profile {
                name: names.into_iter().find(is_free).unwrap_or_default(),
                side,
                alliance,
                models,
                ..latest.clone()
            };
            scenario.ships.push(NewShip { profile, state: ship.start });
        }
        scenario
    }

    fn push(&mut self, step: Step) -> &Step {
        self.steps.truncate(self.cursor);
        self.steps.push(Arc::new(step));
        self.cursor += 1;
        &self.steps[self.cursor - 1]
    }
}
