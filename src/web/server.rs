//! The running server, as the app sees it.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::oneshot;

use super::access::{Access, Role};
use super::addresses::Listen;
use super::camera::link::{CameraClaim, TableSetup};
use super::codes::Codes;
use super::limits::Limits;
use super::shared::Shared;
use super::{certificate, listener, routes};
use crate::geometry::TableSize;
use crate::runtime::{Feed, GameHost};
use crate::sources::{FeedState, Source};
use crate::threads::Joined;
use crate::view::Wording;

const LOOK_FOR_SILENCE_EVERY: Duration = Duration::from_millis(250);
/// For laying out and for pictures. Each thread keeps memory of its own.
const MOST_WORKERS: usize = 6;

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error("that address cannot be listened on ({0}). Choose another of this computer's addresses, or another port")]
    Listen(io::Error),
    #[error("the certificate for phones cannot be made: {0:#}")]
    Certificate(anyhow::Error),
    #[error("the system gives no random numbers to make codes from ({0})")]
    Random(getrandom::Error),
    #[error("the change of who may connect cannot be saved, so a restart would undo it: {0:#}")]
    CodesNotKept(anyhow::Error),
}

/// A phone that is connected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connected {
    pub address: IpAddr,
    pub device: &'static str,
    pub role: Role,
    /// The side that a screen plays, unless it only watches.
    pub side: Option<String>,
}

/// Dropping it closes the port and every connection.
pub struct PhoneServer {
    shared: Arc<Shared>,
    socket: SocketAddr,
    codes_file: PathBuf,
    /// Dropping this ends the thread, so it comes first.
    _stop: oneshot::Sender<()>,
    _thread: Joined,
}

impl PhoneServer {
    /// The host's `wake` is called whenever there is news for the app.
    pub fn start(listen: Listen, limits: Limits, host: &GameHost, feed: &mut Feed) -> Result<Self, ServeError> {
        let (port, socket) = listen.bind().map_err(ServeError::Listen)?;
        log::info!("listening for phones on {socket}");
        let (certificate, codes_file) = (host.saver.data().phone_certificate(), host.saver.data().phone_codes());
        let tls = certificate::tls_for(socket.ip(), &certificate).map_err(ServeError::Certificate)?;
        let access = Access::new(Codes::kept_or_new(&codes_file).map_err(ServeError::Random)?);
        let shared = Arc::new(Shared::new(access, host, limits));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime
            .enable_all()
            .thread_name("phones' work")
            .max_blocking_threads(MOST_WORKERS)
            .build()
            .map_err(ServeError::Listen)?;
        let port = {
            let _inside = runtime.enter();
            port.set_nonblocking(true).and_then(|()| tokio::net::TcpListener::from_std(port))
        };
        let accepting =
            listener::accept(port.map_err(ServeError::Listen)?, tls.into(), routes::routes(shared.clone()), limits);
        observe(&shared, feed);
        let ((stop, stopped), silences) = (oneshot::channel(), notice_silences(shared.clone()));
        let thread = Joined::spawn("phones", move || {
            runtime.block_on(async {
                tokio::select! {
                    () = accepting => {}
                    () = silences => {}
                    _ = stopped => {}
                }
            });
            runtime.shutdown_background();
        });
        Ok(Self { shared, socket, codes_file, _stop: stop, _thread: thread })
    }

    pub fn socket(&self) -> SocketAddr {
        self.socket
    }

    /// What a QR code holds.
    pub fn url(&self, role: Role) -> String {
        format!("https://{}/{}/", self.socket, self.shared.access().token(role))
    }

    pub fn connected(&self) -> Vec<Connected> {
        let camera = self.shared.camera().holder().map(|visitor| (visitor.clone(), None));
        let screens = self.shared.screens().visitors();
        let phones = camera.into_iter().chain(screens);
        phones.map(|(by, side)| Connected { address: by.address, device: by.device, role: by.role, side }).collect()
    }

    /// Refuses this address until there are new codes.
    pub fn turn_away(&self, address: IpAddr) -> Result<(), ServeError> {
        self.shared.access().codes.turned_away.insert(address);
        self.drop_phones(|each| each == address);
        self.keep_codes()
    }

    /// Revokes both codes, and so sends every phone away.
    pub fn renew_codes(&self) -> Result<(), ServeError> {
        self.shared.access().codes = Codes::new().map_err(ServeError::Random)?;
        self.drop_phones(|_| true);
        self.keep_codes()
    }

    /// Where a phone's frames and photographs come out.
    pub fn source(&self) -> Source {
        Source::Pushed(self.shared.camera().frames().clone())
    }

    /// How a phone has asked to be the camera since this was last called, if one has.
    pub(super) fn take_camera_claim(&self) -> Option<CameraClaim> {
        self.shared.camera().take_claim()
    }

    /// The size that a player has said the table is since this was last called, if one has.
    pub fn take_chosen_size(&self) -> Option<TableSize> {
        self.shared.camera().chosen_size.take()
    }

    /// Whether the phone that is the camera says that its picture is changing.
    pub fn camera_is_moving(&self) -> bool {
        self.shared.camera().is_moving()
    }

    pub fn set_wording(&self, wording: Wording) {
        if std::mem::replace(&mut *self.shared.wording(), wording) != wording {
            self.shared.note_change();
        }
    }

    pub fn set_table_setup(&self, setup: TableSetup) {
        if std::mem::replace(&mut self.shared.camera().setup, setup.clone()) != setup {
            self.shared.note_change();
        }
    }

    pub fn set_unsaved(&self, is_unsaved: bool) {
        if self.shared.is_unsaved.swap(is_unsaved, Ordering::Relaxed) != is_unsaved {
            self.shared.note_change();
        }
    }

    fn keep_codes(&self) -> Result<(), ServeError> {
        self.shared.access().codes.keep(&self.codes_file).map_err(ServeError::CodesNotKept)
    }

    fn drop_phones(&self, is_meant: impl Fn(IpAddr) -> bool) {
        self.shared.screens().remove(&is_meant);
        self.shared.camera().remove(&is_meant);
        self.shared.note_change();
    }
}

/// The engine and the feed outlive the server, so they hold it only weakly.
fn observe(shared: &Arc<Shared>, feed: &mut Feed) {
    let [for_engine, for_looks, for_states]: [Weak<Shared>; 3] = std::array::from_fn(|_| Arc::downgrade(shared));
    shared.engine.subscribe(Arc::new(move || {
        if let Some(shared) = for_engine.upgrade() {
            shared.note_change();
        }
    }));
    shared.pictures.take_look(feed.latest());
    feed.observe(move |look| {
        if let Some(shared) = for_looks.upgrade()
            && (shared.pictures.take_look(Some(look)) || look.index.is_some())
        {
            shared.note_change();
        }
    });
    feed.observe_state(move |state| {
        let Some(shared) = for_states.upgrade() else { return };
        let trouble = if let FeedState::Trouble(why) = state { Some(why.clone()) } else { None };
        let is_news = std::mem::replace(&mut shared.camera().trouble, trouble.clone()) != trouble;
        let has_no_source = matches!(state, FeedState::Off | FeedState::Starting);
        if has_no_source {
            shared.pictures.take_look(None);
        }
        if is_news || has_no_source {
            shared.note_change();
        }
    });
}

async fn notice_silences(shared: Arc<Shared>) {
    loop {
        tokio::time::sleep(LOOK_FOR_SILENCE_EVERY).await;
        let screen_left = shared.screens().remove_silent(shared.limits.screen_silence);
        let camera_left = shared.camera().notice_silence(shared.limits.camera_silence);
        if screen_left || camera_left {
            (shared.wake)();
        }
    }
}
