//! Someone at the window: clicks what they can read, presses keys, and looks at the game.

use std::path::Path;
use std::time::{Duration, Instant};

use driftwink::unstable::app::{App, Intent};
use driftwink::unstable::engine::Session;
use driftwink::unstable::files::DataFolder;
use driftwink::unstable::geometry::{Hex, TablePoint};
use driftwink::unstable::rules::Ship;
use driftwink::unstable::ui::Window;
use driftwink::unstable::view::Gesture;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;

/// Far longer than any thread needs, so that only a fault runs into it.
const PATIENCE: Duration = Duration::from_secs(60);

/// The harness itself fails a test on a missing glyph, or on a control that has no accessible name.
pub struct Player {
    pub harness: Harness<'static, Window>,
    pub clicks: usize,
    /// Dropped after the window, which saves into it as it closes.
    _folder: Option<TempDir>,
}

impl Player {
    /// At the start screen, with a data folder of their own.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let Self { harness, .. } = Self::with_data(folder.path());
        Self { harness, clicks: 0, _folder: Some(folder) }
    }

    pub fn with_data(folder: &Path) -> Self {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_os(egui::os::OperatingSystem::Nix);
        let data = DataFolder::at(folder);
        let harness = builder.with_step_dt(0.02).build_eframe(|cc| Window::new(&cc.egui_ctx, data, false));
        let mut player = Self { harness, clicks: 0, _folder: None };
        player.settle();
        player
    }

    /// In the game that the new game screen offers: R1 to R3 on the left, and B1 to B3 on the right.
    pub fn in_usual_game() -> Self {
        let mut player = Self::new();
        player.click("New game");
        player.click("Start game");
        player
    }

    /// In the game that this scenario's JSON describes.
    pub fn in_scenario(json: &str) -> Self {
        let mut player = Self::new();
        let game = driftwink::unstable::formats::read_scenario(json.as_bytes(), None).unwrap();
        player.apply(Intent::Begin(Box::new(game), "Test".to_owned()));
        player
    }

    pub fn app(&self) -> &App {
        &self.harness.state().app
    }

    pub fn session(&self) -> &Session {
        self.app().activity.session().expect("a game")
    }

    /// The large line.
    pub fn line(&self) -> String {
        self.app().prompt(self.session(), &Gesture::None).line
    }

    pub fn ship(&self, name: &str) -> &Ship {
        self.session().now().ship_named(name).unwrap_or_else(|| panic!("there is no ship {name}"))
    }

    /// Goes past the controls, to set a test up.
    pub fn apply(&mut self, intent: impl Into<Intent>) {
        self.harness.state_mut().app.apply(intent.into());
        self.settle();
    }

    /// Lets the disk and the pictures catch up, and draws until nothing more changes.
    pub fn settle(&mut self) {
        for _ in 0..2 {
            self.harness.run_ok();
            while self.app().activity.is_waiting() {
                self.app().host.engine.settle();
                self.harness.run_ok();
            }
            self.app().host.saver.flush();
            self.app().camera.feed.settle();
            self.app().host.engine.settle();
        }
        self.harness.run_ok();
    }

    /// For work on threads that `settle` knows nothing of.
    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < PATIENCE, "it never happened. On screen: {:#?}", self.harness.root());
            std::thread::sleep(Duration::from_millis(5));
            self.settle();
        }
    }

    /// Whether these words are anywhere on screen.
    pub fn sees(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.sees(words), "{words:?} is not on screen: {:#?}", self.harness.root());
    }

    /// Clicks the control of exactly this name.
    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.control(name).click();
        self.clicks += 1;
        self.settle();
    }

    #[track_caller]
    pub fn scroll_to(&mut self, name: &str) {
        self.control(name).scroll_to_me();
        self.settle();
    }

    /// Of several of this name it is the one in an open menu, or else the last, which is the one in a dialog.
    #[track_caller]
    fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let controls = self.harness.query_all_by_label(name).filter(|node| node.accesskit_node().role() != Role::Label);
        let menus_round = |node: &Node| {
            let ancestors = std::iter::successors(node.accesskit_node().parent(), |each| each.parent());
            ancestors.filter(|each| each.role() == Role::Menu).skip(1).count()
        };
        let Some(control) = controls.max_by_key(menus_round) else {
            panic!("no control is named {name:?}: {:#?}", self.harness.root())
        };
        control
    }

    /// A submenu is named as in "View › Show".
    #[track_caller]
    pub fn choose(&mut self, menu: &str, item: &str) {
        for name in menu.split(" › ").chain([item]) {
            self.click(name);
        }
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces what is in the text field of this name.
    #[track_caller]
    pub fn fill(&mut self, name: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, name).focus();
        self.settle();
        self.press_with(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Answers the window's file chooser.
    pub fn give_path(&mut self, path: &Path) {
        self.fill("File name", path.to_str().unwrap());
        // A warning that was there already is not the chooser's answer.
        let warnings = |player: &Self| player.harness.query_all_by_label_contains("⚠").count();
        let before = warnings(self);
        self.press(Key::Enter);
        self.wait_until(|player| !player.sees("File name") || warnings(player) > before);
        self.settle();
    }

    pub fn pos_of(&self, point: TablePoint) -> Pos2 {
        self.harness.state().mapping().expect("a table on screen").pos_of(point)
    }

    pub fn pos_of_hex(&self, hex: Hex) -> Pos2 {
        self.pos_of(self.session().mat.grid.centre_of(hex))
    }

    pub fn pos_of_ship(&self, name: &str) -> Pos2 {
        self.pos_of(self.session().mat.grid.point_of(self.ship(name).at()))
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.drag(pos, pos);
    }

    pub fn click_hex(&mut self, hex: Hex) {
        self.click_at(self.pos_of_hex(hex));
    }

    pub fn click_ship(&mut self, name: &str) {
        self.click_at(self.pos_of_ship(name));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.clicks += 1;
        let moves = [from.lerp(to, 0.5), to].map(Event::PointerMoved);
        for event in [Event::PointerMoved(from), button(from, true)].into_iter().chain(moves).chain([button(to, false)])
        {
            self.harness.event(event);
        }
        self.settle();
    }
}
