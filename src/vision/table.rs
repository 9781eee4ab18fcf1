//! Everything that set-up learns about one table.

use std::sync::Arc;

use nalgebra::Vector3;

use super::Marker;
use super::projector::ProjectorFit;
use crate::colour::Colour;
use crate::geometry::{Grid, ImagePoint, Mat, TablePoint, TableSize, TableVector, View};
use crate::picture::Picture;

/// A counter's top face lies this far above the mat.
pub const COUNTER_HEIGHT_MM: f64 = 2.0;

/// The side of a corner card. The marker is three quarters of that.
pub const CARD_MM: f64 = 100.0;

/// The most colours that one table can be taught.
pub const MAX_TAUGHT: usize = 100;

#[derive(Clone, Debug)]
pub struct Table {
    pub size: TableSize,
    pub grid: Grid,
    /// The diameters in play: one, or two for mixed counters. Never empty.
    pub counters_mm: Vec<f64>,
    /// How the camera saw the table in `picture`.
    pub view: View,
    /// The picture that was calibrated, kept to realign by.
    pub picture: Arc<Picture>,
    /// Whether `picture` shows the bare mat, so that whatever differs from it is a piece.
    pub bare: bool,
    /// Whether corner cards lie on the mat.
    pub has_cards: bool,
    pub taught: Vec<TaughtColour>,
    pub evidence: Evidence,
    /// How a projector over this table was last aligned.
    pub projector: Option<ProjectorFit>,
}

impl Table {
    pub fn mat(&self) -> Mat {
        Mat { size: self.size, grid: self.grid }
    }

    /// The rectangle whose corners the cards or clicks mark.
    pub fn area(&self) -> Area {
        self.evidence.area.unwrap_or(Area::whole(self.size))
    }

    /// The squares that the cards cover, if there are any.
    pub fn card_outlines(&self) -> Vec<[TablePoint; 4]> {
        let cards = if self.has_cards { 4 } else { 0 };
        (0..cards).map(|corner| self.area().card_at(corner).corners()).collect()
    }
}

/// What a calibration rests on. Pixels are those of [`Table::picture`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// The measured rectangle, where it is not the whole mat.
    pub area: Option<Area>,
    /// `None` if the cards were used.
    pub clicks: Option<Clicks>,
    pub cards: Vec<Marker>,
    /// Whether the grid is locked to hexes printed on the mat.
    pub hex_mat: bool,
    /// Nineteen places in twenty should be no farther out than this.
    pub error_mm: f64,
}

/// The corners of the mat or the measured rectangle, in card order, and any further points along its border.
#[derive(Clone, Debug, PartialEq)]
pub struct Clicks {
    pub corners: [ImagePoint; 4],
    pub edges: Vec<ImagePoint>,
}

impl Clicks {
    /// From two points on each edge, going round from the top. `None` if two neighbouring edges never meet.
    pub fn on_edges(points: &[ImagePoint]) -> Option<Self> {
        let line = |edge: usize| {
            let [a, b] = [points.get(2 * edge)?, points.get(2 * edge + 1)?].map(|at| Vector3::new(at.x, at.y, 1.0));
            Some(a.cross(&b))
        };
        let corner = |index: usize| {
            let meeting = line((index + 3) % 4)?.cross(&line(index)?);
            (meeting.z != 0.0).then(|| ImagePoint::new(meeting.x / meeting.z, meeting.y / meeting.z))
        };
        Some(Self { corners: [corner(0)?, corner(1)?, corner(2)?, corner(3)?], edges: points.to_vec() })
    }

    pub(super) fn rescaled(&self, from_px: [u32; 2], to_px: [u32; 2]) -> Self {
        let rescaled = |pixel: ImagePoint| super::probe::rescaled(pixel, from_px, to_px);
        Self { corners: self.corners.map(rescaled), edges: self.edges.iter().copied().map(rescaled).collect() }
    }
}

/// A rectangle on the table, square with its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// Its top-left corner.
    pub origin: TablePoint,
    pub size: TableSize,
}

impl Area {
    pub fn whole(size: TableSize) -> Self {
        Self { origin: TablePoint::default(), size }
    }

    fn shift(self) -> TableVector {
        self.origin - TablePoint::default()
    }

    pub fn centre(self) -> TablePoint {
        self.size.centre() + self.shift()
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [TablePoint; 4] {
        self.size.corners().map(|corner| corner + self.shift())
    }

    pub fn contains(self, point: TablePoint) -> bool {
        self.size.contains(point - self.shift())
    }

    /// Whether it lies on a mat of that size, give or take rounding.
    pub fn lies_on(self, mat: TableSize) -> bool {
        let roomy = Self::whole(mat).grown(1.0);
        self.corners().into_iter().all(|corner| roomy.contains(corner))
    }

    /// Whether a real camera could have this view of it.
    pub fn is_shown_by(self, view: &View) -> bool {
        let [width, height] = view.picture_px.map(f64::from);
        let is_near = |corner: &TablePoint| {
            let pixel = view.image_from_table(*corner, 0.0);
            pixel.x.abs().max(pixel.y.abs()) < 4.0 * (width + height)
                && view.table_from_image(pixel, 0.0).distance(*corner) < 1.0
        };
        view.lens.is_plausible()
            && (100.0..1e7).contains(&view.eye.height_mm)
            && view.eye.foot.distance(self.centre()) < 1e7
            && (0.005..200.0).contains(&view.px_per_mm(self.centre()))
            && self.corners().iter().all(is_near)
    }

    pub(super) fn grown(self, margin_mm: f64) -> Self {
        let size = TableSize::new(self.size.width_mm + 2.0 * margin_mm, self.size.height_mm + 2.0 * margin_mm);
        Self { origin: self.origin - TableVector::new(margin_mm, margin_mm), size }
    }

    /// The point that lies `inset_mm` inside a corner, along x and y.
    pub(super) fn inset_corner(self, corner: usize, inset_mm: [f64; 2]) -> TablePoint {
        let (corner, centre) = (self.corners()[corner], self.centre());
        corner + TableVector::new(inset_mm[0].copysign(centre.x - corner.x), inset_mm[1].copysign(centre.y - corner.y))
    }

    /// The square that a card covers in that corner.
    pub fn card_at(self, corner: usize) -> Self {
        let centre = self.inset_corner(corner, [CARD_MM / 2.0; 2]);
        Self { origin: centre, size: TableSize::new(0.0, 0.0) }.grown(CARD_MM / 2.0)
    }

    /// The centres of the cells of a `columns` × `rows` mesh, row by row.
    pub fn mesh(self, columns: usize, rows: usize) -> impl Iterator<Item = TablePoint> {
        (0..columns * rows).map(move |index| {
            let x = ((index % columns) as f64 + 0.5) / columns as f64 * self.size.width_mm;
            let y = ((index / columns) as f64 + 0.5) / rows as f64 * self.size.height_mm;
            self.origin + TableVector::new(x, y)
        })
    }
}

/// A counter that the player pointed at and named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TaughtColour {
    pub name: Colour,
    /// Its sRGB colour, corrected for the light.
    pub rgb: [u8; 3],
}
