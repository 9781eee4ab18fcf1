//! The second window: a wall display, or light on the table itself.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::intent::Intent;
use super::state::{App, Screen};
use crate::export::light_map;
use crate::formats::ProjectorEntry;
use crate::geometry::TableSize;
use crate::overlay::{Ink, Layer, Layers, LightScene};
use crate::runtime::{FeedState, ProjectorLink};
use crate::vision::{LightMap, Pattern, ProjectorFit, ProjectorNews, ScreenPoint};

/// With no camera there is no table file, so alignments by eye are kept in this one, by the size of their mat.
const KEPT_BY_EYE: &str = "projector";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SecondScreenKind {
    Wall,
    OnTable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SecondScreenChoices {
    pub kind: SecondScreenKind,
    /// By name, since the numbers change as monitors come and go. `None` is an ordinary window.
    pub monitor: Option<String>,
    /// Only the grid and the terrain count.
    pub layers: Layers,
}

impl Default for SecondScreenChoices {
    fn default() -> Self {
        let mut layers = Layers::default();
        [Layer::Grid, Layer::Terrain].into_iter().for_each(|layer| layers.toggle(layer));
        Self { kind: SecondScreenKind::OnTable, monitor: None, layers }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SecondScreenIntent {
    Open(bool),
    Blank(bool),
    AlignByCamera,
    /// Shows the mat's corners, to be dragged on to the real ones.
    AlignByEye,
    MoveCorner(usize, ScreenPoint),
    AcceptCorners,
}

impl From<SecondScreenIntent> for Intent {
    fn from(intent: SecondScreenIntent) -> Self {
        Self::SecondScreen(intent)
    }
}

/// What a projector is to show.
#[derive(Clone, PartialEq)]
pub enum Projection {
    Dark,
    Pattern(Pattern),
    /// The mat's corners in card order.
    Corners([ScreenPoint; 4]),
    Light(Arc<LightMap>, ProjectorFit),
}

#[derive(Default)]
pub struct SecondScreen {
    pub open: bool,
    pub blank: bool,
    pub fit: Option<ProjectorFit>,
    /// While they are being dragged.
    pub corners: Option<[ScreenPoint; 4]>,
    pub(super) link: ProjectorLink,
    /// The mat that the light is for, while there is any.
    size: Option<TableSize>,
    cast: Option<(LightScene, Arc<LightMap>)>,
}

impl SecondScreen {
    pub fn is_aligning(&self) -> bool {
        self.link.pattern().is_some()
    }

    pub fn projection(&self) -> Projection {
        match (self.link.pattern(), self.corners, self.cast.as_ref().zip(self.fit)) {
            (Some(pattern), ..) => Projection::Pattern(pattern),
            (_, Some(corners), _) => Projection::Corners(corners),
            (.., Some(((_, light), fit))) => Projection::Light(light.clone(), fit),
            _ => Projection::Dark,
        }
    }

    fn restart(&mut self, size: TableSize, fit: Option<ProjectorFit>) {
        (self.fit, self.cast, self.corners) = (fit, None, None);
        self.link.start(size, fit.as_ref());
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct KeptByEye {
    mats: Vec<ByEye>,
}

#[derive(Serialize, Deserialize)]
struct ByEye {
    size: TableSize,
    projector: ProjectorEntry,
}

impl App {
    /// Whether a camera is there to align a projector by.
    pub fn sees_table_live(&self) -> bool {
        matches!(self.feed.state(), FeedState::Live { .. }) && self.view().is_some()
    }

    pub(super) fn steer_second_screen(&mut self, intent: SecondScreenIntent) {
        let (sees_table, second) = (self.sees_table_live(), &mut self.second_screen);
        match (intent, second.size) {
            (SecondScreenIntent::Open(open), _) => (second.open, second.blank) = (open, false),
            (SecondScreenIntent::Blank(blank), _) => second.blank = blank,
            (SecondScreenIntent::AlignByCamera, Some(size)) if sees_table => {
                second.blank = false;
                second.restart(size, None);
            }
            (SecondScreenIntent::AlignByEye, Some(size)) => {
                let inset = [(0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85)].map(|(x, y)| ScreenPoint { x, y });
                second.corners =
                    Some(second.fit.map_or(inset, |fit| size.corners().map(|at| fit.screen_from_table(at))));
                second.link.stop();
            }
            (SecondScreenIntent::MoveCorner(index, to), _) => {
                if let Some(corner) = second.corners.as_mut().and_then(|corners| corners.get_mut(index)) {
                    *corner = to;
                }
            }
            (SecondScreenIntent::AcceptCorners, Some(size)) => {
                match second.corners.and_then(|corners| ProjectorFit::through_corners(size, corners)) {
                    Some(fit) => {
                        second.restart(size, Some(fit));
                        self.keep_projector_fit(size, fit);
                    }
                    None => self.notify(Ink::Warning, "Those corners cross over. Put them in order round the mat."),
                }
            }
            (_, None) | (SecondScreenIntent::AlignByCamera, _) => {}
        }
        self.poll_second_screen();
    }

    pub(super) fn poll_second_screen(&mut self) {
        let is_cast = self.second_screen.open && self.preferences.second_screen.kind == SecondScreenKind::OnTable;
        let size = self.session.as_ref().filter(|_| is_cast && self.screen == Screen::Play).map(|game| game.mat.size);
        if size != self.second_screen.size {
            self.begin_casting(size);
        }
        let Some(size) = size else { return };
        for news in self.second_screen.link.take_news() {
            self.take_projector_news(size, news);
        }
        let (second, preferences) = (&mut self.second_screen, &self.preferences);
        let lit = self.session.as_ref().zip(second.fit).filter(|_| !second.blank && second.corners.is_none());
        let scene = lit.map(|(session, _)| session.light(&preferences.second_screen.layers, preferences.units));
        if scene.as_ref() != second.cast.as_ref().map(|(cast, _)| cast) {
            let anchors = lit.filter(|_| self.table.is_some()).map(|(_, fit)| fit.anchors(size)).unwrap_or_default();
            second.cast = scene.map(|scene| (scene.clone(), Arc::new(light_map(&scene, size, &anchors))));
            second.link.show(second.cast.as_ref().map(|(_, light)| light.clone()));
        }
    }

    /// Goes on from the alignment that was kept, or else starts aligning in the best way that there is.
    fn begin_casting(&mut self, size: Option<TableSize>) {
        let second = &mut self.second_screen;
        (second.size, second.fit, second.cast, second.corners) = (size, None, None, None);
        second.link.stop();
        let Some(size) = size else { return };
        let kept = match &self.table {
            Some(table) => table.projector,
            None => self
                .kept_by_eye()
                .mats
                .into_iter()
                .find(|kept| kept.size == size)
                .and_then(|kept| kept.projector.to_fit()),
        };
        if kept.is_some() || self.sees_table_live() {
            self.second_screen.restart(size, kept);
        } else {
            self.steer_second_screen(SecondScreenIntent::AlignByEye);
        }
    }

    fn take_projector_news(&mut self, size: TableSize, news: ProjectorNews) {
        match news {
            ProjectorNews::Aligned { fit, faint } => {
                (self.second_screen.fit, self.second_screen.cast) = (Some(fit), None);
                self.keep_projector_fit(size, fit);
                let (ink, caveat) = if faint {
                    (Ink::Warning, " Its light is faint on this mat, so dim the room.")
                } else {
                    (Ink::Good, "")
                };
                self.notify(ink, format!("{}{caveat}", alignment_in_words(&fit, size)));
            }
            ProjectorNews::Failed(error) => self.notify(Ink::Danger, error.to_string()),
            ProjectorNews::Knocked => {
                self.second_screen.fit = None;
                self.notify(
                    Ink::Warning,
                    "The projector has moved, and is being aligned again. Keep hands off the table.",
                );
            }
        }
    }

    fn kept_by_eye(&self) -> KeptByEye {
        self.saver.data().settings(KEPT_BY_EYE).0
    }

    fn keep_projector_fit(&mut self, size: TableSize, fit: ProjectorFit) {
        if let Some(table) = &mut self.table {
            table.projector = Some(fit);
            if self.kept {
                self.saver.save_table(self.table.clone());
            }
            return;
        }
        let (mut kept, data) = (self.kept_by_eye(), self.saver.data().clone());
        kept.mats.retain(|other| other.size != size);
        kept.mats.push(ByEye { size, projector: ProjectorEntry::of(&fit) });
        self.saver.errand(move || Ok(data.save_settings(KEPT_BY_EYE, &kept).map(|()| None)?));
    }
}

pub fn alignment_in_words(fit: &ProjectorFit, size: TableSize) -> String {
    let how = fit.error_mm.map_or("by eye".to_owned(), |error_mm| format!("to within {error_mm:.1} mm"));
    match (100.0 * fit.coverage(size)).round() {
        99.0.. => format!("The projector is aligned {how}."),
        percent => format!("The projector is aligned {how}, and reaches {percent}% of the mat."),
    }
}
