//! What is doubtful about a calibration or poor about a view, and what to do about it, in plain words.

use std::fmt;

use super::{CORNER_NAMES, CalibrationError};
use crate::geometry::{MM_PER_INCH, TablePoint, TableSize};
use crate::vision::{Area, CARD_MM};

/// A change to the set-up that would settle a doubt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mend {
    Size(TableSize),
    /// The stated size is the mat's, and the cards mark this rectangle on it.
    Rectangle(Area),
    /// Go by the cards, and not by the clicks.
    UseCards,
    CounterSize(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// The stated shape disagrees with the cards, by which the mat or rectangle measures about this.
    OddShape {
        looks: TableSize,
    },
    /// The stated shape disagrees with the perspective, which tells only which way.
    OddPerspective {
        wider: bool,
        /// The size with its sides exchanged, if that would fit.
        swapped: Option<TableSize>,
    },
    /// The stated size makes the cards `seen_mm` wide where they should be `real_mm`, so it is nearer to `looks`.
    OddScale {
        seen_mm: f64,
        real_mm: f64,
        looks: TableSize,
    },
    /// The cards come out only this wide. A printer may have done that, or else the size is nearer to `looks`.
    ShrunkCards {
        seen_mm: f64,
        looks: TableSize,
    },
    /// So small that its unit was probably left out.
    Small(TableSize),
    /// The mat's edges lie up to this far beyond the cards, or within them if it is negative.
    NotFlush {
        gap_mm: f64,
        /// What the cards mark, if it was the mat that was measured.
        rectangle: Option<Area>,
    },
    /// The other cards and the mat's edges put this card so far from its corner.
    CardAstray {
        id: usize,
        by_mm: f64,
    },
    /// A clicked corner, counted from 1, is this far from the corner of the card there.
    ClickAstray {
        corner: usize,
        id: usize,
        by_mm: f64,
    },
    /// The printed hexes are this many times too wide for their height, which shifts places by up to `by_mm`.
    StretchedHexes {
        ratio: f64,
        by_mm: f64,
        /// The size at which they are regular.
        regular_at: TableSize,
    },
    /// The print could not be followed from the two clicked hexes.
    HexesByClicks,
    OtherCounters {
        found_mm: f64,
        stated_mm: f64,
    },
    SpareCard(usize),
    MissingCard(usize),
    Mirrored,
    Anticlockwise,
    /// The printed hexes are not of the size that was given.
    OtherHexes {
        found_mm: f64,
    },
    Unsure {
        error_mm: f64,
        by_clicks: bool,
    },
    OutOfFocus,
    /// There is nothing to realign by.
    Featureless,
    TooLow {
        degrees: f64,
        /// The corner that is farthest from the camera.
        at: TablePoint,
    },
    TooFar {
        counter_px: f64,
        least_px: f64,
        at: TablePoint,
    },
    Glare {
        at: TablePoint,
        radius_mm: f64,
        region: &'static str,
    },
    /// The camera sees only this share of the table.
    PartialView {
        share: f64,
    },
}

/// `size` with its unit taken for inches, and for centimetres.
fn in_larger_units(size: TableSize) -> [TableSize; 2] {
    [MM_PER_INCH, 10.0].map(|unit_mm| TableSize::new(size.width_mm * unit_mm, size.height_mm * unit_mm))
}

/// In centimetres and in inches.
fn in_words(size: TableSize) -> String {
    let [[width_cm, height_cm], [width_in, height_in]] =
        [10.0, MM_PER_INCH].map(|unit_mm| [size.width_mm / unit_mm, size.height_mm / unit_mm]);
    format!("{width_cm:.0} × {height_cm:.0} cm ({width_in:.0} × {height_in:.0} in)")
}

impl CalibrationError {
    pub fn mends(&self) -> Vec<Mend> {
        match self {
            Self::TinyTable { size } => in_larger_units(*size).map(Mend::Size).to_vec(),
            _ => Vec::new(),
        }
    }
}

impl Advice {
    pub fn doubts_the_size(&self) -> bool {
        matches!(self, Self::OddShape { .. } | Self::OddPerspective { .. } | Self::OddScale { .. } | Self::Small(_))
    }

    /// Whether it is why the stated error is large.
    pub fn doubts_places(&self) -> bool {
        matches!(
            self,
            Self::Unsure { .. } | Self::NotFlush { .. } | Self::ClickAstray { .. } | Self::StretchedHexes { .. }
        )
    }

    pub fn mends(&self) -> Vec<Mend> {
        match *self {
            Self::OddShape { looks: size }
            | Self::OddScale { looks: size, .. }
            | Self::ShrunkCards { looks: size, .. }
            | Self::OddPerspective { swapped: Some(size), .. }
            | Self::StretchedHexes { regular_at: size, .. } => vec![Mend::Size(size)],
            Self::Small(size) => in_larger_units(size).map(Mend::Size).to_vec(),
            Self::NotFlush { rectangle: Some(area), .. } => vec![Mend::Rectangle(area)],
            Self::ClickAstray { .. } => vec![Mend::UseCards],
            Self::OtherCounters { found_mm, .. } => vec![Mend::CounterSize(found_mm)],
            _ => Vec::new(),
        }
    }

    /// Whether it is about the camera or the lamp, which nobody can change once a picture has been taken.
    pub fn needs_live_camera(&self) -> bool {
        matches!(
            self,
            Self::TooLow { .. } | Self::TooFar { .. } | Self::Glare { .. } | Self::OutOfFocus | Self::Featureless
        )
    }

    /// The centre and radius of each place that it speaks of, where the cards or clicks mark `area`.
    pub fn places(&self, area: Area) -> Vec<(TablePoint, f64)> {
        let card = |corner: usize| (area.card_at(corner).centre(), 0.9 * CARD_MM);
        match *self {
            Self::Glare { at, radius_mm, .. } => vec![(at, radius_mm)],
            Self::TooLow { at, .. } | Self::TooFar { at, .. } => vec![(at, 1.5 * CARD_MM)],
            Self::CardAstray { id, .. } | Self::MissingCard(id) | Self::SpareCard(id) => vec![card(id)],
            Self::ClickAstray { corner, .. } => vec![card(corner - 1)],
            Self::NotFlush { .. } => (0..4).map(card).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it harms play, or is only worth knowing.
    pub fn is_warning(&self) -> bool {
        !matches!(
            self,
            Self::ShrunkCards { .. }
                | Self::Mirrored
                | Self::Anticlockwise
                | Self::OtherHexes { .. }
                | Self::PartialView { .. }
        )
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OddShape { looks } => write!(
                f,
                "Is the size right? By the cards it is nearer {}. The width runs from card 0 to card 1.",
                in_words(*looks)
            ),
            Self::OddPerspective { wider, .. } => write!(
                f,
                "Is the size right? It looks {} than that, for its height. The width runs from corner 1 to corner 2.",
                if *wider { "wider" } else { "narrower" }
            ),
            Self::OddScale { seen_mm, real_mm, looks } => write!(
                f,
                "Is the size right? It makes the cards {seen_mm:.0} mm wide, and if they are {real_mm:.0} mm it is nearer {}. Measure the mat and a card.",
                in_words(*looks)
            ),
            Self::ShrunkCards { seen_mm, looks } => write!(
                f,
                "The cards come out {seen_mm:.0} mm wide, as some printers make them. If a ruler says 100 mm, the table is nearer {}.",
                in_words(*looks)
            ),
            Self::Small(size) => write!(
                f,
                "Is the size right? {} × {} mm is smaller than a sheet of paper. A number with no unit counts as millimetres.",
                size.width_mm, size.height_mm
            ),
            Self::NotFlush { gap_mm, .. } => write!(
                f,
                "The cards are not flush with the mat's edges, which lie up to {:.0} mm {} them. If it was the mat that you measured, places are that far out: move the cards into its corners.",
                gap_mm.abs(),
                if *gap_mm > 0.0 { "beyond" } else { "within" }
            ),
            Self::CardAstray { id, by_mm } => write!(
                f,
                "Card {id} ({}) lies {by_mm:.0} mm out of its corner, so the other cards were used. Lay it flush with both edges.",
                CORNER_NAMES[*id]
            ),
            Self::ClickAstray { corner, id, by_mm } => write!(
                f,
                "Corner {corner} is {by_mm:.0} mm from the outer corner of card {id}. Move whichever is not in the mat's corner."
            ),
            Self::StretchedHexes { ratio, by_mm, .. } => write!(
                f,
                "The printed hexes are not regular: they are stretched {:.1}% along the {}, unless the size is that far out. The grid follows the print, so places in millimetres may be {by_mm:.0} mm out.",
                100.0 * (ratio.max(1.0 / ratio) - 1.0),
                if *ratio > 1.0 { "width" } else { "height" }
            ),
            Self::HexesByClicks => f.write_str(
                "The print could not be followed, so the grid only runs through the two clicked hexes. Check it far from them, and adjust it by hand.",
            ),
            Self::OtherCounters { found_mm, stated_mm } => write!(
                f,
                "The counters in view measure {found_mm:.0} mm, not {stated_mm:.0} mm. Check their size, and the table's."
            ),
            Self::SpareCard(id) => {
                write!(f, "Card {id} is in view twice. Only the one in its corner counts: take the spare one away.")
            }
            Self::MissingCard(id) => write!(
                f,
                "Card {id} ({}) was not found, so that corner is less exact. It may be covered, or out of the picture.",
                CORNER_NAMES[*id]
            ),
            Self::Mirrored => f.write_str("The camera mirrors its picture. That is allowed for."),
            Self::Anticlockwise => f.write_str("The corners ran anticlockwise, so they were taken in the other order."),
            Self::OtherHexes { found_mm } => {
                write!(f, "The printed hexes measure {found_mm:.1} mm, so that size is used.")
            }
            Self::Unsure { error_mm, by_clicks } => write!(
                f,
                "Places may be {error_mm:.0} mm out, enough for a wrong hex. {}",
                if *by_clicks {
                    "Add a point near the middle of each edge, and place the corners with care."
                } else {
                    "Flatten the mat and the cards, and keep the mat's edges in view."
                }
            ),
            Self::Featureless => f.write_str(
                "The picture has too little detail to notice a knocked camera by. Lay the cards, or bring the mat's edges into view.",
            ),
            Self::OutOfFocus => f.write_str("The picture is out of focus. Wipe the lens, refocus, or add light."),
            Self::TooLow { degrees, .. } => write!(
                f,
                "The camera is too low: it sees the far corner from {degrees:.0}°, so ships will hide counters. Raise it, or move it over the table."
            ),
            Self::TooFar { counter_px, least_px, .. } => write!(
                f,
                "The camera is too far: a counter in the worst corner is {counter_px:.0} pixels across, and needs {least_px}. Fill the picture with the mat, or choose a higher resolution."
            ),
            Self::Glare { region, .. } => {
                write!(
                    f,
                    "Glare hides the {region} of the mat. Move or shade the lamp, or shift the camera to one side."
                )
            }
            Self::PartialView { share } => write!(
                f,
                "The camera sees {:.0}% of the table. The rest is shaded, and moves there are entered by hand.",
                (100.0 * share).floor()
            ),
        }
    }
}
