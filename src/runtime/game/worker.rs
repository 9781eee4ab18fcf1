//! The engine's thread.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use super::looks::{GivenTurns, event_of};
use super::recorder::Recorder;
use super::recording_writer::RecordingWriter;
use crate::engine::{CameraState, Effect, Engine, Event, Rejection, Request, Snapshot, journal};
use crate::overlay::Ink;
use crate::runtime::Wake;
use crate::runtime::feed::Look;

/// A problem report holds the events of this long, and no more of them than a live camera sends meanwhile.
const RECENT: Duration = Duration::from_secs(60);
const MOST_RECENT_EVENTS: usize = 2000;

pub(super) enum Message {
    Game(Option<Box<Engine>>),
    Event(Event),
    Look(Box<Look>),
    Request(Request, Box<dyn FnOnce(Result<(), Rejection>) + Send>),
    Record(Option<RecordingWriter>),
    RecentEvents(Box<dyn FnOnce(Vec<u8>) + Send>),
    Settle(Sender<()>),
    Stop,
}

/// The newest snapshot, and who wants to hear of the next.
#[derive(Default)]
pub(super) struct Published(Mutex<Latest>);

#[derive(Default)]
struct Latest {
    snapshot: Option<Snapshot>,
    /// The first revision of the game in play. A snapshot from before it is of a game that has been closed.
    first_revision: u64,
    subscribers: Vec<Wake>,
}

impl Published {
    /// Withdraws the snapshot, and returns the first revision of the next game.
    pub fn next_game(&self) -> u64 {
        let mut latest = self.latest();
        latest.first_revision += Snapshot::REVISIONS_A_GAME;
        latest.snapshot = None;
        let first_revision = latest.first_revision;
        wake_all(latest);
        first_revision
    }

    pub fn publish(&self, snapshot: &Snapshot) {
        let mut latest = self.latest();
        if snapshot.revision >= latest.first_revision && latest.snapshot.as_ref() != Some(snapshot) {
            latest.snapshot = Some(snapshot.clone());
            wake_all(latest);
        }
    }

    pub fn snapshot(&self) -> Option<Snapshot> {
        self.latest().snapshot.clone()
    }

    pub fn subscribe(&self, wake: Wake) {
        self.latest().subscribers.push(wake);
    }

    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.0.lock()
    }
}

/// Lets go of the lock first, so that a subscriber may ask for the snapshot.
fn wake_all(latest: MutexGuard<Latest>) {
    let subscribers = latest.subscribers.clone();
    drop(latest);
    subscribers.iter().for_each(|wake| wake());
}

pub(super) struct EngineLoop {
    published: Arc<Published>,
    engine: Option<Box<Engine>>,
    recorder: Option<Recorder>,
    given_turns: GivenTurns,
    recent: VecDeque<(Instant, Event)>,
    /// What a new engine must be told of the world, since a still table sends nothing more.
    put_aside: bool,
    camera: CameraState,
    last_sighting: Option<Event>,
    last_look: Option<Look>,
}

impl EngineLoop {
    pub fn new(published: Arc<Published>) -> Self {
        Self {
            published,
            engine: None,
            recorder: None,
            given_turns: GivenTurns::default(),
            recent: VecDeque::new(),
            put_aside: false,
            camera: CameraState::Off,
            last_sighting: None,
            last_look: None,
        }
    }

    pub fn run(mut self, queue: &Receiver<Message>) {
        for message in queue.iter().take_while(|message| !matches!(message, Message::Stop)) {
            if catch_unwind(AssertUnwindSafe(|| self.take(message))).is_err() {
                self.recover();
            }
        }
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Game(engine) => {
                (self.engine, self.recorder, self.given_turns) = (engine, None, GivenTurns::default());
                self.introduce_the_table();
            }
            Message::Event(event) => drop(self.step(event)),
            Message::Look(look) => self.take_look(*look),
            Message::Request(request, reply) => reply(self.step(Event::Request(request))),
            Message::Record(None) => self.recorder = None,
            Message::Record(Some(writer)) => self.start_recording(writer),
            Message::RecentEvents(reply) => {
                self.forget_old_events();
                reply(self.recent.iter().flat_map(|(_, event)| journal::event_line(event.clone())).collect());
            }
            Message::Settle(done) => drop(done),
            Message::Stop => {}
        }
    }

    fn take_look(&mut self, look: Look) {
        let event = event_of(&look);
        if look.sighting.is_some() {
            if let Some(folder) = look.turn
                && !self.put_aside
            {
                let ending = self.engine.as_ref().and_then(|engine| self.given_turns.reach(folder, engine.game()));
                if let Some(ending) = ending {
                    self.step(ending).ok();
                }
            }
            if let Some(recorder) = &mut self.recorder
                && !self.put_aside
            {
                recorder.note_look(&look);
            }
            self.last_look = Some(look);
        }
        self.step(event).ok();
    }

    fn step(&mut self, event: Event) -> Result<(), Rejection> {
        self.remember(&event);
        let engine = self.engine.as_mut().ok_or(Rejection::Stale)?;
        if let Some(recorder) = &self.recorder {
            recorder.note_event(&event);
        }
        let effects = engine.step(event);
        if let Some(recorder) = &mut self.recorder
            && effects.contains(&Effect::HistoryChanged)
        {
            recorder.note_change(&engine.snapshot().history);
        }
        self.published.publish(engine.snapshot());
        effects.iter().for_each(|effect| log::info!("revision {}: {effect:?}", engine.snapshot().revision));
        let rejection = effects.into_iter().find_map(|effect| match effect {
            Effect::Rejected(rejection) => Some(rejection),
            _ => None,
        });
        rejection.map_or(Ok(()), Err)
    }

    fn remember(&mut self, event: &Event) {
        match event {
            Event::Sighting { .. } => (self.last_sighting, self.camera) = (Some(event.clone()), CameraState::Working),
            Event::PutAside(aside) => self.put_aside = *aside,
            Event::Camera(CameraState::Off) => {
                (self.camera, self.last_sighting, self.last_look) = (CameraState::Off, None, None);
                self.given_turns = GivenTurns::default();
            }
            Event::Camera(state) => self.camera = *state,
            _ => {}
        }
        self.recent.push_back((Instant::now(), event.clone()));
        self.forget_old_events();
    }

    fn forget_old_events(&mut self) {
        let expired = self.recent.partition_point(|(when, _)| when.elapsed() > RECENT);
        self.recent.drain(..expired.max(self.recent.len().saturating_sub(MOST_RECENT_EVENTS)));
    }

    /// What an engine that has seen nothing must be told of the table.
    fn introduction(&self) -> impl Iterator<Item = Event> + use<> {
        [Some(Event::PutAside(self.put_aside)), self.last_sighting.clone(), Some(Event::Camera(self.camera))]
            .into_iter()
            .flatten()
    }

    fn introduce_the_table(&mut self) {
        for event in self.introduction() {
            self.step(event).ok();
        }
    }

    /// The follower goes on undisturbed. The journal begins with what another would need to follow the game again.
    fn start_recording(&mut self, writer: RecordingWriter) {
        let Some(engine) = &self.engine else { return };
        let recorder = Recorder::new(writer, engine.snapshot(), self.last_look.as_ref());
        self.introduction().for_each(|event| recorder.note_event(&event));
        self.recorder = Some(recorder);
    }

    /// Goes on from the game as the players last saw it. Dying in silence would leave them trusting a dead camera.
    fn recover(&mut self) {
        (self.recorder, self.last_sighting) = (None, None);
        let Some((engine, seen)) = self.engine.as_mut().zip(self.published.snapshot()) else { return };
        if seen.game_number() == engine.snapshot().game_number() {
            **engine = engine.successor(&seen);
            engine.announce(
                Ink::Danger,
                "The last action failed, through a fault in Driftwink. The game goes on as shown.",
            );
            self.published.publish(engine.snapshot());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;
    use crate::engine::GameIntent;
    use crate::geometry::Mat;
    use crate::rules::{Command, History, Scenario};

    #[test]
    fn after_a_panic_the_players_are_told_and_the_game_goes_on() {
        let published = Arc::new(Published::default());
        let revision = published.next_game();
        let engine = Engine::new(History::new(Scenario::default()).unwrap(), Mat::default(), revision);
        let end_turn = Request::new(revision, GameIntent::Commands(vec![Command::EndTurn]));
        let (messages, queue) = channel();
        messages.send(Message::Game(Some(Box::new(engine)))).unwrap();
        messages.send(Message::Request(end_turn, Box::new(|_| panic!("a fault")))).unwrap();
        messages.send(Message::Event(Event::Mat { size: Mat::default().size, grid: Mat::default().grid })).unwrap();
        drop(messages);
        EngineLoop::new(published.clone()).run(&queue);
        let snapshot = published.snapshot().unwrap();
        assert_eq!(snapshot.history.game().now().number(), 2);
        assert!(snapshot.announcement.unwrap().text.contains("a fault in Driftwink"));
    }
}
