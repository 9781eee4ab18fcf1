//! Lines of fire, and the hexes that block them.

use super::{Ink, Overlay, Pen, Presentation, Rank, SHIP_RADIUS_MM, Symbol};
use crate::geometry::{Grid, Mat, TablePoint};
use crate::rules::{Ship, Shot, Sight, SightStatus, Turn};

/// Farther shots are faint, so that a large fleet stays calm.
const MOST_BOLD: usize = 4;

pub(super) fn draw(overlay: &mut Overlay, turn: &Turn, mat: &Mat, shooter: &Ship, presentation: Presentation) {
    let mut shots = turn.shots_from(shooter);
    shots.retain(|shot| presentation.target.is_none_or(|target| target == shot.to));
    shots.sort_by_key(|shot| shot.distance);
    let from = mat.grid.point_of(shooter.at());
    if let Some(target) = presentation.target.and_then(|target| turn.ship(target)) {
        overlay.symbol(Symbol::Target, mat.grid.point_of(target.at()), 2.0 * SHIP_RADIUS_MM, Ink::Accent);
    }
    for (nearness, shot) in shots.iter().enumerate() {
        let Some(target) = turn.ship(shot.to) else { continue };
        let to = mat.grid.point_of(target.at());
        let near = nearness < MOST_BOLD;
        let opacity = if near { 0.9 } else { 0.35 };
        if shot.out_of_range || shot.out_of_arc {
            overlay.line([from, to], Pen::thin(Ink::Quiet).dotted().faded(opacity));
        } else {
            line_of_sight(overlay, &mat.grid, [from, to], &shot.sight, opacity);
        }
        let is_plain = shot.may_fire && shot.sight.status == SightStatus::Clear && shot.sight.cover.is_empty();
        if nearness < presentation.captioned_shots && shot.sight.range > 0 {
            let stop = shot.sight.obstacle.map(|(waypoint, _)| mat.grid.centre_of(waypoint.hex));
            let range = presentation.notation.length(shot.distance);
            let is_brief = !near || (is_plain && shots.len() > MOST_BOLD);
            let text = if is_brief { range } else { format!("{range} · {}", shot_verdict(shot)) };
            overlay.label(
                stop.unwrap_or(from.towards(to, if near { 0.6 } else { 0.85 })),
                text,
                shot_ink(shot),
                Rank::Detail,
            );
        }
    }
}

/// Solid while clear, dashed if grazed, and dotted beyond the cross that blocks it.
pub fn line_of_sight(overlay: &mut Overlay, grid: &Grid, [from, to]: [TablePoint; 2], sight: &Sight, opacity: f32) {
    // To a colour-blind player, green or amber lines would look like a red fleet's.
    let (pen, ink) = (Pen::thin(Ink::Plain).faded(opacity), sight_ink(sight));
    for dust in &sight.cover {
        overlay.outline_hex(grid, dust.hex, Pen::thin(Ink::Dust).faded(opacity));
    }
    let Some((stop, _)) = sight.obstacle else { return overlay.line([from, to], pen) };
    overlay.outline_hex(grid, stop.hex, Pen { ink, ..pen });
    if sight.status == SightStatus::Grazed {
        return overlay.line([from, to], pen.dashed());
    }
    let end = from.towards(to, f64::from(stop.from_shooter) / f64::from(sight.range));
    overlay.line([from, end], Pen::thin(Ink::Quiet).faded(opacity));
    overlay.line([end, to], Pen::thin(Ink::Quiet).dotted().faded(opacity * 0.55));
    overlay.symbol(Symbol::Cross, grid.centre_of(stop.hex), 0.35 * grid.hex_mm, ink);
}

fn sight_ink(sight: &Sight) -> Ink {
    match sight.status {
        SightStatus::Clear => Ink::Good,
        SightStatus::Grazed => Ink::Warning,
        SightStatus::Blocked => Ink::Danger,
    }
}

pub fn shot_ink(shot: &Shot) -> Ink {
    if shot.out_of_range || shot.out_of_arc { Ink::Quiet } else { sight_ink(&shot.sight) }
}

/// A word or three on whether the shot may be fired.
pub fn shot_verdict(shot: &Shot) -> &'static str {
    match shot.sight.status {
        _ if shot.out_of_range => "out of range",
        _ if shot.out_of_arc => "out of arc",
        SightStatus::Clear if !shot.sight.cover.is_empty() => "in cover",
        SightStatus::Grazed if shot.may_fire => "grazed, may fire",
        SightStatus::Grazed => "grazed, no shot",
        status => status.name(),
    }
}
