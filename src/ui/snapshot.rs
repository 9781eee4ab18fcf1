//! Exports the table exactly as the window shows it.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::{ColorImage, Rect};

use super::table_view::Mapping;
use crate::app::App;
use crate::picture::Picture;

/// The pixels come back from the graphics card a frame or two after they are asked for.
pub(super) struct Snapshot {
    sender: Sender<(PathBuf, Picture)>,
    taken: Receiver<(PathBuf, Picture)>,
}

impl Default for Snapshot {
    fn default() -> Self {
        let (sender, taken) = channel();
        Self { sender, taken }
    }
}

impl Snapshot {
    /// Call it after drawing and before applying requests, so that the chooser has left the screen.
    pub fn attend(&self, ctx: &egui::Context, app: &mut App, mapping: Option<&Mapping>) {
        if let Some((path, mapping)) = app.view_wanted.take().zip(mapping) {
            let (sender, wake, rect_px) =
                (self.sender.clone(), app.wake.clone(), mapping.rect * ctx.pixels_per_point());
            ctx.request_screenshot(move |screen| {
                if sender.send((path, cropped(&screen, rect_px))).is_ok() {
                    wake();
                }
            });
        }
        for (path, picture) in self.taken.try_iter() {
            app.export_view(path, picture);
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
