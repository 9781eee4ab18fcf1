//! `driftwink snapshot`: pictures from a webcam, taken the way the window takes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::arguments::seconds;
use super::output;
use crate::camera::{CameraChoice, Mode};
use crate::files;
use crate::picture::Picture;
use crate::runtime::{Feed, FeedState, Source};
use crate::sources::CameraUrl;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write: JPEG if it ends in .jpg, and otherwise PNG
    picture: PathBuf,
    /// The camera's name or part of it, as `driftwink cameras` lists them [default: the first]
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Size, rate and format, such as 1920x1080@30:MJPEG [default: the best that works]
    #[arg(long)]
    mode: Option<Mode>,
    /// Take this many pictures, numbered after PICTURE
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Seconds to let focus and exposure settle before each picture
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    delay: Duration,
    /// Seconds to wait for a camera that is missing, busy or stalled
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    wait: Duration,
}

pub fn run(args: Args) -> Result<()> {
    if args.camera.as_deref().is_some_and(CameraUrl::is_meant_by) {
        bail!("--camera takes the name of a webcam here, as `driftwink cameras` lists them, and not an address");
    }
    let path_of = |number| if args.count == 1 { args.picture.clone() } else { numbered(&args.picture, number) };
    let holds_something_else = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && files::read_picture_bytes(path).is_err()
    };
    if let Some(path) = (1..=args.count).map(path_of).find(holds_something_else) {
        bail!("{}: this file exists and is not a picture, so it is left alone. Give another name", path.display());
    }
    let (sender, wakes) = sync_channel(1);
    let mut feed = Feed::new(Arc::new(move || sender.try_send(()).unwrap_or_default()));
    feed.open(Source::Camera(CameraChoice { name: args.camera.clone(), mode: args.mode }));
    for number in 1..=args.count {
        let picture = next_picture(&mut feed, &wakes, &args)?;
        let path = path_of(number);
        files::write_picture(&path, &picture)?;
        output::print(path.display())?;
    }
    Ok(())
}

/// The first picture after the camera has run without trouble for the delay.
fn next_picture(feed: &mut Feed, wakes: &Receiver<()>, args: &Args) -> Result<Arc<Picture>> {
    let mut state_since = Instant::now();
    loop {
        wakes.recv_timeout(Duration::from_millis(200)).ok();
        let before = feed.state().clone();
        let newest = feed.poll();
        let is_new = *feed.state() != before;
        if is_new && std::mem::discriminant(feed.state()) != std::mem::discriminant(&before) {
            state_since = Instant::now();
        }
        match (feed.state(), newest) {
            (FeedState::Trouble(trouble), _) if state_since.elapsed() >= args.wait => bail!("{trouble}"),
            (FeedState::Trouble(trouble), _) if is_new => output::warn(trouble),
            (FeedState::Live { camera, mode: Some(mode) }, _) if is_new => {
                output::note(format_args!("Using {camera} at {mode}"))
            }
            (FeedState::Live { .. }, Some(look)) if state_since.elapsed() >= args.delay => return Ok(look.picture),
            _ => {}
        }
    }
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
