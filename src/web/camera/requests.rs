//! What the camera's page asks for.

use std::io::Cursor;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use image::ImageReader;
use serde::Deserialize;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::link::{CameraClaim, Fault, Stillness, TableSetup};
use super::status::CameraStatus;
use crate::picture::{self, Encoding, Frame};
use crate::runtime::Look;
use crate::web::access::Visitor;
use crate::web::denial::Denial;
use crate::web::limits::Limits;
use crate::web::message::{PageId, read_bytes};
use crate::web::shared::Shared;

#[derive(Deserialize)]
pub(in crate::web) struct FrameQuery {
    page: PageId,
    scene: Stillness,
    /// Whether the player has just chosen this phone as the camera.
    #[serde(default)]
    claim: bool,
    /// Whether anyone is looking at the phone, and so wants advice on aiming it.
    #[serde(default)]
    aim: bool,
}

#[derive(Deserialize)]
pub(in crate::web) struct FaultQuery {
    page: PageId,
    fault: Fault,
}

#[derive(Deserialize)]
pub(in crate::web) struct PhotographQuery {
    page: PageId,
}

pub(in crate::web) async fn frame(
    State(shared): State<Arc<Shared>>,
    Extension(visitor): Extension<Visitor>,
    Query(query): Query<FrameQuery>,
    body: Body,
) -> Result<Json<CameraStatus>, Denial> {
    let _place = shared.uploads.try_acquire().map_err(|_| Denial::Busy)?;
    let bytes = read_picture(body, shared.limits.frame_bytes, shared.limits.frame_pixels, &shared.limits).await?;
    shared.still_admits(&visitor)?;
    let look = shared.pictures.look();
    if let Some(look) = look.as_ref() {
        crate::web::visits::log(
            visitor.address,
            format!("streams while the picture is {:?}", look.picture.dimensions()),
        );
    }
    let mut camera = shared.camera();
    if query.claim || camera.is_unclaimed() {
        camera.claim(query.page, visitor, if query.claim { CameraClaim::Chosen } else { CameraClaim::StillSending });
        (shared.wake)();
    }
    camera.send_frame(query.page, query.scene, bytes);
    if !camera.is_in_use(query.page) {
        return Ok(Json(CameraStatus::not_in_use()));
    }
    if let Some(look) = look.as_ref()
        && query.aim
        && camera.start_aiming()
    {
        let (shared, picture) = (shared.clone(), look.picture.clone());
        tokio::spawn(async move {
            let aim = spawn_blocking(move || crate::vision::aim(&picture)).await;
            shared.camera().finish_aiming(aim.ok());
        });
    }
    let aim = if query.aim { camera.aim() } else { None };
    Ok(Json(CameraStatus::of_stream(look.as_ref(), aim, &camera.setup, shared.engine.snapshot().as_ref())))
}

pub(in crate::web) async fn fault(State(shared): State<Arc<Shared>>, Query(query): Query<FaultQuery>) -> StatusCode {
    shared.camera().send_fault(query.page, query.fault);
    StatusCode::NO_CONTENT
}

/// Answers once the photograph has been read.
pub(in crate::web) async fn photograph(
    State(shared): State<Arc<Shared>>,
    Extension(visitor): Extension<Visitor>,
    Query(query): Query<PhotographQuery>,
    body: Body,
) -> Result<Json<CameraStatus>, Denial> {
    let _place = shared.uploads.try_acquire().map_err(|_| Denial::Busy)?;
    let bytes =
        read_picture(body, shared.limits.photograph_bytes, shared.limits.photograph_pixels, &shared.limits).await?;
    // A damaged one is the phone's to hear of, and must not put the game's camera at fault.
    let bytes = spawn_blocking(move || picture::decode(&bytes).map(|_| bytes)).await?.map_err(Denial::unreadable)?;
    shared.still_admits(&visitor)?;
    let before = shared.engine.snapshot();
    let index = {
        let mut camera = shared.camera();
        camera.claim(query.page, visitor.clone(), CameraClaim::Chosen);
        camera.frames().send_photograph(Frame { encoding: Encoding::File, bytes }).ok_or(Denial::Busy)?
    };
    (shared.wake)();
    let (look, setup) =
        timeout(shared.limits.exchange / 2, once_read(&shared, index)).await.map_err(|_| Denial::Busy)?;
    shared.still_admits(&visitor)?;
    let (game, wording) = (shared.engine.snapshot(), *shared.wording());
    Ok(Json(spawn_blocking(move || CameraStatus::of_photograph(&look, &setup, [before, game], wording)).await?))
}

/// The engine hears of a look before the server does, so the game then shows what came of it.
async fn once_read(shared: &Shared, index: usize) -> (Look, TableSetup) {
    let mut changes = shared.changes();
    loop {
        let setup = shared.camera().setup.clone();
        let stays_unread = match setup {
            TableSetup::InWindow => true,
            TableSetup::Failed { photograph, .. } => photograph == Some(index),
            TableSetup::Done | TableSetup::FromCards => false,
        };
        let is_read = |look: &Look| look.index == Some(index) && (look.reading.is_some() || stays_unread);
        if let Some(look) = shared.pictures.look().filter(is_read) {
            return (look, setup);
        }
        changes.changed().await.ok();
    }
}

/// Only its header is looked at.
async fn read_picture(body: Body, limit_bytes: usize, limit_pixels: u64, limits: &Limits) -> Result<Vec<u8>, Denial> {
    let bytes = read_bytes(body, limit_bytes, limits.upload_silence).await?;
    let format = picture::recognise(&bytes).map_err(Denial::unreadable)?;
    let size = ImageReader::with_format(Cursor::new(&bytes), format).into_dimensions();
    let (width, height) = size.map_err(|error| Denial::unreadable(picture::PictureError::from(error)))?;
    if u64::from(width) * u64::from(height) > limit_pixels {
        return Err(Denial::TooManyPixels(limit_pixels));
    }
    Ok(bytes)
}
