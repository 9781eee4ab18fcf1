//! The printable cards, read back from the PDF's own drawing.

use std::path::Path;

use crate::export::{Paper, corner_cards};
use crate::picture::Picture;
use crate::vision::find_markers;
use image::Rgb;
use imageproc::drawing::draw_filled_rect_mut;
use imageproc::rect::Rect;

const PX_PER_MM: f64 = 2.0;

/// The rectangles of each page, as a printer would place them. They are all black.
fn printed(pdf: &[u8]) -> Vec<Picture> {
    let text = String::from_utf8_lossy(pdf);
    let pages = text.split("endstream").filter_map(|part| part.split_once("stream\n"));
    let print = |content: &str| {
        let (mut page, mut matrix) = (Picture::from_pixel(440, 600, Rgb([255; 3])), Vec::new());
        for line in content.lines() {
            let numbers: Vec<f64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
            if line.ends_with(" cm") {
                matrix = numbers;
            } else if line.ends_with(" re") {
                let px = |points: f64| (points * 25.4 / 72.0 * PX_PER_MM).round();
                let [x, width] = [numbers[0], numbers[2]].map(|units| px(units * matrix[0]));
                let [y, height] = [numbers[1], numbers[3]].map(|units| px(-units * matrix[3]));
                draw_filled_rect_mut(
                    &mut page,
                    Rect::at(x as i32, y as i32).of_size(width as u32, height as u32),
                    Rgb([0; 3]),
                );
            }
        }
        page
    };
    pages.map(|(_, content)| print(content)).collect()
}

#[test]
fn each_paper_prints_four_upright_markers_of_75_mm() {
    for paper in Paper::ALL {
        let markers: Vec<_> = printed(&corner_cards(paper)).iter().flat_map(find_markers).collect();
        assert_eq!(markers.iter().map(|marker| marker.id).collect::<Vec<_>>(), [0, 1, 2, 3]);
        for [first, _, third, _] in markers.iter().map(|marker| marker.corners) {
            for side_px in [third.x - first.x, third.y - first.y] {
                assert!((side_px / PX_PER_MM - 75.0).abs() < 0.2, "{side_px}");
            }
        }
    }
}

#[test]
fn the_shipped_files_are_what_the_app_saves() {
    let is_stale = |paper: &Paper| {
        let name = format!("{}.pdf", paper.file_stem());
        let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("calibration").join(&name);

        std::fs::read(shipped).ok() != Some(corner_cards(*paper))
    };
    let stale: Vec<Paper> = Paper::ALL.into_iter().filter(is_stale).collect();
    assert!(stale.is_empty(), "save the cards for {stale:?} again, from the wizard into calibration/");
}
