//! The whole battle as one titled picture, for a club's chat.

use image::{Rgb, imageops};

use super::map;
use crate::export::brush::Inker;
use crate::export::lettering;
use crate::geometry::ImagePoint;
use crate::overlay::{Ink, Paint, Palette, tracks};
use crate::picture::Picture;
use crate::view::Battle;

const WIDTH_PX: u32 = 1600;
const HEADING_PX: u32 = 230;
const MAP_PX: u32 = 970;
const MARGIN_PX: f64 = 48.0;
const PALETTE: Palette = Palette::Dark;

pub fn battle_picture(battle: &Battle) -> Picture {
    let blank = |height_px| Picture::from_pixel(WIDTH_PX, height_px, Rgb(PALETTE.rgb(Ink::Shade)));
    let mut map = Inker::new(blank(MAP_PX));
    let tracks = tracks(&battle.turns, battle.mat, &battle.liveries);
    let scale = if map::is_crowded(&tracks) { 1.3 } else { 1.7 };
    map.paint(map::framed(&tracks, [WIDTH_PX, MAP_PX].map(f64::from), scale, PALETTE, lettering::width));

    let mut page = Inker::new(blank(HEADING_PX + MAP_PX));
    let room_px = f64::from(WIDTH_PX) - 2.0 * MARGIN_PX;
    let fitted = |text: &str, em_px: f64, room_px: f64| em_px * (room_px / lettering::width(text, em_px)).min(1.0);
    let result = battle.result.map_or_else(|| battle.outcome(), str::to_owned);
    page.paint([
        text_from(MARGIN_PX, 66.0, &battle.title, fitted(&battle.title, 58.0, room_px), Ink::Plain),
        text_from(MARGIN_PX, 130.0, &result, fitted(&result, 30.0, room_px), Ink::Quiet),
    ]);
    // A badge and the gaps round it take this many ems.
    const BADGE_EMS: f64 = 2.6;
    let scores = battle
        .sides
        .iter()
        .map(|side| (side.livery, format!("{}: {} of {} left", side.name, side.survivors(), side.ships.len())));
    let wanted_px: f64 = scores.clone().map(|(_, score)| lettering::width(&score, 30.0) + BADGE_EMS * 30.0).sum();
    let (em_px, mut left) = (30.0 * (room_px / wanted_px).min(1.0), MARGIN_PX);
    for (livery, score) in scores {
        let corner = |[x, y]: [f64; 2]| ImagePoint::new(left + em_px * 0.36 * (x + 1.0), 186.0 + em_px * 0.36 * y);
        let badge = Paint::Fill {
            corners: livery.badge.corners().into_iter().map(corner).collect(),
            colour: PALETTE.rgba(livery.ink, 1.0),
        };
        page.paint([badge, text_from(left + 1.15 * em_px, 186.0, &score, em_px, livery.ink)]);
        left += lettering::width(&score, em_px) + BADGE_EMS * em_px;
    }
    let mut picture = page.into_picture();
    imageops::replace(&mut picture, &map.into_picture(), 0, HEADING_PX.into());
    picture
}

/// Whether a picture has the size and the ground of those that [`battle_picture`] makes.
pub fn is_battle_picture(picture: &Picture) -> bool {
    picture.dimensions() == (WIDTH_PX, HEADING_PX + MAP_PX) && picture[(0, 0)].0 == PALETTE.rgb(Ink::Shade)
}

fn text_from(left: f64, middle: f64, text: &str, size_px: f64, ink: Ink) -> Paint {
    let centre = ImagePoint::new(left + lettering::width(text, size_px) / 2.0, middle);
    Paint::Text { centre, text: text.to_owned(), size_px, colour: PALETTE.rgba(ink, 1.0) }
}
