//! Why a calibration failed, and what to do about it.

use std::ops::RangeInclusive;

use crate::geometry::TableSize;

pub const MAX_EDGE_CLICKS: usize = 1000;
/// No table can be made out in fewer pixels than this.
pub const MIN_PICTURE_SIDE_PX: u32 = 64;

/// The mat's corners, in card order.
pub const CORNER_NAMES: [&str; 4] = ["top left", "top right", "bottom right", "bottom left"];

/// Cards go by their ids, 0 to 3. Clicks are counted from 1, in the order given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CalibrationError {
    #[error("{what} is {mm} mm, but must be from {} to {} mm. Check the unit", range.start(), range.end())]
    OutOfRange { what: &'static str, mm: f64, range: RangeInclusive<f64> },
    #[error(
        "a size of {width} × {height} mm is too small to play on. A number with no unit counts as millimetres: write {width}x{height}in or {width}x{height}cm",
        width = .size.width_mm, height = .size.height_mm
    )]
    TinyTable { size: TableSize },
    #[error("{0} counter sizes are given. Give one, or two for mixed counters")]
    CounterSizes(usize),
    #[error("the measured rectangle reaches beyond the table. Check its size and how far it lies from the edges")]
    AreaOffTable,
    #[error("the picture is {}×{} pixels, and each side needs at least {MIN_PICTURE_SIDE_PX}", .0[0], .0[1])]
    TinyPicture([u32; 2]),
    #[error(
        "{}, and three are needed. Lay them flat in the mat's corners, in view and out of glare, or click the corners",
        cards_found(.0)
    )]
    TooFewCards(Vec<usize>),
    #[error("card {0} is in view twice. Take the spare one away")]
    CardTwice(usize),
    #[error(
        "the cards are out of order. Seen from above they must run 0, 1, 2, 3 clockwise, with 0 to 1 along the width"
    )]
    CardsOutOfOrder,
    #[error(
        "the cards do not fit a rectangle of that size. Check the size, and that each card lies flat and flush in its corner"
    )]
    CardsDoNotFit,
    #[error("corner {0} is far outside the picture. Move it to where the mat's corner is")]
    CornerOutside(usize),
    #[error("corners {0} and {1} are in the same place. Move corner {1} to the next corner of the mat")]
    CornersCoincide(usize, usize),
    #[error("the sides cross. Swap corners {0} and {1}, so that the corners go round the mat in order")]
    CornersCross(usize, usize),
    #[error("corner {0} is in line with its neighbours, or inside them. Move it out to the mat's corner")]
    CornerInLine(usize),
    #[error("edge point {0} is not near any edge. Move it on to the mat's border, or remove it")]
    EdgePointAstray(usize),
    #[error("there are {0} edge points, and at most {MAX_EDGE_CLICKS} are taken. A few on each side are plenty")]
    TooManyEdgePoints(usize),
    #[error("no camera sees a flat rectangle like that. Check the corners and the edge points")]
    ClicksDoNotFit,
    #[error(
        "no printed hexes could be made out for sure. Check the table's size, or click the centres of two neighbouring hexes"
    )]
    NoPrintedHexes,
    #[error("the two hex centres must lie on the mat, in neighbouring hexes. Click them again")]
    HexCentresAstray,
}

fn cards_found(ids: &[usize]) -> String {
    match ids {
        [] => "no corner cards were found".into(),
        [id] => format!("only card {id} was found"),
        _ => format!("only cards {} were found", ids.iter().map(usize::to_string).collect::<Vec<_>>().join(" and ")),
    }
}
