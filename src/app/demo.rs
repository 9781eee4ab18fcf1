//! The demo: two turns of a rendered game, built into the program and read by the real detector and follower.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::engine::{PlayIntent, Session};
use crate::formats::{Match, read_scenario};
use crate::geometry::TableSize;
use crate::overlay::Ink;
use crate::picture;
use crate::rules::{Notation, ShipId, SightStatus, Turn};
use crate::runtime::{Source, TableCamera};
use crate::view::{Prompt, Wording};
use crate::vision::{Setup, Table, calibrate};

const SCENARIO: &[u8] = include_bytes!("../../assets/demo/scenario.json");
const BARE_MAT: &[u8] = include_bytes!("../../assets/demo/empty.jpg");
const MAT: TableSize = TableSize::new(1220.0, 915.0);

/// What the line says of a picture. Results are never written here: they come from the game as it was read.
#[derive(Clone, Copy)]
enum Caption {
    Says(&'static str, &'static str),
    /// Whatever the line would say in a real game.
    AsInPlay,
    BlockedShot,
    Assault,
    End,
}

macro_rules! slide {
    ($file:literal, $secs:literal, $caption:expr) => {
        (include_bytes!(concat!("../../assets/demo/", $file, ".jpg")), $secs, $caption)
    };
}

/// Each picture, how many seconds it stays, and its caption.
const SLIDES: [(&[u8], u64, Caption); 17] = {
    use Caption::{AsInPlay, Assault, BlockedShot, End, Says};
    [
        slide!(
            "turn-1/1",
            7,
            Says(
                "Six ships, each with a counter ahead of it",
                "That is its drift marker: where it will be next turn unless it thrusts."
            )
        ),
        slide!(
            "turn-1/2",
            7,
            Says(
                "B1 lays a thrust counter beside its marker",
                "The ring shows at once where the new marker goes. Nobody reaches for a tape."
            )
        ),
        slide!("turn-1/3", 5, Says("The ship goes on to the thrust counter", "The ring stays, to lead the hand.")),
        slide!(
            "turn-1/4",
            6,
            Says(
                "The new marker is down, so the move is read",
                "A tick, a new speed, and nobody has touched the computer."
            )
        ),
        slide!("turn-1/5", 5, Says("An arm changes nothing", "What is hidden is never taken for gone.")),
        slide!(
            "turn-1/6",
            5,
            Says(
                "Practised players move in one reach",
                "The camera sees only that B3 and its marker lie somewhere new."
            )
        ),
        slide!("turn-1/7", 3, AsInPlay),
        slide!("turn-1/8", 3, AsInPlay),
        slide!("turn-1/9", 3, AsInPlay),
        slide!("turn-1/10", 8, BlockedShot),
        slide!("turn-2/1", 4, AsInPlay),
        slide!("turn-2/2", 5, Says("A ship’s second move begins the next turn", "There is no button to press.")),
        slide!("turn-2/3", 3, AsInPlay),
        slide!("turn-2/4", 3, AsInPlay),
        slide!("turn-2/5", 3, AsInPlay),
        slide!("turn-2/6", 8, Assault),
        slide!("turn-2/7", 0, End),
    ]
};

#[derive(Clone, Copy, Debug)]
pub enum DemoIntent {
    Start,
    /// Whether the pictures go on by themselves.
    Run(bool),
}

/// The shooter and the words of the first shot that is blocked.
fn blocked_shot(turn: &Turn, notation: &dyn Notation) -> Option<(ShipId, String)> {
    let shots = turn.ships().flat_map(|ship| turn.shots_from(ship));
    let shot = shots.into_iter().find(|shot| shot.sight.status == SightStatus::Blocked)?;
    Some((
        shot.from,
        format!("{} at {}: {}", turn.name_of(shot.from), turn.name_of(shot.to), turn.tell_of_shot(&shot, notation)),
    ))
}

/// The demo's table and its game. Calibrating takes a moment, so this belongs in a task.
pub(super) fn load() -> Result<(Table, Match)> {
    let table = calibrate(Arc::new(picture::decode(BARE_MAT)?), &Setup { bare: true, ..Setup::new(MAT) })?.table;
    let game = read_scenario(SCENARIO, Some(table.mat()))?;
    Ok((table, game))
}

pub(super) fn pictures() -> Source {
    Source::Memory(SLIDES.map(|(picture, ..)| picture).to_vec())
}

pub struct Demo {
    /// The table that was in use before, to go back to.
    pub(super) earlier_table: Option<Table>,
    pub(super) is_running: bool,
    /// The picture on show, and since when.
    shown: Option<(usize, Instant)>,
}

impl Demo {
    pub(super) fn new(earlier_table: Option<Table>) -> Self {
        Self { earlier_table, is_running: true, shown: None }
    }

    pub(super) fn run(&mut self, is_running: bool) {
        self.is_running = is_running;
        self.shown = self.shown.map(|(index, _)| (index, Instant::now()));
    }

    /// How long until it wants its next picture, if it is running.
    pub fn waits(&self) -> Option<Duration> {
        let (index, since) = self.shown?;
        let stay = Duration::from_secs(SLIDES.get(index)?.1);
        (self.is_running && self.next_picture().is_some()).then(|| stay.saturating_sub(since.elapsed()))
    }

    /// `None` at the last picture, and before the first.
    pub(super) fn next_picture(&self) -> Option<usize> {
        Some(self.shown?.0 + 1).filter(|next| *next < SLIDES.len())
    }

    /// Goes on to the next picture when that is due. Returns the selection that a new picture calls for.
    pub(super) fn poll(&mut self, camera: &mut TableCamera, session: &Session, wording: Wording) -> Option<PlayIntent> {
        let index = camera.feed.latest()?.index?;
        if self.shown.is_none_or(|(shown, _)| shown != index) {
            self.shown = Some((index, Instant::now()));
            let pointed_out = match SLIDES.get(index) {
                Some((.., Caption::BlockedShot)) => blocked_shot(session.now(), &wording.notation(session)),
                _ => None,
            };
            return Some(PlayIntent::Select(pointed_out.map(|(shooter, _)| shooter)));
        }
        if self.waits().is_some_and(|left| left.is_zero())
            && camera.picture_of_folder().is_some_and(|(asked, _)| asked == index)
        {
            camera.show_picture(index + 1);
        }
        None
    }

    /// What the large line says of the picture on show, given what it would say in a real game. It has no answers.
    pub(super) fn caption<Intent: Clone>(
        &self,
        in_play: &Prompt<Intent>,
        session: &Session,
        wording: Wording,
    ) -> Option<Prompt<Intent>> {
        let (turn, notation) = (session.now(), &wording.notation(session));
        let result = |line: &str, told: String| Prompt::new(line).detail(told).ink(Ink::Warning);
        let caption =
            match SLIDES.get(self.shown?.0)?.2 {
                Caption::Says(line, detail) => Some(Prompt::new(line).detail(detail)),
                Caption::AsInPlay => None,
                Caption::BlockedShot => blocked_shot(turn, notation)
                    .map(|(_, told)| result("All have moved, and a rock blocks a shot", told)),
                Caption::Assault => turn
                    .engagements()
                    .first()
                    .map(|met| result("Two enemies’ paths cross: an assault", turn.tell_of_engagement(met, notation))),
                Caption::End => Some(Prompt::new("Two turns, no tape. Now try your own table").detail(
                    "All it takes is a phone or a webcam, and four printed cards. Or look round this game first.",
                )),
            };
        Some(caption.unwrap_or_else(|| Prompt { answers: Vec::new(), ..in_play.clone() }))
    }
}
