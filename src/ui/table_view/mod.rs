//! The table on screen: a picture or a drawn map that can be panned, zoomed and turned, under an overlay.

mod ground;
mod mapping;
mod paint;
mod texture;

use std::sync::Arc;

use egui::{Color32, Painter, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

pub use self::mapping::Mapping;
use self::mapping::{Framing, MAT_MARGIN, Plane};
pub use self::texture::PictureTexture;
use super::theme::Tones;
use crate::geometry::{TablePoint, TableSize, View};
use crate::overlay::{Ink, Overlay, Palette};
use crate::picture::Picture;
use crate::vision::Area;

const DIMMING: u8 = 70;

/// What lies beneath the overlay.
#[derive(Clone, Copy)]
pub enum Backdrop<'a> {
    /// A drawn mat. Given a `view`, whatever the camera cannot see is hatched.
    Map { size: TableSize, view: Option<View> },
    /// A picture in its own perspective. Overlays need a `view`.
    Picture { picture: &'a Arc<Picture>, view: Option<View> },
    /// The same, framed so that the mat fills the view.
    Camera { picture: &'a Arc<Picture>, view: View, size: TableSize },
    /// A picture straightened, as if seen from above.
    TopDown { picture: &'a Arc<Picture>, view: View, size: TableSize },
    /// A picture that already covers the mat exactly.
    Flat { picture: &'a Arc<Picture>, size: TableSize },
}

/// Remembers the pan, the zoom and the uploaded picture from frame to frame.
#[derive(Default)]
pub struct TableView {
    framing: Framing,
    texture: PictureTexture,
    mapping: Option<Mapping>,
}

/// The view as drawn this frame, ready for the pointer and for overlays.
pub struct Shown {
    pub response: Response,
    pub mapping: Mapping,
    /// Clipped to the view.
    pub painter: Painter,
    /// The picture, if one is on show, for a magnifier to use.
    pub texture: Option<egui::TextureId>,
    palette: Palette,
}

impl Shown {
    /// Darkens a picture, so that the overlay stands out from the busiest mat.
    pub fn dim(&self) {
        if self.texture.is_some() {
            self.painter.rect_filled(self.mapping.rect, 0, Color32::from_black_alpha(DIMMING));
        }
    }

    /// Fills `rect` with a square of the picture as seen from above, ready for an overlay of its own.
    pub fn magnify(&self, rect: Rect, centre: TablePoint, side_mm: f64, view: &View, quarter_turns: u8) -> Self {
        let square = Rect::from_center_size(pos2(centre.x as f32, centre.y as f32), Vec2::splat(side_mm as f32));
        let mapping = Mapping::new(rect.expand(MAT_MARGIN), Plane::Table, square, quarter_turns, Framing::default());
        let painter = self.painter.with_clip_rect(rect);
        painter.rect_filled(rect, 0, Color32::BLACK);
        let origin = TablePoint::new(square.min.x.into(), square.min.y.into());
        let area = Area { origin, size: TableSize::new(side_mm, side_mm) };
        painter.add(ground::seen_part(&mapping, area, view, self.texture, Color32::WHITE));
        Self { response: self.response.clone(), mapping, painter, texture: self.texture, palette: Palette::Picture }
    }

    /// Labels keep clear only of others in the same overlay, so gather all into one.
    pub fn paint(&self, overlay: &Overlay) {
        self.paint_scaled(overlay, 1.0);
    }

    /// With lines and labels this many times their usual size.
    pub fn paint_scaled(&self, overlay: &Overlay, scale: f64) {
        if self.mapping.knows_table() {
            paint::overlay(&self.painter, &self.mapping, overlay, self.palette, scale);
        }
    }
}

impl TableView {
    /// Fills the rest of `ui`. The wheel zooms and the other buttons pan; see also [`Self::pan_by_drag`].
    pub fn show(&mut self, ui: &mut Ui, backdrop: Backdrop, quarter_turns: u8) -> Shown {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Table"));
        let (plane, plane_size) = match backdrop {
            Backdrop::Map { size, .. } | Backdrop::TopDown { size, .. } | Backdrop::Flat { size, .. } => {
                (Plane::Table, vec2(size.width_mm as f32, size.height_mm as f32))
            }
            Backdrop::Picture { picture, view } => {
                let [width, height] = view.map_or([picture.width(), picture.height()], |view| view.picture_px);
                (Plane::Picture(view), vec2(width as f32, height as f32))
            }
            Backdrop::Camera { view, .. } => (Plane::Picture(Some(view)), view.picture_px.map(|px| px as f32).into()),
        };
        let whole = Rect::from_min_size(Pos2::ZERO, plane_size);
        let to_fit =
            if let Backdrop::Camera { view, size, .. } = backdrop { mat_within(whole, &view, size) } else { whole };
        self.steer(ui, &response);
        let mapping = *self.mapping.insert(Mapping::new(response.rect, plane, to_fit, quarter_turns, self.framing));
        let tones = Tones::of(ui);
        painter.rect_filled(response.rect, 0, tones.backdrop);
        let mut shown = Shown { response, mapping, painter, texture: None, palette: Palette::Picture };
        match backdrop {
            Backdrop::Map { size, view } => {
                shown.palette = tones.palette;
                let partial = view.filter(|view| !size.corners().into_iter().all(|corner| view.sees(corner)));
                shown.paint(&ground::mat(size, partial.is_some()));
                if let Some(view) = partial {
                    shown.painter.add(ground::seen_part(&mapping, Area::whole(size), &view, None, tones.ink(Ink::Mat)));
                }
            }
            Backdrop::Picture { picture, .. } | Backdrop::Camera { picture, .. } | Backdrop::Flat { picture, .. } => {
                let texture = *shown.texture.insert(self.texture.id(ui.ctx(), picture));
                shown.painter.add(ground::whole_plane(&mapping, texture, plane_size));
            }
            Backdrop::TopDown { picture, view, size } => {
                shown.texture = Some(self.texture.id(ui.ctx(), picture));
                shown.paint(&ground::mat(size, true));
                shown.painter.add(ground::seen_part(&mapping, Area::whole(size), &view, shown.texture, Color32::WHITE));
            }
        }
        shown
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let Some(mapping) = self.mapping else { return };
        if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            self.framing.pan(&mapping, response.drag_delta());
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
            self.framing.zoom(&mapping, factor, pointer);
        }
    }

    /// Lets a drag with the main button pan too. Call it whenever that drag is not moving something else.
    pub fn pan_by_drag(&mut self, shown: &Shown) {
        if shown.response.dragged_by(PointerButton::Primary) {
            self.pan(shown.response.drag_delta());
        }
    }

    pub fn pan(&mut self, by: Vec2) {
        if let Some(mapping) = &self.mapping {
            self.framing.pan(mapping, by);
        }
    }

    pub fn zoom(&mut self, factor: f32) {
        if let Some(mapping) = &self.mapping {
            self.framing.zoom(mapping, factor, mapping.rect.center());
        }
    }

    /// Closes in on `points`. It leaves the view alone while that shows them well enough, so that it seldom jumps.
    pub fn keep_in_view(&mut self, points: &[TablePoint]) {
        const MARGIN: f32 = 36.0;
        const LEAST_FILLED: f32 = 0.85;
        const CLOSEST: f32 = 4.0;
        let Some(mapping) = self.mapping.filter(|mapping| mapping.knows_table() && !points.is_empty()) else {
            return self.fit();
        };
        let action = Rect::from_points(&points.iter().map(|point| mapping.pos_of(*point)).collect::<Vec<_>>());
        let factor = (mapping.rect.shrink(MARGIN).size() / action.size().max(Vec2::splat(1.0))).min_elem();
        let factor = factor.min(CLOSEST / self.framing.magnification());
        if factor * self.framing.magnification() <= 1.0 {
            self.fit();
        } else if !mapping.rect.contains_rect(action) || factor * LEAST_FILLED > 1.0 {
            self.pan(mapping.rect.center() - action.center());
            self.zoom(factor);
        }
    }

    pub fn fit(&mut self) {
        self.framing = Framing::default();
    }

    /// As last drawn.
    pub fn mapping(&self) -> Option<&Mapping> {
        self.mapping.as_ref()
    }
}

/// The part of `picture` that shows the mat, with a little to spare.
fn mat_within(picture: Rect, view: &View, size: TableSize) -> Rect {
    // A lens bows the edges out beyond the corners.
    let corners = size.corners();
    let rim = (0..4).flat_map(|side| [corners[side], corners[side].towards(corners[(side + 1) % 4], 0.5)]);
    let pixels = rim.map(|point| view.image_from_table(point, 0.0)).map(|px| pos2(px.x as f32, px.y as f32));
    let mat = Rect::from_points(&pixels.collect::<Vec<_>>()).expand(0.015 * picture.width()).intersect(picture);
    if mat.is_positive() { mat } else { picture }
}
