//! Making a table from the corner cards with nobody at the computer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::geometry::{Grid, Mat, TableSize};
use crate::picture::Picture;
use crate::runtime::{Feed, Task, Wake};
use crate::vision::{self, Mend, Setup, Table};
use crate::web::TableSetup;

/// A live picture is tried no more often than this.
const TRY_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct CardSetup {
    task: Option<Task<Result<Table, Failure>>>,
    last_try: Option<Try>,
    failure: Option<TableSetup>,
    /// The size that a player has chosen in place of the game's.
    size: Option<TableSize>,
}

/// Why there is no table, and the size that would mend that.
type Failure = (String, Option<TableSize>);

struct Try {
    picture_serial: u64,
    photograph: Option<usize>,
    began: Instant,
}

impl CardSetup {
    /// Tries the last picture again, for a table of this size.
    pub fn use_size(&mut self, size: TableSize) {
        *self = Self { size: Some(size), ..Self::default() };
    }

    /// The table, or else how far it has got. A camera that `is_moving` gives nothing worth keeping.
    pub fn poll(&mut self, feed: &Feed, mat: Mat, is_moving: bool, wake: &Wake) -> Result<Table, TableSetup> {
        match Task::finish(&mut self.task).map(|done| done.unwrap_or_else(|crashed| Err((crashed.to_string(), None)))) {
            Some(Ok(table)) => return Ok(table),
            Some(Err((why, size))) => {
                let photograph = self.last_try.as_ref().and_then(|last| last.photograph);
                self.failure = Some(TableSetup::Failed { photograph, why, size });
            }
            None => {}
        }
        if self.task.is_none()
            && !is_moving
            && let Some(look) = feed.latest()
            && self.last_try.as_ref().is_none_or(|last| {
                last.picture_serial != feed.picture_serial()
                    && (look.index.is_some() || last.began.elapsed() > TRY_EVERY)
            })
        {
            let picture = look.picture.clone();
            self.last_try =
                Some(Try { picture_serial: feed.picture_serial(), photograph: look.index, began: Instant::now() });
            let resized = |size: TableSize| Mat { size, grid: Grid { origin: size.centre(), ..mat.grid } };
            let mat = self.size.map_or(mat, resized);
            self.task = Some(Task::spawn("calibration", wake, move || table_in(picture, mat)));
        }
        Err(self.failure.clone().unwrap_or(TableSetup::FromCards))
    }
}

/// The game keeps its own grid. A size that the cards contradict would misplace every ship, so it is refused.
fn table_in(picture: Arc<Picture>, mat: Mat) -> Result<Table, Failure> {
    let calibration = vision::calibrate(picture, &Setup::new(mat.size)).map_err(|error| (error.to_string(), None))?;
    let Some(doubt) = calibration.advice.iter().find(|advice| advice.doubts_the_size()) else {
        return Ok(Table { grid: mat.grid, ..calibration.table });
    };
    let size = doubt.mends().into_iter().find_map(|mend| if let Mend::Size(size) = mend { Some(size) } else { None });
    let [width_cm, height_cm] = [mat.size.width_mm, mat.size.height_mm].map(|mm| mm / 10.0);
    let button = if size.is_some() { " A player’s screen has a button for that size." } else { "" };
    Err((format!("the game’s table is {width_cm:.0} × {height_cm:.0} cm. {doubt}{button}"), size))
}
