//! Setting up the camera, from the start screen to a game.

use std::path::{Path, PathBuf};

use driftwink::unstable::app::{Activity, Intent, Wizard};
use driftwink::unstable::colour::Colour;
use driftwink::unstable::export::{Paper, corner_cards};
use driftwink::unstable::geometry::{ImagePoint, TablePoint};
use driftwink::unstable::runtime::Source;
use driftwink::unstable::vision::Table;
use driftwink::unstable::{files, formats};
use egui::{Key, Pos2, vec2};

use crate::following::plain_game;
use crate::player::Player;
use crate::webcam::Webcam;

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

    #[track_caller]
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
        self.click("New game with a camera");
        self.wait_for("a phone or webcam fixed");
        self.choose_picture("A picture…", &still(picture));
        self.wait_for("A mat of 90×60 cm");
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
    assert!(player.wizard().looks_laid_out() && !player.sees("⚠") && !player.sees("Hex size"));
    player.click("Change…");
    player.click("Top-down");
    player.click("Adjust the grid by hand");
    player.scroll_to("Shift the grid right");
    player.click("Shift the grid right");
    player.click("Shift the grid right");
    player.click("The mat is bare");
    player.wait_for("The bare mat seems to have");
    player.click("2  Table");
    player.click("Change…");
    player.wait_for("Good to about");
    player.scroll_to("Another picture…");
    player.choose_picture("Another picture…", &still("empty.jpg"));
    player.wait_for("Good to about");
    player.click("The mat is bare");
    // The picture of the game comes back by itself.
    player.wait_for("Counters of 22 mm");
    assert!(!player.sees("The bare mat seems to have"));
    let (_, _, red) = counters("play-1.jpg").into_iter().find(|counter| counter.0 == Colour::Red).unwrap();
    player.click_at(player.pos_of(red));
    player.click("Other");
    player.wait_for("other.");
    player.click("Change…");
    player.click("Mixed");
    player.click("Choose fleets and rules…");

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
    player.click("Change…");
    player.click("Its corners");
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
    player.click("The mat is bare");
    player.expect("Corner 4 is in line");

    player.drag(slip, d);
    player.wait_for("Good to about");
    let before = player.wizard().draft.points[3];
    player.press(Key::ArrowLeft);
    assert_eq!(player.wizard().draft.points[3], ImagePoint::new(before.x - 0.5, before.y));
    player.wait_for("Good to about");
    player.click("The game is laid out");
    player.wait_for("No counters so far");
    player.click("Choose fleets and rules…");

    assert!(!player.table().bare && player.table().evidence.clicks.is_some());
    player.assert_places_counters(2.0);
}

#[test]
fn with_a_corner_out_of_the_picture_and_no_cards_the_edges_are_clicked_and_the_size_is_asked_for() {
    let (mut player, folder) = (Player::new(), tempfile::tempdir().unwrap());
    player.reach_calibration("empty.jpg");
    let Table { view, size, .. } = player.wizard().table().unwrap();
    let mut picture = files::read_picture(&still("empty.jpg")).unwrap();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let at = view.table_from_image(ImagePoint::new(x.into(), y.into()), 0.0);
        if size.corners().iter().any(|corner| corner.distance(at) < 150.0) {
            *pixel = image::Rgb([60; 3]);
        }
    }
    let rightmost = size.corners().map(|corner| view.image_from_table(corner, 0.0).x).into_iter().fold(0.0, f64::max);
    let path = folder.path().join("cut.png");
    let cut = image::imageops::crop_imm(&picture, 0, 0, rightmost as u32 - 25, picture.height()).to_image();
    files::write_picture(&path, &cut).unwrap();

    let mut player = Player::new();
    player.apply(Intent::Open(vec![path]));
    player.wait_for("No corner cards were found");
    player.click("Click its edges");
    for (edge, name) in ["top", "right", "bottom", "left"].into_iter().enumerate() {
        for share in [0.27, 0.73] {
            player.expect(&format!("Click the mat’s {name} edge"));
            let at = size.corners()[edge].towards(size.corners()[(edge + 1) % 4], share);
            player.click_at(player.pos_of_pixel(view.image_from_table(at, 0.0)));
        }
    }
    player.wait_for("How large is the mat?");
    player.click("The mat is bare");
    player.fill("Table size", "90×60 cm");
    player.wait_for("Good to about");
    player.click("The mat is bare");
    player.wait_for("No counters so far");
    player.click("Choose fleets and rules…");
    player.assert_places_counters(3.0);
}

#[test]
fn a_wrong_size_and_a_wrong_counter_size_are_mended_by_their_buttons() {
    let mut player = Player::new();
    player.reach_calibration("play-1.jpg");
    player.click("Change…");
    player.fill("Table size", "60x90");
    player.wait_for("too small to play on");
    player.click("Make it 60×90 cm");
    player.wait_for("Is the size right?");
    player.click("Make it 90×60 cm");
    player.wait_for("Good to about");
    player.click("The game is laid out");
    player.wait_for("Counters of 22 mm");

    player.click("Change…");
    player.click("16 mm");
    player.wait_for("not 16 mm");
    player.click("Make the counters 22 mm");
    player.wait_until(|player| player.sees("Counters of 22 mm") && !player.sees("not 16 mm"));
    player.click("Choose fleets and rules…");
    assert_eq!(player.table().counters_mm, [22.0]);
    player.assert_places_counters(1.5);
}

#[test]
fn the_picture_on_screen_is_the_one_that_is_kept_and_a_video_comes_back_after_it() {
    let (mut player, folder) = (Player::new(), tempfile::tempdir().unwrap());
    crate::video::film(folder.path());
    player.apply(Intent::Open(vec![folder.path().join("game.mp4")]));
    player.wait_for("Good to about");
    player.click("The mat is bare");
    player.wait_for("The bare mat seems to have");
    player.press(Key::Escape);
    player.wait_for("Good to about");
    player.choose_picture("Another picture…", &plain_game("empty.jpg"));
    player.wait_for("Good to about");
    player.click("The mat is bare");
    player.wait_for("Counters of 22 mm");
    player.click("Start the game");
    assert!(player.table().bare && *player.table().picture == files::read_picture(&plain_game("empty.jpg")).unwrap());
    assert!(matches!(player.app().camera.feed.source(), Some(Source::Video(..))));
    player.wait_for("6 ships and 6 markers");
}

#[test]
fn two_clicks_lay_the_grid_where_no_print_is_found() {
    let mut player = Player::new();
    player.reach_calibration("empty.jpg");
    player.click("Change…");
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
    player.click("The mat is bare");
    player.wait_for("No counters so far");
    player.click("Change…");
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
    player.click("The mat is bare");
    player.wait_for("No counters so far");
    player.click("Choose fleets and rules…");
    drop(player);

    let mut player = Player::with_data(folder.path());
    player.click("New game with a camera");
    player.wait_until(|player| player.app().activity.wizard().is_some());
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

    player.choose("More › Advanced", "Find the table by clicks…");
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

#[test]
fn under_a_live_camera_each_step_follows_the_table() {
    let mut player = Player::new();
    let webcam = Webcam::plug_into(&mut player, still("play-3.jpg"));
    player.click("New game with a camera");
    player.wait_until(|player| player.sees("Table cam"));
    player.click("Table cam");
    player.wait_until(|player| player.sees("Card 0 (top left) was not found"));

    webcam.show(still("empty.jpg"));
    player.wait_until(|player| player.sees("A mat of 90×60 cm") && !player.sees("was not found"));
    player.click("The mat is bare");
    player.wait_until(|player| player.sees("No counters so far"));
    webcam.show(still("play-1.jpg"));
    player.wait_until(|player| player.sees("Counters of 22 mm"));
    player.click("Choose fleets and rules…");
    assert!(player.table().bare);
    player.assert_places_counters(1.5);
}
