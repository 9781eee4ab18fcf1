//! All about the ship in focus: its fights and perils, its shots, its figures, and what can be done with it.

use serde::Serialize;

use super::actions::ShipAction;
use super::button::Button;
use super::firing::FiringCell;
use super::record::{RecordControls, record_facts};
use super::viewer::Viewer;
use super::wording::{Remark, speed_in_words, tape_instruction};
use crate::engine::PlayIntent;
use crate::formats::weapons_as_text;
use crate::overlay::{Hazard, Ink, Liveries, Livery};
use crate::rules::{Length, Markers, Notation, Ship, ShipId, Weapon};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    #[serde(skip)]
    pub ship: ShipId,
    pub name: String,
    pub livery: Livery,
    /// Its side and speed.
    pub summary: String,
    pub actions: Vec<Button>,
    /// These may be folded away.
    pub rare_actions: Vec<Button>,
    /// Only for a screen that commands the ship. Any other finds the record among the facts.
    pub record: Option<RecordControls>,
    pub warnings: Vec<Remark>,
    /// Pressing one draws its arc and bands.
    pub weapons: Vec<Button>,
    /// Those that may be fired come first, and then the nearest.
    pub shots: Vec<FiringCell>,
    /// Captions and their values.
    pub facts: Vec<(&'static str, String)>,
}

impl Viewer<'_> {
    pub fn card(self) -> Option<Card> {
        let (turn, ship) = (self.session.shown(), self.focus()?);
        let offered = |actions: &[ShipAction]| {
            let button = |action: &ShipAction| Some(self.button(action.label(), action.intent(self, ship).ok()?));
            actions.iter().filter_map(button).collect()
        };
        let record = self.commands(ship).then(|| self.record_controls(ship));
        let mut facts = if record.is_some() { Vec::new() } else { record_facts(ship).collect() };
        facts.extend(self.figures(ship));
        Some(Card {
            ship: ship.id,
            name: ship.name().to_owned(),
            livery: Liveries::new(turn).of(ship),
            summary: format!("{}, {}", ship.profile.side, speed_in_words(turn, ship, &self.notation())),
            actions: offered(&ShipAction::USUAL),
            rare_actions: offered(&ShipAction::RARE),
            record,
            warnings: self.warnings(ship),
            shots: self.shots(ship),
            weapons: self.weapons(ship),
            facts,
        })
    }

    /// Its doubts, its fights, its crashes, and the meetings that another path would bring.
    fn warnings(self, ship: &Ship) -> Vec<Remark> {
        let (turn, mat, notation) = (self.session.shown(), &self.session.mat, self.notation());
        let mut warnings = Vec::new();
        let mut warn = |ink, text: String| warnings.push(Remark::new(ink, text));
        if let Some(doubt) = ship.doubt_in_words() {
            warn(Ink::Warning, format!("Its move is not sure, because {doubt}."));
        }
        for engagement in turn.engagements().iter().filter(|engagement| engagement.ships.contains(&ship.id)) {
            warn(Ink::Warning, format!("Assault: {}", turn.tell_of_engagement(engagement, &notation)));
        }
        for strike in turn.strikes().iter().filter(|strike| [strike.missile, strike.target].contains(&ship.id)) {
            warn(Ink::Danger, turn.tell_of_strike(strike, &notation));
        }
        if turn.crash(ship).is_some() {
            warn(Ink::Danger, "It has hit a planet.".to_owned());
        } else if !mat.contains(ship.at()) {
            warn(Ink::Danger, "It is off the table. Destroy it, or shift the battle.".to_owned());
        } else if let Some(hazard) = Hazard::between(turn, mat, ship.at(), ship.marker()) {
            warn(Ink::Warning, format!("Without thrust it will {}.", hazard.words()));
        }
        if !turn.rules().facing && ship.profile.weapons.iter().any(|weapon| weapon.arc.is_some()) {
            warn(Ink::Warning, "Its weapons fire all round, since facing is off in the house rules.".to_owned());
        }
        if self.session.last_moved().is_some_and(|last| last.id == ship.id) {
            for option in turn.path_options(ship).filter(|option| option.meets) {
                warn(Ink::Quiet, format!("Another path as short would meet {}.", turn.name_of(option.enemy)));
            }
        }
        warnings
    }

    fn shots(self, ship: &Ship) -> Vec<FiringCell> {
        let mut cells = self.firing_cells(ship, &self.session.shown().targets(ship).collect::<Vec<_>>());
        cells.sort_by_key(|cell| cell.order);
        cells
    }

    pub fn weapons(self, ship: &Ship) -> Vec<Button> {
        let button = |(index, weapon): (usize, &Weapon)| {
            self.button(&weapon.name, PlayIntent::ChooseWeapon(ship.id, index))
                .named(weapons_as_text(std::slice::from_ref(weapon)))
                .ticked(index == self.weapon_drawn(ship))
        };
        ship.profile.weapons.iter().enumerate().map(button).collect()
    }

    fn figures(self, ship: &Ship) -> impl Iterator<Item = (&'static str, String)> {
        let (turn, notation, profile, state) = (self.session.shown(), self.notation(), &ship.profile, ship.state());
        let hexes = |count: u32| notation.length(Length::of_hexes(count));
        let off_mat = if self.session.mat.contains(ship.marker()) { "" } else { " (off the mat)" };
        let needs_tape = ship.has_moved() && turn.rules().markers_of(profile.kind) == Markers::Physical;
        let fixed_speed = |speed| format!("{}, always at speed {}", profile.kind.name(), hexes(speed));
        let fuel_left = |fuel| if fuel == 0 { "none, so it drifts".to_owned() } else { format!("{fuel} left") };
        let range = if profile.weapons.is_empty() { turn.rules().weapon_range_of(profile) } else { None };
        let pull = state.pull.length();
        let figures = [
            Some(("At", notation.place(ship.at()))),
            Some(("Marker", format!("{}{off_mat}", notation.place(ship.marker())))),
            needs_tape.then(|| ("Tape", tape_instruction(ship, &notation))),
            Some(("Thrust", format!("up to {}", hexes(profile.max_thrust)))),
            profile.kind.fixed_speed().map(|speed| ("Kind", fixed_speed(speed))),
            range.map(|range| ("Range", hexes(range))),
            (profile.models > 1).then(|| ("Wing", format!("{} models", profile.models))),
            state.fuel.map(|fuel| ("Fuel", fuel_left(fuel))),
            (pull > 0).then(|| ("Gravity", format!("has shifted its marker by {}", hexes(pull)))),
            turn.is_overruled(ship).then(|| ("Move", "overruled".to_owned())),
        ];
        figures.into_iter().flatten()
    }
}
