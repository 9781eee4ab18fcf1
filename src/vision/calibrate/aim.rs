//! What to tell someone who is aiming a camera, from one picture and before anything is known of the table.

use std::fmt;

use super::inspect::{LEAST_COUNTER_PX, LEAST_ELEVATION_DEGREES, is_burnt_out};
use crate::geometry::ImagePoint;
use crate::picture::Picture;
use crate::vision::markers::{find_cards, repeated_cards, signed_area};
use crate::vision::{CARD_MM, Marker, probe};

/// The counter that the picture must be fine enough for.
const COUNTER_MM: f64 = 22.0;
/// A card lies inside its corner, and so is seen from about this much higher up.
const CARD_DEGREES: f64 = 2.0;
/// Glare is worth a word once it has burnt out this share of the mat.
const MOST_GLARE_SHARE: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    /// Whether each corner card is found, by its id.
    pub cards: [bool; 4],
    pub hint: AimHint,
}

/// The first thing to mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AimHint {
    NoCards,
    FartherBack,
    /// This card's place is in the picture, but it cannot be read.
    Uncover(usize),
    SpareCard(usize),
    Higher,
    Closer,
    Glare,
    Good,
}

impl fmt::Display for AimHint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCards => f.write_str("Point the camera at the mat, with a card in each corner."),
            Self::FartherBack => f.write_str("Move farther back, until all four cards are in view."),
            Self::Uncover(id) => write!(f, "Card {id} cannot be read. Uncover it, or shade it from glare."),
            Self::SpareCard(id) => write!(f, "Card {id} is in view twice. Take the spare one away."),
            Self::Higher => f.write_str("Raise the camera, so that it looks down on the far corners."),
            Self::Closer => f.write_str("Move closer, so that the mat fills the picture."),
            Self::Glare => f.write_str("A lamp glares on the mat. Shift the camera to one side, or move the lamp."),
            Self::Good => f.write_str("That is a good view. Fix the camera there."),
        }
    }
}

/// Makes only the cheapest search for the cards, so that it can keep up with a moving camera.
pub fn aim(picture: &Picture) -> Aim {
    let small = probe::at_working_size(picture);
    let found = find_cards(&small, 0);
    let cards = [0, 1, 2, 3].map(|id| found.iter().any(|card| card.id == id));
    let enlargement = f64::from(picture.width()) / f64::from(small.width());
    let worst = |measure: fn([f64; 2]) -> f64| found.iter().map(extents_px).map(measure).fold(f64::INFINITY, f64::min);
    let is_coarse = worst(|[short, _]| short) * enlargement * COUNTER_MM / (0.75 * CARD_MM) < LEAST_COUNTER_PX;
    let hint = match (repeated_cards(&found).first(), cards.iter().position(|found| !found)) {
        _ if found.is_empty() => AimHint::NoCards,
        (Some(id), _) => AimHint::SpareCard(*id),
        // A card may be missing because it is too small to read.
        (None, Some(_)) if is_coarse => AimHint::Closer,
        (None, Some(id)) if found.len() == 3 && is_in_view(&small, &found, id) => AimHint::Uncover(id),
        (None, Some(_)) => AimHint::FartherBack,
        // A square is foreshortened by the sine of the angle that it is seen from.
        _ if worst(|[short, long]| (short / long).asin().to_degrees()) < LEAST_ELEVATION_DEGREES + CARD_DEGREES => {
            AimHint::Higher
        }
        _ if is_coarse => AimHint::Closer,
        _ if glare_share(&small, &found) > MOST_GLARE_SHARE => AimHint::Glare,
        _ => AimHint::Good,
    };
    Aim { cards, hint }
}

/// The marker's side where it is most foreshortened, and where least.
fn extents_px(marker: &Marker) -> [f64; 2] {
    let [a, b, c, d] = marker.corners;
    let squares = (a.distance(c).powi(2) + b.distance(d).powi(2)) / 2.0;
    let area = signed_area(&marker.corners).abs();
    let (sum, difference) = ((squares + 2.0 * area).sqrt(), (squares - 2.0 * area).max(0.0).sqrt());
    [(sum - difference) / 2.0, (sum + difference) / 2.0]
}

/// Whether the card that completes the rectangle of three others would lie wholly in the picture.
fn is_in_view(picture: &Picture, others: &[Marker], id: usize) -> bool {
    // A marker's area in the picture falls with the cube of its distance, and in space the four make a parallelogram.
    let mut sum = [0.0; 3];
    for card in others {
        let depth =
            signed_area(&card.corners).abs().powf(-1.0 / 3.0) * if card.id == (id + 2) % 4 { -1.0 } else { 1.0 };
        sum = [sum[0] + depth * card.centre().x, sum[1] + depth * card.centre().y, sum[2] + depth];
    }
    let margin_px = 0.7 * sum[2].powf(-1.5);
    let fits = |at: f64, side: u32| (margin_px..f64::from(side) - margin_px).contains(&at);
    fits(sum[0] / sum[2], picture.width()) && fits(sum[1] / sum[2], picture.height())
}

/// The share that is burnt out of the mat between four cards, clear of the cards themselves.
fn glare_share(picture: &Picture, cards: &[Marker]) -> f64 {
    const MESH: u32 = 30;
    let between = |a: ImagePoint, b: ImagePoint, step: u32| {
        let share = 0.08 + 0.84 * f64::from(step) / f64::from(MESH - 1);
        ImagePoint::new(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share)
    };
    let [a, b, c, d] = [0, 1, 2, 3].map(|id| cards[id].centre());
    let places = (0..MESH * MESH).map(|i| between(between(a, b, i % MESH), between(d, c, i % MESH), i / MESH));
    places.filter(|at| probe::colour_at(picture, *at).is_some_and(is_burnt_out)).count() as f64 / f64::from(MESH * MESH)
}
