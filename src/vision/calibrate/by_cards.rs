//! Surveying by the corner cards: which of two copies is the real one, and whether one has left its corner.

use super::cards::{self, CornerCard};
use super::{CalibrationError, Survey, TablePicture};
use crate::geometry::Lens;
use crate::vision::fit::{Datum, Fit, Mark};
use crate::vision::{Marker, repeated_cards};

/// Two whole sets of cards can be combined in this many ways. More are not tried.
const MOST_CHOICES: usize = 16;
/// One account of the cards must cost this much less than another to be preferred. See [`Fit::cost`].
const CLEARLY_BETTER: f64 = 25.0;
/// What an account gains for each mark on the mat's edge that bears it out.
const EDGE_MARK_WORTH: f64 = 1.5;
/// A card this far from flush is out of its corner.
pub const ASTRAY_MM: f64 = 7.0;
/// As that, where only the cards' shapes say so. A card that curls a little would pass for less.
const ASTRAY_BY_SHAPE_MM: f64 = 20.0;

/// By the cards alone, all taken to be flush. Card 0 lies in corner `first_corner`. With no `lens` given, it is fitted.
pub fn quickly(
    scene: &TablePicture,
    markers: &[Marker],
    first_corner: usize,
    lens: Option<Lens>,
) -> Result<Survey, CalibrationError> {
    let (survey, cards) = all_flush(scene, markers, first_corner, lens)?;
    fitting(survey, &cards)
}

/// By the cards and every straight edge in view, through any lens. One card may be out of its corner.
pub fn thoroughly(scene: &TablePicture, markers: &[Marker], first_corner: usize) -> Result<Survey, CalibrationError> {
    let (untraced, cards) = all_flush(scene, markers, first_corner, None)?;
    let mut survey = untraced.clone();
    survey.trace_edges(scene);
    if !is_borne_out(&survey) {
        let accounts = cards.iter().filter_map(|card| with_loose_card(scene, &untraced, &cards, card.corner));
        let best = accounts.map(|other| (cost(&other), other)).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, other)) = best.filter(|best| best.0 < cost(&survey) - CLEARLY_BETTER) {
            survey = other;
        }
    }
    survey.trace_outer_edges(scene);
    fitting(survey, &cards)
}

fn all_flush(
    scene: &TablePicture,
    markers: &[Marker],
    first_corner: usize,
    lens: Option<Lens>,
) -> Result<(Survey, Vec<CornerCard>), CalibrationError> {
    let (mut fit, mut found) = without_spares(scene, markers, first_corner, lens)?;
    for id in 0..4 {
        if found.iter().all(|card| card.marker.id != id)
            && let Some(card) = CornerCard::partly_hidden(scene, &fit, id, (id + first_corner) % 4)
        {
            found.push(card);
            fit = Fit::new(fit.model.clone(), &cards::corner_marks(&found, &fit.view)).unwrap_or(fit);
        }
    }
    found.sort_by_key(|card| card.marker.id);
    if found.len() < 3 {
        return Err(CalibrationError::TooFewCards(found.iter().map(|card| card.marker.id).collect()));
    }
    let (edges, edge_widths_px): (Vec<Mark>, _) = found.iter().flat_map(|card| card.edge_marks(scene)).unzip();
    let anchors = [cards::corner_marks(&found, &fit.view), edges].concat();
    let fit = Fit::new(fit.model, &anchors).ok_or(CalibrationError::CardsDoNotFit)?;
    let cards = found.iter().map(|card| card.marker).collect();
    Ok((Survey { fit, anchors, traced: Vec::new(), cards, clicks: None, edge_widths_px }, found))
}

/// Of the copies of each card, those that make the best rectangle.
fn without_spares(
    scene: &TablePicture,
    markers: &[Marker],
    first_corner: usize,
    lens: Option<Lens>,
) -> Result<(Fit, Vec<CornerCard>), CalibrationError> {
    let fit_of = |chosen: &[Marker]| {
        let cards = cards::arranged(scene, chosen, first_corner)?;
        let fit = cards::first_fit(scene, &cards, lens, None).ok_or_else(|| match chosen.len() {
            ..3 => CalibrationError::TooFewCards(chosen.iter().map(|marker| marker.id).collect()),
            _ => CalibrationError::CardsDoNotFit,
        })?;
        Ok((fit, cards))
    };
    let Some(&repeated) = repeated_cards(markers).first() else { return fit_of(markers) };
    let mut choices: Vec<Vec<Marker>> = vec![Vec::new()];
    for copies in markers.chunk_by(|a, b| a.id == b.id) {
        if choices.len() * copies.len() > MOST_CHOICES {
            return Err(CalibrationError::CardTwice(repeated));
        }
        choices =
            choices.iter().flat_map(|some| copies.iter().map(move |copy| [&some[..], &[*copy]].concat())).collect();
    }
    let with_cost = |(fit, cards): (Fit, Vec<CornerCard>)| {
        let edges = cards.iter().flat_map(|card| card.edge_marks(scene)).map(|(mark, _)| mark);
        let marks: Vec<Mark> = cards::corner_marks(&cards, &fit.view).into_iter().chain(edges).collect();
        let fit = Fit::new(fit.model, &marks)?;
        Some((fit.cost(&marks), fit, cards))
    };
    let mut fits: Vec<_> = choices.iter().filter_map(|chosen| with_cost(fit_of(chosen).ok()?)).collect();
    fits.sort_by(|a, b| b.0.total_cmp(&a.0));
    match (fits.pop(), fits.pop()) {
        (Some((cost, fit, cards)), next) if next.as_ref().is_none_or(|next| cost < next.0 - CLEARLY_BETTER) => {
            Ok((fit, cards))
        }
        _ => Err(CalibrationError::CardTwice(repeated)),
    }
}

/// Whether all four edges of the mat run where the cards say.
fn is_borne_out(survey: &Survey) -> bool {
    let is_there = |side: usize| {
        let marks = survey.marks_in(Datum::Edge(side));
        survey.fit.agreement(&marks, 3.0) > 0.8 && survey.fit.model.card_shift(side).length() < ASTRAY_MM / 2.0
    };
    (0..4).all(is_there)
}

/// The survey in which that corner's card may lie anywhere, if it then turns out to be out of its corner.
fn with_loose_card(scene: &TablePicture, untraced: &Survey, cards: &[CornerCard], corner: usize) -> Option<Survey> {
    let rough = cards::first_fit(scene, cards, None, Some(corner))?;
    let mut survey = Survey { fit: Fit::new(rough.model, &untraced.anchors)?, ..untraced.clone() };
    survey.trace_edges(scene);
    let has_edges = [corner, (corner + 3) % 4].iter().all(|side| !survey.marks_in(Datum::Edge(*side)).is_empty());
    let least_mm = if has_edges { ASTRAY_MM } else { ASTRAY_BY_SHAPE_MM };
    (survey.fit.model.card_shift(corner).length() > least_mm).then_some(survey)
}

fn cost(survey: &Survey) -> f64 {
    let agreeing = survey.fit.agreement(&survey.traced, 3.0) * survey.traced.len() as f64;
    survey.fit.cost(&survey.anchors) - EDGE_MARK_WORTH * agreeing
}

fn fitting(survey: Survey, cards: &[CornerCard]) -> Result<Survey, CalibrationError> {
    let fits = survey.fit.agreement(&cards::corner_marks(cards, &survey.fit.view), 3.0) >= 0.7;
    if fits { Ok(survey) } else { Err(CalibrationError::CardsDoNotFit) }
}
