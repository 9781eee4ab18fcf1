//! Where each action is in the menus. One that is not here has no keys either.

use self::Item::{Actions, Line, Submenu};
use super::Action::{self, *};
use super::tactics::Tactic::*;
use crate::app::{self, ViewMode};
use crate::formats::PlaceStyle;
use crate::view::ShipAction;
use crate::{geometry, overlay};

pub struct Menu {
    pub title: &'static str,
    pub items: &'static [Item],
}

pub enum Item {
    Actions(&'static [Action]),
    Submenu(Menu),
    Line,
}

impl Menu {
    /// With those of its submenus.
    pub fn actions(&self) -> Vec<Action> {
        let of_item = |item: &Item| match item {
            Actions(actions) => actions.to_vec(),
            Submenu(menu) => menu.actions(),
            Line => Vec::new(),
        };
        self.items.iter().flat_map(of_item).collect()
    }
}

/// An action for each of these values. Arrays cannot be mapped in a constant.
macro_rules! each {
    ($action:path, $values:expr) => {
        Actions(&{
            let (mut all, mut index) = ([Coast; $values.len()], 0);
            while index < all.len() {
                all[index] = $action($values[index]);
                index += 1;
            }
            all
        })
    };
}

pub const MENUS: [Menu; 5] = [GAME, PLAY, VIEW, CAMERA, MORE];

const GAME: Menu = Menu {
    title: "Game",
    items: &[
        Actions(&[NewGame, Rematch, Open, SaveAs]),
        Line,
        Actions(&[Tactic(Fleets), Tactic(HouseRules)]),
        Line,
        Actions(&[Finish, ExportReport]),
        Submenu(Menu { title: "Export", items: &[Actions(&[ExportBattlePicture, ExportView, ExportScenario])] }),
        Line,
        Actions(&[StartScreen, Quit]),
    ],
};

const SHIP: Menu =
    Menu { title: "Ship", items: &[each!(Ship, ShipAction::USUAL), Line, each!(Ship, ShipAction::RARE)] };

const PLAY: Menu = Menu {
    title: "Play",
    items: &[
        Actions(&[Undo, Redo]),
        Line,
        Actions(&[NextShip, PreviousShip, Coast]),
        Submenu(SHIP),
        Actions(&[CoastTheRest, EndTurn]),
        Line,
        Actions(&[Ruler, Tactic(AddShip), Tactic(Terrain), Tactic(ShiftBattle)]),
        Line,
        Actions(&[History, Earlier, Later]),
    ],
};

const SHOW: Menu = Menu {
    title: "Show",
    items: &[
        each!(Layer, overlay::Layer::ALL),
        Line,
        Actions(&[Units(geometry::Units::Inches), Units(geometry::Units::Centimetres)]),
    ],
};

const VIEW: Menu = Menu {
    title: "View",
    items: &[
        Actions(&[View(ViewMode::Camera), View(ViewMode::TopDown), View(ViewMode::Map)]),
        Line,
        Actions(&[ZoomIn, ZoomOut, Fit, FollowAction, QuarterTurn]),
        Line,
        Submenu(SHOW),
        Submenu(Menu {
            title: "Text and theme",
            items: &[Actions(&[Larger, Smaller, Theme(app::Theme::Dark), Theme(app::Theme::Light)])],
        }),
        Actions(&[SidePanel, FullScreen]),
        Line,
        Actions(&[SecondScreen, Blank]),
    ],
};

const RECORDED: Menu = Menu {
    title: "Pictures and videos",
    items: &[
        Actions(&[OpenPicture, OpenFolder, OpenVideo]),
        Line,
        Actions(&[NextPicture, PreviousPicture, PlayVideo, StepVideo, RewindVideo]),
    ],
};

const CAMERA: Menu = Menu {
    title: "Camera",
    items: &[Actions(&[CheckTable, Deploy]), Line, Actions(&[SetUpCamera, ChooseCamera, UsePhones]), Submenu(RECORDED)],
};

const ADVANCED: Menu = Menu {
    title: "Advanced",
    items: &[
        Actions(&[Places(PlaceStyle::Edges), Places(PlaceStyle::Axial), Places(PlaceStyle::ThreeAxis)]),
        Actions(&[Places(PlaceStyle::Printed), Tactic(Numbering)]),
        Line,
        Actions(&[Inspect, AlignByClicks, SaveTable, WatchFolder, Record]),
        Line,
        Actions(&[TeachClicker]),
    ],
};

const MORE: Menu = Menu {
    title: "More",
    items: &[Actions(&[Shortcuts, Lesson, ReportProblem]), Line, Actions(&[Sound]), Submenu(ADVANCED)],
};
