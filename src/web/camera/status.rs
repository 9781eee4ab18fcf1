//! What the camera's own screen says.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use super::link::TableSetup;
use crate::engine::{Session, Snapshot};
use crate::export::draw_on;
use crate::geometry::ImagePoint;
use crate::overlay::{Ink, ShipStyle};
use crate::picture::{Picture, encode_jpeg, no_longer_than};
use crate::rules::Game;
use crate::runtime::Look;
use crate::text::{counted, sentence};
use crate::view::{PromptKind, Seat, TableStyle, Viewer, Wording};
use crate::vision::Aim;
use crate::web::pictures::mat_from_above;

const PHOTOGRAPH_SIDE_PX: u32 = 1600;
/// Names are drawn large enough to be read when the picture is shown this wide.
const SHOWN_SIDE_PX: f64 = 420.0;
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

    /// `before` and `game` are the game before and after the photograph was read.
    pub fn of_photograph(
        look: &Look,
        setup: &TableSetup,
        [before, game]: [Option<Snapshot>; 2],
        wording: Wording,
    ) -> Self {
        let (Some(view), Some(game)) = (look.view, game) else {
            let status = match (&look.reading, setup) {
                (Some(Ok(_)), _) => Self::new(Ink::Accent, "The table is found", "Start a game at the computer."),
                (Some(Err(why)), _) | (None, TableSetup::Failed { why, .. }) => {
                    Self::new(Ink::Warning, "The table was not found", sentence(why))
                }
                (None, _) => Self::new(Ink::Accent, "Finish at the computer", "It has the photograph."),
            };
            return status.with_picture(&no_longer_than(&look.picture, PHOTOGRAPH_SIDE_PX));
        };
        let read = before.and_then(|before| moves_read(before.history.game(), game.history.game()));
        let session = Session::new(game, String::new());
        let viewer = Viewer::new(&session, wording, Seat::Watcher);
        let shapes = viewer.overlay(&TableStyle { ships: ShipStyle::Outline, ..TableStyle::default() });
        let prompt = viewer.prompt();
        let detail = match prompt.kind {
            PromptKind::Question => "Answer on a player’s screen, or at the computer.".to_owned(),
            _ => prompt.detail,
        };
        let status = match read {
            Some(read) => Self::new(prompt.ink, read, format!("{}. {detail}", prompt.line.trim_end_matches('?'))),
            None => Self::new(prompt.ink, prompt.line, detail),
        };
        let mat = mat_from_above(&look.picture, &view, session.mat.size);
        let px_per_mm = f64::from(mat.width()) / session.mat.size.width_mm;
        let scale = f64::from(mat.width().max(mat.height())) / SHOWN_SIDE_PX;
        status.with_picture(&draw_on(mat, &shapes, &|at| ImagePoint::new(at.x * px_per_mm, at.y * px_per_mm), scale))
    }

    fn with_picture(self, picture: &Picture) -> Self {
        let jpeg = encode_jpeg(picture, JPEG_QUALITY).ok();
        Self { picture: jpeg.map(|jpeg| format!("data:image/jpeg;base64,{}", STANDARD.encode(jpeg))), ..self }
    }
}

/// Such as "Turn 2 is closed: 12 moves read". `None` if there were none.
fn moves_read(before: &Game, after: &Game) -> Option<String> {
    let (first, now) = (before.now().number(), after.now());
    let moves: usize =
        (first..=now.number()).filter_map(|turn| after.turn(turn)).map(|turn| turn.movers().count()).sum();
    let count = moves.checked_sub(before.now().movers().count()).filter(|count| *count > 0)?;
    let read = counted(count, "move", "moves");
    Some(match now.number() {
        turn if now.unmoved().next().is_none() => format!("Turn {turn} is complete: {read} read"),
        turn if turn > first => format!("Turn {} is closed: {read} read", turn - 1),
        turn => format!("Turn {turn}: {read} read"),
    })
}
