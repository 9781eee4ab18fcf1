//! Answering the follower's questions truthfully, and counting its mistakes.

use driftwink::unstable::engine::{self, Event, GameIntent, QuestionId};
use driftwink::unstable::follow::{Effect, Question, Topic};
use driftwink::unstable::geometry::Position;
use driftwink::unstable::rules::{Command, NewShip, Order, Scenario, ShipId, State};
use driftwink::unstable::sighting::Footing;

use super::{DROPOUTS, Evening, SHIPS, Truth, engine_for};

/// By tape, how far a reading may be from the table, at the stated noise.
const TAPE_MM: f64 = 6.0;
/// How many pauses go by before a question is answered.
const READING_PAUSES: usize = 3;

impl Evening {
    fn note(&mut self, text: String) {
        self.tally
            .notes
            .push(format!("seed {} turn {} at {:.1} s: {text}", self.seed, self.turn, self.table.time_secs));
    }

    fn is_right(&self, ship: usize, to: Position) -> bool {
        let near =
            |fair: &Position| self.grid.point_of(*fair).distance(self.grid.point_of(to)) <= TAPE_MM * self.style.noise;
        self.truths[ship].fair.iter().any(|fair| if self.style.grid { *fair == to } else { near(fair) })
    }

    /// By tape, a marker that the camera can see must be read where it lies.
    fn marker_is_right(&self, ship: usize, read: Position) -> bool {
        let Some(marker) = self.table.ships[ship].marker.filter(|_| !self.style.grid) else { return true };
        let others = self.table.ships.iter().flat_map(|other| other.marker.iter().chain(&other.foot));
        let stacked = others
            .chain(self.table.litter.iter().map(|(_, thing)| thing))
            .filter(|other| other.at.distance(marker.at) < 9.0);
        let allowed = if self.table.shows(marker) && stacked.count() == 1 { 1.0 } else { 3.0 };
        marker.at.distance(self.grid.point_of(read)) <= allowed * TAPE_MM * self.style.noise
    }

    pub(super) fn step(&mut self, event: Event) {
        for effect in self.engine.step(event) {
            match effect {
                engine::Effect::Read { turn, ship } if turn == self.turn => self.judge_announcement(turn, ship),
                engine::Effect::Warned(text) => {
                    self.tally.interruptions += 1;
                    self.note(format!("warned: {text}"));
                }
                engine::Effect::Rejected(why) => panic!("{why} {:#?}", self.tally.notes),
                _ => {}
            }
        }
    }

    fn judge_announcement(&mut self, turn: u32, id: ShipId) {
        let ship = self.game().turn(turn).and_then(|turn| turn.ship(id));
        let sure = ship.filter(|ship| ship.has_moved() && !ship.is_unsure()).map(|ship| ship.at());
        let index = id.0 as usize;
        if let Some(at) = sure.filter(|at| !self.is_right(index, *at)) {
            self.truths[index].misread = true;
            let meant = self.truths[index].fair.first().map(|to| to.hex());
            self.note(format!("announced {index} at {} for {meant:?}", at.hex()));
        }
    }

    fn is_true(&self, question: &Question, effect: &Effect) -> bool {
        let (ship, behind) = (question.ship.map_or(0, |ship| ship.0 as usize), question.turn < self.turn);
        match effect {
            Effect::Move(order) if behind => (order.to - self.truths[ship].start.at).tape_length() < Position::ONE / 3,
            Effect::Move(order) => self.is_right(ship, order.to),
            Effect::BeginNextTurn(order) => behind && self.is_right(ship, order.to),
            Effect::NotMoved => !behind && self.truths[ship].fair.is_empty(),
            Effect::EndTurn { coast_all } => behind && !coast_all,
            Effect::Remove | Effect::Leave | Effect::EndTurnAfterPuttingOff(_) => false,
        }
    }

    pub(super) fn answer_questions(&mut self) {
        for asked in 0.. {
            let Some((_, first)) = self.screen().question.clone() else { return };
            assert!(asked < SHIPS, "the questions never end: {:#?}", self.tally.notes);
            self.tally.interruptions += 1;
            // A question that is withdrawn while the players are reading it has interrupted them, and excuses nothing.
            (0..READING_PAUSES).for_each(|_| self.glance(DROPOUTS * self.style.noise, Footing::Steady));
            let same = |(_, now): &(QuestionId, Question)| (now.topic, now.ship) == (first.topic, first.ship);
            let Some((id, question)) = self.screen().question.clone().filter(same) else {
                self.note(format!("withdrawn: {}", first.line));
                continue;
            };
            let truthful = question.choices.iter().position(|choice| self.is_true(&question, &choice.effect));
            let labels: Vec<&str> = question.choices.iter().map(|choice| choice.label.as_str()).collect();
            self.note(format!("asked {:?}: {} {labels:?} -> {truthful:?}", question.topic, question.line));
            let declines = |effect: &Effect| matches!(effect, Effect::Leave | Effect::NotMoved);
            let choice = truthful.or(question.choices.iter().position(|choice| declines(&choice.effect))).unwrap_or(0);
            if let Some(ship) = question.ship.filter(|_| question.topic != Topic::EndTurn) {
                self.truths[ship.0 as usize].asked_about = true;
            }
            self.answer(id, &question, choice);
        }
    }

    fn answer(&mut self, id: QuestionId, question: &Question, choice: usize) {
        self.ask(GameIntent::Answer { question: id, choice });
        if question.topic == Topic::EndTurn && question.turn + 1 == self.turn && self.game().now().number() == self.turn
        {
            (0..SHIPS).for_each(|ship| self.check_the_listing(ship));
        }
    }

    /// The players are shown what each ship that is left will do, and enter by hand any that is wrong.
    fn check_the_listing(&mut self, index: usize) {
        let (ship, at) = (ShipId(index as u32), self.truths[index].start.at);
        if self.game().now().ship(ship).is_some_and(|ship| (ship.start.at - at).tape_length() > Position::ONE / 3) {
            self.tally.interruptions += 1;
            self.note(format!("listed wrongly: {index}"));
            let order = Order::to(at).overruled();
            self.by_hand(Command::Correct { turn: self.turn - 1, ship, order });
        }
    }

    /// Puts one ship's move right by hand.
    fn mend(&mut self, ship: usize) {
        let laid =
            self.table.ships[ship].marker.filter(|_| !self.style.grid).map(|marker| self.grid.position_at(marker.at));
        let order = Order { marker: laid, ..Order::to(self.truths[ship].fair[0]).overruled() };
        let command = Command::Correct { turn: self.turn, ship: ShipId(ship as u32), order };
        self.by_hand(command);
    }

    /// Makes the game's turn the players' turn again, and its ships start where the players have them.
    fn mend_the_turn(&mut self) {
        self.tally.silent_errors += 1;
        self.note(format!("SILENT: the game is in turn {}", self.game().now().number()));
        let turn = self.game().now();
        let ships = turn
            .ships()
            .zip(&self.truths)
            .map(|(ship, truth)| NewShip { profile: ship.profile.clone(), state: truth.start });
        let scenario = Scenario { rules: *turn.rules(), ships: ships.collect(), terrain: turn.terrain().clone() };
        (self.engine, self.told, self.turn) = (engine_for(scenario, self.grid), None, 1);
        (0..SHIPS).for_each(|ship| self.mend(ship));
        self.glance(DROPOUTS, Footing::Steady);
    }

    /// Judges one ship's move, mends it if it is wrong, and gives the state in which it begins the next turn.
    fn judge(&mut self, index: usize) -> State {
        let read = |evening: &Self| evening.game().now().ships().nth(index).expect("every ship").clone();
        let (ship, truth) = (read(self), self.truths[index].clone());
        let what = format!("{index} at {} for {} from {}", ship.hex(), truth.fair[0].hex(), truth.start.at.hex());
        if (ship.start.at - truth.start.at).tape_length() > Position::ONE / 3 {
            self.tally.silent_errors += 1;
            self.note(format!("SILENT: a stop was misread: {what}"));
            let order = Order::to(truth.start.at).overruled();
            self.by_hand(Command::Correct { turn: self.turn - 1, ship: ship.id, order });
            self.mend(index);
        } else if !ship.has_moved() && self.is_right(index, truth.start.at) {
            return State::new(truth.start.at, Default::default());
        } else if !ship.has_moved() {
            // It is highlighted as not having moved, and listed when the turn ends.
            self.tally.interruptions += usize::from(!truth.asked_about);
            self.note(format!("missed: {what}"));
            self.mend(index);
        } else if !self.is_right(index, ship.at()) || !self.marker_is_right(index, ship.marker()) {
            self.tally.silent_errors += usize::from(!truth.asked_about);
            let kind = if truth.asked_about { "mended after a question" } else { "SILENT" };
            self.note(format!("{kind}: {what}, place right: {}", self.is_right(index, ship.at())));
            self.mend(index);
        } else {
            self.tally.self_corrected += usize::from(truth.misread);
        }
        *read(self).state()
    }

    pub(super) fn finish_turn(&mut self) {
        if self.game().now().number() != self.turn {
            self.mend_the_turn();
        }
        for ship in 0..SHIPS {
            let start = self.judge(ship);
            self.truths[ship] = Truth { start, ..Truth::default() };
            let pieces = &self.table.ships[ship];
            for (thing, position) in [(pieces.foot.or(pieces.stand), start.at), (pieces.marker, start.marker())] {
                self.tally.gaps_mm.extend(thing.map(|thing| thing.at.distance(self.grid.point_of(position))));
            }
        }
        self.turn += 1;
        // Half the turns are ended with the clicker. In the rest, the players just go on to their next moves.
        if self.chance(0.5) {
            self.ask(GameIntent::OfferToEndTurn);
            let (id, question) = self.screen().question.clone().expect("the offer");
            self.answer(id, &question, 0);
        }
    }
}
