//! Fleets that come back: typed, pasted, saved, shared, allied and played again.

use std::fs;

use driftwink::unstable::app::Intent;
use egui::{Event, Key};
use tempfile::tempdir;

use crate::player::Player;

const HOME: &str = include_str!("../data/fleets/home-fleet.csv");

fn paste(player: &mut Player, text: &str) {
    player.harness.event(Event::Paste(text.to_owned()));
    player.settle();
}

#[test]
fn last_weeks_two_fleets_start_a_game_in_six_clicks() {
    let data = tempdir().unwrap();
    let mut player = Player::with_data(data.path());
    player.click("New game");
    for (number, name) in [(1, "League"), (2, "Raiders")] {
        player.click(&format!("Edit the ships of fleet {number}"));
        paste(&mut player, &(1..=6).map(|ship| format!("{name} {ship}\t{ship}\t12\t8\n")).collect::<String>());
        player.fill("Fleet’s name", name);
        player.fill("Hit boxes of ship 2", "10");
        player.click("Save fleet");
        player.click("Use this fleet");
    }
    drop(player);

    let mut player = Player::with_data(data.path());
    for control in
        ["New game", "Saved fleets for fleet 1", "Raiders (6)", "Saved fleets for fleet 2", "League (6)", "Start game"]
    {
        player.click(control);
    }
    assert_eq!((player.session().title.as_str(), player.session().now().ships().count()), ("Raiders v League", 12));
    let (ship, enemy) = (&player.ship("League 2").profile, &player.ship("Raiders 1").profile);
    assert_eq!((ship.max_thrust, ship.weapon_range, ship.hit_boxes), (2, Some(12), Some(10)));
    assert_ne!(ship.colour, enemy.colour);
}

#[test]
fn a_fleet_file_is_opened_mended_and_shared() {
    let (folder, mut player) = (tempdir().unwrap(), Player::new());
    fs::write(folder.path().join("home.csv"), HOME).unwrap();
    player.apply(Intent::Open(vec![folder.path().join("home.csv")]));
    player.wait_until(|player| player.sees("Use this fleet"));
    player.fill("Thrust of ship 3", "fast");
    player.expect("Row 3, under \"Thrust\"");
    player.click("Remove ship 3");
    paste(&mut player, "Name\tThrust\nA\t1\nA\t2");
    player.expect("Nothing was pasted. line 3");
    player.click("Share as a file…");
    player.give_path(&folder.path().join("shared.csv"));
    let shared = fs::read_to_string(folder.path().join("shared.csv")).unwrap();
    assert_eq!(
        shared.trim_start_matches('\u{feff}').lines().collect::<Vec<_>>(),
        HOME.lines().take(3).collect::<Vec<_>>()
    );
}

#[test]
fn fleets_are_allies_until_they_fall_out() {
    let mut player = Player::new();
    for control in ["New game", "Add a fleet", "Ally of fleet 3", "Ally of Red", "Start game"] {
        player.click(control);
    }
    assert_eq!(player.session().title, "Red and Green v Blue");
    assert!(!player.ship("G2").is_enemy_of(player.ship("R1")) && player.ship("G2").is_enemy_of(player.ship("B1")));
    player.choose("Game", "Fleets…");
    player.click("Ally of Green");
    assert!(player.ship("G2").is_enemy_of(player.ship("R1")));
}

#[test]
fn a_side_in_play_is_renamed_in_one_step_and_a_rematch_keeps_the_names() {
    let mut player = Player::in_usual_game();
    let start = player.ship("R1").at();
    player.click("Coast the rest");
    player.press(Key::E);
    player.choose("Game", "Fleets…");
    paste(&mut player, "R2\t5\nR1\nKestrel");
    player.fill("Fleet’s name", "League");
    let steps = player.session().history.cursor();
    player.click("Apply");
    assert_eq!(
        (player.session().history.cursor(), player.ship("Kestrel").profile.side.as_str()),
        (steps + 1, "League")
    );
    let first_file = player.app().host.saver.path().unwrap().to_owned();
    player.choose("Game", "Rematch");
    assert_eq!(
        (player.session().now().number(), player.ship("R2").at(), player.ship("R2").profile.max_thrust),
        (1, start, 5)
    );
    assert_ne!(player.app().host.saver.path(), Some(first_file.as_path()));
}
