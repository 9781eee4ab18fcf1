//! Steering a place about the table with the arrow keys, in the screen's own directions.

use egui::{Key, Modifiers, Ui, Vec2};

use crate::geometry::{HexVector, Position};
use crate::ui::requests::Play;
use crate::ui::table_view::Mapping;

/// Without the grid, a press moves the aim by this share of a hex.
const GRIDLESS_STEP: f64 = 0.25;

/// Takes the arrow keys that were pressed with just `modifiers`, as directions on the screen.
pub(super) fn arrow_presses(ui: &Ui, modifiers: Modifiers) -> Vec<Vec2> {
    let mut presses = Vec::new();
    ui.input_mut(|input| {
        input.events.retain(|event| {
            let &egui::Event::Key { key, modifiers: held, pressed: true, .. } = event else { return true };
            let direction = match key {
                _ if !held.matches_exact(modifiers) => return true,
                Key::ArrowLeft => Vec2::LEFT,
                Key::ArrowRight => Vec2::RIGHT,
                Key::ArrowUp => Vec2::UP,
                Key::ArrowDown => Vec2::DOWN,
                _ => return true,
            };
            presses.push(direction);
            false
        });
    });
    presses
}

/// One step from `aim`. Where two hexes lie that way, it zigzags to keep in line with `home`.
pub(super) fn step(play: Play, mapping: &Mapping, aim: Position, home: Position, direction: Vec2) -> Position {
    let grid = &play.session.mat.grid;
    let pos = |place: Position| mapping.pos_of(grid.point_of(place));
    if !play.session.now().rules().grid {
        let here = grid.point_of(aim);
        let Some(along) = mapping.table_at(pos(aim) + 50.0 * direction).map(|there| there - here) else { return aim };
        return aim + grid.offset_of(along * (GRIDLESS_STEP * grid.hex_mm / along.length().max(1e-9)));
    }
    let neighbours = HexVector::UNITS.map(|unit| aim + unit.into()).into_iter();
    // Neighbours lie 60° apart, so one or two are within 40° of any direction.
    let that_way = neighbours.filter(|next| (pos(*next) - pos(aim)).normalized().dot(direction) > 0.76);
    let stray = |next: &Position| (pos(*next) - pos(home)).dot(direction.rot90()).abs().round() as i64;
    that_way.min_by_key(stray).unwrap_or(aim)
}
