//! Connections: how many there may be, their TLS, and how long each may take.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::limits::Limits;
use super::visits::log;

/// Accepting fails when the process is out of files, which trying again at once would not mend.
const REST_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// Never returns. A connection past the limits is closed at once.
pub(super) async fn accept(listener: TcpListener, tls: TlsAcceptor, routes: Router, limits: Limits) {
    let room = Arc::new(Semaphore::new(limits.connections));
    let mut room_by_address: HashMap<IpAddr, Arc<Semaphore>> = HashMap::new();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(REST_AFTER_FAILURE).await;
            continue;
        };
        room_by_address.retain(|_, room| room.available_permits() < limits.connections_per_address);
        let own_room = room_by_address
            .entry(peer.ip())
            .or_insert_with(|| Arc::new(Semaphore::new(limits.connections_per_address)));
        if let (Ok(own), Ok(any)) = (own_room.clone().try_acquire_owned(), room.clone().try_acquire_owned()) {
            let served = serve(stream, peer.ip(), tls.clone(), routes.clone(), limits);
            tokio::spawn(async move {
                served.await;
                drop((own, any));
            });
        }
    }
}

async fn serve(stream: TcpStream, address: IpAddr, tls: TlsAcceptor, routes: Router, limits: Limits) {
    stream.set_nodelay(true).ok();
    let stream = match timeout(limits.greeting, tls.accept(stream)).await {
        Ok(Ok(stream)) => stream,
        Ok(Err(error)) => return log(address, format!("reached the port, but its handshake failed: {error}")),
        Err(_) => return log(address, "reached the port, but never finished its handshake".to_owned()),
    };
    let (routes, new_request) = (TowerToHyperService::new(routes), Notify::new());
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        new_request.notify_one();
        request.extensions_mut().insert(address);
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.greeting).max_header_size(limits.header_bytes);
    let overdue = async { while timeout(limits.exchange, new_request.notified()).await.is_ok() {} };
    tokio::select! {
        _ = http.serve_connection(TokioIo::new(stream), service) => {}
        () = overdue => {}
    }
}
