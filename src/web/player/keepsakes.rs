//! What a phone can take away from a game: the report, and its side's survivors as a fleet.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;

use crate::engine::Session;
use crate::formats::{Fleet, write_fleet};
use crate::runtime::report_of;
use crate::web::denial::Denial;
use crate::web::shared::Shared;

/// The report has its style and its pictures within it, and no script.
const REPORT_POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'";

pub(in crate::web) async fn report(State(shared): State<Arc<Shared>>) -> Result<Response, Denial> {
    let session = Session::new(shared.engine.snapshot().ok_or(Denial::NotFound)?, String::new());
    let (page, (reply, pictures)) = (report_of(&session, *shared.wording()), oneshot::channel());
    // The page is made elsewhere, so that it never holds up a save.
    shared.saves.with_turn_pictures(move |pictures| drop(reply.send(pictures.clone())));
    let pictures = pictures.await.map_err(|_| Denial::Fault)?;
    let page = spawn_blocking(move || page(&pictures)).await?;
    Ok(([(CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(page)).into_response())
}

#[derive(Deserialize)]
pub(in crate::web) struct SideQuery {
    side: String,
}

pub(in crate::web) async fn survivors(
    State(shared): State<Arc<Shared>>,
    Query(SideQuery { side }): Query<SideQuery>,
) -> Result<Response, Denial> {
    let fleet = Fleet::survivors(&shared.engine.snapshot().ok_or(Denial::NotFound)?.history, &side);
    if fleet.ships.is_empty() {
        return Err(Denial::NotFound);
    }
    let headers = [(CONTENT_TYPE, "text/csv"), (CONTENT_DISPOSITION, "attachment; filename=\"survivors.csv\"")];
    Ok((headers, write_fleet(&fleet)).into_response())
}
