//! Secret orders on two phones, and the firing that follows.

use driftwink::unstable::app::Intent;
use driftwink::unstable::geometry::Hex;
use driftwink::unstable::web::Role;
use serde_json::json;

use crate::client::Answer;
use crate::host::{Host, secret_scenario, unhurried};
use crate::playing::{line, tap};

#[test]
fn a_phone_keeps_its_side_and_no_other_can_have_it() {
    let host = Host::with(&secret_scenario(), unhurried());
    let (mut red, mut second) = (host.player("red"), host.player("red"));
    assert!(second.view["panel"]["side"].is_null() && second.key_of("Ready").is_none());
    red.side = Some("blue");
    assert_eq!(red.look()["panel"]["side"], "red");
    second.side = Some("blue");
    assert_eq!(second.look()["panel"]["side"], "blue");
}

#[test]
fn a_plot_outlives_a_restart_and_ready_can_be_taken_back_until_all_are_ready() {
    let mut first = Host::with(&secret_scenario(), unhurried());
    let mut red = first.player("red");
    red.press("Move R1");
    tap(&mut red, Hex::new(-8, 1));
    ["Move here", "Move R2", "Coast", "Undo", "Ready"].iter().for_each(|label| red.press(label));
    first.wait_until(|app| app.host.saver.path().is_some());
    let mut host = Host::new();
    let copy = host.data.path().join("copy.driftwink");
    std::fs::copy(first.app.host.saver.path().unwrap(), &copy).unwrap();
    host.app.apply(Intent::Open(vec![copy]));
    host.wait_until(|app| app.activity.session().is_some_and(|session| session.is_plotting()));

    let (mut red, mut blue) = (host.player("red"), host.player("blue"));
    assert_eq!((line(&red), red.key_of("End turn")), ("Your orders are in", None));
    red.press("Not ready");
    assert_eq!(line(&red), "R1 is plotted: speed 3");
    blue.press("Ready");
    assert!(!host.ship("R1").has_moved());
    red.press("Ready");
    assert_eq!(
        ["R1", "R2", "B1"].map(|name| host.ship(name).hex()),
        [Hex::new(-8, 1), Hex::new(-11, 4), Hex::new(8, 0)]
    );
}

#[test]
fn a_shot_that_is_sent_twice_counts_once_and_the_end_offers_the_report_and_the_survivors() {
    let host = Host::new();
    let (mut red, mut blue) = (host.player("red"), host.player("blue"));
    red.press("Coast all mine");
    blue.press("Coast all mine");
    blue.press("Shots of B1");
    let typed = json!({"type": {"key": blue.key_of("Damage by B1 at R2"), "text": "4"}});
    assert!(blue.act(typed.clone()).is_none() && blue.act(typed).is_some());
    assert_eq!(host.ship("R2").record.damage, 4);
    red.look();
    ["Finish the game", "blue wins"].iter().for_each(|label| red.press(label));
    assert_eq!(red.view["panel"]["links"].as_array().unwrap().len(), 2);
    let get =
        |phone: &crate::client::Phone, name| Answer::read(&mut phone.begin("GET", &phone.path(name), "", b"")).unwrap();
    assert!(get(&red, "report.html").text.contains("blue wins"));
    assert!(get(&red, "survivors.csv?side=red").text.contains("R2,3,,,1,,red survivors,,4"));
    assert_eq!(get(&host.phone(Role::Camera), "report.html").status, 403);
}
