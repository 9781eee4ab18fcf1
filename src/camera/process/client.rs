//! The driver that passes each call to a capture process, and starts another when that one dies or hangs.

use std::io;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::child::CaptureProcess;
use super::protocol::{Call, DriverReply};
use crate::camera::driver::{CameraInfo, Driver, Patience, Setting, Stream};
use crate::camera::mode::Mode;
use crate::camera::trouble::Trouble;
use crate::picture::Frame;

/// The long flag that makes this program a capture process.
pub const CAPTURE_FLAG: &str = "capture-process";

/// A process lives only while a camera is open or the system is asking for permission. A Mac's list of cameras
/// goes stale in a process with no event loop, and Windows keeps a camera for as long as the process that hung in it.
pub struct ProcessDriver(Arc<Mutex<Link>>);

struct Link {
    command: Box<dyn Fn() -> io::Result<Command> + Send>,
    patience: Patience,
    process: Option<CaptureProcess>,
    is_streaming: bool,
    /// The cameras whose modes have been learnt.
    known: Vec<CameraInfo>,
}

impl ProcessDriver {
    /// The system's cameras, through another copy of this program.
    pub fn of_this_program(patience: Patience) -> Self {
        Self::new(patience, || {
            // This name still leads to the running program after an upgrade has replaced its file.
            let program = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
            let mut command = Command::new(program);
            command.arg(format!("--{CAPTURE_FLAG}"));
            Ok(command)
        })
    }

    /// `command` gives a program that calls [`serve`](super::serve).
    pub fn new(patience: Patience, command: impl Fn() -> io::Result<Command> + Send + 'static) -> Self {
        let link = Link { command: Box::new(command), patience, process: None, is_streaming: false, known: Vec::new() };
        Self(Arc::new(Mutex::new(link)))
    }
}

impl Link {
    fn call(&mut self, call: &Call, patience: Duration) -> Result<DriverReply, Trouble> {
        let start = || CaptureProcess::start((self.command)()?);
        let not_started = |error| Trouble::Failed(format!("its capture could not be started: {error}"));
        let mut process = self.process.take().map_or_else(start, Ok).map_err(not_started)?;
        let reply = process.call(call, patience)?;
        if self.is_streaming || matches!(reply, DriverReply::Opened | DriverReply::Trouble(Trouble::AwaitingPermission))
        {
            self.process = Some(process);
        }
        if let DriverReply::Trouble(trouble) = reply { Err(trouble) } else { Ok(reply) }
    }

    fn call_patiently(&mut self, call: &Call) -> Result<DriverReply, Trouble> {
        self.call(call, self.patience.opening)
    }
}

impl Driver for ProcessDriver {
    fn cameras(&self) -> Result<Vec<CameraInfo>, Trouble> {
        let mut link = self.0.lock();
        let call = Call::Cameras { known: link.known.clone() };
        let DriverReply::Cameras(cameras) = link.call_patiently(&call)? else { return Err(Trouble::Crashed) };
        link.known = cameras.iter().filter(|camera| !camera.modes.is_empty()).cloned().collect();
        Ok(cameras)
    }

    fn why_no_modes(&self, camera: &CameraInfo) -> Trouble {
        self.0.lock().call_patiently(&Call::WhyNoModes(camera.clone())).err().unwrap_or(Trouble::NoMode)
    }

    fn open(&self, camera: &CameraInfo, mode: Mode) -> Result<Box<dyn Stream>, Trouble> {
        let mut link = self.0.lock();
        link.call_patiently(&Call::Open(camera.clone(), mode))?;
        link.is_streaming = true;
        Ok(Box::new(ProcessStream { link: self.0.clone(), patience: link.patience.opening }))
    }
}

struct ProcessStream {
    link: Arc<Mutex<Link>>,
    /// For the next frame. The first may take as long as opening does.
    patience: Duration,
}

impl Stream for ProcessStream {
    fn frame(&mut self) -> Result<Frame, Trouble> {
        let mut link = self.link.lock();
        let patience = std::mem::replace(&mut self.patience, link.patience.frame);
        match link.call(&Call::Frame, patience)? {
            DriverReply::Frame { encoding, bytes, .. } => Ok(Frame { encoding, bytes }),
            _ => Err(Trouble::Crashed),
        }
    }

    fn hold(&mut self, settings: &[Setting]) -> bool {
        matches!(self.link.lock().call_patiently(&Call::Hold(settings.to_vec())), Ok(DriverReply::Held(true)))
    }
}

impl Drop for ProcessStream {
    fn drop(&mut self) {
        let mut link = self.link.lock();
        (link.process, link.is_streaming) = (None, false);
    }
}
