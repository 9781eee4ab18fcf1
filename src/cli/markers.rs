//! `driftwink markers`: the ArUco markers in pictures, to help with a calibration that fails.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::{batch, output};
use crate::vision::{self, CORNER_NAMES, Marker};

#[derive(clap::Args)]
pub struct Args {
    /// Pictures, or folders of them
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// Print a line of JSON for each picture
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let describe = if args.json { as_json } else { for_people };
    batch::each_picture(
        &args.pictures,
        || (),
        |(), path, picture| {
            let markers = vision::find_markers(picture);
            if markers.iter().any(Marker::is_mirrored) {
                output::warn(format_args!("{}: the picture is mirrored, so corners run anticlockwise", path.display()));
            }
            for id in vision::repeated_cards(&markers) {
                output::warn(format_args!("{}: card {id} is in view twice. Take the spare one away", path.display()));
            }
            Ok(describe(path, &markers))
        },
    )
}

fn as_json(path: &Path, markers: &[Marker]) -> String {
    let entry = |marker: &Marker| {
        let corners = marker.corners.map(|corner| [corner.x, corner.y].map(|px| (px * 100.0).round() / 100.0));
        json!({"id": marker.id, "corners_px": corners})
    };
    json!({"picture": path.to_string_lossy(), "markers": markers.iter().map(entry).collect::<Vec<_>>()}).to_string()
}

fn for_people(path: &Path, markers: &[Marker]) -> String {
    let mut lines = vec![match markers.len() {
        0 => format!("{}: no markers", path.display()),
        1 => format!("{}: 1 marker", path.display()),
        count => format!("{}: {count} markers", path.display()),
    }];
    for marker in markers {
        let (centre, side_px) = (marker.centre(), marker.corners[0].distance(marker.corners[1]));
        let card = CORNER_NAMES.get(marker.id).map(|name| format!(", the {name} card")).unwrap_or_default();
        lines.push(format!("  {:2} at ({:.0}, {:.0}), {side_px:.0} pixels wide{card}", marker.id, centre.x, centre.y));
    }
    lines.join("\n")
}
