//! Holding each kind of evidence against the others: the stated size, the cards, the clicks, the edges and the print.

use nalgebra::{Matrix3, Vector3};

use super::by_cards::ASTRAY_MM;
use super::edges::Side;
use super::outer_edges::{self, LINES_PER_SIDE};
use super::size::{PRINTED_SCALES, misshape, usual_sizes_near};
use super::{Advice, Setup, Survey, TablePicture};
use crate::geometry::{TablePoint, TableSize, TableVector, View};
use crate::vision::fit::{Datum, shape_error};
use crate::vision::ranking::median;
use crate::vision::{Area, CARD_MM, Marker};

/// Cards smaller than this are worth a word, since a size that is 5% too small looks just the same.
const SHRUNK_SCALE: f64 = 0.957;
/// How far the cards' scale and shape may seem to be out on a sound table: by their fitted edges, and by their outlines.
const FITTED_SLACK: Slack = Slack { scale: 0.006, shape: 0.022 };
const OUTLINE_SLACK: Slack = Slack { scale: 0.02, shape: 0.045 };
/// How far a ruler may be misread, as a share of a card.
const RULER_SLACK: f64 = 0.01;
/// Perspective alone shows no smaller error of shape than this.
const PERSPECTIVE_SLACK: f64 = 0.06;
/// No game is played on a table whose longer side is shorter than this.
const LEAST_TABLE_MM: f64 = 190.0;
/// An edge nearer to the cards than the first is flush, and one beyond the second is that of a larger cloth.
const GAPS_MM: [f64; 2] = [5.0, 65.0];
/// Hexes that shift no place by more than this are regular enough.
const MOST_STRETCH_MM: f64 = 2.0;
/// Printed hexes that are this share from the hint, or up to the second, may be that hint at a wrong table size.
const HEX_MISMATCH: [f64; 2] = [0.025, 0.13];

struct Slack {
    scale: f64,
    shape: f64,
}

/// Evidence that disagrees, and how far out places may be on its account.
pub struct Disagreement {
    pub advice: Advice,
    pub error_mm: f64,
}

/// `markers` are all the cards in view, and `printed_hex_mm` is given if the grid is locked to the print.
pub fn doubts(
    scene: &TablePicture,
    survey: &Survey,
    setup: &Setup,
    markers: &[Marker],
    printed_hex_mm: Option<f64>,
) -> Vec<Disagreement> {
    let mut doubts = if survey.clicks.is_some() { on_clicks(scene, survey) } else { on_card_places(scene, survey) };
    let size_doubt = |marked: TableSize| on_size(scene, survey, setup, markers, printed_hex_mm, marked);
    // Cards that lie inside the mat's edges make a right size look wrong, which would only mislead.
    let is_excused = doubts.iter().any(|doubt| {
        matches!(doubt.advice, Advice::NotFlush { rectangle: Some(area), .. } if size_doubt(area.size).is_none_or(|doubt| !doubt.advice.doubts_the_size()))
    });
    if !is_excused {
        doubts.splice(..0, size_doubt(scene.area.size));
    }
    if !doubts.iter().any(|doubt| doubt.advice.doubts_the_size()) {
        doubts.extend(on_stretch(scene, survey));
    }
    doubts
}

/// Whether the cards or clicks can mark a rectangle of the `stated` size.
fn on_size(
    scene: &TablePicture,
    survey: &Survey,
    setup: &Setup,
    markers: &[Marker],
    hex_mm: Option<f64>,
    stated: TableSize,
) -> Option<Disagreement> {
    let (fitted, view) = (scene.area.size, &survey.fit.view);
    let doubt = |advice: Advice, looks: TableSize| Disagreement {
        advice,
        error_mm: (looks.width_mm - stated.width_mm).hypot(looks.height_mm - stated.height_mm),
    };
    let swapped = TableSize::new(stated.height_mm, stated.width_mm);
    if scene.size.width_mm.max(scene.size.height_mm) < LEAST_TABLE_MM {
        return Some(doubt(Advice::Small(stated), stated));
    }
    let by_cards = match survey.clicks {
        None => Some((survey.fit.model.card_scale(), FITTED_SLACK)),
        Some(_) => outline_scale(scene, markers, view).map(|scale| (scale, OUTLINE_SLACK)),
    };
    let Some(([across, down], slack)) = by_cards else {
        let wider = shape_error(view.unbent_from_table(), &view.lens);
        let looks = TableSize::new(stated.width_mm * wider.sqrt(), stated.height_mm / wider.sqrt());
        let ratio = fitted.width_mm / fitted.height_mm;
        let exchanged = view.unbent_from_table() * Matrix3::from_diagonal(&Vector3::new(ratio, 1.0 / ratio, 1.0));
        let swapped = (shape_error(&exchanged, &view.lens).ln().abs() < PERSPECTIVE_SLACK).then_some(swapped);
        let advice = Advice::OddPerspective { wider: wider > 1.0, swapped };
        return (wider.ln().abs() > PERSPECTIVE_SLACK).then(|| doubt(advice, looks));
    };

    let (across, down) = (across * stated.width_mm / fitted.width_mm, down * stated.height_mm / fitted.height_mm);
    let real = setup.card_mm.map_or(1.0, |mm| mm / CARD_MM);
    let [least, most] = setup.card_mm.map_or(PRINTED_SCALES, |_| [real - RULER_SLACK, real + RULER_SLACK]);
    let is_printed = |scale: f64| (least - slack.scale..=most + slack.scale).contains(&scale);
    let size_at = |scale: f64| TableSize::new(stated.width_mm * scale / across, stated.height_mm * scale / down);
    // A side that agrees with the cards was probably measured rightly, and tells the printer's scale.
    let side_that_agrees = [across, down].into_iter().filter(|scale| is_printed(*scale));
    let looks = side_that_agrees.min_by(|a, b| (a - real).abs().total_cmp(&(b - real).abs())).map(size_at);
    let by_usual_size = || {
        let usual = usual_sizes_near(size_at(real), [least / real, most / real], slack.shape / 2.0);
        rounded(usual.first().copied().unwrap_or(size_at(real)))
    };
    if (across / down).ln().abs() > slack.shape {
        let looks = match looks {
            _ if misshape(swapped, size_at(real)) < slack.shape && is_printed((across * down).sqrt()) => swapped,
            Some(looks) => rounded(looks),
            None => by_usual_size(),
        };
        return Some(doubt(Advice::OddShape { looks }, looks));
    }
    let scale = (across * down).sqrt();
    // Cards that a printer could have shrunk are still suspect if the hexes have shrunk with them.
    let hexes = hex_mm.map(|found| found / setup.hex_mm).filter(|ratio| {
        (HEX_MISMATCH[0]..HEX_MISMATCH[1]).contains(&ratio.ln().abs())
            && is_printed(scale / ratio)
            && (scale / ratio - real).abs() + 0.02 < (scale - real).abs()
    });
    let looks = match hexes {
        Some(ratio) => rounded(size_at(scale / ratio)),
        None if is_printed(scale) => {
            let advice = Advice::ShrunkCards { seen_mm: CARD_MM * scale, looks: by_usual_size() };
            return (setup.card_mm.is_none() && scale < SHRUNK_SCALE).then_some(Disagreement { advice, error_mm: 0.0 });
        }
        None => by_usual_size(),
    };
    let real_mm = CARD_MM * scale * looks.width_mm / stated.width_mm;
    Some(doubt(Advice::OddScale { seen_mm: CARD_MM * scale, real_mm, looks }, looks))
}

fn rounded(size: TableSize) -> TableSize {
    TableSize::new(size.width_mm.round(), size.height_mm.round())
}

/// The size along x and y of the cards that lie on the mat, as a share of what it should be.
fn outline_scale(scene: &TablePicture, markers: &[Marker], view: &View) -> Option<[f64; 2]> {
    let scale = |marker: &Marker| {
        let [a, b, c, d] = marker.corners.map(|corner| view.table_from_image(corner, 0.0));
        // However a square is turned, its two sides' extents along an axis add in quadrature to its own side.
        let [right, down] = [(b - a) + (c - d), (d - a) + (c - b)].map(|sum| sum * (0.5 / (0.75 * CARD_MM)));
        scene.size.contains(a.towards(c, 0.5)).then_some([right.x.hypot(down.x), right.y.hypot(down.y)])
    };
    let scales: Vec<[f64; 2]> = markers.iter().filter_map(scale).collect();
    (scales.len() >= 2)
        .then(|| [0, 1].map(|axis| scales.iter().map(|scale| scale[axis]).sum::<f64>() / scales.len() as f64))
}

/// One card out of its corner, or the mat's edges a little beyond them all.
fn on_card_places(scene: &TablePicture, survey: &Survey) -> Vec<Disagreement> {
    let shift = |corner: usize| survey.fit.model.card_shift(corner);
    let astray: Vec<usize> = (0..4).filter(|corner| shift(*corner).length() > ASTRAY_MM).collect();
    let (mut gaps, mut on_mat) = ([0.0; 4], [false; 4]);
    for side in Side::shared(scene) {
        let ends = [side.index, (side.index + 1) % 4].into_iter().filter(|corner| astray != [*corner]);
        let cards_out_mm =
            ends.clone().map(|corner| shift(corner).dot(side.outward())).sum::<f64>() / ends.count() as f64;
        let Some(outside_mm) = edge_outside_mm(survey, side) else { continue };
        if (GAPS_MM[0]..GAPS_MM[1]).contains(&(outside_mm - cards_out_mm).abs()) {
            gaps[side.index] = outside_mm - cards_out_mm;
            on_mat[side.index] =
                outside_mm < GAPS_MM[0] || outer_edges::mat_goes_on(scene, &survey.fit, side, outside_mm);
        }
    }
    // A gap that changes colour may be the table top, or only the mat's grain. Two gaps of plain mat settle that.
    if on_mat.iter().filter(|is_mat| **is_mat).count() < 2 {
        gaps = [0, 1, 2, 3].map(|side| if on_mat[side] { gaps[side] } else { 0.0 });
    }
    // A line inside the cards may be printed on the mat, unless it runs nearly all round.
    if gaps.iter().filter(|gap| **gap < 0.0).count() < 3 {
        gaps = gaps.map(|gap| gap.max(0.0));
    }
    let gap_mm = gaps.into_iter().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
    let [top, right, bottom, left] = gaps;
    let not_flush = (gap_mm != 0.0).then(|| {
        let TableSize { width_mm, height_mm } = scene.size;
        let (across, down) = (width_mm / (width_mm + left + right), height_mm / (height_mm + top + bottom));
        let origin = TablePoint::new((left * across).round(), (top * down).round());
        let area = Area { origin, size: rounded(TableSize::new(width_mm * across, height_mm * down)) };
        let rectangle = (scene.area.size == scene.size && area.lies_on(scene.size)).then_some(area);
        let error_mm = left.abs().max(right.abs()).hypot(top.abs().max(bottom.abs()));
        Disagreement { advice: Advice::NotFlush { gap_mm, rectangle }, error_mm }
    });
    let is_explained = not_flush.is_some() && astray.len() > 1;
    let card_astray = |id: &usize| {
        let by_mm = shift(*id).length();
        Disagreement {
            advice: Advice::CardAstray { id: *id, by_mm },
            error_mm: if astray.len() > 1 { by_mm } else { 0.0 },
        }
    };
    let unexplained = if is_explained { &[] } else { &astray[..] };
    unexplained.iter().map(card_astray).chain(not_flush).collect()
}

/// How far beyond this side the nearest edge is seen.
fn edge_outside_mm(survey: &Survey, side: Side) -> Option<f64> {
    let outside_mm = |frame: Datum| {
        let points = survey.marks_in(frame).into_iter().map(|mark| survey.fit.view.table_from_image(mark.pixel, 0.0));
        median(points.map(|point| side.outside_mm(point)))
    };
    let stretch_mm = side.outside_mm(survey.fit.model.table_from(Datum::Mat)(side.from));
    let nearest_mm =
        outside_mm(Datum::Edge(side.index)).or_else(|| outside_mm(Datum::Line(side.index * LINES_PER_SIDE)));
    Some(nearest_mm? - stretch_mm)
}

/// A click that misses its card's corner, where the other clicks hit theirs and the mat's edges do not settle it.
fn on_clicks(scene: &TablePicture, survey: &Survey) -> Vec<Disagreement> {
    let view = &survey.fit.view;
    let miss = |card: &Marker| {
        let [a, _, c, _] = card.corners.map(|corner| view.table_from_image(corner, 0.0));
        let (centre, half_mm) = (a.towards(c, 0.5), a.distance(c) / 2.0_f64.sqrt() / 0.75 / 2.0);
        let miss_mm = |corner: &usize| scene.area.inset_corner(*corner, [half_mm; 2]).distance(centre);
        (0..4).min_by(|a, b| miss_mm(a).total_cmp(&miss_mm(b))).map(|corner| (corner, card.id, miss_mm(&corner)))
    };
    let (astray, flush): (Vec<_>, Vec<_>) = survey.cards.iter().filter_map(miss).partition(|miss| miss.2 > ASTRAY_MM);
    let has_edges =
        |corner: usize| [corner, (corner + 3) % 4].iter().all(|side| !survey.marks_in(Datum::Edge(*side)).is_empty());
    let unsettled = astray.into_iter().filter(|(corner, ..)| flush.len() >= 2 && !has_edges(*corner));
    unsettled
        .map(|(corner, id, by_mm)| Disagreement {
            advice: Advice::ClickAstray { corner: corner + 1, id, by_mm },
            error_mm: by_mm,
        })
        .collect()
}

fn on_stretch(scene: &TablePicture, survey: &Survey) -> Option<Disagreement> {
    let (stretch, TableSize { width_mm, height_mm }) = (survey.fit.model.mat_stretch(), scene.area.size);
    let by_mm = TableVector::new(width_mm, height_mm).length() / 2.0 * stretch.ln().abs();
    let regular_at = rounded(TableSize::new(width_mm * stretch, height_mm / stretch));
    let advice = Advice::StretchedHexes { ratio: stretch.powi(-2), by_mm, regular_at };
    (by_mm > MOST_STRETCH_MM).then_some(Disagreement { advice, error_mm: by_mm })
}
