//! What a click, a tap or a drag on a proposed deployment would do.

use super::picking::Touch;
use crate::follow::{Deployment, DeploymentEdit};
use crate::geometry::TablePoint;

/// About the radius of a ship's ring.
const REACH_MM: f64 = 18.0;

pub enum DeploymentClick {
    /// Picks whatever is at this place, to choose what is done with it.
    Pick(TablePoint),
    Edit(DeploymentEdit),
}

/// The ship that has been picked, if that is what `picked` is the place of.
pub fn picked_ship(proposed: &Deployment, picked: TablePoint) -> Option<usize> {
    proposed.ship_at(picked, REACH_MM)
}

impl Touch {
    /// With a ship picked, a click on anything but a ship points its arrow.
    pub fn click_on_deployment(self, proposed: &Deployment, picked: Option<TablePoint>) -> DeploymentClick {
        match (proposed.ship_at(self.at, self.slack_mm.max(REACH_MM)), picked.and_then(|at| picked_ship(proposed, at)))
        {
            (Some(ship), _) => DeploymentClick::Pick(proposed.ships[ship].at),
            (None, Some(picked)) => DeploymentClick::Edit(DeploymentEdit::Arrow(picked, self.at)),
            (None, None) => DeploymentClick::Pick(self.at),
        }
    }

    /// A ring that is dragged moves, unless it is let go on a counter, which becomes its marker.
    pub fn drag_on_deployment(self, proposed: &Deployment, to: TablePoint) -> Option<DeploymentEdit> {
        let reach_mm = self.slack_mm.max(REACH_MM);
        match proposed.ship_at(self.at, reach_mm) {
            Some(ship) if !proposed.has_counter_at(to) => {
                Some(DeploymentEdit::MoveShip(ship, proposed.ships[ship].at + (to - self.at)))
            }
            ship => Some(DeploymentEdit::Arrow(ship.or(proposed.arrow_at(self.at, reach_mm))?, to)),
        }
    }
}
