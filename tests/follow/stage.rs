//! A game, its pieces and a follower, for tests that play one habit by hand.

use driftwink::unstable::colour::Colour;
use driftwink::unstable::follow::{Direction, Follower, Priors, Proposal, Question};
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::{Hex, Mat};
use driftwink::unstable::rules::{Command, History, Markers, Ship};
use driftwink::unstable::sighting::Sighting;

use crate::pieces::{Pieces, SIZE, at, grid};

/// R1 flies right from [-8, 0] to its marker at [-4, 0]. B1 flies left from [8, 4] to [4, 4].
pub const DUEL: &str = r#"[
    {"name": "R1", "side": "red", "colour": "red", "at": [-8, 0], "velocity": [4, 0]},
    {"name": "B1", "side": "blue", "colour": "blue", "at": [8, 4], "velocity": [-4, 0]}]"#;

pub struct Stage {
    pub history: History,
    pub pieces: Pieces,
    pub follower: Follower,
}

impl Stage {
    /// Lays out every ship on a black stand, and lets the follower see them.
    pub fn new(rules: &str, ships: &str) -> Self {
        Self::of(Self::unseen(rules, ships).history)
    }

    /// The same, before the follower has seen anything.
    pub fn unseen(rules: &str, ships: &str) -> Self {
        let scenario = format!(r#"{{"rules": {{{rules}}}, "ships": {ships}}}"#);
        let history = read_scenario(scenario.as_bytes(), Some(Mat { size: SIZE, grid: grid() })).unwrap().history;
        Self::laid_out(history)
    }

    pub fn of(history: History) -> Self {
        let mut stage = Self::laid_out(history);
        stage.look(2);
        stage
    }

    fn laid_out(history: History) -> Self {
        let (mut pieces, turn) = (Pieces::default(), history.game().now());
        for ship in turn.ships() {
            pieces.stand(grid().point_of(ship.at()));
            if turn.rules().markers == Markers::Physical && ship.marker() != ship.at() {
                pieces.counter(ship.profile.colour.unwrap_or(Colour::Red), grid().point_of(ship.marker()));
            }
        }
        Self { follower: Follower::new(history.game(), grid(), &Priors::USUAL), history, pieces }
    }

    pub fn look(&mut self, looks: usize) {
        self.look_badly(looks, |_| {});
    }

    /// Looks with a detector that makes these mistakes.
    pub fn look_badly(&mut self, looks: usize, spoil: impl Fn(&mut Sighting)) {
        for _ in 0..looks {
            let mut sighting = self.pieces.sighting();
            spoil(&mut sighting);
            let proposals = self.follower.observe(&sighting);
            self.carry_out(proposals);
        }
    }

    pub fn carry_out(&mut self, proposals: Vec<Proposal>) {
        for proposal in proposals {
            self.history.apply_reading(&proposal).unwrap();
        }
    }

    pub fn by_hand(&mut self, command: Command) {
        let step = self.history.apply(&command).unwrap().clone();
        self.follower.take_entry(self.history.game(), &step.facts, Direction::Done);
    }

    pub fn undo(&mut self) {
        let step = self.history.undo().unwrap().clone();
        self.follower.take_entry(self.history.game(), &step.facts, Direction::Undone);
    }

    /// Lifts a ship and its marker from the first two hexes, and puts them down on the last two.
    pub fn fly(&mut self, colour: Colour, [from, drift, to, marker]: [[i32; 2]; 4]) {
        let [from, drift, to, marker] = [from, drift, to, marker].map(|[q, r]| at(q, r));
        self.pieces.take(&[from, drift]).stand(to).counter(colour, marker);
    }

    /// Where a ship ended a turn, and whether that is sure.
    pub fn after(&self, turn: u32, name: &str) -> ([i32; 2], bool) {
        let ship = self.history.game().turn(turn).unwrap().ship_named(name).unwrap();
        ([ship.hex().q, ship.hex().r], !ship.is_unsure())
    }

    pub fn ship(&self, name: &str) -> &Ship {
        self.history.game().now().ship_named(name).unwrap()
    }

    pub fn turn(&self) -> u32 {
        self.history.game().now().number()
    }

    /// Where a ship has moved to in this turn.
    pub fn moved(&self, name: &str) -> Option<[i32; 2]> {
        let Hex { q, r } = self.ship(name).hex();
        self.ship(name).has_moved().then_some([q, r])
    }

    #[track_caller]
    pub fn question(&self) -> Question {
        self.follower.question().expect("a question")
    }

    /// Gives the answer whose label holds these words.
    #[track_caller]
    pub fn answer(&mut self, words: &str) {
        let question = self.question();
        let choice = question.choices.iter().position(|choice| choice.label.contains(words));
        let proposals = self.follower.answer(&question, choice.unwrap_or_else(|| panic!("{question:#?}")));
        self.carry_out(proposals);
    }

    #[track_caller]
    pub fn expect_quiet(&self) {
        assert_eq!(self.follower.question(), None);
    }
}
