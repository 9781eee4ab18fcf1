//! Everything that the player says in the wizard, and what is filled in for them.

use crate::colour::Colour;
use crate::geometry::{Grid, HEX_MM, ImagePoint, Mat, TableSize, TableVector};
use crate::vision::{Area, Clicks, MAX_TAUGHT, Mend, Setup, Table, TaughtColour, too_alike};

/// What shows where the mat is in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    Cards,
    /// A click on each corner, and then any along the edges.
    Corners,
    /// Two clicks on each edge, and then any more.
    Edges,
}

impl Marking {
    /// How many clicks it takes to calibrate.
    pub fn least_points(self) -> usize {
        match self {
            Self::Cards => 0,
            Self::Corners => 4,
            Self::Edges => 8,
        }
    }
}

/// What the player has settled. The rest is worked out from each picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Said {
    pub size: bool,
    pub hexes: bool,
    pub counters: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub said: Said,
    pub mat: Mat,
    /// The measured rectangle, if the camera cannot see the whole mat.
    pub area: Option<Area>,
    pub marking: Marking,
    pub points: Vec<ImagePoint>,
    /// While a point is held only a quick sketch is made, so that the grid keeps up.
    pub dragging: bool,
    pub snap_to_edges: bool,
    pub mirrored: bool,
    pub hex_mat: bool,
    /// The centres of neighbouring printed hexes that have been clicked so far: two at most.
    pub hex_centres: Vec<ImagePoint>,
    /// What a printed card measures, if the player has said.
    pub card_mm: Option<f64>,
    pub nudge: Nudge,
    pub counters_mm: Vec<f64>,
    pub taught: Vec<TaughtColour>,
}

impl Draft {
    pub(in crate::app) fn new(mat: Mat) -> Self {
        let centred = Grid::centred(mat.size, mat.grid.hex_mm, mat.grid.flat_top);
        Self {
            said: Said::default(),
            mat: Mat { grid: centred, ..mat },
            area: None,
            marking: Marking::Cards,
            points: Vec::new(),
            dragging: false,
            snap_to_edges: true,
            mirrored: false,
            hex_mat: false,
            hex_centres: Vec::new(),
            card_mm: None,
            nudge: Nudge { shift: mat.grid.origin - centred.origin, turn_radians: mat.grid.turn_radians, grow_mm: 0.0 },
            counters_mm: Setup::new(mat.size).counters_mm,
            taught: Vec::new(),
        }
    }

    /// As `table` was set up, but for its clicks, which were made in another picture.
    pub(in crate::app) fn like(table: &Table) -> Self {
        let plain = Self::new(table.mat());
        Self {
            area: table.evidence.area,
            marking: if table.evidence.clicks.is_some() { Marking::Corners } else { Marking::Cards },
            said: Said { size: true, hexes: true, counters: true },
            mirrored: table.view.is_mirrored(),
            hex_mat: table.evidence.hex_mat,
            nudge: if table.evidence.hex_mat { Nudge::default() } else { plain.nudge },
            counters_mm: table.counters_mm.clone(),
            taught: table.taught.clone(),
            ..plain
        }
    }

    pub fn is_by_clicks(&self) -> bool {
        self.marking != Marking::Cards
    }

    pub fn marked_area(&self) -> Area {
        self.area.unwrap_or(Area::whole(self.mat.size))
    }

    pub fn check(&self) -> Result<(), String> {
        if self.marked_area().lies_on(self.mat.size) {
            Ok(())
        } else {
            Err("The rectangle reaches beyond the table.".to_owned())
        }
    }

    pub fn mend(&mut self, mend: Mend) {
        self.said.size |= matches!(mend, Mend::Size(_) | Mend::Rectangle(_));
        match (mend, &mut self.area) {
            (Mend::Size(size), Some(area)) => {
                area.size = size;
                // The mat is at least as large as what is marked out on it.
                let far_corner = area.corners()[2];
                let TableSize { width_mm, height_mm } = self.mat.size;
                self.resize(TableSize::new(width_mm.max(far_corner.x), height_mm.max(far_corner.y)));
            }
            (Mend::Size(size), None) => self.resize(size),
            (Mend::Rectangle(area), _) => self.area = Some(area),
            (Mend::UseCards, _) => self.marking = Marking::Cards,
            (Mend::CounterSize(mm), _) => (self.counters_mm, self.said.counters) = (vec![mm], true),
        }
    }

    pub(super) fn resize(&mut self, size: TableSize) {
        self.mat = Mat { size, grid: Grid::centred(size, self.mat.grid.hex_mm, self.mat.grid.flat_top) };
    }

    /// The first points can be moved, but not removed from among the others. Returns whether it was a later one.
    pub fn remove_edge_point(&mut self, index: usize) -> bool {
        let is_edge_point = (self.marking.least_points()..self.points.len()).contains(&index);
        if is_edge_point {
            self.points.remove(index);
        }
        is_edge_point
    }

    /// A third click starts a new pair.
    pub fn add_hex_centre(&mut self, pixel: ImagePoint) {
        if self.hex_centres.len() == 2 {
            self.hex_centres.clear();
        }
        self.hex_centres.push(pixel);
    }

    /// A second thought about a colour replaces the first.
    pub fn teach(&mut self, name: Colour, rgb: [u8; 3]) {
        self.taught.retain(|earlier| !too_alike(earlier.rgb, rgb));
        self.taught.truncate(MAX_TAUGHT - 1);
        self.taught.push(TaughtColour { name, rgb });
    }

    /// What there is to calibrate by, once the corners are all there. It leaves out what can change afterwards.
    pub(super) fn setup(&self) -> Option<Setup> {
        let clicks = match self.marking {
            Marking::Cards => None,
            Marking::Corners => {
                let (corners, edges) = self.points.split_first_chunk()?;
                Some(Clicks { corners: *corners, edges: edges.to_vec() })
            }
            Marking::Edges => Some(Clicks::on_edges(&self.points)?),
        };
        Some(Setup {
            area: self.area,
            clicks,
            snap_to_edges: self.snap_to_edges,
            mirrored: self.mirrored,
            hex_mm: self.mat.grid.hex_mm,
            flat_top: self.mat.grid.flat_top,
            hex_mat: self.hex_mat,
            hex_centres: self.hex_centres[..].try_into().ok(),
            card_mm: self.card_mm,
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
    const MOST_SHIFT_MM: f64 = 100.0;
    /// Any more, and a pointy grid is a flat one turned the other way.
    const MOST_TURN_DEGREES: f64 = 30.0;

    pub fn shift_by(&mut self, by: TableVector) {
        let [x, y] =
            [self.shift.x + by.x, self.shift.y + by.y].map(|mm| mm.clamp(-Self::MOST_SHIFT_MM, Self::MOST_SHIFT_MM));
        self.shift = TableVector::new(x, y);
    }

    pub fn turn_to(&mut self, degrees: f64) {
        self.turn_radians = degrees.clamp(-Self::MOST_TURN_DEGREES, Self::MOST_TURN_DEGREES).to_radians();
    }

    /// `nudged` is the grid with this nudge in it.
    pub fn resize_to(&mut self, nudged: Grid, hex_mm: f64) {
        self.grow_mm += hex_mm.clamp(*HEX_MM.start(), *HEX_MM.end()) - nudged.hex_mm;
    }

    pub fn applied_to(self, grid: Grid) -> Grid {
        Grid {
            origin: grid.origin + self.shift,
            hex_mm: (grid.hex_mm + self.grow_mm).clamp(*HEX_MM.start(), *HEX_MM.end()),
            turn_radians: grid.turn_radians + self.turn_radians,
            ..grid
        }
    }
}
