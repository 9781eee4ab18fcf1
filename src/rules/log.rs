//! A sentence for each command, as the log shows it.

use super::{Command, Fact, Feature, Game, Profile, Refusal, Ship, ShipId, Turn};

/// The facts that a command came to, and its sentence.
pub(super) fn apply_and_describe(game: &mut Game, command: &Command) -> Result<(Vec<Fact>, String), Refusal> {
    let now = game.now().number();
    let old = match command {
        Command::Edit { ship, .. } | Command::Remove { ship } => {
            game.now().ship(*ship).map(|ship| ship.profile.clone())
        }
        _ => None,
    };
    let facts = game.apply(command)?;
    let text = describe(command, &facts, now, old, game);
    Ok((facts, text))
}

/// `now` is the turn in which the command was given, and `old` is what the ship was that it changed or removed.
fn describe(command: &Command, facts: &[Fact], now: u32, old: Option<Profile>, after: &Game) -> String {
    let name = |id: &ShipId| after.now().name_of(*id);
    let name_in = |turn: &u32, id: &ShipId| after.turn(*turn).map_or("", |turn| turn.name_of(*id));
    let course = |number: u32, id: &ShipId| {
        after.participant(number, *id).map(|(turn, ship)| describe_move(turn, ship)).unwrap_or_default()
    };
    // The game keeps a name in its plain form, which may not be as it was typed.
    let kept = |typed: &Profile| after.now().ship_named(&typed.name).map_or(typed, |ship| &ship.profile).clone();
    let coasted = facts.iter().filter(|fact| matches!(fact, Fact::Moved { .. })).count();
    match command {
        Command::Move { ship, .. } | Command::Coast { ship } => course(now, ship),
        Command::CoastTheRest => format!("{} coasted", counted(coasted, "ship", "ships")),
        Command::EndTurn if coasted == 0 => format!("Turn {now} ended"),
        Command::EndTurn => format!("{} coasted, and turn {now} ended", counted(coasted, "ship", "ships")),
        Command::TakeBack { ship } => format!("{} took back its move", name(ship)),
        Command::Correct { turn, ship, .. } if *turn == now => format!("Corrected: {}", course(now, ship)),
        Command::Correct { turn, ship, .. } => format!("Corrected in turn {turn}: {}", course(*turn, ship)),
        Command::SetUnsure { turn, ship, unsure: true } => format!("The move of {} is in doubt", name_in(turn, ship)),
        Command::SetUnsure { turn, ship, .. } => format!("The move of {} was confirmed", name_in(turn, ship)),
        Command::Place { ship, at: Some(at), .. } => format!("{} was put at {}", name(ship), at.hex()),
        Command::Place { ship, marker: Some(marker), .. } => {
            format!("The marker of {} was put at {}", name(ship), marker.hex())
        }
        Command::Place { ship, .. } | Command::Restate { ship, .. } => format!("{} was adjusted", name(ship)),
        Command::ChoosePath { ship, .. } => format!("{} took another path", name(ship)),
        Command::Face { ship, .. } => format!("{} turned", name(ship)),
        Command::Add(new) => {
            format!("{} joined {} at {}", kept(&new.profile).name, kept(&new.profile).side, new.state.at.hex())
        }
        Command::Launch { from, profile, .. } => {
            format!("{} launched the {} {}", name(from), profile.kind.name(), kept(profile).name)
        }
        Command::Edit { profile, .. } => match old {
            Some(old) if old.name != kept(profile).name => format!("{} was renamed {}", old.name, kept(profile).name),
            Some(old) if old.models != profile.models => {
                format!("{} now has {}", old.name, counted(profile.models as usize, "model", "models"))
            }
            _ => format!("{} was changed", kept(profile).name),
        },
        Command::Remove { .. } => format!("{} was taken out of play", old.map(|old| old.name).unwrap_or_default()),
        Command::Declare { from, to } => format!("{} declared a shot at {}", name(from), name(to)),
        Command::Paint { feature, .. } => describe_paint(facts, *feature),
        Command::SetPlanets(planets) => format!("The map now has {}", counted(planets.len(), "planet", "planets")),
        Command::SetRules(_) => "The house rules were changed".to_owned(),
        Command::Shift(by) => format!("The battle was shifted by {by}"),
    }
}

fn describe_move(turn: &Turn, ship: &Ship) -> String {
    let thrust = turn.rules().length(ship.thrust().unwrap_or_default());
    let action = match (thrust > turn.rules().grace(), ship.at() == ship.start.at) {
        (false, true) => "stayed at".to_owned(),
        (false, false) => "coasted to".to_owned(),
        (true, true) => format!("thrust {thrust} and stopped at"),
        (true, false) => format!("thrust {thrust} to"),
    };
    let notes = [
        (turn.is_overruled(ship), " (overruled)"),
        (ship.is_unsure(), " (unsure)"),
        (turn.crash(ship).is_some(), ", and crashed into a planet"),
    ];
    let notes: String = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect();
    format!("{} {action} {}, speed {}{notes}", ship.name(), ship.hex(), turn.speed(ship))
}

fn describe_paint(facts: &[Fact], feature: Option<Feature>) -> String {
    let painted = |fact: &Fact| if let Fact::Painted { hexes, .. } = fact { hexes.len() } else { 0 };
    let hexes = counted(facts.iter().map(painted).sum(), "hex", "hexes");
    match feature {
        Some(Feature::Rock) => format!("Rock was laid on {hexes}"),
        Some(Feature::Dust) => format!("Dust was laid on {hexes}"),
        None => format!("Terrain was cleared from {hexes}"),
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
