//! Network cameras, played by servers on loopback.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread::{sleep, spawn};
use std::time::Duration;

use driftwink::unstable::picture::{encode_jpeg, encode_png};
use driftwink::unstable::runtime::{Feed, FeedState, Source};
use driftwink::unstable::sources::{CameraUrl, UrlError};
use tempfile::tempdir;

use crate::scripted::Scripted;
use crate::videos::make_video;
use crate::{QUARTERS, assert_quarters, eventually, quarters};

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Sound,
    /// Connections stay open, and nothing is sent.
    Stalled,
    /// Connections are closed.
    Down,
}

/// Serves each connection on a thread of its own. `serve` calls its second argument before each frame.
fn server(
    serve: impl Fn(TcpStream, &dyn Fn() -> io::Result<()>) -> io::Result<()> + Send + Sync + 'static,
) -> (u16, Arc<Mutex<Health>>) {
    let (listener, health) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Health::Sound)));
    let (port, for_server, serve) = (listener.local_addr().unwrap().port(), health.clone(), Arc::new(serve));
    spawn(move || {
        for stream in listener.incoming().flatten() {
            let (health, serve) = (for_server.clone(), serve.clone());
            let pause = move || loop {
                sleep(Duration::from_millis(40));
                match *health.lock().unwrap() {
                    Health::Sound => return Ok(()),
                    Health::Stalled => {}
                    Health::Down => return Err(io::ErrorKind::BrokenPipe.into()),
                }
            };
            spawn(move || serve(stream, &pause));
        }
    });
    (port, health)
}

fn request(stream: &TcpStream) -> String {
    BufReader::new(stream)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .map(|it| it + "\n")
        .collect()
}

fn http_camera() -> (u16, Arc<Mutex<Health>>) {
    server(|mut stream, pause| {
        let (request, jpeg) = (request(&stream), encode_jpeg(&quarters(64, 48), 90).unwrap());
        let ok = |kind| format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Type: {kind}\r\n\r\n").into_bytes();
        let with_length = format!("\r\n--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {}\r\n\r\n", jpeg.len());
        let (kind, part) = match request.split(' ').nth(1).unwrap_or_default() {
            "/shot.jpg" => return stream.write_all(&[ok("image/jpeg"), jpeg].concat()),
            "/untyped.jpg" => return stream.write_all(&[ok("application/octet-stream"), jpeg].concat()),
            "/page" | "/" => return stream.write_all(&ok("text/html")),
            // That is "club:dice" in base 64.
            "/private" if !request.contains("Basic Y2x1YjpkaWNl") => {
                return stream.write_all(b"HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n");
            }
            // That is "club:a#b @/7".
            "/odd" if !request.contains("Basic Y2x1YjphI2IgQC83") => {
                return stream.write_all(b"HTTP/1.1 403 No\r\n\r\n");
            }
            "/digest" => return stream.write_all(b"HTTP/1.1 401 No\r\nWWW-Authenticate: Digest realm=\"a\"\r\n\r\n"),
            "/other-boundary" => ("multipart/x-mixed-replace;boundary=stated", "--frame\r\n\r\n"),
            "/untyped" => ("application/octet-stream", with_length.as_str()),
            "/sloppy" => ("multipart/x-mixed-replace; Boundary=\"--frame\"", "--frame\nContent-Type: image/jpeg\n\n"),
            _ => ("multipart/x-mixed-replace;boundary=frame", with_length.as_str()),
        };
        stream.write_all(&ok(kind))?;
        loop {
            pause()?;
            stream.write_all(&[part.as_bytes(), &jpeg].concat())?;
        }
    })
}

/// Sends one frame of MPEG-1 again and again, as RTP on the same connection.
fn rtsp_camera() -> (u16, Arc<Mutex<Health>>) {
    let folder = tempdir().unwrap();
    let (picture, video) = (folder.path().join("frame.png"), folder.path().join("frame.m1v"));
    fs::write(&picture, encode_png(&quarters(64, 64)).unwrap()).unwrap();
    make_video(&picture, "", "-q:v 2", &video);
    let frame = fs::read(video).unwrap();
    server(move |mut stream, pause| {
        loop {
            let request = request(&stream);
            let sequence = request.lines().find(|line| line.starts_with("CSeq")).ok_or(io::ErrorKind::InvalidData)?;
            let (headers, body) = match request.split(' ').next() {
                Some("DESCRIBE") => ("", "v=0\r\ns=Table\r\nm=video 0 RTP/AVP 32\r\na=control:video\r\n"),
                Some("SETUP") => ("Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n", ""),
                _ => ("", ""),
            };
            write!(stream, "RTSP/1.0 200 OK\r\n{sequence}\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())?;
            if request.starts_with("PLAY") {
                break;
            }
        }
        (0..=u16::MAX).try_for_each(|number| {
            pause()?;
            let (marked_mpeg, time) = ([0x80, 0x80 | 32], u32::from(number) * 3600);
            let packet = [&marked_mpeg[..], &number.to_be_bytes(), &time.to_be_bytes(), &[0; 8], &frame].concat();
            stream.write_all(&[b"$\0", &(packet.len() as u16).to_be_bytes()[..], &packet].concat())
        })
    })
}

fn feed_of(url: &str) -> Feed {
    let mut feed = Scripted::default().idle_feed();
    feed.open(Source::Network(url.parse().unwrap()));
    feed
}

#[track_caller]
fn await_picture(feed: &mut Feed) {
    eventually("a picture", || feed.poll().is_some() && matches!(feed.state(), FeedState::Live { .. }));
    assert_quarters(feed.picture().unwrap(), QUARTERS, "the live picture");
}

#[track_caller]
fn await_trouble(feed: &mut Feed, words: &str) {
    eventually(words, || {
        feed.poll();
        matches!(feed.state(), FeedState::Trouble(why) if why.contains(words))
    });
}

#[test]
fn each_style_of_http_camera_gives_pictures() {
    let (port, _) = http_camera();
    for path in ["video", "sloppy", "shot.jpg", "untyped.jpg", "untyped", "other-boundary", ""] {
        let mut feed = feed_of(&format!("127.0.0.1:{port}/{path}"));
        (0..3).for_each(|_| await_picture(&mut feed));
    }
}

#[test]
fn a_camera_that_stalls_or_drops_out_comes_back_unaided() {
    for (scheme, (port, health)) in [("http", http_camera()), ("rtsp", rtsp_camera())] {
        let mut feed = feed_of(&format!("{scheme}://127.0.0.1:{port}/video"));
        await_picture(&mut feed);
        for fault in [Health::Stalled, Health::Down] {
            *health.lock().unwrap() = fault;
            await_trouble(&mut feed, &format!("{port}: "));
            *health.lock().unwrap() = Health::Sound;
            await_picture(&mut feed);
        }
    }
}

#[test]
fn a_wrong_address_is_explained_and_a_password_is_never_shown() {
    let (port, _) = http_camera();
    await_trouble(&mut feed_of(&format!("http://127.0.0.1:{port}/page")), "this address gives no pictures");
    let mut refused = feed_of(&format!("http://club:cards@127.0.0.1:{port}/private"));
    await_trouble(&mut refused, "refused that name and password");
    assert!(!format!("{:?}", refused.state()).contains("cards"));
    await_picture(&mut feed_of(&format!("http://club:dice@127.0.0.1:{port}/private")));
    await_trouble(&mut feed_of(&format!("127.0.0.1:{port}/private")), "wants a name and password");
    await_trouble(&mut feed_of(&format!("club:dice@127.0.0.1:{port}/digest")), "Digest");
    for password in ["a%23b%20%40%2F7", "a#b @/7"] {
        await_picture(&mut feed_of(&format!("club:{password}@127.0.0.1:{port}/odd")));
    }
}

#[test]
fn a_camera_that_is_slow_to_answer_gives_pictures_or_is_called_slow() {
    // The feed waits half a second for a frame, and two for a camera to open.
    for (wait, answers) in [(Duration::from_millis(700), true), (Duration::from_secs(4), false)] {
        let (port, _) = server(move |mut stream, _| {
            request(&stream);
            sleep(wait);
            stream.write_all(&[b"HTTP/1.0 200 OK\r\n\r\n", &encode_jpeg(&quarters(64, 48), 90).unwrap()[..]].concat())
        });
        let mut feed = feed_of(&format!("127.0.0.1:{port}/shot.jpg"));
        if answers { await_picture(&mut feed) } else { await_trouble(&mut feed, "too slow") }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_program_has_a_cameras_password_in_its_arguments() {
    let mut feed = feed_of(&format!("rtsp://club:sesame-7@127.0.0.1:{}/video", rtsp_camera().0));
    await_picture(&mut feed);
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let calls: Vec<String> =
        processes.filter_map(|process| fs::read_to_string(process.path().join("cmdline")).ok()).collect();
    assert!(calls.iter().any(|call| call.starts_with("ffmpeg") && call.contains("rtsp")));
    assert!(!calls.iter().any(|call| call.contains("sesame-7")));
}

#[test]
fn addresses_are_read_as_people_type_them() {
    let shown = |text: &str| text.parse::<CameraUrl>().map(|url| url.to_string());
    assert_eq!(shown(" 192.168.1.20:8080/video\n").unwrap(), "http://192.168.1.20:8080");
    assert_eq!(shown("RTSP://me:secret@camera.local/live?key=1").unwrap(), "rtsp://camera.local");
    assert_eq!(shown("me:12/3@10.0.0.7/user=me&password=secret").unwrap(), "http://10.0.0.7");
    assert_eq!(shown("10.0.0.7:81/video@2x").unwrap(), "http://10.0.0.7:81");
    assert!(
        ["me:secret@camera", "10.0.0.7", "camera:8080", "cam.local/pw/secret"].into_iter().all(CameraUrl::is_meant_by)
    );
    assert!(!["USB2.0 Camera: HD", "vivid", "USB2.0", "C920"].into_iter().any(CameraUrl::is_meant_by));
    assert_eq!(shown("https://camera.local"), Err(UrlError::Unsupported("HTTPS".into())));
    for text in ["", "http://", "my phone", "camera:80a/video"] {
        assert_eq!(shown(text), Err(UrlError::Malformed), "{text}");
    }
}
