//! The files that are built into the program. No name from a request ever reaches the disk.

use axum::Extension;
use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};

use super::access::{Role, Visitor};
use super::denial::Denial;
use crate::overlay::LABEL_FONT;

macro_rules! embedded {
    ($name:literal, $kind:literal) => {
        ($name, $kind, include_bytes!(concat!("../../assets/web/", $name)))
    };
}

const FILES: &[(&str, &str, &[u8])] = &[
    embedded!("style.css", "text/css"),
    embedded!("page.js", "text/javascript"),
    embedded!("server.js", "text/javascript"),
    embedded!("player.js", "text/javascript"),
    embedded!("panel.js", "text/javascript"),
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
    let (_, kind, bytes) = FILES.iter().find(|(each, ..)| *each == name).ok_or(Denial::NotFound)?;
    Ok(([(CONTENT_TYPE, *kind)], *bytes).into_response())
}
