//! The camera model: the bridge between a picture and the table.

use nalgebra::{Matrix3, Vector3};

use super::{ImagePoint, TablePoint};

/// Radial lens bend. Radii count in half diagonals of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lens {
    pub k1: f64,
    pub k2: f64,
}

impl Lens {
    fn gain(self, radius_squared: f64) -> f64 {
        1.0 + radius_squared * (self.k1 + radius_squared * self.k2)
    }
}

/// Where the camera hangs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// The point straight below it, which may be off the mat.
    pub foot: TablePoint,
    pub height_mm: f64,
}

/// How one camera, in one place, sees the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Width and height of the pictures that this view describes.
    pub picture_px: [u32; 2],
    pub lens: Lens,
    pub eye: Eye,
    /// From the mat to the unbent picture, in half diagonals from its centre.
    unbent_from_table: Matrix3<f64>,
    table_from_unbent: Matrix3<f64>,
}

impl View {
    /// `None` if the perspective flattens the table to a line.
    pub fn new(picture_px: [u32; 2], unbent_from_table: Matrix3<f64>, lens: Lens, eye: Eye) -> Option<Self> {
        let table_from_unbent = unbent_from_table.try_inverse()?;
        Some(Self { picture_px, lens, eye, unbent_from_table, table_from_unbent })
    }

    fn centre_and_unit(&self) -> (ImagePoint, f64) {
        let [w, h] = self.picture_px.map(f64::from);
        (ImagePoint::new((w - 1.0) / 2.0, (h - 1.0) / 2.0), (w * w + h * h).sqrt() / 2.0)
    }

    /// Where something `height_mm` above `point` appears.
    pub fn image_from_table(&self, point: TablePoint, height_mm: f64) -> ImagePoint {
        let on_mat = self.eye.foot.towards(point, self.eye.height_mm / (self.eye.height_mm - height_mm));
        let p = self.unbent_from_table * Vector3::new(on_mat.x, on_mat.y, 1.0);
        let (x, y) = (p.x / p.z, p.y / p.z);
        let (centre, unit) = self.centre_and_unit();
        let scale = self.lens.gain(x * x + y * y) * unit;
        ImagePoint::new(centre.x + x * scale, centre.y + y * scale)
    }

    /// The point beneath something that appears at `pixel` and is `height_mm` above the mat.
    pub fn table_from_image(&self, pixel: ImagePoint, height_mm: f64) -> TablePoint {
        let (centre, unit) = self.centre_and_unit();
        let (x, y) = ((pixel.x - centre.x) / unit, (pixel.y - centre.y) / unit);
        let mut gain = 1.0;
        for _ in 0..20 {
            gain = self.lens.gain((x * x + y * y) / (gain * gain));
        }
        let p = self.table_from_unbent * Vector3::new(x / gain, y / gain, 1.0);
        self.eye.foot.towards(TablePoint::new(p.x / p.z, p.y / p.z), 1.0 - height_mm / self.eye.height_mm)
    }

    /// Whether `point` on the mat falls inside the picture.
    pub fn sees(&self, point: TablePoint) -> bool {
        let pixel = self.image_from_table(point, 0.0);
        let [w, h] = self.picture_px.map(f64::from);
        (0.0..=w - 1.0).contains(&pixel.x) && (0.0..=h - 1.0).contains(&pixel.y)
    }
}
