//! `driftwink cameras`: what is plugged in, and the modes it offers.

use std::sync::Once;
use std::sync::mpsc::channel;

use anyhow::{Result, bail};
use serde_json::json;

use super::output;
use crate::camera::{CameraInfo, CaptureNews, Patience, ProcessDriver, Trouble, Webcams};

#[derive(clap::Args)]
pub struct Args {
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let cameras = list()?;
    if args.json {
        let cameras: Vec<_> =
            cameras.iter().map(|camera| json!({"name": camera.name, "modes": camera.modes})).collect();
        return output::print_json(&json!({ "cameras": cameras }));
    }
    if cameras.is_empty() {
        output::note(Trouble::NoCamera);
    }
    cameras.iter().try_for_each(|camera| output::print(describe(camera)))
}

fn list() -> Result<Vec<CameraInfo>> {
    let (patience, (sender, reports)) = (Patience::default(), channel());
    let webcams =
        Webcams::start(ProcessDriver::of_this_program(patience), patience, move |report| drop(sender.send(report)));
    let asked = Once::new();
    loop {
        webcams.list();
        match reports.recv_timeout(patience.opening * 2) {
            Ok(CaptureNews::Cameras(Err(Trouble::AwaitingPermission))) => {
                asked.call_once(|| output::note(Trouble::AwaitingPermission));
                std::thread::sleep(patience.retry);
            }
            Ok(CaptureNews::Cameras(cameras)) if cameras != Err(Trouble::Stalled) => return Ok(cameras?),
            _ => bail!("the system did not answer when asked for its cameras. Unplug them and plug them in again"),
        }
    }
}

fn describe(camera: &CameraInfo) -> String {
    let Some((best, others)) = camera.modes.split_first() else {
        return format!("{}\n  no usable mode (`driftwink snapshot --camera NAME` says why)", camera.name);
    };
    let others: String = others.iter().map(|mode| format!("\n  {mode}")).collect();
    format!("{}\n  {best}  (tried first){others}", camera.name)
}
