//! Where the wizard stands, and the picture work that keeps it up to date.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::{BareMat, CounterCheck, Draft};

use crate::geometry::View;
use crate::picture::Picture;
use crate::runtime::{Feed, FeedState, Playback, Task, Wake};
use crate::threads::Crashed;
use crate::vision::{self, AlignError, Calibration, CalibrationError, Setup, Table};

/// A live camera is looked at no more often than this, so that what is said of it can be read.
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WizardStep {
    Source,
    Size,
    Calibration,
    BareMat,
    Counters,
}

impl WizardStep {
    pub const ALL: [Self; 5] = [Self::Source, Self::Size, Self::Calibration, Self::BareMat, Self::Counters];

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub fn previous(self) -> Option<Self> {
        Self::ALL[..self as usize].last().copied()
    }
}

enum Inspection {
    LastTable(Option<Table>),
    Calibration(Box<Setup>, Result<Calibration, CalibrationError>),
    BareMat(Result<BareMat, AlignError>),
    Counters(Result<CounterCheck, AlignError>),
}

pub struct Wizard {
    pub step: WizardStep,
    pub draft: Draft,
    /// The table that a picture is only being aligned with, by clicks, in the one step.
    pub lost: Option<Table>,
    /// The table that was played on last.
    pub last_table: Option<Table>,
    pub bare: Option<Result<BareMat, AlignError>>,
    pub check: Option<Result<CounterCheck, AlignError>>,
    /// Tells one run of the wizard from the next.
    pub serial: u64,

    /// With the setup that it was made from.
    calibration: Option<(Setup, Result<Calibration, CalibrationError>)>,
    task: Option<Task<Inspection>>,
    /// The picture's serial and the time at the last look, or `None` if another is due.
    looked: Option<(u64, Instant)>,
    wants_bare: bool,
}

impl Wizard {
    pub(in crate::app) fn new(draft: Draft) -> Self {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        Self {
            step: WizardStep::Source,
            draft,
            lost: None,
            last_table: None,
            bare: None,
            check: None,
            serial: RUNS.fetch_add(1, Ordering::Relaxed),
            calibration: None,
            task: None,
            looked: None,
            wants_bare: false,
        }
    }

    pub(in crate::app) fn recall(&mut self, wake: &Wake, load: impl FnOnce() -> Option<Table> + Send + 'static) {
        self.task = Some(Task::spawn("last table", wake, || Inspection::LastTable(load())));
    }

    /// The calibration of the draft as it now is, once that is known.
    pub fn calibration(&self) -> Option<&Result<Calibration, CalibrationError>> {
        let (made_from, outcome) = self.calibration.as_ref()?;
        (self.draft.setup().as_ref() == Some(made_from)).then_some(outcome)
    }

    /// What the clicks alone make of the picture, for while there is no calibration.
    pub fn sketch(&self, picture: &Picture) -> Option<Result<View, CalibrationError>> {
        let setup = self.draft.setup()?;
        Some(vision::sketch_view(picture, &setup, setup.clicks.as_ref()?))
    }

    /// The table as it would be if the wizard finished now.
    pub fn table(&self) -> Option<Table> {
        let calibrated = &self.calibration()?.as_ref().ok()?.table;
        Some(match &self.bare {
            _ if self.lost.is_some() => calibrated.clone(),
            Some(Ok(bare)) => self.draft.applied_to(&bare.table),
            _ => self.draft.applied_to(calibrated),
        })
    }

    pub fn can_reach(&self, step: WizardStep, feed: &Feed) -> bool {
        match step {
            WizardStep::Source => true,
            WizardStep::Size | WizardStep::Calibration => feed.picture().is_some(),
            WizardStep::BareMat | WizardStep::Counters => matches!(self.calibration(), Some(Ok(_))),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some() || self.wants_bare
    }

    pub(in crate::app) fn go(&mut self, step: WizardStep) {
        // A calibration that is still being made would replace the one that the player has just accepted.
        if step != self.step && self.step >= WizardStep::Calibration {
            self.task = None;
        }
        (self.step, self.looked, self.check, self.wants_bare) = (step, None, None, false);
    }

    pub(in crate::app) fn edit(&mut self, mut draft: Draft, picture: Option<&Arc<Picture>>) {
        // Clicks start from where the cards put the corners, so that a calibration can always be mended by dragging.
        if let (true, Some(table), Some(picture)) = (draft.by_clicks && !self.draft.by_clicks, self.table(), picture)
            && draft.points.is_empty()
        {
            let (view, corners) = (table.view.resized([picture.width(), picture.height()]), table.area().corners());
            let middles =
                (0..4).map(|side| corners[side].towards(corners[(side + 1) % 4], 0.5)).filter(|at| view.sees(*at));
            draft.points = corners.into_iter().chain(middles).map(|at| view.image_from_table(at, 0.0)).collect();
            draft.mirrored = view.is_mirrored();
        }
        if self.step == WizardStep::Counters || draft.setup() != self.draft.setup() {
            self.looked = None;
        }
        self.draft = draft;
    }

    pub(in crate::app) fn take_bare(&mut self) {
        (self.bare, self.wants_bare) = (None, true);
    }

    /// Takes in finished work, and starts what the step needs next.
    pub(in crate::app) fn poll(&mut self, feed: &Feed, wake: &Wake) -> Result<(), Crashed> {
        match Task::finish(&mut self.task).transpose()? {
            Some(Inspection::LastTable(table)) => self.last_table = table,
            Some(Inspection::Calibration(setup, outcome)) => {
                (self.calibration, self.bare) = (Some((*setup, outcome)), None)
            }
            Some(Inspection::BareMat(bare)) => {
                if bare.as_ref().is_ok_and(|bare| bare.strays == 0) {
                    self.go(WizardStep::Counters);
                }
                self.bare = Some(bare);
            }
            Some(Inspection::Counters(check)) => self.check = Some(check),
            None => {}
        }
        let is_dragging = self.draft.dragging && self.step == WizardStep::Calibration;
        if self.task.is_some() || is_dragging {
            return Ok(());
        }
        let Some(picture) = feed.picture() else { return Ok(()) };
        let is_live =
            matches!(feed.state(), FeedState::Live { .. } | FeedState::Video { playback: Playback::Playing, .. });
        let is_due = self
            .looked
            .is_none_or(|(serial, at)| serial != feed.picture_serial() && (!is_live || at.elapsed() > LOOK_EVERY));
        if is_due || self.wants_bare {
            self.looked = Some((feed.picture_serial(), Instant::now()));
            self.task = self.look(Arc::clone(picture), wake);
        }
        Ok(())
    }

    fn look(&mut self, picture: Arc<Picture>, wake: &Wake) -> Option<Task<Inspection>> {
        let wants_bare = std::mem::take(&mut self.wants_bare);
        match self.step {
            WizardStep::Calibration => {
                let (setup, lost) = (self.draft.setup()?, self.lost.clone());
                Some(Task::spawn("calibration", wake, move || {
                    let outcome = match lost.zip(setup.clicks.as_ref()) {
                        Some((lost, clicks)) => vision::reseated_by_clicks(&lost, picture, clicks)
                            .map(|table| Calibration { table, advice: Vec::new() }),
                        None => vision::calibrate(picture, &setup),
                    };
                    Inspection::Calibration(Box::new(setup), outcome)
                }))
            }
            WizardStep::BareMat if wants_bare => {
                let table = self.calibration()?.as_ref().ok()?.table.clone();
                Some(Task::spawn("bare mat", wake, move || Inspection::BareMat(BareMat::of(&table, picture))))
            }
            WizardStep::Counters => {
                let table = self.table()?;
                Some(Task::spawn("counter check", wake, move || {
                    Inspection::Counters(CounterCheck::of(&table, &picture))
                }))
            }
            WizardStep::Source | WizardStep::Size | WizardStep::BareMat => None,
        }
    }
}
