//! The first step: where the pictures come from, or a table that is set up already.

use egui::Ui;

use super::Page;
use crate::app::{Intent, Purpose, SetupIntent, WizardStep};
use crate::export::Paper;
use crate::overlay::Ink;
use crate::runtime::FeedState;
use crate::ui::sources::SourcePicker;
use crate::ui::{mat_form, widgets};

pub fn line(page: &Page) -> &'static str {
    match page.app.camera.feed.picture() {
        None => "Choose a camera, or a photograph of the table",
        Some(_) => "Go on with this, or choose another",
    }
}

pub fn form(ui: &mut Ui, page: &mut Page, sources: &mut SourcePicker) {
    sources.show(ui, page.app, page.out, |ui, out| {
        if ui.button("Open a table file…").clicked() {
            out.intent(Intent::Choose(Purpose::OpenTable));
        }
    });
    ui.add_space(6.0);
    printing(ui, page);
    ui.add_space(6.0);
    widgets::caption(ui, "No camera");
    if ui.button("Play on a drawn map").clicked() {
        page.out.intent(SetupIntent::WithoutCamera);
    }
}

pub fn last_table(ui: &mut Ui, page: &mut Page) {
    let Some(table) = &page.wizard.last_table else { return };
    ui.add_space(10.0);
    let detail = format!("{}. It realigns itself", mat_form::size_in_words(table.size));
    if widgets::tile(ui, "Use the last table", &detail, false).clicked() {
        page.out.intent(Intent::UseLastTable);
    }
}

pub fn printing(ui: &mut Ui, page: &mut Page) {
    widgets::caption(ui, "Save the corner cards to print");
    ui.horizontal_wrapped(|ui| {
        for paper in Paper::ALL {
            if ui.button(format!("{}…", paper.name())).clicked() {
                page.out.intent(Intent::Choose(Purpose::SaveCards(paper)));
            }
        }
    });
}

/// Steps through a folder, if that is the source.
fn stepper(ui: &mut Ui, page: &mut Page) {
    let Some((index, count)) = page.app.camera.picture_of_folder() else { return };
    for (glyph, name, wanted) in
        [("◀", "Previous picture", index.checked_sub(1)), ("▶", "Next picture", Some(index + 1))]
    {
        let wanted = wanted.filter(|wanted| *wanted < count);
        let button =
            ui.add_enabled(wanted.is_some(), egui::Button::new(glyph)).accessible_name(name).on_hover_text(name);
        if let Some(wanted) = wanted
            && button.clicked()
        {
            page.out.intent(Intent::ShowPicture(wanted));
        }
    }
}

/// For a later step: how to come by another picture.
pub fn other_pictures(ui: &mut Ui, page: &mut Page) {
    // By the last step another picture would take a video's place for good.
    let keeps_video = page.app.camera.has_video() && page.wizard.step == WizardStep::Pieces;
    if !page.app.camera.is_live() && !keeps_video && ui.button("Another picture…").clicked() {
        page.out.intent(Intent::Choose(Purpose::Picture));
    }
    stepper(ui, page);
}

/// Why the camera gives no picture, if it gives none.
pub fn trouble(ui: &mut Ui, page: &Page) {
    if let FeedState::Trouble(why) = page.app.camera.feed.state() {
        widgets::message(ui, Ink::Warning, why);
    }
}
