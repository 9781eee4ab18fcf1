//! What the camera's own screen says.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::imageops::thumbnail;
use serde::Serialize;

use super::link::TableSetup;
use crate::engine::{Session, Snapshot};
use crate::export::annotate;
use crate::overlay::{Ink, ShipStyle};
use crate::picture::{Picture, encode_jpeg};
use crate::runtime::Look;
use crate::text::sentence;
use crate::view::{PromptKind, Seat, TableStyle, Viewer, Wording};
use crate::vision::Aim;

const PHOTOGRAPH_SIDE_PX: u32 = 1600;
const JPEG_QUALITY: u8 = 85;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct CameraStatus {
    in_use: bool,
    /// The screen may dim only while it does.
    sees_table: bool,
    ink: Ink,
    line: String,
    detail: String,
    /// Which of the four corner cards are found.
    cards: Option<[bool; 4]>,
    /// A photograph with the overlay on it, as a data address.
    picture: Option<String>,
}

impl CameraStatus {
    fn new(ink: Ink, line: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            in_use: true,
            sees_table: false,
            ink,
            line: line.into(),
            detail: detail.into(),
            cards: None,
            picture: None,
        }
    }

    pub fn not_in_use() -> Self {
        Self {
            in_use: false,
            ..Self::new(Ink::Warning, "This phone is not the camera", "The computer is using another.")
        }
    }

    pub fn of_stream(look: Option<&Look>, aim: Option<&Aim>, setup: &TableSetup, game: Option<&Snapshot>) -> Self {
        let hint = aim.map(|aim| aim.hint.to_string()).unwrap_or_default();
        let has_enough_cards = aim.is_some_and(|aim| aim.cards.iter().filter(|found| **found).count() >= 3);
        let sees_table = look.is_some_and(|look| look.view.is_some());
        let status = match (game.and_then(|game| game.following.as_deref()), setup) {
            (Some(following), _) if sees_table => Self::new(following.state().0, following.state().1, hint),
            _ if sees_table => Self::new(Ink::Good, "The table is found", hint),
            (_, TableSetup::Failed { why, .. }) if has_enough_cards => {
                Self::new(Ink::Warning, "Not set up yet", sentence(why))
            }
            (_, TableSetup::InWindow) if has_enough_cards => Self::new(Ink::Accent, "Finish at the computer", hint),
            _ if has_enough_cards => Self::new(Ink::Accent, "Hold it still", hint),
            _ => Self::new(Ink::Accent, "Aim at the whole table", hint),
        };
        Self { sees_table, cards: aim.map(|aim| aim.cards), ..status }
    }

    pub fn of_photograph(look: &Look, setup: &TableSetup, game: Option<Snapshot>, wording: Wording) -> Self {
        let picture = shrunk(&look.picture);
        let (Some(view), Some(game)) = (look.view, game) else {
            let status = match (&look.reading, setup) {
                (Some(Ok(_)), _) => Self::new(Ink::Accent, "The table is found", "Start a game at the computer."),
                (Some(Err(why)), _) | (None, TableSetup::Failed { why, .. }) => {
                    Self::new(Ink::Warning, "The table was not found", sentence(why))
                }
                (None, _) => Self::new(Ink::Accent, "Finish at the computer", "It has the photograph."),
            };
            return status.with_picture(&picture);
        };
        let session = Session::new(game, String::new());
        let viewer = Viewer::new(&session, wording, Seat::Watcher);
        let shapes = viewer.overlay(&TableStyle { ships: ShipStyle::Outline, ..TableStyle::default() });
        let prompt = viewer.prompt();
        let detail = match prompt.kind {
            PromptKind::Question => "Answer on a player’s screen, or at the computer.".to_owned(),
            _ => prompt.detail,
        };
        Self::new(prompt.ink, prompt.line, detail).with_picture(&annotate(&picture, &view, &shapes))
    }

    fn with_picture(self, picture: &Picture) -> Self {
        let jpeg = encode_jpeg(picture, JPEG_QUALITY).ok();
        Self { picture: jpeg.map(|jpeg| format!("data:image/jpeg;base64,{}", STANDARD.encode(jpeg))), ..self }
    }
}

fn shrunk(picture: &Picture) -> Picture {
    let longer_px = picture.width().max(picture.height());
    let side = |px: u32| (px * PHOTOGRAPH_SIDE_PX / longer_px).max(1);
    if longer_px > PHOTOGRAPH_SIDE_PX {
        thumbnail(picture, side(picture.width()), side(picture.height()))
    } else {
        picture.clone()
    }
}
