//! What the large line says while the camera follows the game.

use super::other_paths::with_other_paths;
use super::prompt::{Prompt, PromptKind};
use super::wording::{Wording, move_in_words, tape_instruction, way_in_words};
use super::{deploying, fights, whose_go};
use crate::engine::{Following, FollowingMode, PlayIntent, QuestionId, Session};
use crate::follow::{Certainty, Guide, Part, Preview, Progress, Question, TableCheck, Topic, Watch, listed};
use crate::overlay::{Hazard, Ink};
use crate::rules::{Markers, MoveOrder, Notation, Order, Ship};
use crate::text::counted;

/// More names than this are counted instead.
const MOST_NAMES: usize = 8;

/// `None` without a camera, and while a ship is moved by hand with nothing more pressing to say.
pub(super) fn prompt(session: &Session, wording: Wording) -> Option<Prompt> {
    let following = session.following()?;
    let prompts = Prompts { session, following, wording };
    Some(match (&following.mode, &following.question) {
        _ if following.watch == Watch::TableLost && session.mover().is_none() => lost().kind(PromptKind::TableLost),
        (FollowingMode::Deploying(_) | FollowingMode::Checking(_), _) if !following.has_picture => return None,
        (FollowingMode::Deploying(_), _) => {
            deploying::overview(session, session.deployment()?, wording).kind(PromptKind::Deploying)
        }
        (FollowingMode::Checking(check), _) => prompts.checking(check).kind(PromptKind::Checking),
        (FollowingMode::Playing, Some((id, question))) => prompts.asking(*id, question).kind(PromptKind::Question),
        _ if session.mover().is_some() || !following.has_picture => return None,
        (FollowingMode::Playing, None) => with_other_paths(prompts.playing(), session).kind(PromptKind::Following),
    })
}

fn lost() -> Prompt {
    Prompt::new("The camera cannot find the table")
        .detail("No move is read until it does. Uncover the corners, or move ships by hand meanwhile.")
        .ink(Ink::Danger)
}

/// For a move that the camera sees being made, which cannot be held up: the same prompt, with the warning first.
fn with_hazard(prompt: Prompt, session: &Session, moved: &Ship) -> Prompt {
    let Some(hazard) = Hazard::between(session.now(), &session.mat, moved.start.at, moved.at()) else { return prompt };
    let detail = format!("{}. {}", prompt.line, prompt.detail);
    Prompt { line: format!("{} would {}", moved.name(), hazard.words()), detail, ink: Ink::Warning, ..prompt }
}

struct Prompts<'a> {
    session: &'a Session,
    following: &'a Following,
    wording: Wording,
}

impl Prompts<'_> {
    /// A fight that has just begun keeps the large line, with the question beneath it.
    fn asking(&self, id: QuestionId, question: &Question) -> Prompt {
        let lettered = question.choices.iter().any(|choice| choice.mark.is_some());
        let detail = match question.detail.as_str() {
            "" if lettered => self.wording.pointer.choose(
                "The letters are on the table. You can play on and answer later, or drag the ship.",
                "The letters are on the table. You can play on and answer later.",
            ),
            detail => detail,
        };
        let mut prompt = Prompt::new(&question.line).detail(detail).ink(Ink::Warning);
        if question.topic != Topic::EndTurn {
            prompt = fights::with_fight(prompt, self.session);
        }
        for (index, choice) in question.choices.iter().enumerate() {
            prompt = prompt.answer(&choice.label, PlayIntent::Answer(id, index));
        }
        prompt
    }

    fn checking(&self, check: &TableCheck) -> Prompt {
        let turn = self.session.now();
        let fault = self.following.guide.and_then(|guide| Some((guide, turn.ship(guide.ship)?)));
        let names = || listed(&check.mends.iter().map(|mend| turn.name_of(mend.ship)).collect::<Vec<_>>());
        let mut prompt = match fault {
            None if !check.is_in_view => Prompt::new("Waiting for a still view of the table")
                .detail("Keep hands clear of it. If this is a video, play it or step on."),
            _ if check.shows_only_moves() => {
                let verb = if check.mends.len() == 1 { "seems" } else { "seem" };
                Prompt::new(format!("{} {verb} to have moved in turn {}", names(), turn.number()))
                    .detail("If so, the game goes on from there. If not, put each back in its ring.")
                    .ink(Ink::Accent)
            }
            Some((guide, ship)) => {
                let missing = check.faults().filter(|guide| guide.seen.is_none()).count();
                let (misplaced, strays) = (check.faults().count() - missing, check.strays.len());
                let prompt = self.lead_to(&guide, ship);
                Prompt {
                    detail: format!("{} {missing} missing, {misplaced} misplaced, {strays} stray.", prompt.detail),
                    ..prompt
                }
            }
            None if !check.mends.is_empty() => {
                Prompt::new(format!("The table has {} otherwise than the game", names())).ink(Ink::Accent)
            }
            None if check.strays.is_empty() => Prompt::new("The table matches the game").ink(Ink::Good),
            None => Prompt::new(format!(
                "Every ship is in place, with {}",
                counted(check.strays.len(), "stray piece", "stray pieces")
            ))
            .detail("Strays are crossed out. Pick them up, or leave them."),
        };
        if !check.mends.is_empty() && check.is_in_view {
            prompt = prompt.answer("The table is right", PlayIntent::TableIsRight);
        }
        if !turn.has_game_begun() && check.faults().count() > 2 {
            prompt = prompt.answer("Deploy from the table", PlayIntent::Deploy);
        }
        prompt.answer("Play on", PlayIntent::PlayOn(Vec::new()))
    }

    /// Where a piece goes, and how to get it there.
    fn lead_to(&self, guide: &Guide, ship: &Ship) -> Prompt {
        let (mat, wording) = (&self.session.mat, self.wording);
        let piece =
            if guide.part == Part::Marker { format!("{}’s marker", ship.name()) } else { ship.name().to_owned() };
        let by_tape = match guide.part {
            Part::Marker if ship.has_moved() => {
                format!("By tape: {}.", tape_instruction(ship, &wording.notation(self.session)))
            }
            _ => format!("It goes at {}.", wording.notation(self.session).place(mat.grid.position_at(guide.target))),
        };
        match guide.seen.map(|seen| way_in_words(guide.target - seen, &wording.notation(self.session)) + ".") {
            Some(way) if matches!(self.following.mode, FollowingMode::Playing) => {
                Prompt::new(format!("Shift {piece} into the ring")).detail(format!("{way} {by_tape}"))
            }
            Some(way) => Prompt::new(format!("Shift {piece} into the ring")).detail(way),
            None => Prompt::new(format!("Put {piece} in the ring")).detail(by_tape),
        }
        .ink(Ink::Accent)
    }

    fn playing(&self) -> Prompt {
        let turn = self.session.now();
        let astray = self.following.guide.filter(|guide| !guide.is_in_place());
        let prompt = (self.trouble())
            .or_else(|| self.under_way(self.following.under_way.as_ref()?))
            .or_else(|| astray.and_then(|guide| Some(self.lead_to(&guide, turn.ship(guide.ship)?))))
            .unwrap_or_else(|| self.with_nothing_under_way());
        let has_next_step = self.session.all_have_moved() || !prompt.answers.is_empty();
        let (prompt, has_begun) = (Prompt { has_next_step, ..prompt }, turn.movers().next().is_some());
        let prompt = if has_begun { prompt.answer("End turn", PlayIntent::EndTurn) } else { prompt };
        let prompt = if has_begun || turn.roster().len() > turn.ships().count() {
            prompt.answer("Undo", PlayIntent::Undo)
        } else {
            prompt
        };
        prompt.answer("Check the table", PlayIntent::CheckTable)
    }

    fn with_nothing_under_way(&self) -> Prompt {
        let (session, wreck) = (self.session, self.wreck());
        let is_routine = wreck.is_none() && session.pressing_fights().is_empty();
        let prompt = fights::with_fight(wreck.unwrap_or_else(|| self.between_moves()), session);
        if is_routine && prompt.ink != Ink::Warning {
            whose_go::in_place_of(prompt, session)
        } else {
            whose_go::before(prompt, session)
        }
    }

    /// A ship that has been destroyed on screen, and that still stands on the table.
    fn wreck(&self) -> Option<Prompt> {
        let (ship, rules) = (self.following.wrecks.first()?, self.session.now().rules());
        let has_marker = rules.markers_of(ship.profile.kind) == Markers::Physical && ship.marker() != ship.at();
        let line = format!("Take {}{} off", ship.name(), if has_marker { " and its marker" } else { "" });
        Some(Prompt::new(line).detail("It has left play. You can go on moving meanwhile.").ink(Ink::Accent))
    }

    /// Why no move can be sure just now.
    fn trouble(&self) -> Option<Prompt> {
        let prompt = match &self.following.mismatch {
            Some(warning) => Prompt::new(&warning.line).detail(&warning.detail),
            None if self.following.watch == Watch::Blurred => Prompt::new("The picture is blurred")
                .detail("No move counts as sure until it is sharp. Steady the camera, check its focus, or add light."),
            None if let Watch::PoorColours(fault) = self.following.watch => {
                Prompt::new(fault.what()).detail(fault.advice())
            }
            None => return None,
        };
        Some(prompt.ink(Ink::Warning))
    }

    fn move_of(&self, ship: &Ship) -> String {
        move_in_words(self.session.now(), ship, &self.wording.notation(self.session))
    }

    fn under_way(&self, preview: &Preview) -> Option<Prompt> {
        let turn = self.session.now();
        let ship = turn.ship(preview.ship)?;
        if preview.certainty == Certainty::Doubtful {
            let detail = "The camera is not sure, and the ring is its best guess. Finish the move as you meant to.";
            return Some(Prompt::new(format!("{} may be moving", ship.name())).detail(detail));
        }
        if let Some(refusal) = &preview.refusal {
            return Some(
                Prompt::new(format!("That is out of {}’s reach", ship.name()))
                    .detail(format!(
                        "{} {}",
                        refusal.cause_in(&self.wording.notation(self.session)),
                        refusal.advice().unwrap_or_default()
                    ))
                    .ink(Ink::Warning),
            );
        }
        let unmoved = Ship { start: preview.start, moved: None, ..ship.clone() };
        let ship = Ship { moved: turn.plan(&unmoved, &Order::to(preview.to)).ok(), ..unmoved };
        let (name, tape) = (ship.name(), tape_instruction(&ship, &self.wording.notation(self.session)));
        if turn.rules().markers == Markers::Physical && turn.rules().markers_of(ship.profile.kind) == Markers::Virtual {
            let prompt =
                Prompt::new(format!("{name}: {}", self.move_of(&ship))).detail("Its marker is on screen only.");
            return Some(with_hazard(prompt.ink(Ink::Accent), self.session, &ship));
        }
        let line = match preview.progress {
            Progress::ThrustCounterDown => format!("{name}: {}. Move it on to the counter", self.move_of(&ship)),
            _ => format!("Lay {name}’s new marker in the ring"),
        };
        let prompt = Prompt::new(line).detail(format!("The marker goes {tape}. Then take up the old counters."));
        Some(with_hazard(prompt.ink(Ink::Accent), self.session, &ship))
    }

    fn between_moves(&self) -> Prompt {
        let turn = self.session.now();
        let awaited: Vec<&str> = self.following.awaited.iter().map(|ship| turn.name_of(*ship)).collect();
        let corrected = self.following.corrected.and_then(|ship| turn.ship(ship));
        let Some(ship) = corrected.or(turn.last_moved()) else {
            let how = match turn.rules().markers {
                Markers::Physical => "Lay a thrust counter to see where the new marker goes.",
                Markers::Virtual => "Put it on its marker on screen to coast, or near it to thrust.",
            };
            return Prompt::new(format!("Turn {}: move any ship", turn.number())).detail(how);
        };
        let detail = match (awaited.len(), fights::open_in(turn).len()) {
            (0, _) if turn.rules().order == MoveOrder::Secret => "Fight and fire, then end the turn.".to_owned(),
            (0, 0) => "All have moved. Fire, then just make the first move of the next turn.".to_owned(),
            (0, fights) => {
                format!("All have moved. Settle {}, fire, then just move on.", counted(fights, "fight", "fights"))
            }
            (1..=MOST_NAMES, _) => format!("Still to move: {}.", awaited.join(", ")),
            (count, _) => format!("Still to move: {count} ships, each in a broken ring."),
        };
        let (name, made) = (ship.name(), self.move_of(ship));
        if let Some(doubt) = ship.doubt_in_words() {
            let detail = format!("That is not sure, because {doubt}. {detail}");
            return Prompt::new(format!("{name} seems to have moved: {made}")).detail(detail).ink(Ink::Warning);
        }
        let what = if corrected.is_some() { "’s move is corrected" } else { " has moved" };
        Prompt::new(format!("{name}{what}: {made}")).detail(detail).ink(Ink::Good)
    }
}
