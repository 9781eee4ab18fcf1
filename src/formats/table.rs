//! The table file: the evidence, the fitted camera and the picture, in one JSON object.
//!
//! The types here are the format, and stay as they are whatever becomes of [`Table`].

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use nalgebra::Matrix3;
use serde::{Deserialize, Serialize};

use super::points::Points;
use super::projector::ProjectorEntry;
use super::{FormatError, checksum, read_versioned_json, text};
use crate::colour::Colour;
use crate::geometry::{Eye, Grid, ImagePoint, Lens, TablePoint, TableSize, View};
use crate::picture::{self, Picture, PictureError};
use crate::vision::{
    Area, Evidence, MAX_KEPT_SIDE_PX, MAX_TAUGHT, MIN_PICTURE_SIDE_PX, Marker, Setup, Table, TaughtColour,
};

const FORMAT: &str = "driftwink table";
/// Version 1 had no checksum.
const VERSION: u32 = 2;

/// Over twice what the largest and noisiest picture comes to.
pub const MAX_TABLE_BYTES: u64 = 48 << 20;
/// What the window offers when it saves a table. Any name will load.
pub const TABLE_EXTENSION: &str = "table";

/// At this quality the loss is well below a camera's own noise.
const JPEG_QUALITY: u8 = 95;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TableFile {
    format: String,
    version: u32,
    size_mm: [f64; 2],
    grid: GridEntry,
    counters_mm: Vec<f64>,
    taught: Vec<TaughtEntry>,
    camera: CameraEntry,
    evidence: EvidenceEntry,
    bare: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    projector: Option<ProjectorEntry>,
    /// In base 64.
    picture_jpeg: String,
    /// Added to the finished text, as its last key.
    #[serde(skip_serializing)]
    checksum: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GridEntry {
    origin_mm: [f64; 2],
    hex_mm: f64,
    flat_top: bool,
    turn_radians: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TaughtEntry {
    colour: Colour,
    rgb: [u8; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CameraEntry {
    /// Row by row, from millimetres to the unbent picture in half diagonals from its centre.
    perspective: [[f64; 3]; 3],
    lens_bend: [f64; 2],
    lens_centre: [f64; 2],
    focal: f64,
    /// The point below the camera, and its height.
    position_mm: [f64; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct EvidenceEntry {
    /// Left, top, width and height.
    rectangle_mm: Option<[f64; 4]>,
    points: Option<Points>,
    has_cards: bool,
    cards: Vec<CardEntry>,
    hex_mat: bool,
    error_mm: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CardEntry {
    id: usize,
    corners_px: [[f64; 2]; 4],
}

/// Whether a file that starts with these bytes is a table file, whole or not.
pub fn is_table(start: &[u8]) -> bool {
    String::from_utf8_lossy(&start[..start.len().min(200)]).contains(&format!("\"{FORMAT}\""))
}

pub fn write_table(table: &Table) -> Result<Vec<u8>, PictureError> {
    let Table { size, grid, view, evidence, .. } = table;
    let card = |card: &Marker| CardEntry { id: card.id, corners_px: card.corners.map(|corner| [corner.x, corner.y]) };
    let file = TableFile {
        format: FORMAT.into(),
        version: VERSION,
        size_mm: [size.width_mm, size.height_mm],
        grid: GridEntry {
            origin_mm: [grid.origin.x, grid.origin.y],
            hex_mm: grid.hex_mm,
            flat_top: grid.flat_top,
            turn_radians: grid.turn_radians,
        },
        counters_mm: table.counters_mm.clone(),
        taught: table.taught.iter().map(|taught| TaughtEntry { colour: taught.name, rgb: taught.rgb }).collect(),
        camera: CameraEntry {
            perspective: view.unbent_from_table().transpose().data.0,
            lens_bend: [view.lens.k1, view.lens.k2],
            lens_centre: view.lens.centre,
            focal: view.lens.focal,
            position_mm: [view.eye.foot.x, view.eye.foot.y, view.eye.height_mm],
        },
        evidence: EvidenceEntry {
            rectangle_mm: evidence
                .area
                .map(|Area { origin, size }| [origin.x, origin.y, size.width_mm, size.height_mm]),
            points: evidence.clicks.as_ref().map(Points::of),
            has_cards: table.has_cards,
            cards: evidence.cards.iter().map(card).collect(),
            hex_mat: evidence.hex_mat,
            error_mm: evidence.error_mm,
        },
        bare: table.bare,
        projector: table.projector.as_ref().map(ProjectorEntry::of),
        picture_jpeg: STANDARD.encode(picture::encode_jpeg(&table.picture, JPEG_QUALITY)?),
        checksum: None,
    };
    let mut bytes = serde_json::to_vec_pretty(&file).expect("plain numbers and text always serialise");
    checksum::append(&mut bytes, 0, 0);
    bytes.push(b'\n');
    Ok(bytes)
}

/// # Errors
/// If it is no table file, comes from a newer Driftwink, or describes no real table.
pub fn read_table(bytes: &[u8]) -> Result<Table, FormatError> {
    if bytes.len() as u64 > MAX_TABLE_BYTES {
        return Err(FormatError::new(format!("A table file is at most {} MB.", MAX_TABLE_BYTES >> 20)));
    }
    let not_a_table =
        || FormatError::new("This is not a table file. Make one with \"driftwink calibrate\", or in the window.");
    let file: TableFile = read_versioned_json(bytes, VERSION)
        .map_err(|error| if String::from_utf8_lossy(bytes).contains(FORMAT) { error } else { not_a_table() })?;
    if file.format != FORMAT || file.version == 0 {
        return Err(not_a_table());
    }
    let is_unchanged = |text: String| checksum::stated(&text::tidy(text), 0).is_some_and(|sum| sum.is_right);
    if (file.version > 1 || file.checksum.is_some()) && !is_unchanged(text::decode(bytes)?) {
        return Err(FormatError::new(
            "The table does not match its checksum, so it was damaged or edited after it was saved. Use another copy, \
             or calibrate again.",
        ));
    }
    let size = TableSize::new(file.size_mm[0], file.size_mm[1]);
    let evidence = file.evidence.to_evidence().ok_or_else(|| damaged("evidence"))?;
    let setup =
        Setup { area: evidence.area, hex_mm: file.grid.hex_mm, counters_mm: file.counters_mm, ..Setup::new(size) };
    setup.check().map_err(FormatError::new)?;
    if file.taught.len() > MAX_TAUGHT {
        return Err(damaged("taught"));
    }
    let grid = file.grid.to_grid(size).ok_or_else(|| damaged("grid"))?;
    let picture = read_picture(&file.picture_jpeg).ok_or_else(|| damaged("picture_jpeg"))?;
    let view =
        file.camera.to_view(&picture, evidence.area.unwrap_or(Area::whole(size))).ok_or_else(|| damaged("camera"))?;
    Ok(Table {
        size,
        grid,
        counters_mm: setup.counters_mm,
        view,
        picture: Arc::new(picture),
        bare: file.bare,
        projector: file.projector.map(|entry| entry.to_fit().ok_or_else(|| damaged("projector"))).transpose()?,
        has_cards: file.evidence.has_cards,
        taught: file.taught.iter().map(|entry| TaughtColour { name: entry.colour, rgb: entry.rgb }).collect(),
        evidence,
    })
}

fn damaged(key: &str) -> FormatError {
    FormatError::new("This part describes no real table, so the file is damaged. Calibrate again.")
        .at(format_args!("at {key}"))
}

fn read_picture(base64: &str) -> Option<Picture> {
    let jpeg = STANDARD.decode(base64).ok()?;
    let header = image::ImageReader::with_format(std::io::Cursor::new(&jpeg), image::ImageFormat::Jpeg);
    let (width, height) = header.into_dimensions().ok()?;
    let fits = [width, height].iter().all(|side| (MIN_PICTURE_SIDE_PX..=MAX_KEPT_SIDE_PX).contains(side));
    fits.then(|| picture::decode(&jpeg).ok())?
}

impl GridEntry {
    fn to_grid(&self, size: TableSize) -> Option<Grid> {
        let origin = TablePoint::new(self.origin_mm[0], self.origin_mm[1]);
        let is_sane = origin.distance(size.centre()) <= size.width_mm + size.height_mm + self.hex_mm
            && self.turn_radians.abs() < 7.0;
        is_sane.then_some(Grid {
            origin,
            hex_mm: self.hex_mm,
            flat_top: self.flat_top,
            turn_radians: self.turn_radians,
        })
    }
}

impl CameraEntry {
    fn to_view(&self, picture: &Picture, area: Area) -> Option<View> {
        let ([k1, k2], [x, y, height_mm]) = (self.lens_bend, self.position_mm);
        let lens = Lens { k1, k2, centre: self.lens_centre, focal: self.focal };
        let eye = Eye { foot: TablePoint::new(x, y), height_mm };
        let view =
            View::new([picture.width(), picture.height()], Matrix3::from(self.perspective).transpose(), lens, eye)?;
        area.is_shown_by(&view).then_some(view)
    }
}

impl EvidenceEntry {
    fn to_evidence(&self) -> Option<Evidence> {
        let is_sane = |card: &CardEntry| card.id < 4 && card.corners_px.as_flattened().iter().all(|px| px.abs() < 1e6);
        let card =
            |card: &CardEntry| Marker { id: card.id, corners: card.corners_px.map(|[x, y]| ImagePoint::new(x, y)) };
        let area = |[x, y, width, height]: [f64; 4]| Area {
            origin: TablePoint::new(x, y),
            size: TableSize::new(width, height),
        };
        (self.cards.len() <= 4 && self.cards.iter().all(is_sane) && self.error_mm >= 0.0).then(|| Evidence {
            area: self.rectangle_mm.map(area),
            clicks: self.points.as_ref().and_then(Points::to_clicks),
            cards: self.cards.iter().map(card).collect(),
            hex_mat: self.hex_mat,
            error_mm: self.error_mm,
        })
    }
}
