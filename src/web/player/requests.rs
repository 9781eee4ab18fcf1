//! What a player's page asks for.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::sync::atomic::Ordering;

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
use super::screen::Screen;
use super::screens::ScreenHandle;
use super::seating::{SeatRefusal, SeatWanted};
use crate::engine::{Holder, Rejection, Request};
use crate::geometry::TablePoint;
use crate::overlay::Palette;
use crate::rules::Refusal;
use crate::view::{Panel, ScreenIntent};
use crate::web::access::Visitor;
use crate::web::denial::Denial;
use crate::web::message::{PageId, read_json};
use crate::web::shared::Shared;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct ViewRequest {
    page: PageId,
    side: Option<String>,
    /// A number that the phone has made up and keeps, by which it holds its side where orders are secret.
    phone: u64,
    /// The tag of the view that the page has. The answer waits until there is another.
    seen: Option<String>,
    #[serde(flatten)]
    settings: PageSettings,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PageSettings {
    is_light: bool,
    wants_picture: bool,
    #[serde(default)]
    wants_history: bool,
    viewport: Option<Viewport>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct GameView {
    revision: u64,
    is_unsaved: bool,
    seat_refusal: Option<SeatRefusal>,
    panel: Panel,
    drawing: Drawing,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct ActRequest {
    page: PageId,
    /// That of the view that the player was looking at.
    revision: u64,
    act: Act,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Act {
    Press(String),
    /// A press of the button of an entry, with what was typed.
    Type {
        key: String,
        text: String,
    },
    Tap {
        at: TablePoint,
        slack_mm: f64,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::web) struct ActReply {
    /// Why it was not done, if it was not.
    refusal: Option<String>,
}

/// Long polling: a page asks again only when it has taken in the last answer, so a slow one just misses some.
pub(in crate::web) async fn view(
    State(shared): State<Arc<Shared>>,
    Extension(visitor): Extension<Visitor>,
    body: Body,
) -> Result<Response, Denial> {
    let ViewRequest { page, side, phone, seen, settings } = read_json(body, &shared.limits).await?;
    shared.still_admits(&visitor)?;
    // The window shows the side, so it must be one of the game's and not a phone's own words.
    let side = side.filter(|side| {
        shared.engine.snapshot().is_some_and(|game| game.history.game().now().sides().contains(&side.as_str()))
    });
    let (screen, is_news) = shared.screens().join(
        page,
        visitor.clone(),
        SeatWanted { side, phone: Holder::Phone(phone) },
        shared.limits.screens,
    )?;
    if is_news {
        (shared.wake)();
    }
    screen.polls.send_modify(|count| *count += 1);
    let (mut changes, mut polls) = (shared.changes(), screen.polls.subscribe());
    let (this_poll, deadline) = (*polls.borrow(), Instant::now() + shared.limits.poll);
    loop {
        if let Some(claim) = shared.engine.snapshot().and_then(|game| screen.seat.claim(&game)) {
            let (reply, replied) = oneshot::channel();
            shared.engine.request(claim, move |outcome| drop(reply.send(outcome)));
            // If another phone was quicker, the view says so.
            replied.await.map_err(|_| Denial::Fault)?.ok();
        }
        let (for_work, screen) = (shared.clone(), screen.clone());
        let json = spawn_blocking(move || serde_json::to_vec(&game_view(&for_work, &screen, settings))).await?;
        let json = json.map_err(|_| Denial::Fault)?;
        let tag = format!("\"{:016x}\"", BuildHasherDefault::<DefaultHasher>::default().hash_one(&json));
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
fn game_view(shared: &Shared, screen: &ScreenHandle, settings: PageSettings) -> Option<GameView> {
    let style = Style {
        viewport: settings.viewport,
        palette: if settings.is_light { Palette::Light } else { Palette::Dark },
        picture: shared.pictures.table_version(),
        wants_picture: settings.wants_picture,
    };
    let seat_refusal = screen.seat.refusal(&shared.engine.snapshot()?);
    screen.with(shared, |screen| {
        screen.state.shows_history = settings.wants_history;
        GameView {
            revision: screen.session.revision(),
            is_unsaved: shared.is_unsaved.load(Ordering::Relaxed),
            seat_refusal,
            panel: screen.panel(),
            drawing: drawing(screen.viewer(), style),
        }
    })
}

/// Answers only once the change is on the disk, so that no crash loses what a player has been told is done.
pub(in crate::web) async fn act(
    State(shared): State<Arc<Shared>>,
    Extension(visitor): Extension<Visitor>,
    body: Body,
) -> Result<Json<ActReply>, Denial> {
    let asked: ActRequest = read_json(body, &shared.limits).await?;
    shared.still_admits(&visitor)?;
    let screen = shared.screens().get(asked.page);
    let (for_work, for_screen) = (shared.clone(), screen.clone());
    let requests = spawn_blocking(move || for_screen?.with(&for_work, |screen| requests_for(&for_work, screen, asked)));
    let mut refusal = None;
    match requests.await?.unwrap_or_else(|| Err(Rejection::Stale.to_string())) {
        Ok(requests) => {
            for request in requests {
                let ((reply, replied), saves) = (oneshot::channel(), shared.saves.clone());
                shared.engine.request(request, move |outcome| saves.after_saving(move || drop(reply.send(outcome))));
                let rejection = replied.await.map_err(|_| Denial::Fault)?.err();
                let rejection = rejection.filter(|rejection| *rejection != Rejection::Rules(Refusal::NoChange));
                refusal = refusal.or(rejection.map(|rejection| rejection.to_string()));
            }
        }
        Err(why) => refusal = Some(why),
    }
    if let Some(screen) = screen {
        screen.polls.send_modify(|_| {});
    }
    Ok(Json(ActReply { refusal }))
}

/// Does the part of an act that is the screen's own, and returns what the engine is to be asked.
fn requests_for(shared: &Shared, screen: &mut Screen, asked: ActRequest) -> Result<Vec<Request>, String> {
    let request = match &asked.act {
        Act::Tap { at, slack_mm } => screen.tap(*at, *slack_mm),
        Act::Press(key) => press(shared, screen, key, None)?,
        Act::Type { key, text } => press(shared, screen, key, Some(text))?,
    };
    let request = request.map(|request| Request { revision: asked.revision, ..request });
    Ok(screen.news_of_hand().into_iter().chain(request).collect())
}

fn press(shared: &Shared, screen: &mut Screen, key: &str, text: Option<&str>) -> Result<Option<Request>, String> {
    match screen.panel().intent_of(key).cloned().ok_or_else(|| Rejection::Stale.to_string())? {
        ScreenIntent::Play(intent) => return Ok(screen.take(intent)),
        ScreenIntent::Type(what, ship) if let Some(text) = text => {
            return Ok(screen.take(what.command(ship, text)?.into()));
        }
        ScreenIntent::Place(placing) => screen.begin_placing(placing),
        ScreenIntent::PointAtShot(from, to) => screen.point_at_shot(from, to),
        ScreenIntent::Dismiss(serial) => screen.state.notices.dismiss(serial),
        ScreenIntent::PlayByHand => screen.play_by_hand(),
        ScreenIntent::UseTableSize(size) => {
            shared.camera().chosen_size = Some(size);
            (shared.wake)();
        }
        // Forms are offered only at the computer.
        ScreenIntent::Open(..) | ScreenIntent::Type(..) => {}
    }
    Ok(None)
}

pub(in crate::web) async fn table_picture(State(shared): State<Arc<Shared>>) -> Result<Response, Denial> {
    let size = shared.engine.snapshot().ok_or(Denial::NotFound)?.mat.size;
    Ok(([(CONTENT_TYPE, "image/jpeg")], shared.pictures.table(size).await?).into_response())
}

pub(in crate::web) async fn ring_picture(State(shared): State<Arc<Shared>>) -> Result<Response, Denial> {
    let guide = shared.engine.snapshot().and_then(|game| game.following?.guide).ok_or(Denial::NotFound)?;
    Ok(([(CONTENT_TYPE, "image/jpeg")], shared.pictures.ring(guide.target).await?).into_response())
}
