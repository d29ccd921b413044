//! One connection. Its thread reads and writes; each job has a thread of its own, so that it can be cancelled.

use super::protocol::{self, Message};
use crate::Cancel;
use crate::cli::plumbing::complain;
use serde_json::{Value as Json, json};
use std::io::ErrorKind;
use std::net::TcpStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use tungstenite::handshake::server::{ErrorResponse, Request, Response};
use tungstenite::http::StatusCode;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, WebSocket, accept_hdr_with_config};

const MOST_BYTES: usize = 1 << 20;
/// A client that takes longer to shake hands, or to take a reply, is dropped.
const PATIENCE: Duration = Duration::from_secs(5);
/// How soon a job's reply is noticed.
const POLL: Duration = Duration::from_millis(2);
const STACK_SIZE: usize = 16 << 20;

struct Job {
    nonce: Json,
    cancel: Cancel,
    replies: Receiver<Json>,
    thread: JoinHandle<()>,
}

struct Client {
    socket: WebSocket<TcpStream>,
    job: Option<Job>,
}

pub(super) fn serve(stream: TcpStream, origins: &[String]) {
    let _ = stream.set_nodelay(true);
    let _ = stream.set_read_timeout(Some(PATIENCE));
    let _ = stream.set_write_timeout(Some(PATIENCE));
    // A browser always names the page's origin. A program on this machine has none.
    #[allow(clippy::result_large_err, reason = "the crate chooses the type")]
    let check_origin = |request: &Request, response: Response| {
        let Some(origin) = request.headers().get("origin") else { return Ok(response) };
        if origins.iter().any(|allowed| origin.as_bytes().eq_ignore_ascii_case(allowed.as_bytes())) {
            return Ok(response);
        }
        complain("warning", format_args!("a page of {origin:?} was turned away; --origin lets one in"));
        let mut refusal = ErrorResponse::new(None);
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        Err(refusal)
    };
    let config = WebSocketConfig::default().max_message_size(Some(MOST_BYTES)).max_frame_size(Some(MOST_BYTES));
    let Ok(socket) = accept_hdr_with_config(stream, check_origin, Some(config)) else { return };
    let mut client = Client { socket, job: None };
    while client.turn().is_some() {}
    client.job.into_iter().for_each(|job| job.cancel.cancel());
}

impl Client {
    /// Sends what the job has found, and then waits for a message. `None` once the connection is over.
    fn turn(&mut self) -> Option<()> {
        self.send_replies()?;
        self.socket.get_ref().set_read_timeout(self.job.as_ref().map(|_| POLL)).ok()?;
        match self.socket.read() {
            Ok(message) if message.is_text() || message.is_binary() => self.take(&message.into_data()),
            Ok(_) => Some(()),
            Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => Some(()),
            Err(Error::Capacity(_)) => {
                self.send(
                    &Json::Null,
                    protocol::invalid(format_args!("A message may have at most {MOST_BYTES} bytes.")),
                );
                None
            }
            Err(_) => None,
        }
    }

    fn send(&mut self, nonce: &Json, mut reply: Json) -> Option<()> {
        reply["nonce"] = nonce.clone();
        self.socket.send(reply.to_string().into()).ok()
    }

    fn send_replies(&mut self) -> Option<()> {
        let Some(job) = &self.job else { return Some(()) };
        let is_over = job.thread.is_finished();
        let nonce = job.nonce.clone();
        let replies: Vec<Json> = job.replies.try_iter().collect();
        self.job.take_if(|_| is_over);
        replies.into_iter().try_for_each(|reply| self.send(&nonce, reply))
    }

    fn take(&mut self, bytes: &[u8]) -> Option<()> {
        self.send_replies()?;
        if let Some(Job { nonce, cancel, replies, thread }) = self.job.take() {
            cancel.cancel();
            drop(replies);
            // Waiting for it keeps a client to one busy thread.
            let _ = thread.join();
            self.send(&nonce, json!({"type": "canceled"}))?;
        }
        let parsed = serde_json::from_slice::<Json>(bytes);
        let nonce = parsed.as_ref().map_or(Json::Null, |message| message["nonce"].clone());
        match parsed.and_then(serde_json::from_value::<Message>) {
            Ok(message) if message.command == "cancel" => self.send(&nonce, json!({"type": "canceled"})),
            Ok(message) => self.start(nonce, message),
            Err(error) => self.send(&nonce, protocol::invalid(format_args!("The message is not valid: {error}."))),
        }
    }

    fn start(&mut self, nonce: Json, message: Message) -> Option<()> {
        let (sender, replies) = mpsc::channel();
        let cancel = Cancel::new();
        let own = cancel.clone();
        let work = move || {
            let send = |reply| _ = sender.send(reply);
            if catch_unwind(AssertUnwindSafe(|| protocol::answer(&message, &own, &send))).is_err() {
                send(protocol::invalid("A bug in gridpuzzle stopped this puzzle."));
            }
        };
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(work).ok()?;
        self.job = Some(Job { nonce, cancel, replies, thread });
        Some(())
    }
}
