//! Whatever is leading the players' hands, which goes on top of the battle.

use crate::engine::{Relaying, Session, has_marker_to_lay};
use crate::geometry::{Mat, Offset, Position, Units};
use crate::overlay::{self, Ink, Overlay, Pen, Rank, SHIP_RADIUS_MM, Symbol};
use crate::rules::{Feature, Turn};

pub(super) fn guidance(session: &Session, units: Units) -> Overlay {
    let (turn, mat) = (session.now(), &session.mat);
    let mut overlay = match (session.deployment(), session.following()) {
        _ if session.looking_back().is_some() => Overlay::default(),
        (Some(deployment), _) => overlay::deployment(deployment, turn, &mat.grid),
        (None, Some(following)) => following.overlay(turn, mat, units),
        (None, None) => Overlay::default(),
    };
    if let Some(relaying) = session.relaying() {
        lay_out_again(&mut overlay, relaying, turn, mat);
    }
    overlay
}

/// An arrow from where each piece of this stage lies to where it belongs.
fn lay_out_again(overlay: &mut Overlay, relaying: Relaying, turn: &Turn, mat: &Mat) {
    let grid = &mat.grid;
    let mut lead = |to: Position, text: Option<&str>| {
        let [from, to] = [to + -Offset::from(relaying.by), to].map(|place| grid.point_of(place));
        overlay.arrow(from, to, Pen::bold(Ink::Accent).dashed());
        overlay.symbol(Symbol::Target, to, 1.6 * SHIP_RADIUS_MM, Ink::Accent);
        if let Some(text) = text {
            overlay.label(to, text, Ink::Accent, Rank::Focus);
        }
    };
    match relaying.stages(turn).get(relaying.stage) {
        Some(Some(ship)) => {
            lead(ship.at(), Some("the ship here"));
            if has_marker_to_lay(turn, ship) {
                lead(ship.marker(), Some("its marker here"));
            }
        }
        Some(None) => {
            let terrain = turn.terrain();
            let painted = [Feature::Rock, Feature::Dust].map(|feature| terrain.hexes_of(feature).first().copied());
            let samples = terrain.planets.iter().map(|planet| planet.centre).chain(painted.into_iter().flatten());
            samples.for_each(|hex| lead(hex.into(), None));
        }
        None => {}
    }
}
