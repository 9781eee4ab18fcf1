//! A presentation clicker's two buttons. The prompts know them as Page Down and Page Up, which most clickers send.

use egui::{Event, Key, Ui};

use super::requests::Dialog;
use super::{Requests, widgets};
use crate::app::{App, ClickerKeys, Intent, Preferences};
use crate::overlay::Ink;

/// Turns the keys that were taught into those that the prompts know.
pub(super) fn translate_keys(ctx: &egui::Context, taught: &ClickerKeys) {
    let (forward, back) = (Key::from_name(&taught.forward), Key::from_name(&taught.back));
    ctx.input_mut(|input| {
        for event in &mut input.events {
            match event {
                Event::Key { key, modifiers, .. } if modifiers.is_none() && Some(*key) == forward => {
                    *key = Key::PageDown
                }
                Event::Key { key, modifiers, .. } if modifiers.is_none() && Some(*key) == back => *key = Key::PageUp,
                _ => {}
            }
        }
    });
}

#[derive(Default)]
pub(super) struct TeachClicker {
    forward: Option<Key>,
}

impl Dialog for TeachClicker {
    fn show(&mut self, ui: &mut Ui, app: &App, out: &mut Requests) -> bool {
        let mut remember = |clicker| out.intent(Intent::Prefer(Preferences { clicker, ..app.preferences.clone() }));
        match (self.forward, take_key(ui)) {
            (None, pressed) => self.forward = pressed,
            (Some(forward), Some(back)) if back != forward => {
                remember(Some(ClickerKeys { forward: forward.name().into(), back: back.name().into() }));
                return true;
            }
            (Some(_), _) => {}
        }
        let mut forgotten = false;
        let dismissed = widgets::dialog(ui, "Teach a clicker", 520.0, |ui| {
            let step = match self.forward {
                None => "Press its forward button, which will press the lit answer.".to_owned(),
                Some(key) => {
                    format!("That was {}. Now press its back button, which will light the next answer.", key.name())
                }
            };
            widgets::message(ui, Ink::Plain, &step);
            widgets::hint(ui, "The same two keys on the keyboard will do likewise, in place of what they did.");
            if let Some(taught) = &app.preferences.clicker {
                forgotten = ui.button(format!("Forget {} and {}", taught.forward, taught.back)).clicked();
            }
        });
        if forgotten {
            remember(None);
        }
        dismissed || forgotten
    }
}

/// Escape and Tab are left to the dialog.
fn take_key(ui: &Ui) -> Option<Key> {
    let is_teachable = |event: &Event| {
        matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. }
            if modifiers.is_none() && !matches!(key, Key::Escape | Key::Tab))
    };
    ui.input_mut(|input| match input.events.remove(input.events.iter().position(is_teachable)?) {
        Event::Key { key, .. } => Some(key),
        _ => None,
    })
}
