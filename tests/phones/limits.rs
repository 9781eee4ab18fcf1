//! What happens past each limit.

use std::io::Read;
use std::time::Duration;

use driftwink::unstable::picture::{Picture, encode_png};
use driftwink::unstable::web::{Limits, Role};
use serde_json::json;

use crate::client::Answer;
use crate::host::{Host, SCENARIO, unhurried, wait_until};

#[test]
fn a_long_body_is_refused_without_being_waited_for() {
    let host = Host::new();
    let limits = Limits::default();
    for (role, name, most) in [
        (Role::Player, "act", limits.message_bytes),
        (Role::Player, "view", limits.message_bytes),
        (Role::Camera, "frame?page=1&scene=still", limits.frame_bytes),
        (Role::Camera, "photograph?page=1", limits.photograph_bytes),
    ] {
        let phone = host.phone(role);
        let mut asked = phone.begin("POST", &phone.path(name), &format!("Content-Length: {}\r\n", most + 1), b"");
        assert_eq!(Answer::read(&mut asked).unwrap().status, 413, "{name}");
    }
    let phone = host.phone(Role::Player);
    let chunk = format!("{:x}\r\n{}\r\n", limits.message_bytes + 1, " ".repeat(limits.message_bytes + 1));
    let mut unending = phone.begin("POST", &phone.path("act"), "Transfer-Encoding: chunked\r\n", chunk.as_bytes());
    assert_eq!(Answer::read(&mut unending).unwrap().status, 413);
}

#[test]
fn long_headers_are_refused() {
    let host = Host::new();
    let phone = host.phone(Role::Player);
    let mut asked = phone.begin("GET", &phone.path(""), &format!("Cookie: {}\r\n", "x".repeat(17 << 10)), b"");
    assert!(Answer::read(&mut asked).ok().is_none_or(|answer| answer.status == 431));
}

#[test]
fn a_picture_with_too_many_pixels_is_refused() {
    let host = Host::with(SCENARIO, Limits { frame_pixels: 100 * 100, photograph_pixels: 100 * 100, ..unhurried() });
    let mut camera = host.phone(Role::Camera);
    let [largest, too_large] = [100, 101].map(|width| encode_png(&Picture::new(width, 100)).unwrap());
    assert_eq!(camera.send_frame(&largest, true).status, 200);
    assert_eq!(camera.send_frame(&too_large, true).status, 413);
    assert_eq!(camera.post("photograph?page=1", &too_large).status, 413);
}

#[test]
fn uploads_past_the_limit_are_refused() {
    let host = Host::with(SCENARIO, Limits { uploads: 1, ..unhurried() });
    let mut camera = host.phone(Role::Camera);
    let headers = "Content-Length: 9\r\nExpect: 100-continue\r\n";
    let mut slow = camera.begin("POST", &camera.path("photograph?page=1"), headers, b"");
    assert_eq!(Answer::read(&mut slow).unwrap().status, 100);
    assert_eq!(camera.send_frame(b"", true).status, 503);
    drop(slow);
    wait_until(|| camera.send_frame(b"", true).status == 400);
}

#[test]
fn an_upload_that_stalls_gives_up_its_place() {
    let host = Host::with(SCENARIO, Limits { uploads: 1, upload_silence: Duration::from_millis(200), ..unhurried() });
    let mut camera = host.phone(Role::Camera);
    let mut stalled = camera.begin("POST", &camera.path("photograph?page=1"), "Content-Length: 9\r\n", b"half");
    assert_eq!(Answer::read(&mut stalled).unwrap().status, 408);
    assert_eq!(camera.send_frame(b"", true).status, 400);
}

#[test]
fn connections_past_either_limit_are_closed_at_once() {
    for limits in [Limits { connections: 3, ..unhurried() }, Limits { connections_per_address: 3, ..unhurried() }] {
        let host = Host::with(SCENARIO, limits);
        let phone = host.phone(Role::Player);
        let open = [(); 3].map(|()| phone.connect().unwrap());
        assert!(phone.connect().is_err());
        drop(open);
        wait_until(|| phone.connect().is_ok());
    }
}

#[test]
fn requests_past_the_rate_are_refused() {
    let host = Host::with(SCENARIO, Limits { request_burst: 3.0, requests_per_sec: 1e-6, ..unhurried() });
    let mut phone = host.phone(Role::Player);
    assert_eq!([(); 4].map(|()| phone.post("view", &phone.view_request()).status), [200, 200, 200, 429]);
}

#[test]
fn a_screen_past_the_limit_is_told_so() {
    let host = Host::with(SCENARIO, Limits { screens: 2, ..unhurried() });
    let [mut first, _] = ["red", "blue"].map(|side| host.player(side));
    let mut third = host.phone(Role::Player);
    assert!(third.post("view", &third.view_request()).text.starts_with("Too many screens"));
    assert_eq!(first.look()["panel"]["turn"], 1);
}

#[test]
fn a_screen_that_falls_silent_is_forgotten() {
    let host = Host::with(SCENARIO, Limits { screen_silence: Duration::from_millis(50), ..unhurried() });
    host.player("red");
    wait_until(|| host.server().connected().is_empty());
}

#[test]
fn slow_clients_delay_nobody() {
    let host = Host::new();
    let slow = host.player("blue");
    let _never_greets = std::net::TcpStream::connect(slow.socket).unwrap();
    let _never_finishes = slow.begin("POST", &slow.path("act"), "Content-Length: 100\r\n", b"{");
    let again = format!("GET {} HTTP/1.1\r\nHost: {}\r\n\r\n", slow.path("label.otf"), slow.socket).repeat(100);
    let _never_reads = slow.begin("GET", &slow.path("label.otf"), "Content-Length: 0\r\n", again.as_bytes());
    let mut red = host.player("red");
    red.press("Coast all mine");
    assert!(host.ship("R1").has_moved());
}

#[test]
fn a_client_that_takes_too_long_is_cut_off() {
    let short = Duration::from_millis(300);
    for limits in [Limits { greeting: short, ..unhurried() }, Limits { exchange: short, ..unhurried() }] {
        let host = Host::with(SCENARIO, limits);
        // On a loaded machine even the handshake may be too slow, which comes to the same.
        let ending = host.phone(Role::Player).connect().and_then(|mut idle| idle.read_to_end(&mut Vec::new()));
        let kind = ending.err().map(|error| error.kind());
        assert!(!matches!(kind, Some(std::io::ErrorKind::WouldBlock | std::io::ErrorKind::TimedOut)));
    }
}

#[test]
fn absurd_numbers_do_no_harm() {
    let host = Host::new();
    let mut phone = host.player("red");
    phone.press("Move R1");
    for number in [1e308, -1e308, 0.0, 1e-300] {
        let viewport = json!({"size_px": [number, number], "centre": {"x": number, "y": 0}, "px_per_mm": number, "quarter_turns": 255});
        let asked = json!({"page": phone.page, "phone": phone.page, "side": "red", "is_light": true, "wants_picture": false, "viewport": viewport});
        assert_eq!(phone.act(json!({"tap": {"at": {"x": number, "y": -number}, "slack_mm": number}})), None);
        assert_eq!(phone.post("view", asked.to_string().as_bytes()).status, 200);
    }
    assert!(!host.ship("R1").has_moved());
}
