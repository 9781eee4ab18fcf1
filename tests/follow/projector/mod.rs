//! The closed loop: what the projector is given is cast on rendered tables, and fed back as the camera.

mod room;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use driftwink::unstable::engine::{Effect, Engine, Event, PlayIntent, Session, SightingKind};
use driftwink::unstable::export::light_map;
use driftwink::unstable::files::{pictures_in, read_picture};
use driftwink::unstable::formats::read_scenario;
use driftwink::unstable::geometry::{Mat, TableSize, Units};
use driftwink::unstable::overlay::{Layer, Layers, LightScene};
use driftwink::unstable::picture::Picture;
use driftwink::unstable::sighting::{Changes, Ground};
use driftwink::unstable::vision::{
    Area, Pattern, ProjectorFit, ProjectorNews, ProjectorWatch, ScreenPoint, Setup, SurveyError, Watcher, calibrate,
};
use room::Room;

const FRAME_SECS: f64 = 0.125;

/// A rendered game's folder, and the size of its mat.
type Rendered = (&'static str, TableSize);
const DARK_MAT: Rendered = ("tests/data/games/plain-ships", TableSize::new(1220.0, 915.0));
const PALE_MAT: Rendered = ("tests/data/games/pale-mat", TableSize::new(915.0, 915.0));

/// Where the mat's corners lie in the projector's picture.
type Throw = [(f64, f64); 4];
const SLANTED: Throw = [(0.16, 0.05), (0.88, 0.09), (0.95, 0.97), (0.06, 0.91)];
const MIRRORED_ON_PART: Throw = [(1.3, 1.05), (-0.15, 1.2), (-0.05, 0.05), (1.2, -0.2)];

fn thrown(size: TableSize, throw: Throw) -> ProjectorFit {
    ProjectorFit::through_corners(size, throw.map(|(x, y)| ScreenPoint { x, y })).unwrap()
}

struct Evening {
    folder: PathBuf,
    size: TableSize,
    room: Room,
    watcher: Watcher,
    engine: Engine,
    session: Session,
    layers: Layers,
    /// `None` while the projector is switched off.
    watch: Option<ProjectorWatch>,
    fit: Option<ProjectorFit>,
    shown: (Option<Pattern>, Option<LightScene>),
    time_secs: f64,
    news: Vec<(f64, ProjectorNews)>,
    effects: Vec<Effect>,
    /// The sightings that showed movement or change. A still table is also read again now and then.
    disturbances: usize,
}

impl Evening {
    /// With the ships laid out, and the projector off.
    fn new((folder, size): Rendered, throw: Throw) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let bare = Arc::new(read_picture(&folder.join("empty.jpg")).unwrap());
        let table = calibrate(bare, &Setup { bare: true, ..Setup::new(size) }).unwrap().table;
        let scenario = std::fs::read(folder.join("scenario.json")).unwrap();
        let game = read_scenario(&scenario, Some(Mat { size, grid: table.grid })).unwrap();
        let engine = Engine::new(game.history, game.mat, 0);
        let mut layers = Layers::default();
        layers.toggle(Layer::Grid);
        let mut evening = Self {
            folder,
            size,
            room: Room::new(table.view, thrown(size, throw)),
            watcher: Watcher::new(table),
            session: Session::new(engine.snapshot().clone(), String::new()),
            engine,
            layers,
            watch: None,
            fit: None,
            shown: (None, None),
            time_secs: 0.0,
            news: Vec::new(),
            effects: Vec::new(),
            disturbances: 0,
        };
        let first = evening.pictures().remove(0);
        evening.room.lay(&first);
        evening.pass(1.5);
        evening
    }

    fn pictures(&self) -> Vec<Picture> {
        pictures_in(&self.folder.join("turn-1")).unwrap().iter().map(|path| read_picture(path).unwrap()).collect()
    }

    /// Switches the projector on. Returns what came of aligning it, and how many seconds that took.
    fn align(&mut self) -> (ProjectorNews, f64) {
        let began_secs = self.time_secs;
        self.watch.insert(ProjectorWatch::new(self.size, None)).align();
        self.pass(self.aligning_secs());
        let (secs, news) = self.news.pop().expect("aligning ends");
        (news, secs - began_secs)
    }

    fn aligning_secs(&self) -> f64 {
        12.5 + 9.0 * self.room.delay_secs
    }

    fn pass(&mut self, secs: f64) {
        for _ in 0..(secs / FRAME_SECS) as u32 {
            self.project();
            self.time_secs += FRAME_SECS;
            let mut picture = self.room.frame(self.time_secs);
            let watched = self.watch.as_mut().zip(self.watcher.view());
            if let Some(news) = watched.and_then(|(watch, view)| watch.take_frame(&mut picture, &view, self.time_secs))
            {
                self.fit = if let ProjectorNews::Aligned { fit, .. } = news { Some(fit) } else { None };
                self.news.push((self.time_secs, news));
            }
            let sighting = self.watcher.live(&picture, self.time_secs).map(Box::new);
            self.disturbances += usize::from(sighting.as_ref().is_some_and(|seen| {
                seen.ground.share(Ground::Moving) > 0.0 || seen.changes != Changes::Cells(Vec::new())
            }));
            let seen = sighting.map(|sighting| Event::Sighting { sighting, kind: SightingKind::Live });
            self.effects.extend(self.engine.step(seen.unwrap_or(Event::Tick(self.time_secs))));
            self.session.catch_up(self.engine.snapshot().clone());
        }
    }

    fn project(&mut self) {
        let Some(watch) = &mut self.watch else { return };
        let scene =
            self.fit.filter(|_| watch.pattern().is_none()).map(|_| self.session.light(&self.layers, Units::Inches));
        let wanted = (watch.pattern(), scene);
        if wanted == self.shown {
            return;
        }
        match (&wanted, self.fit) {
            ((_, Some(scene)), Some(fit)) => {
                let light = Arc::new(light_map(scene, self.size, &fit.anchors(self.size)));
                self.room.show_light(&light, &fit, self.time_secs);
                watch.show(Some(light));
            }
            ((pattern, _), _) => self.room.show_pattern(pattern.unwrap_or(Pattern::Dark), self.time_secs),
        }
        self.shown = wanted;
    }

    fn play_the_turn(&mut self) {
        for picture in self.pictures().iter().skip(1) {
            self.room.lay(picture);
            self.pass(2.0);
        }
        self.pass(3.0);
    }

    fn questions(&self) -> usize {
        self.effects.iter().filter(|effect| matches!(effect, Effect::Asked(_))).count()
    }

    /// How far out nineteen of twenty lit places are at most.
    fn error_mm(&self) -> f64 {
        let (fit, truth) = (self.fit.unwrap(), self.room.projector);
        let lit = Area::whole(self.size).mesh(30, 20).filter(|at| truth.reaches(*at));
        let mut errors: Vec<f64> =
            lit.map(|at| truth.table_from_screen(fit.screen_from_table(at)).distance(at)).collect();
        errors.sort_by(f64::total_cmp);
        errors[errors.len() * 19 / 20]
    }
}

#[test]
fn it_aligns_itself_at_a_slant_or_mirrored_on_part_of_the_mat_and_the_patterns_are_no_event() {
    for (mat, throw) in [(DARK_MAT, MIRRORED_ON_PART), (PALE_MAT, SLANTED)] {
        let mut evening = Evening::new(mat, throw);
        let before = evening.disturbances;
        let (news, secs) = evening.align();
        let ProjectorNews::Aligned { fit, .. } = news else { panic!("{}: {news:?}", mat.0) };
        println!("{}: {:.2} mm out, stated {:.2?} mm, in {secs} s", mat.0, evening.error_mm(), fit.error_mm);
        assert!(secs < 15.0 && evening.error_mm() < 2.0, "{}: {} mm", mat.0, evening.error_mm());
        assert!(evening.error_mm() < 1.5 * fit.error_mm.unwrap() + 0.1);
        assert_eq!(evening.disturbances, before, "{}", mat.0);
    }
}

fn the_game_goes_as_with_the_projector_off(mat: Rendered, throw: Throw, delay_secs: f64) {
    let [mut off, mut on] = [(); 2].map(|()| Evening::new(mat, throw));
    on.room.delay_secs = delay_secs;
    assert!(matches!(on.align().0, ProjectorNews::Aligned { .. }) && on.error_mm() < 2.0);
    off.pass(on.aligning_secs());
    on.play_the_turn();
    off.play_the_turn();
    let moves = |evening: &Evening| -> Vec<_> {
        let ships = evening.session.now().ships();
        ships.map(|ship| (ship.has_moved(), ship.is_unsure(), ship.hex(), ship.marker().hex())).collect()
    };
    assert_eq!(off.session.now().unmoved().count(), 0);
    assert_eq!(moves(&on), moves(&off));
    assert!(on.questions() <= off.questions() && on.news.is_empty(), "{:?} {:?}", on.effects, on.news);
    // Each chime is a counter that was found inside its ring.
    assert!(off.session.chimes() > 0 && on.session.chimes() >= off.session.chimes());

    // The table lies idle while the light changes all over it.
    let (disturbances, effects) = (on.disturbances, on.effects.len());
    for ship in on.session.now().ships().map(|ship| ship.id).collect::<Vec<_>>() {
        on.session.take(PlayIntent::Select(Some(ship))).unwrap();
        on.pass(0.5);
    }
    for _ in 0..2 {
        on.layers.toggle(Layer::Grid);
        on.pass(1.0);
    }
    assert_eq!((on.effects.len(), on.news.len(), on.disturbances), (effects, 0, disturbances));
}

#[test]
fn on_a_dark_mat_the_game_goes_as_with_the_projector_off() {
    the_game_goes_as_with_the_projector_off(DARK_MAT, SLANTED, 0.1);
}

#[test]
fn on_a_pale_mat_the_game_goes_as_with_the_projector_off() {
    the_game_goes_as_with_the_projector_off(PALE_MAT, SLANTED, 0.1);
}

#[test]
fn with_the_camera_a_second_and_a_half_behind_the_game_goes_as_with_the_projector_off() {
    the_game_goes_as_with_the_projector_off(PALE_MAT, SLANTED, 1.5);
}

#[test]
fn light_that_the_camera_is_not_told_of_is_an_event() {
    let mut evening = Evening::new(PALE_MAT, SLANTED);
    let before = evening.disturbances;
    let light = light_map(&evening.session.light(&Layers::default(), Units::Inches), evening.size, &[]);
    evening.room.show_light(&light, &thrown(evening.size, SLANTED), evening.time_secs);
    evening.pass(1.0);
    assert!(evening.disturbances > before);
}

#[test]
fn a_knock_is_noticed_and_mended() {
    let mut evening = Evening::new(PALE_MAT, SLANTED);
    evening.align();
    evening.room.projector = thrown(evening.size, SLANTED.map(|(x, y)| (x + 0.006, y - 0.003)));
    evening.shown = (None, None);
    evening.pass(18.0);
    let news: Vec<ProjectorNews> = evening.news.iter().map(|(_, news)| *news).collect();
    assert!(matches!(news[..], [ProjectorNews::Knocked, ProjectorNews::Aligned { .. }]), "{news:?}");
    assert!(evening.error_mm() < 2.0 && evening.session.history.cursor() == 0);
}

#[test]
fn a_mat_that_swallows_the_light_is_told_from_a_projector_that_misses_the_table() {
    let mut evening = Evening::new(PALE_MAT, SLANTED.map(|(x, y)| (x + 3.0, y)));
    assert_eq!(evening.align().0, ProjectorNews::Failed(SurveyError::NotSeen));

    let (mut room, mut watch) =
        (Room::new(evening.room.view, thrown(evening.size, SLANTED)), ProjectorWatch::new(evening.size, None));
    let [width, height] = room.view.picture_px;
    room.lay(&Picture::from_pixel(width, height, [2; 3].into()));
    watch.align();
    let news = (0..80).map(|step| 0.4 * f64::from(step)).find_map(|time_secs| {
        room.show_pattern(watch.pattern()?, time_secs);
        watch.take_frame(&mut room.frame(time_secs + 0.4), &room.view, time_secs + 0.4)
    });
    assert_eq!(news, Some(ProjectorNews::Failed(SurveyError::MatTooDark)));
}

#[test]
#[ignore = "it draws the manual's picture"]
fn the_manuals_picture_has_a_ring_in_it() {
    let mut evening = Evening::new(DARK_MAT, SLANTED);
    evening.layers.toggle(Layer::Terrain);
    evening.align();
    evening.room.lay(&evening.pictures()[1]);
    evening.pass(2.0);
    assert!(evening.session.following().unwrap().under_way.is_some());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images/projector.jpg");
    evening.room.frame(evening.time_secs).save(path).unwrap();
}
