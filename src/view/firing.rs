//! Who can shoot whom: a row for each shooter, with a cell for each of its targets.

use serde::Serialize;

use super::button::{Button, ScreenIntent};
use super::record::{Entry, Typed};
use super::viewer::Viewer;
use super::wording::Remark;
use crate::engine::PlayIntent;
use crate::overlay::{Ink, Liveries, Livery, shot_ink, shot_verdict};
use crate::rules::{Command, Notation, Ship, ShipId, Shot, SightStatus};

/// The shooters of one alliance, and the targets that they all have. Rows are worked out only when they are asked for.
pub struct FiringSection<'a> {
    pub shooters: Vec<&'a Ship>,
    pub targets: Vec<&'a Ship>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shooter {
    /// Its label is the ship's name. It shows the ship's shots, and does not arm its move.
    pub look: Button,
    pub livery: Livery,
    pub has_fired: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FiringCell {
    #[serde(skip)]
    pub target: ShipId,
    /// Its label is the target's name. It draws this one shot.
    pub point: Button,
    /// Such as "range 7, Lance band 2".
    pub figures: String,
    pub verdict: Remark,
    /// What is in the way, if anything.
    pub why: Option<String>,
    /// For a shot that the house rules still hide.
    pub declare: Option<Button>,
    /// Takes the damage. `None` for another side's shot, and for a hidden one.
    pub fire: Option<Entry>,
    /// The range and one word, for a cell with no room for more.
    #[serde(skip)]
    pub brief: [String; 2],
    /// Shots that may be fired come first, and then the nearest.
    #[serde(skip)]
    pub order: (bool, u32),
}

impl<'a> Viewer<'a> {
    pub fn firing_sections(self) -> Vec<FiringSection<'a>> {
        let (turn, mut sections) = (self.session.shown(), Vec::<FiringSection>::new());
        for ship in turn.ships().filter(|ship| !ship.profile.kind.is_missile()) {
            match sections.iter_mut().find(|section| !section.shooters[0].is_enemy_of(ship)) {
                Some(section) => section.shooters.push(ship),
                None => sections.push(FiringSection { shooters: vec![ship], targets: turn.targets(ship).collect() }),
            }
        }
        sections.retain(|section| !section.targets.is_empty());
        sections
    }

    pub fn shooter(self, ship: &Ship, liveries: &Liveries) -> Shooter {
        let look = self.button(ship.name(), PlayIntent::Arm(ship.id, false)).named(format!("Shots of {}", ship.name()));
        Shooter { look, livery: liveries.of(ship), has_fired: ship.record.has_fired }
    }

    /// This screen's own ships that have something to fire at, once all have moved.
    pub(super) fn own_shooters(self) -> Vec<Shooter> {
        let liveries = Liveries::new(self.session.shown());
        let sections = if self.session.all_have_moved() { self.firing_sections() } else { Vec::new() };
        let own = sections.into_iter().flat_map(|section| section.shooters).filter(|ship| self.owns(ship));
        own.map(|ship| self.shooter(ship, &liveries)).collect()
    }

    /// One for each of `targets`, in their order.
    pub fn firing_cells(self, shooter: &Ship, targets: &[&Ship]) -> Vec<FiringCell> {
        let shots = self.session.shown().shots_at(shooter, targets.iter().copied());
        let cell = |target: &&Ship| self.firing_cell(shooter, target, shots.iter().find(|shot| shot.to == target.id));
        targets.iter().map(cell).collect()
    }

    /// With no `shot`, the house rules hide it.
    fn firing_cell(self, shooter: &Ship, target: &Ship, shot: Option<&Shot>) -> FiringCell {
        let (turn, notation, from, to) = (self.session.shown(), self.notation(), shooter.id, target.id);
        let pair = format!("{} at {}", shooter.name(), target.name());
        let point = self.button(target.name(), ScreenIntent::PointAtShot(from, to)).named(pair.clone());
        let may_fire = self.commands(shooter) && !self.session.is_plotting();
        let Some(shot) = shot else {
            let declare = format!("Declare a shot at {}", target.name());
            return FiringCell {
                target: to,
                point,
                figures: String::new(),
                verdict: Remark::new(Ink::Quiet, "hidden"),
                why: None,
                declare: may_fire.then(|| self.button("Declare", Command::Declare { from, to }).named(declare)),
                fire: None,
                brief: ["?".to_owned(), String::new()],
                order: (true, u32::MAX),
            };
        };
        let [range, speed] = [shot.distance, shot.relative_speed].map(|length| notation.length(length));
        let is_open = shot.sight.status == SightStatus::Clear && shot.sight.cover.is_empty();
        let earlier = turn.volleys().iter().filter(|volley| volley.from == from).count();
        let set = self.button("Fire", ScreenIntent::Type(Typed::Shot { at: to, earlier }, from));
        let weapons = turn.tell_of_weapons(shot).map(|weapons| format!(", {weapons}")).unwrap_or_default();
        FiringCell {
            target: to,
            point,
            figures: format!("range {range}, rel. speed {speed}{weapons}"),
            verdict: Remark::new(shot_ink(shot), shot_verdict(shot)),
            why: (!is_open).then(|| turn.tell_of_sight(&shot.sight, shot.distance, &notation)),
            declare: None,
            fire: may_fire.then(|| Entry {
                value: String::new(),
                is_number: true,
                set: set.named(format!("Damage by {pair}")),
            }),
            brief: [range, one_word(shot)],
            order: (!shot.may_fire, shot.sight.range),
        }
    }
}

fn one_word(shot: &Shot) -> String {
    match (shot.sight.status, shot.weapons.iter().map(|weapon| weapon.band).min()) {
        _ if shot.out_of_range => "too far".to_owned(),
        _ if shot.out_of_arc => "no arc".to_owned(),
        (SightStatus::Clear, Some(band)) => format!("band {band}"),
        (SightStatus::Clear, None) if !shot.sight.cover.is_empty() => "cover".to_owned(),
        (status, _) => status.name().to_owned(),
    }
}
