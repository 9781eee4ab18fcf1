//! `driftwink serve`: a game for the players' phones. It is the window's app, with no window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result, anyhow, bail};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::output;
use crate::app::{App, Intent, PhonesIntent, Preferences, Screen};
use crate::camera::CameraChoice;
use crate::files::{self, DataFolder};
use crate::overlay::Ink;
use crate::runtime::{SaveState, Wake};
use crate::sources::{FeedState, Source};
use crate::web::{Listen, PhoneServer, Role};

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
    let camera = args.camera.map(source_named).transpose()?;
    let (sender, wakes) = sync_channel(1);
    let wake: Wake = Arc::new(move || sender.try_send(()).unwrap_or_default());
    let interrupted = Arc::new(AtomicBool::new(false));
    let (for_handler, wake_for_handler) = (interrupted.clone(), wake.clone());
    ctrlc::set_handler(move || {
        for_handler.store(true, Ordering::SeqCst);
        wake_for_handler();
    })?;

    let mut app = App::new(DataFolder::locate(), wake);
    // The camera that the window used last is not opened unasked.
    app.preferences =
        Preferences { units: app.preferences.units, places: app.preferences.places, ..Preferences::default() };
    app.phones.listen = args
        .listen
        .map_or_else(Listen::from_environment, Ok)
        .map_err(|advice| anyhow!("DRIFTWINK_LISTEN: {advice}"))?;
    app.phones.set_up_from_cards();
    app.apply(PhonesIntent::Start.into());
    if let Some(trouble) = app.phones.trouble() {
        bail!("{trouble}");
    }
    app.set_table(table.clone());
    open_game(&mut app, &args.game, &wakes)?;
    if let Some(table) = table {
        app.use_table(table);
    }
    if let Some(camera) = camera {
        app.feed.open(camera);
    }
    app.settle();
    announce(app.phones.server().context("the server has stopped")?, args.json)?;

    let mut told = Told::default();
    while !interrupted.load(Ordering::SeqCst) {
        app.poll();
        told.tell_news(&mut app);
        wakes.recv()?;
    }
    app.apply(PhonesIntent::Stop.into());
    app.settle();
    app.saver.flush();
    app.poll();
    match app.saver.state() {
        SaveState::Failed(why) => bail!("the last changes are not saved: {why}"),
        _ => Ok(()),
    }
}

fn source_named(name: String) -> Result<Source> {
    Ok(if name.contains("://") {
        Source::Network(name.parse().context("--camera")?)
    } else {
        Source::Camera(CameraChoice { name: Some(name), mode: None })
    })
}

fn open_game(app: &mut App, path: &Path, wakes: &Receiver<()>) -> Result<()> {
    app.apply(Intent::Open(vec![path.to_owned()]));
    loop {
        app.poll();
        match (&app.session, app.notices.shown().next(), &app.offer) {
            (Some(_), ..) => return Ok(()),
            (_, Some(notice), _) => bail!("{}", notice.text),
            (_, _, Some(offer)) => bail!("{}\nThe window offers that when it opens the game.", offer.text),
            _ if app.screen != Screen::Start => {
                bail!("{}: this is neither a scenario nor a saved game", path.display())
            }
            _ => wakes.recv()?,
        }
    }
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

/// What has been said already, of things that last.
#[derive(Default)]
struct Told {
    camera_trouble: Option<String>,
    save_trouble: Option<String>,
    saved_as: Option<PathBuf>,
}

impl Told {
    fn tell_news(&mut self, app: &mut App) {
        for notice in app.notices.take() {
            match notice.ink {
                Ink::Warning | Ink::Danger => output::warn(notice.text),
                _ => output::note(notice.text),
            }
        }
        let camera_trouble = if let FeedState::Trouble(why) = app.feed.state() { Some(why.clone()) } else { None };
        let save_trouble = if let SaveState::Failed(why) = app.saver.state() { Some(why) } else { None };
        for (told, now) in [(&mut self.camera_trouble, camera_trouble), (&mut self.save_trouble, save_trouble)] {
            if let Some(why) = changed(told, now) {
                output::warn(why);
            }
        }
        if let Some(path) = changed(&mut self.saved_as, app.saver.path().map(Path::to_owned)) {
            output::note(format_args!("The game is saved as it is played, in {}", path.display()));
        }
    }
}

fn changed<T: PartialEq>(told: &mut Option<T>, now: Option<T>) -> Option<&T> {
    let before = std::mem::replace(told, now);
    told.as_ref().filter(|now| before.as_ref() != Some(now))
}
