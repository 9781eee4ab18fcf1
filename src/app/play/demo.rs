//! The demo: two turns of a rendered game, built into the program and read by the real detector and follower.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::app::SetupIntent;
use crate::app::{App, Intent, Prompt, Screen};
use crate::engine::{PlayIntent, Session};
use crate::formats::read_scenario;
use crate::geometry::{Mat, TableSize};
use crate::overlay::Ink;
use crate::picture;
use crate::rules::{InHexes, ShipId, SightStatus, Turn};
use crate::runtime::{Source, Task};
use crate::vision::{Setup, Table, calibrate};

const SCENARIO: &[u8] = include_bytes!("../../../assets/demo/scenario.json");
const BARE_MAT: &[u8] = include_bytes!("../../../assets/demo/empty.jpg");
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
        (include_bytes!(concat!("../../../assets/demo/", $file, ".jpg")), $secs, $caption)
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

impl From<DemoIntent> for Intent {
    fn from(intent: DemoIntent) -> Self {
        Self::Demo(intent)
    }
}

pub(in crate::app) struct Demo {
    calibrating: Option<Task<Result<Table>>>,
    /// The table that was in use before, to go back to.
    earlier: Option<Table>,
    running: bool,
    /// The picture on show, and since when.
    shown: Option<(usize, Instant)>,
}

fn demo_table() -> Result<Table> {
    Ok(calibrate(Arc::new(picture::decode(BARE_MAT)?), &Setup { bare: true, ..Setup::new(MAT) })?.table)
}

/// The shooter and the words of the first shot that is blocked.
fn blocked_shot(turn: &Turn) -> Option<(ShipId, String)> {
    let shots = turn.ships().flat_map(|ship| turn.shots_from(ship));
    let shot = shots.into_iter().find(|shot| shot.sight.status == SightStatus::Blocked)?;
    Some((
        shot.from,
        format!("{} at {}: {}", turn.name_of(shot.from), turn.name_of(shot.to), turn.tell_of_shot(&shot, &InHexes)),
    ))
}

impl App {
    pub(in crate::app) fn steer_demo(&mut self, intent: DemoIntent) {
        match (intent, &mut self.demo) {
            (DemoIntent::Start, demo) => {
                let earlier = demo.take().map_or_else(|| self.table.clone(), |demo| demo.earlier);
                let calibrating = Some(Task::spawn("calibration", &self.wake, demo_table));
                self.demo = Some(Demo { calibrating, earlier, running: true, shown: None });
            }
            (DemoIntent::Run(running), Some(demo)) => {
                (demo.running, demo.shown) = (running, demo.shown.map(|(index, _)| (index, Instant::now())));
            }
            (DemoIntent::Run(_), None) => {}
        }
    }

    /// Puts the demo's table and pictures away if `intent` leads elsewhere.
    pub(in crate::app) fn leave_demo_for(&mut self, intent: &Intent) {
        let leaves = matches!(
            intent,
            Intent::Show(Screen::Start | Screen::NewGame)
                | Intent::Open(_)
                | Intent::Setup(_)
                | Intent::UseCamera(_)
                | Intent::UseNetworkCamera(_)
                | Intent::UseSource(_)
                | Intent::Begin(..)
                | Intent::BeginOnTable(..)
                | Intent::Measure(_)
                | Intent::UseLastTable
                | Intent::DropTable
        );
        if let Some(demo) = self.demo.take_if(|_| leaves) {
            self.feed.close();
            self.forget_sightings();
            self.return_to(demo.earlier);
            // What comes next is for a game of the player's own, so the wizard must not come back to this one.
            if matches!(intent, Intent::Setup(_)) && !self.kept {
                self.screen = Screen::Start;
            }
        }
    }

    pub(in crate::app) fn poll_demo(&mut self) {
        let Some(demo) = &mut self.demo else { return };
        if let Some(table) = Task::finish(&mut demo.calibrating) {
            if let Err(error) =
                table.unwrap_or_else(|crashed| Err(crashed.into())).and_then(|table| self.open_demo(table))
            {
                self.demo = None;
                self.notify(Ink::Danger, format!("The demo cannot start: {error:#}"));
            }
            return;
        }
        let Some(index) = self.feed.latest().and_then(|look| look.index).filter(|_| demo.calibrating.is_none()) else {
            return;
        };
        if demo.shown.is_none_or(|(shown, _)| shown != index) {
            demo.shown = Some((index, Instant::now()));
            let blocked = self.session.as_ref().and_then(|session| blocked_shot(session.now()));
            let pointed_out = blocked.filter(|_| matches!(SLIDES.get(index), Some((.., Caption::BlockedShot))));
            self.take_play_intent(PlayIntent::Select(pointed_out.map(|(shooter, _)| shooter)));
        } else if self.demo_waits().is_some_and(|left| left.is_zero())
            && self.picture_of_folder().is_some_and(|(asked, _)| asked == index)
        {
            self.show_picture(index + 1);
        }
    }

    fn open_demo(&mut self, table: Table) -> Result<()> {
        let game = read_scenario(SCENARIO, Some(Mat { size: table.size, grid: table.grid }))?;
        self.feed.close();
        self.forget_sightings();
        self.set_table(Some(table));
        self.play(game, "Demo".to_owned(), false);
        self.use_source(Source::Memory(SLIDES.map(|(picture, ..)| picture).to_vec()));
        Ok(())
    }

    /// How long until the demo wants its next picture, if it is running.
    pub fn demo_waits(&self) -> Option<Duration> {
        let (index, since) = self.demo.as_ref().filter(|demo| demo.running)?.shown?;
        let (_, secs, _) = SLIDES.get(index).filter(|_| index + 1 < SLIDES.len())?;
        Some(Duration::from_secs(*secs).saturating_sub(since.elapsed()))
    }

    pub(in crate::app) fn demo_prompt(&self, session: &Session, in_play: &Prompt) -> Option<Prompt> {
        let demo = self.demo.as_ref()?;
        let (index, turn) = (demo.shown?.0, session.now());
        let result =
            |line: &str, told: Option<String>| told.map(|told| Prompt::new(line).detail(told).ink(Ink::Warning));
        let caption = match SLIDES.get(index)?.2 {
            Caption::Says(line, detail) => Some(Prompt::new(line).detail(detail)),
            Caption::AsInPlay => None,
            Caption::BlockedShot => {
                result("All have moved, and a rock blocks a shot", blocked_shot(turn).map(|(_, told)| told))
            }
            Caption::Assault => result(
                "Two enemies’ paths cross: an assault",
                turn.engagements()
                    .first()
                    .map(|met| turn.tell_of_engagement(met, &self.preferences.wording().notation(session))),
            ),
            Caption::End => {
                let prompt = Prompt::new("Two turns, no tape. Now try your own table").detail(
                    "All it takes is a phone or a webcam, and four printed cards. Or look round this game first.",
                );
                return Some(
                    prompt
                        .answer("Set up my table", SetupIntent::Start)
                        .answer("Start screen", Intent::Show(Screen::Start))
                        .answer("Watch again", DemoIntent::Start),
                );
            }
        };
        let prompt = Prompt { answers: Vec::new(), ..caption.unwrap_or_else(|| in_play.clone()) }
            .answer("Next", Intent::ShowPicture(index + 1));
        Some(prompt.answer(if demo.running { "Pause" } else { "Play" }, DemoIntent::Run(!demo.running)))
    }
}
