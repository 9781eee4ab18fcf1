//! A magnified square of the table, round the place that a hand is being led to.

use super::viewer::Viewer;
use crate::follow::CLOSE_ENOUGH_MM;
use crate::geometry::TablePoint;
use crate::overlay::{Ink, Overlay, Pen, SHIP_RADIUS_MM};

pub struct Magnifier {
    pub centre: TablePoint,
    /// To be drawn over the camera's picture.
    pub overlay: Overlay,
    /// How far off the piece lies, if it is seen.
    pub caption: Option<String>,
}

impl Magnifier {
    pub const SIDE_MM: f64 = 120.0;
}

impl Viewer<'_> {
    pub fn magnifier(self) -> Option<Magnifier> {
        let guide = self.session.following()?.guide.filter(|guide| !guide.is_in_place())?;
        let mut overlay = Overlay::default();
        overlay.ring(guide.target, SHIP_RADIUS_MM + CLOSE_ENOUGH_MM / 2.0, Pen::bold(Ink::Plain));
        if let Some(seen) = guide.seen {
            overlay.arrow(seen, guide.target, Pen::bold(Ink::Plain));
        }
        let caption = guide.seen.map(|seen| format!("{} off", self.wording.units.show(seen.distance(guide.target))));
        Some(Magnifier { centre: guide.target, overlay, caption })
    }
}
