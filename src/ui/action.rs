//! Every action's name and keys. Its place is in `menus`, and what it does in `effects`.

use egui::os::OperatingSystem;
use egui::{Key, KeyboardShortcut, Modifiers};

use super::menus::MENUS;
use super::tactics::Tactic;
use crate::app::{Theme, ViewMode};
use crate::formats::PlaceStyle;
use crate::geometry::Units;
use crate::overlay::Layer;
use crate::view::ShipAction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NewGame,
    Rematch,
    Open,
    SaveAs,
    ExportReport,
    ExportBattlePicture,
    ExportView,
    ExportScenario,
    StartScreen,
    Quit,

    Undo,
    Redo,
    NextShip,
    PreviousShip,
    Coast,
    Ship(ShipAction),
    CoastTheRest,
    EndTurn,
    Finish,
    History,
    Earlier,
    Later,

    View(ViewMode),
    ZoomIn,
    ZoomOut,
    Fit,
    FollowAction,
    QuarterTurn,
    SidePanel,
    FullScreen,
    SecondScreen,
    Blank,
    Larger,
    Smaller,
    Theme(Theme),
    Layer(Layer),
    Units(Units),
    Places(PlaceStyle),

    Ruler,
    Tactic(Tactic),

    SetUpCamera,
    AlignByClicks,
    SaveTable,
    ChooseCamera,
    UsePhones,
    OpenPicture,
    OpenFolder,
    WatchFolder,
    OpenVideo,
    PlayVideo,
    StepVideo,
    RewindVideo,
    NextPicture,
    PreviousPicture,
    Inspect,
    Record,
    ReportProblem,
    CheckTable,
    Deploy,
    Sound,

    Shortcuts,
    Lesson,
    TeachClicker,
}

fn key_of(action: ShipAction) -> Option<Key> {
    match action {
        ShipAction::TakeBack => Some(Key::Backspace),
        ShipAction::TypePlace => Some(Key::P),
        ShipAction::ChoosePath => Some(Key::W),
        ShipAction::Face => Some(Key::F),
        ShipAction::LaunchMissile => Some(Key::L),
        ShipAction::Change => Some(Key::F2),
        ShipAction::Destroy => Some(Key::Delete),
        _ => None,
    }
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        MENUS.iter().flat_map(|menu| menu.actions())
    }

    pub fn label(self) -> &'static str {
        self.entry(OperatingSystem::Unknown).0
    }

    pub fn shortcut(self, os: OperatingSystem) -> Option<KeyboardShortcut> {
        self.entry(os).1
    }

    fn entry(self, os: OperatingSystem) -> (&'static str, Option<KeyboardShortcut>) {
        let with = |modifiers, key| Some(KeyboardShortcut::new(modifiers, key));
        let plain = |key| with(Modifiers::NONE, key);
        let shift = |key| with(Modifiers::SHIFT, key);
        let command = |key| with(Modifiers::COMMAND, key);
        let command_shift = |key| with(Modifiers::COMMAND | Modifiers::SHIFT, key);
        let (mac, windows) = (os == OperatingSystem::Mac, os == OperatingSystem::Windows);
        match self {
            Self::NewGame => ("New game…", command(Key::N)),
            Self::Rematch => ("Rematch", None),
            Self::ExportReport => ("Battle report…", None),
            Self::ExportBattlePicture => ("Picture of the whole battle…", None),
            Self::Open => ("Open…", command(Key::O)),
            Self::SaveAs => ("Save as…", command_shift(Key::S)),
            Self::ExportView => ("Export the view as PNG…", command(Key::E)),
            Self::ExportScenario => ("Export as a scenario…", command_shift(Key::E)),
            Self::StartScreen => ("Start screen", command(Key::W)),
            Self::Quit => ("Quit", command(Key::Q)),

            Self::Undo => ("Undo", command(Key::Z)),
            Self::Redo => ("Redo", if windows { command(Key::Y) } else { command_shift(Key::Z) }),
            Self::NextShip => ("Next ship", plain(Key::N)),
            Self::PreviousShip => ("Previous ship", shift(Key::N)),

            Self::Coast => ("Coast this ship", plain(Key::C)),
            Self::Ship(action) => (action.long_label(), key_of(action).and_then(plain)),
            Self::CoastTheRest => ("Coast the rest", shift(Key::C)),
            Self::EndTurn => ("End turn", plain(Key::E)),
            Self::Finish => ("Finish the game…", None),
            Self::History => ("Show the history", plain(Key::H)),
            Self::Earlier => ("Look a step back", plain(Key::Comma)),
            Self::Later => ("Look a step on", plain(Key::Period)),

            Self::View(ViewMode::Camera) => ("Camera view", plain(Key::Num1)),
            Self::View(ViewMode::TopDown) => ("Top-down view", plain(Key::Num2)),
            Self::View(ViewMode::Map) => ("Drawn map", plain(Key::Num3)),
            Self::ZoomIn => ("Zoom in", plain(Key::Plus)),
            Self::ZoomOut => ("Zoom out", plain(Key::Minus)),
            Self::Fit => ("Fit the table", plain(Key::Num0)),
            Self::FollowAction => ("Follow the action", plain(Key::Z)),
            Self::QuarterTurn => ("Turn a quarter", plain(Key::Q)),
            Self::SidePanel => ("Side panel", plain(Key::S)),
            Self::FullScreen if mac => ("Full screen", with(Modifiers::MAC_CMD | Modifiers::CTRL, Key::F)),
            Self::FullScreen => ("Full screen", plain(Key::F11)),
            Self::SecondScreen => ("Second screen…", None),
            Self::Blank => ("Blank the second screen", plain(Key::B)),
            Self::Larger => ("Larger text", command(Key::Plus)),
            Self::Smaller => ("Smaller text", command(Key::Minus)),
            Self::Theme(Theme::Dark) => ("Dark theme", None),
            Self::Theme(Theme::Light) => ("Light theme", None),
            Self::Layer(layer) => (layer.name(), None),
            Self::Units(Units::Inches) => ("Inches", None),
            Self::Units(Units::Centimetres) => ("Centimetres", None),
            Self::Places(PlaceStyle::Edges) => ("Places from two edges", None),
            Self::Places(PlaceStyle::Axial) => ("Places as [q, r]", None),
            Self::Places(PlaceStyle::ThreeAxis) => ("Places in three-axis form", None),
            Self::Places(PlaceStyle::Printed) => ("Places by the mat’s numbers", None),

            Self::Ruler => ("Ruler", plain(Key::R)),
            Self::Tactic(tactic) => (tactic.label_and_key().0, tactic.label_and_key().1.and_then(plain)),

            Self::SetUpCamera => ("Set up the camera…", None),
            Self::AlignByClicks => ("Find the table by clicks…", None),
            Self::SaveTable => ("Save the table as…", None),
            Self::ChooseCamera => ("Choose a camera…", None),
            Self::UsePhones => ("Use phones…", None),
            Self::OpenPicture => ("Open a picture…", command(Key::I)),
            Self::OpenFolder => ("Open a folder of pictures…", command_shift(Key::I)),
            Self::WatchFolder => ("Watch a folder…", None),
            Self::OpenVideo => ("Open a video…", None),
            Self::PlayVideo => ("Play or pause the video", plain(Key::V)),
            Self::StepVideo => ("Step the video a second", shift(Key::V)),
            Self::RewindVideo => ("Rewind the video", None),
            Self::NextPicture => ("Next picture", plain(Key::Space)),
            Self::PreviousPicture => ("Previous picture", shift(Key::Space)),

            Self::Record => ("Record the game", None),
            Self::ReportProblem => ("Save a problem report", None),
            Self::Inspect => ("What the camera sees", plain(Key::Num4)),

            Self::CheckTable => ("Check the table", plain(Key::K)),
            Self::Deploy => ("Deploy from the table", None),
            Self::Sound => ("Sound", plain(Key::M)),

            Self::Shortcuts => ("Keys and gestures", plain(Key::F1)),
            Self::Lesson => ("Take the lesson", None),
            Self::TeachClicker => ("Teach a clicker…", None),
        }
    }

    /// Whether holding its keys does it again and again. Nothing that moves a ship or ends a turn does.
    fn repeats(self) -> bool {
        use Action::*;
        matches!(self, Undo | Redo | NextShip | PreviousShip | Earlier | Later | ZoomIn | ZoomOut)
    }

    /// Takes the actions whose keys were pressed out of this frame's input. Bare keys count only if `bare_keys`.
    pub(super) fn pressed(ctx: &egui::Context, bare_keys: bool) -> Vec<Self> {
        let os = ctx.os();
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let &egui::Event::Key { key, modifiers, pressed: true, repeat, .. } = event else { return true };
                // Plus shares a key with equals, and needs Shift on many keyboards, as digits do on some.
                let key = if key == Key::Equals { Key::Plus } else { key };
                let fits = |action: &Self, exactly: bool| {
                    action.shortcut(os).is_some_and(|keys| {
                        let held = if exactly { Modifiers::matches_exact } else { Modifiers::matches_logically };
                        keys.logical_key == key && held(&modifiers, keys.modifiers)
                    })
                };
                if !(bare_keys || modifiers.command || matches!(key, Key::F1 | Key::F11)) {
                    return true;
                }
                let found = [true, false].into_iter().find_map(|exactly| Self::all().find(|each| fits(each, exactly)));
                pressed.extend(found.filter(|action| !repeat || action.repeats()));
                found.is_none()
            });
        });
        pressed
    }
}
