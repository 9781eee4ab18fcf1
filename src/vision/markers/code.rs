//! The dictionary, and the reading of a marker's cells.

use super::Marker;
use crate::geometry::{ImagePoint, project};
use crate::picture::Picture;
use crate::vision::fit::perspective_between;
use crate::vision::probe;
use crate::vision::ranking::{median, quantile};

/// Cells along a marker's side: four of code within a black frame.
pub const MARKER_CELLS: i32 = 6;

/// ArUco's `DICT_4X4_50`, row by row from the highest bit. A set bit is white.
const CODES: [u16; 50] = [
    0xb532, 0x0f9a, 0x332d, 0x9946, 0x549e, 0x79cd, 0x9e2e, 0xc4f2, 0xfeda, 0xcf56, 0xf991, 0x11a7, 0x0eb7, 0x2a0f,
    0x24b1, 0x263e, 0x4665, 0x6600, 0x6c5e, 0x76af, 0x868b, 0xb02b, 0xccd5, 0xdd82, 0xfe47, 0x9471, 0xace4, 0xa554,
    0x2123, 0x346f, 0x4415, 0x57b2, 0x9ecf, 0xf0cb, 0x08ae, 0x0929, 0x1875, 0x04ff, 0x0df6, 0x1c5a, 0x1718, 0x2a28,
    0x328c, 0x38b2, 0x24e8, 0x2eeb, 0x2d3f, 0x4b64, 0x502e, 0x5013,
];

/// White must be this many levels brighter than black.
const LEAST_CONTRAST: f64 = 14.0;

/// Counts from the frame's top-left cell. Everything outside the frame is white.
pub fn marker_cell_is_white(id: usize, column: i32, row: i32) -> bool {
    let within = |cells: std::ops::Range<i32>| cells.contains(&column) && cells.contains(&row);
    if within(1..5) { CODES[id] >> (15 - 4 * (row - 1) - (column - 1)) & 1 == 1 } else { !within(0..MARKER_CELLS) }
}

/// Which way round a code is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hand {
    Direct,
    Mirrored,
}

/// The cells within four corners.
pub struct MarkerCells {
    corners: [ImagePoint; 4],
    /// By row, then column.
    white: [[bool; 4]; 4],
    /// Cells of the frame that are not black.
    frame_faults: usize,
    /// Cells that are part black and part white, as those of a marker from another dictionary are.
    mixed: usize,
    /// Whether there is white paper around the frame.
    has_border: bool,
    /// Whether it was read with no allowance for a shadow or a narrow border. With those, a dark stone on a pale board
    /// passes for one of the darker codes, so they are made only for the corner cards.
    pub is_plain: bool,
}

impl MarkerCells {
    /// The cells as they read in even light, and as they read with a shadow over some of them.
    pub fn of(picture: &Picture, corners: [ImagePoint; 4]) -> Option<[Self; 2]> {
        let square = [[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]];
        let image_from_cells = perspective_between(&[0, 1, 2, 3].map(|i| (square[i], [corners[i].x, corners[i].y])))?;
        let level = |x: f64, y: f64| {
            let [x, y] = project(&image_from_cells, [x, y]);
            probe::brightness_at(picture, ImagePoint::new(x, y)).map(f64::from)
        };
        let cell = |index: usize| {
            let (x, y) = ((index % 6) as f64 + 0.5, (index / 6) as f64 + 0.5);
            let at = |dx: f64, dy: f64| level(x + 0.2 * dx, y + 0.2 * dy);
            Some([at(0.0, 0.0)?, at(-1.0, -1.0)?, at(1.0, -1.0)?, at(1.0, 1.0)?, at(-1.0, 1.0)?])
        };
        let cells: Vec<[f64; 5]> = (0..36).map(cell).collect::<Option<_>>()?;
        let mean = |index: usize| (3.0 * cells[index][0] + cells[index].iter().sum::<f64>()) / 8.0;
        let frame = || (0..36).filter(|index| index % 6 % 5 == 0 || index / 6 % 5 == 0);

        let black = median(frame().map(mean))?;
        let white = quantile((0..36).map(mean), 0.92)?;
        let contrast = white - black;
        // The border may have been trimmed to a third of a cell or less.
        let around = |out: f64| {
            let places = [1.0, 3.0, 5.0].into_iter();
            let places = places.flat_map(move |at| [(at, -out), (at, 6.0 + out), (-out, at), (6.0 + out, at)]);
            quantile(places.filter_map(|(x, y)| level(x, y)), 0.3)
        };
        let border = [0.12, 0.25, 0.4].into_iter().filter_map(around).max_by(f64::total_cmp)?;
        // The border and the white cells are the same paper, unlike a dark tile with a mottled face and pale seams.
        if contrast < LEAST_CONTRAST || !(0.15..3.0).contains(&((border - black) / contrast)) {
            return None;
        }
        let has_wide_border = around(0.4).is_some_and(|level| level > black + 0.3 * contrast);
        let cut_at = |threshold: f64, contrast: f64, is_plain: bool| {
            let is_mixed = |levels: &&[f64; 5]| {
                let beyond = |sign: f64| levels.iter().any(|level| sign * (level - threshold) > 0.2 * contrast);
                beyond(1.0) && beyond(-1.0)
            };
            Self {
                corners,
                white: [1, 2, 3, 4].map(|row| [1, 2, 3, 4].map(|column| mean(6 * row + column) > threshold)),
                frame_faults: frame().filter(|index| mean(*index) > threshold).count(),
                mixed: cells.iter().filter(is_mixed).count(),
                has_border: border > threshold.min(black + 0.3 * contrast),
                is_plain,
            }
        };
        // White in shadow may be nearer to black than to lit white, but it is still clear of the lightest black.
        let lit_black = quantile(frame().map(mean), 0.9)?;
        let clear_of_black = lit_black + (0.12 * (white - lit_black)).max(LEAST_CONTRAST / 2.0);
        let shaded_white = (0..36).map(mean).filter(|level| *level > clear_of_black).fold(white, f64::min);
        Some([
            cut_at(black + 0.45 * contrast, contrast, has_wide_border),
            cut_at(lit_black.midpoint(shaded_white), shaded_white - black, false),
        ])
    }

    /// The marker that this is, if every cell agrees.
    pub fn exact(&self, hand: Hand) -> Option<Marker> {
        let ids = if self.is_plain { CODES.len() } else { 4 };
        (self.has_border && self.frame_faults <= 1 && self.mixed <= 3).then(|| self.identify(ids, 0, hand))?
    }

    /// The corner card that this is, perhaps mirrored, with at most so many cells of its code wrong.
    pub fn card(&self, faults: u32) -> Option<Marker> {
        if !self.has_border || self.frame_faults > 4 || self.mixed > 6 {
            return None;
        }
        [Hand::Direct, Hand::Mirrored].into_iter().find_map(|hand| self.identify(4, faults, hand))
    }

    fn identify(&self, ids: usize, faults: u32, hand: Hand) -> Option<Marker> {
        let (mut white, mut corners) = (self.white, self.corners);
        if hand == Hand::Mirrored {
            white = std::array::from_fn(|row| std::array::from_fn(|column| white[column][row]));
            corners.swap(1, 3);
        }
        for _ in 0..4 {
            let bits = white.as_flattened().iter().fold(0, |bits, white| bits << 1 | u16::from(*white));
            if let Some(id) = CODES[..ids].iter().position(|code| (code ^ bits).count_ones() <= faults) {
                return Some(Marker { id, corners });
            }
            white = std::array::from_fn(|row| std::array::from_fn(|column| white[column][3 - row]));
            corners.rotate_left(1);
        }
        None
    }
}
