//! The rendered stills with their answers, and ways to spoil them.

use std::path::PathBuf;
use std::sync::Arc;

use crate::geometry::{ImagePoint, TablePoint, TableSize, TableVector, View};
use crate::picture::Picture;
use crate::support::data;
use crate::vision::{Area, COUNTER_HEIGHT_MM, Calibration, Clicks, Setup, Table, calibrate};
use crate::{files, formats};
use image::Rgb;
use serde_json::Value;

pub const WOOD: RenderedStill = RenderedStill("wood-desk-lamp");
pub const WIDE_LENS: RenderedStill = RenderedStill("nebula-wide-lens");
pub const HEXES: RenderedStill = RenderedStill("printed-hexes");

#[derive(Clone, Copy)]
pub struct RenderedStill(&'static str);

impl RenderedStill {
    pub fn path(self, file: &str) -> PathBuf {
        data("stills").join(self.0).join(file)
    }

    pub fn picture(self, name: &str) -> Picture {
        files::read_picture(&self.path(name)).unwrap()
    }

    pub fn truth(self) -> Value {
        serde_json::from_slice(&std::fs::read(self.path("truth.json")).unwrap()).unwrap()
    }

    pub fn setup(self) -> Setup {
        let [width, height] = pair(&self.truth()["size_mm"]);
        Setup { bare: true, ..Setup::new(TableSize::new(width, height)) }
    }

    pub fn clicks(self) -> Clicks {
        formats::read_points(&std::fs::read(self.path("clicks.json")).unwrap()).unwrap().clicks.unwrap()
    }

    pub fn table(self) -> Table {
        calibrated(self.picture("empty.jpg"), &self.setup()).table
    }

    /// Where the counters of that picture appear, and where they truly are.
    pub fn counters(self, name: &str) -> Vec<(ImagePoint, TablePoint)> {
        let places = |counter: &Value| {
            let ([x, y], [across, down]) = (pair(&counter["px"]), pair(&counter["mm"]));
            (ImagePoint::new(x, y), TablePoint::new(across, down))
        };
        self.truth()["pictures"][name].as_array().unwrap().iter().map(places).collect()
    }

    /// The worst error among those counters.
    pub fn error_mm(self, name: &str, view: &View) -> f64 {
        worst_mm(view, self.counters(name))
    }
}

pub fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|index| value[index].as_f64().unwrap())
}

pub fn worst_mm(view: &View, counters: impl IntoIterator<Item = (ImagePoint, TablePoint)>) -> f64 {
    let errors = counters.into_iter().map(|(px, mm)| view.table_from_image(px, COUNTER_HEIGHT_MM).distance(mm));
    errors.max_by(f64::total_cmp).expect("there are counters to judge by")
}

pub fn calibrated(picture: Picture, setup: &Setup) -> Calibration {
    calibrate(Arc::new(picture), setup).unwrap()
}

/// Paints the pixels for whose place on the table `colour_at` gives a colour.
pub fn painted(mut picture: Picture, view: &View, colour_at: impl Fn(TablePoint) -> Option<[u8; 3]>) -> Picture {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        if let Some(colour) = colour_at(view.table_from_image(ImagePoint::new(x.into(), y.into()), 0.0)) {
            *pixel = Rgb(colour);
        }
    }
    picture
}

/// With something dull over these corners and their cards.
pub fn covered(picture: Picture, view: &View, size: TableSize, corners: &[usize]) -> Picture {
    let is_covered = |at: TablePoint| corners.iter().any(|corner| size.corners()[*corner].distance(at) < 160.0);
    painted(picture, view, |at| is_covered(at).then_some([70, 60, 55]))
}

/// With a copy of what lies in `from` laid `by` away from it.
pub fn copied(picture: Picture, source: &Picture, view: &View, from: Area, by: TableVector) -> Picture {
    painted(picture, view, |at| {
        let px = view.image_from_table(at - by, 0.0);
        let colour = || image::imageops::interpolate_bilinear(source, px.x as f32, px.y as f32);
        Some(from.contains(at - by).then(colour)??.0)
    })
}

/// With that corner's card moved, and plain mat where it lay.
pub fn card_slid(picture: Picture, table: &Table, corner: usize, by: TableVector) -> Picture {
    let (card, middle) = (table.area().card_at(corner), table.view.image_from_table(table.size.centre(), 0.0));
    let (source, mat) = (picture.clone(), picture[(middle.x as u32, middle.y as u32)].0);
    let bare = painted(picture, &table.view, |at| card.contains(at).then_some(mat));
    copied(bare, &source, &table.view, card, by)
}
