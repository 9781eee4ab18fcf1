//! Learning the numbers that are printed on a mat's hexes, from two of them.

use egui::Ui;

use crate::app::{Intent, Preferences, Prompt};
use crate::formats::PlaceStyle;
use crate::geometry::{Hex, HexNumbering, NumberingError};
use crate::overlay::{Ink, Overlay, Pen, Rank};
use crate::rules::{Command, HouseRules};
use crate::ui::requests::{Mouse, Play, Tool};
use crate::ui::{Requests, widgets};

const ORDINALS: [&str; 2] = ["first", "second"];

#[derive(Default)]
pub struct Numberer {
    /// At most two.
    known: Vec<(Hex, String)>,
    wants_focus: bool,
}

impl Numberer {
    fn numbering(&self, play: Play) -> Option<Result<HexNumbering, NumberingError>> {
        let [(first, first_number), (second, second_number)] = &self.known[..] else { return None };
        let known = [(*first, first_number.as_str()), (*second, second_number.as_str())];
        known
            .iter()
            .all(|(_, number)| !number.is_empty())
            .then(|| HexNumbering::through(known, play.session.mat.grid.flat_top))
    }
}

impl Tool for Numberer {
    fn prompt(&self, play: Play) -> Prompt {
        match (self.numbering(play), self.known.last()) {
            (Some(Ok(_)), _) => Prompt::new("Point at other hexes to check their numbers").ink(Ink::Good),
            (Some(Err(error)), _) => {
                Prompt::new("These two numbers do not settle it").detail(error.to_string()).ink(Ink::Warning)
            }
            (None, Some((_, number))) if number.is_empty() => {
                Prompt::new("Type the number that is printed on that hex")
            }
            (None, Some(_)) => Prompt::new("Click a second hex, diagonally far from the first"),
            (None, None) => Prompt::new("Click a hex whose printed number you can read"),
        }
    }

    fn point(&mut self, play: Play, mouse: &Mouse, overlay: &mut Overlay, _: &mut Requests) {
        let grid = &play.session.mat.grid;
        if let Some(point) = mouse.click {
            self.known.pop_if(|(_, number)| number.is_empty());
            self.known.truncate(1);
            self.known.push((grid.hex_at(point), String::new()));
            self.wants_focus = true;
        }
        let numbering = self.numbering(play).and_then(Result::ok);
        let hovered = mouse.hover.map(|point| grid.hex_at(point));
        let hovered =
            hovered.map(|hex| (hex, numbering.and_then(|numbering| numbering.number_of(hex)).unwrap_or_default()));
        for (hex, number) in self.known.iter().chain(&hovered) {
            overlay.outline_hex(grid, *hex, Pen::bold(Ink::Accent));
            if !number.is_empty() {
                overlay.label(grid.centre_of(*hex), number, Ink::Accent, Rank::Focus);
            }
        }
    }

    fn shows_shots(&self) -> bool {
        false
    }

    fn title(&self) -> Option<&'static str> {
        Some("Numbered hexes")
    }

    fn controls(&mut self, ui: &mut Ui, play: Play, out: &mut Requests) {
        widgets::hint(
            ui,
            "Two hexes and their numbers name the whole mat. Places can then be read and typed as it prints them.",
        );
        let count = self.known.len();
        for (index, (_, number)) in self.known.iter_mut().enumerate() {
            let name = format!("Number of the {} hex", ORDINALS[index]);
            widgets::caption(ui, &name);
            let field = widgets::field(ui, &name, number, "0412 or D12", 160.0);
            if index + 1 == count && std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
        }
        let numbering = self.numbering(play).and_then(Result::ok);
        if ui.add_enabled(numbering.is_some(), widgets::primary(ui, "Use these numbers")).clicked() {
            out.intent(Command::SetRules(HouseRules { numbering, ..*play.session.now().rules() }));
            out.intent(Intent::Prefer(Preferences { places: PlaceStyle::Printed, ..play.app.preferences.clone() }));
            out.put_tool_down();
        }
    }
}
