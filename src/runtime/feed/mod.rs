//! Pictures and sightings from any source, through one handle that never waits.
//!
//! ```text
//! source -> timed frames -> vision thread -> every look -> observers
//!                                         -> newest     -> Feed::poll
//! ```
//!
//! Only a camera's frames are ever dropped for lateness. Observers get every look that is taken, in order.

mod clock;
mod frame_reader;
mod look;
mod mailbox;
mod video_looks;
mod vision_worker;

use std::sync::Arc;

pub use frame_reader::{FrameReader, Pace};
pub use look::{Look, Timing};
use mailbox::{FeedRequest, Mailbox};
pub use video_looks::VideoLooks;
use vision_worker::VisionWorker;

use super::Wake;
use crate::camera::{CameraInfo, CaptureNews, Driver, Patience, ProcessDriver, Trouble, Webcams};
use crate::geometry::View;
use crate::picture::Picture;
use crate::sources::{Control, FeedState, FrameSender, Source};
use crate::vision::Table;

pub struct Feed {
    mailbox: Arc<Mailbox>,
    webcams: Webcams,
    webcam_frames: FrameSender,
    source: Option<Source>,
    state: FeedState,
    latest: Option<Look>,
    picture_serial: u64,
    cameras: Option<Result<Vec<CameraInfo>, Trouble>>,
}

impl Feed {
    /// A feed with no source. `wake` is called, from any thread, whenever [`Self::poll`] has something new.
    pub fn new(wake: Wake) -> Self {
        let patience = Patience::default();
        Self::with_driver(ProcessDriver::of_this_program(patience), patience, Pace::default(), wake)
    }

    /// A feed whose webcams come from `driver`.
    pub fn with_driver(driver: impl Driver, patience: Patience, pace: Pace, wake: Wake) -> Self {
        let (mailbox, webcam_frames) = (Arc::new(Mailbox::new(wake)), FrameSender::new(""));
        VisionWorker::spawn(mailbox.clone(), webcam_frames.clone(), patience, pace);
        let (for_lists, sender) = (mailbox.clone(), webcam_frames.clone());
        let webcams = Webcams::start(driver, patience, move |report| match report {
            CaptureNews::Cameras(cameras) => for_lists.post_cameras(cameras),
            CaptureNews::Streaming { camera, mode } => sender.describe(&camera, Some(mode)),
            CaptureNews::Frame(frame) => sender.send_live(frame),
            CaptureNews::Trouble(trouble) => sender.send_fault(trouble),
        });
        let (source, latest, cameras) = (None, None, None);
        Self { mailbox, webcams, webcam_frames, source, state: FeedState::Off, latest, picture_serial: 0, cameras }
    }

    /// Has `observer` called on the vision thread with every look from now on, in order, whether or not the feed is
    /// polled. The next look waits for it.
    pub fn observe(&mut self, observer: impl FnMut(&Look) + Send + 'static) {
        self.mailbox.request(FeedRequest::ObserveLooks(Box::new(observer)));
    }

    /// Has `observer` called on the vision thread with the state, and then with each change, in order with the looks.
    /// Every source begins with [`FeedState::Starting`], and nothing comes from the one before after that.
    pub fn observe_state(&mut self, observer: impl FnMut(&FeedState) + Send + 'static) {
        self.mailbox.request(FeedRequest::ObserveState(Box::new(observer)));
    }

    /// Has `filter` change each picture of a live camera before it is read, given the table's view and the time.
    pub fn filter(&mut self, filter: impl FnMut(&mut Picture, &View, f64) + Send + 'static) {
        self.mailbox.request(FeedRequest::Filter(Box::new(filter)));
    }

    /// Changes to another source. Photographs and videos show their first picture.
    pub fn open(&mut self, source: Source) {
        self.change_source(Some(source));
    }

    /// Lets the source go.
    pub fn close(&mut self) {
        self.change_source(None);
    }

    /// With a table, looks carry sightings. The photograph or video frame on show is looked at again.
    pub fn set_table(&mut self, table: Option<Table>) {
        self.mailbox.request(FeedRequest::Table(table.map(Box::new)));
    }

    /// Whether looks carry pictures of the detector's stages, which take time to draw.
    pub fn want_stages(&mut self, wanted: bool) {
        self.mailbox.request(FeedRequest::Stages(wanted));
    }

    /// Asks a list of photographs for one of them. An index past its end is ignored.
    pub fn show(&mut self, index: usize) {
        self.control(Control::Show(index));
    }

    pub fn control(&mut self, control: Control) {
        self.mailbox.request(FeedRequest::Control(control));
    }

    /// Asks for [`Self::cameras`] to be brought up to date.
    pub fn list_cameras(&mut self) {
        self.webcams.list();
    }

    /// Holds the camera's focus, exposure and white balance, on systems where that is safe.
    pub fn hold_settings(&mut self, hold: bool) {
        self.webcams.hold_settings(hold);
    }

    /// The newest look, if there has been one since the last call. Also brings everything else here up to date.
    pub fn poll(&mut self) -> Option<Look> {
        let news = self.mailbox.collect();
        if let Some(state) = news.state {
            self.state = state;
        }
        if news.cameras.is_some() {
            self.cameras = news.cameras;
        }
        if let Some(newest) = &news.look {
            self.latest = Some(newest.clone());
            self.picture_serial += 1;
        }
        news.look
    }

    /// Waits until all that has been asked for is looked at, which for an unpaced video is its end.
    pub fn settle(&self) {
        self.mailbox.wait_until_idle();
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    pub fn state(&self) -> &FeedState {
        &self.state
    }

    /// The last look from this source. It stays while a camera is in trouble.
    pub fn latest(&self) -> Option<&Look> {
        self.latest.as_ref()
    }

    pub fn picture(&self) -> Option<&Arc<Picture>> {
        self.latest.as_ref().map(|look| &look.picture)
    }

    /// Changes whenever [`Self::picture`] does. Buffers are reused, so a picture's address says nothing.
    pub fn picture_serial(&self) -> u64 {
        self.picture_serial
    }

    /// `None` until the first list has arrived.
    pub fn cameras(&self) -> Option<&[CameraInfo]> {
        self.cameras.as_ref().map(|listed| listed.as_deref().unwrap_or_default())
    }

    /// Why the cameras could not be listed, if they could not.
    pub fn listing_trouble(&self) -> Option<&Trouble> {
        self.cameras.as_ref()?.as_ref().err()
    }

    fn change_source(&mut self, source: Option<Source>) {
        self.webcams.choose(None);
        self.webcam_frames.clear();
        self.state = if source.is_some() { FeedState::Starting } else { FeedState::Off };
        self.mailbox.change_source(source.clone());
        if let Some(Source::Camera(choice)) = &source {
            self.webcams.choose(Some(choice.clone()));
        }
        (self.source, self.latest) = (source, None);
        self.picture_serial += 1;
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.mailbox.dismiss_worker();
    }
}
