//! What is poor about a view, and what to do about it, in plain words.

use std::fmt;

use super::{CORNER_NAMES, Scene, Setup, Survey};
use crate::geometry::{MM_PER_INCH, TablePoint, TableSize, TableVector};
use crate::vision::fit::shape_error;
use crate::vision::markers::signed_area;
use crate::vision::{Aligner, Area, Clicks, Table, probe};

/// Counters narrower than this are missed.
const LEAST_COUNTER_PX: f64 = 9.0;
/// From lower down than this, ships hide the counters behind them.
const LEAST_ELEVATION_DEGREES: f64 = 28.0;
/// An error of this much puts counters in the wrong hex.
const MOST_ERROR_MM: f64 = 3.0;
/// An edge in a sharp picture is about 2 px wide.
const MOST_EDGE_WIDTH_PX: f64 = 4.5;
/// Glare is looked for in cells of this size, each about a counter.
const GLARE_CELL_MM: f64 = 25.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// The stated shape disagrees with the cards, by which the mat or rectangle measures about this.
    OddShape {
        looks: TableSize,
    },
    /// The stated shape disagrees with the perspective, which tells only which way.
    OddPerspective {
        wider: bool,
    },
    /// The cards look this many times the size they should for the stated table.
    OddScale {
        cards: f64,
    },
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
    },
    TooFar {
        counter_px: f64,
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

impl Advice {
    pub fn doubts_the_size(&self) -> bool {
        matches!(self, Self::OddShape { .. } | Self::OddPerspective { .. } | Self::OddScale { .. })
    }

    /// Whether it harms play, or is only worth knowing.
    pub fn is_warning(&self) -> bool {
        !matches!(self, Self::Mirrored | Self::Anticlockwise | Self::OtherHexes { .. } | Self::PartialView { .. })
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OddShape { looks } => {
                let sides_mm = [looks.width_mm, looks.height_mm];
                let ([width_cm, height_cm], [width_in, height_in]) =
                    (sides_mm.map(|mm| mm / 10.0), sides_mm.map(|mm| mm / MM_PER_INCH));
                write!(
                    f,
                    "Is the size right? By the cards it is nearer {width_cm:.0} × {height_cm:.0} cm ({width_in:.0} × {height_in:.0} in). The width runs from card 0 to card 1."
                )
            }
            Self::OddPerspective { wider } => write!(
                f,
                "Is the size right? It looks {} than that, for its height. The width runs from corner 1 to corner 2.",
                if *wider { "wider" } else { "narrower" }
            ),
            Self::OddScale { cards } => write!(
                f,
                "Is the size right? It makes the cards {:.0} mm wide, and they should be 100 mm. Measure the mat and a card.",
                100.0 * cards
            ),
            Self::MissingCard(id) => write!(
                f,
                "Card {id} ({}) was not found, so that corner is less exact. Uncover it, or move the camera to take it in.",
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
            Self::TooLow { degrees } => write!(
                f,
                "The camera is too low: it sees the far corner from {degrees:.0}°, so ships will hide counters. Raise it, or move it over the table."
            ),
            Self::TooFar { counter_px } => write!(
                f,
                "The camera is too far: a counter in the worst corner is {counter_px:.0} pixels across, and needs {LEAST_COUNTER_PX}. Fill the picture with the mat, or choose a higher resolution."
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

/// What only the making of the calibration can tell.
pub(super) fn on_survey(survey: &Survey, scene: &Scene, setup: &Setup, table: &Table) -> Vec<Advice> {
    let by_clicks = survey.clicks.is_some();
    let mut advice: Vec<Advice> = on_size(survey, scene.area.size).into_iter().collect();
    let missing = (0..4).filter(|id| !by_clicks && survey.cards.iter().all(|card| card.id != *id));
    advice.extend(missing.map(Advice::MissingCard));
    let turned = |(given, used): (&Clicks, &Clicks)| signed_area(&given.corners) * signed_area(&used.corners) < 0.0;
    let (found_mm, error_mm) = (table.grid.hex_mm, table.evidence.error_mm);
    let edge_width_px = probe::median(survey.edge_widths_px.iter().copied()).unwrap_or(0.0);
    let findings = [
        (table.view.is_mirrored(), Advice::Mirrored),
        (setup.clicks.as_ref().zip(survey.clicks.as_ref()).is_some_and(turned), Advice::Anticlockwise),
        ((found_mm / setup.hex_mm - 1.0).abs() > 0.03, Advice::OtherHexes { found_mm }),
        (error_mm > MOST_ERROR_MM, Advice::Unsure { error_mm, by_clicks }),
        (edge_width_px > MOST_EDGE_WIDTH_PX, Advice::OutOfFocus),
        (Aligner::new(table).is_blind(), Advice::Featureless),
    ];
    advice.extend(findings.into_iter().filter_map(|(applies, advice)| applies.then_some(advice)));
    advice
}

/// Cards are squares of a known size, so they measure the mat. Without them only perspective hints at its shape.
fn on_size(survey: &Survey, stated: TableSize) -> Option<Advice> {
    let view = &survey.fit.view;
    if survey.clicks.is_some() {
        let wider = shape_error(view.unbent_from_table(), &view.lens);
        return (wider.ln().abs() > 0.06).then_some(Advice::OddPerspective { wider: wider > 1.0 });
    }
    let [across, down] = survey.fit.model.card_scale();
    let cards = (across * down).sqrt();
    if (across / down).ln().abs() > 0.03 {
        return Some(Advice::OddShape { looks: TableSize::new(stated.width_mm / across, stated.height_mm / down) });
    }
    (!(0.92..=1.04).contains(&cards)).then_some(Advice::OddScale { cards })
}

/// What is poor about the camera's place and the light.
pub fn inspect(table: &Table) -> Vec<Advice> {
    let (eye, counter_px) = (table.view.eye, counter_px(table));
    let farthest_mm = seen_points(table).map(|point| point.distance(eye.foot)).fold(0.0, f64::max);
    let degrees = eye.height_mm.atan2(farthest_mm).to_degrees();
    let share = seen_points(table).count() as f64 / (MESH * MESH) as f64;
    let findings = [
        (degrees < LEAST_ELEVATION_DEGREES).then_some(Advice::TooLow { degrees }),
        (counter_px.round() < LEAST_COUNTER_PX).then_some(Advice::TooFar { counter_px }),
        glare(table),
        (share < 0.98).then_some(Advice::PartialView { share }),
    ];
    findings.into_iter().flatten().collect()
}

const MESH: usize = 40;

fn seen_points(table: &Table) -> impl Iterator<Item = TablePoint> {
    Area::whole(table.size).mesh(MESH, MESH).filter(|point| table.view.sees(*point))
}

/// How many pixels the smallest counter has across its narrowest, where the view is worst.
pub fn counter_px(table: &Table) -> f64 {
    let worst = seen_points(table).map(|point| table.view.px_per_mm(point)).min_by(f64::total_cmp).unwrap_or(0.0);
    worst * table.counters_mm.iter().copied().fold(f64::INFINITY, f64::min)
}

/// Where the mat is burnt out to white.
fn glare(table: &Table) -> Option<Advice> {
    let [columns, rows] = [table.size.width_mm, table.size.height_mm].map(|mm| (mm / GLARE_CELL_MM).ceil() as usize);
    let is_white = |point: TablePoint| {
        let colour = probe::colour_at(&table.picture, table.view.image_from_table(point, 0.0));
        colour.is_some_and(|colour| colour.iter().all(|channel| *channel > 235.0))
    };
    let on_card =
        |point: TablePoint| table.has_cards && (0..4).any(|i| table.area().card_at(i).grown(10.0).contains(point));
    // White all round as well, so that a white counter or die is not glare.
    let burnt_out = |point: &TablePoint| {
        let around = (0..6).map(|i| *point + TableVector::new(GLARE_CELL_MM, 0.0).turned(f64::from(i)));
        is_white(*point) && !on_card(*point) && around.into_iter().all(is_white)
    };
    let burnt: Vec<TablePoint> = Area::whole(table.size).mesh(columns, rows).filter(burnt_out).collect();
    let middle = TablePoint::new(probe::median(burnt.iter().map(|p| p.x))?, probe::median(burnt.iter().map(|p| p.y))?);
    let at = burnt.iter().copied().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
    let radius_mm = GLARE_CELL_MM * (1.5 + (burnt.len() as f64 / std::f64::consts::PI).sqrt());
    Some(Advice::Glare { at, radius_mm, region: region_of(at, table.size) })
}

fn region_of(point: TablePoint, size: TableSize) -> &'static str {
    const REGIONS: [[&str; 3]; 3] =
        [["top left", "top", "top right"], ["left", "middle", "right"], ["bottom left", "bottom", "bottom right"]];
    let third = |at: f64, side: f64| ((3.0 * at / side) as usize).min(2);
    REGIONS[third(point.y, size.height_mm)][third(point.x, size.width_mm)]
}
