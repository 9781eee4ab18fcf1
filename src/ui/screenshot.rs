//! Exports the table exactly as the window shows it.

use std::path::PathBuf;

use egui::{ColorImage, Rect};

use super::table_view::Mapping;
use crate::app::App;
use crate::picture::{Picture, encode_png};
use crate::runtime::Task;

/// The pixels come back from the graphics card a frame or two after they are asked for.
#[derive(Default)]
pub(super) struct Screenshot(Option<Task<(PathBuf, Picture)>>);

impl Screenshot {
    /// Call it after drawing and before applying requests, so that the chooser has left the screen.
    pub fn attend(&mut self, ctx: &egui::Context, app: &mut App, mapping: Option<&Mapping>) {
        if let Some((path, mapping)) = app.wants.screenshot.take().zip(mapping) {
            let ((promise, task), rect_px) = (Task::promised(&app.host.wake), mapping.rect * ctx.pixels_per_point());
            ctx.request_screenshot(move |screen| promise.keep((path, cropped(&screen, rect_px))));
            self.0 = Some(task);
        }
        if let Some(Ok((path, picture))) = Task::finish(&mut self.0) {
            app.host.saver.export(path, move || Ok(encode_png(&picture)?));
        }
    }
}

fn cropped(screen: &ColorImage, rect_px: Rect) -> Picture {
    let [left, right] = [rect_px.left(), rect_px.right()].map(|x| (x.round() as usize).min(screen.width()));
    let [top, bottom] = [rect_px.top(), rect_px.bottom()].map(|y| (y.round() as usize).min(screen.height()));
    Picture::from_fn((right - left) as u32, (bottom - top) as u32, |x, y| {
        let pixel = screen.pixels()[(top + y as usize) * screen.width() + left + x as usize];
        [pixel.r(), pixel.g(), pixel.b()].into()
    })
}
