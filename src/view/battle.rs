//! What a report tells: the turns that were played, the fleets, and how it ended.

use std::collections::BTreeMap;

use crate::geometry::Mat;
use crate::overlay::{Liveries, Livery};
use crate::rules::{Game, Notation, Ship, Turn};
use crate::text::counted;

pub struct Battle<'a> {
    pub title: String,
    /// As the players have named it.
    pub result: Option<&'a str>,
    pub mat: &'a Mat,
    /// Never empty.
    pub turns: Vec<&'a Turn>,
    pub liveries: Liveries<'a>,
    pub sides: Vec<Force<'a>>,
}

pub struct Force<'a> {
    pub name: &'a str,
    pub team: &'a str,
    pub livery: Livery,
    /// Each as it was last, with the number of that turn. Missiles are left out.
    pub ships: Vec<(&'a Ship, u32)>,
}

impl Force<'_> {
    pub fn survivors(&self) -> usize {
        self.ships.iter().filter(|(ship, _)| !ship.removed).count()
    }
}

impl<'a> Battle<'a> {
    /// Games often stop in mid-turn, so the turn under way counts once anything has happened in it. Without a `title`,
    /// the sides make one.
    pub fn of(game: &'a Game, mat: &'a Mat, title: Option<&str>) -> Self {
        let now = game.now();
        let has_begun = now.number() == 1
            || now.roster().iter().any(|ship| ship.has_moved() || ship.removed || ship.record.has_fired);
        let turns: Vec<&Turn> = game.finished().chain(has_begun.then_some(now)).collect();
        let everything = || turns.iter().copied().chain([now]);
        let liveries = Liveries::throughout(&everything().collect::<Vec<_>>());
        let mut latest = BTreeMap::new();
        for turn in everything() {
            latest.extend(turn.roster().into_iter().map(|ship| (ship.id, (ship, turn.number()))));
        }
        let mut sides: Vec<Force> = Vec::new();
        for (ship, turn) in latest.into_values().filter(|(ship, _)| !ship.profile.kind.is_missile()) {
            let (name, team) = (ship.profile.side.as_str(), ship.profile.team());
            match sides.iter_mut().find(|side| side.name == name) {
                Some(side) => side.ships.push((ship, turn)),
                None => sides.push(Force { name, team, livery: liveries.of(ship), ships: vec![(ship, turn)] }),
            }
        }
        let title = title.map_or_else(|| teams(&sides).join(" v "), str::to_owned);
        let title = if title.trim().is_empty() { "Battle".into() } else { title };
        Self { title, result: now.result(), mat, turns, liveries, sides }
    }

    /// Such as "Red wins" for each alliance, the one with the most ships left first.
    pub fn victories(&self) -> Vec<String> {
        let mut sides: Vec<&Force> = self.sides.iter().collect();
        sides.sort_by_key(|side| std::cmp::Reverse(side.survivors()));
        let allied = |names: &str| !self.sides.iter().any(|side| side.name == names);
        teams(sides)
            .into_iter()
            .map(|names| format!("{names} {}", if allied(&names) { "win" } else { "wins" }))
            .collect()
    }

    /// No rule names a winner, so this says only who is left.
    pub fn outcome(&self) -> String {
        let turns = counted(self.turns.len(), "turn", "turns");
        let lost: usize = self.sides.iter().map(|side| side.ships.len() - side.survivors()).sum();
        let standing = teams(self.sides.iter().filter(|side| side.survivors() > 0));
        match &standing[..] {
            _ if self.turns.iter().all(|turn| turn.movers().next().is_none()) => "No ship has moved yet.".into(),
            _ if lost == 0 => format!("No ship was lost in {turns}."),
            [] => format!("No ship was left after {turns}."),
            [only] if teams(&self.sides).len() > 1 => format!("Only {only} remained after {turns}."),
            _ => format!("{} lost in {turns}.", counted(lost, "ship was", "ships were")),
        }
    }
}

/// Each team as its sides' names, joined by "and".
fn teams<'a>(sides: impl IntoIterator<Item = &'a Force<'a>>) -> Vec<String> {
    let mut teams: Vec<(&str, String)> = Vec::new();
    for side in sides {
        match teams.iter_mut().find(|(team, _)| *team == side.team) {
            Some((_, names)) => *names = format!("{names} and {}", side.name),
            None => teams.push((side.team, side.name.to_owned())),
        }
    }
    teams.into_iter().map(|(_, names)| names).collect()
}

/// The ships that were lost in a turn. A missile that is spent is no loss.
pub fn losses(turn: &Turn) -> Vec<&Ship> {
    turn.roster().into_iter().filter(|ship| ship.removed && !ship.profile.kind.is_missile()).collect()
}

/// What a ship did in a turn, such as "Thrust 2, crashed".
pub fn movement(turn: &Turn, ship: &Ship, notation: &dyn Notation) -> String {
    let made = match ship.thrust().map(|thrust| turn.rules().length(thrust)) {
        None => "Did not move".to_owned(),
        Some(thrust) if thrust > turn.rules().grace() => format!("Thrust {}", notation.length(thrust)),
        Some(_) if ship.at() == ship.start.at => "At rest".to_owned(),
        Some(_) => "Coasted".to_owned(),
    };
    let crashed = if turn.crash(ship).is_some() { ", crashed" } else { "" };
    let doubt = ship.doubt_in_words().map(|doubt| format!(" (unsure, because {doubt})"));
    format!("{made}{crashed}{}", doubt.unwrap_or_default())
}
