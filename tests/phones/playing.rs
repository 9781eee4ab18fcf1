//! What a player's screen shows and allows.

use driftwink::unstable::files::read_game;
use driftwink::unstable::geometry::{Hex, HexVector, Mat};
use driftwink::unstable::rules::Command;
use driftwink::unstable::web::Role;
use serde_json::json;

use crate::client::{Answer, Phone};
use crate::host::{Host, SCENARIO, unhurried};

pub fn tap(phone: &mut Phone, hex: Hex) {
    assert_eq!(phone.act(json!({"tap": {"at": Mat::default().grid.centre_of(hex), "slack_mm": 10}})), None);
    phone.look();
}

pub fn line(phone: &Phone) -> &str {
    phone.view["panel"]["line"]["text"].as_str().unwrap()
}

/// Returns the refusal.
fn press_key(phone: &mut Phone, key: Option<String>) -> Option<String> {
    phone.act(json!({"press": key.unwrap()}))
}

#[test]
fn a_player_moves_corrects_undoes_and_ends_the_turn() {
    let mut host = Host::new();
    let mut red = host.player("red");
    assert_eq!(line(&red), "Tap a ship to move it");
    tap(&mut red, Hex::new(-10, 0));
    tap(&mut red, Hex::new(-7, 1));
    assert!(!host.ship("R1").has_moved(), "a tap only proposes");
    red.press("Move here");
    assert_eq!(host.ship("R1").hex(), Hex::new(-7, 1));
    assert!(line(&red).starts_with("R1’s marker: from the old counter"), "{}", line(&red));

    red.press("Correct ship");
    tap(&mut red, Hex::new(-7, 0));
    red.press("Put it here");
    assert_eq!(host.ship("R1").hex(), Hex::new(-7, 0));
    red.press("Undo");
    assert_eq!(host.ship("R1").hex(), Hex::new(-7, 1));

    red.press("End turn");
    assert_eq!(line(&red), "2 ships have not moved");
    red.press("Confirm and end turn");
    host.wait_until(|app| app.activity.session().unwrap().now().number() == 2);
}

#[test]
fn a_move_out_of_reach_needs_overruling() {
    let host = Host::new();
    let mut red = host.player("red");
    red.press("Move R1");
    tap(&mut red, Hex::new(-3, 0));
    red.press("Move here");
    assert!(!host.ship("R1").has_moved());
    red.press("Overrule");
    assert_eq!(host.ship("R1").hex(), Hex::new(-3, 0));
}

#[test]
fn only_a_players_own_ships_obey() {
    let host = Host::new();
    let (mut red, mut blue) = (host.player("red"), host.player("blue"));
    blue.press("Move B1");
    red.press("B1");
    assert_eq!(red.view["panel"]["card"]["name"], "B1");
    assert_eq!([red.key_of("Coast"), red.key_of("Correct ship")], [None, None]);
    for label in ["Coast", "Correct ship"] {
        assert!(press_key(&mut red, blue.key_of(label)).is_some());
    }
    red.press("Coast all mine");
    assert_eq!(["R1", "R2", "B1"].map(|name| host.ship(name).has_moved()), [true, true, false]);
}

#[test]
fn someone_who_watches_can_change_nothing() {
    let host = Host::new();
    let mut red = host.player("red");
    red.press("Coast all mine");
    for side in [None, Some("no such side")] {
        let mut watcher = host.phone(Role::Player);
        watcher.side = side;
        assert_eq!(watcher.look()["panel"]["answers"], json!([]));
        for label in ["Undo", "End turn", "Take back"] {
            assert!(press_key(&mut watcher, red.key_of(label)).is_some());
        }
    }
    assert!(host.ship("R2").has_moved() && host.turn().number() == 1);
    assert!(host.server().connected().iter().all(|phone| phone.side.as_deref() != Some("no such side")));
}

#[test]
fn of_two_who_do_the_same_the_second_is_told() {
    let host = Host::new();
    let [mut first, mut second] = ["red", "red"].map(|side| host.player(side));
    let race = |first: &mut Phone, second: &mut Phone, label| {
        second.look();
        first.look();
        first.press(label);
        let key = second.key_of(label);
        assert!(press_key(second, key).unwrap().starts_with("The game changed just before that"), "{label}");
    };
    for (phone, hex) in [(&mut first, Hex::new(-7, 0)), (&mut second, Hex::new(-8, 1))] {
        phone.press("Move R1");
        tap(phone, hex);
    }
    race(&mut first, &mut second, "Move here");
    first.press("Coast all mine");
    race(&mut first, &mut second, "Undo");
    assert_eq!((host.ship("R1").hex(), host.ship("R2").has_moved()), (Hex::new(-7, 0), false));
    first.press("Coast all mine");
    host.player("blue").press("Coast all mine");
    race(&mut first, &mut second, "End turn");
    assert_eq!(host.turn().number(), 2);
}

#[test]
fn two_who_move_different_ships_at_once_both_succeed() {
    let host = Host::new();
    let [mut red, mut blue] = ["red", "blue"].map(|side| host.player(side));
    red.press("Coast all mine");
    blue.press("Coast all mine");
    assert_eq!(host.turn().unmoved().count(), 0);
}

#[test]
fn a_waiting_screen_hears_of_a_move_at_the_computer() {
    let mut host = Host::new();
    let blue = host.player("blue");
    let mut waiting = blue.begin("POST", &blue.path("view"), "", &blue.view_request());
    host.app.apply(Command::EndTurn.into());
    assert_eq!(Answer::read(&mut waiting).unwrap().json()["panel"]["turn"], 2);
}

#[test]
fn each_side_sees_the_table_from_its_own_edge() {
    let host = Host::new();
    assert_eq!(["red", "blue"].map(|side| host.player(side).view["drawing"]["quarter_turns"].clone()), [3, 1]);
}

#[test]
fn hidden_shots_are_not_sent_until_they_are_declared() {
    let tells_of_a_shot = |phone: &Phone| {
        ["blocked", "clear", "grazed", "range"].iter().any(|word| phone.view.to_string().contains(word))
    };
    let open = Host::new();
    let mut red = open.player("red");
    red.press("R1");
    assert!(tells_of_a_shot(&red));

    let host = Host::with(&SCENARIO.replacen('{', r#"{"rules": {"hidden_shots": true},"#, 1), unhurried());
    let mut red = host.player("red");
    for ship in ["B1", "R2", "R1"] {
        red.press(ship);
        assert!(!tells_of_a_shot(&red), "{ship}");
    }
    tap(&mut red, Hex::new(-7, 2));
    assert!(!tells_of_a_shot(&red), "a trial move");
    red.press("R1");
    red.press("Declare a shot at B1");
    assert_eq!(red.view["panel"]["card"]["shots"][0]["verdict"]["text"], "blocked");
}

#[test]
fn fights_damage_and_firing_are_ticked_off_on_a_phone() {
    let mut host = Host::with(&SCENARIO.replace("[10, 0]", "[-7, 0]"), unhurried());
    let note = Command::SetNote { ship: host.ship("R1").id, note: "Shields down".into() };
    host.app.apply(Command::CoastTheRest.into());
    host.app.settle();
    host.app.apply(note.into());
    host.app.settle();
    let mut red = host.player("red");
    for label in ["Assault: R1 × B1", "R1", "Has fired", "More damage to R1", "More damage to R1", "Less damage to R1"]
    {
        red.press(label);
    }
    let record = host.ship("R1").record;
    assert!(host.turn().fights()[0].done && record.has_fired && record.damage == 1);
    let mut blue = host.player("blue");
    blue.press("R1");
    assert_eq!(blue.view["panel"]["fights"][0]["tick"]["ticked"], true);
    assert_eq!(blue.view["panel"]["card"]["facts"][2], json!(["Note", "Shields down"]));
    assert_eq!(blue.key_of("More damage to R1"), None);
}

#[test]
fn a_phone_chooses_a_path_turns_a_ship_and_launches() {
    let host = Host::with(&SCENARIO.replacen('{', r#"{"rules": {"facing": true},"#, 1), unhurried());
    let mut red = host.player("red");
    red.press("Move R1");
    tap(&mut red, Hex::new(-8, 2));
    red.press("Move here");
    for (action, hex, confirmation) in [
        ("Path…", Hex::new(-10, 2), "Take this path"),
        ("Face…", Hex::new(-8, 6), "Face this way"),
        ("Launch fighters…", Hex::new(-8, 12), "Launch"),
    ] {
        red.press(action);
        // A page may send any number at all.
        for far in [1e300, -1e300] {
            assert_eq!(red.act(json!({"tap": {"at": {"x": far, "y": -far}, "slack_mm": far}})), None);
            red.look();
        }
        tap(&mut red, hex);
        red.press(confirmation);
    }
    assert!(host.ship("R1").course().any(|hex| hex == Hex::new(-10, 2)));
    assert_eq!(host.ship("R1").state().facing, Some(HexVector::new(0, 4).into()));
    assert_eq!(host.ship("F1").marker().hex(), Hex::new(-8, 7));
}

#[test]
fn a_phones_move_is_saved_while_nothing_polls_the_app() {
    let host = Host::new();
    host.player("red").press("Coast all mine");
    host.app.host.saver.flush();
    let saved = read_game(&host.app.host.saver.data().games().join("Test.driftwink")).unwrap();
    assert_eq!(saved.history.game().now().movers().count(), 2);
}

#[test]
fn a_phone_shows_for_as_long_as_the_game_cannot_be_saved() {
    let mut host = Host::new();
    host.wait_until(|app| app.host.saver.path().is_some());
    // A write that is still under way would replace the file, and its permissions with it.
    host.app.host.saver.flush();
    let path = host.app.host.saver.path().unwrap().to_owned();
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    std::fs::set_permissions(&path, read_only).unwrap();
    let mut red = host.player("red");
    red.press("Coast all mine");
    host.wait_until(|_| red.look()["is_unsaved"] == true);
    std::fs::set_permissions(&path, writable).unwrap();
    host.wait_until(|_| red.look()["is_unsaved"] == false);
}

#[test]
fn damage_and_notes_are_typed() {
    let host = Host::new();
    let mut red = host.player("red");
    red.press("R1");
    let mut type_in = |entry, text| red.act(json!({"type": {"key": red.key_of(entry), "text": text}}));
    assert!(type_in("Damage to R1", "seven").unwrap().contains("whole number"));
    assert_eq!(type_in("Damage to R1", " 7 "), None);
    red.look();
    assert_eq!(red.act(json!({"type": {"key": red.key_of("Note on R1"), "text": "Shields <down>"}})), None);
    let record = host.ship("R1").record;
    assert_eq!((record.damage, record.note.to_string()), (7, "Shields <down>".to_owned()));
}

#[test]
fn a_correction_burns_no_fuel() {
    let host = Host::with(&SCENARIO.replacen(r#""side": "red""#, r#""side": "red", "fuel": 5"#, 1), unhurried());
    let mut red = host.player("red");
    red.press("Move R1");
    red.press("Coast");
    red.press("Correct ship");
    tap(&mut red, Hex::new(-6, 0));
    red.press("Put it here");
    assert_eq!((host.ship("R1").hex(), host.ship("R1").state().fuel), (Hex::new(-6, 0), Some(5)));
}

#[test]
fn a_ship_that_has_crashed_says_so() {
    let planet = r#""planets": [{"at": [-8, 0], "radius": 0}], "obstacles""#;
    let host = Host::with(&SCENARIO.replace(r#""obstacles""#, planet), unhurried());
    let mut red = host.player("red");
    for label in ["Move R1", "Coast", "Go ahead"] {
        red.press(label);
    }
    assert_eq!(line(&red), "R1 has hit a planet");
    assert_eq!(red.view["panel"]["ships"][0]["state"]["text"], "crashed");
}

#[test]
fn a_tap_on_a_shared_hex_picks_ones_own_ship_and_a_friends_hex_can_be_moved_to() {
    let scenario = SCENARIO.replace("[10, 0]", "[-10, 0]").replace("[-12, 4]", "[-8, 1]");
    let host = Host::with(&scenario, unhurried());
    let [mut red, mut blue] = ["red", "blue"].map(|side| host.player(side));
    for (phone, own) in [(&mut blue, "B1"), (&mut red, "R1")] {
        tap(phone, Hex::new(-10, 0));
        assert_eq!(phone.view["panel"]["card"]["name"], own);
    }
    tap(&mut red, Hex::new(-8, 1));
    assert!(red.key_of("Pick R2").is_some());
    red.press("Move here");
    assert_eq!(host.ship("R1").hex(), Hex::new(-8, 1));
}

#[test]
fn a_view_is_compressed_for_a_browser_that_takes_that() {
    let host = Host::new();
    let red = host.phone(Role::Player);
    let mut asked = red.begin("POST", &red.path("view"), "Accept-Encoding: gzip\r\n", &red.view_request());
    assert_eq!(Answer::read(&mut asked).unwrap().header("content-encoding"), Some("gzip"));
}
