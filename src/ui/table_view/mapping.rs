//! Where the table and the picture lie in the window.

use egui::{Pos2, Rect, Vec2, emath::Rot2, vec2};

use crate::geometry::{ImagePoint, TablePoint, View};

const MOST_ZOOM: f32 = 24.0;
const LEAST_ZOOM: f32 = 0.4;
/// The room that is left on each side of a mat that just fits.
pub(super) const MAT_MARGIN: f32 = 14.0;

/// The player's pan and zoom, relative to the view that just fits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Framing {
    zoom: f32,
    /// From the plane's centre to the point in the middle of the view, as a share of the plane's size.
    offset: Vec2,
}

impl Default for Framing {
    fn default() -> Self {
        Self { zoom: 1.0, offset: Vec2::ZERO }
    }
}

impl Framing {
    pub fn magnification(&self) -> f32 {
        self.zoom
    }

    pub fn pan(&mut self, mapping: &Mapping, by: Vec2) {
        let offset = self.offset - mapping.turn.inverse() * by / mapping.points_per_unit / mapping.plane_size;
        // Far enough to find a marker that fell off the mat, and not so far as to lose the table.
        self.offset = offset.clamp(Vec2::splat(-1.0), Vec2::splat(1.0));
    }

    /// Keeps whatever is at `about` where it is.
    pub fn zoom(&mut self, mapping: &Mapping, factor: f32, about: Pos2) {
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.pan(mapping, (mapping.rect.center() - about) * (1.0 - self.zoom / zoom));
        self.zoom = zoom;
    }
}

/// The flat thing that is panned, zoomed and turned.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "one is made a frame, and a box would cost it `Copy`")]
pub(super) enum Plane {
    /// Millimetres on the mat.
    Table,
    /// Pixels of a picture, which may not be tied to the table yet.
    Picture(Option<View>),
}

/// Converts between the window's points, the table and the picture, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Mapping {
    pub rect: Rect,
    pub(super) plane: Plane,
    plane_size: Vec2,
    middle: Vec2,
    turn: Rot2,
    points_per_unit: f32,
}

impl Mapping {
    /// `to_fit` is the part of the plane that just fills `rect` until the player zooms.
    pub(super) fn new(rect: Rect, plane: Plane, to_fit: Rect, quarter_turns: u8, framing: Framing) -> Self {
        let plane_size = to_fit.size();
        let turned_size = if quarter_turns % 2 == 1 { plane_size.yx() } else { plane_size };
        let margin = if matches!(plane, Plane::Table) { 2.0 * MAT_MARGIN } else { 0.0 };
        let fit = ((rect.size() - Vec2::splat(margin)).max(Vec2::splat(1.0)) / turned_size).min_elem();
        Self {
            rect,
            plane,
            plane_size,
            middle: to_fit.center().to_vec2() + plane_size * framing.offset,
            turn: Rot2::from_angle(std::f32::consts::FRAC_PI_2 * f32::from(quarter_turns)),
            points_per_unit: fit * framing.zoom,
        }
    }

    pub(super) fn pos_of_plane(&self, x: f64, y: f64) -> Pos2 {
        self.rect.center() + self.turn * (vec2(x as f32, y as f32) - self.middle) * self.points_per_unit
    }

    fn plane_at(&self, pos: Pos2) -> (f64, f64) {
        let point = self.middle + self.turn.inverse() * (pos - self.rect.center()) / self.points_per_unit;
        (point.x.into(), point.y.into())
    }

    /// Whether the table's place in the view is known.
    pub fn knows_table(&self) -> bool {
        !matches!(self.plane, Plane::Picture(None))
    }

    /// Meaningful only if the mapping [knows the table](Self::knows_table).
    pub fn pos_of(&self, point: TablePoint) -> Pos2 {
        match &self.plane {
            Plane::Picture(Some(view)) => self.pos_of_pixel(view.image_from_table(point, 0.0)),
            _ => self.pos_of_plane(point.x, point.y),
        }
    }

    pub fn table_at(&self, pos: Pos2) -> Option<TablePoint> {
        let (x, y) = self.plane_at(pos);
        let point = match &self.plane {
            Plane::Table => TablePoint::new(x, y),
            Plane::Picture(view) => view.as_ref()?.table_from_image(self.pixel_at(pos), 0.0),
        };
        // Above the horizon a pixel shows no part of the table.
        (point.x.abs() < 1e5 && point.y.abs() < 1e5).then_some(point)
    }

    /// Meaningful only for a picture in its own perspective.
    pub fn pos_of_pixel(&self, pixel: ImagePoint) -> Pos2 {
        self.pos_of_plane(pixel.x + 0.5, pixel.y + 0.5)
    }

    /// Meaningful only for a picture in its own perspective.
    pub fn pixel_at(&self, pos: Pos2) -> ImagePoint {
        let (x, y) = self.plane_at(pos);
        ImagePoint::new(x - 0.5, y - 0.5)
    }
}
