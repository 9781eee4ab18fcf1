//! The overlay's layout, with no window.

use driftwink::unstable::app::NewGame;
use driftwink::unstable::geometry::{ImagePoint, Mat, TablePoint};
use driftwink::unstable::overlay::{Canvas, Ink, Layer, Layers, Overlay, Paint, Palette, Pen, battle, lay_out};
use driftwink::unstable::rules::{Command, Game};

const PX_PER_MM: f64 = 0.47;

fn text_width(text: &str, em_px: f64) -> f64 {
    text.chars().count() as f64 * em_px * 0.6
}

fn paint(overlay: &Overlay) -> Vec<Paint> {
    let canvas_from_table = &|point: TablePoint| ImagePoint::new(point.x * PX_PER_MM, point.y * PX_PER_MM);
    let (size_px, text_width) = ([860.0, 575.0], &text_width);
    lay_out(overlay, &Canvas { size_px, canvas_from_table, bent: true, text_width, scale: 1.0, palette: Palette::Dark })
}

/// Twelve ships a side, flying at each other until the lines are this many turns on.
fn fleets_after(turns: usize) -> Game {
    let mut new = NewGame::default();
    new.fleets.iter_mut().for_each(|fleet| fleet.ships = 12);
    let mut game = new.build(Mat::default()).unwrap().history.game().clone();
    for command in std::iter::repeat_n(Command::EndTurn, turns).chain([Command::CoastTheRest]) {
        game.apply(&command).unwrap();
    }
    game
}

#[test]
fn two_dozen_ships_are_all_named_and_no_labels_collide() {
    for game in [0, 8, 9, 10, 11].map(fleets_after) {
        let focus = game.now().last_moved().map(|ship| ship.id);
        let texts = paint(&battle(game.now(), &Mat::default(), focus, &Layers::default())).into_iter();
        let labels: Vec<(String, egui::Rect)> = texts
            .filter_map(|paint| {
                let Paint::Text { centre, text, size_px, .. } = paint else { return None };
                let size = egui::vec2(text_width(&text, size_px) as f32, size_px as f32);
                Some((text, egui::Rect::from_center_size(egui::pos2(centre.x as f32, centre.y as f32), size)))
            })
            .collect();
        for ship in game.now().ships() {
            assert!(labels.iter().any(|(text, _)| text == ship.name()), "{} has no label", ship.name());
        }
        for (index, (text, rect)) in labels.iter().enumerate() {
            assert!(labels[..index].iter().all(|(_, other)| !other.intersects(*rect)), "{text} collides");
        }
    }
}

#[test]
fn each_layer_takes_something_with_it_when_it_is_switched_off() {
    let game = fleets_after(10);
    let focus = game.now().last_moved().map(|ship| ship.id);
    let drawn = |layers: &Layers| paint(&battle(game.now(), &Mat::default(), focus, layers)).len();
    for layer in Layer::ALL {
        let mut layers = Layers::default();
        layers.toggle(layer);
        assert!(drawn(&layers) < drawn(&Layers::default()), "{layer:?}");
    }
}

#[test]
fn a_dotted_line_to_a_far_off_ship_is_drawn_only_where_it_shows() {
    let mut overlay = Overlay::default();
    overlay.line([TablePoint::new(100.0, 100.0), TablePoint::new(250_000.0, 100.0)], Pen::thin(Ink::Plain).dotted());
    let [Paint::Segments { ends, .. }] = &paint(&overlay)[..] else { panic!("one run of dots") };
    assert!((100..200).contains(&ends.len()), "{}", ends.len());
}
