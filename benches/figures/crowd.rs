//! Many connections that send a worst request, or most of one, and read nothing.

use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use socket2::{Domain, Socket, Type};

use crate::app::TestApp;
use crate::worst::{Stocked, longest_review};

/// Each kind's name, and its requests.
pub fn kinds(stocked: &Stocked) -> Vec<(&'static str, Vec<String>)> {
    let Stocked { sessions, light_sessions, shoes, .. } = stocked;
    let each = |paths: &[String], method: &str, action: &str, body: &str| -> Vec<String> {
        paths.iter().map(|path| request(&format!("{method} {path}{action}"), body)).collect()
    };
    let cut_short = |mut request: String| {
        request.pop();
        vec![request]
    };
    let solve = |bytes| request("POST /v1/solve", &" ".repeat(bytes));
    let many_values = format!(r#"{{"ports":[{}1]}}"#, "1,".repeat(2040));
    let chats: Vec<String> = (0..shoes.len()).map(|key| format!("/v1/chats/{key}")).collect();
    let log = request("POST /v1/logs", &longest_review());
    let gzipped = request("GET /docs/swagger-ui-bundle.js", "")
        .replace("Host: x", "Host: x\r\nAccept-Encoding: gzip");
    vec![
        ("stalled in the largest head", cut_short(request("GET /", ""))),
        ("stalled in the largest small body", cut_short(solve(4 * 1024))),
        ("stalled in the largest body", cut_short(solve(64 * 1024))),
        ("reading the largest light session", each(&light_sessions[..1], "GET", "", "")),
        ("reading the largest session", each(&sessions[..1], "GET", "", "")),
        ("reading the largest shoe", each(&shoes[..1], "GET", "", "")),
        ("reading the API's document", vec![request("GET /openapi.json", "").repeat(2)]),
        ("reading the largest file, gzipped", vec![gzipped]),
        ("waiting to correct one session", each(&sessions[..1], "PATCH", "", &many_values)),
        ("writing to the largest sessions", each(sessions, "POST", "/undo", "")),
        ("writing to the largest shoes", each(shoes, "POST", "/rounds", "")),
        ("sending a chat the largest body", each(&chats, "POST", "", &"a ".repeat(32 * 1024))),
        ("stalled in a log", cut_short(log.clone())),
        ("sending a log with the longest review", vec![log]),
    ]
}

/// A request with nearly the largest head, in bytes and in lines.
fn request(line: &str, body: &str) -> String {
    let padding: String = (0..95).map(|at| format!("X-{at}: {:x<155}\r\n", "")).collect();
    format!("{line} HTTP/1.1\r\nHost: x\r\n{padding}Content-Length: {}\r\n\r\n{body}", body.len())
}

/// One request of each kind in turn, again and again.
pub fn mixed<'a>(kinds: &'a [(&str, Vec<String>)]) -> Vec<&'a str> {
    let rounds = kinds.iter().map(|(_, requests)| requests.len()).max().unwrap();
    (0..rounds).flat_map(|at| kinds.iter().map(move |(_, all)| &*all[at % all.len()])).collect()
}

/// Opens the connections, deals them among so many callers, and sends the requests until the
/// service takes no more and rests.
pub fn gather(
    app: &TestApp,
    requests: &[&str],
    connections: usize,
    callers: usize,
) -> Vec<TcpStream> {
    let open = |(number, request): (usize, &&'_ str)| {
        let (mut stream, line) = (far_client(app), request.find('\n').unwrap() + 1);
        let caller = format!("X-Forwarded-For: 2001:db8:{:x}::\r\n", number % callers);
        stream.write_all([&request[..line], &caller].concat().as_bytes()).unwrap();
        stream.set_nonblocking(true).unwrap();
        (stream, line)
    };
    let mut clients: Vec<_> =
        requests.iter().cycle().take(connections).enumerate().map(open).collect();
    until_at_rest(app, || {
        for ((stream, sent), request) in clients.iter_mut().zip(requests.iter().cycle()) {
            while let Ok(more @ 1..) = stream.write(&request.as_bytes()[*sent..]) {
                *sent += more;
            }
        }
    });
    clients.into_iter().map(|(stream, _)| stream).collect()
}

/// With loopback's own sizes, the kernel would hold each whole answer in the service's stead.
fn far_client(app: &TestApp) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    #[cfg(target_os = "linux")]
    socket.set_tcp_mss(1400).unwrap();
    socket.connect(&app.address.parse::<SocketAddr>().unwrap().into()).unwrap();
    socket.into()
}

/// Repeats `step` until the service uses no processor time in the moment after one.
pub fn until_at_rest(app: &TestApp, mut step: impl FnMut()) {
    // The kernel's ticks, in user mode and in its own.
    let ticks = || -> Vec<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", app.process.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(String::from).collect()
    };
    loop {
        let before = ticks();
        step();
        std::thread::sleep(Duration::from_millis(200));
        if ticks() == before {
            return;
        }
    }
}
