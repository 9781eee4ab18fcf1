//! The second window: a wall display, or light on the table itself.

mod alignments;
mod choices;

use std::sync::Arc;

pub use self::choices::{SecondScreenChoices, SecondScreenKind};
use crate::engine::Session;
use crate::export::light_map;
use crate::geometry::{TableSize, Units};
use crate::overlay::{Ink, LightScene};
use crate::runtime::{GameHost, ProjectorLink, TableCamera};
use crate::view::Notices;
use crate::vision::{LightMap, Pattern, ProjectorFit, ProjectorNews, ScreenPoint, Table};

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

/// What the second screen needs of the rest of the app.
pub(super) struct Surroundings<'a> {
    /// The game that is being played on screen.
    pub session: Option<&'a Session>,
    pub choices: &'a SecondScreenChoices,
    pub units: Units,
    pub camera: &'a mut TableCamera,
    pub host: &'a mut GameHost,
    pub notices: &'a mut Notices,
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

    pub(super) fn steer(&mut self, intent: SecondScreenIntent, app: &mut Surroundings) {
        match (intent, self.size) {
            (SecondScreenIntent::Open(open), _) => (self.open, self.blank) = (open, false),
            (SecondScreenIntent::Blank(blank), _) => self.blank = blank,
            (SecondScreenIntent::AlignByCamera, Some(size)) if app.camera.sees_table_live() => {
                // The fit stays until there is a better one.
                (self.blank, self.cast, self.corners) = (false, None, None);
                self.link.start(size, None);
            }
            (SecondScreenIntent::AlignByEye, Some(size)) => self.offer_corners(size),
            (SecondScreenIntent::MoveCorner(index, to), _) => {
                if let Some(corner) = self.corners.as_mut().and_then(|corners| corners.get_mut(index)) {
                    *corner = to;
                }
            }
            (SecondScreenIntent::AcceptCorners, Some(size)) => {
                match self.corners.and_then(|corners| ProjectorFit::through_corners(size, corners)) {
                    Some(fit) => {
                        self.restart(size, Some(fit));
                        alignments::keep(size, fit, app.camera, app.host);
                    }
                    None => {
                        app.notices.push(Ink::Warning, "Those corners cross over. Put them in order round the mat.")
                    }
                }
            }
            (_, None) | (SecondScreenIntent::AlignByCamera, _) => {}
        }
        self.poll(app);
    }

    pub(super) fn poll(&mut self, app: &mut Surroundings) {
        let is_cast = self.open && app.choices.kind == SecondScreenKind::OnTable;
        let game = if is_cast { app.session } else { None };
        let size = game.map(|game| game.mat.size);
        if size != self.size {
            self.begin_casting(size, app);
        }
        let Some(game) = game else { return };
        let size = game.mat.size;
        for news in self.link.take_news() {
            self.take_news(size, news, app);
        }
        let lit = if self.blank || self.corners.is_some() { None } else { self.fit };
        let scene = lit.map(|_| game.light(&app.choices.layers, app.units));
        if scene.as_ref() != self.cast.as_ref().map(|(cast, _)| cast) {
            // The dots by which a knock is noticed are of no use without a camera.
            let anchors = app.camera.table().and(lit).map(|fit| fit.anchors(size)).unwrap_or_default();
            self.cast = scene.map(|scene| (scene.clone(), Arc::new(light_map(&scene, size, &anchors))));
            self.link.show(self.cast.as_ref().map(|(_, light)| light.clone()));
        }
    }

    /// Goes on from the alignment that was kept, or else starts aligning in the best way that there is.
    fn begin_casting(&mut self, size: Option<TableSize>, app: &Surroundings) {
        self.size = size;
        (self.fit, self.cast, self.corners) = (None, None, None);
        self.link.stop();
        let Some(size) = size else { return };
        match alignments::recall(size, app.camera, app.host) {
            None if !app.camera.sees_table_live() => self.offer_corners(size),
            kept => self.restart(size, kept),
        }
    }

    fn offer_corners(&mut self, size: TableSize) {
        let inset = [(0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85)].map(|(x, y)| ScreenPoint { x, y });
        self.corners = Some(self.fit.map_or(inset, |fit| size.corners().map(|at| fit.screen_from_table(at))));
        self.link.stop();
    }

    fn take_news(&mut self, size: TableSize, news: ProjectorNews, app: &mut Surroundings) {
        match news {
            ProjectorNews::Aligned { fit, faint } => {
                (self.fit, self.cast) = (Some(fit), None);
                alignments::keep(size, fit, app.camera, app.host);
                let (ink, caveat) = if faint {
                    (Ink::Warning, " Its light is faint on this mat, so dim the room.")
                } else {
                    (Ink::Good, "")
                };
                app.notices.push(ink, format!("{}{caveat}", alignment_in_words(&fit, size, app.camera.table())));
            }
            ProjectorNews::Failed(error) => {
                let kept = if self.fit.is_some() { " The last alignment is kept." } else { "" };
                app.notices.push(Ink::Danger, format!("{error}{kept}"));
            }
            ProjectorNews::Knocked => {
                app.notices.push(
                    Ink::Warning,
                    "The projector has moved, and is being aligned again. Keep hands off the table.",
                );
            }
        }
    }

    fn restart(&mut self, size: TableSize, fit: Option<ProjectorFit>) {
        (self.fit, self.cast, self.corners) = (fit, None, None);
        self.link.start(size, fit.as_ref());
    }
}

/// The camera measured the light, so the error of its own `table` counts too.
pub fn alignment_in_words(fit: &ProjectorFit, size: TableSize, table: Option<&Table>) -> String {
    let error_mm = fit.error_mm.map(|own_mm| own_mm.hypot(table.map_or(0.0, |table| table.evidence.error_mm)));
    let how = error_mm.map_or("by eye".to_owned(), |error_mm| format!("to within {error_mm:.1} mm"));
    match (100.0 * fit.coverage(size)).round() {
        99.0.. => format!("The projector is aligned {how}."),
        percent => format!("The projector is aligned {how}, and reaches {percent}% of the mat."),
    }
}
