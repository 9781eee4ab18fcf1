//! A sentence for each command, as the log shows it.

use super::{Command, Fact, Feature, Game, Phrase, Profile, Refusal, Ship, ShipId, Turn, Volley};
use crate::geometry::Position;
use crate::text::counted;

/// The facts that a command came to, and its sentence. Other doubts about a move that was in doubt get none.
pub(super) fn apply_and_describe(game: &mut Game, command: &Command) -> Result<(Vec<Fact>, Phrase), Refusal> {
    let now = game.now().number();
    let old = match command {
        Command::Edit { ship, .. } | Command::Remove { ship } | Command::Withdraw { ship } => {
            game.now().on_roster(*ship).map(|ship| ship.profile.clone())
        }
        _ => None,
    };
    let stays_unsure = matches!(command, Command::SetUnsure { turn, ship, doubts }
        if !doubts.is_empty() && game.participant(*turn, *ship).is_ok_and(|(_, ship)| ship.is_unsure()));
    let facts = game.apply(command)?;
    let text = if stays_unsure { Phrase::default() } else { describe(command, &facts, now, old, game) };
    Ok((facts, text))
}

/// `now` is the turn in which the command was given, and `old` is what the ship was that it changed or removed.
fn describe(command: &Command, facts: &[Fact], now: u32, old: Option<Profile>, after: &Game) -> Phrase {
    let name = |id: &ShipId| after.now().name_of(*id);
    let name_in = |turn: &u32, id: &ShipId| after.turn(*turn).map_or("", |turn| turn.name_of(*id));
    let course = |number: u32, id: &ShipId| {
        after.participant(number, *id).map(|(turn, ship)| describe_move(turn, ship)).unwrap_or_default()
    };
    // The game keeps a name in its plain form, which may not be as it was typed.
    let kept = |typed: &Profile| after.now().ship_named(&typed.name).map_or(typed, |ship| &ship.profile).clone();
    let settled = |place: &Position| after.now().rules().settle(*place);
    let coasted = facts.iter().filter(|fact| matches!(fact, Fact::Moved { .. })).count();
    let said = |words: String| Phrase::from(words);
    said(match command {
        Command::Move { ship, .. } | Command::Coast { ship } => return course(now, ship),
        Command::CoastTheRest => format!("{} coasted", counted(coasted, "ship", "ships")),
        Command::EndTurn if coasted == 0 => format!("Turn {now} ended"),
        Command::EndTurn => format!("{} coasted, and turn {now} ended", counted(coasted, "ship", "ships")),
        Command::TakeBack { ship } => format!("{} took back its move", name(ship)),
        Command::Correct { turn, ship, .. } if *turn == now => {
            return said("Corrected: ".into()).then(course(now, ship));
        }
        Command::Correct { turn, ship, .. } => {
            return said(format!("Corrected in turn {turn}: ")).then(course(*turn, ship));
        }
        Command::SetUnsure { turn, ship, doubts } => {
            let when = if *turn == now { String::new() } else { format!(" in turn {turn}") };
            let verdict = if doubts.is_empty() { "was confirmed" } else { "is in doubt" };
            format!("The move of {}{when} {verdict}", name_in(turn, ship))
        }
        Command::Place { ship, at: Some(at), .. } => {
            return said(format!("{} was put at ", name(ship))).place(settled(at));
        }
        Command::Place { ship, marker: Some(marker), .. } => {
            return said(format!("The marker of {} was put at ", name(ship))).place(settled(marker));
        }
        Command::Place { ship, .. } | Command::Restate { ship, .. } => format!("{} was adjusted", name(ship)),
        Command::ChoosePath { ship, .. } => format!("{} took another path", name(ship)),
        Command::Face { ship, .. } => format!("{} turned", name(ship)),
        Command::Add(new) => {
            let Profile { name, side, .. } = kept(&new.profile);
            return said(format!("{name} joined {side} at ")).place(settled(&new.state.at));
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
        Command::Remove { ship } => {
            let was_in_battle = after.now().roster().iter().any(|each| each.id == *ship);
            let old = old.unwrap_or_else(|| Profile::new("", ""));
            format!(
                "{} was {}",
                old.name,
                if was_in_battle && !old.kind.is_missile() { "destroyed" } else { "taken out of play" }
            )
        }
        Command::Withdraw { .. } => format!("{} was dropped, as no ship", old.map(|old| old.name).unwrap_or_default()),
        Command::Return { ship } => format!("{} is back in play", name(ship)),
        Command::Declare { from, to } => format!("{} declared a shot at {}", name(from), name(to)),
        Command::Paint { feature, .. } => describe_paint(facts, *feature),
        Command::SetPlanets(planets) => format!("The map now has {}", counted(planets.len(), "planet", "planets")),
        Command::SetRules(_) => "The house rules were changed".to_owned(),
        Command::Shift(by) => {
            return said("The battle was shifted by ".into()).length(after.now().rules().length((*by).into()));
        }
        Command::SetDamage { ship, damage } => match after.now().ship(*ship).and_then(|ship| ship.profile.hit_boxes) {
            Some(boxes) => format!("{} has {damage} of {boxes} damage", name(ship)),
            None => format!("{} has {damage} damage", name(ship)),
        },
        Command::SetNote { ship, .. } => match facts {
            [Fact::Noted { note, .. }] if !note.is_empty() => format!("Noted of {}: {note}", name(ship)),
            _ => format!("The note on {} was rubbed out", name(ship)),
        },
        Command::SetFired { ship, fired } => format!("{} has {}fired", name(ship), if *fired { "" } else { "not " }),
        Command::TickOff { fight, done } => {
            let [first, second] = fight.ships.each_ref().map(name);
            format!("The fight between {first} and {second} {}", if *done { "was settled" } else { "is open again" })
        }
        &Command::Fire { from, to, damage } => after.now().tell_of_volley(&Volley { from, to, damage }),
        Command::SetInitiative(_) => format!("{} has the initiative", after.now().initiative().unwrap_or_default()),
        Command::Finish(_) => match after.now().result() {
            Some(result) => format!("The game ended: {result}"),
            None => "The game goes on".to_owned(),
        },
    })
}

fn describe_move(turn: &Turn, ship: &Ship) -> Phrase {
    let thrust = turn.rules().length(ship.thrust().unwrap_or_default());
    let name = Phrase::from(ship.name().to_owned());
    let action = match (thrust > turn.rules().grace(), ship.at() == ship.start.at) {
        (false, true) => name.words(" stayed at rest"),
        (false, false) => name.words(" coasted, speed ").length(turn.speed(ship)),
        (true, true) => name.words(": thrust ").length(thrust).words(", and stopped"),
        (true, false) => name.words(": thrust ").length(thrust).words(", speed ").length(turn.speed(ship)),
    };
    let notes = [
        (turn.is_overruled(ship), " (overruled)"),
        (ship.is_unsure(), " (unsure)"),
        (turn.crash(ship).is_some(), ", and crashed into a planet"),
    ];
    let notes: String = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect();
    action.words(notes)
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
