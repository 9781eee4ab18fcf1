//! What a player's page asks for.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, ETAG};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until};

use super::drawing::{Drawing, Style, Viewport, drawing};
use super::offers::digest;
use super::panel::{Panel, panel};
use super::screens::ScreenHandle;
use crate::engine::{Rejection, Request};
use crate::geometry::TablePoint;
use crate::overlay::Palette;
use crate::rules::Refusal;
use crate::web::access::Visitor;
use crate::web::denial::Denial;
use crate::web::message::{PageId, Remark, read_json};
use crate::web::shared::Shared;

#[derive(Deserialize)]
struct ViewRequest {
    page: PageId,
    side: Option<String>,
    /// The tag of the view that the page has. The answer waits until there is another.
    seen: Option<String>,
    #[serde(flatten)]
    look: Appearance,
}

#[derive(Clone, Copy, Deserialize)]
struct Appearance {
    theme: Theme,
    backdrop: Backdrop,
    viewport: Option<Viewport>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Theme {
    Dark,
    Light,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Backdrop {
    Picture,
    Map,
}

#[derive(Serialize)]
struct GameView {
    revision: u64,
    /// With a number that tells two of the same words apart.
    announcement: Option<(u64, Remark)>,
    panel: Panel,
    drawing: Drawing,
}

#[derive(Deserialize)]
struct ActRequest {
    page: PageId,
    /// That of the view that the player was looking at.
    revision: u64,
    act: Act,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Act {
    Press(String),
    Tap { at: TablePoint, slack_mm: f64 },
}

#[derive(Serialize)]
pub(in crate::web) struct Outcome {
    /// Why it was not done, if it was not.
    refusal: Option<String>,
}

/// Long polling: a page asks again only when it has taken in the last answer, so a slow one just misses some.
pub(in crate::web) async fn view(
    State(shared): State<Arc<Shared>>,
    Extension(visitor): Extension<Visitor>,
    body: Body,
) -> Result<Response, Denial> {
    let ViewRequest { page, side, seen, look } = read_json(body, shared.limits.message_bytes).await?;
    shared.still_admits(&visitor)?;
    // The window shows the side, so it must be one of the game's and not a phone's own words.
    let side = side.filter(|side| {
        shared.engine.snapshot().is_some_and(|game| game.history.game().now().sides().contains(&side.as_str()))
    });
    let (screen, is_news) = shared.screens().join(page, visitor.clone(), side, shared.limits.screens)?;
    if is_news {
        (shared.wake)();
    }
    screen.polls.send_modify(|count| *count += 1);
    let (mut changes, mut polls) = (shared.changes(), screen.polls.subscribe());
    let (this_poll, deadline) = (*polls.borrow(), Instant::now() + shared.limits.poll);
    loop {
        let (for_work, screen) = (shared.clone(), screen.clone());
        let json = spawn_blocking(move || serde_json::to_vec(&game_view(&for_work, &screen, look))).await?;
        let json = json.map_err(|_| Denial::Fault)?;
        let tag = format!("\"{}\"", digest(&json));
        shared.still_admits(&visitor)?;
        if seen.as_ref() != Some(&tag) {
            return Ok(([(CONTENT_TYPE, "application/json"), (ETAG, &tag)], json).into_response());
        }
        tokio::select! {
            _ = changes.changed() => {}
            _ = polls.changed() => {}
            () = sleep_until(deadline) => return Ok(StatusCode::NO_CONTENT.into_response()),
        }
        if *polls.borrow() != this_poll {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
    }
}

/// `None` while no game is open.
fn game_view(shared: &Shared, screen: &ScreenHandle, look: Appearance) -> Option<GameView> {
    let (snapshot, wording) = (shared.engine.snapshot()?, *shared.wording());
    let news = snapshot.announcement.clone();
    let style = Style {
        viewport: look.viewport,
        palette: match look.theme {
            Theme::Dark => Palette::Dark,
            Theme::Light => Palette::Light,
        },
        wording,
        picture: shared.pictures.table_version(),
        wants_picture: look.backdrop == Backdrop::Picture,
    };
    Some(screen.with(snapshot, |screen| GameView {
        revision: screen.session.revision(),
        announcement: news.map(|news| {
            (news.serial, Remark::new(news.ink, news.phrase.written_in(&wording.notation(&screen.session))))
        }),
        panel: panel(screen, wording, style.palette).0,
        drawing: drawing(screen, style),
    }))
}

pub(in crate::web) async fn act(
    State(shared): State<Arc<Shared>>,
    Extension(visitor): Extension<Visitor>,
    body: Body,
) -> Result<Json<Outcome>, Denial> {
    let asked: ActRequest = read_json(body, shared.limits.message_bytes).await?;
    shared.still_admits(&visitor)?;
    let screen = shared.screens().get(asked.page);
    let (for_work, for_screen) = (shared.clone(), screen.clone());
    let outcome = match spawn_blocking(move || request_for(&for_work, for_screen, asked)).await? {
        Ok(Some(request)) => {
            let (reply, replied) = oneshot::channel();
            shared.engine.request(request, move |outcome| drop(reply.send(outcome)));
            replied.await.map_err(|_| Denial::Fault)?
        }
        other => other.map(drop),
    };
    if let Some(screen) = screen {
        screen.polls.send_modify(|_| {});
    }
    let refusal = outcome.err().filter(|rejection| *rejection != Rejection::Rules(Refusal::NoChange));
    Ok(Json(Outcome { refusal: refusal.map(|rejection| rejection.to_string()) }))
}

/// Does the part of an act that is the screen's own.
fn request_for(shared: &Shared, screen: Option<ScreenHandle>, asked: ActRequest) -> Result<Option<Request>, Rejection> {
    let (screen, snapshot) = screen.zip(shared.engine.snapshot()).ok_or(Rejection::Stale)?;
    let wording = *shared.wording();
    screen.with(snapshot, |screen| match asked.act {
        Act::Tap { at, slack_mm } => {
            screen.tap(at, slack_mm);
            Ok(None)
        }
        Act::Press(key) => {
            let intent = panel(screen, wording, Palette::Dark).1.intent_of(&key).ok_or(Rejection::Stale)?;
            Ok(screen.take(intent).map(|request| Request { revision: asked.revision, ..request }))
        }
    })
}

pub(in crate::web) async fn table_picture(State(shared): State<Arc<Shared>>) -> Result<Response, Denial> {
    let size = shared.engine.snapshot().ok_or(Denial::NotFound)?.mat.size;
    Ok(([(CONTENT_TYPE, "image/jpeg")], shared.pictures.table(size).await?).into_response())
}

pub(in crate::web) async fn ring_picture(State(shared): State<Arc<Shared>>) -> Result<Response, Denial> {
    let guide = shared.engine.snapshot().and_then(|game| game.following?.guide).ok_or(Denial::NotFound)?;
    Ok(([(CONTENT_TYPE, "image/jpeg")], shared.pictures.ring(guide.target).await?).into_response())
}
