//! What the camera's follower has to show: moves under way, where pieces belong, and the places a question is about.

use super::{Ink, Liveries, Overlay, Pen, Rank, SHIP_RADIUS_MM, Symbol};
use crate::follow::{Certainty, Follower, Guide, Part, Preview, Progress, Question, TableCheck};
use crate::geometry::{Mat, Units};
use crate::rules::{Ship, Turn};

/// A little wider than a counter, so that the ring shows round one that lies in it.
const TARGET_RADIUS_MM: f64 = 15.0;

/// Previews, models that stand aside and, quietly, markers that lie off their places.
pub fn moves_under_way(follower: &Follower, turn: &Turn, mat: &Mat) -> Overlay {
    let mut overlay = Overlay::default();
    let liveries = Liveries::new(turn);
    for tether in follower.tethers() {
        let Some((ship, model)) = turn.ship(tether.ship).zip(tether.seen) else { continue };
        let pen = Pen::bold(liveries.of(ship).ink).dotted();
        overlay.line([model, tether.target], pen);
        overlay.ring(model, 1.6 * SHIP_RADIUS_MM, pen);
    }
    for guide in follower.guides().into_iter().filter(|guide| guide.part == Part::Marker && !guide.is_in_place()) {
        if let Some(seen) = guide.seen {
            overlay.arrow(seen, guide.target, Pen::thin(Ink::Quiet));
        }
    }
    for preview in follower.previews() {
        if let Some(ship) = turn.ship(preview.ship) {
            move_under_way(&mut overlay, mat, ship, &preview);
        }
    }
    overlay
}

fn move_under_way(overlay: &mut Overlay, mat: &Mat, ship: &Ship, preview: &Preview) {
    let ([from, to], name) = ([preview.start.at, preview.to].map(|place| mat.grid.point_of(place)), ship.name());
    if preview.progress == Progress::Stopped {
        return overlay.label(to, format!("{name} has stopped"), Ink::Accent, Rank::Name);
    }
    if preview.certainty == Certainty::Doubtful {
        overlay.line([from, to, preview.marker], Pen::thin(Ink::Quiet).dotted());
        overlay.symbol(Symbol::Waiting, preview.marker, TARGET_RADIUS_MM, Ink::Quiet);
        return overlay.label(preview.marker, format!("{name}’s new marker?"), Ink::Quiet, Rank::Name);
    }
    if preview.refusal.is_some() {
        overlay.line([from, to], Pen::thin(Ink::Warning).dashed());
        overlay.symbol(Symbol::Cross, to, SHIP_RADIUS_MM, Ink::Warning);
        return overlay.label(to, format!("out of {name}’s reach"), Ink::Warning, Rank::Focus);
    }
    overlay.line([from, to], Pen::bold(Ink::Accent).dashed());
    overlay.symbol(Symbol::Ring, to, TARGET_RADIUS_MM, Ink::Accent);
    overlay.line([to, preview.marker], Pen::thin(Ink::Accent).dotted());
    overlay.symbol(Symbol::Target, preview.marker, TARGET_RADIUS_MM, Ink::Accent);
    overlay.label(preview.marker, format!("{name}’s new marker"), Ink::Accent, Rank::Focus);
}

/// A target ring with an arrow from where the piece lies, or a tick once it is close enough.
pub fn guide(overlay: &mut Overlay, turn: &Turn, guide: &Guide, units: Units, rank: Rank) {
    if guide.is_in_place() {
        overlay.symbol(Symbol::Ring, guide.target, TARGET_RADIUS_MM, Ink::Good);
        return overlay.symbol(Symbol::Tick, guide.target, SHIP_RADIUS_MM, Ink::Good);
    }
    let name = turn.ship(guide.ship).map_or("", Ship::name);
    let piece = if guide.part == Part::Marker { format!("{name}’s marker") } else { name.to_owned() };
    overlay.symbol(Symbol::Target, guide.target, TARGET_RADIUS_MM, Ink::Accent);
    let text = match guide.seen {
        Some(seen) => {
            overlay.arrow(seen, guide.target, Pen::bold(Ink::Accent));
            format!("{piece}: {} off", units.show(seen.distance(guide.target)))
        }
        None => format!("{piece} goes here"),
    };
    overlay.label(guide.target, text, Ink::Accent, rank);
}

/// Rings the ship that a question is about, and letters the places that its answers name.
pub fn question(overlay: &mut Overlay, turn: &Turn, mat: &Mat, question: &Question) {
    if let Some(ship) = question.ship.and_then(|ship| turn.ship(ship)) {
        overlay.ring(mat.grid.point_of(ship.at()), 3.0 * SHIP_RADIUS_MM, Pen::bold(Ink::Warning).dashed());
    }
    for (letter, at) in question.choices.iter().filter_map(|choice| choice.mark) {
        overlay.symbol(Symbol::Target, at, SHIP_RADIUS_MM, Ink::Warning);
        overlay.label(at, letter.to_string(), Ink::Warning, Rank::Focus);
    }
}

/// Only what the large line asks about: the moves that would explain the table, or else the `first` piece that is out
/// of place, or else the strays.
pub fn table_check(check: &TableCheck, turn: &Turn, first: Option<Guide>, units: Units) -> Overlay {
    let mut overlay = Overlay::default();
    match first {
        Some(fault) if !check.shows_only_moves() => guide(&mut overlay, turn, &fault, units, Rank::Focus),
        _ if check.mends.is_empty() => {
            check.strays.iter().for_each(|stray| overlay.symbol(Symbol::Cross, *stray, SHIP_RADIUS_MM, Ink::Warning));
        }
        _ => {
            for (at, ship) in check.mends.iter().filter_map(|mend| mend.at.zip(turn.ship(mend.ship))) {
                overlay.symbol(Symbol::Waiting, at, TARGET_RADIUS_MM, Ink::Warning);
                overlay.label(at, format!("{}?", ship.name()), Ink::Warning, Rank::Name);
            }
        }
    }
    overlay
}
