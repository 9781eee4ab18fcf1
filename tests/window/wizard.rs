//! Setting up the camera, from the start screen to a game.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use driftwink::unstable::app::{Activity, Intent, Wizard};
use driftwink::unstable::camera::{CameraInfo, Driver, Mode, Patience, Setting, Stream, Trouble};
use driftwink::unstable::colour::Colour;
use driftwink::unstable::export::{Paper, corner_cards};
use driftwink::unstable::geometry::{ImagePoint, TablePoint};
use driftwink::unstable::picture::Frame;
use driftwink::unstable::runtime::{Feed, Pace};
use driftwink::unstable::vision::Table;
use driftwink::unstable::{files, formats};
use egui::{Key, Pos2, vec2};

use crate::player::Player;

fn still(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/stills/wood-desk-lamp").join(name)
}

/// The colour of each counter in that picture, where it appears, and where it truly is.
fn counters(picture: &str) -> Vec<(Colour, ImagePoint, TablePoint)> {
    let truth: serde_json::Value = serde_json::from_slice(&std::fs::read(still("truth.json")).unwrap()).unwrap();
    let counter = |entry: &serde_json::Value| {
        let number = |key: &str, index: usize| entry[key][index].as_f64().unwrap();
        let colour = Colour::from_name(entry["colour"].as_str().unwrap()).unwrap();
        (colour, ImagePoint::new(number("px", 0), number("px", 1)), TablePoint::new(number("mm", 0), number("mm", 1)))
    };
    truth["pictures"][picture].as_array().unwrap().iter().map(counter).collect()
}

impl Player {
    fn wizard(&self) -> &Wizard {
        self.app().activity.wizard().expect("the wizard")
    }

    fn table(&self) -> &Table {
        self.app().camera.table().expect("a table")
    }

    fn wait_for(&mut self, words: &str) {
        self.wait_until(|player| {
            player.sees(words) && player.app().activity.wizard().is_none_or(|wizard| !wizard.is_busy())
        });
    }

    fn choose_picture(&mut self, button: &str, path: &Path) {
        // The buttons below the list of cameras move when it arrives.
        self.wait_until(|player| !player.sees("Looking for cameras"));
        self.click(button);
        self.give_path(path);
        let picture = files::read_picture(path).unwrap();
        self.wait_until(|player| player.app().camera.feed.picture().is_some_and(|shown| **shown == picture));
    }

    fn reach_calibration(&mut self, picture: &str) {
        self.click("Set up the camera");
        self.choose_picture("A picture…", &still(picture));
        self.click("Next");
        self.fill("Table size", "90×60 cm");
        self.press(Key::Enter);
        self.click("Next");
    }

    fn pos_of_pixel(&self, pixel: ImagePoint) -> Pos2 {
        self.harness.state().mapping().unwrap().pos_of_pixel(pixel)
    }

    #[track_caller]
    fn assert_places_counters(&self, within_mm: f64) {
        for (_, px, mm) in counters("play-1.jpg") {
            let error_mm = self.table().view.table_from_image(px, 2.0).distance(mm);
            assert!(error_mm < within_mm, "{error_mm} mm at {mm:?}");
        }
    }
}

#[test]
fn by_cards_with_a_bare_mat_and_a_taught_colour() {
    let mut player = Player::new();
    player.reach_calibration("play-1.jpg");
    player.wait_for("Good to about");
    player.expect("pixels across in the worst corner");
    player.expect("The camera is too low");
    player.click("Top-down");
    player.click("Adjust the grid by hand");
    player.click("Shift the grid right");
    player.click("Shift the grid right");
    player.click("Next");

    player.click("The mat is bare");
    player.wait_for("counters in that picture");
    player.choose_picture("Another picture…", &still("empty.jpg"));
    player.click("Take it again");
    player.wait_for("No counters so far");

    player.choose_picture("Another picture…", &still("play-1.jpg"));
    player.wait_for("Found ");
    let (_, _, red) = counters("play-1.jpg").into_iter().find(|counter| counter.0 == Colour::Red).unwrap();
    player.click_at(player.pos_of(red));
    player.click("Other");
    player.wait_for("other.");
    player.click("Mixed");
    player.click("Finish");

    assert!(matches!(player.app().activity, Activity::NewGame(_)));
    let table = player.table();
    assert!(table.bare && table.has_cards && table.evidence.clicks.is_none());
    assert_eq!((table.grid.origin, &table.counters_mm[..]), (TablePoint::new(452.0, 300.0), &[22.0, 16.0][..]));
    assert_eq!(table.taught.iter().map(|taught| taught.name).collect::<Vec<_>>(), [Colour::Other]);
    player.assert_places_counters(1.5);
}

#[test]
fn by_clicks_with_a_slip_that_is_dragged_right() {
    let mut player = Player::new();
    player.reach_calibration("empty.jpg");
    player.wait_for("Good to about");
    player.click("Clicks");
    assert_eq!(player.wizard().draft.points.len(), 8, "the clicks start from the cards");
    player.click("Start again");
    player.expect("Click the mat’s top left corner");

    let corners = formats::read_points(&std::fs::read(still("clicks.json")).unwrap()).unwrap().clicks.unwrap().corners;
    let [a, b, c, d] = corners.map(|corner| player.pos_of_pixel(corner) + vec2(1.0, -1.0));
    let slip = a.lerp(c, 0.5);
    for pos in [a, b, c, slip] {
        player.click_at(pos);
    }
    player.wait_for("Corner 4 is in line");
    player.click("Next");
    player.expect("Corner 4 is in line");

    player.drag(slip, d);
    player.wait_for("Good to about");
    let before = player.wizard().draft.points[3];
    player.press(Key::ArrowLeft);
    assert_eq!(player.wizard().draft.points[3], ImagePoint::new(before.x - 0.5, before.y));
    player.wait_for("Good to about");
    player.click("Next");
    player.click("Skip");
    player.click("Finish");

    assert!(!player.table().bare && player.table().evidence.clicks.is_some());
    player.assert_places_counters(2.0);
}

#[test]
fn a_wrong_size_and_a_wrong_counter_size_are_mended_by_their_buttons() {
    let mut player = Player::new();
    player.click("Set up the camera");
    player.expect("a phone or webcam fixed");
    player.choose_picture("A picture…", &still("play-1.jpg"));
    player.click("Next");
    player.fill("Table size", "60x90");
    player.click("Next");
    player.wait_for("too small to play on");
    player.click("Make it 600×900 mm");
    player.wait_for("Check the table’s size");
    player.click("Make it 900×600 mm");
    player.wait_for("Good to about");
    player.click("Back");
    player.click("Next");
    player.wait_for("Good to about");
    player.click("Next");
    player.click("Skip");

    player.click("16 mm");
    player.wait_for("not 16 mm");
    player.click("Make the counters 22 mm");
    player.wait_until(|player| player.sees("Found ") && !player.sees("not 16 mm"));
    player.click("Finish");
    assert_eq!(player.table().counters_mm, [22.0]);
    player.assert_places_counters(1.5);
}

#[test]
fn two_clicks_lay_the_grid_where_no_print_is_found() {
    let mut player = Player::new();
    player.reach_calibration("empty.jpg");
    player.wait_for("Good to about");
    let centres = [TablePoint::new(400.0, 300.0), TablePoint::new(450.0, 300.0)].map(|at| player.pos_of(at));
    player.click("Lock on to hexes printed on the mat");
    player.wait_for("No printed hexes");
    player.click("Start from two clicked hexes");
    for centre in centres {
        player.click_at(centre);
    }
    player.wait_for("only runs through the two clicked hexes");
    let grid = player.wizard().table().unwrap().grid;
    assert!((grid.hex_mm - 50.0).abs() < 0.5 && grid.origin.distance(TablePoint::new(450.0, 300.0)) < 1.0, "{grid:?}");
}

#[test]
fn saving_the_table_never_replaces_a_photograph() {
    let folder = tempfile::tempdir().unwrap();
    let (photo, contents) = (folder.path().join("photo.table"), std::fs::read(still("empty.jpg")).unwrap());
    std::fs::write(&photo, &contents).unwrap();
    let mut player = Player::new();
    player.reach_calibration("empty.jpg");
    player.wait_for("Good to about");
    player.click("5  Counters");
    player.click("Save the table as…");
    player.give_path(&photo);
    player.click("Replace it");
    player.wait_for("is not a table");
    assert_eq!(std::fs::read(photo).unwrap(), contents);
}

#[test]
fn with_no_cards_in_view_they_can_be_saved_for_printing() {
    let folder = tempfile::tempdir().unwrap();
    let (blank, cards) = (folder.path().join("blank.png"), folder.path().join("cards.pdf"));
    files::write_picture(&blank, &image::RgbImage::new(320, 240)).unwrap();
    let mut player = Player::new();
    player.apply(Intent::Open(vec![blank]));
    player.wait_for("Does this picture show the table?");
    player.click("3  Calibration");
    player.wait_for("No corner cards were found");
    player.click("Letter…");
    player.give_path(&cards);
    assert_eq!(std::fs::read(cards).unwrap(), corner_cards(Paper::Letter));
    player.click("Cancel");
    assert!(matches!(player.app().activity, Activity::Start(_)) && player.app().camera.table().is_none());
}

#[test]
fn next_week_the_table_realigns_itself_and_a_lost_picture_is_found_by_clicks() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::with_data(folder.path());
    player.reach_calibration("empty.jpg");
    player.wait_for("Good to about");
    player.click("Next");
    player.click("The mat is bare");
    player.wait_for("No counters so far");
    player.click("Finish");
    drop(player);

    let mut player = Player::with_data(folder.path());
    player.click("Set up the camera");
    player.choose_picture("A picture…", &still("bumped.jpg"));
    player.wait_for("Use the last table");
    player.click("Use the last table");
    player.wait_until(|player| player.app().camera.view().is_some());
    let (view, size) = (player.app().camera.view().unwrap(), player.table().size);
    assert!(counters("bumped.jpg").iter().all(|(_, px, mm)| view.table_from_image(*px, 2.0).distance(*mm) < 2.0));
    player.click("Start game");

    // Upside down, and with two cards hidden.
    let mut lost = files::read_picture(&still("bumped.jpg")).unwrap();
    for (x, y, pixel) in lost.enumerate_pixels_mut() {
        let at = view.table_from_image(ImagePoint::new(x.into(), y.into()), 0.0);
        if [0, 2].iter().any(|corner| size.corners()[*corner].distance(at) < 150.0) {
            *pixel = image::Rgb([60; 3]);
        }
    }
    let path = folder.path().join("lost.png");
    files::write_picture(&path, &image::imageops::rotate180(&lost)).unwrap();
    player.apply(Intent::Open(vec![path]));
    player.wait_until(|player| {
        player.app().camera.feed.latest().is_some_and(|look| matches!(look.reading, Some(Err(_))))
    });

    player.choose("Camera", "Find the table by clicks…");
    let turned = |px: ImagePoint| ImagePoint::new(1279.0 - px.x, 719.0 - px.y);
    for corner in size.corners() {
        player.click_at(player.pos_of_pixel(turned(view.image_from_table(corner, 0.0))));
    }
    player.wait_for("Finish if the outline");
    player.click("Finish");
    player
        .wait_until(|player| player.app().camera.feed.latest().is_some_and(|look| matches!(look.reading, Some(Ok(_)))));
    let found = player.app().camera.view().unwrap();
    assert!(player.app().activity.in_play().is_some() && player.table().bare);
    assert!(
        counters("bumped.jpg").iter().all(|(_, px, mm)| found.table_from_image(turned(*px), 2.0).distance(*mm) < 2.0)
    );
}

/// A webcam that shows whichever still it is pointed at.
#[derive(Clone)]
struct Webcam(Arc<Mutex<&'static str>>);

impl Driver for Webcam {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        Ok(vec![CameraInfo { name: "Table cam".into(), number: 0, modes: vec!["1280x720@10:MJPEG".parse().unwrap()] }])
    }

    fn open(&self, _: &CameraInfo, _: Mode) -> Result<Box<dyn Stream>, Trouble> {
        Ok(Box::new(self.clone()))
    }
}

impl Stream for Webcam {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        std::thread::sleep(Duration::from_millis(100));
        Ok(Frame::from_mjpeg(&std::fs::read(still(*self.0.lock().unwrap())).unwrap()))
    }

    fn hold(&mut self, _: &[Setting]) -> bool {
        false
    }
}

#[test]
fn under_a_live_camera_each_step_follows_the_table() {
    let (mut player, webcam) = (Player::new(), Webcam(Arc::new(Mutex::new("play-3.jpg"))));
    let show = |name| *webcam.0.lock().unwrap() = name;
    let app = &mut player.harness.state_mut().app;
    app.set_feed(Feed::with_driver(webcam.clone(), Patience::default(), Pace::default(), app.host.wake.clone()));
    player.click("Set up the camera");
    player.wait_until(|player| player.sees("Table cam"));
    player.click("Table cam");
    player.wait_until(|player| player.sees("Aim the camera"));
    player.click("Next");
    player.fill("Table size", "900x600");
    player.click("Next");
    player.wait_until(|player| player.sees("Card 0 (top left) was not found"));

    show("empty.jpg");
    player.wait_until(|player| player.sees("Good to about") && !player.sees("was not found"));
    player.click("Next");
    player.click("The mat is bare");
    player.wait_until(|player| player.sees("No counters so far"));
    show("play-1.jpg");
    player.wait_until(|player| player.sees("Found "));
    player.click("Finish");
    assert!(player.table().bare);
    player.assert_places_counters(1.5);
}
