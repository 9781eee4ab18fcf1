//! All about the ship in focus: its fights and perils, its shots, its figures, and what can be done with it.

use serde::Serialize;

use super::actions::ShipAction;
use super::button::Button;
use super::record::{RecordControls, record_facts};
use super::viewer::Viewer;
use super::wording::{Remark, speed_in_words, tape_instruction};
use crate::overlay::{Hazard, Ink, Liveries, Livery, shot_ink, shot_verdict};
use crate::rules::{Command, Length, Markers, Notation, Ship, ShipId, SightStatus};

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
    /// The nearest come first.
    pub shots: Vec<CardShot>,
    /// Where shots are hidden, there is one for each shot that has not been declared.
    pub declarations: Vec<Button>,
    /// Captions and their values.
    pub facts: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CardShot {
    pub target: String,
    pub figures: String,
    pub verdict: Remark,
    /// What is in the way, if anything.
    pub why: Option<String>,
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
            declarations: self.declarations(ship),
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
        if self.session.last_moved().is_some_and(|last| last.id == ship.id) {
            for option in turn.path_options(ship).filter(|option| option.meets) {
                warn(Ink::Quiet, format!("Another path as short would meet {}.", turn.name_of(option.enemy)));
            }
        }
        warnings
    }

    /// The rules leave out the shots that a house rule hides.
    fn shots(self, ship: &Ship) -> Vec<CardShot> {
        let (turn, notation) = (self.session.shown(), self.notation());
        let mut shots = turn.shots_from(ship);
        shots.sort_by_key(|shot| shot.distance);
        let rows = shots.iter().map(|shot| {
            let [range, speed] = [shot.distance, shot.relative_speed].map(|length| notation.length(length));
            let is_open = shot.sight.status == SightStatus::Clear && shot.sight.cover.is_empty();
            CardShot {
                target: turn.name_of(shot.to).to_owned(),
                figures: format!("range {range}, rel. speed {speed}"),
                verdict: Remark::new(shot_ink(shot), shot_verdict(shot)),
                why: (!is_open).then(|| turn.tell_of_sight(&shot.sight, shot.distance, &notation)),
            }
        });
        rows.collect()
    }

    fn declarations(self, ship: &Ship) -> Vec<Button> {
        let turn = self.session.now();
        if !turn.rules().hidden_shots || !self.commands(ship) {
            return Vec::new();
        }
        let declare = |target: &Ship| {
            self.button(
                format!("Declare a shot at {}", target.name()),
                Command::Declare { from: ship.id, to: target.id },
            )
        };
        turn.targets(ship).filter(|target| !turn.is_declared(ship.id, target.id)).map(declare).collect()
    }

    fn figures(self, ship: &Ship) -> impl Iterator<Item = (&'static str, String)> {
        let (turn, notation, profile, state) = (self.session.shown(), self.notation(), &ship.profile, ship.state());
        let hexes = |count: u32| notation.length(Length::of_hexes(count));
        let off_mat = if self.session.mat.contains(ship.marker()) { "" } else { " (off the mat)" };
        let needs_tape = ship.has_moved() && turn.rules().markers_of(profile.kind) == Markers::Physical;
        let fixed_speed = |speed| format!("{}, always at speed {}", profile.kind.name(), hexes(speed));
        let fuel_left = |fuel| if fuel == 0 { "none, so it drifts".to_owned() } else { format!("{fuel} left") };
        let pull = state.pull.length();
        let figures = [
            Some(("At", notation.place(ship.at()))),
            Some(("Marker", format!("{}{off_mat}", notation.place(ship.marker())))),
            needs_tape.then(|| ("Tape", tape_instruction(ship, &notation))),
            Some(("Thrust", format!("up to {}", hexes(profile.max_thrust)))),
            profile.kind.fixed_speed().map(|speed| ("Kind", fixed_speed(speed))),
            turn.rules().weapon_range_of(profile).map(|range| ("Range", hexes(range))),
            (profile.models > 1).then(|| ("Wing", format!("{} models", profile.models))),
            state.fuel.map(|fuel| ("Fuel", fuel_left(fuel))),
            (pull > 0).then(|| ("Gravity", format!("has shifted its marker by {}", hexes(pull)))),
            turn.is_overruled(ship).then(|| ("Move", "overruled".to_owned())),
        ];
        figures.into_iter().flatten()
    }
}
