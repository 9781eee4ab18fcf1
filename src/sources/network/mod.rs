//! Cameras on the network, each read on a thread that connects again after any fault.

mod mjpeg;
mod rtsp;
mod trouble;
mod url;

use std::thread;

pub use url::{CameraUrl, UrlError};

use self::trouble::NetworkTrouble;
use self::url::Protocol;
use super::interface::{FeedState, FrameSource, Next, Notify};
use super::pushed::{FrameSender, Pushed};
use crate::camera::Patience;
use crate::threads;

/// Its thread ends at the next frame or fault after this is dropped.
pub(super) struct NetworkCamera(Pushed);

impl NetworkCamera {
    pub fn open(url: CameraUrl, patience: Patience, notify: Notify) -> Self {
        let sender = FrameSender::new(&url.to_string());
        let camera = Self(Pushed::open(sender.clone(), notify));
        threads::spawn("network camera", move || {
            log::info!("trying the network camera at {url}");
            let mut logged = String::new();
            while sender.is_open() {
                let stream = || match url.protocol() {
                    Protocol::Http => mjpeg::stream(&url, patience, &sender),
                    Protocol::Rtsp => rtsp::stream(&url, patience, &sender),
                };
                let panicked = || NetworkTrouble::Failed("a fault in Driftwink".into());
                if let Err(trouble) = threads::guarded(stream).unwrap_or_else(|_| Err(panicked())) {
                    let told = format!("{url}: {trouble}");
                    sender.send_fault(&told);
                    if told != logged {
                        log::info!("{told}");
                        logged = told;
                    }
                    thread::sleep(patience.retry);
                }
            }
        });
        camera
    }
}

impl FrameSource for NetworkCamera {
    fn next(&mut self, from_secs: f64) -> Next {
        self.0.next(from_secs)
    }

    fn state(&self) -> FeedState {
        self.0.state()
    }
}
