//! Showing what is doubtful, with a button for each way to mend it.

use egui::Ui;

use crate::app::Draft;
use crate::overlay::Ink;
use crate::ui::mat_form::size_in_words;
use crate::ui::widgets;
use crate::vision::{Advice, Mend};

/// Returns whether the draft was mended.
pub fn show(ui: &mut Ui, advice: &[Advice], draft: &mut Draft) -> bool {
    let mut mended = false;
    for advice in advice {
        widgets::message(ui, if advice.is_warning() { Ink::Warning } else { Ink::Plain }, &advice.to_string());
        mended |= offer(ui, &advice.mends(), draft);
    }
    mended
}

/// Returns whether one was taken.
pub fn offer(ui: &mut Ui, mends: &[Mend], draft: &mut Draft) -> bool {
    let taken = mends.iter().filter(|mend| ui.button(label(**mend)).clicked()).last();
    taken.inspect(|mend| draft.mend(**mend)).is_some()
}

fn label(mend: Mend) -> String {
    match mend {
        Mend::Size(size) => format!("Make it {}", size_in_words(size)),
        Mend::Rectangle(_) => "I measured the mat: allow for the gap".to_owned(),
        Mend::UseCards => "Go by the cards".to_owned(),
        Mend::CounterSize(mm) => format!("Make the counters {mm} mm"),
    }
}
