//! The questions that the follower asks, in plain words.
//!
//! Those about a move that has been guessed come from the game alone, so they outlive the follower.

use super::fit::listed;
use super::verdict::Verdict;
use crate::follow::question::{Choice, Outcome, Question, Topic};
use crate::follow::track::{Fate, MENDED_TURNS, Presence};
use crate::follow::trail::station::Way;
use crate::geometry::{Grid, Position};
use crate::rules::{Command, Doubt, Game, Order, Ship, Turn};

/// More ships than this are counted instead of named.
const MOST_NAMES: usize = 8;

fn choice(label: &str, outcome: Outcome) -> Choice {
    Choice { label: label.to_owned(), mark: None, outcome }
}

/// The first of the game's guesses that is to be asked about, this turn's before earlier ones.
pub fn about_a_guess(game: &Game, grid: Grid) -> Option<Question> {
    let now = game.now();
    let turns = std::iter::once(now).chain(game.finished().rev().take(MENDED_TURNS as usize));
    let mut moves = turns.flat_map(|turn| turn.movers().map(move |ship| (turn, ship)));
    moves.find_map(|(turn, ship)| {
        now.ship(ship.id).filter(|ship| !ship.removed)?;
        let (doubts, is_now) = (&ship.moved.as_ref()?.doubts, turn.number() == now.number());
        if doubts.alternatives.is_empty() {
            let is_plain =
                doubts.reasons.first() == Some(&Doubt::OutOfReach) && !doubts.reasons.contains(&Doubt::GuessedStart);
            return (is_now && is_plain).then(|| too_much_thrust(turn, ship, grid)).flatten();
        }
        let places: Vec<Position> = std::iter::once(ship.at()).chain(doubts.alternatives.iter().copied()).collect();
        let mut choices = lettered(turn, ship, &places, grid);
        choices.extend(is_now.then(|| choice("It has not moved", Outcome::Do(Command::TakeBack { ship: ship.id }))));
        let when = if is_now { String::new() } else { format!("In turn {}: ", turn.number()) };
        let line = format!("{when}Where did {} go?", ship.name());
        Some(Question {
            topic: Topic::WhichMove,
            turn: turn.number(),
            ship: Some(ship.id),
            line,
            detail: String::new(),
            choices,
        })
    })
}

/// Each place as a move, with a letter. The turn is added to the words wherever two would read alike without it.
fn lettered(turn: &Turn, ship: &Ship, places: &[Position], grid: Grid) -> Vec<Choice> {
    let (start, rules) = (ship.start, turn.rules());
    let how = |to: Position| match (to == start.at, to == start.marker()) {
        (true, _) => "stopped".to_owned(),
        (false, true) => "coasted".to_owned(),
        (false, false) => {
            format!("thrust {}, speed {}", rules.length(to - start.marker()), rules.length(to - start.at))
        }
    };
    let bearing = |to: Position| {
        let course = if start.velocity.is_zero() { places[0] - start.at } else { start.velocity };
        let (ahead, way) = (grid.vector_of(course), grid.vector_of(to - start.at));
        match (ahead.x * way.y - ahead.y * way.x).atan2(ahead.dot(way)).to_degrees().round() {
            0.0 => ", straight on".to_owned(),
            degrees => format!(", {}° to its {}", degrees.abs(), if degrees > 0.0 { "right" } else { "left" }),
        }
    };
    let offer = |(&to, letter): (&Position, char)| {
        let reads_alike = places.iter().filter(|other| how(**other) == how(to)).count() > 1;
        let label = format!("{letter}: {}{}", how(to), if reads_alike { bearing(to) } else { String::new() });
        let marker = (to == ship.at() && ship.has_moved()).then(|| ship.marker());
        let order = Order { marker, ..Order::to(to).overruled() };
        let outcome = Outcome::Do(Command::Correct { turn: turn.number(), ship: ship.id, order });
        Choice { label, mark: Some((letter, grid.point_of(to))), outcome }
    };
    places.iter().zip('A'..).map(offer).collect()
}

fn too_much_thrust(turn: &Turn, ship: &Ship, grid: Grid) -> Option<Question> {
    let refusal = turn.check_reach(ship, ship.at()).err()?;
    let allow = Choice { label: "A: allow it".to_owned(), ..lettered(turn, ship, &[ship.at()], grid).pop()? };
    Some(Question {
        topic: Topic::TooMuchThrust,
        turn: turn.number(),
        ship: Some(ship.id),
        line: refusal.cause().trim_end_matches('.').to_owned(),
        detail: refusal.advice().unwrap_or_default(),
        choices: vec![choice("I will move it", Outcome::Do(Command::TakeBack { ship: ship.id })), allow],
    })
}

impl Verdict<'_> {
    /// What is to be asked where the table differs from the game, and the follower may not simply mend it.
    pub fn question(&self) -> Option<Question> {
        let (track, priors, turn) = (self.track, self.search.priors, self.game().now());
        if track.fate != Fate::InPlay || track.is_overridden() {
            return None;
        }
        let ship = self.ship_in(self.now())?;
        let ask = |topic: Topic, line: String, detail: &str, choices: Vec<Choice>| {
            Some(Question { topic, turn: turn.number(), ship: Some(ship.id), line, detail: detail.to_owned(), choices })
        };
        let station = &self.chosen.station;
        if !self.chosen.is_on_the_table() || station.way == Way::Unseen {
            let choices = vec![
                choice("Still in play", Outcome::Leave),
                choice("Destroyed", Outcome::Do(Command::Remove { ship: ship.id })),
            ];
            let is_overdue = track.presence == Presence::Found && track.has_been_steady(priors.in_hand_secs);
            return is_overdue.then(|| {
                ask(Topic::Lifted, format!("The camera cannot find {}", ship.name()), "Is it still in play?", choices)
            })?;
        }
        let (word, moved) = (track.words.get(&self.now())?, station.in_turn(self.now())?);
        let is_plain = track.margin_of(|each| each.station.in_turn(self.now()).is_none_or(|it| it.state.at == word.at))
            >= priors.plausible;
        if moved.way != Way::Moved || !is_plain || self.is_under_way() || !track.has_been_steady(priors.close_call_secs)
        {
            return None;
        }
        let mut choices = lettered(turn, ship, &[moved.state.at], self.search.grid);
        choices.push(choice("Keep its move as it is", Outcome::Leave));
        ask(Topic::WhichMove, format!("{} is not where the game has it", ship.name()), "Has its move changed?", choices)
    }
}

/// Lists the ships that are left, each with what it will do, to be confirmed together.
pub fn end_turn(turn: &Turn, left: &[(&Ship, Order)]) -> Question {
    let deeds = [
        (true, true, ["stays at rest", "stay at rest"]),
        (false, true, ["stops", "stop"]),
        (true, false, ["coasts", "coast"]),
        (false, false, ["moves as shown", "move as shown"]),
    ];
    let sentence = |(coasts, stays, [one, many]): (bool, bool, [&str; 2])| {
        let does_it = |(ship, order): &&(&Ship, Order)| {
            (order.to == ship.start.marker(), order.to == ship.start.at) == (coasts, stays)
        };
        let names: Vec<&str> = left.iter().filter(does_it).map(|(ship, _)| ship.name()).collect();
        match names.len() {
            0 => None,
            1 => Some(format!("{} {one}.", names[0])),
            2..=MOST_NAMES => Some(format!("{} {many}.", listed(&names))),
            count => Some(format!("{count} ships {many}.")),
        }
    };
    let mut choices = vec![choice("End the turn", Outcome::EndTurn)];
    if left.iter().any(|(ship, order)| order.to != ship.start.marker()) {
        choices.push(choice("Coast them all", Outcome::Do(Command::EndTurn)));
    }
    choices.push(choice("Not yet", Outcome::Leave));
    let (line, detail) =
        (format!("End turn {}?", turn.number()), deeds.into_iter().filter_map(sentence).collect::<Vec<_>>().join(" "));
    Question { topic: Topic::EndTurn, turn: turn.number(), ship: None, line, detail, choices }
}
