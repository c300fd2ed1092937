//! `psxtask-page FOLDER PORT` serves the editor's page, and relays its sockets.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::{env, fs};

use anyhow::{Result, bail};
use axum::Router;
use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::CONTENT_TYPE;
use axum::response::Response;
use axum::routing::get;
use psxtask_server::guard::Token;
use psxtask_server::wire::{EVERYONE, Kind, MAX_MESSAGE, Packet};
use psxtask_server::{follow_xtask, listen, read_setup, report};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

/// All that is served: each path, with its file and its type.
const FILES: [(&str, &str, &str); 3] = [
    ("/", "index.html", "text/html; charset=utf-8"),
    ("/main.js", "main.js", "text/javascript; charset=utf-8"),
    ("/main.css", "main.css", "text/css; charset=utf-8"),
];

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().collect();
    let [_, folder, port] = &arguments[..] else { bail!("usage: psxtask-page FOLDER PORT") };
    let (token, relay) = (read_setup()?, Relay::default());
    let mut router = Router::new().route("/socket", get(upgrade)).with_state(relay.clone());
    for (path, file, kind) in FILES {
        let text = fs::read_to_string(Path::new(folder).join(file))?;
        let body = Bytes::from(if path == "/" { text.replace("{token}", &token) } else { text });
        router = router.route(path, get(async move || ([(CONTENT_TYPE, kind)], body)));
    }
    follow_xtask(move |packet| relay.deliver(packet));
    listen(port, Token::Query(token), router).await
}

async fn upgrade(State(relay): State<Relay>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(MAX_MESSAGE).max_frame_size(MAX_MESSAGE);
    request.on_upgrade(|socket| relay.serve(socket))
}

#[derive(Clone, Default)]
struct Relay {
    clients: Arc<Mutex<HashMap<u32, UnboundedSender<Message>>>>,
    last_client: Arc<AtomicU32>,
}

impl Relay {
    fn deliver(&self, Packet { client, kind, data }: Packet) {
        let message = match kind {
            Kind::Binary => Message::binary(data),
            _ => Message::text(String::from_utf8_lossy(&data).into_owned()),
        };
        for (_, sender) in
            self.clients().iter().filter(|(id, _)| [**id, EVERYONE].contains(&client))
        {
            // It fails only for a client that is leaving.
            let _ = sender.send(message.clone());
        }
    }

    async fn serve(self, mut socket: WebSocket) {
        let client = self.last_client.fetch_add(1, Ordering::Relaxed) + 1;
        let (sender, mut outgoing) = unbounded_channel();
        self.clients().insert(client, sender);
        report(client, Kind::Opened, Vec::new());
        loop {
            tokio::select! {
                Some(message) = outgoing.recv() => if socket.send(message).await.is_err() { break },
                incoming = socket.recv() => match incoming {
                    Some(Ok(Message::Text(text))) => report(client, Kind::Text, text.as_bytes().into()),
                    Some(Ok(_)) => {}
                    _ => break,
                },
            }
        }
        self.clients().remove(&client);
        report(client, Kind::Closed, Vec::new());
    }

    fn clients(&self) -> MutexGuard<'_, HashMap<u32, UnboundedSender<Message>>> {
        self.clients.lock().expect("using a map does not panic")
    }
}
