//! What each meaning looks like, on a dark map, a light map and a camera's picture.

use serde::Serialize;

use crate::colour::Colour;

/// The typeface of labels, in the window and in exported pictures.
pub const LABEL_FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");

/// sRGB with straight (not premultiplied) alpha.
pub type Rgba = [u8; 4];

/// A meaning, which a [`Palette`] turns into a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ink {
    Plain,
    Quiet,
    /// The selection, and where to act next.
    Accent,
    Good,
    Warning,
    Danger,
    Rock,
    Dust,
    /// A planet's day side.
    Planet,
    /// A planet's night side.
    Night,
    Grid,
    /// The drawn map's own ground.
    Mat,
    /// The opposite of `Plain`: label plates, and ground that is out of view.
    Shade,
    /// Something that belongs with counters of this colour.
    #[serde(untagged)]
    Counter(Colour),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Dark,
    Light,
    /// Over a photograph of any mat: bright inks with dark edges, and nothing solid that would hide a piece.
    Picture,
}

impl Palette {
    pub fn rgb(self, ink: Ink) -> [u8; 3] {
        let (on_dark, on_light): (u32, u32) = match ink {
            Ink::Counter(Colour::Red) => (0xff6b6b, 0xcf2a2a),
            Ink::Counter(Colour::Orange) => (0xffa24d, 0xc25e00),
            Ink::Counter(Colour::Yellow) => (0xf5de55, 0x947600),
            Ink::Counter(Colour::Green) => (0x5fd686, 0x17813d),
            Ink::Counter(Colour::Blue) => (0x66aaff, 0x1c5fd0),
            Ink::Counter(Colour::Purple) => (0xc494ff, 0x7d3bd0),
            Ink::Counter(Colour::White) => (0xf4f6fa, 0x7d8798),
            Ink::Counter(Colour::Black) => (0x929bab, 0x161a22),
            Ink::Counter(Colour::Other) => (0xff8fd0, 0xbd2c85),
            Ink::Plain => (0xeef2f8, 0x18202e),
            Ink::Quiet => (0x9ba7ba, 0x566175),
            Ink::Accent => (0x4fdcd0, 0x00767a),
            Ink::Good => (0x7fe39a, 0x1a7a3a),
            Ink::Warning => (0xffc857, 0x975c00),
            Ink::Danger => (0xff7d8c, 0xc01f3f),
            Ink::Rock => (0xb0a290, 0x77695a),
            Ink::Dust => (0xb9a7e0, 0x7865a8),
            Ink::Planet => (0xe0b98a, 0xd9a566),
            Ink::Night => (0x2a2233, 0x5a4638),
            Ink::Grid => (0xa9c0e8, 0x2b4570),
            Ink::Mat => (0x111826, 0xfbfcfe),
            Ink::Shade => (0x090d15, 0xffffff),
        };
        let [_, r, g, b] = if self == Self::Light { on_light } else { on_dark }.to_be_bytes();
        [r, g, b]
    }

    pub fn rgba(self, ink: Ink, opacity: f32) -> Rgba {
        let [r, g, b] = self.rgb(ink);
        [r, g, b, (opacity * 255.0).round() as u8]
    }
}
