//! The things an overlay is made of. Places are in millimetres; widths and text keep their size at any zoom.

use super::{Ink, Symbol};
use crate::geometry::{Grid, Hex, TablePoint, TableSize};

/// Shapes are drawn in order, and labels above them all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Every hex edge on the mat.
    Grid {
        grid: Grid,
        size: TableSize,
    },
    Line {
        points: Vec<TablePoint>,
        pen: Pen,
        arrow: bool,
    },
    /// A convex patch. An `opacity` of 1 hides what lies beneath.
    Area {
        corners: Vec<TablePoint>,
        ink: Ink,
        opacity: f32,
    },
    /// Draws nothing, but keeps labels off a place that is being pointed at.
    Clearing {
        centre: TablePoint,
        radius_mm: f64,
    },
    /// Drawn at its true size, but never too small to see. It points at `towards` if it has a front.
    Symbol {
        symbol: Symbol,
        at: TablePoint,
        towards: Option<TablePoint>,
        radius_mm: f64,
        ink: Ink,
        opacity: f32,
    },
}

/// How a line is drawn. Give each meaning its own width or dash as well as its own ink.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub ink: Ink,
    pub width_px: f64,
    pub dash: Dash,
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

impl Pen {
    pub const fn thin(ink: Ink) -> Self {
        Self { ink, width_px: 1.5, dash: Dash::Solid, opacity: 1.0 }
    }

    pub const fn bold(ink: Ink) -> Self {
        Self { width_px: 3.0, ..Self::thin(ink) }
    }

    pub const fn dashed(self) -> Self {
        Self { dash: Dash::Dashed, ..self }
    }

    pub const fn dotted(self) -> Self {
        Self { dash: Dash::Dotted, ..self }
    }

    pub const fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }
}

/// A line of text, placed wherever there is room near `at`.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub at: TablePoint,
    pub text: String,
    pub ink: Ink,
    pub rank: Rank,
}

/// Higher ranks are larger and choose their places first. A label that finds no room is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Detail,
    Name,
    /// What the player is working on just now.
    Focus,
    /// A fight that has just begun. Its plate is in its ink.
    Alarm,
}

impl Overlay {
    pub fn line(&mut self, points: impl IntoIterator<Item = TablePoint>, pen: Pen) {
        self.shapes.push(Shape::Line { points: points.into_iter().collect(), pen, arrow: false });
    }

    pub fn arrow(&mut self, from: TablePoint, to: TablePoint, pen: Pen) {
        self.shapes.push(Shape::Line { points: vec![from, to], pen, arrow: true });
    }

    /// A closed line through `corners`.
    pub fn outline(&mut self, corners: &[TablePoint], pen: Pen) {
        self.line(corners.iter().chain(corners.first()).copied(), pen);
    }

    pub fn area(&mut self, corners: impl IntoIterator<Item = TablePoint>, ink: Ink, opacity: f32) {
        self.shapes.push(Shape::Area { corners: corners.into_iter().collect(), ink, opacity });
    }

    pub fn fill_hex(&mut self, grid: &Grid, hex: Hex, ink: Ink, opacity: f32) {
        self.area(grid.corners_of(hex), ink, opacity);
    }

    pub fn outline_hex(&mut self, grid: &Grid, hex: Hex, pen: Pen) {
        self.outline(&grid.corners_of(hex), pen);
    }

    /// A circle on the mat, which perspective may squash.
    pub fn ring(&mut self, centre: TablePoint, radius_mm: f64, pen: Pen) {
        self.outline(&circle(centre, radius_mm), pen);
    }

    pub fn disc(&mut self, centre: TablePoint, radius_mm: f64, ink: Ink, opacity: f32) {
        self.area(circle(centre, radius_mm), ink, opacity);
    }

    pub fn symbol(&mut self, symbol: Symbol, at: TablePoint, radius_mm: f64, ink: Ink) {
        self.shapes.push(Shape::Symbol { symbol, at, towards: None, radius_mm, ink, opacity: 1.0 });
    }

    /// A symbol whose front points at `towards`.
    pub fn aimed_symbol(&mut self, symbol: Symbol, at: TablePoint, towards: TablePoint, radius_mm: f64, ink: Ink) {
        self.shapes.push(Shape::Symbol { symbol, at, towards: Some(towards), radius_mm, ink, opacity: 1.0 });
    }

    pub fn label(&mut self, at: TablePoint, text: impl Into<String>, ink: Ink, rank: Rank) {
        self.labels.push(Label { at, text: text.into(), ink, rank });
    }

    /// Makes every shape fainter, leaving it `share` of its opacity.
    pub fn fade(&mut self, share: f32) {
        for shape in &mut self.shapes {
            match shape {
                Shape::Line { pen: Pen { opacity, .. }, .. }
                | Shape::Area { opacity, .. }
                | Shape::Symbol { opacity, .. } => *opacity *= share,
                Shape::Grid { .. } | Shape::Clearing { .. } => {}
            }
        }
    }

    /// Puts `other` on top.
    pub fn append(&mut self, mut other: Self) {
        self.shapes.append(&mut other.shapes);
        self.labels.append(&mut other.labels);
    }
}

pub(super) fn circle(centre: TablePoint, radius_mm: f64) -> Vec<TablePoint> {
    let corners = if radius_mm < 30.0 { 28 } else { 64 };
    let corner = |i| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(i) / f64::from(corners)).sin_cos();
        TablePoint::new(centre.x + radius_mm * cos, centre.y + radius_mm * sin)
    };
    (0..corners).map(corner).collect()
}
