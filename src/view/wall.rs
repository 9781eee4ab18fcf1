//! The wall display: the battle on a drawn map, under the one large line.

use super::table::TableStyle;
use super::viewer::{Seat, Viewer};
use super::wording::{Remark, Wording};
use crate::engine::Session;
use crate::geometry::TableSize;
use crate::overlay::{Ink, Layers, Overlay};

#[derive(Clone, PartialEq)]
pub struct Wall {
    pub size: TableSize,
    pub overlay: Overlay,
    pub turn: Remark,
    pub line: Remark,
}

impl Wall {
    /// It shows the present, whatever is being looked back at or aimed in `session`.
    pub fn of(session: &Session, wording: Wording, layers: Layers, is_unsaved: bool) -> Self {
        let session = session.as_onlooker();
        let viewer = Viewer::new(&session, wording, Seat::Watcher);
        let prompt = viewer.prompt();
        // Until something happens the line would only ask for a tap, and nobody taps a television.
        let has_news = session.following().is_some() || session.relaying().is_some() || session.focus().is_some();
        let turn = format!("Turn {}", session.now().number());
        Self {
            size: session.mat.size,
            overlay: viewer.overlay(&TableStyle { layers, ..TableStyle::default() }),
            turn: if is_unsaved {
                Remark::new(Ink::Danger, format!("Not saved · {turn}"))
            } else {
                Remark::new(Ink::Quiet, turn)
            },
            line: Remark::new(prompt.ink, if has_news { prompt.line } else { session.title.clone() }),
        }
    }
}
