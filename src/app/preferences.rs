//! The choices that outlast a game.

use serde::{Deserialize, Serialize};

use super::second_screen::SecondScreenChoices;
use crate::camera::CameraChoice;
use crate::formats::PlaceStyle;
use crate::geometry::Units;
use crate::overlay::Layers;
use crate::sources::Source;
use crate::view::Wording;

/// Missing keys take their defaults and unknown ones are passed over, so any version can read any other's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// Of text and controls, where 100 is the usual.
    pub size_percent: u16,
    pub view: ViewMode,
    /// Clockwise.
    pub quarter_turns: u8,
    pub layers: Layers,
    pub side_panel: bool,
    /// Whether the view closes in on the ships.
    pub follow_action: bool,
    /// Whether a piece that is laid well gets a chime.
    pub sound: bool,
    pub units: Units,
    pub places: PlaceStyle,
    pub camera: CameraChoice,
    pub second_screen: SecondScreenChoices,
    /// The network camera, if one was used since the last webcam.
    pub camera_address: Option<String>,
    /// Whether a phone has been the camera since either of those.
    pub camera_is_phone: bool,
    pub clicker: Option<ClickerKeys>,
}

/// The names of the keys that a presentation clicker sends, where they are not Page Down and Page Up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClickerKeys {
    pub forward: String,
    pub back: String,
}

impl Preferences {
    pub const SIZES_PERCENT: [u16; 7] = [75, 88, 100, 112, 125, 150, 175];

    pub fn wording(&self) -> Wording {
        Wording { places: self.places, units: self.units, ..Wording::default() }
    }

    /// The camera that was used last, unless it was a phone, which offers itself.
    pub(super) fn last_camera(&self) -> Option<Source> {
        if self.camera_is_phone {
            return None;
        }
        let network = self.camera_address.as_ref().and_then(|address| address.parse().ok()).map(Source::Network);
        network.or(self.camera.name.is_some().then(|| Source::Camera(self.camera.clone())))
    }

    /// The next size up or down, or the same at either end.
    pub fn next_size(&self, larger: bool) -> u16 {
        let mut sizes = Self::SIZES_PERCENT.into_iter();
        let now = self.size_percent;
        if larger { sizes.find(|size| *size > now) } else { sizes.rfind(|size| *size < now) }.unwrap_or(now)
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: Theme::Dark,
            size_percent: 100,
            view: ViewMode::Camera,
            quarter_turns: 0,
            layers: Layers::default(),
            side_panel: true,
            follow_action: false,
            sound: true,
            units: Units::default(),
            places: PlaceStyle::default(),
            camera: CameraChoice::default(),
            second_screen: SecondScreenChoices::default(),
            camera_address: None,
            camera_is_phone: false,
            clicker: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Dark,
    Light,
}

/// With no picture, each of these shows the drawn map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ViewMode {
    Camera,
    TopDown,
    Map,
}
