//! Seeing the fight: the view, the overlay on a picture, and a crowded side panel.

use driftwink::unstable::geometry::{Hex, Mat};
use driftwink::unstable::overlay::{self, Ink, Layers, Overlay, Presentation, Shape, ShipStyle, Symbol};
use driftwink::unstable::rules::Planet;
use egui::Key;
use egui_kittest::kittest::Queryable;
use serde_json::json;

use crate::player::Player;

fn two_dozen() -> Player {
    let ship = |number: i32| {
        let (side, q) = if number < 12 { ("red", -4) } else { ("blue", 4) };
        let r = number % 12 - 6;
        json!({"name": format!("HMS Indomitable {number}"), "side": side, "at": [q - r / 2, r], "velocity": [0, 1], "models": 2})
    };
    Player::in_scenario(&json!({"rules": {"facing": true}, "ships": (0..24).map(ship).collect::<Vec<_>>()}).to_string())
}

#[test]
fn the_view_follows_the_action_until_it_is_told_not_to() {
    let mut player = two_dozen();
    let apart =
        |player: &Player| player.pos_of_ship("HMS Indomitable 0").distance(player.pos_of_ship("HMS Indomitable 23"));
    let whole_table = apart(&player);
    player.press(Key::Z);
    assert!(apart(&player) > 2.0 * whole_table);
    for _ in 0..8 {
        player.click("Coast the rest");
        player.press(Key::E);
        let view = player.harness.state().mapping().unwrap().rect;
        assert!(player.session().now().ships().all(|ship| view.contains(player.pos_of_ship(ship.name()))));
    }
    player.press(Key::Z);
    assert!((apart(&player) - whole_table).abs() < 0.5);
}

#[test]
fn with_two_dozen_ships_no_name_or_button_is_cut_off_on_a_small_laptop() {
    let mut player = two_dozen();
    player.harness.set_size(egui::vec2(1366.0, 768.0));
    player.settle();
    player.click_ship("HMS Indomitable 23");
    player.press(Key::C);
    let window = player.harness.ctx.content_rect();
    for control in ["Take back", "Type a place…", "Face…", "Lose a model", "Other actions", "Has fired", "Note"] {
        assert!(window.contains_rect(player.harness.get_by_label(control).rect()), "{control}");
    }
    let texts = player.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.galley.text().starts_with("HMS") => Some(text.galley.elided),
        _ => None,
    });
    let elided: Vec<bool> = texts.collect();
    assert!(elided.len() >= 24 && !elided.contains(&true), "{elided:?}");
}

#[test]
fn over_a_picture_nothing_covers_a_model_and_without_the_panel_every_shot_has_its_range() {
    let player = two_dozen();
    let (turn, mat) = (player.session().now(), &player.session().mat);
    let presentation =
        Presentation { ships: ShipStyle::Outline, captioned_shots: usize::MAX, ..Presentation::default() };
    let drawn =
        overlay::presented_battle(turn, mat, turn.ships().next().map(|ship| ship.id), &Layers::default(), presentation);
    assert!(!drawn.shapes.iter().any(|shape| matches!(shape, Shape::Symbol { symbol: Symbol::Ship(_), .. })));
    assert_eq!(drawn.labels.iter().filter(|label| label.text.parse::<u32>().is_ok()).count(), 12);
}

#[test]
fn a_planet_is_a_globe_whose_cost_grows_with_its_rim_and_not_its_area() {
    let mut drawn = Overlay::default();
    overlay::planet(&mut drawn, &Mat::default().grid, &Planet { centre: Hex::default(), radius: 50 }, false);
    assert!(
        drawn.shapes.len() < 20
            && drawn.shapes.iter().any(|shape| matches!(shape, Shape::Area { ink: Ink::Planet, .. }))
    );
    let Shape::Line { points, .. } = &drawn.shapes[0] else { panic!("the edge of its hexes comes first") };
    assert_eq!(points.len(), 6 * (2 * 50 + 1) + 1);
    assert!(points.windows(2).all(|edge| (edge[0].distance(edge[1]) - 25.4 / 3_f64.sqrt()).abs() < 0.01));
}

#[test]
fn a_letter_that_no_font_has_is_drawn_as_a_box() {
    use ab_glyph::{Font, FontRef, GlyphId};
    for font in [
        &include_bytes!("../../assets/fonts/Inter-SemiBold.otf")[..],
        include_bytes!("../../assets/fonts/Inter-Regular.otf"),
    ] {
        assert!(FontRef::try_from_slice(font).unwrap().outline(GlyphId(0)).is_some());
    }
}
