//! Nobody else gets in.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use driftwink::unstable::web::PhonesIntent;
use driftwink::unstable::web::Role;
use serde_json::json;

use crate::client::{Answer, PATIENCE, Phone};
use crate::host::Host;

const PLAYER_ROUTES: [(&str, &str); 4] = [("POST", "view"), ("POST", "act"), ("GET", "table.jpg"), ("GET", "ring.jpg")];
const CAMERA_ROUTES: [(&str, &str); 3] = [("POST", "frame"), ("POST", "fault"), ("POST", "photograph")];

fn ask(phone: &Phone, method: &str, path: &str, headers: &str) -> Answer {
    Answer::read(&mut phone.begin(method, path, headers, b"")).unwrap()
}

fn page(phone: &Phone) -> Answer {
    ask(phone, "GET", &phone.path(""), "")
}

fn restart(host: &mut Host) {
    host.app.apply(PhonesIntent::Stop.into());
    host.app.apply(PhonesIntent::Start.into());
}

#[test]
fn every_request_needs_a_token() {
    let host = Host::new();
    let phone = host.phone(Role::Player);
    assert_eq!(page(&phone).status, 200);
    assert_eq!(ask(&phone, "GET", &format!("/{}", phone.token), "").header("location"), Some(phone.path("").as_str()));
    assert!(phone.token.len() >= 22 && phone.token != host.phone(Role::Camera).token);
    assert_ne!(phone.token, Host::new().phone(Role::Player).token);
    let files = [("GET", ""), ("GET", "player.js"), ("GET", "nothing")];
    for start in ["".to_owned(), "/wrong".to_owned(), format!("/{}", &phone.token[1..]), format!("/{}x", phone.token)] {
        for (method, name) in files.iter().chain(&PLAYER_ROUTES).chain(&CAMERA_ROUTES) {
            assert_eq!(ask(&phone, method, &format!("{start}/{name}"), "").status, 403, "{start}/{name}");
        }
    }
}

#[test]
fn a_cameras_token_cannot_play_nor_a_players_be_the_camera() {
    let host = Host::new();
    for (role, routes) in [(Role::Camera, &PLAYER_ROUTES[..]), (Role::Player, &CAMERA_ROUTES[..])] {
        let phone = host.phone(role);
        for (method, name) in routes {
            let answer = ask(&phone, method, &phone.path(name), "");
            assert_eq!((answer.status, answer.text.as_str()), (403, "This code does not allow that."), "{name}");
        }
    }
}

#[test]
fn new_codes_revoke_the_old_even_for_a_screen_that_is_waiting() {
    let mut host = Host::new();
    let (player, camera) = (host.player("red"), host.phone(Role::Camera));
    let mut waiting = player.begin("POST", &player.path("view"), "", &player.view_request());
    host.app.apply(PhonesIntent::NewCodes.into());
    assert_eq!(Answer::read(&mut waiting).unwrap().status, 403);
    assert_eq!([page(&player).status, page(&camera).status], [403, 403]);
    assert_eq!(page(&host.phone(Role::Player)).status, 200);
}

#[test]
fn a_phone_that_is_turned_away_stays_out_until_there_are_new_codes() {
    let mut host = Host::new();
    host.player("red");
    host.app.apply(PhonesIntent::TurnAway(Ipv4Addr::LOCALHOST.into()).into());
    assert_eq!(host.server().connected(), []);
    assert_eq!(page(&host.phone(Role::Player)).text, "The computer has turned this phone away.");
    restart(&mut host);
    assert_eq!(page(&host.phone(Role::Player)).text, "The computer has turned this phone away.");
    host.app.apply(PhonesIntent::NewCodes.into());
    assert_eq!(page(&host.phone(Role::Player)).status, 200);
}

#[test]
fn the_codes_are_kept_privately_until_they_are_renewed_or_damaged() {
    let mut host = Host::new();
    let tokens = |host: &Host| [Role::Player, Role::Camera].map(|role| host.phone(role).token);
    let (file, first) = (host.app.host.saver.data().phone_codes(), tokens(&host));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    restart(&mut host);
    assert_eq!(tokens(&host), first);

    host.app.apply(PhonesIntent::NewCodes.into());
    let renewed = tokens(&host);
    restart(&mut host);
    assert!(tokens(&host) == renewed && renewed.iter().all(|token| !first.contains(token)));

    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace(&renewed[0], "a")).unwrap();
    restart(&mut host);
    assert!(tokens(&host).iter().all(|token| token.len() >= 22 && !renewed.contains(token)));
}

#[test]
fn other_sites_pages_are_refused_even_with_the_token() {
    let host = Host::new();
    let phone = host.player("red");
    let status = |method, name, headers: &str| ask(&phone, method, &phone.path(name), headers).status;
    for headers in [
        "Origin: https://other.example\r\n",
        "Origin: null\r\n",
        &format!("Origin: http://{}\r\n", phone.socket),
        "Sec-Fetch-Site: cross-site\r\n",
        "Sec-Fetch-Site: same-site\r\nSec-Fetch-Dest: iframe\r\n",
        "Host: other.example\r\nOrigin: https://other.example\r\n",
    ] {
        assert_eq!([status("POST", "act", headers), status("GET", "", headers)], [403, 403], "{headers}");
    }
    let own = format!("Origin: https://{}\r\nSec-Fetch-Site: same-origin\r\n", phone.socket);
    let link = "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n";
    assert_eq!(
        [status("GET", "player.js", &own), status("GET", "", link), status("POST", "act", link)],
        [200, 200, 403]
    );
}

#[test]
fn a_phone_can_name_no_file_and_cannot_quit() {
    let mut host = Host::new();
    let mut phone = host.player("red");
    let certificate = host.certificate().to_str().unwrap().replace(['/', '\\'], "%2F");
    for name in ["../Cargo.toml", "..%2F..%2FCargo.toml", "wire.d.ts", &certificate, "quit"] {
        assert_eq!(ask(&phone, "GET", &phone.path(name), "").status, 404, "{name}");
    }
    for act in [json!("quit"), json!({"open": "game.json"}), json!({"commands": ["end_turn"]})] {
        let asked = json!({"page": phone.page, "revision": phone.view["revision"], "act": act});
        assert_eq!(phone.post("act", asked.to_string().as_bytes()).status, 400);
    }
    host.app.settle();
    assert!(!host.app.wants.to_quit && host.turn().number() == 1);
}

#[test]
fn every_answer_has_a_strict_policy_and_leaves_the_way_past_the_warning() {
    let host = Host::new();
    let phone = host.phone(Role::Player);
    for answer in [page(&phone), ask(&phone, "GET", "/", "")] {
        let policy = answer.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && policy.contains("frame-ancestors 'none'"));
        assert!(!policy.contains("unsafe"));
        assert_eq!(answer.header("cache-control"), Some("no-store"));
        assert_eq!(answer.header("strict-transport-security"), None);
    }
}

#[test]
fn plain_http_gets_nothing() {
    let host = Host::new();
    let phone = host.phone(Role::Player);
    let mut plain = TcpStream::connect(phone.socket).unwrap();
    plain.set_read_timeout(Some(PATIENCE)).unwrap();
    plain.write_all(format!("GET {} HTTP/1.1\r\nHost: {}\r\n\r\n", phone.path(""), phone.socket).as_bytes()).unwrap();
    let mut answer = Vec::new();
    plain.read_to_end(&mut answer).ok();
    assert!(answer.len() <= "a TLS alert".len(), "{answer:?}");
}

#[test]
fn stopping_closes_every_connection() {
    let mut host = Host::new();
    let player = host.player("red");
    let mut waiting = player.begin("POST", &player.path("view"), "", &player.view_request());
    host.app.apply(PhonesIntent::Stop.into());
    assert!(Answer::read(&mut waiting).is_err());
}

#[test]
fn the_certificate_is_kept_privately_and_replaced_if_damaged() {
    let mut host = Host::new();
    let mut restart_with = |contents: Option<&str>| {
        host.app.apply(PhonesIntent::Stop.into());
        if let Some(contents) = contents {
            std::fs::write(host.certificate(), contents).unwrap();
        }
        host.app.apply(PhonesIntent::Start.into());
        assert_eq!(page(&host.phone(Role::Player)).status, 200);
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&host.certificate().metadata().unwrap()) & 0o777, 0o600);
        std::fs::read_to_string(host.certificate()).unwrap()
    };
    let first = restart_with(None);
    assert_eq!(restart_with(None), first);
    let mut expired: serde_json::Value = serde_json::from_str(&first).unwrap();
    expired["expires"]["secs_since_epoch"] = 1.into();
    let for_another_address = first.replace("127.0.0.1", "127.0.0.2");
    for contents in
        [&first[..100], &first.replace("BEGIN PRIVATE", "BEGUN"), &expired.to_string(), &for_another_address]
    {
        assert_ne!(restart_with(Some(contents)), contents);
    }
}
