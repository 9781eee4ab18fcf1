//! The files that are built into the program. No name from a request ever reaches the disk.

use axum::Extension;
use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};

use super::access::{Role, Visitor};
use super::denial::Denial;
use crate::colour::Colour;
use crate::overlay::{Ink, LABEL_FONT, Palette};

macro_rules! embedded {
    ($name:literal, $kind:literal) => {
        ($name, $kind, include_bytes!(concat!("../../assets/web/", $name)))
    };
}

const FILES: &[(&str, &str, &[u8])] = &[
    embedded!("style.css", "text/css"),
    embedded!("page.js", "text/javascript"),
    embedded!("storage.js", "text/javascript"),
    embedded!("server.js", "text/javascript"),
    embedded!("player.js", "text/javascript"),
    embedded!("panel.js", "text/javascript"),
    embedded!("new_buttons.js", "text/javascript"),
    embedded!("typing.js", "text/javascript"),
    embedded!("notices.js", "text/javascript"),
    embedded!("table.js", "text/javascript"),
    embedded!("magnifier.js", "text/javascript"),
    embedded!("gestures.js", "text/javascript"),
    embedded!("paint.js", "text/javascript"),
    embedded!("camera.js", "text/javascript"),
    embedded!("stream.js", "text/javascript"),
    embedded!("motion.js", "text/javascript"),
    embedded!("photograph.js", "text/javascript"),
    ("icon.svg", "image/svg+xml", include_bytes!("../../assets/icon.svg")),
    ("label.otf", "font/otf", LABEL_FONT),
];

pub(super) async fn page(Extension(visitor): Extension<Visitor>) -> Html<&'static str> {
    Html(match visitor.role {
        Role::Player => include_str!("../../assets/web/player.html"),
        Role::Camera => include_str!("../../assets/web/camera.html"),
    })
}

pub(super) async fn file(Path((_, name)): Path<(String, String)>) -> Result<Response, Denial> {
    if name == "inks.css" {
        return Ok(([(CONTENT_TYPE, "text/css")], ink_styles()).into_response());
    }
    let (_, kind, bytes) = FILES.iter().find(|(each, ..)| *each == name).ok_or(Denial::NotFound)?;
    Ok(([(CONTENT_TYPE, *kind)], *bytes).into_response())
}

/// A style sheet with the window's own colour for each ink that words can have, in both themes.
fn ink_styles() -> String {
    let meanings = [Ink::Plain, Ink::Quiet, Ink::Accent, Ink::Good, Ink::Warning, Ink::Danger];
    let rules = meanings.into_iter().chain(Colour::ALL.map(Ink::Counter)).map(|ink| {
        let name = serde_json::json!(ink).as_str().unwrap_or_default().to_owned();
        let [dark, light] = [Palette::Dark, Palette::Light].map(|palette| u32::from_be_bytes(palette.rgba(ink, 1.0)));
        format!(
            ":root {{ --{name}: #{dark:08x} }} :root[data-theme=light] {{ --{name}: #{light:08x} }} \
             [data-ink={name}] {{ color: var(--{name}) }}\n"
        )
    });
    rules.collect()
}
