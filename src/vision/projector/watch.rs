//! Follows one projector through the camera's frames. Time comes with the frames.

use std::sync::Arc;

use super::anchors::Anchors;
use super::delay::{DelayMeter, MOST_DELAY_SECS};
use super::fit::ProjectorFit;
use super::light_map::LightMap;
use super::pattern::Pattern;
use super::removal::Removal;
use super::survey::{PatternSurvey, SurveyError};
use crate::geometry::{TableSize, View};
use crate::picture::Picture;

/// Light that raises the mat by fewer levels than this is hard for the players to see as well.
const FAINT_LEVELS: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProjectorNews {
    Aligned {
        fit: ProjectorFit,
        faint: bool,
    },
    Failed(SurveyError),
    /// The light no longer falls where it should, so aligning has begun again.
    Knocked,
}

enum Phase {
    Showing,
    /// `since_secs` is `None` until a frame has told the time.
    Aligning {
        survey: PatternSurvey,
        pattern: Pattern,
        since_secs: Option<f64>,
    },
    /// The last pattern may still reach the camera.
    Clearing {
        until_secs: f64,
    },
}

pub struct ProjectorWatch {
    size: TableSize,
    phase: Phase,
    anchors: Option<Anchors>,
    /// All that has been shown since the last frame, and at least what is shown now.
    lights: Vec<Option<Arc<LightMap>>>,
    /// How many of those the removal knows of.
    lights_known: usize,
    removal: Option<Removal>,
    /// How long after a change the camera may still see what was shown before it.
    delay_secs: f64,
    meter: DelayMeter,
}

impl ProjectorWatch {
    pub fn new(size: TableSize, fit: Option<&ProjectorFit>) -> Self {
        // A fit by eye is used where the camera could not see the light.
        let anchors = fit.map(|fit| Anchors::new(fit, size, fit.error_mm.is_some()));
        let (delay_secs, meter) = (MOST_DELAY_SECS, DelayMeter::default());
        Self {
            size,
            phase: Phase::Showing,
            anchors,
            lights: vec![None],
            lights_known: 0,
            removal: None,
            delay_secs,
            meter,
        }
    }

    /// Must be told before the projector shows it. `None` is darkness.
    pub fn show(&mut self, light: Option<Arc<LightMap>>) {
        self.lights.push(light);
    }

    pub fn align(&mut self) {
        (self.anchors, self.delay_secs) = (None, MOST_DELAY_SECS);
        self.phase =
            Phase::Aligning { survey: PatternSurvey::new(self.size), pattern: Pattern::Dark, since_secs: None };
    }

    /// What the projector must show in place of the game.
    pub fn pattern(&self) -> Option<Pattern> {
        match self.phase {
            Phase::Showing => None,
            Phase::Aligning { pattern, .. } => Some(pattern),
            Phase::Clearing { .. } => Some(Pattern::Dark),
        }
    }

    /// Makes `picture` what the camera would have seen with the projector off. Under patterns it stands still.
    pub fn take_frame(&mut self, picture: &mut Picture, view: &View, time_secs: f64) -> Option<ProjectorNews> {
        let view = view.resized([picture.width(), picture.height()]);
        let mut removal = self.removal.take().filter(|removal| removal.suits(&view, self.size)).unwrap_or_else(|| {
            self.lights_known = 0;
            Removal::new(view, self.size)
        });
        for light in &self.lights[self.lights_known..] {
            removal.show(light.as_deref(), time_secs + self.delay_secs);
        }
        self.lights.drain(..self.lights.len() - 1);
        self.lights_known = 1;
        let news = match self.phase {
            Phase::Showing => self.watch_for_knock(picture, &view, time_secs),
            _ => self.go_on_aligning(picture, &view, time_secs),
        };
        let unlit = if self.pattern().is_some() { removal.unlit() } else { None };
        match unlit {
            Some(unlit) => picture.clone_from(unlit),
            None => removal.clean(picture, time_secs),
        }
        self.removal = Some(removal);
        news
    }

    fn watch_for_knock(&mut self, picture: &Picture, view: &View, time_secs: f64) -> Option<ProjectorNews> {
        let anchors = self.anchors.as_mut()?;
        if self.lights[0].is_none() {
            anchors.rest();
            return None;
        }
        anchors.show_a_knock(picture, view, time_secs).then(|| {
            self.align();
            ProjectorNews::Knocked
        })
    }

    fn go_on_aligning(&mut self, picture: &Picture, view: &View, time_secs: f64) -> Option<ProjectorNews> {
        if let Phase::Aligning { pattern: Pattern::All, since_secs: Some(since), .. } = self.phase {
            self.meter.take(picture, time_secs - since);
        }
        let (phase, news) = match std::mem::replace(&mut self.phase, Phase::Showing) {
            Phase::Aligning { survey, pattern, since_secs: None } => {
                (Phase::Aligning { survey, pattern, since_secs: Some(time_secs) }, None)
            }
            Phase::Aligning { mut survey, pattern, since_secs: Some(since) }
                if time_secs - since >= self.delay_secs =>
            {
                survey.take(pattern, picture, view);
                match pattern {
                    Pattern::Dark => self.meter = DelayMeter::new(picture),
                    Pattern::All => self.delay_secs = self.meter.delay_secs(),
                    Pattern::Bit(_) => {}
                }
                match pattern.next() {
                    Some(pattern) => (Phase::Aligning { survey, pattern, since_secs: Some(time_secs) }, None),
                    None => {
                        (Phase::Clearing { until_secs: time_secs + self.delay_secs }, Some(self.finish(survey, view)))
                    }
                }
            }
            Phase::Clearing { until_secs } if time_secs >= until_secs => (Phase::Showing, None),
            waiting => (waiting, None),
        };
        self.phase = phase;
        news
    }

    fn finish(&mut self, survey: PatternSurvey, view: &View) -> ProjectorNews {
        log::info!("the projector's light is allowed {:.2} s to reach the camera", self.delay_secs);
        match survey.finish(view) {
            Ok((fit, rise)) => {
                self.anchors = Some(Anchors::new(&fit, self.size, false));
                ProjectorNews::Aligned { fit, faint: rise < FAINT_LEVELS }
            }
            Err(error) => ProjectorNews::Failed(error),
        }
    }
}
