//! Small signs that carry a meaning by their shape, so that none rests on colour alone.

use std::f64::consts::TAU;

/// A little under a counter, so that ships in neighbouring hexes do not touch.
pub const SHIP_RADIUS_MM: f64 = 10.0;
pub const MARKER_RADIUS_MM: f64 = 8.0;

/// The outline that tells one side from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Badge(usize);

impl Badge {
    /// Sides past the sixth begin again.
    pub fn of_side(index: usize) -> Self {
        Self(index % 6)
    }

    /// Corners about (0, 0), sized to look as large as a circle of radius 1.
    pub fn corners(self) -> Vec<[f64; 2]> {
        match self.0 {
            0 => regular(20, 1.0, 0.0),
            1 => regular(4, 1.25, 0.125),
            2 => regular(4, 1.25, 0.0),
            3 => regular(3, 1.35, -0.25),
            4 => regular(5, 1.15, -0.25),
            _ => regular(3, 1.35, 0.25),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A side's badge, filled.
    Ship(Badge),
    /// A side's badge, hollow: a drift marker.
    Marker(Badge),
    /// An arrowhead with a front.
    Dart,
    /// A ring with four ticks: put something here.
    Target,
    Ring,
    /// A broken ring: still to move.
    Waiting,
    Dot,
    Cross,
    Tick,
    /// An assault.
    Burst,
    /// A burst large enough to see from across the room.
    Alarm,
}

/// A symbol's parts about (0, 0), with radius 1 and its front along x.
#[derive(Default)]
pub(super) struct Figure {
    pub fill: Vec<[f64; 2]>,
    pub lines: Vec<Vec<[f64; 2]>>,
}

impl Symbol {
    /// Below this the symbol could not be made out.
    pub(super) fn least_radius_px(self) -> f64 {
        match self {
            Self::Dot => 2.5,
            Self::Marker(_) | Self::Dart => 5.5,
            Self::Cross | Self::Tick => 6.5,
            Self::Ship(_) => 7.5,
            Self::Burst => 9.0,
            Self::Ring | Self::Waiting => 13.0,
            Self::Target => 15.0,
            Self::Alarm => 26.0,
        }
    }

    pub(super) fn figure(self) -> Figure {
        let closed = |mut corners: Vec<[f64; 2]>| {
            corners.extend(corners.first().copied());
            corners
        };
        let drawn = |lines| Figure { fill: Vec::new(), lines };
        match self {
            Self::Ship(badge) => Figure { fill: badge.corners(), lines: vec![closed(badge.corners())] },
            Self::Marker(badge) => drawn(vec![closed(badge.corners())]),
            Self::Dart => Figure { fill: vec![[1.2, 0.0], [-0.7, 0.75], [-0.7, -0.75]], lines: Vec::new() },
            Self::Dot => Figure { fill: regular(12, 1.0, 0.0), lines: Vec::new() },
            Self::Ring => drawn(vec![closed(regular(28, 1.0, 0.0))]),
            Self::Waiting => drawn(regular(32, 1.0, 0.0).chunks(4).map(|arc| arc[..3].to_vec()).collect()),
            Self::Target => {
                let ticks = regular(4, 1.0, 0.0).into_iter().map(|[x, y]| vec![[x, y], [1.4 * x, 1.4 * y]]);
                drawn(ticks.chain([closed(regular(28, 1.0, 0.0))]).collect())
            }
            Self::Cross => drawn(vec![vec![[-0.8, -0.8], [0.8, 0.8]], vec![[-0.8, 0.8], [0.8, -0.8]]]),
            Self::Tick => drawn(vec![vec![[-0.85, 0.05], [-0.25, 0.65], [0.9, -0.65]]]),
            Self::Alarm => {
                let points = regular(12, 1.0, 0.0).into_iter().zip(regular(12, 0.68, 1.0 / 24.0));
                drawn(vec![closed(points.flat_map(<[_; 2]>::from).collect())])
            }
            Self::Burst => {
                let rays = regular(8, 1.0, 0.0625).into_iter().map(|[x, y]| vec![[0.45 * x, 0.45 * y], [x, y]]);
                drawn(rays.collect())
            }
        }
    }
}

fn regular(corners: u8, radius: f64, start_turns: f64) -> Vec<[f64; 2]> {
    let corner = |i| {
        let (sin, cos) = (TAU * (start_turns + f64::from(i) / f64::from(corners))).sin_cos();
        [radius * cos, radius * sin]
    };
    (0..corners).map(corner).collect()
}
