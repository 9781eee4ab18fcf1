//! The one large line that says what to do next, as data that any screen can show or speak.

use crate::engine::PlayIntent;
use crate::overlay::Ink;

/// A client that has intents of its own can add answers after [`Self::widen`].
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt<Intent = PlayIntent> {
    pub kind: PromptKind,
    pub line: String,
    /// A smaller second line.
    pub detail: String,
    pub ink: Ink,
    /// Large buttons, the likeliest first.
    pub answers: Vec<Answer<Intent>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromptKind {
    /// Play by hand, or a screen's own affair.
    Plain,
    TableLost,
    Deploying,
    Checking,
    /// One of the follower's questions.
    Question,
    /// The camera is following, and all is well.
    Following,
    /// The sides are writing secret orders.
    Plotting,
    /// The screen is to show nothing else.
    Cover,
    /// It asks for the result.
    Ending,
    /// It gives the result. The screen adds its ways to the report and the survivors.
    Finished,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer<Intent> {
    pub label: String,
    pub intent: Intent,
}

impl<Intent> Prompt<Intent> {
    pub fn new(line: impl Into<String>) -> Self {
        Self { kind: PromptKind::Plain, line: line.into(), detail: String::new(), ink: Ink::Plain, answers: Vec::new() }
    }

    pub fn kind(self, kind: PromptKind) -> Self {
        Self { kind, ..self }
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

    pub fn widen<Wider: From<Intent>>(self) -> Prompt<Wider> {
        let Self { kind, line, detail, ink, answers } = self;
        let answers = answers.into_iter().map(|Answer { label, intent }| Answer { label, intent: intent.into() });
        Prompt { kind, line, detail, ink, answers: answers.collect() }
    }
}
