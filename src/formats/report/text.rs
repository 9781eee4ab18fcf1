//! The report for people.

use std::fmt::{self, Display, Formatter};

use super::Report;
use crate::formats::{PlaceStyle, TableNotation};
use crate::geometry::{HexVector, Position, Units};
use crate::rules::{Kind, Ship, Turn};

impl Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.game.reported().next().is_none() {
            return f.write_str("No turn has been played.");
        }
        for turn in self.game.reported() {
            write!(f, "{}Turn {}", if turn.number() > 1 { "\n\n" } else { "" }, turn.number())?;
            if turn.number() > 1 && turn.shift() != HexVector::ZERO {
                write!(f, ", with the battle shifted by {}", turn.shift())?;
            }
            if let Some(side) = turn.named_initiative() {
                write!(f, ", in which {side} had the initiative")?;
            }
            let notation = TableNotation {
                style: PlaceStyle::Axial,
                units: Units::Inches,
                mat: *self.mat,
                rules: *turn.rules(),
                orientation: Default::default(),
            };
            let width = turn.participants().iter().map(|ship| ship.name().chars().count()).max().unwrap_or(0);
            let ship_line = |ship: &Ship| format!("{:width$}  {}", ship.name(), self.tell_of(turn, ship));
            section(f, "Ships", turn.participants().iter().map(ship_line))?;
            section(
                f,
                "Assaults",
                turn.engagements().iter().map(|engagement| turn.tell_of_engagement(engagement, &notation)),
            )?;
            let strikes = turn.strikes();
            if !strikes.is_empty() {
                section(f, "Missiles", strikes.iter().map(|strike| turn.tell_of_strike(strike, &notation)))?;
            }
            let shots = turn.shots().map(|shot| {
                format!(
                    "{:width$} at {:width$}  {}",
                    turn.name_of(shot.from),
                    turn.name_of(shot.to),
                    turn.tell_of_shot(&shot, &notation)
                )
            });
            section(f, "Shots", shots)?;
            if !turn.volleys().is_empty() {
                section(f, "Fired", turn.volleys().iter().map(|volley| turn.tell_of_volley(volley)))?;
            }
        }
        self.game.now().result().map_or(Ok(()), |result| write!(f, "\n\nResult: {result}"))
    }
}

fn section(f: &mut Formatter<'_>, title: &str, lines: impl Iterator<Item = String>) -> fmt::Result {
    let mut lines = lines.peekable();
    write!(f, "\n  {title}{}", if lines.peek().is_none() { ": none" } else { "" })?;
    lines.try_for_each(|line| write!(f, "\n    {line}"))
}

impl Report<'_> {
    fn tell_of(&self, turn: &Turn, ship: &Ship) -> String {
        let (state, profile, rules) = (ship.state(), &ship.profile, turn.rules());
        let place = |position: Position| match self.mat.grid.point_of(position) {
            _ if rules.grid => position.hex().to_string(),
            point => format!("({:.1}, {:.1}) mm", point.x, point.y),
        };
        let speed = if rules.grid {
            format!("velocity {}, speed {}", state.velocity.hexes(), turn.speed(ship))
        } else {
            format!("speed {}", Units::Inches.show(self.mat.grid.vector_of(state.velocity).length()))
        };
        let facing = if rules.facing { state.facing.map(|facing| self.mat.grid.vector_of(facing)) } else { None };
        let details = [
            Some(format!("at {}, {speed}, marker at {}", place(state.at), place(state.marker()))),
            (state.pull != HexVector::ZERO).then(|| format!("pulled by {}", state.pull)),
            facing.map(|way| {
                format!("facing {:03.0}°", way.x.atan2(-way.y).to_degrees().round().rem_euclid(360.0).abs())
            }),
            state.fuel.map(|fuel| format!("fuel {fuel}")),
            (profile.kind != Kind::Ship).then(|| profile.kind.name().to_owned()),
            (profile.models > 1).then(|| format!("wing of {}", profile.models)),
            (ship.record.damage > 0).then(|| format!("damage {}", ship.record.damage)),
            (!ship.record.note.is_empty()).then(|| format!("\"{}\"", ship.record.note)),
        ];
        let unsure = format!("UNSURE because {}", ship.doubt_in_words().unwrap_or_default());
        let flags = [
            (ship.record.has_fired, "has fired"),
            (ship.is_unsure(), unsure.as_str()),
            (turn.is_overruled(ship), "overruled"),
            (turn.crash(ship).is_some(), "crashed into a planet"),
            (self.is_off_table(ship), "off the table"),
            (ship.removed, "taken out of play"),
        ];
        let flags = flags.into_iter().filter(|(applies, _)| *applies).map(|(_, flag)| flag.to_owned());
        details.into_iter().flatten().chain(flags).collect::<Vec<_>>().join(", ")
    }
}
