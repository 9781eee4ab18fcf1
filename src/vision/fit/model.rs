//! The unknowns of a calibration, what is believed of them beforehand, and what they predict.

use nalgebra::Matrix3;

use super::{eye, perspective_between};
use crate::geometry::{Eye, Grid, ImagePoint, Lens, Sensor, TablePoint, TableVector, View, project};
use crate::vision::table::{Area, CARD_MM};

const CARD_THICKNESS_MM: f64 = 0.4;

// Where each unknown lies in `Model::values`. The first eight are the perspective.
const K1: usize = 8;
const K2: usize = 9;
const LENS_CENTRE: usize = 10;
/// The unknowns before this one are the camera's.
pub(super) const CAMERA_UNKNOWNS: usize = 12;
/// How much wider the mat is than stated, and as much shorter, as a logarithm. Only printed hexes can tell.
const MAT_STRETCH: usize = 12;
/// The logarithms of the printer's scale, and of how much more it is along the table's width than along its height.
const CARD_SCALE: usize = 13;
const CARD_STRETCH: usize = 14;
/// For each card: how far it lies from flush in x and y, its turn, and how far its white has bloomed into its black.
const CARDS: usize = 15;
/// For each side of the mat: how far outside it the edge appears.
const EDGES: usize = 31;
/// The printed hexes: their shift in x and y, the logarithm of their scale, and their turn.
const PRINT: usize = 35;
/// For each straight edge beyond the cards: its shift and its turn.
const LINES: usize = 39;
pub const MOST_LINES: usize = 8;
pub(super) const UNKNOWNS: usize = LINES + 2 * MOST_LINES;

/// What a [`Mark`] is measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Datum {
    /// Table millimetres.
    Mat,
    /// Table millimetres, for marks traced along that side, which are all out alike. Their normals point outwards.
    Edge(usize),
    /// Table millimetres, for marks along an edge of which nothing is known but that it is straight.
    Line(usize),
    /// Unscaled millimetres from that card's centre, along the table's axes.
    Card(usize),
    /// Table millimetres, were the printed hexes exactly as first guessed.
    Print,
}

/// One fact: this pixel lies on the line `normal · point = offset_mm` of that frame.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub pixel: ImagePoint,
    pub frame: Datum,
    /// Of unit length. On a card it leads from black to white.
    pub normal: TableVector,
    pub offset_mm: f64,
    pub sigma_mm: f64,
}

impl Mark {
    /// `pixel` lies on the line through `point` that is square to `normal`.
    pub fn on_line(pixel: ImagePoint, frame: Datum, point: TablePoint, normal: TableVector, sigma_mm: f64) -> Self {
        Self { pixel, frame, normal, offset_mm: normal.x * point.x + normal.y * point.y, sigma_mm }
    }

    pub fn at_point(pixel: ImagePoint, point: TablePoint, sigma_mm: f64) -> [Self; 2] {
        [TableVector::new(1.0, 0.0), TableVector::new(0.0, 1.0)]
            .map(|normal| Self::on_line(pixel, Datum::Mat, point, normal, sigma_mm))
    }
}

/// What is believed of an unknown before looking. A `sigma` of zero holds it fixed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prior {
    pub mean: f64,
    pub sigma: f64,
    /// Whether strong evidence may overrule it altogether, as when the stated size is wrong.
    pub yields: bool,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub(super) values: [f64; UNKNOWNS],
    pub(super) priors: [Prior; UNKNOWNS],
    picture_px: [u32; 2],
    sensor: Sensor,
    area: Area,
    /// The perspective's unknowns correct this first guess, which leads from the unbent picture to the area, centred
    /// and in units of `unit_mm`.
    guess: Matrix3<f64>,
    unit_mm: f64,
    /// Known when the lens is.
    focal: Option<f64>,
}

impl Model {
    /// A first guess from four or more points. With no `lens` given, it is fitted too.
    pub fn through(
        pairs: &[(ImagePoint, TablePoint)],
        picture_px: [u32; 2],
        area: Area,
        lens: Option<Lens>,
    ) -> Option<Self> {
        let (sensor, start) = (Sensor::new(picture_px), lens.unwrap_or_default());
        let (centre, unit_mm) = (area.centre(), area.size.width_mm.hypot(area.size.height_mm) / 2.0);
        let standard = |point: TablePoint| [(point.x - centre.x) / unit_mm, (point.y - centre.y) / unit_mm];
        let pairs: Vec<_> = pairs.iter().map(|(px, mm)| (start.unbend(sensor.units_of(*px)), standard(*mm))).collect();
        let mut model = Self {
            values: [0.0; UNKNOWNS],
            priors: [Prior::default(); UNKNOWNS],
            picture_px,
            sensor,
            area,
            guess: perspective_between(&pairs)?,
            unit_mm,
            focal: Some(start.focal),
        };
        model.values[K1..CAMERA_UNKNOWNS].copy_from_slice(&[start.k1, start.k2, start.centre[0], start.centre[1]]);
        (0..K1).for_each(|unknown| model.believe(unknown, 0.0, 10.0));
        if lens.is_none() {
            model.free_lens();
        }
        Some(model)
    }

    /// Starts from `view`, and keeps its lens.
    pub fn from_view(view: &View, area: Area) -> Option<Self> {
        let pairs = area.corners().map(|corner| (view.image_from_table(corner, 0.0), corner));
        Self::through(&pairs, view.picture_px, area, Some(view.lens))
    }

    fn believe(&mut self, unknown: usize, mean: f64, sigma: f64) {
        self.priors[unknown] = Prior { mean, sigma, yields: (MAT_STRETCH..PRINT).contains(&unknown) };
    }

    pub fn free_lens(&mut self) {
        self.focal = None;
        self.believe(K1, 0.02, 0.12);
        self.believe(K2, 0.0, 0.02);
        self.believe(LENS_CENTRE, 0.0, 0.015);
        self.believe(LENS_CENTRE + 1, 0.0, 0.015);
    }

    /// Lets the cards be scaled, starting from `scale` along x and y, and lie a little askew.
    pub fn free_cards(&mut self, scale: [f64; 2], eye: Eye) {
        self.values[CARD_SCALE] = (scale[0] * scale[1]).ln() / 2.0;
        self.values[CARD_STRETCH] = (scale[0] / scale[1]).ln() / 2.0;
        self.believe(CARD_SCALE, -0.015, 0.03);
        self.believe(CARD_STRETCH, 0.0, 0.002);
        for (id, corner) in self.area.corners().into_iter().enumerate() {
            let raised = (corner - eye.foot) * (CARD_THICKNESS_MM / eye.height_mm);
            for (own, (mean, sigma)) in
                [(raised.x, 0.7), (raised.y, 0.7), (0.0, 0.012), (0.0, 0.7)].into_iter().enumerate()
            {
                self.believe(CARDS + 4 * id + own, mean, sigma);
            }
        }
    }

    /// Lets that card lie anywhere, starting with its centre at `centre` and turned by `turn_radians`.
    pub fn loosen_card(&mut self, corner: usize, centre: TablePoint, turn_radians: f64) {
        let shift = centre - self.placement(Datum::Card(corner)).place + self.card_shift(corner);
        for (own, (start, sigma)) in [(shift.x, 300.0), (shift.y, 300.0), (turn_radians, 1.0)].into_iter().enumerate() {
            self.values[CARDS + 4 * corner + own] = start;
            self.believe(CARDS + 4 * corner + own, 0.0, sigma);
        }
    }

    /// How far the card in that corner lies from flush.
    pub fn card_shift(&self, corner: usize) -> TableVector {
        TableVector::new(self.values[CARDS + 4 * corner], self.values[CARDS + 4 * corner + 1])
    }

    /// How many times wider the mat has to be than stated, and as much shorter, for its printed hexes to be regular.
    pub fn mat_stretch(&self) -> f64 {
        self.values[MAT_STRETCH].exp()
    }

    pub fn free_line(&mut self, line: usize) {
        self.believe(LINES + 2 * line, 0.0, 50.0);
        self.believe(LINES + 2 * line + 1, 0.0, 0.1);
    }

    pub fn free_edge(&mut self, side: usize, outside_mm: f64, sigma_mm: f64) {
        self.believe(EDGES + side, outside_mm, sigma_mm);
    }

    pub fn free_print(&mut self) {
        self.believe(MAT_STRETCH, 0.0, 0.001);
        for unknown in PRINT..LINES {
            self.believe(unknown, 0.0, [20.0, 20.0, 0.1, 0.1][unknown - PRINT]);
        }
    }

    fn lens(&self) -> Lens {
        let centre = [self.values[LENS_CENTRE], self.values[LENS_CENTRE + 1]];
        Lens { k1: self.values[K1], k2: self.values[K2], centre, focal: self.focal.unwrap_or(Lens::default().focal) }
    }

    fn table_from_unbent(&self) -> Matrix3<f64> {
        let (h, centre) = (&self.values, self.area.centre());
        let correction = Matrix3::new(1.0 + h[0], h[1], h[2], h[3], 1.0 + h[4], h[5], h[6], h[7], 1.0);
        Matrix3::new(self.unit_mm, 0.0, centre.x, 0.0, self.unit_mm, centre.y, 0.0, 0.0, 1.0) * correction * self.guess
    }

    /// The points of the table that these pixels show.
    pub(super) fn table_points(&self, pixels: impl Iterator<Item = ImagePoint>) -> Vec<TablePoint> {
        let (lens, perspective) = (self.lens(), self.table_from_unbent());
        let points = pixels.map(|pixel| project(&perspective, lens.unbend(self.sensor.units_of(pixel))));
        points.map(|[x, y]| TablePoint::new(x, y)).collect()
    }

    /// `None` if no real camera sees like this.
    pub fn view(&self) -> Option<View> {
        let (unbent_from_table, mut lens) = (self.table_from_unbent().try_inverse()?, self.lens());
        lens.focal = self.focal.unwrap_or_else(|| eye::likeliest_focal(&unbent_from_table, &lens));
        let eye = eye::locate(&unbent_from_table, &lens)?;
        View::new(self.picture_px, unbent_from_table, lens, eye).filter(|view| self.area.is_shown_by(view))
    }

    /// The size of the cards along x and y, as a share of what it should be.
    pub fn card_scale(&self) -> [f64; 2] {
        [1.0, -1.0].map(|sign| (self.values[CARD_SCALE] + sign * self.values[CARD_STRETCH]).exp())
    }

    fn placement(&self, frame: Datum) -> Placement {
        let (centre, stretch) = (self.area.centre(), self.values[MAT_STRETCH].exp());
        let mat = Placement::new(centre, centre, [stretch, 1.0 / stretch], 0.0);
        match frame {
            Datum::Mat => mat,
            Datum::Edge(side) => Placement { bloom_mm: -self.values[EDGES + side], ..mat },
            Datum::Line(line) => {
                let own = &self.values[LINES + 2 * line..];
                Placement { bloom_mm: -own[0], ..Placement::new(centre, centre, [1.0; 2], own[1]) }
            }
            Datum::Card(id) => {
                let (scale, own) = (self.card_scale(), &self.values[CARDS + 4 * id..]);
                let flush = self.area.inset_corner(id, scale.map(|scale| scale * CARD_MM / 2.0));
                let place = mat.table_from_frame(flush) + TableVector::new(own[0], own[1]);
                Placement { bloom_mm: own[3], ..Placement::new(TablePoint::default(), place, scale, own[2]) }
            }
            Datum::Print => {
                let own = &self.values[PRINT..];
                Placement::new(centre, centre + TableVector::new(own[0], own[1]), [own[2].exp(); 2], own[3])
            }
        }
    }

    /// The function that carries points of `frame` to the table.
    pub fn table_from(&self, frame: Datum) -> impl Fn(TablePoint) -> TablePoint + use<> {
        let placement = self.placement(frame);
        move |point| placement.table_from_frame(point)
    }

    /// Where the printed hexes lie, given the first guess that their marks were measured against.
    pub fn printed_grid(&self, guess: &Grid) -> Grid {
        Grid {
            origin: self.table_from(Datum::Print)(guess.origin),
            hex_mm: guess.hex_mm * self.values[PRINT + 2].exp(),
            turn_radians: guess.turn_radians + self.values[PRINT + 3],
            ..*guess
        }
    }

    /// How far each mark lies from its line.
    pub fn misses_mm(&self, marks: &[Mark]) -> Vec<f64> {
        self.misses_from(marks, &self.table_points(marks.iter().map(|mark| mark.pixel)))
    }

    pub(super) fn misses_from(&self, marks: &[Mark], points: &[TablePoint]) -> Vec<f64> {
        let mut current = (Datum::Mat, self.placement(Datum::Mat));
        let miss = |(mark, point): (&Mark, &TablePoint)| {
            if current.0 != mark.frame {
                current = (mark.frame, self.placement(mark.frame));
            }
            let local = current.1.frame_from_table(*point);
            mark.normal.x * local.x + mark.normal.y * local.y - mark.offset_mm + current.1.bloom_mm
        };
        marks.iter().zip(points).map(miss).collect()
    }
}

/// How a frame lies on the table: scaled and turned about its `pivot`, which is at `place`.
#[derive(Clone, Copy)]
struct Placement {
    pivot: TablePoint,
    place: TablePoint,
    scale: [f64; 2],
    sin_cos: (f64, f64),
    /// How far short of their lines the marks appear, along their normals.
    bloom_mm: f64,
}

impl Placement {
    fn new(pivot: TablePoint, place: TablePoint, scale: [f64; 2], turn_radians: f64) -> Self {
        Self { pivot, place, scale, sin_cos: turn_radians.sin_cos(), bloom_mm: 0.0 }
    }

    fn table_from_frame(&self, point: TablePoint) -> TablePoint {
        let (arm, (sin, cos)) = (point - self.pivot, self.sin_cos);
        let (x, y) = (arm.x * cos - arm.y * sin, arm.x * sin + arm.y * cos);
        self.place + TableVector::new(x * self.scale[0], y * self.scale[1])
    }

    fn frame_from_table(&self, point: TablePoint) -> TablePoint {
        let (arm, (sin, cos)) = (point - self.place, self.sin_cos);
        let (x, y) = (arm.x / self.scale[0], arm.y / self.scale[1]);
        self.pivot + TableVector::new(x * cos + y * sin, y * cos - x * sin)
    }
}
