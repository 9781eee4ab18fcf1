//! Which way round a screen shows the table.

use super::{TablePoint, TableSize, TableVector, View};

/// On a screen, x runs to the right and y runs down, towards the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    /// Clockwise, after any mirroring.
    quarter_turns: u8,
    is_mirrored: bool,
}

impl Orientation {
    /// The nearest to how a camera's picture shows the table round `at`.
    pub fn of_picture(view: &View, at: TablePoint) -> Self {
        let [from, to] = [at, at + TableVector::new(0.0, 10.0)].map(|point| view.image_from_table(point, 0.0));
        let turned = |quarter_turns| Self { quarter_turns, is_mirrored: view.is_mirrored() };
        let agreement =
            |it: &Self| it.on_screen(TableVector::new(0.0, 1.0)).dot(TableVector::new(to.x - from.x, to.y - from.y));
        (0..4).map(turned).max_by(|a, b| agreement(a).total_cmp(&agreement(b))).unwrap_or_default()
    }

    pub fn turned(self, quarter_turns: u8) -> Self {
        Self { quarter_turns: (self.quarter_turns + quarter_turns % 4) % 4, ..self }
    }

    pub fn quarter_turns(self) -> u8 {
        self.quarter_turns
    }

    pub fn on_screen(self, TableVector { x, y }: TableVector) -> TableVector {
        let unturned = TableVector::new(if self.is_mirrored { -x } else { x }, y);
        (0..self.quarter_turns).fold(unturned, |way, _| TableVector::new(-way.y, way.x))
    }

    pub fn on_table(self, shown: TableVector) -> TableVector {
        let [x, y] = [(1.0, 0.0), (0.0, 1.0)].map(|(x, y)| self.on_screen(TableVector::new(x, y)).dot(shown));
        TableVector::new(x, y)
    }

    pub fn size_on_screen(self, size: TableSize) -> TableSize {
        if self.quarter_turns.is_multiple_of(2) { size } else { TableSize::new(size.height_mm, size.width_mm) }
    }
}
