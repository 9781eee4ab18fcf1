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
    /// Whether the first answer is the likely next step, which is not so while that step is to be taken on the table.
    pub has_next_step: bool,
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
        let (line, detail, answers) = (line.into(), String::new(), Vec::new());
        Self { kind: PromptKind::Plain, line, detail, ink: Ink::Plain, answers, has_next_step: true }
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

    /// Puts an answer before the others, as the likely next step.
    pub fn next_step(self, label: impl Into<String>, intent: impl Into<Intent>) -> Self {
        let mut prompt = Self { has_next_step: true, ..self.answer(label, intent) };
        prompt.answers.rotate_right(1);
        prompt
    }

    pub fn widen<Wider: From<Intent>>(self) -> Prompt<Wider> {
        let Self { kind, line, detail, ink, answers, has_next_step } = self;
        let answers = answers.into_iter().map(|Answer { label, intent }| Answer { label, intent: intent.into() });
        Prompt { kind, line, detail, ink, answers: answers.collect(), has_next_step }
    }
}
