//! What vision tells the follower: things on the table, with no hexes, pixels or identities.
//!
//! Recordings keep every sighting, so these names in JSON are a released format. A new field needs a default.

use serde::{Deserialize, Serialize};

use crate::colour::ColourOdds;
use crate::geometry::{Eye, TablePoint, TableSize};

/// One look at the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    /// Seconds since the source began.
    pub time_secs: f64,
    pub footing: Footing,
    /// Includes doubtful ones, down to a confidence of about 0.1: the game may expect one just there.
    pub counters: Vec<SeenCounter>,
    /// Includes doubtful ones, like `counters`.
    pub stands: Vec<SeenStand>,
    /// Includes doubtful ones, like `counters`.
    pub terrain: Vec<SeenTerrain>,
    pub ground: GroundMap,
    /// Where the camera hangs, which says where a hull appears beside its stand.
    pub eye: Eye,
    pub focus: Focus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour_fault: Option<ColourFault>,
    pub changes: Changes,
}

impl Sighting {
    /// A table with nothing on it, seen sharply from high above its middle.
    pub fn empty(size: TableSize, time_secs: f64) -> Self {
        Self {
            time_secs,
            footing: Footing::Steady,
            counters: Vec::new(),
            stands: Vec::new(),
            terrain: Vec::new(),
            ground: GroundMap::filled(size, Ground::Clear),
            eye: Eye { foot: size.centre(), height_mm: 1500.0 },
            focus: Focus::Sharp,
            colour_fault: None,
            changes: Changes::Unknown,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Focus {
    Sharp,
    /// Shaken or out of focus, so that pieces may be missed or misplaced.
    Blurred,
}

/// Why the counters' colours cannot be trusted in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColourFault {
    /// Many cameras go over to black and white in a dim room.
    Grey,
    /// A camera does this when it tries to make a black mat grey.
    Overexposed,
}

impl ColourFault {
    pub fn what(self) -> &'static str {
        match self {
            Self::Grey => "The picture has no colour",
            Self::Overexposed => "The picture is overexposed",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Grey => "Counters cannot be told apart. Add light, or switch off the camera's night mode.",
            Self::Overexposed => "Colours may be misread. Lower the camera's exposure, or dim the lamp.",
        }
    }
}

/// What looks different from when it was last in view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Changes {
    /// There is nothing to compare with: this is the first picture, or the camera or the lamps are elsewhere.
    Unknown,
    /// The column and row of each such cell of the [`GroundMap`]. Hidden and moving cells are told of once they show.
    Cells(Vec<[u16; 2]>),
}

/// Whether the picture could be tied to the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Footing {
    Steady,
    /// The camera has moved since the last sighting, and was found again.
    Realigned,
    /// The picture could not be aligned, so all the ground counts as hidden.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenCounter {
    pub at: TablePoint,
    /// One standard deviation of the error in `at`.
    pub sigma_mm: f64,
    pub colour: ColourOdds,
    /// Its colour as measured, corrected for the light.
    pub rgb: [u8; 3],
    /// The chance that this is a counter at all.
    pub confidence: f32,
}

/// The foot of a ship's stand, black or clear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenStand {
    pub at: TablePoint,
    /// One standard deviation of the error in `at`. It is large where only the hull could be seen.
    pub sigma_mm: f64,
    /// The width of the base. Where it is clear or covered, this is a guess from the size of the hull.
    pub base_mm: f64,
    /// The chance that a ship stands here.
    pub confidence: f32,
    /// The model on the stand, where it can be told from the mat.
    pub hull: Option<SeenHull>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenHull {
    /// The point of the mat in front of which its middle appears.
    pub over: TablePoint,
    pub area_mm2: f32,
    /// Its mean colour.
    pub rgb: [u8; 3],
}

/// A model rock or planet. What is printed on the mat is never reported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenTerrain {
    pub kind: TerrainKind,
    /// The middle of the ground that it covers.
    pub at: TablePoint,
    /// The corners of a convex polygon round that ground, in order.
    pub outline: Vec<TablePoint>,
    /// The chance that this is terrain at all.
    pub confidence: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TerrainKind {
    Rock,
    Planet,
}

/// Whether a counter lying on a patch of the mat would be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    Clear,
    /// Behind a hull, a die or a rock: a counter may be missed here, but nobody is reaching in.
    Cluttered,
    /// Under an arm, glare or something large.
    Hidden,
    /// Changed a moment ago, so not yet to be trusted.
    Moving,
    /// Outside the picture or off the mat.
    OutOfView,
}

impl Ground {
    pub fn is_in_sight(self) -> bool {
        matches!(self, Self::Clear | Self::Cluttered)
    }
}

/// A coarse map of the [`Ground`], in square cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "GroundRuns", try_from = "GroundRuns")]
pub struct GroundMap {
    columns: usize,
    cells: Vec<Ground>,
}

impl GroundMap {
    /// A cell's side. Tables are measured in counters, so this is about half of one.
    pub const CELL_MM: f64 = 10.0;

    /// The columns and rows of a table's map.
    pub fn shape(size: TableSize) -> [usize; 2] {
        [size.width_mm, size.height_mm].map(|mm| (mm / Self::CELL_MM).ceil().max(1.0) as usize)
    }

    pub fn filled(size: TableSize, ground: Ground) -> Self {
        let [columns, rows] = Self::shape(size);
        Self { columns, cells: vec![ground; columns * rows] }
    }

    /// The column and row of the cell that holds a point of the table.
    pub fn cell_at(point: TablePoint) -> [u16; 2] {
        [point.x, point.y].map(|mm| (mm / Self::CELL_MM) as u16)
    }

    pub fn centre_of(cell: [u16; 2]) -> TablePoint {
        let [x, y] = cell.map(|along| (f64::from(along) + 0.5) * Self::CELL_MM);
        TablePoint::new(x, y)
    }

    /// Where a cell comes among [`Self::cells`], if the map has it.
    pub fn index(&self, cell: [u16; 2]) -> Option<usize> {
        let [column, row] = cell.map(usize::from);
        Some(row * self.columns + column).filter(|index| column < self.columns && *index < self.cells.len())
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    pub fn at(&self, point: TablePoint) -> Ground {
        let (column, row) = (point.x / Self::CELL_MM, point.y / Self::CELL_MM);
        if column < 0.0 || row < 0.0 || column as usize >= self.columns {
            return Ground::OutOfView;
        }
        let index = (row as usize).saturating_mul(self.columns).saturating_add(column as usize);
        self.cells.get(index).copied().unwrap_or(Ground::OutOfView)
    }

    /// How much of the table is such ground, from 0 to 1.
    pub fn share(&self, ground: Ground) -> f64 {
        self.cells.iter().filter(|each| **each == ground).count() as f64 / self.cells.len() as f64
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell, row by row.
    pub fn as_slice(&self) -> &[Ground] {
        &self.cells
    }

    pub fn as_mut_slice(&mut self) -> &mut [Ground] {
        &mut self.cells
    }

    /// Every cell with its centre, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (TablePoint, Ground)> + '_ {
        self.cells.iter().enumerate().map(|(index, ground)| (Self::centre(self.columns, index), *ground))
    }

    /// Every cell with its centre, row by row, to be changed.
    pub fn cells_mut(&mut self) -> impl Iterator<Item = (TablePoint, &mut Ground)> {
        let columns = self.columns;
        self.cells.iter_mut().enumerate().map(move |(index, ground)| (Self::centre(columns, index), ground))
    }

    fn centre(columns: usize, index: usize) -> TablePoint {
        let [x, y] = [index % columns, index / columns].map(|cell| (cell as f64 + 0.5) * Self::CELL_MM);
        TablePoint::new(x, y)
    }
}

/// A [`GroundMap`] as it is written: each kind of ground with the number of cells in a row that have it.
#[derive(Serialize, Deserialize)]
struct GroundRuns {
    columns: usize,
    runs: Vec<(Ground, u32)>,
}

impl From<GroundMap> for GroundRuns {
    fn from(map: GroundMap) -> Self {
        let runs = map.cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect();
        Self { columns: map.columns, runs }
    }
}

impl TryFrom<GroundRuns> for GroundMap {
    type Error = &'static str;

    fn try_from(GroundRuns { columns, runs }: GroundRuns) -> Result<Self, Self::Error> {
        /// Those of a table 30 m square.
        const MOST_CELLS: u64 = 9_000_000;
        let count: u64 = runs.iter().map(|(_, length)| u64::from(*length)).sum();
        if count == 0 || count > MOST_CELLS || !count.is_multiple_of(columns as u64) {
            return Err("the map of the ground is not that of a table");
        }
        let cells = runs.into_iter().flat_map(|(ground, length)| std::iter::repeat_n(ground, length as usize));
        Ok(Self { columns, cells: cells.collect() })
    }
}
