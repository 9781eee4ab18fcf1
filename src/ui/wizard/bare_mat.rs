//! The fourth step: a picture of the mat with nothing on it.

use egui::{Label, Ui};

use super::{Page, source};
use crate::app::SetupIntent;
use crate::overlay::Ink;
use crate::text::sentence;
use crate::ui::widgets;

pub fn form(ui: &mut Ui, page: &mut Page) {
    let why = "A picture of the bare mat lets Driftwink tell counters from printed stars and planets, and find the ships’ stands.";
    ui.add(Label::new(why).wrap());
    widgets::hint(
        ui,
        "Leave the corner cards where they are, and keep hands and shadows away. If a game is laid out already, skip this.",
    );
    ui.add_space(4.0);
    match &page.wizard.bare {
        None if page.wizard.is_busy() => {
            ui.weak("Looking at the mat…");
        }
        None => {}
        Some(Err(error)) => {
            widgets::message(ui, Ink::Warning, &sentence(error));
        }
        Some(Ok(bare)) => {
            match bare.strays {
                0 => widgets::message(ui, Ink::Good, "The bare mat is kept."),
                count => {
                    let things = if count == 1 { "is a counter".to_owned() } else { format!("are {count} counters") };
                    let text = format!(
                        "There {things} in that picture, it seems. Clear the mat and take it again, or skip. Use it only if that is the mat’s own print."
                    );
                    widgets::message(ui, Ink::Warning, &text)
                }
            };
            if ui.button("Take it again").clicked() {
                page.out.intent(SetupIntent::TakeBareMat);
            }
        }
    }
    source::other_pictures(ui, page);
}
