//! The buttons that a screen is offered, and what each would do.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::screen::{Screen, ScreenIntent};

#[derive(Serialize)]
pub(super) struct Button {
    label: String,
    /// Stays the same for as long as the button would do the same.
    key: String,
    /// For a button that is a tick box.
    ticked: Option<bool>,
}

pub(super) struct Offers {
    /// The game and the turn, so that the second of two presses of End turn does not end the next one.
    moment: (u64, u32),
    intents: Vec<(String, ScreenIntent)>,
}

impl Offers {
    pub fn new(screen: &Screen) -> Self {
        Self { moment: (screen.session.game_number(), screen.session.now().number()), intents: Vec::new() }
    }

    pub fn button(&mut self, label: impl Into<String>, intent: impl Into<ScreenIntent>) -> Button {
        let intent = intent.into();
        let key = digest(&(self.moment, format!("{intent:?}")));
        self.intents.push((key.clone(), intent));
        Button { label: label.into(), key, ticked: None }
    }

    /// `intent` changes the tick.
    pub fn tick_box(&mut self, label: impl Into<String>, ticked: bool, intent: impl Into<ScreenIntent>) -> Button {
        Button { ticked: Some(ticked), ..self.button(label, intent) }
    }

    pub fn intent_of(self, key: &str) -> Option<ScreenIntent> {
        self.intents.into_iter().find(|(each, _)| each == key).map(|(_, intent)| intent)
    }
}

/// Tells values apart. It is no secret.
pub(super) fn digest(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
