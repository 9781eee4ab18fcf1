//! Reading a scenario, and playing its turns.

use super::file::{ChangeEntry, OrderEntry, ScenarioFile, ScenarioShip, VolleyEntry};
use super::ship::{EntryContext, with_extras};
use super::{MAX_SCENARIO_BYTES, VERSION};
use crate::formats::error::quoted;
use crate::formats::values::{ByName, Object, hexes, is_default};
use crate::formats::{FormatError, is_save, read_versioned_json, setting};
use crate::geometry::Mat;
use crate::rules::{Command, Feature, Game, History, HouseRules, Order, Refusal, Scenario, Ship, limits, visible_text};

/// An export needs at most four a turn.
const MOST_CHANGES: usize = 5 * limits::TURNS;

/// A scenario with its turns played.
#[derive(Clone, Debug)]
pub struct Match {
    pub history: History,
    pub mat: Mat,
    /// Whether the mat's size is known. If not, it is the default, and no ship can be said to leave it.
    pub mat_stated: bool,
    pub title: Option<String>,
    pub about: Option<String>,
}

impl Match {
    pub fn new(history: History, mat: Mat) -> Self {
        Self { history, mat, mat_stated: true, title: None, about: None }
    }
}

/// A calibrated `table` takes the place of any that the scenario states.
///
/// # Errors
/// The place in the file and the cause, whether it is bad JSON or a move that the rules refuse.
pub fn read_scenario(bytes: &[u8], table: Option<Mat>) -> Result<Match, FormatError> {
    if bytes.len() as u64 > MAX_SCENARIO_BYTES {
        return Err(FormatError::new(format!("A scenario may be up to {} MB.", MAX_SCENARIO_BYTES >> 20)));
    }
    if is_save(bytes) {
        return Err(FormatError::new("This is a saved game. Open it in the window, and export it as a scenario."));
    }
    let file: ScenarioFile = read_versioned_json(bytes, VERSION)?;
    check_counts(&file)?;
    let mat = table.unwrap_or(file.table.0.mat()?);
    let mut player = Player { history: start(&file, &mat)?, mat };
    let unfinished = file.turns.len();
    for (index, orders) in file.turns.iter().chain([&file.unfinished_turn]).enumerate() {
        let number = index as u32 + 1;
        let changes =
            file.changes.iter().enumerate().filter(|(_, change)| change.0.turn.is_some_and(|turn| turn.0 == number));
        for (position, Object(change)) in changes {
            player.change(change).map_err(|error| error.at(format_args!("changes[{position}]")))?;
        }
        let ending = (index < unfinished).then_some(Command::EndTurn);
        player.play(orders, ending).map_err(|error| error.at(format_args!("turn {number}")))?;
    }
    player.apply(&[Command::Finish(file.result)]).map_err(|error| error.at("at result"))?;
    let shown = |text: Option<String>| text.as_deref().map(visible_text);
    let mat_stated = table.is_some() || file.table.0.states_size();
    Ok(Match { history: player.history, mat, mat_stated, title: shown(file.title), about: shown(file.about) })
}

/// Refuses what is too large before any of it is played.
fn check_counts(file: &ScenarioFile) -> Result<(), FormatError> {
    let at_most = |key: &str, what, found, most| {
        limits::at_most(what, found, most).map_err(|refusal| FormatError::new(refusal).at(format_args!("at {key}")))
    };
    at_most("ships", "number of ships", file.ships.len(), limits::SHIPS)?;
    at_most("turns", "number of turns", file.turns.len(), limits::TURNS)?;
    at_most("changes", "number of changes", file.changes.len(), MOST_CHANGES)?;
    at_most("obstacles", "number of hexes of terrain", file.obstacles.len() + file.dust.len(), limits::TERRAIN_HEXES)?;
    let last = file.turns.len() as u32 + 1;
    match file.changes.iter().position(|change| !change.0.turn.is_some_and(|turn| (1..=last).contains(&turn.0))) {
        Some(index) => {
            let cause = format!("A change needs a \"turn\" from 1 to {last}, and happens before that turn's moves.");
            Err(FormatError::new(cause).at(format_args!("changes[{index}]")))
        }
        None => Ok(()),
    }
}

fn start(file: &ScenarioFile, mat: &Mat) -> Result<History, FormatError> {
    let terrain = setting::terrain(&file.obstacles, &file.dust, &file.planets);
    let mut scenario = Scenario { rules: file.rules.0.over(&HouseRules::default()), ships: Vec::new(), terrain };
    // The ships join a trial game one at a time, so that a refusal can name the one at fault.
    let mut trial = Game::new(&scenario).map_err(|refusal| FormatError::new(refusal).at("in the terrain"))?;
    for (index, Object(entry)) in file.ships.iter().enumerate() {
        let joined = EntryContext { turn: trial.now(), grid: &mat.grid }
            .addition(entry)
            .and_then(|new| trial.apply(&Command::Add(new.clone())).map(|_| new).map_err(FormatError::new));
        scenario.ships.push(joined.map_err(|error| error.at(ship_place("ships", index, entry)))?);
    }
    History::new(scenario).map_err(FormatError::new)
}

fn ship_place(list: &str, index: usize, entry: &ScenarioShip) -> String {
    let name = entry.name.as_ref().map(|name| format!(" (\"{}\")", quoted(name)));
    format!("{list}[{index}]{}", name.unwrap_or_default())
}

struct Player {
    history: History,
    mat: Mat,
}

impl Player {
    fn context(&self) -> EntryContext<'_> {
        EntryContext { turn: self.history.game().now(), grid: &self.mat.grid }
    }

    fn apply(&mut self, commands: &[Command]) -> Result<(), FormatError> {
        match self.history.apply_all(commands) {
            Ok(_) | Err(Refusal::NoChange) => Ok(()),
            Err(refusal) if refusal.can_be_overruled() => {
                Err(FormatError::new(format!("{refusal} To allow it, add \"overruled\": true.")))
            }
            Err(refusal) => Err(FormatError::new(refusal)),
        }
    }

    fn change(&mut self, change: &ChangeEntry) -> Result<(), FormatError> {
        for name in &change.remove {
            self.apply(&[Command::Remove { ship: self.context().ship(name)?.id }])?;
        }
        let paint = |painted, feature| Some(Command::Paint { hexes: hexes(painted), feature });
        let rules = change.rules.0.over(self.context().turn.rules());
        let commands = [
            change.shift.map(|by| Command::Shift(by.0)),
            (!is_default(&change.rules)).then_some(Command::SetRules(rules)),
            paint(&change.clear, None),
            paint(&change.dust, Some(Feature::Dust)),
            paint(&change.obstacles, Some(Feature::Rock)),
            change.planets.as_deref().map(setting::planets).map(Command::SetPlanets),
        ];
        commands.into_iter().flatten().try_for_each(|command| self.apply(&[command]))?;
        for (name, entry) in &change.edit.0 {
            let edits = self.context().ship(name).and_then(|ship| self.context().edits(ship, entry));
            edits
                .and_then(|edits| self.apply(&edits))
                .map_err(|error| error.at(format_args!("edit of \"{}\"", quoted(name))))?;
        }
        for (index, Object(entry)) in change.add.iter().enumerate() {
            let added = self.context().addition(entry).and_then(|new| self.apply(&[Command::Add(new)]));
            added.map_err(|error| error.at(ship_place("add", index, entry)))?;
        }
        if let Some(side) = &change.initiative {
            self.apply(&[Command::SetInitiative(side.clone())]).map_err(|error| error.at("initiative"))?;
        }
        for (index, Object(shot)) in change.shots.iter().enumerate() {
            self.fire_volley(shot).map_err(|error| error.at(format_args!("shots[{index}]")))?;
        }
        for (name, entry) in &change.record.0 {
            let ship = self.context().ship(name)?.id;
            let commands = [
                entry.damage.map(|damage| Command::SetDamage { ship, damage: damage.0 }),
                entry.note.clone().map(|note| Command::SetNote { ship, note }),
                entry.has_fired.map(|fired| Command::SetFired { ship, fired }),
            ];
            commands.into_iter().flatten().try_for_each(|command| self.apply(&[command]))?;
        }
        change.fire.iter().try_for_each(|[shooter, target]| self.declare(shooter, target))
    }

    fn fire_volley(&mut self, shot: &VolleyEntry) -> Result<(), FormatError> {
        let (from, to) = (self.context().ship(&shot.from)?.id, self.context().ship(&shot.to)?.id);
        self.apply(&[Command::Fire { from, to, damage: shot.damage.0 }])
    }

    fn declare(&mut self, shooter: &str, target: &str) -> Result<(), FormatError> {
        let (from, to) = (self.context().ship(shooter)?.id, self.context().ship(target)?.id);
        self.apply(&[Command::Declare { from, to }])
    }

    /// Every ship moves before any fires, and every ship fires before any is removed.
    fn play(&mut self, orders: &ByName<OrderEntry>, ending: Option<Command>) -> Result<(), FormatError> {
        for phase in [Self::make_move, Self::fire, Self::remove] {
            for (name, entry) in &orders.0 {
                phase(self, name, entry).map_err(|error| error.at(format_args!("order for \"{}\"", quoted(name))))?;
            }
        }
        self.apply(ending.as_slice())
    }

    fn make_move(&mut self, name: &str, entry: &OrderEntry) -> Result<(), FormatError> {
        let context = self.context();
        let ship = context.ship(name)?;
        if ship.has_moved() {
            return Err(FormatError::new("This ship has two orders in one turn. Keep one."));
        }
        let order = context.order(ship, entry)?;
        let restate = restatement(context, ship, entry, &order);
        let commands: Vec<Command> = [Command::Move { ship: ship.id, order }].into_iter().chain(restate).collect();
        self.apply(&commands)
    }

    fn fire(&mut self, name: &str, entry: &OrderEntry) -> Result<(), FormatError> {
        entry.fire_at.iter().try_for_each(|target| self.declare(name, target))
    }

    fn remove(&mut self, name: &str, entry: &OrderEntry) -> Result<(), FormatError> {
        if entry.remove { self.apply(&[Command::Remove { ship: self.context().ship(name)?.id }]) } else { Ok(()) }
    }
}

/// What an order says of the ship after its move, where that is not what the move itself would give.
fn restatement(context: EntryContext<'_>, ship: &Ship, entry: &OrderEntry, order: &Order) -> Option<Command> {
    if entry.pull.is_none() && entry.facing.is_none() && entry.fuel.is_none() {
        return None;
    }
    let state = with_extras(context.turn.plan(ship, order).ok()?.end, entry.pull, entry.facing, entry.fuel);
    Some(Command::Restate { ship: ship.id, state: order.marker.map_or(state, |marker| state.with_marker(marker)) })
}
