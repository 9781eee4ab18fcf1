//! The window, a phone and the wall, side by side on one game.

#[expect(dead_code, reason = "the phones' own tests use the rest")]
#[path = "../phones/client.rs"]
pub mod client;

use client::Phone;
use driftwink::unstable::app::{Intent, Preferences, SecondScreenIntent};
use driftwink::unstable::colour::Colour::Red;
use driftwink::unstable::engine::PlayIntent;
use driftwink::unstable::overlay::Ink;
use driftwink::unstable::rules::Command;
use driftwink::unstable::web::PhonesIntent;
use driftwink::unstable::web::Role;
use egui::accesskit;
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::{Value, json};

use crate::following::pieces::{Pieces, at};
use crate::following::{show, under_the_camera};
use crate::player::Player;

/// By coasting, the wing Kestrel passes near enough to the planet to be pulled, and will then hit it. It starts
/// by the near edge, so that its phone has the table the same way up as the window.
const BY_TAPE: &str = r#"{
    "table": {"size": "900x600"}, "rules": {"grid": false, "gravity": true, "facing": true, "weapon_range": 20},
    "planets": [{"at": [-5, 10], "radius": 2}],
    "ships": [{"name": "Kestrel", "side": "red", "at_mm": [250, 520], "drift_mm": [370, 520], "models": 3},
              {"name": "Osprey", "side": "blue", "at_mm": [370, 291.4], "drift_mm": [370, 291.4]}]}"#;

pub fn phone_of(player: &mut Player, side: &'static str) -> Phone {
    player.apply(PhonesIntent::Start);
    let url = player.app().phones.server().unwrap().url(Role::Player);
    let mut phone = Phone::scanning(&url, &player.app().host.saver.data().phone_certificate());
    phone.side = Some(side);
    phone.look();
    phone
}

pub fn painted(player: &Player) -> Vec<String> {
    fn gather(shape: &egui::Shape, texts: &mut Vec<String>) {
        match shape {
            egui::Shape::Text(text) => texts.push(text.galley.text().to_owned()),
            egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, texts)),
            _ => {}
        }
    }
    let mut texts = Vec::new();
    player.harness.output().shapes.iter().for_each(|clipped| gather(&clipped.shape, &mut texts));
    texts
}

/// With no display the second window is drawn inside the first, so its words are those that switching it on adds.
pub fn painted_on_the_wall(player: &mut Player) -> Vec<String> {
    let mut preferences: Value = serde_json::to_value(&player.app().preferences).unwrap();
    preferences["second_screen"]["kind"] = json!("wall");
    player.apply(Intent::Prefer(serde_json::from_value::<Preferences>(preferences).unwrap()));
    let without = painted(player);
    player.apply(SecondScreenIntent::Open(true));
    let mut with = painted(player);
    player.apply(SecondScreenIntent::Open(false));
    for text in without {
        with.iter().position(|each| *each == text).map(|index| with.remove(index));
    }
    with
}

fn painted_on(phone: &Phone) -> Vec<String> {
    let paint = phone.view["drawing"]["painting"]["paint"].as_array().unwrap();
    paint.iter().filter_map(|paint| Some(paint["text"].as_str()?.to_owned())).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

fn labels(buttons: &Value) -> Vec<&str> {
    buttons.as_array().unwrap().iter().map(|button| text(&button["label"])).collect()
}

/// The window's buttons from the first of these to the second, in reading order.
fn buttons_between(player: &Player, first: &str, last: &str) -> Vec<String> {
    let buttons = player.harness.query_all_by_role(accesskit::Role::Button);
    let mut names: Vec<String> = buttons.filter_map(|button| button.accesskit_node().label()).collect();
    names.truncate(names.iter().rposition(|name| name == last).unwrap() + 1);
    names.split_off(names.iter().rposition(|name| name == first).unwrap())
}

#[test]
fn the_window_a_phone_and_the_wall_give_the_same_words_and_the_same_actions() {
    let mut player = Player::in_scenario(BY_TAPE);
    player.apply(Command::Coast { ship: player.ship("Kestrel").id });
    let mut phone = phone_of(&mut player, "red");
    let (panel, wall) = (phone.view["panel"].clone(), painted_on_the_wall(&mut player));

    let line = text(&panel["line"]["text"]);
    assert!(line.starts_with("Kestrel’s marker: at "), "{line}");
    for (screen, words) in [("window", painted(&player)), ("wall", wall.clone())] {
        assert!(words.iter().any(|each| each == line), "{screen}: {words:?}");
    }
    for (screen, words) in [("window", painted(&player)), ("phone", painted_on(&phone)), ("wall", wall)] {
        for label in ["Kestrel ×3", "9 in · clear", "Kestrel would hit a planet"] {
            assert!(words.iter().any(|each| each == label), "{label:?} is not on the {screen}: {words:?}");
        }
    }

    let card = &panel["card"];
    let facts: Vec<[&str; 2]> =
        card["facts"].as_array().unwrap().iter().map(|it| [text(&it[0]), text(&it[1])]).collect();
    assert_eq!(
        facts.iter().map(|[name, _]| *name).collect::<Vec<_>>(),
        ["At", "Marker", "Tape", "Thrust", "Range", "Wing", "Gravity"]
    );
    assert!(facts.contains(&["Range", "20 in"]) && facts.contains(&["Wing", "3 models"]), "{facts:?}");
    assert_eq!(card["warnings"][0]["text"], "Without thrust it will hit a planet.");
    assert!(text(&card["shots"][0]["figures"]).starts_with("range 9 in"), "{card}");
    let others = [&card["summary"], &card["warnings"][0]["text"], &card["shots"][0]["figures"]].map(text);
    facts.concat().into_iter().chain(others).for_each(|words| player.expect(words));
    for row in panel["ships"].as_array().unwrap() {
        let name = format!("{}, ", text(&row["choose"]["label"]));
        let in_window = player.harness.get_by_label_contains(&name);
        assert!(in_window.accesskit_node().label().unwrap().ends_with(text(&row["state"]["text"])), "{row}");
    }

    // Only a keyboard can fill in a form.
    let by_pointing = |names: Vec<String>| {
        names
            .into_iter()
            .filter(|name| !["Type a place…", "Rename or change it…", "Other actions"].contains(&name.as_str()))
    };
    assert!(by_pointing(buttons_between(&player, "Take back", "Other actions")).eq(labels(&card["actions"])), "{card}");
    assert_eq!(labels(&card["actions"]), ["Take back", "Face…", "Lose a model"]);
    player.click("Other actions");
    assert!(by_pointing(buttons_between(&player, "Correct ship", "It is no ship")).eq(labels(&card["rare_actions"])));

    phone.press("Lose a model");
    player.wait_until(|player| player.sees("2 models"));
    phone.press("Destroy it");
    player.wait_until(|player| player.sees("Kestrel was destroyed"));
    assert!(text(&phone.view["panel"]["notices"][0][0]["text"]).contains("Kestrel was destroyed"));
}

#[test]
fn no_screen_draws_the_old_ships_under_a_deployment() {
    let mut player = under_the_camera(
        r#"{"ships": [{"name": "Ghost", "side": "blue", "colour": "blue", "at": [0, 0]}]}"#,
        "empty.jpg",
    );
    let mut phone = phone_of(&mut player, "blue");
    let mut screens = |player: &mut Player| {
        phone.look();
        [painted_on_the_wall(player), painted_on(&phone), painted(player)].map(|words| words.contains(&"Ghost".into()))
    };
    assert_eq!(screens(&mut player), [true; 3]);
    player.apply(PlayIntent::Deploy);
    show(&mut player, Pieces::default().stand(at(-12, 0)).counter(Red, at(-8, 0)));
    player.expect("1 ship and 1 marker");
    assert_eq!(screens(&mut player), [false; 3]);
}

#[test]
fn a_danger_notice_outlives_ten_moves_that_the_camera_reads() {
    let scenario = r#"{"ships": [{"name": "R1", "side": "red", "colour": "red", "at": [-20, 0], "velocity": [3, 0]}]}"#;
    let mut player = under_the_camera(scenario, "empty.jpg");
    let mut pieces = Pieces::default();
    show(&mut player, pieces.stand(at(-20, 0)).counter(Red, at(-17, 0)));
    player.harness.state_mut().app.notices.push(Ink::Danger, "The last game's latest moves are lost.");
    for turn in 1..=10 {
        let q = -20 + 3 * turn;
        show(&mut player, pieces.take(&[at(q - 3, 0), at(q, 0)]).stand(at(q, 0)).counter(Red, at(q + 3, 0)));
        assert!(player.session().now().number() == turn as u32 && player.ship("R1").has_moved(), "turn {turn}");
        assert_eq!(player.app().notices.shown().count(), 2, "the move is told too");
        player.expect("latest moves are lost");
    }
    player.harness.run_steps(400);
    assert_eq!(player.app().notices.shown().count(), 1, "the move's notice passes");
    player.click("Dismiss");
    assert!(!player.sees("latest moves are lost"));
}
