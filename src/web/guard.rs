//! The checks that every request passes first, and the headers that every answer carries unless it has its own.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::access::{Role, Visitor};
use super::denial::Denial;
use super::shared::Shared;

/// There is no Strict-Transport-Security, which would take away the way past the browser's warning.
const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    ("cache-control", "no-store"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
];

/// A word in a browser's name for itself, and what to call such a device.
const DEVICES: [(&str, &str); 3] = [("iPhone", "iPhone"), ("iPad", "iPad"), ("Android", "Android")];

pub(super) async fn admit(
    State(shared): State<Arc<Shared>>,
    Extension(address): Extension<IpAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match visitor(&shared, address, &request) {
        Ok(visitor) => {
            request.extensions_mut().insert(visitor);
            next.run(request).await
        }
        Err(denial) => denial.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub(super) async fn require_role(
    State(role): State<Role>,
    Extension(visitor): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Result<Response, Denial> {
    if visitor.role == role { Ok(next.run(request).await) } else { Err(Denial::WrongRole) }
}

fn visitor(shared: &Shared, address: IpAddr, request: &Request) -> Result<Visitor, Denial> {
    shared.access().count_request(address, &shared.limits)?;
    if !is_from_own_page(request) {
        return Err(Denial::OtherSite);
    }
    let token = request.uri().path().split('/').nth(1).unwrap_or_default();
    let (role, browser) = (shared.access().role_of(address, token), header(request, "user-agent").unwrap_or_default());
    super::visits::log(
        address,
        format!(
            "came as {:?}, with the browser {:?}",
            role.as_ref().ok(),
            browser.chars().take(200).collect::<String>()
        ),
    );
    let role = role?;
    let device = DEVICES.iter().find(|(word, _)| browser.contains(word)).map_or("Browser", |(_, device)| device);
    Ok(Visitor { address, role, token: token.to_owned(), device })
}

fn is_from_own_page(request: &Request) -> bool {
    let host = header(request, "host").unwrap_or_default();
    // Another site can point a name of its own at this address, and would then count as the same origin.
    let is_address = host.parse::<Authority>().is_ok_and(|authority| {
        authority.host() == "localhost" || authority.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    });
    let same_origin = header(request, "origin").is_none_or(|origin| origin.strip_prefix("https://") == Some(host));
    let same_site = matches!(header(request, "sec-fetch-site"), None | Some("same-origin" | "none"));
    // A link from a scanner or a chat opens the page as another site's would.
    let opens_page = request.method() == Method::GET && header(request, "sec-fetch-dest") == Some("document");
    is_address && same_origin && (same_site || opens_page)
}

/// A header that is not text counts as empty.
fn header<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}
