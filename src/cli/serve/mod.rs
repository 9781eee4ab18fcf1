//! `driftwink serve`: a game for the players' phones.

mod card_setup;
mod terminal;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result, anyhow, bail};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use self::card_setup::CardSetup;
use self::terminal::Terminal;
use super::hosting::open_game;
use super::output;
use crate::app::Preferences;
use crate::camera::CameraChoice;
use crate::engine::Session;
use crate::files::{self, DataFolder};
use crate::overlay::Ink;
use crate::runtime::{Feed, GameHost, SaveState, TableCamera, Wake};
use crate::sources::Source;
use crate::view::{Notices, Wording};
use crate::web::{Listen, PhoneServer, Phones, PhonesIntent, Role, TableSetup};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario to begin, or a saved game to continue
    #[arg(value_name = "SCENARIO|GAME")]
    game: PathBuf,
    /// The table file [default: the game's own, or one made from the corner cards]
    #[arg(long, value_name = "TABLE")]
    table: Option<PathBuf>,
    /// A webcam's name, or a network camera's address [default: a phone]
    #[arg(long, value_name = "NAME|URL")]
    camera: Option<String>,
    /// One of this computer's addresses, with or without a port. Port 0 is any free one [default: the local network's]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<Listen>,
    /// Print the two addresses as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let table = args.table.as_deref().map(files::read_table).transpose()?;
    let source = args.camera.map(source_named).transpose()?;
    let (sender, wakes) = sync_channel(1);
    let wake: Wake = Arc::new(move || sender.try_send(()).unwrap_or_default());
    let interrupted = Arc::new(AtomicBool::new(false));
    let (for_handler, wake_for_handler) = (interrupted.clone(), wake.clone());
    // It also takes the signals that a shutdown or a closed terminal sends.
    ctrlc::set_handler(move || {
        for_handler.store(true, Ordering::SeqCst);
        wake_for_handler();
    })?;

    let data = DataFolder::locate();
    let _log = crate::runtime::start_log(&data.logs());
    let mut host = GameHost::start(data, wake.clone());
    let (mut camera, mut phones, mut notices) =
        (TableCamera::new(Feed::new(wake)), Phones::default(), Notices::default());
    host.engine.follow(&mut camera.feed);
    let wording = host.saver.preferences::<Preferences>().wording();
    phones.listen = args
        .listen
        .map_or_else(Listen::from_environment, Ok)
        .map_err(|advice| anyhow!("DRIFTWINK_LISTEN: {advice}"))?;
    phones.steer(PhonesIntent::Start, &host, &mut camera.feed);
    if let Some(trouble) = phones.trouble() {
        bail!("{trouble}");
    }
    camera.set_table(table.clone());
    let session = open_game(&args.game, &mut host, &mut camera, wording.units, &mut notices)?;
    if let Some(table) = table {
        host.move_to(&table, &session, wording.units, &mut notices);
        camera.set_table(Some(table));
    }
    if let Some(source) = source {
        camera.open(source);
    }
    let mut served = Served { camera, phones, host, session, wording, notices, card_setup: CardSetup::default() };
    served.host.engine.settle();
    served.poll();
    announce(served.phones.server().context("the server has stopped")?, args.json)?;

    let mut terminal = Terminal::start();
    while !interrupted.load(Ordering::SeqCst) {
        served.poll();
        terminal.tell_news(&mut served.notices, &served.camera.feed, &served.host.saver);
        wakes.recv()?;
    }
    served.stop()
}

/// A game, its camera and its phones. The host saves each move by itself, so polling only tells and sets up.
struct Served {
    camera: TableCamera,
    phones: Phones,
    host: GameHost,
    session: Session,
    wording: Wording,
    notices: Notices,
    card_setup: CardSetup,
}

impl Served {
    fn poll(&mut self) {
        let Self { camera, phones, host, session, wording, notices, card_setup } = self;
        camera.poll(notices);
        host.poll(camera, notices);
        if let Some(announcement) = host.engine.snapshot().and_then(|now| session.catch_up(now)) {
            notices.announce(&announcement, &wording.notation(session));
        }
        if let Some(source) = phones.take_camera_claim(&camera.feed) {
            camera.open(source);
        }
        if let Some(size) = phones.server().and_then(PhoneServer::take_chosen_size) {
            card_setup.use_size(size);
        }
        let mut setup = TableSetup::Done;
        if camera.table().is_none() {
            match card_setup.poll(&camera.feed, session.mat, phones.camera_is_moving(&camera.feed), &host.wake) {
                Ok(table) => {
                    host.move_to(&table, session, wording.units, notices);
                    camera.set_table(Some(table));
                    notices.push(Ink::Good, "The table has been set up from its corner cards.");
                }
                Err(progress) => setup = progress,
            }
        }
        phones.tell(setup, &host.saver.state(), *wording);
    }

    fn stop(mut self) -> Result<()> {
        self.phones.steer(PhonesIntent::Stop, &self.host, &mut self.camera.feed);
        self.camera.feed.settle();
        self.host.engine.settle();
        self.poll();
        self.host.save_turn_picture();
        self.host.saver.flush();
        self.poll();
        let SaveState::Failed(why) = self.host.saver.state() else { return Ok(()) };
        // Closing the game has the saver try the data folder instead, and say what came of that.
        self.host.close();
        self.host.saver.flush();
        self.host.poll(&self.camera, &mut self.notices);
        let rescue = self.notices.take().pop().map(|notice| notice.text).unwrap_or_default();
        bail!("the last changes are not in the game's own file: {why}\n{rescue}")
    }
}

fn source_named(name: String) -> Result<Source> {
    Ok(if crate::sources::CameraUrl::is_meant_by(&name) {
        Source::Network(name.parse().context("--camera")?)
    } else {
        Source::Camera(CameraChoice { name: Some(name), mode: None })
    })
}

fn announce(server: &PhoneServer, as_json: bool) -> Result<()> {
    let (player_url, camera_url) = (server.url(Role::Player), server.url(Role::Camera));
    if as_json {
        return output::print_json(&serde_json::json!({ "player_url": player_url, "camera_url": camera_url }));
    }
    for (title, url) in [("Camera", camera_url), ("Players", player_url)] {
        // Most terminals write light on dark.
        let code = QrCode::new(&url)
            .map_err(anyhow::Error::msg)?
            .render()
            .dark_color(Dense1x2::Light)
            .light_color(Dense1x2::Dark)
            .build();
        output::print(format_args!("{title}: {url}\n{code}\n"))?;
    }
    if server.socket().ip().is_loopback() {
        output::warn("only this computer can reach that address. Join a network, or give --listen another");
    }
    output::note("Each phone warns of the certificate: choose Advanced or Show Details, and go on. Ctrl+C stops.");
    Ok(())
}
