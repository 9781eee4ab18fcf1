//! Follows one table through a series of pictures: alignment, detection, what has changed and, for a live camera,
//! when the table is worth reading.

use super::changes::{ChangeFinder, differs};
use super::detect::add_newcomer;
use super::focus::FocusMeter;
use super::hulls::measure_hulls;
use super::motion::Motion;
use super::overhead::{Overhead, PX_MM, Sampler};
use super::{AlignError, Aligner, Alignment, Detector, Reading, StagePicture, Table, Tracked};
use crate::geometry::{TableSize, View};
use crate::picture::Picture;
use crate::sighting::{Changes, Focus, Footing, Ground, GroundMap, Sighting};

/// While something moves, the follower is told where no more often than this.
const TELL_EVERY_SECS: f64 = 0.25;
/// Searching for a lost table is slow, so a live camera tries only this often. A blurred or swaying one is read again
/// as often.
const RETRY_EVERY_SECS: f64 = 0.7;
/// A still table is read again this often, in case it has changed too little or too slowly to count as movement.
const REREAD_EVERY_SECS: f64 = 10.0;

/// Ships that have just been put down are sought by themselves if an area between these has changed. More than a few
/// moves at once would leave them no more alone than they are in the whole picture.
const LEAST_OF_A_SHIP_MM2: f64 = 200.0;
const MOST_OF_A_MOVE_MM2: f64 = 40_000.0;
/// Such a ship reaches about this far from its stand.
const NEWCOMER_MM: f64 = 30.0;

/// A shift of less than this share of the picture's diagonal is followed without a word. It is only someone leaning on
/// the table, or the lens focusing on a hand.
const KNOCK_SHARE: f64 = 0.006;
/// So is a shift that comes this soon after another, since a camera that sways would be told of without end.
const SWAYING_SECS: f64 = 5.0;

pub struct Watcher {
    size: TableSize,
    aligner: Aligner,
    detector: Detector,
    focus: FocusMeter,
    sampler: Sampler,
    bare: Option<Overhead>,
    changes: ChangeFinder,
    motion: Option<Motion>,
    /// The view of the last frame, if the camera had swayed from where the table was last read.
    swayed: Option<View>,
    /// When a reading last found that the camera had shifted.
    shifted_secs: f64,
    last: Option<LastRead>,
    /// When the last sighting was given, and whether anything was moving in it.
    told: (f64, bool),
}

/// What came of the last time that the table was read or searched for.
struct LastRead {
    reading: Result<Reading, AlignError>,
    /// Before any movement was marked on it.
    sighting: Sighting,
    /// The picture that the detector was given.
    overhead: Option<Overhead>,
}

impl Watcher {
    pub fn new(table: Table) -> Self {
        let sampler = Sampler::new(table.size, table.view);
        Self {
            size: table.size,
            aligner: Aligner::new(&table),
            detector: Detector::new(&table),
            focus: FocusMeter::new(&table),
            bare: table.bare.then(|| sampler.sample(&table.picture)),
            sampler,
            changes: ChangeFinder::default(),
            motion: None,
            swayed: None,
            shifted_secs: f64::MIN,
            last: None,
            told: (f64::MIN, false),
        }
    }

    /// Reads a picture that stands for a still moment.
    pub fn still(&mut self, picture: &Picture, time_secs: f64) -> Sighting {
        self.motion = None;
        self.read(picture, time_secs)
    }

    /// Takes a frame from a live camera. `None` means that there is nothing new to tell, and costs little.
    ///
    /// The table is read only once a change has come to rest. Until then, sightings repeat the last reading and mark
    /// the ground that is moving.
    pub fn live(&mut self, picture: &Picture, time_secs: f64) -> Option<Sighting> {
        self.motion.take_if(|motion| motion.view.picture_px != [picture.width(), picture.height()]);
        let (unread_secs, focus) = self
            .last
            .as_ref()
            .map_or((f64::MAX, Focus::Sharp), |last| (time_secs - last.sighting.time_secs, last.sighting.focus));
        let Some(motion) = &mut self.motion else {
            return (self.lost().is_none() || unread_secs >= RETRY_EVERY_SECS)
                .then(|| self.read_live(picture, time_secs));
        };
        self.swayed = self.aligner.swayed(picture, &self.swayed.unwrap_or(motion.view));
        motion.update(picture, self.swayed.as_ref(), time_secs);
        let is_unsteady = focus == Focus::Blurred || self.swayed.is_some() && !motion.is_moving(time_secs);
        let reread_secs = if is_unsteady { RETRY_EVERY_SECS } else { REREAD_EVERY_SECS };
        if motion.is_worth_reading(time_secs) || unread_secs >= reread_secs {
            return Some(self.read_live(picture, time_secs));
        }
        let (moving, (told_secs, told_moving)) = (motion.is_moving(time_secs), self.told);
        if moving == told_moving && !(moving && time_secs - told_secs >= TELL_EVERY_SECS) {
            return None;
        }
        let changes = Changes::Cells(Vec::new());
        let mut sighting =
            Sighting { time_secs, footing: Footing::Steady, changes, ..self.last.as_ref()?.sighting.clone() };
        motion.mark_unread(&mut sighting.ground);
        self.told = (time_secs, moving);
        Some(sighting)
    }

    /// How long nothing has moved in front of a live camera. The longer, the more frames may be skipped.
    pub fn still_for_secs(&self, time_secs: f64) -> f64 {
        self.motion.as_ref().map_or(0.0, |motion| time_secs - motion.last_moved_secs())
    }

    /// What lay behind the last sighting, unless the table was lost.
    pub fn reading(&self) -> Option<&Reading> {
        self.last.as_ref()?.reading.as_ref().ok()
    }

    /// How the last picture that was read shows the table.
    pub fn view(&self) -> Option<View> {
        self.reading().map(|reading| reading.view)
    }

    /// Why the table could not be found, if it could not.
    pub fn lost(&self) -> Option<&AlignError> {
        self.last.as_ref()?.reading.as_ref().err()
    }

    pub fn stage_pictures(&self) -> Vec<StagePicture> {
        self.detector.stage_pictures()
    }

    fn read_live(&mut self, picture: &Picture, time_secs: f64) -> Sighting {
        let mut sighting = self.read(picture, time_secs);
        self.swayed = None;
        self.motion = self.view().map(|view| match self.motion.take() {
            Some(motion) => motion.after_reading(view, picture, time_secs),
            None => {
                let motion = Motion::new(self.size, view, picture, time_secs);
                motion.mark_unread(&mut sighting.ground);
                motion
            }
        });
        self.told = (time_secs, self.motion.as_ref().is_some_and(|motion| motion.is_moving(time_secs)));
        sighting
    }

    fn read(&mut self, picture: &Picture, time_secs: f64) -> Sighting {
        let Tracked { alignment, moved, shift_px } = match self.aligner.track(picture) {
            Ok(tracked) => tracked,
            Err(error) => {
                let ground = GroundMap::filled(self.size, Ground::Hidden);
                let sighting = Sighting { footing: Footing::Lost, ground, ..Sighting::empty(self.size, time_secs) };
                self.last = Some(LastRead { reading: Err(error), sighting: sighting.clone(), overhead: None });
                return sighting;
            }
        };
        if self.sampler.view != alignment.view {
            (self.sampler, self.last) = (Sampler::new(self.size, alignment.view), None);
        }
        let overhead = self.sampler.sample(picture);
        let still_holds = self.last.take().filter(|last| self.still_holds(last, &overhead, time_secs));
        let last = still_holds.unwrap_or_else(|| self.detect(picture, &alignment, &overhead));
        let last = self.last.insert(LastRead { sighting: Sighting { time_secs, ..last.sighting }, ..last });
        let is_swaying = self.motion.is_some() && time_secs - self.shifted_secs < SWAYING_SECS;
        let is_knock = moved && shift_px >= KNOCK_SHARE * f64::from(picture.width()).hypot(picture.height().into());
        let footing = if is_knock && !is_swaying { Footing::Realigned } else { Footing::Steady };
        if moved {
            self.shifted_secs = time_secs;
        }
        let mut sighting = Sighting { footing, ..last.sighting.clone() };
        if let Some(motion) = &self.motion {
            motion.mark_moving(&mut sighting.ground, time_secs);
        }
        if sighting.focus == Focus::Sharp {
            let bare = if alignment.same_print { self.bare.as_ref() } else { None };
            sighting.changes = self.changes.compare(&overhead, bare, alignment.view.eye, &mut sighting.ground);
            self.add_newcomers(picture, &alignment, &mut sighting);
        }
        sighting
    }

    fn add_newcomers(&mut self, picture: &Picture, alignment: &Alignment, sighting: &mut Sighting) {
        let changed = &self.changes.changed_points;
        if !(LEAST_OF_A_SHIP_MM2..MOST_OF_A_MOVE_MM2).contains(&(changed.len() as f64 * PX_MM * PX_MM)) {
            return;
        }
        for newcomer in self.detector.newcomers(picture, alignment, changed) {
            // Part of a ship that a hand is still near has yet to be told of.
            let mut around = sighting.ground.cells().filter(|(at, _)| at.distance(newcomer.at) < NEWCOMER_MM);
            if around.all(|(_, ground)| ground != Ground::Moving) {
                add_newcomer(&mut sighting.stands, newcomer);
            }
        }
    }

    /// Whether a live table looks as it did when it was last read, as it does when a hand has only passed over it.
    fn still_holds(&self, last: &LastRead, now: &Overhead, time_secs: f64) -> bool {
        let Some((motion, then)) = self.motion.as_ref().zip(last.overhead.as_ref()) else { return false };
        let mut settled = GroundMap::filled(self.size, Ground::Clear);
        motion.mark_moving(&mut settled, time_secs);
        last.sighting.focus == Focus::Sharp && !differs(then, now, &settled)
    }

    fn detect(&mut self, picture: &Picture, alignment: &Alignment, overhead: &Overhead) -> LastRead {
        let reading = match self.motion {
            Some(_) => self.detector.read_next(picture, alignment),
            None => self.detector.read(picture, alignment),
        };
        let mut sighting = reading.sighting(0.0, Footing::Steady);
        sighting.focus = self.focus.judge(picture, &alignment.view);
        if let Some(bare) = &self.bare
            && alignment.same_print
        {
            measure_hulls(&mut sighting, overhead, bare);
        }
        LastRead { reading: Ok(reading), sighting, overhead: Some(overhead.clone()) }
    }
}
