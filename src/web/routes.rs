//! Every address that the server answers. Each begins with a token.

use std::sync::Arc;

use axum::middleware::from_fn_with_state;
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Extension, Router};
use tower_http::compression::{CompressionLayer, CompressionLevel};

use super::access::{Role, Visitor};
use super::denial::Denial;
use super::shared::Shared;
use super::{camera, guard, pages, player};

pub(super) fn routes(shared: Arc<Shared>) -> Router {
    let for_players = Router::new()
        .route(
            "/{token}/view",
            post(player::requests::view).layer(CompressionLayer::new().quality(CompressionLevel::Fastest)),
        )
        .route("/{token}/act", post(player::requests::act))
        .route("/{token}/report.html", get(player::keepsakes::report))
        .route("/{token}/survivors.csv", get(player::keepsakes::survivors))
        .route("/{token}/table.jpg", get(player::requests::table_picture))
        .route("/{token}/ring.jpg", get(player::requests::ring_picture))
        .route_layer(from_fn_with_state(Role::Player, guard::require_role));
    let for_cameras = Router::new()
        .route("/{token}/frame", post(camera::requests::frame))
        .route("/{token}/fault", post(camera::requests::fault))
        .route("/{token}/photograph", post(camera::requests::photograph))
        .route_layer(from_fn_with_state(Role::Camera, guard::require_role));
    Router::new()
        .route("/{token}", get(to_page))
        .route("/{token}/", get(pages::page))
        .route("/{token}/{file}", get(pages::file))
        .merge(for_players)
        .merge(for_cameras)
        .fallback(async || Denial::NotFound)
        .layer(from_fn_with_state(shared.clone(), guard::admit))
        .with_state(shared)
}

/// The page's own addresses are relative, so it needs its final slash.
async fn to_page(Extension(visitor): Extension<Visitor>) -> Redirect {
    Redirect::to(&format!("/{}/", visitor.token))
}
