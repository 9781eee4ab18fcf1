//! Eight screens and a 1080p camera at five frames a second, on loopback, for ten minutes or as many as are given.
//! With the argument `4k` the camera is 4K, and there are two screens.
//! Prints the resident memory and how long a change takes to reach a screen, and fails if either is too much.
//! The phones are threads of this process, so they count in both figures. Linux only, since it reads `/proc`.

#[path = "../tests/phones/client.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod client;
#[path = "common/memory.rs"]
mod memory;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use client::{Answer, Phone};
use driftwink::unstable::app::App;
use driftwink::unstable::engine::PlayIntent;
use driftwink::unstable::files::DataFolder;
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::{Hex, TableSize};
use driftwink::unstable::picture::{Picture, decode, encode_jpeg};
use driftwink::unstable::rules::{Command, Feature};
use driftwink::unstable::vision::{Setup, calibrate};
use driftwink::unstable::web::PhonesIntent;
use driftwink::unstable::web::Role;
use image::imageops::{FilterType, resize};
use memory::resident_mb;

const FRAME_EVERY: Duration = Duration::from_millis(200);
/// An arm comes or goes after this many.
const FRAMES_A_SCENE: usize = 25;
const CHANGE_EVERY: Duration = Duration::from_secs(1);
const ROWS: u32 = 10;

const MOST_GROWTH_MB: f64 = 10.0;
/// For 19 changes in 20.
const MOST_DELAY_MS: f64 = 100.0;

static FRAMES_SENT: AtomicUsize = AtomicUsize::new(0);
/// The revision before the latest change, and when that change was asked for.
static LATEST_CHANGE: Mutex<Option<(u64, Instant)>> = Mutex::new(None);

fn enlarged(jpeg: &[u8], lines: u32) -> Picture {
    resize(&decode(jpeg).unwrap(), lines * 16 / 9, lines, FilterType::CatmullRom)
}

fn stream(mut camera: Phone, lines: u32) {
    let scenes = [
        &include_bytes!("../tests/data/games/plain-ships/turn-1/4.jpg")[..],
        include_bytes!("../tests/data/games/plain-ships/turn-1/5.jpg"),
    ];
    let scenes = scenes.map(|jpeg| encode_jpeg(&enlarged(jpeg, lines), 85).unwrap());
    let began = Instant::now();
    for sent in 0.. {
        thread::sleep((FRAME_EVERY * sent as u32).saturating_sub(began.elapsed()));
        let address = format!("frame?page={}&scene=moving&claim={}", camera.page, sent == 0);
        camera.post(&address, &scenes[sent / FRAMES_A_SCENE % 2]).json();
        FRAMES_SENT.fetch_add(1, Ordering::Relaxed);
    }
}

/// Like the page, it fetches each new picture of the table on the side.
fn watch(mut screen: Phone, for_pictures: Phone, delays_ms: Sender<f64>) {
    let (want_picture, wanted) = sync_channel(1);
    thread::spawn(move || {
        for () in wanted {
            Answer::read(&mut for_pictures.begin("GET", &for_pictures.path("table.jpg"), "", b"")).unwrap();
        }
    });
    screen.look();
    loop {
        let (revision, picture) = (screen.view["revision"].as_u64(), screen.view["drawing"]["picture"].as_u64());
        screen.poll();
        if let Some((before, asked)) = *LATEST_CHANGE.lock().unwrap()
            && revision <= Some(before)
            && screen.view["revision"].as_u64() > Some(before)
        {
            delays_ms.send(asked.elapsed().as_secs_f64() * 1000.0).ok();
        }
        if screen.view["drawing"]["picture"].as_u64() != picture {
            want_picture.try_send(()).ok();
        }
    }
}

fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share) as usize]
}

fn main() {
    let minutes: f64 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(10.0);
    let (lines, screens) = if std::env::args().any(|argument| argument == "4k") { (2160, 2) } else { (1080, 8) };
    let (folder, (wake, wakes)) = (tempfile::tempdir().unwrap(), sync_channel(1));
    let data = DataFolder::at(folder.path());
    let mut app = App::new(data.clone(), Arc::new(move || wake.try_send(()).unwrap_or_default()));
    let setup = Setup { bare: true, ..Setup::new(TableSize::new(1220.0, 915.0)) };
    app.set_table(Some(
        calibrate(Arc::new(enlarged(include_bytes!("../tests/data/games/plain-ships/empty.jpg"), lines)), &setup)
            .unwrap()
            .table,
    ));
    app.begin(
        read_scenario(include_bytes!("../tests/data/games/plain-ships/scenario.json"), Some(app.camera.mat())).unwrap(),
        "Phones".into(),
    );
    app.apply(PhonesIntent::Start.into());

    let phone = |role| Phone::scanning(&app.phones.server().unwrap().url(role), &data.phone_certificate());
    let (camera, (delays, delays_ms)) = (phone(Role::Camera), channel());
    thread::spawn(move || stream(camera, lines));
    for side in ["red", "blue"].into_iter().cycle().take(screens) {
        let (mut screen, for_pictures, delays) = (phone(Role::Player), phone(Role::Player), delays.clone());
        screen.side = Some(side);
        thread::spawn(move || watch(screen, for_pictures, delays));
    }

    let dust = Command::Paint { hexes: vec![Hex::new(0, 12)], feature: Some(Feature::Dust) };
    let mut changes = [dust.into(), PlayIntent::Undo].into_iter().cycle();
    let (began, mut rows_mb, mut all_ms) = (Instant::now(), Vec::new(), Vec::new());
    println!("seconds  frames  resident MB  median ms  95% ms  worst ms");
    for row in 1..=ROWS {
        while began.elapsed().as_secs_f64() < minutes * 60.0 * f64::from(row) / f64::from(ROWS) {
            let asked = Instant::now();
            *LATEST_CHANGE.lock().unwrap() = Some((app.host.engine.snapshot().unwrap().revision, asked));
            app.apply(changes.next().unwrap().into());
            while let Some(left) = CHANGE_EVERY.checked_sub(asked.elapsed()) {
                wakes.recv_timeout(left).ok();
                app.poll();
            }
        }
        let mut row_ms: Vec<f64> = delays_ms.try_iter().collect();
        let [median, most, worst] = [0.5, 0.95, 1.0].map(|share| percentile(&mut row_ms, share));
        let (secs, frames, mb) = (began.elapsed().as_secs(), FRAMES_SENT.load(Ordering::Relaxed), resident_mb());
        println!("{secs:7}  {frames:6}  {mb:11.1}  {median:9.1}  {most:6.1}  {worst:8.1}");
        rows_mb.push(mb);
        all_ms.append(&mut row_ms);
    }
    // The first row is left out, while buffers are still growing to their working size.
    let growth_mb = rows_mb[7..].iter().sum::<f64>() / 3.0 - rows_mb[1..4].iter().sum::<f64>() / 3.0;
    let [median, most, worst] = [0.5, 0.95, 1.0].map(|share| percentile(&mut all_ms, share));
    println!("growth: {growth_mb:+.1} MB");
    println!("{} arrivals: median {median:.1} ms, 95% within {most:.1} ms, worst {worst:.1} ms", all_ms.len());
    assert!(app.activity.session().unwrap().following().is_some_and(|following| following.has_picture));
    // The phones' threads would otherwise see the server go, and complain.
    std::mem::forget(app);
    assert!(growth_mb < MOST_GROWTH_MB && most < MOST_DELAY_MS);
}
