//! The last step: do the pieces show, and the counters under the right names?

use egui::{Color32, Ui, vec2};

use super::advice;
use super::{Page, PicturePane, source};
use crate::app::{CounterCheck, Draft, Intent, Purpose, side_name};
use crate::colour::Colour;
use crate::formats::parse_length;
use crate::geometry::TablePoint;
use crate::overlay::{Ink, Overlay, Pen, Rank, Symbol};
use crate::text::{counted, sentence};
use crate::ui::widgets;
use crate::vision::{COUNTER_SIZES_MM, FoundCounter};

const USUAL_SIZES: [(&str, &str); 3] = [("22 mm", "22 mm"), ("16 mm", "16 mm"), ("Mixed", "22 mm + 16 mm")];

pub struct PiecesForm {
    sizes: String,
    /// The draft's sizes when the field last agreed with them.
    agreed_mm: Vec<f64>,
    /// What is wrong with the sizes as they have been typed.
    pub problem: Option<String>,
    shows_settings: bool,
    /// Where the player last clicked. The counters are read afresh all the time, so none has a lasting identity.
    clicked: Option<TablePoint>,
}

fn sizes_in_words(sizes_mm: &[f64]) -> String {
    sizes_mm.iter().map(|mm| format!("{mm} mm")).collect::<Vec<_>>().join(" + ")
}

impl PiecesForm {
    pub fn of(draft: &Draft) -> Self {
        let (sizes, agreed_mm) = (sizes_in_words(&draft.counters_mm), draft.counters_mm.clone());
        Self { sizes, agreed_mm, problem: None, shows_settings: false, clicked: None }
    }

    pub fn form(&mut self, ui: &mut Ui, page: &mut Page) {
        let wizard = page.wizard;
        if self.agreed_mm != page.draft.counters_mm {
            *self = Self { shows_settings: self.shows_settings, ..Self::of(&page.draft) };
        }
        widgets::card(ui).inner_margin(12).show(ui, |ui| {
            ui.take_available_width();
            match &wizard.check {
                None => {
                    ui.weak("Looking for pieces…");
                }
                Some(Err(error)) => {
                    widgets::message(ui, Ink::Warning, &sentence(error));
                }
                Some(Ok(check)) => {
                    findings(ui, check, &page.draft);
                    advice::show(ui, page, &check.advice);
                }
            }
            if let Some(Ok(kept)) = &wizard.kept
                && kept.strays > 0
            {
                let things = counted(kept.strays, "counter", "counters");
                let text = format!("The bare mat seems to have {things} on it. Unless that is its print, go back.");
                widgets::message(ui, Ink::Warning, &text);
            }
        });
        ui.add_space(4.0);
        if let Some(Ok(check)) = &wizard.check {
            self.teaching(ui, check, &mut page.draft);
        }
        ui.horizontal_wrapped(|ui| {
            if widgets::option(ui, self.shows_settings, "Change…").clicked() {
                self.shows_settings = !self.shows_settings;
            }
            source::other_pictures(ui, page);
        });
        source::trouble(ui, page);
        if self.shows_settings {
            self.settings(ui, page);
        }
    }

    fn settings(&mut self, ui: &mut Ui, page: &mut Page) {
        let before = self.sizes.clone();
        widgets::caption(ui, "Counter size");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (name, sizes) in USUAL_SIZES {
                if widgets::option(ui, self.sizes == sizes, name).clicked() {
                    sizes.clone_into(&mut self.sizes);
                }
            }
            widgets::field(ui, "Counter size", &mut self.sizes, "20 mm", ui.available_size_before_wrap().x.max(100.0));
        });
        if self.sizes != before {
            let sizes: Result<Vec<f64>, _> =
                self.sizes.splitn(2, '+').map(|size| parse_length(size, COUNTER_SIZES_MM)).collect();
            self.problem = sizes.as_ref().err().map(|error| format!("Size: {error}"));
            if let Ok(sizes_mm) = sizes {
                (page.draft.said.counters, page.draft.counters_mm, self.agreed_mm) = (true, sizes_mm.clone(), sizes_mm);
            }
        }
        if ui.button("Save the table as…").clicked() {
            page.out.intent(Intent::Choose(Purpose::SaveTable));
        }
    }

    fn chosen<'a>(&self, check: &'a CounterCheck) -> Option<&'a FoundCounter> {
        check.counter_at(self.clicked?)
    }

    fn teaching(&self, ui: &mut Ui, check: &CounterCheck, draft: &mut Draft) {
        match (self.chosen(check), self.clicked) {
            (Some(counter), _) => name_choices(ui, counter, draft),
            (None, Some(clicked)) => {
                let reason = check.refusal_at(clicked).map_or(String::new(), |reason| format!(" ({reason})"));
                widgets::hint(
                    ui,
                    format!("No counter was found there{reason}. Check the size, or try another colour."),
                );
            }
            (None, None) if check.tally().is_empty() => {}
            (None, None) => {
                widgets::hint(ui, "If a counter has the wrong name, click it to teach its colour.");
            }
        }
        if !draft.taught.is_empty() && ui.button("Forget what was taught").clicked() {
            draft.taught.clear();
        }
    }

    pub fn picture(&mut self, ui: &mut Ui, page: &Page, stage: &mut PicturePane) {
        let check = page.wizard.check.as_ref().and_then(|check| check.as_ref().ok());
        let found_none = check.is_none_or(|check| check.tally().is_empty());
        let line = if found_none {
            "Lay out the ships, and any counters"
        } else {
            "Is every counter ringed and named rightly?"
        };
        let Some(shown) = stage.show(ui, page, line, check.map(|check| check.reading.view)) else { return };
        stage.pan_by_drag(&shown);
        let Some(check) = check else { return };
        if shown.response.clicked() {
            self.clicked = shown.response.interact_pointer_pos().and_then(|pos| shown.mapping.table_at(pos));
        }
        let mut overlay = Overlay::default();
        advice::ring(&mut overlay, page, &check.advice);
        for FoundCounter { seen, diameter_mm, .. } in check.reading.sure_counters() {
            let colour = seen.colour.likeliest();
            overlay.symbol(Symbol::Ring, seen.at, 0.75 * diameter_mm, Ink::Counter(colour));
            overlay.label(seen.at, colour.name(), Ink::Counter(colour), Rank::Detail);
        }
        if let Some(counter) = self.chosen(check) {
            overlay.ring(counter.seen.at, 1.3 * counter.diameter_mm, Pen::bold(Ink::Accent));
        }
        shown.paint(&overlay);
    }
}

fn findings(ui: &mut Ui, check: &CounterCheck, draft: &Draft) {
    let counts: Vec<String> = check.tally().iter().map(|(colour, count)| format!("{count}\u{a0}{colour}")).collect();
    if counts.is_empty() {
        widgets::message(ui, Ink::Plain, "No counters so far. With none, the drift markers are on screen.");
    } else {
        widgets::message(
            ui,
            Ink::Good,
            &format!("Counters of {}: {}.", sizes_in_words(&draft.counters_mm), counts.join(", ")),
        );
    }
    for warning in &check.warnings {
        widgets::message(ui, Ink::Warning, warning);
    }
}

fn name_choices(ui: &mut Ui, counter: &FoundCounter, draft: &mut Draft) {
    let [red, green, blue] = counter.rgb;
    ui.horizontal(|ui| {
        let (_, swatch) = ui.allocate_space(vec2(20.0, 20.0));
        ui.painter().circle(swatch.center(), 9.0, Color32::from_rgb(red, green, blue), ui.visuals().window_stroke);
        widgets::caption(ui, "This counter is");
    });
    let names = Colour::ALL.map(side_name);
    let mut name = counter.seen.colour.likeliest();
    if widgets::choice(ui, &mut name, &Colour::ALL.map(|colour| (colour, names[colour as usize].as_str()))) {
        draft.teach(name, counter.rgb);
    }
}
