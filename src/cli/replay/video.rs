//! Following a video as a live camera is followed, with nobody at the table's screen.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use serde::Serialize;

use super::step;
use crate::cli::output;
use crate::engine::{Effect, Engine, Event, FollowingMode, GameIntent, Request};
use crate::follow::Topic;
use crate::formats::Report;
use crate::runtime::{VideoLooks, event_of};
use crate::sighting::Footing;
use crate::vision::Table;

#[derive(Serialize)]
struct VideoReport<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    #[serde(flatten)]
    transcript: &'a Transcript,
}

/// What the players would have been told, in seconds of video.
#[derive(Default, Serialize)]
struct Transcript {
    readings: Vec<MoveRead>,
    questions: Vec<Asked>,
}

#[derive(Serialize)]
struct MoveRead {
    secs: f64,
    turn: u32,
    ship: String,
}

#[derive(Serialize)]
struct Asked {
    secs: f64,
    text: String,
}

pub(super) fn replay(mut engine: Engine, table: Table, video: &Path, json: bool) -> Result<()> {
    let (mut transcript, mut secs, mut table_seen) = (Transcript::default(), 0.0, false);
    for look in VideoLooks::open(video, table)? {
        let look = look?;
        secs = look.time_secs;
        table_seen |= look.sighting.as_ref().is_some_and(|sighting| sighting.footing != Footing::Lost);
        transcript.take(&mut engine, event_of(&look), secs)?;
        if let Some(intent) = unattended_answer(&engine) {
            let request = Request::new(engine.snapshot().revision, intent);
            transcript.take(&mut engine, Event::Request(request), secs)?;
        }
    }
    if !table_seen {
        bail!("{}: no frame shows the table. Check that the table file is the right one", video.display());
    }
    if engine.game().now().movers().next().is_some() {
        transcript.take(&mut engine, Event::TurnOver, secs)?;
    }
    if transcript.readings.is_empty() {
        output::warn(crate::view::NO_MOVE_IN_VIDEO);
    }
    let report = Report::of(engine.game(), &engine.snapshot().mat).with_edges(true);
    if json {
        return output::print_unchecked(|out| {
            Ok(serde_json::to_writer(out, &VideoReport { report, transcript: &transcript })?)
        });
    }
    output::print_unchecked(|out| {
        write!(out, "{report}")?;
        transcript.questions.iter().try_for_each(|asked| write!(out, "\nAsked at {:.1} s: {}", asked.secs, asked.text))
    })
}

/// Only what would hold the game up for ever is answered: the end of a turn is accepted, and so is the table.
fn unattended_answer(engine: &Engine) -> Option<GameIntent> {
    let following = engine.snapshot().following.as_ref()?;
    match (&following.mode, &following.question) {
        (FollowingMode::Checking(_), _) => Some(GameIntent::TableIsRight),
        (_, Some((id, asked))) if asked.topic == Topic::EndTurn => {
            Some(GameIntent::Answer { question: *id, choice: 0 })
        }
        _ => None,
    }
}

impl Transcript {
    fn take(&mut self, engine: &mut Engine, event: Event, secs: f64) -> Result<()> {
        let secs = (secs * 1e3).round() / 1e3;
        for effect in step(engine, event)? {
            match effect {
                Effect::Read { turn, ship } => {
                    let ship = engine.game().turn(turn).map_or("", |turn| turn.name_of(ship)).to_owned();
                    self.readings.push(MoveRead { secs, turn, ship });
                }
                Effect::Asked(text) | Effect::Warned(text) => self.questions.push(Asked { secs, text }),
                Effect::HistoryChanged | Effect::Rejected(_) => {}
            }
        }
        Ok(())
    }
}
