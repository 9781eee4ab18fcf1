//! Whose go it is, and secret orders.

use driftwink::unstable::formats::{read_save, write_save};
use driftwink::unstable::geometry::{HexVector, Mat};
use driftwink::unstable::rules::{Command, History, Kind, Order, Profile, Refusal, ShipId};
use serde_json::{Value, json};

use crate::common::*;

fn game(order: &str) -> History {
    let ships = [("R1", 0), ("R2", 2), ("R3", 4), ("B1", 6), ("B2", 8)].map(|(name, r)| ship(name, [0, r], [1, 0]));
    history(json!({"rules": {"order": order}, "ships": ships}))
}

#[test]
fn the_sides_take_turns_from_the_one_with_the_initiative() {
    for (order, sides) in [("ship by ship", "BRBRR"), ("side_by_side", "BBRRR")] {
        let (mut history, mut moved) = (game(order), String::new());
        assert!(history.game().now().lacks_initiative());
        history.apply(&Command::SetInitiative("b".into())).unwrap();
        while let Some(side) = history.game().now().side_to_move(|_| true) {
            moved += side;
            let ship = history.game().now().unmoved().find(|ship| ship.profile.side == side).unwrap().id;
            history.apply(&Command::Coast { ship }).unwrap();
        }
        assert_eq!(moved, sides);
        history.apply(&Command::EndTurn).unwrap();
        assert!(history.game().now().lacks_initiative());
    }
}

#[test]
fn both_sides_launch_in_secret_and_each_craft_keeps_its_own_orders() {
    let mut history = game("secret");
    let game = history.game().clone();
    for (side, from, to) in [("R", 0, at(3, 1)), ("B", 3, at(4, 5))] {
        let profile = Profile { kind: Kind::Missile { speed: 4 }, ..Profile::new("M1", side) };
        let launch = Command::Launch { from: ShipId(from), profile, heading: HexVector::new(1, 0).into() };
        for command in [launch, Command::Move { ship: game.next_id(), order: Order::to(to) }] {
            history.plots.add_step(&game, side, vec![command]).unwrap();
        }
    }
    assert_eq!(
        history.plots.add_step(&game, "R", vec![Command::Coast { ship: ShipId(3) }]),
        Err(Refusal::OrdersAreSecret)
    );
    let mut history = read_save(&write_save(&history, &Mat::default(), &Value::Null)).unwrap().history;
    assert_eq!(history.game(), &game);
    assert_eq!(named(&history.as_plotted_by("B"), "M1").at(), at(4, 5));
    history.apply_all(&history.plots.revealed(&game)).unwrap();
    assert_eq!(["M1", "M2"].map(|name| named(&history, name).at()), [at(3, 1), at(4, 5)]);
    assert_eq!(history.game().now().unmoved().count(), 0);
}
