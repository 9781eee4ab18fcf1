//! Answering the follower's questions truthfully, and counting its mistakes. It goes by what a screen shows.

use driftwink::unstable::engine::{Effect, Event, GameIntent, QuestionId};
use driftwink::unstable::follow::{Choice, Question};
use driftwink::unstable::geometry::{Mat, Position};
use driftwink::unstable::rules::{Command, History, Order, Scenario, Ship, ShipId, State};
use driftwink::unstable::sighting::Footing;

use super::table::SIZE;
use super::{DROPOUTS, Evening, SHIPS, Truth};

/// By tape, how far a reading may be from the table, at the stated noise.
const TAPE_MM: f64 = 6.0;
/// How many pauses go by before a question is answered.
const READING_PAUSES: usize = 3;

impl Evening<'_> {
    pub(super) fn note(&mut self, text: String) {
        self.tally.notes.push(format!("seed {} turn {} at {:.1} s: {text}", self.seed, self.turn(), self.time_secs));
    }

    /// `None` for a turn that the players have not come to.
    fn truth(&self, turn: u32, ship: usize) -> Option<&Truth> {
        let truths = self.past.iter().chain([&self.truths]).nth(turn as usize - 1)?;
        Some(&truths[ship])
    }

    fn truth_mut(&mut self, turn: u32, ship: usize) -> &mut Truth {
        &mut self.past.get_mut(turn as usize - 1).unwrap_or(&mut self.truths)[ship]
    }

    fn read(&self, turn: u32, ship: usize) -> Option<&Ship> {
        self.game().turn(turn)?.ship(ShipId(ship as u32))
    }

    fn is_right(&self, turn: u32, ship: usize, to: Position) -> bool {
        let within_mm = if self.style.grid { 1.0 } else { TAPE_MM * self.style.noise };
        let near = |fair: &Position| self.grid.point_of(*fair).distance(self.grid.point_of(to)) <= within_mm;
        self.truth(turn, ship).is_some_and(|truth| truth.fair.iter().any(near))
    }

    /// By tape, a marker that the camera can see must be read where it lies.
    fn marker_is_right(&self, ship: usize, read: Position) -> bool {
        let Some(marker) = self.table.ships[ship].marker.filter(|_| !self.style.grid) else { return true };
        let stacked = self.table.counters().into_iter().filter(|(_, other)| other.at.distance(marker.at) < 9.0);
        let allowed = if self.table.shows(marker) && stacked.count() == 1 { 1.0 } else { 3.0 };
        marker.at.distance(self.grid.point_of(read)) <= allowed * TAPE_MM * self.style.noise
    }

    pub(super) fn step(&mut self, event: Event) {
        for effect in self.engine.step(event) {
            match effect {
                Effect::Read { turn, ship } => self.judge_announcement(turn, ship.0 as usize),
                Effect::Warned(text) => {
                    self.tally.interruptions += 1;
                    self.note(format!("warned: {text}"));
                }
                Effect::Rejected(why) => panic!("{why} {:#?}", self.tally.notes),
                _ => {}
            }
        }
    }

    fn judge_announcement(&mut self, turn: u32, index: usize) {
        let sure = self.read(turn, index).filter(|ship| ship.has_moved() && !ship.is_unsure()).map(Ship::at);
        if let Some(at) = sure.filter(|at| !self.is_right(turn, index, *at)) {
            self.truth_mut(turn, index).misread = true;
            let meant = self.truth(turn, index).and_then(|truth| truth.fair.first()).map(|to| to.hex());
            self.note(format!("announced {index} in turn {turn} at {} for {meant:?}", at.hex()));
        }
    }

    fn is_true(&self, question: &Question, choice: &Choice) -> bool {
        let (ship, label) = (question.ship.map_or(0, |ship| ship.0 as usize), choice.label.as_str());
        let names_the_turn = |turn: &u32| label.contains(&format!("turn {turn},"));
        let turn = (1..=self.turn() + 1).find(names_the_turn).unwrap_or(question.turn);
        match (choice.mark, label) {
            (Some((_, at)), _) => self.is_right(turn, ship, self.grid.position_at(at)),
            (None, "It has not moved") => self.truth(turn, ship).is_none_or(|truth| truth.fair.is_empty()),
            (None, "Destroyed") => self.truths[ship].lost,
            (None, "End the turn") => question.turn < self.turn(),
            _ => false,
        }
    }

    pub(super) fn answer_questions(&mut self) {
        for asked in 0.. {
            let Some((_, first)) = self.screen().question.clone() else { return };
            assert!(asked < 3 * SHIPS, "the questions never end: {:#?}", self.tally.notes);
            self.tally.interruptions += 1;
            // A question that is withdrawn while the players are reading it has interrupted them, and excuses nothing.
            (0..READING_PAUSES).for_each(|_| self.glance(DROPOUTS * self.style.noise, Footing::Steady));
            let same = |(_, now): &(QuestionId, Question)| (now.topic, now.ship) == (first.topic, first.ship);
            let Some((id, question)) = self.screen().question.clone().filter(same) else {
                self.note(format!("withdrawn: {}", first.line));
                continue;
            };
            let truthful = question.choices.iter().position(|choice| self.is_true(&question, choice));
            let labels: Vec<&str> = question.choices.iter().map(|choice| choice.label.as_str()).collect();
            self.note(format!("asked: {} {labels:?} -> {truthful:?}", question.line));
            let declines = |choice: &Choice| {
                choice.mark.is_none() && !["Destroyed", "It coasted"].contains(&choice.label.as_str())
            };
            let choice = truthful.or(question.choices.iter().rposition(declines)).unwrap_or(0);
            if let Some(ship) = question.ship {
                self.truth_mut(question.turn, ship.0 as usize).asked_about = true;
            }
            self.ask(GameIntent::Answer { question: id, choice });
        }
    }

    /// The order that puts one ship's move right. By tape, its marker is part of that for as long as it lies there.
    fn true_order(&self, turn: u32, ship: usize) -> Order {
        let laid = self.table.ships[ship].marker.filter(|_| !self.style.grid && turn == self.turn());
        let to = self.truth(turn, ship).expect("a turn that was played").fair[0];
        Order { marker: laid.map(|marker| self.grid.position_at(marker.at)), ..Order::to(to).overruled() }
    }

    /// Enters the whole game again, as the players have it, into an engine that has seen nothing.
    fn start_afresh(&mut self, why: &str) {
        let is_flagged = self.game().now().ships().any(Ship::is_unsure) || self.screen().question.is_some();
        self.tally.silent_errors += usize::from(!is_flagged);
        self.tally.interruptions += 1;
        self.note(format!("{}: {why}", if is_flagged { "out of step" } else { "SILENT" }));
        let scenario: Scenario = self.engine.snapshot().history.scenario().clone();
        let mut history = History::new(scenario).expect("a legal scenario");
        for turn in 1..=self.turn() {
            for index in 0..SHIPS {
                let ship = ShipId(index as u32);
                let command = match self.truth(turn, index) {
                    Some(Truth { lost: false, .. }) => Command::Move { ship, order: self.true_order(turn, index) },
                    _ if history.game().now().ship(ship).is_some() => Command::Remove { ship },
                    _ => continue,
                };
                history.apply(&command).expect("a move that was played");
            }
            if turn < self.turn() {
                history.apply(&Command::EndTurn).expect("a turn that was played");
            }
        }
        (self.engine, self.told) = ((self.new_engine)(history, Mat { size: SIZE, grid: self.grid }), None);
        self.glance(DROPOUTS, Footing::Steady);
    }

    /// Judges one ship's move, and mends it by hand if it is wrong. `again` is for a move that has been counted.
    fn judge(&mut self, turn: u32, index: usize, again: bool) {
        let Some(ship) = self.read(turn, index).cloned() else { return };
        let truth = self.truth_mut(turn, index).clone();
        if truth.lost {
            let flies_on = ship.has_moved() && !ship.is_unsure();
            self.tally.silent_errors += usize::from(flies_on && !again);
            if turn == self.turn() && !ship.removed {
                self.tally.interruptions += 1;
                self.note(format!("{}: {index} is not on the table", if flies_on { "SILENT" } else { "missed" }));
                self.by_hand(Command::Remove { ship: ship.id });
            }
            return;
        }
        self.tally.unsure += usize::from(ship.is_unsure() && !again);
        // A stop shows only once the turn is over, so it is judged again then.
        if self.is_right(turn, index, ship.at())
            && (!ship.has_moved() || turn < self.turn() || self.marker_is_right(index, ship.marker()))
        {
            self.tally.self_corrected += usize::from(truth.misread && !again);
            return;
        }
        let kind = match () {
            () if truth.asked_about => "mended after a question",
            () if !ship.has_moved() => "missed",
            () if ship.is_unsure() => "mended when unsure",
            () => "SILENT",
        };
        self.tally.silent_errors += usize::from(kind == "SILENT");
        self.tally.interruptions += usize::from(kind != "SILENT" && !truth.asked_about);
        let (at, meant, from) = (ship.hex(), truth.fair[0].hex(), truth.start.at.hex());
        self.note(format!("{kind}: {index} in turn {turn} at {at} for {meant} from {from}"));
        self.by_hand(Command::Correct { turn, ship: ship.id, order: self.true_order(turn, index) });
    }

    fn judge_the_turns(&mut self) {
        let dropped = (0..SHIPS)
            .find(|&ship| !self.truths[ship].lost && self.read(self.turn(), ship).is_none_or(|ship| ship.removed));
        if self.game().now().number() != self.turn() {
            self.start_afresh(&format!("the game is in turn {}", self.game().now().number()));
        } else if let Some(ship) = dropped {
            self.start_afresh(&format!("{ship} was taken out of play"));
        }
        for turn in self.judged.max(1) as u32..=self.turn() {
            (0..SHIPS).for_each(|ship| self.judge(turn, ship, turn as usize == self.judged));
        }
        self.judged = self.turn() as usize;
    }

    /// How a ship begins the next turn: as the game has it once that has been judged, and else as the table does.
    fn next_start(&self, index: usize) -> State {
        let truth = &self.truths[index];
        let judged = self.read(self.turn(), index).filter(|_| self.outage_moves == 0);
        match (judged, truth.fair.first()) {
            (Some(ship), _) if ship.has_moved() => *ship.state(),
            (Some(ship), _) => State::new(ship.at(), Default::default()),
            (None, Some(&at)) => State::new(at, at - truth.start.at),
            (None, None) => truth.start,
        }
    }

    pub(super) fn finish_turn(&mut self) {
        let is_watched = self.outage_moves == 0;
        if is_watched {
            self.judge_the_turns();
        }
        let starts: Vec<State> = (0..SHIPS).map(|ship| self.next_start(ship)).collect();
        for (pieces, start) in self.table.ships.iter().zip(&starts).filter(|_| is_watched) {
            for (thing, position) in [(pieces.foot.or(pieces.stand), start.at), (pieces.marker, start.marker())] {
                self.tally.gaps_mm.extend(thing.map(|thing| thing.at.distance(self.grid.point_of(position))));
            }
        }
        let casualty = self.fight();
        let next = |(index, start): (usize, State)| Truth {
            start,
            lost: self.truths[index].lost || casualty == Some(index),
            ..Truth::default()
        };
        let truths = starts.into_iter().enumerate().map(next).collect();
        self.past.push(std::mem::replace(&mut self.truths, truths));
        let pauses = if casualty.is_some() { self.random.usize(3..40) } else { 0 };
        self.watch(pauses);
        // Half the turns are ended with the clicker. In the rest, the players just go on to their next moves.
        if is_watched && self.chance(0.5) && self.game().now().number() < self.turn() {
            self.ask(GameIntent::OfferToEndTurn);
            let (question, _) = self.screen().question.clone().expect("the offer");
            self.ask(GameIntent::Answer { question, choice: 0 });
        }
    }
}
