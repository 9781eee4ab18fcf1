//! `driftwink detect`: the counters and stands in pictures, each read on its own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::batch;
use super::overlays::OverlayFolder;
use super::remarks::Remarks;
use crate::geometry::{Mat, TablePoint};
use crate::picture::Picture;
use crate::sighting::{Focus, Footing, Ground, SeenStand, SeenTerrain, TerrainKind};
use crate::text::counted;
use crate::vision::{Aligner, COUNTER_HEIGHT_MM, CameraShift, Detector, FocusMeter, FoundCounter, Reading, Table};
use crate::{export, files, overlay};

/// Held from finding a free name to using it, since pictures from two folders may share a name.
static NAMING: Mutex<()> = Mutex::new(());

#[derive(clap::Args)]
pub struct Args {
    /// Pictures, or folders of them
    #[arg(required = true, value_name = "PICTURE")]
    pictures: Vec<PathBuf>,
    /// The table file that `calibrate` wrote
    #[arg(long)]
    table: PathBuf,
    /// Print a line of JSON for each picture
    #[arg(long)]
    json: bool,
    /// Save each picture here with the grid and the finds drawn on it
    #[arg(long, value_name = "DIR")]
    overlay: Option<PathBuf>,
    /// Save each stage here, and why each candidate was turned down
    #[arg(long, value_name = "DIR")]
    debug: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let table = files::read_table(&args.table)?;
    let overlays = args.overlay.as_deref().map(OverlayFolder::create).transpose()?;
    let remarks = Remarks::default();
    let focus = FocusMeter::new(&table);
    let new_state = || (Aligner::new(&table), Detector::new(&table));
    batch::each_picture(&args.pictures, new_state, |(aligner, detector), path, picture| {
        let alignment = aligner.align(picture)?;
        let reading = detector.read(picture, &alignment);
        remarks.tell(&table, path, picture, &reading, alignment.camera == CameraShift::Elsewhere);
        if focus.judge(picture, &alignment.view) == Focus::Blurred {
            super::output::warn(format!(
                "{} is blurred, so pieces may be missed. Steady the camera or add light",
                path.display()
            ));
        }
        let found = DetectedPicture { path, table: &table, camera: alignment.camera, reading: &reading };
        if let Some(folder) = &overlays {
            folder.save(path, picture, &reading.view, &found.over_grid())?;
        }
        if let Some(folder) = &args.debug {
            found.save_stages(picture, detector, folder)?;
        }
        Ok(if args.json { found.as_json().to_string() } else { found.for_people() })
    })
}

struct DetectedPicture<'a> {
    path: &'a Path,
    table: &'a Table,
    camera: CameraShift,
    reading: &'a Reading,
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

fn kind_name(kind: TerrainKind) -> &'static str {
    match kind {
        TerrainKind::Rock => "rock",
        TerrainKind::Planet => "planet",
    }
}

impl DetectedPicture<'_> {
    fn hidden_share(&self) -> f64 {
        self.reading.ground.share(Ground::Hidden)
    }

    fn place(&self, at: TablePoint, height_mm: f64) -> (Value, Value, Value) {
        let (pixel, hex) = (self.reading.view.image_from_table(at, height_mm), self.table.grid.hex_at(at));
        (json!([pixel.x, pixel.y].map(rounded)), json!([at.x, at.y].map(rounded)), json!([hex.q, hex.r]))
    }

    fn as_json(&self) -> Value {
        let counter = |counter: &FoundCounter| {
            let (px, mm, hex) = self.place(counter.seen.at, COUNTER_HEIGHT_MM);
            json!({
                "colour": counter.seen.colour.likeliest(), "px": px, "mm": mm, "hex": hex,
                "confidence": rounded(counter.seen.confidence.into()),
                "diameter_mm": counter.diameter_mm, "near_hex_edge": counter.is_near_hex_edge(&self.table.grid),
                "colour_confidence": rounded(counter.seen.colour.of(counter.seen.colour.likeliest()).into()),
            })
        };
        let stand = |stand: &SeenStand| {
            let (px, mm, hex) = self.place(stand.at, 0.0);
            json!({
                "px": px, "mm": mm, "hex": hex, "confidence": rounded(stand.confidence.into()),
                "sigma_mm": rounded(stand.sigma_mm), "base_mm": stand.base_mm.round(),
            })
        };
        let terrain = |piece: &SeenTerrain| {
            let (px, mm, hex) = self.place(piece.at, 0.0);
            let outline: Vec<[f64; 2]> = piece.outline.iter().map(|corner| [corner.x, corner.y].map(rounded)).collect();
            json!({
                "kind": kind_name(piece.kind), "px": px, "mm": mm, "hex": hex,
                "confidence": rounded(piece.confidence.into()), "outline_mm": outline,
            })
        };
        let camera = match self.camera {
            CameraShift::Steady => "steady",
            CameraShift::Knocked => "knocked",
            CameraShift::Elsewhere => "elsewhere",
        };
        json!({
            "picture": self.path.to_string_lossy(),
            "counters": self.reading.sure_counters().map(counter).collect::<Vec<Value>>(),
            "stands": self.reading.sure_stands().map(stand).collect::<Vec<Value>>(),
            "terrain": self.reading.sure_terrain().map(terrain).collect::<Vec<Value>>(),
            "camera": camera,
            "hidden_percent": rounded(100.0 * self.hidden_share()),
        })
    }

    fn for_people(&self) -> String {
        let place = |at: TablePoint, confidence: f32| {
            let hex = self.table.grid.hex_at(at);
            let hex = format!("[{}, {}]", hex.q, hex.r);
            format!("{hex:11} {:5.0}, {:4.0} mm  {:3.0}% sure", at.x, at.y, 100.0 * confidence)
        };
        let count = |count: usize, thing: &str| counted(count, thing, &format!("{thing}s"));
        let (counters, stands) = (self.reading.sure_counters(), self.reading.sure_stands());
        let mut heading = format!(
            "{}: {}, {}",
            self.path.display(),
            count(self.reading.sure_counters().count(), "counter"),
            count(self.reading.sure_stands().count(), "stand")
        );
        if self.hidden_share() >= 0.005 {
            heading += &format!(", {:.0}% of the table hidden", 100.0 * self.hidden_share());
        }
        if self.camera != CameraShift::Steady {
            heading += " (the camera has moved; realigned)";
        }
        let counters = counters.map(|counter| {
            let edge = if counter.is_near_hex_edge(&self.table.grid) { "  near a hex edge" } else { "" };
            format!(
                "  {:7} {}{edge}",
                counter.seen.colour.likeliest().name(),
                place(counter.seen.at, counter.seen.confidence)
            )
        });
        let stands = stands.map(|stand| format!("  {:7} {}", "stand", place(stand.at, stand.confidence)));
        let terrain = self.reading.sure_terrain();
        let terrain =
            terrain.map(|piece| format!("  {:7} {}", kind_name(piece.kind), place(piece.at, piece.confidence)));
        [heading].into_iter().chain(counters).chain(stands).chain(terrain).collect::<Vec<String>>().join("\n")
    }

    fn title(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn finds(&self) -> overlay::Overlay {
        overlay::sighting(&self.reading.sighting(0.0, Footing::Steady), self.table.counters_mm[0])
    }

    fn over_grid(&self) -> overlay::Overlay {
        let mut shapes = overlay::bare_mat(&Mat { size: self.table.size, grid: self.table.grid }, &Default::default());
        shapes.append(self.finds());
        shapes
    }

    fn save_stages(&self, picture: &Picture, detector: &Detector, folder: &Path) -> Result<()> {
        let folder = {
            let _naming = NAMING.lock();
            files::create_new_folder(folder, &self.title())?
        };
        let mut shapes = self.finds();
        let mut reasons = String::new();
        for (at, reason) in self.reading.turned_down() {
            shapes.symbol(overlay::Symbol::Cross, at, 4.0, overlay::Ink::Danger);
            shapes.label(at, reason, overlay::Ink::Danger, overlay::Rank::Detail);
            reasons += &format!("{:5.0}, {:4.0} mm  {reason}\n", at.x, at.y);
        }
        let stages = detector.stage_pictures().into_iter().map(|stage| (stage.name, stage.picture));
        let verdicts = ("verdicts", export::annotate(picture, &self.reading.view, &shapes));
        for (number, (name, picture)) in stages.chain([verdicts]).enumerate() {
            files::write_picture(&folder.join(format!("{:02}-{name}.png", number + 1)), &picture)?;
        }
        Ok(files::write(&folder.join("turned-down.txt"), reasons.as_bytes())?)
    }
}
