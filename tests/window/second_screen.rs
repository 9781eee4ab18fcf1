//! The second window's dialog, and what a projector is given with no camera.

use driftwink::unstable::app::{Projection, SecondScreenIntent};
use driftwink::unstable::formats::{read_table, write_table};
use driftwink::unstable::geometry::{TablePoint, TableVector};
use driftwink::unstable::rules::Command;
use driftwink::unstable::vision::ScreenPoint;
use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::following::under_the_camera;
use crate::player::Player;

fn switch_on(player: &mut Player) {
    player.choose("View", "Second screen…");
    player.click("Switch it on");
}

/// Whether light falls about where a ring round `centre` would.
fn is_ringed(player: &Player, centre: TablePoint) -> bool {
    let Projection::Light(light, _) = player.app().second_screen.projection() else { return false };
    let is_lit = |at: TablePoint| {
        light.picture[((at.x * light.px_per_mm()) as u32, (at.y * light.px_per_mm()) as u32)].0 != [0; 3]
    };
    (0..12)
        .all(|hour| is_lit(centre + TableVector::new(23.0, 0.0).turned(f64::from(hour) * std::f64::consts::FRAC_PI_6)))
}

#[test]
fn with_no_camera_a_projector_is_aligned_by_its_corners_and_rings_where_the_pieces_go() {
    let mut player = Player::in_usual_game();
    switch_on(&mut player);
    let before = player.app().second_screen.corners.unwrap();
    let handle = player.harness.query_all_by_label("The mat’s top left corner").next().unwrap().rect().center();
    player.drag(handle, handle - egui::vec2(30.0, 10.0));
    let corner = player.app().second_screen.corners.unwrap()[0];
    assert!(corner.x < before[0].x && corner.y < before[0].y);
    player.click("The corners are right");
    player.expect("aligned by eye");
    player.click("Switch it off");
    player.click("Switch it on");
    let kept = player.app().second_screen.fit.unwrap().screen_from_table(TablePoint::default());
    assert!((kept.x - corner.x).abs() < 1e-6 && (kept.y - corner.y).abs() < 1e-6);
    player.click("Close");

    player.apply(Command::Coast { ship: player.ship("R2").id });
    let (ship, grid) = (player.ship("R2"), player.session().mat.grid);
    let [at, marker] = [ship.at(), ship.marker()].map(|place| grid.point_of(place));
    assert!(is_ringed(&player, at) && is_ringed(&player, marker));
    player.press(Key::B);
    assert!(player.app().second_screen.projection() == Projection::Dark);
    player.press(Key::B);
    assert!(is_ringed(&player, marker));
}

#[test]
fn crossed_projector_corners_are_refused_and_good_ones_are_kept_with_the_table() {
    let mut player = under_the_camera(r#"{"ships": [{"name": "R1", "side": "red", "at": [0, 0]}]}"#, "empty.jpg");
    switch_on(&mut player);
    player.apply(SecondScreenIntent::MoveCorner(0, ScreenPoint { x: 0.99, y: 0.5 }));
    player.click("The corners are right");
    player.expect("Those corners cross over");
    player.apply(SecondScreenIntent::MoveCorner(0, ScreenPoint { x: 0.1, y: 0.2 }));
    player.click("The corners are right");
    let table = player.app().camera.table().unwrap();
    assert!(table.projector.is_some());
    assert_eq!(read_table(&write_table(table).unwrap()).unwrap().projector, table.projector);
}
