//! `driftwink serve`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use driftwink::unstable::files::read_game;
use tempfile::TempDir;

use crate::host::{SCENARIO, in_project, plain_picture, wait_until};
use crate::playing::line;
use crate::served::{Served, driftwink, plain_scenario, start};

#[cfg(unix)]
#[test]
fn a_game_that_is_stopped_by_any_signal_ends_cleanly_and_goes_on_with_the_same_codes() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut served = Served::scenario(SCENARIO);
        let mut red = served.red();
        red.press("Coast all mine");
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", served.child.id())).status().unwrap();
        assert!(served.child.wait().unwrap().success(), "{signal}");

        served.restart();
        let mut again = served.phone("player_url");
        assert_eq!(again.token, red.token);
        assert_eq!(again.look()["panel"]["card"]["name"], "R2");
    }
}

/// The moment that matters is the one straight after the answer, when a save made afterwards would still be on its way.
#[test]
fn no_kill_loses_what_a_phone_was_told_is_done() {
    let mut served = Served::scenario(SCENARIO);
    let mut random = fastrand::Rng::with_seed(1);
    let mut damage = 0;
    for _ in 0..200 {
        let mut red = served.red();
        red.press("R1");
        let (label, step) = if damage < 5 { ("More damage to R1", 1) } else { ("Less damage to R1", -1) };
        let key = red.key_of(label).unwrap();
        assert_eq!(red.act(serde_json::json!({"press": key})), None);
        damage += step;
        std::thread::sleep(std::time::Duration::from_micros(random.u64(0..2000)));
        served.restart();
        let saved = read_game(&served.save()).unwrap();
        assert_eq!(i64::from(saved.history.game().now().ship_named("R1").unwrap().record.damage), damage);
    }
}

#[test]
fn a_scenario_whose_game_is_under_way_says_how_to_go_on_with_it() {
    let mut served = Served::scenario(SCENARIO);
    served.red().press("Coast all mine");
    served.kill();
    let mut again = driftwink(served.folder.path());
    again.args(["serve", "evening.json", "--listen", "127.0.0.1:0", "--json"]);
    served.child = again.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let warning = BufReader::new(served.child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(warning.contains("in turn 1. To go on") && warning.ends_with("evening.driftwink"), "{warning}");
}

#[test]
fn a_phone_that_is_still_streaming_is_the_camera_again_after_a_restart() {
    let mut served = Served::scenario(&plain_scenario());
    let jpeg = plain_picture("turn-1/1");
    let mut camera = served.phone("camera_url");
    camera.send_frame(&jpeg, true);
    wait_until(|| camera.send_frame(&jpeg, false).json()["sees_table"] == true);
    served.restart();
    let mut camera = served.phone("camera_url");
    wait_until(|| camera.send_frame(&jpeg, false).json()["sees_table"] == true);
}

#[test]
fn a_given_table_is_used() {
    let folder = TempDir::new().unwrap();
    let mut calibrate = driftwink(folder.path());
    calibrate.arg("calibrate").arg(in_project("tests/data/games/plain-ships/empty.jpg"));
    assert!(
        calibrate.args(["--size", "1220x915", "--empty", "--out", "club.table"]).output().unwrap().status.success()
    );
    let (child, urls) =
        start(folder.path(), &in_project("tests/data/games/plain-ships/scenario.json"), &["--table", "club.table"]);
    let served = Served { child, urls, folder };
    let answer = served.phone("camera_url").post("photograph?page=1", &plain_picture("turn-1/4")).json();
    assert!(answer["detail"].as_str().unwrap().starts_with("B1 has moved"), "{}", answer["detail"]);
}

#[test]
fn cards_that_contradict_the_games_size_set_nothing_up_until_a_player_takes_their_size() {
    let served = Served::scenario(SCENARIO);
    let answer = served.phone("camera_url").post("photograph?page=1", &plain_picture("turn-1/1")).json();
    assert_eq!(answer["line"], "The table was not found");
    assert!(answer["detail"].as_str().unwrap().contains("size"), "{}", answer["detail"]);
    let mut red = served.red();
    assert_eq!(line(&red), "Nothing is watching the table");
    let offer = red.view["panel"]["answers"][0]["label"].as_str().unwrap().to_owned();
    red.press(&offer);
    wait_until(|| red.look()["panel"]["camera"].is_object());
    assert!((red.view["drawing"]["size"]["width_mm"].as_f64().unwrap() - 1220.0).abs() < 30.0, "{offer}");
}

#[test]
fn what_cannot_be_served_is_explained() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("good.json"), SCENARIO).unwrap();
    std::fs::write(folder.path().join("cut.json"), &SCENARIO[..40]).unwrap();
    std::fs::write(folder.path().join("mat.jpg"), plain_picture("empty")).unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (free, taken) = ("127.0.0.1:0", &taken.local_addr().unwrap().to_string());
    for (arguments, listen, status, words) in [
        (&["missing.json"][..], free, 1, "no such file"),
        (&["cut.json"], free, 1, "cut.json"),
        (&["mat.jpg"], free, 1, "neither a scenario nor a saved game"),
        (&["good.json", "--table", "missing.table"], free, 1, "missing.table"),
        (&["good.json"], taken, 1, "cannot be listened on"),
        (&["good.json"], "kitchen", 2, "one of this computer's addresses"),
    ] {
        let output = driftwink(folder.path()).arg("serve").args(arguments).args(["--listen", listen]).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && complaint.contains(words), "{arguments:?}: {complaint}");
        assert!(output.stdout.is_empty());
    }
}
