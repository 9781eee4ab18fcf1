//! The camera model: the bridge between a picture and the table.

use nalgebra::Matrix3;
use serde::{Deserialize, Serialize};

use super::{ImagePoint, Lens, TablePoint, TableVector};

/// Where the camera hangs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Eye {
    /// The point straight below it, which may be off the mat.
    pub foot: TablePoint,
    pub height_mm: f64,
}

impl Eye {
    /// The point of the mat that something `height_mm` above `point` appears in front of.
    pub fn behind(self, point: TablePoint, height_mm: f64) -> TablePoint {
        self.foot.towards(point, self.height_mm / (self.height_mm - height_mm))
    }
}

/// Between pixels and the lens's units, which are half diagonals from the picture's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sensor {
    centre: ImagePoint,
    half_diagonal_px: f64,
}

impl Sensor {
    pub fn new(picture_px: [u32; 2]) -> Self {
        let [w, h] = picture_px.map(f64::from);
        let centre = ImagePoint::new((w - 1.0) / 2.0, (h - 1.0) / 2.0);
        Self { centre, half_diagonal_px: (w * w + h * h).sqrt() / 2.0 }
    }

    pub fn half_diagonal_px(&self) -> f64 {
        self.half_diagonal_px
    }

    pub fn units_of(&self, pixel: ImagePoint) -> [f64; 2] {
        [pixel.x - self.centre.x, pixel.y - self.centre.y].map(|px| px / self.half_diagonal_px)
    }

    pub fn pixel_at(&self, [x, y]: [f64; 2]) -> ImagePoint {
        ImagePoint::new(self.centre.x + x * self.half_diagonal_px, self.centre.y + y * self.half_diagonal_px)
    }
}

/// Applies a perspective. What lies behind the camera or over the horizon lands very far away.
pub fn project(perspective: &Matrix3<f64>, [x, y]: [f64; 2]) -> [f64; 2] {
    let [by_x, by_y, fixed] = &perspective.data.0;
    let row = |i: usize| by_x[i] * x + by_y[i] * y + fixed[i];
    let scale = 1.0 / row(2).max(1e-9);
    [row(0) * scale, row(1) * scale]
}

/// How one camera, in one place, sees the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Width and height of the pictures that this view describes.
    pub picture_px: [u32; 2],
    pub lens: Lens,
    pub eye: Eye,
    unbent_from_table: Matrix3<f64>,
    table_from_unbent: Matrix3<f64>,
}

impl View {
    /// `unbent_from_table` leads from the mat to the unbent picture, in half diagonals from its centre, and its last
    /// row is positive in front of the camera. `None` if it flattens the table to a line.
    pub fn new(picture_px: [u32; 2], unbent_from_table: Matrix3<f64>, lens: Lens, eye: Eye) -> Option<Self> {
        let table_from_unbent = unbent_from_table.try_inverse().filter(|m| m.iter().all(|n| n.is_finite()))?;
        Some(Self { picture_px, lens, eye, unbent_from_table, table_from_unbent })
    }

    pub fn unbent_from_table(&self) -> &Matrix3<f64> {
        &self.unbent_from_table
    }

    /// The same camera at another resolution of the same shape.
    pub fn resized(&self, picture_px: [u32; 2]) -> Self {
        Self { picture_px, ..*self }
    }

    /// Whether pictures of that size have this view's shape, give or take rounding.
    pub fn fits_shape(&self, [width, height]: [u32; 2]) -> bool {
        let [own_width, own_height] = self.picture_px.map(f64::from);
        (f64::from(width) * own_height / (f64::from(height) * own_width) - 1.0).abs() < 0.004
    }

    /// Whether the picture shows the table as a mirror would.
    pub fn is_mirrored(&self) -> bool {
        self.unbent_from_table.determinant() < 0.0
    }

    /// Where something `height_mm` above `point` appears.
    pub fn image_from_table(&self, point: TablePoint, height_mm: f64) -> ImagePoint {
        let on_mat = self.eye.behind(point, height_mm);
        let unbent = project(&self.unbent_from_table, [on_mat.x, on_mat.y]);
        Sensor::new(self.picture_px).pixel_at(self.lens.bend(unbent))
    }

    /// The point beneath something that appears at `pixel` and is `height_mm` above the mat.
    pub fn table_from_image(&self, pixel: ImagePoint, height_mm: f64) -> TablePoint {
        let unbent = self.lens.unbend(Sensor::new(self.picture_px).units_of(pixel));
        let [x, y] = project(&self.table_from_unbent, unbent);
        self.eye.foot.towards(TablePoint::new(x, y), 1.0 - height_mm / self.eye.height_mm)
    }

    /// Whether `point` on the mat falls inside the picture.
    pub fn sees(&self, point: TablePoint) -> bool {
        let pixel = self.image_from_table(point, 0.0);
        let [w, h] = self.picture_px.map(f64::from);
        (0.0..=w - 1.0).contains(&pixel.x) && (0.0..=h - 1.0).contains(&pixel.y)
    }

    /// The pixels to a millimetre at `point`, in the direction that is most foreshortened.
    pub fn px_per_mm(&self, point: TablePoint) -> f64 {
        let here = self.image_from_table(point, 0.0);
        let [(a, c), (b, d)] = [TableVector::new(1.0, 0.0), TableVector::new(0.0, 1.0)].map(|step| {
            let there = self.image_from_table(point + step, 0.0);
            (there.x - here.x, there.y - here.y)
        });
        // The smaller singular value of [a b; c d].
        ((a + d).hypot(c - b) - (a - d).hypot(c + b)).abs() / 2.0
    }
}
