//! Everything that the player says in the wizard.

use crate::geometry::{Grid, HEX_MM, ImagePoint, Mat, TableVector};
use crate::vision::{Area, Clicks, Setup, Table, TaughtColour};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub mat: Mat,
    /// The measured rectangle, if the camera cannot see the whole mat.
    pub area: Option<Area>,
    pub by_clicks: bool,
    /// The corners, and after the fourth the edge points.
    pub points: Vec<ImagePoint>,
    /// While a point is held only a quick sketch is made, so that the grid keeps up.
    pub dragging: bool,
    pub snap_to_edges: bool,
    pub mirrored: bool,
    pub hex_mat: bool,
    pub nudge: Nudge,
    pub counters_mm: Vec<f64>,
    pub taught: Vec<TaughtColour>,
}

impl Draft {
    pub(super) fn new(mat: Mat) -> Self {
        let centred = Grid::centred(mat.size, mat.grid.hex_mm, mat.grid.flat_top);
        Self {
            mat: Mat { grid: centred, ..mat },
            area: None,
            by_clicks: false,
            points: Vec::new(),
            dragging: false,
            snap_to_edges: true,
            mirrored: false,
            hex_mat: false,
            nudge: Nudge { shift: mat.grid.origin - centred.origin, turn_radians: mat.grid.turn_radians, grow_mm: 0.0 },
            counters_mm: Setup::new(mat.size).counters_mm,
            taught: Vec::new(),
        }
    }

    /// As `table` was set up, but for its clicks, which were made in another picture.
    pub(super) fn like(table: &Table) -> Self {
        let plain = Self::new(Mat { size: table.size, grid: table.grid });
        Self {
            area: table.evidence.area,
            by_clicks: table.evidence.clicks.is_some(),
            mirrored: table.view.is_mirrored(),
            hex_mat: table.evidence.hex_mat,
            nudge: if table.evidence.hex_mat { Nudge::default() } else { plain.nudge },
            counters_mm: table.counters_mm.clone(),
            taught: table.taught.clone(),
            ..plain
        }
    }

    pub fn marked_area(&self) -> Area {
        self.area.unwrap_or(Area::whole(self.mat.size))
    }

    /// What there is to calibrate by, once the corners are all there. It leaves out what can change afterwards.
    pub(super) fn setup(&self) -> Option<Setup> {
        let clicks = || {
            self.points.split_first_chunk().map(|(corners, edges)| Clicks { corners: *corners, edges: edges.to_vec() })
        };
        Some(Setup {
            area: self.area,
            clicks: if self.by_clicks { Some(clicks()?) } else { None },
            snap_to_edges: self.snap_to_edges,
            mirrored: self.mirrored,
            hex_mm: self.mat.grid.hex_mm,
            flat_top: self.mat.grid.flat_top,
            hex_mat: self.hex_mat,
            ..Setup::new(self.mat.size)
        })
    }

    pub(super) fn applied_to(&self, table: &Table) -> Table {
        let grid = self.nudge.applied_to(table.grid);
        Table { grid, counters_mm: self.counters_mm.clone(), taught: self.taught.clone(), ..table.clone() }
    }
}

/// A change made to the grid by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Nudge {
    pub shift: TableVector,
    pub turn_radians: f64,
    pub grow_mm: f64,
}

impl Nudge {
    /// Keeps the grid's origin near the middle of the mat, however far it is dragged.
    pub const MOST_SHIFT_MM: f64 = 100.0;

    pub fn applied_to(self, grid: Grid) -> Grid {
        Grid {
            origin: grid.origin + self.shift,
            hex_mm: (grid.hex_mm + self.grow_mm).clamp(*HEX_MM.start(), *HEX_MM.end()),
            turn_radians: grid.turn_radians + self.turn_radians,
            ..grid
        }
    }
}
