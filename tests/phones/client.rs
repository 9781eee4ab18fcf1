//! A phone without a browser. It trusts only the certificate that the server keeps, and checks it as a browser would.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use serde_json::{Value, json};

/// Far longer than anything takes, so that only a fault runs into it.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub type Connection = BufReader<StreamOwned<ClientConnection, TcpStream>>;

pub struct Phone {
    pub socket: SocketAddr,
    pub token: String,
    pub page: u64,
    pub side: Option<&'static str>,
    /// The last view, and its tag.
    pub view: Value,
    pub seen: Option<String>,
    tls: Arc<ClientConfig>,
    connection: Option<Connection>,
}

pub struct Answer {
    pub status: u16,
    head: String,
    pub text: String,
}

impl Answer {
    pub fn read(connection: &mut Connection) -> io::Result<Self> {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if connection.read_line(&mut head)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let mut answer = Self { status: head[9..12].parse().unwrap(), head, text: String::new() };
        let mut body = vec![0; answer.header("content-length").map_or(0, |length| length.parse().unwrap())];
        connection.read_exact(&mut body)?;
        answer.text = String::from_utf8_lossy(&body).into_owned();
        Ok(answer)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }
}

impl Phone {
    pub fn scanning(url: &str, certificate: &Path) -> Self {
        static PAGES: AtomicU64 = AtomicU64::new(1);
        let (socket, token) = url.strip_prefix("https://").unwrap().trim_end_matches('/').split_once('/').unwrap();
        let socket: SocketAddr = socket.parse().unwrap();
        assert!(socket.ip().is_loopback());
        let kept: Value = serde_json::from_slice(&std::fs::read(certificate).unwrap()).unwrap();
        let mut roots = RootCertStore::empty();
        roots
            .add(CertificateDer::from_pem_slice(kept["certificate_pem"].as_str().unwrap().as_bytes()).unwrap())
            .unwrap();
        #[expect(deprecated, reason = "it is the one that the server uses")]
        let builder = ClientConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let tls = Arc::new(
            builder.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots).with_no_client_auth(),
        );
        let page = PAGES.fetch_add(1, Ordering::Relaxed);
        Self { socket, token: token.into(), page, side: None, view: Value::Null, seen: None, tls, connection: None }
    }

    pub fn connect(&self) -> io::Result<Connection> {
        let mut stream = TcpStream::connect(self.socket)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_nodelay(true)?;
        let mut tls = ClientConnection::new(self.tls.clone(), self.socket.ip().into()).unwrap();
        tls.complete_io(&mut stream)?;
        Ok(BufReader::new(StreamOwned::new(tls, stream)))
    }

    /// Sends a request on a connection of its own, and leaves the answer to be read. `headers` each end in a line break.
    pub fn begin(&self, method: &str, path: &str, headers: &str, body: &[u8]) -> Connection {
        let mut connection = self.connect().unwrap();
        self.write(&mut connection, method, path, headers, body);
        connection
    }

    fn write(&self, connection: &mut Connection, method: &str, path: &str, headers: &str, body: &[u8]) {
        let host = if headers.contains("Host:") { String::new() } else { format!("Host: {}\r\n", self.socket) };
        let is_framed = headers.contains("Content-Length") || headers.contains("chunked");
        let length = if is_framed { String::new() } else { format!("Content-Length: {}\r\n", body.len()) };
        let head = format!("{method} {path} HTTP/1.1\r\n{host}{length}{headers}\r\n");
        connection.get_mut().write_all(&[head.as_bytes(), body].concat()).unwrap();
    }

    pub fn path(&self, name: &str) -> String {
        format!("/{}/{name}", self.token)
    }

    /// Keeps its connection for as long as all goes well.
    pub fn post(&mut self, name: &str, body: &[u8]) -> Answer {
        let mut connection = self.connection.take().unwrap_or_else(|| self.connect().unwrap());
        self.write(&mut connection, "POST", &self.path(name), "", body);
        let answer = Answer::read(&mut connection).unwrap();
        self.connection = Some(connection).filter(|_| answer.status < 300);
        answer
    }

    pub fn view_request(&self) -> Vec<u8> {
        let viewport =
            json!({"size_px": [360, 360], "centre": {"x": 610, "y": 457}, "px_per_mm": 0.28, "quarter_turns": 0});
        let (page, side, seen) = (self.page, self.side, &self.seen);
        let asked = json!({"page": page, "phone": page, "side": side, "seen": seen, "is_light": false, "wants_picture": true, "viewport": viewport});
        asked.to_string().into()
    }

    /// Waits for a view other than the last, for as long as the server lets it.
    pub fn poll(&mut self) {
        let answer = self.post("view", &self.view_request());
        if answer.status != 204 {
            (self.view, self.seen) = (answer.json(), answer.header("etag").map(String::from));
        }
    }

    pub fn look(&mut self) -> &Value {
        self.seen = None;
        self.poll();
        &self.view
    }

    /// The key of a button in the last view.
    pub fn key_of(&self, label: &str) -> Option<String> {
        fn search(value: &Value, label: &str) -> Option<String> {
            match value {
                Value::Object(_) if value["label"] == label || value["name"] == label && value.get("key").is_some() => {
                    value["key"].as_str().map(String::from)
                }
                Value::Object(fields) => fields.values().find_map(|field| search(field, label)),
                Value::Array(items) => items.iter().find_map(|item| search(item, label)),
                _ => None,
            }
        }
        search(&self.view["panel"], label)
    }

    /// Acts on the last view, and returns the refusal if there is one.
    pub fn act(&mut self, act: Value) -> Option<String> {
        let asked = json!({"page": self.page, "revision": self.view["revision"], "act": act});
        self.post("act", asked.to_string().as_bytes()).json()["refusal"].as_str().map(String::from)
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) {
        let key = self.key_of(label).unwrap_or_else(|| panic!("no button is {label:?}: {:#}", self.view["panel"]));
        assert_eq!(self.act(json!({"press": key})), None);
        self.look();
    }

    pub fn send_frame(&mut self, jpeg: &[u8], claim: bool) -> Answer {
        self.post(&format!("frame?page={}&scene=still&aim=true&claim={claim}", self.page), jpeg)
    }
}
