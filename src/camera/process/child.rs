//! One running capture process, seen from outside.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::protocol::{self, Call, DriverReply};
use crate::camera::console::hide_console;
use crate::camera::trouble::Trouble;
use crate::threads;

/// How long a process gets to put the camera's settings back before it is killed.
const CLOSING_PATIENCE: Duration = Duration::from_millis(700);

const MOST_LINES_LOGGED: usize = 40;

/// Dropping it ends the process.
pub(super) struct CaptureProcess {
    /// `None` only while dropping.
    running: Option<(Child, ChildStdin)>,
    replies: Receiver<DriverReply>,
}

impl CaptureProcess {
    pub fn start(mut command: Command) -> io::Result<Self> {
        // Out of reach of the terminal's Ctrl+C, it sees its input close instead, and puts the settings back.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = hide_console(&mut command).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped");
        let complaints = BufReader::new(child.stderr.take().expect("it was piped"));
        // A driver's exceptions and panics are explained only there.
        threads::spawn("capture log", move || {
            for (index, line) in complaints.split(b'\n').map_while(Result::ok).enumerate() {
                if index < MOST_LINES_LOGGED {
                    log::warn!("the capture process says {:?}", String::from_utf8_lossy(&line));
                }
            }
        });
        let (sender, replies) = channel();
        threads::spawn("capture replies", move || {
            let mut output = BufReader::new(output);
            while DriverReply::read(&mut output).is_ok_and(|reply| sender.send(reply).is_ok()) {}
        });
        Ok(Self { running: Some((child, input)), replies })
    }

    /// After an error the process is of no more use.
    pub fn call(&mut self, call: &Call, patience: Duration) -> Result<DriverReply, Trouble> {
        let (_, input) = self.running.as_mut().ok_or(Trouble::Crashed)?;
        protocol::write_line(input, call).map_err(|_| Trouble::Crashed)?;
        self.replies.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Trouble::Stalled,
            RecvTimeoutError::Disconnected => Trouble::Crashed,
        })
    }
}

impl Drop for CaptureProcess {
    fn drop(&mut self) {
        let Some((mut child, input)) = self.running.take() else { return };
        drop(input);
        let asked = Instant::now();
        while child.try_wait().is_ok_and(|status| status.is_none()) {
            if asked.elapsed() > CLOSING_PATIENCE {
                log::warn!("the capture process hung, and was killed");
                child.kill().ok();
                // One that is stuck in the kernel may take any time to die.
                threads::spawn("capture reaper", move || child.wait());
                return;
            }
            thread::sleep(Duration::from_millis(5));
        }
        if let Ok(Some(status)) = child.try_wait()
            && !status.success()
        {
            log::warn!("the capture process ended with {status}");
        }
    }
}
