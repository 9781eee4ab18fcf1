//! The window as a whole: its keys, its menus, and its rest.

use driftwink::unstable::overlay::Layer;
use driftwink::unstable::ui::Action;
use egui::os::OperatingSystem;
use egui::{Key, Modifiers};

use crate::player::Player;

#[test]
fn no_two_actions_share_keys_or_a_name_on_any_system() {
    let actions: Vec<Action> = Action::all().collect();
    for os in [OperatingSystem::Nix, OperatingSystem::Windows, OperatingSystem::Mac] {
        for (index, one) in actions.iter().enumerate() {
            for other in &actions[index + 1..] {
                assert!(one.shortcut(os).is_none() || one.shortcut(os) != other.shortcut(os), "{one:?}, {other:?}");
                assert_ne!(one.label(), other.label());
            }
        }
    }
}

#[test]
fn every_shortcut_is_listed_in_the_help() {
    let mut player = Player::in_usual_game();
    player.press(Key::F1);
    for action in Action::all() {
        if let Some(keys) = action.shortcut(OperatingSystem::Nix) {
            player.expect(action.label().trim_end_matches('…'));
            player.expect(&player.harness.ctx.format_shortcut(&keys));
        }
    }
}

/// The harness fails on a missing glyph or a nameless control, so drawing a thing is a check of both.
#[test]
fn every_action_is_in_a_menu_that_draws_on_every_system() {
    for os in [OperatingSystem::Windows, OperatingSystem::Mac] {
        let mut player = Player::in_usual_game();
        player.harness.ctx.set_os(os);
        let mut missing: Vec<Action> = Action::all().collect();
        let submenus = ["Game › Export", "Play › Ship", "View › Show", "View › Text and theme"];
        for path in submenus.into_iter().chain(["Camera › Pictures and videos", "More › Advanced"]) {
            path.split(" › ").for_each(|menu| player.click(menu));
            missing.retain(|action| !player.sees(action.label()));
            player.press(Key::Escape);
        }
        assert_eq!(missing, []);
    }
}

#[test]
fn an_untouched_window_asks_for_no_repaint() {
    let mut player = Player::new();
    for control in ["New game", "Start game", "Coast the rest", "History"] {
        player.click(control);
        player.harness.remove_cursor();
        player.harness.run_steps(30);
        let delays: Vec<_> = player.harness.output().viewport_output.values().map(|view| view.repaint_delay).collect();
        assert_eq!(delays, [std::time::Duration::MAX], "after {control}: {:?}", player.harness.ctx.repaint_causes());
    }
}

#[test]
fn layers_and_the_form_of_places_are_chosen_in_the_menus() {
    let mut player = Player::in_scenario(r#"{"ships": [{"name": "R1", "side": "red", "at": [-2, 1]}]}"#);
    player.click_ship("R1");
    player.choose("View › Show", "Shots");
    assert!(!player.app().preferences.layers.shows(Layer::Shots));
    for (menu, choice, reading) in [
        ("View › Show", "Centimetres", "87.6 cm from left"),
        ("More › Advanced", "Places as [q, r]", "[-2, 1]"),
        ("More › Advanced", "Places in three-axis form", "[-1, 1, 0]"),
    ] {
        player.choose(menu, choice);
        player.expect(reading);
    }
}

#[test]
fn the_size_keys_enlarge_everything_and_the_wheel_zooms_about_the_pointer() {
    let mut player = Player::in_usual_game();
    let (held, other) = (player.pos_of_ship("R1"), player.pos_of_ship("R3"));
    player.harness.hover_at(held);
    player.harness.event(egui::Event::Zoom(2.0));
    player.settle();
    assert!(player.pos_of_ship("R1").distance(held) < 0.5);
    assert!((player.pos_of_ship("R3").distance(held) / other.distance(held) - 2.0).abs() < 0.01);
    player.press_with(Modifiers::COMMAND, Key::Equals);
    assert!(player.harness.ctx.zoom_factor() > 1.1);
}

#[test]
fn a_new_game_that_cannot_be_played_says_why() {
    let mut player = Player::new();
    player.click("New game");
    player.fill("Table size", "6 by four");
    player.expect("Table: ");
    player.fill("Table size", "122×91,5cm");
    player.fill("Name of fleet 2", "Red");
    player.expect("Give each fleet a name of its own.");
    player.fill("Name of fleet 2", "Rebels");
    player.click("Start game");
    assert_eq!(player.session().mat.size.height_mm, 915.0);
    assert_eq!(player.ship("Rebels 3").profile.side, "Rebels");
}

#[test]
fn escape_closes_only_the_topmost_thing() {
    let mut player = Player::in_usual_game();
    player.click_ship("R1");
    player.press(Key::R);
    player.press(Key::F1);
    player.press(Key::Escape);
    assert!(!player.sees("Light the next answer") && player.sees("Done"), "the ruler outlasts the dialog");
    player.click("View");
    player.press(Key::Escape);
    assert!(!player.sees("Zoom in") && player.sees("Done"), "and the menu");
    player.press(Key::Escape);
    assert!(!player.sees("Done") && player.session().selected().is_some());
    player.press(Key::Escape);
    assert!(player.session().selected().is_none());
}
