//! All the words and buttons of a screen at once, for one that is drawn far from the game.

use std::sync::Arc;

use serde::Serialize;

use super::button::{Button, ScreenIntent};
use super::card::Card;
use super::fights::FightRow;
use super::firing::Shooter;
use super::notices::{Notice, Notices};
use super::prompts::PromptKind;
use super::record::RecordControls;
use super::roster::RosterRow;
use super::unwatched::Unwatched;
use super::viewer::{Gesture, Viewer};
use super::wording::Remark;
use crate::engine::{Message, PlayIntent};
use crate::overlay::{Ink, Liveries, Livery};
use crate::rules::Step;

/// That is about twenty turns of a large battle. The report has them all.
const MOST_STEPS_SHOWN: usize = 500;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Panel {
    turn: u32,
    /// Each side's name and livery.
    sides: Vec<(String, Livery)>,
    /// The side that this screen plays. A side that another screen holds cannot be had by asking.
    side: Option<String>,
    camera: Option<Remark>,
    line: Remark,
    detail: String,
    answers: Vec<Button>,
    undo: Button,
    redo: Button,
    end_turn: Button,
    finish: Button,
    /// Each with its address, relative to the page.
    links: Vec<(&'static str, &'static str)>,
    /// The label of the button that is most likely to be wanted, if any is.
    main_button: Option<String>,
    /// Each notice, with the button that dismisses it.
    notices: Vec<(Notice, Button)>,
    fights: Vec<FightRow>,
    shooters: Vec<Shooter>,
    ships: Vec<RosterRow>,
    card: Option<Card>,
    /// Whether the player has asked for this card, and has nothing more pressing to read.
    card_is_wanted: bool,
    /// Each turn's number and lines, newest first. It is empty unless it has been asked for.
    history: Vec<(u32, Vec<String>)>,
}

/// What a panel shows that the game itself does not hold.
#[derive(Default)]
pub struct PanelState {
    pub notices: Notices,
    pub unwatched: Option<Unwatched>,
    pub shows_history: bool,
}

impl Viewer<'_> {
    pub fn panel(self, state: &PanelState) -> Panel {
        let (session, turn, prompt) = (self.session, self.session.shown(), self.prompt_if(state.unwatched.as_ref()));
        let (history, liveries) = (&session.history, Liveries::new(turn));
        let side = |name: &str| {
            let ship = turn.participants().iter().find(|ship| ship.profile.side == name)?;
            Some((name.to_owned(), liveries.of(ship)))
        };
        let for_players = |label, intent: PlayIntent, is_possible: bool| {
            self.button(label, intent).enabled(is_possible && self.plays())
        };
        let dismissible =
            |notice: &Notice| (notice.clone(), self.button("Dismiss", ScreenIntent::Dismiss(notice.serial)));
        let message = |message: &Message| {
            let notice = Notice::lasting(message.serial, Ink::Warning, message.phrase.written_in(&self.notation()));
            (notice, self.button("OK", PlayIntent::Seen(message.serial)))
        };
        let unseen = session.messages().find(|message| message.lasts).map(message);
        let is_idle = *self.gesture == Gesture::None && session.mover().is_none() && !session.is_asking();
        let is_routine = is_idle && matches!(prompt.kind, PromptKind::Plain | PromptKind::Following);
        let main_button = match prompt.answers.first() {
            _ if prompt.kind == PromptKind::Finished || session.is_ready() => None,
            _ if is_routine && session.all_have_moved() && session.pressing_fights().is_empty() => Some("End turn"),
            Some(first) if prompt.has_next_step => Some(first.label.as_str()),
            _ => None,
        };
        let has_survivors = turn.ships().any(|ship| self.owns(ship));
        let links =
            [Some(("Open the report", "report.html")), has_survivors.then_some(("Save my survivors", "survivors.csv"))];
        let is_over = prompt.kind == PromptKind::Finished;
        Panel {
            side: session.side().map(str::to_owned),
            finish: for_players("Finish the game", PlayIntent::Finish, !is_over),
            links: links.into_iter().flatten().take(if is_over { 2 } else { 0 }).collect(),
            shooters: self.own_shooters(),
            main_button: main_button.map(str::to_owned),
            card_is_wanted: is_idle && session.selected().is_some()
                || matches!(self.gesture, Gesture::Inspecting(_) | Gesture::Targeting(..)),
            history: if state.shows_history { self.history() } else { Vec::new() },
            turn: turn.number(),
            sides: turn.sides().into_iter().filter_map(side).collect(),
            camera: self.camera(),
            line: Remark::new(prompt.ink, prompt.line),
            detail: prompt.detail,
            answers: prompt.answers.into_iter().map(|answer| self.button(answer.label, answer.intent)).collect(),
            undo: for_players("Undo", PlayIntent::Undo, session.can_undo() && !session.is_asking()),
            redo: for_players("Redo", PlayIntent::Redo, history.cursor() < history.steps().len()),
            // While the session asks whether to end the turn, a second press would count as a yes.
            end_turn: for_players(
                "End turn",
                PlayIntent::EndTurn,
                !session.is_asking() && !session.is_plotting() && !is_over,
            ),
            notices: unseen.into_iter().chain(state.notices.shown().map(dismissible)).collect(),
            fights: self.fights(),
            ships: self.roster(),
            // The prompt gives the shots of a move that is being tried, which the ship's present ones would contradict.
            card: if self.aim().is_some() { None } else { self.card() },
        }
    }

    fn history(self) -> Vec<(u32, Vec<String>)> {
        let (notation, done) = (self.notation(), self.session.history.done());
        let turns = done[done.len().saturating_sub(MOST_STEPS_SHOWN)..].chunk_by(|one, next| one.turn == next.turn);
        let lines = |steps: &[Arc<Step>]| {
            let told = steps.iter().rev().filter(|step| !step.text.is_empty());
            (steps[0].turn, told.map(|step| step.phrase.written_in(&notation)).collect())
        };
        turns.rev().map(lines).collect()
    }
}

impl Panel {
    /// What the button with this key does, if it is on offer. Nothing else that a page sends can reach the game.
    pub fn intent_of(&self, key: &str) -> Option<&ScreenIntent> {
        // Every field is named, so that a new one cannot be added without a thought for its buttons.
        let Self {
            turn: _,
            sides: _,
            camera: _,
            line: _,
            detail: _,
            answers,
            undo,
            redo,
            end_turn,
            side: _,
            finish,
            links: _,
            shooters,
            main_button: _,
            notices,
            fights,
            ships,
            card,
            card_is_wanted: _,
            history: _,
        } = self;
        let mut buttons: Vec<&Button> = answers.iter().chain([undo, redo, end_turn, finish]).collect();
        buttons.extend(notices.iter().map(|(_, dismiss)| dismiss));
        buttons.extend(ships.iter().map(|row| &row.choose));
        buttons.extend(shooters.iter().map(|shooter| &shooter.look));
        for fight in fights {
            buttons.push(&fight.tick);
            buttons.extend(
                fight
                    .ships
                    .iter()
                    .flat_map(|ship| [&ship.damage.less, &ship.damage.more, &ship.damage.typed.set, &ship.destroy]),
            );
        }
        if let Some(card) = card {
            buttons.extend(card.actions.iter().chain(&card.rare_actions).chain(&card.weapons));
            for shot in &card.shots {
                buttons.extend(
                    [&shot.point].into_iter().chain(&shot.declare).chain(shot.fire.iter().map(|fire| &fire.set)),
                );
            }
            if let Some(RecordControls { damage, fired, note }) = &card.record {
                buttons.extend([&damage.less, &damage.more, &damage.typed.set, fired, &note.set]);
            }
        }
        buttons.into_iter().find(|button| button.has_key(key))?.intent()
    }
}
