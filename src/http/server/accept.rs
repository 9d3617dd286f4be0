//! The accept loop.
//!
//! `axum::serve` never drops a client that stalls in its header, and one such client holds up
//! shutdown for good. This loop gives each stage of a connection a deadline.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};

use super::connections::{ClientConnection, Connections};
use super::{App, ServerSettings};

/// The most bytes in a request line and its headers.
const MAX_HEAD: usize = 16 * 1024;
const BACKLOG: u32 = 4096;
const LINGER: Duration = Duration::from_secs(2);
const WARN_EVERY: Duration = Duration::from_secs(60);

/// How the service is asked to stop.
pub enum Stop {
    /// A load balancer is given time to send its requests elsewhere.
    AfterDelay,
    AtOnce,
}

pub fn listen(address: SocketAddr) -> Result<TcpListener, String> {
    let bind = || -> io::Result<TcpListener> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind().map_err(|error| format!("cannot listen on {address} (BACCARAT_LISTEN): {error}"))
}

/// Serves until `stop` resolves, then lets requests in flight finish.
pub async fn serve(
    listener: TcpListener,
    app: App,
    settings: &ServerSettings,
    stop: impl Future<Output = Stop>,
) {
    let (app, mut connections) = (Arc::new(app), Connections::new(settings.max_connections));
    let stopped = async {
        let how = stop.await;
        app.state.start_shutdown();
        if let Stop::AfterDelay = how {
            sleep(settings.shutdown_delay).await;
        }
    };
    tokio::select! {
        () = accept(listener, &mut connections, &app, settings.header_timeout) => {}
        () = stopped => {}
    }
    if timeout(settings.shutdown_timeout, connections.close_all()).await.is_err() {
        tracing::warn!("some connections did not finish in time");
    }
}

async fn accept(
    listener: TcpListener,
    connections: &mut Connections,
    app: &Arc<App>,
    header_timeout: Duration,
) {
    let mut warned_at: Option<Instant> = None;
    let mut warn = |cause: &str| {
        if warned_at.is_none_or(|last| last.elapsed() >= WARN_EVERY) {
            warned_at = Some(Instant::now());
            tracing::warn!(cause, "connections are being closed to make room for new ones");
        }
    };
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                if connections.are_at_the_cap() {
                    warn("BACCARAT_MAX_CONNECTIONS are open");
                }
                let connection = connections.admit(peer.ip()).await;
                tokio::spawn(serve_connection(stream, connection, Arc::clone(app), header_timeout));
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            // Usually the process is out of file descriptors, which is a cap like the other.
            Err(error) => {
                warn(&error.to_string());
                connections.make_room();
                sleep(Duration::from_millis(1)).await;
            }
        }
    }
}

async fn serve_connection(
    mut stream: TcpStream,
    connection: Arc<ClientConnection>,
    app: Arc<App>,
    header_timeout: Duration,
) {
    // Both are tuning: a connection works without them.
    let _ = stream.set_nodelay(true);
    // A client that never reads its answer would otherwise keep its connection for good.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(Duration::from_secs(30)));

    let service = service_fn(|request: hyper::Request<Incoming>| {
        app.answer(request.map(Body::new), &connection)
    });
    let mut told_to_close = pin!(connection.told_to_close.notified());
    {
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(header_timeout)
            .max_buf_size(MAX_HEAD)
            .half_close(true);
        let mut serving = pin!(http.serve_connection(TokioIo::new(&mut stream), service));
        tokio::select! {
            biased;
            // An error here is the client's: it left, stalled, or did not speak HTTP.
            result = &mut serving => if result.is_err_and(|error| error.is_timeout()) { return },
            () = &mut told_to_close => {
                // To make room, an idle connection is dropped. Any other finishes its request.
                if app.state.is_shutting_down() || connection.idle_since().is_none() {
                    serving.as_mut().graceful_shutdown();
                    serving.await.unwrap_or_default();
                }
                return;
            }
        }
    }
    // Closing with unread bytes resets the connection, and a client still sending a refused body
    // would never see why it was refused.
    let mut nowhere = tokio::io::sink();
    tokio::select! {
        _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut nowhere)) => {}
        () = told_to_close => {}
    }
}
