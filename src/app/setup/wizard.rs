//! Where the wizard stands, and the picture work that keeps it up to date.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::check::{CounterCheck, KeptPicture};
use super::draft::{Draft, Marking, Nudge};
use super::findings::Findings;
use crate::geometry::{TableSize, View};
use crate::picture::Picture;
use crate::runtime::{Feed, FeedState, Playback, Source, Task, Wake};
use crate::threads::Crashed;
use crate::vision::{self, AlignError, Calibration, CalibrationError, Table};

/// A live camera is looked at no more often than this, so that what is said of it can be read.
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WizardStep {
    Source,
    Table,
    Pieces,
}

impl WizardStep {
    pub const ALL: [Self; 3] = [Self::Source, Self::Table, Self::Pieces];

    pub fn previous(self) -> Option<Self> {
        Self::ALL[..self as usize].last().copied()
    }
}

enum Inspection {
    LastTable(Option<Table>),
    /// With the draft as it was when the look began.
    Table(Box<Draft>, Option<Box<Findings>>),
    Kept(Result<KeptPicture, AlignError>),
    Counters(Result<CounterCheck, AlignError>),
}

pub struct Wizard {
    pub step: WizardStep,
    pub draft: Draft,
    /// The table that a picture is only being aligned with, by clicks, in the one step.
    pub lost: Option<Table>,
    /// The table that was played on last.
    pub last_table: Option<Table>,
    /// What the cards allow the mat to be, the likeliest first.
    pub sizes: Vec<TableSize>,
    pub kept: Option<Result<KeptPicture, AlignError>>,
    pub check: Option<Result<CounterCheck, AlignError>>,
    /// Tells one run of the wizard from the next.
    pub serial: u64,

    findings: Option<Findings>,
    task: Option<Task<Inspection>>,
    /// The picture's serial and the time at the last look, or `None` if another is due.
    looked: Option<(u64, Instant)>,
    /// Whether the first step ends as soon as there is a picture.
    awaits_picture: bool,
    /// The source that gave way to a single picture to calibrate by.
    set_aside: Option<Source>,
}

impl Wizard {
    pub(in crate::app) fn new(draft: Draft) -> Self {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        Self {
            step: WizardStep::Source,
            draft,
            lost: None,
            last_table: None,
            sizes: Vec::new(),
            kept: None,
            check: None,
            serial: RUNS.fetch_add(1, Ordering::Relaxed),
            findings: None,
            task: None,
            looked: None,
            awaits_picture: true,
            set_aside: None,
        }
    }

    pub(in crate::app) fn recall(&mut self, wake: &Wake, load: impl FnOnce() -> Option<Table> + Send + 'static) {
        self.task = Some(Task::spawn("last table", wake, || Inspection::LastTable(load())));
    }

    /// The calibration of the draft as it now is, once that is known.
    pub fn calibration(&self) -> Option<&Result<Calibration, CalibrationError>> {
        let findings = self.findings.as_ref()?;
        (self.draft.setup() == findings.draft.setup()).then_some(&findings.calibration)
    }

    /// Clicks alone say nothing of the size.
    pub fn knows_size(&self) -> bool {
        self.draft.said.size || !self.sizes.is_empty()
    }

    pub fn looks_laid_out(&self) -> bool {
        self.findings.as_ref().is_some_and(|findings| findings.looks_laid_out)
    }

    /// What the clicks alone make of the picture, for while there is no calibration.
    pub fn sketch(&self, picture: &Picture) -> Option<Result<View, CalibrationError>> {
        let setup = self.draft.setup()?;
        Some(vision::sketch_view(picture, &setup, setup.clicks.as_ref()?))
    }

    /// The table as it would be if the wizard finished now.
    pub fn table(&self) -> Option<Table> {
        let calibrated = &self.calibration()?.as_ref().ok()?.table;
        Some(match &self.kept {
            _ if self.lost.is_some() => calibrated.clone(),
            Some(Ok(kept)) => self.draft.applied_to(&kept.table),
            _ => self.draft.applied_to(calibrated),
        })
    }

    /// The last step is reached only by saying what the picture shows.
    pub fn can_reach(&self, step: WizardStep, feed: &Feed) -> bool {
        step <= self.step || step == WizardStep::Table && feed.picture().is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub(in crate::app) fn go(&mut self, step: WizardStep) {
        if step == self.step {
            return;
        }
        if self.step != WizardStep::Source {
            self.task = None;
        }
        if step != WizardStep::Pieces {
            self.kept = None;
        }
        (self.step, self.looked, self.check, self.awaits_picture) = (step, None, None, false);
    }

    /// To be called before `feed` changes to another source.
    pub(in crate::app) fn note_new_source(&mut self, feed: &Feed) {
        self.awaits_picture = true;
        match (self.step, feed.source(), feed.state()) {
            (WizardStep::Source, ..) => self.set_aside = None,
            (WizardStep::Table, Some(Source::Video(path, _)), FeedState::Video { position_secs, .. }) => {
                self.set_aside = Some(Source::Video(path.clone(), *position_secs));
            }
            (WizardStep::Table, Some(source), _) if self.set_aside.is_none() && self.looks_laid_out() => {
                self.set_aside = Some(source.clone());
            }
            _ => {}
        }
        if self.step == WizardStep::Table {
            (self.findings, self.task) = (None, None);
        }
    }

    /// The source to go back to, once the picture that took its place has been kept.
    pub(in crate::app) fn take_source_set_aside(&mut self, feed: &Feed) -> Option<Source> {
        let is_bare = self.kept.as_ref()?.as_ref().ok()?.table.bare;
        let is_one_picture = matches!(feed.state(), FeedState::Recorded { count: 1, .. });
        self.set_aside.take().filter(|source| is_one_picture && (is_bare || matches!(source, Source::Video(..))))
    }

    pub(in crate::app) fn edit(&mut self, mut draft: Draft, picture: Option<&Arc<Picture>>) {
        if draft.marking != self.draft.marking {
            draft.points.clear();
        }
        // Clicks start from where the cards put the corners, so that a calibration can always be mended by dragging.
        if let (Marking::Cards, Marking::Corners, Some(table), Some(picture)) =
            (self.draft.marking, draft.marking, self.table(), picture)
        {
            let (view, corners) = (table.view.resized([picture.width(), picture.height()]), table.area().corners());
            let middles =
                (0..4).map(|side| corners[side].towards(corners[(side + 1) % 4], 0.5)).filter(|at| view.sees(*at));
            draft.points = corners.into_iter().chain(middles).map(|at| view.image_from_table(at, 0.0)).collect();
            draft.mirrored = view.is_mirrored();
        }
        if self.step == WizardStep::Pieces || draft.setup() != self.draft.setup() {
            self.looked = None;
        }
        self.draft = draft;
    }

    pub(in crate::app) fn take_picture(&mut self, is_bare: bool, feed: &Feed, wake: &Wake) {
        let (Some(Ok(calibration)), Some(picture)) = (self.calibration(), feed.picture().cloned()) else { return };
        let table = calibration.table.clone();
        // This drops any look that is under way, which would replace what the player has just accepted.
        self.task = Some(Task::spawn("kept picture", wake, move || {
            Inspection::Kept(KeptPicture::of(&table, picture, is_bare))
        }));
    }

    /// Takes in finished work, and starts what the step needs next.
    pub(in crate::app) fn poll(&mut self, feed: &Feed, wake: &Wake) -> Result<(), Crashed> {
        if let Some(inspection) = Task::finish(&mut self.task).transpose()? {
            self.take_in(inspection);
        }
        let is_dragging = self.draft.dragging && self.step == WizardStep::Table;
        let (Some(picture), None, false) = (feed.picture(), &self.task, is_dragging) else { return Ok(()) };
        if self.step == WizardStep::Source && self.awaits_picture {
            self.go(WizardStep::Table);
        }
        let is_live =
            matches!(feed.state(), FeedState::Live { .. } | FeedState::Video { playback: Playback::Playing, .. });
        let is_due = self
            .looked
            .is_none_or(|(serial, at)| serial != feed.picture_serial() && (!is_live || at.elapsed() > LOOK_EVERY));
        if is_due {
            self.looked = Some((feed.picture_serial(), Instant::now()));
            self.task = self.look(Arc::clone(picture), wake);
        }
        Ok(())
    }

    fn take_in(&mut self, inspection: Inspection) {
        match inspection {
            Inspection::LastTable(table) => self.last_table = table,
            Inspection::Table(asked, Some(findings))
                if (asked.setup(), asked.said) == (self.draft.setup(), self.draft.said) =>
            {
                if findings.draft.hex_mat && !self.draft.hex_mat {
                    self.draft.nudge = Nudge::default();
                }
                (self.draft.mat, self.draft.hex_mat) = (findings.draft.mat, findings.draft.hex_mat);
                if !findings.sizes.is_empty() {
                    self.sizes.clone_from(&findings.sizes);
                }
                self.findings = Some(*findings);
            }
            Inspection::Table(..) => self.looked = None,
            Inspection::Kept(kept) => {
                if kept.is_ok() {
                    self.go(WizardStep::Pieces);
                }
                self.kept = Some(kept);
            }
            Inspection::Counters(Ok(check))
                if !self.draft.said.counters
                    && let Some(mm) = check.other_size_mm() =>
            {
                (self.draft.counters_mm, self.looked) = (vec![mm], None);
            }
            Inspection::Counters(check) => self.check = Some(check),
        }
    }

    fn look(&self, picture: Arc<Picture>, wake: &Wake) -> Option<Task<Inspection>> {
        match self.step {
            WizardStep::Source => None,
            WizardStep::Table => {
                self.draft.setup()?;
                let (draft, lost) = (self.draft.clone(), self.lost.clone());
                Some(Task::spawn("calibration", wake, move || {
                    let findings = match lost {
                        Some(lost) => Findings::of_lost(draft.clone(), picture, &lost),
                        None => Findings::of(draft.clone(), &picture),
                    };
                    Inspection::Table(Box::new(draft), findings.map(Box::new))
                }))
            }
            WizardStep::Pieces => {
                let table = self.table()?;
                Some(Task::spawn("counter check", wake, move || {
                    Inspection::Counters(CounterCheck::of(&table, &picture))
                }))
            }
        }
    }
}
