//! The one large line that says what to do next.

use super::session::Pending;
use super::{App, Intent, Session, manual, with_other_paths};
use crate::overlay::Ink;
use crate::rules::{Command, Ship};

#[derive(Clone, Debug)]
pub struct Prompt {
    pub line: String,
    /// A smaller second line.
    pub detail: String,
    pub ink: Ink,
    /// Large buttons, the likeliest first. A clicker's Page Up steps through them and Page Down presses one.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub label: String,
    pub intent: Intent,
}

impl Prompt {
    pub fn new(line: impl Into<String>) -> Self {
        Self { line: line.into(), detail: String::new(), ink: Ink::Plain, answers: Vec::new() }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub fn answer(mut self, label: impl Into<String>, intent: impl Into<Intent>) -> Self {
        self.answers.push(Answer { label: label.into(), intent: intent.into() });
        self
    }
}

impl App {
    /// What to do next in `session`, the most pressing thing first.
    pub fn prompt(&self, session: &Session) -> Prompt {
        timeline(session)
            .or_else(|| pending(session))
            .or_else(|| session.relaying()?.prompt(session, &self.preferences))
            .or_else(|| self.demo_prompt(session))
            .or_else(|| self.following_prompt(session))
            .unwrap_or_else(|| with_other_paths(manual::prompt(session, &self.preferences), session))
    }
}

fn timeline(session: &Session) -> Option<Prompt> {
    let step = session.looking_back()?;
    let what = step.checked_sub(1).map_or("The start of the game", |last| &session.history.steps()[last].text);
    let prompt = Prompt::new(format!("Looking back at turn {}", session.shown().number())).detail(what);
    Some(prompt.ink(Ink::Accent).answer("Back to now", Intent::LookBack(None)))
}

fn pending(session: &Session) -> Option<Prompt> {
    let prompt = match session.pending.clone()? {
        Pending::Overrule(ship, order, refusal) => {
            let refusal = refusal.to_string();
            let (cause, advice) = refusal.split_once(". Choose").unwrap_or((&refusal, " another place."));
            Prompt::new(cause)
                .detail(format!("Choose{advice} Or overrule, if the players agree."))
                .answer("Choose again", Intent::Cancel)
                .answer("Overrule", Command::Move { ship, order: order.overruled() })
        }
        Pending::Hazard(warning) => warning.prompt(session),
        Pending::EndTurn => {
            let left: Vec<&Ship> = session.now().unmoved().collect();
            let names: Vec<&str> = left.iter().map(|ship| ship.name()).collect();
            let line = match names[..] {
                [name] => format!("{name} has not moved"),
                _ => format!("{} ships have not moved", names.len()),
            };
            let (resting, drifting): (Vec<&Ship>, _) = left.iter().partition(|ship| ship.marker() == ship.at());
            let fates = [(drifting, "Will coast"), (resting, "Will stay at rest")].into_iter();
            let fates = fates.filter(|(ships, _)| !ships.is_empty()).map(|(ships, fate)| {
                format!("{fate}: {}.", ships.into_iter().map(Ship::name).collect::<Vec<_>>().join(", "))
            });
            Prompt::new(line)
                .detail(fates.collect::<Vec<_>>().join(" "))
                .answer("Confirm and end turn", Command::EndTurn)
                .answer("Keep playing", Intent::Cancel)
        }
    };
    Some(prompt.ink(Ink::Warning))
}
