//! Assaults and missile strikes: the loudest things on the table until they are ticked off.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Ink, Overlay, Pen, Rank, Shape, Symbol};
use crate::geometry::{Mat, TablePoint};
use crate::rules::{Fight, FightKind, ShipId, Turn};

/// Only the newest have large labels, so that a melee leaves room for the ships' names.
const MOST_ALARMS: usize = 2;

pub fn fight_ink(fight: &Fight) -> Ink {
    if fight.kind == FightKind::Strike { Ink::Danger } else { Ink::Warning }
}

/// With a `spotlight`, only the fight between those ships is loud.
pub(super) fn draw(overlay: &mut Overlay, turn: &Turn, mat: &Mat, spotlight: Option<[ShipId; 2]>) {
    let is_quiet = |fight: &Fight| fight.done || spotlight.is_some_and(|ships| ships != fight.key.ships);
    let order: BTreeMap<ShipId, usize> = turn.movers().map(|ship| ship.id).zip(0..).collect();
    let mut fights = turn.fights();
    fights.sort_by_key(|fight| (is_quiet(fight), Reverse(fight.key.ships.iter().filter_map(|id| order.get(id)).max())));
    let mut filled = BTreeMap::new();
    for fight in fights.iter().rev() {
        filled.extend(fight.hexes.iter().map(|hex| (*hex, (fight_ink(fight), is_quiet(fight)))));
    }
    for (hex, (ink, is_quiet)) in filled {
        overlay.fill_hex(&mat.grid, hex, ink, if is_quiet { 0.14 } else { 0.45 });
    }
    let avoidable = turn.engagements().into_iter().filter(|engagement| !engagement.avoidable_by.is_empty());
    let avoidable: BTreeSet<[ShipId; 2]> = avoidable.map(|it| it.ships).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    for (newness, fight) in fights.iter().filter(|fight| !is_quiet(fight)).enumerate() {
        let (at, ink, is_alarm) = (middle(fight, mat), fight_ink(fight), newness < MOST_ALARMS);
        let (symbol, radius_mm) =
            if is_alarm { (Symbol::Alarm, 1.3 * mat.grid.hex_mm) } else { (Symbol::Burst, 0.8 * mat.grid.hex_mm) };
        overlay.symbol(symbol, at, radius_mm, ink);
        let choice = if avoidable.contains(&fight.key.ships) { " (rests on the path)" } else { "" };
        overlay.label(at, turn.name_of_fight(fight) + choice, ink, if is_alarm { Rank::Alarm } else { Rank::Detail });
    }
}

/// Picks one fight out of many: its hexes, and the ways by which its two ships came.
pub fn light_fight(overlay: &mut Overlay, turn: &Turn, mat: &Mat, fight: &Fight) {
    for ship in fight.key.ships.iter().filter_map(|id| turn.ship(*id)) {
        overlay
            .line([ship.start.at, ship.at()].map(|place| mat.grid.point_of(place)), Pen::bold(Ink::Plain).faded(0.8));
    }
    for hex in &fight.hexes {
        overlay.outline_hex(&mat.grid, *hex, Pen::bold(Ink::Plain));
    }
    let radius_mm = (1.4 + fight.hexes.len() as f64 / 2.0) * mat.grid.hex_mm;
    overlay.ring(middle(fight, mat), radius_mm, Pen::bold(Ink::Plain));
    overlay.shapes.push(Shape::Clearing { centre: middle(fight, mat), radius_mm });
}

fn middle(fight: &Fight, mat: &Mat) -> TablePoint {
    mat.grid.centre_of(fight.hexes[fight.hexes.len() / 2])
}
