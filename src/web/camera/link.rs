//! Which phone is the camera, and the source that its pictures go into.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::geometry::TableSize;
use crate::picture::{Encoding, Frame};
use crate::sources::FrameSender;
use crate::text::sentence;
use crate::view::Unwatched;
use crate::vision::Aim;
use crate::web::access::Visitor;
use crate::web::message::PageId;

/// The app has this long to open the source, before a phone is told that it is not in use.
const TIME_TO_OPEN: Duration = Duration::from_secs(5);
const AIM_EVERY: Duration = Duration::from_millis(600);

/// How far the app has got with finding the table in the pictures.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum TableSetup {
    Done,
    /// That is done at the computer.
    #[default]
    InWindow,
    /// It will be done from the cards, in the first picture that is fit for it.
    FromCards,
    /// The last try, on this photograph or on a live frame, has failed.
    Failed {
        photograph: Option<usize>,
        why: String,
        /// What the cards make the table's size, if the game's own is why.
        size: Option<TableSize>,
    },
}

/// What a page can say of its own camera. The words are the server's, so that a phone puts no text in the window.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(in crate::web) enum Fault {
    Hidden,
    Interrupted,
    Asking,
    Turned,
    Stopped,
}

impl Fault {
    fn words(self) -> &'static str {
        match self {
            Self::Hidden => "The phone is locked, or has left the camera’s page. Bring the page back to go on.",
            Self::Interrupted => "The phone’s camera was interrupted, perhaps by a call. It comes back by itself.",
            Self::Asking => "The phone is asking whether it may use its camera. Tap Allow on the phone.",
            Self::Turned => "The phone has turned its picture, and will find the table again. Lock its rotation.",
            Self::Stopped => "The phone has stopped being the camera.",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::web) enum Stillness {
    Moving,
    Still,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sending {
    Streaming(Stillness),
    HandHeld,
    AtFault,
}

#[derive(Clone, Copy)]
pub(in crate::web) enum CameraClaim {
    /// A player has just chosen this phone, so it takes the place of any other source.
    Chosen,
    /// It was the camera before the server last started, so it is taken only if there is no other source.
    StillSending,
}

struct CameraPage {
    page: PageId,
    visitor: Visitor,
    claimed: Instant,
    heard: Instant,
    activity: Sending,
}

enum Aiming {
    Idle { since: Instant },
    Busy,
}

pub(in crate::web) struct CameraLink {
    pub setup: TableSetup,
    /// The size that a player has just said the table is.
    pub chosen_size: Option<TableSize>,
    /// What is wrong with the computer's source of pictures, whether or not that is a phone.
    pub trouble: Option<String>,
    /// Whether a photograph has taken the place of a live picture.
    is_displaced: bool,
    frames: FrameSender,
    holder: Option<CameraPage>,
    new_claim: Option<CameraClaim>,
    aim: Option<Aim>,
    aiming: Aiming,
}

impl CameraLink {
    pub fn new() -> Self {
        Self {
            setup: TableSetup::default(),
            chosen_size: None,
            trouble: None,
            is_displaced: false,
            frames: FrameSender::new("Phone"),
            holder: None,
            new_claim: None,
            aim: None,
            aiming: Aiming::Idle { since: Instant::now() },
        }
    }

    pub fn frames(&self) -> &FrameSender {
        &self.frames
    }

    /// The phone that is the camera, unless it is at fault.
    pub fn holder(&self) -> Option<&Visitor> {
        self.holder.as_ref().filter(|holder| holder.activity != Sending::AtFault).map(|holder| &holder.visitor)
    }

    /// Whether no phone has been the camera yet, or the last one has been sent away.
    pub fn is_unclaimed(&self) -> bool {
        self.holder.is_none()
    }

    /// Makes this page the camera, in place of any other.
    pub fn claim(&mut self, page: PageId, visitor: Visitor, claim: CameraClaim) {
        let now = Instant::now();
        let is_other_stream =
            |holder: &CameraPage| holder.page != page && matches!(holder.activity, Sending::Streaming(_));
        self.is_displaced |= self.holder.as_ref().is_some_and(is_other_stream);
        self.holder = Some(CameraPage { page, visitor, claimed: now, heard: now, activity: Sending::HandHeld });
        (self.new_claim, self.aim) = (Some(claim), None);
    }

    pub fn unwatched(&self) -> Option<Unwatched> {
        const DISPLACED: &str = "A photograph from another phone has taken the live camera’s place. \
            Tap “Use this phone” on the one that was streaming.";
        let (why, size) = match (&self.setup, &self.trouble) {
            (_, Some(trouble)) => (trouble.as_str(), None),
            (TableSetup::Failed { why, size, .. }, None) => (why.as_str(), *size),
            _ if self.is_displaced => (DISPLACED, None),
            _ => return None,
        };
        Some(Unwatched { why: sentence(&why), size })
    }

    pub fn take_claim(&mut self) -> Option<CameraClaim> {
        self.new_claim.take()
    }

    pub fn is_in_use(&self, page: PageId) -> bool {
        let is_wanted = |holder: &CameraPage| self.frames.is_open() || holder.claimed.elapsed() < TIME_TO_OPEN;
        self.holder.as_ref().is_some_and(|holder| holder.page == page && is_wanted(holder))
    }

    pub fn is_moving(&self) -> bool {
        self.holder.as_ref().is_some_and(|holder| holder.activity == Sending::Streaming(Stillness::Moving))
    }

    /// Only the frames of the page that is the camera are passed on.
    pub fn send_frame(&mut self, page: PageId, scene: Stillness, bytes: Vec<u8>) {
        if let Some(holder) = self.holder.as_mut().filter(|holder| holder.page == page) {
            (holder.heard, holder.activity) = (Instant::now(), Sending::Streaming(scene));
            self.is_displaced = false;
            self.frames.send_live(Frame { encoding: Encoding::File, bytes });
        }
    }

    pub fn send_fault(&mut self, page: PageId, fault: Fault) {
        if let Some(holder) = self.holder.as_mut().filter(|holder| holder.page == page) {
            holder.activity = Sending::AtFault;
            self.frames.send_fault(fault.words());
        }
    }

    /// Returns whether a stream has just been found to have stopped.
    pub fn notice_silence(&mut self, patience: Duration) -> bool {
        let is_silent = |holder: &&mut CameraPage| {
            matches!(holder.activity, Sending::Streaming(_)) && holder.heard.elapsed() > patience
        };
        let Some(holder) = self.holder.as_mut().filter(is_silent) else { return false };
        holder.activity = Sending::AtFault;
        self.frames.send_fault("The phone has stopped sending pictures. Check that it is awake and on the Wi-Fi.");
        true
    }

    pub fn remove(&mut self, is_meant: impl Fn(IpAddr) -> bool) {
        if self.holder.take_if(|holder| is_meant(holder.visitor.address)).is_some() {
            self.frames
                .send_fault("The phone that was the camera has been sent away. Scan the camera’s code to go on.");
        }
    }

    pub fn aim(&self) -> Option<&Aim> {
        self.aim.as_ref()
    }

    /// Whether the aim is due to be judged again. If so, [`Self::finish_aiming`] must follow.
    pub fn start_aiming(&mut self) -> bool {
        let is_due = matches!(self.aiming, Aiming::Idle { since } if self.aim.is_none() || since.elapsed() > AIM_EVERY);
        if is_due {
            self.aiming = Aiming::Busy;
        }
        is_due
    }

    pub fn finish_aiming(&mut self, aim: Option<Aim>) {
        (self.aim, self.aiming) = (aim, Aiming::Idle { since: Instant::now() });
    }
}
