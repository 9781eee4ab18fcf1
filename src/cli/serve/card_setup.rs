//! Making a table from the corner cards with nobody at the computer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::geometry::Mat;
use crate::picture::Picture;
use crate::runtime::{Feed, Task, Wake};
use crate::vision::{self, Setup, Table};
use crate::web::TableSetup;

/// A live picture is tried no more often than this.
const TRY_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct CardSetup {
    task: Option<Task<Result<Table, String>>>,
    last_try: Option<Try>,
    failure: Option<TableSetup>,
}

struct Try {
    picture_serial: u64,
    photograph: Option<usize>,
    began: Instant,
}

impl CardSetup {
    /// The table, or else how far it has got. A camera that `is_moving` gives nothing worth keeping.
    pub fn poll(&mut self, feed: &Feed, mat: Mat, is_moving: bool, wake: &Wake) -> Result<Table, TableSetup> {
        match Task::finish(&mut self.task).map(|done| done.unwrap_or_else(|crashed| Err(crashed.to_string()))) {
            Some(Ok(table)) => return Ok(table),
            Some(Err(why)) => {
                let photograph = self.last_try.as_ref().and_then(|last| last.photograph);
                self.failure = Some(TableSetup::Failed { photograph, why });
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
            self.task = Some(Task::spawn("calibration", wake, move || table_in(picture, mat)));
        }
        Err(self.failure.clone().unwrap_or(TableSetup::FromCards))
    }
}

/// The game keeps its own grid. A size that the cards contradict would misplace every ship, so it is refused.
fn table_in(picture: Arc<Picture>, mat: Mat) -> Result<Table, String> {
    let calibration = vision::calibrate(picture, &Setup::new(mat.size)).map_err(|error| error.to_string())?;
    match calibration.advice.iter().find(|advice| advice.doubts_the_size()) {
        Some(doubt) => Err(format!(
            "the game’s table is {:.0} × {:.0} cm. {doubt}",
            mat.size.width_mm / 10.0,
            mat.size.height_mm / 10.0
        )),
        None => Ok(Table { grid: mat.grid, ..calibration.table }),
    }
}
