//! The large part of the wizard: a line that says what to do, over the picture.

use egui::{Align, Frame, Label, Layout, Margin, RichText, Ui};

use super::Page;
use crate::geometry::View;
use crate::ui::table_view::{Backdrop, Mapping, Shown, TableView};
use crate::ui::theme::{self, Tones};
use crate::ui::widgets;

/// Each kind of view keeps its own pan and zoom.
#[derive(Default)]
pub struct PicturePane {
    camera: TableView,
    above: TableView,
    wants_top_down: bool,
    /// Whether it was `above` that was drawn last.
    pub is_from_above: bool,
}

impl PicturePane {
    pub fn mapping(&self) -> Option<&Mapping> {
        if self.is_from_above { self.above.mapping() } else { self.camera.mapping() }
    }

    pub fn pan_by_drag(&mut self, shown: &Shown) {
        if self.is_from_above { self.above.pan_by_drag(shown) } else { self.camera.pan_by_drag(shown) }
    }

    /// The latest picture, if there is one. With a `view` it can be seen from above too.
    pub fn show(&mut self, ui: &mut Ui, page: &Page, line: &str, view: Option<View>) -> Option<Shown> {
        self.headline(ui, line, view.is_some());
        let Some(picture) = page.app.camera.feed.picture() else {
            ui.centered_and_justified(|ui| ui.label(RichText::new("The picture will appear here.").weak()));
            return None;
        };
        let view = view.map(|view| view.resized([picture.width(), picture.height()]));
        let from_above = if self.wants_top_down { view } else { None };
        self.is_from_above = from_above.is_some();
        Some(match from_above {
            Some(view) => self.above.show(ui, Backdrop::TopDown { picture, view, size: page.draft.mat.size }, 0),
            None => self.camera.show(ui, Backdrop::Picture { picture, view }, 0),
        })
    }

    pub fn headline(&mut self, ui: &mut Ui, line: &str, with_views: bool) {
        ui.painter().rect_filled(ui.max_rect(), 0, Tones::of(ui).backdrop);
        Frame::new().inner_margin(Margin::symmetric(16, 10)).show(ui, |ui| {
            let row = egui::vec2(ui.available_width(), 36.0);
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_size(row);
                ui.spacing_mut().item_spacing.x = 4.0;
                if with_views {
                    for (top_down, name) in [(true, "Top-down"), (false, "Camera")] {
                        if widgets::option(ui, self.wants_top_down == top_down, name).clicked() {
                            self.wants_top_down = top_down;
                        }
                    }
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(widgets::strong(line, theme::LARGE - 4.0)).truncate());
                });
            });
        });
    }
}
