//! Two sides that play at once, each on its own phone.

use driftwink::unstable::engine::PlayIntent;
use driftwink::unstable::geometry::Hex;
use serde_json::{Value, json};

use crate::client::Phone;
use crate::host::{Host, SCENARIO, unhurried};
use crate::playing::{line, tap};

fn both(host: &Host) -> [Phone; 2] {
    ["red", "blue"].map(|side| host.player(side))
}

fn press_all(phone: &mut Phone, labels: &[&str]) {
    phone.look();
    labels.iter().for_each(|label| phone.press(label));
}

fn notices(phone: &mut Phone) -> Vec<String> {
    let text = |pair: &Value| pair[0]["text"].as_str().unwrap().to_owned();
    phone.look()["panel"]["notices"].as_array().unwrap().iter().map(text).collect()
}

fn have_moved(host: &Host) -> [bool; 3] {
    ["R1", "R2", "B1"].map(|name| host.ship(name).has_moved())
}

#[test]
fn undo_takes_back_ones_own_moves_from_under_the_other_sides_and_redo_brings_them_back() {
    let host = Host::new();
    let [mut red, mut blue] = both(&host);
    press_all(&mut red, &["Move R1", "Coast", "Move R2", "Coast"]);
    press_all(&mut blue, &["Coast all mine"]);
    // Red has not even seen blue's move yet.
    red.press("Undo");
    assert_eq!(have_moved(&host), [true, false, true]);
    red.press("Undo");
    assert_eq!(have_moved(&host), [false, false, true]);
    press_all(&mut red, &["Redo", "Redo"]);
    assert_eq!(have_moved(&host), [true; 3]);
    assert_eq!(
        blue.look()["panel"]["notices"].as_array().unwrap().iter().filter(|it| it[0]["secs"].is_null()).count(),
        0
    );
}

#[test]
fn undoing_the_other_sides_move_asks_first_and_they_are_told_until_they_have_seen_it() {
    let host = Host::new();
    let [mut red, mut blue] = both(&host);
    blue.press("Coast all mine");
    press_all(&mut red, &["Undo"]);
    assert_eq!((line(&red), red.key_of("Undo")), ("Undo blue’s last action?", None));
    assert!(host.ship("B1").has_moved());
    red.press("Undo it");
    assert!(!host.ship("B1").has_moved());
    red.press("Coast all mine");

    let mut reloaded = host.player("blue");
    assert!(notices(&mut reloaded)[0].starts_with("Undone by red: B1"), "{:?}", notices(&mut reloaded));
    reloaded.press("OK");
    assert!(notices(&mut blue).iter().all(|text| !text.starts_with("Undone by")));
}

#[test]
fn a_move_that_the_computer_undoes_is_told_to_its_side() {
    let mut host = Host::new();
    host.player("blue").press("Coast all mine");
    host.app.settle();
    host.app.apply(PlayIntent::Undo.into());
    host.app.settle();
    assert!(notices(&mut host.player("blue"))[0].starts_with("Undone at the computer: B1"));
    assert!(notices(&mut host.player("red")).is_empty());
}

#[test]
fn overruled_moves_corrections_and_declared_shots_are_told_to_the_opponent() {
    let host = Host::with(&SCENARIO.replacen('{', r#"{"rules": {"hidden_shots": true},"#, 1), unhurried());
    let [mut red, mut blue] = both(&host);
    let mut is_told = |words: &str| notices(&mut blue).iter().any(|text| text.contains(words));
    red.press("Move R1");
    tap(&mut red, Hex::new(-3, 0));
    press_all(&mut red, &["Move here", "Overrule", "Correct marker"]);
    assert!(is_told("(overruled)"));
    tap(&mut red, Hex::new(2, 2));
    red.press("Put it here");
    assert!(is_told("The marker of R1 was put"));
    red.press("Declare a shot at B1");
    assert!(is_told("B1"));
}

#[test]
fn ending_the_turn_asks_while_the_other_side_is_moving_and_then_says_where_their_ship_goes() {
    let host = Host::new();
    let [mut red, mut blue] = both(&host);
    press_all(&mut red, &["Coast all mine", "End turn"]);
    assert_eq!(line(&red), "B1 has not moved");
    blue.press("Move B1");
    red.look();
    assert_eq!((line(&red), red.key_of("Confirm and end turn")), ("B1 is still being moved", None));
    red.press("End it anyway");
    blue.look();
    assert_eq!(line(&blue), "Turn 2: first move B1, which coasted");
    assert!(blue.view["panel"]["detail"].as_str().unwrap().starts_with("B1’s marker: from the old counter"));
    assert_eq!(line(&red), "Turn 2: tap a ship to move it");
}

#[test]
fn ending_the_turn_asks_while_a_fight_is_open() {
    let host = Host::with(&SCENARIO.replace("[10, 0]", "[-7, 0]"), unhurried());
    let [mut red, mut blue] = both(&host);
    red.press("Coast all mine");
    press_all(&mut blue, &["Coast all mine", "End turn"]);
    assert_eq!(line(&blue), "Not settled yet. Assault: R1 × B1");
    press_all(&mut red, &["Settled"]);
    assert_eq!(blue.look()["panel"]["main_button"], "End turn");
    blue.press("End turn");
    assert_eq!(host.turn().number(), 2);
}

#[test]
fn an_instruction_a_card_a_path_and_a_question_stay_while_the_opponent_moves() {
    let host = Host::new();
    let [mut red, mut blue] = both(&host);
    let mut stays = |red: &mut Phone| {
        let shown = |red: &Phone| json!([line(red), red.view["panel"]["card"]["name"]]);
        let before = shown(red);
        for label in ["Coast all mine", "Undo"] {
            press_all(&mut blue, &[label]);
            red.look();
            assert_eq!(shown(red), before);
        }
    };
    red.press("Move R1");
    tap(&mut red, Hex::new(-8, 2));
    red.press("Move here");
    stays(&mut red);
    red.press("R1");
    stays(&mut red);
    red.press("Path…");
    tap(&mut red, Hex::new(-10, 2));
    stays(&mut red);
    press_all(&mut host.player("blue"), &["Coast all mine"]);
    red.press("Take this path");
    assert!(host.ship("R1").course().any(|hex| hex == Hex::new(-10, 2)));
    press_all(&mut host.player("blue"), &["Undo"]);
    press_all(&mut red, &["R2"]);
    tap(&mut red, Hex::new(-3, 4));
    red.press("Move here");
    stays(&mut red);
    red.press("Overrule");
}
