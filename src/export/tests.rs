//! Overlays drawn into pictures.

use crate::export::annotate;
use crate::geometry::{Eye, Lens, TablePoint, View};
use crate::overlay::{Ink, Overlay, Palette, Pen, Rank};
use crate::picture::Picture;
use nalgebra::Matrix3;

const MAT: [u8; 3] = [40, 70, 40];

/// A slanted view of a 1000 mm table through a bent lens.
fn view() -> View {
    let perspective = Matrix3::new(0.0012, 0.0001, -0.62, 0.0, 0.0010, -0.45, 0.0, 0.0002, 1.0);
    let eye = Eye { foot: TablePoint::new(500.0, 500.0), height_mm: 1200.0 };
    View::new([800, 600], perspective, Lens { k1: -0.15, ..Lens::default() }, eye).unwrap()
}

fn drawn(build: impl FnOnce(&mut Overlay)) -> Picture {
    let mut overlay = Overlay::default();
    build(&mut overlay);
    annotate(&Picture::from_pixel(800, 600, MAT.into()), &view(), &overlay)
}

fn colour_at(picture: &Picture, x_mm: f64, y_mm: f64) -> [u8; 3] {
    let pixel = view().image_from_table(TablePoint::new(x_mm, y_mm), 0.0);
    picture[(pixel.x.round() as u32, pixel.y.round() as u32)].0
}

#[test]
fn a_line_follows_the_lens_even_if_it_leaves_the_picture() {
    let ends = [TablePoint::new(-900.0, 40.0), TablePoint::new(1000.0, 40.0)];
    let picture = drawn(|overlay| overlay.line(ends, Pen { width_px: 5.0, ..Pen::bold(Ink::Accent) }));
    for x_mm in [20.0, 300.0, 500.0, 980.0] {
        assert_eq!(colour_at(&picture, x_mm, 40.0), Palette::Picture.rgb(Ink::Accent), "at {x_mm}");
        assert_eq!(colour_at(&picture, x_mm, 60.0), MAT);
    }
}

#[test]
fn a_translucent_fill_lets_the_table_show_through() {
    let picture = drawn(|overlay| overlay.disc(TablePoint::new(700.0, 600.0), 50.0, Ink::Danger, 0.5));
    let (inside, ink) = (colour_at(&picture, 730.0, 620.0), Palette::Picture.rgb(Ink::Danger));
    assert!((0..3).all(|i| inside[i].abs_diff(u8::midpoint(MAT[i], ink[i])) <= 1), "{inside:?}");
    assert_eq!(colour_at(&picture, 745.0, 645.0), MAT);
}

#[test]
fn a_label_is_lettered_near_its_place() {
    let at = TablePoint::new(300.0, 700.0);
    let picture = drawn(|overlay| overlay.label(at, "Kestrel", Ink::Plain, Rank::Name));
    let bright: Vec<_> = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 150).collect();
    let pixel = view().image_from_table(at, 0.0);
    assert!(bright.len() > 40, "{} bright pixels", bright.len());
    assert!(bright.iter().all(|(x, y, _)| (f64::from(*x) - pixel.x).hypot(f64::from(*y) - pixel.y) < 90.0));
}
