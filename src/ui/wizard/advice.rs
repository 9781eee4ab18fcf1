//! Showing what is doubtful, with a button for each way to mend it and a ring round the place.

use egui::Ui;

use super::Page;
use crate::app::Draft;
use crate::overlay::{Ink, Overlay, Pen};
use crate::ui::mat_form::size_in_words;
use crate::ui::widgets;
use crate::vision::{Advice, Mend};

/// Nobody can move the camera or the lamp for a picture that has been taken.
pub fn worth_giving<'a>(page: &Page, advice: &'a [Advice]) -> Vec<&'a Advice> {
    advice.iter().filter(|advice| page.app.camera.is_live() || !advice.needs_live_camera()).collect()
}

pub fn show(ui: &mut Ui, page: &mut Page, advice: &[Advice]) {
    for advice in worth_giving(page, advice) {
        if advice.is_warning() {
            widgets::message(ui, Ink::Warning, &advice.to_string());
        } else {
            widgets::hint(ui, advice.to_string());
        }
        offer(ui, &advice.mends(), &mut page.draft);
    }
}

pub fn ring(overlay: &mut Overlay, page: &Page, advice: &[Advice]) {
    for (at, radius_mm) in worth_giving(page, advice).iter().flat_map(|it| it.places(page.draft.marked_area())) {
        overlay.ring(at, radius_mm, Pen::bold(Ink::Warning).dashed());
    }
}

pub fn offer(ui: &mut Ui, mends: &[Mend], draft: &mut Draft) {
    for mend in mends {
        if ui.button(label(*mend)).clicked() {
            draft.mend(*mend);
        }
    }
}

fn label(mend: Mend) -> String {
    match mend {
        Mend::Size(size) => format!("Make it {}", size_in_words(size)),
        Mend::Rectangle(_) => "I measured the mat: allow for the gap".to_owned(),
        Mend::UseCards => "Go by the cards".to_owned(),
        Mend::CounterSize(mm) => format!("Make the counters {mm} mm"),
    }
}
