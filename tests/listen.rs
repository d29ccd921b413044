//! `listen`, through a real WebSocket client.

mod common;

use serde_json::{Value as Json, json};
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

const UNIQUE: &str = "1.....2..3.....4";
const EMPTY: &str = "................";

struct Server {
    child: Child,
    address: String,
}

struct Client {
    socket: WebSocket<TcpStream>,
    nonce: u64,
}

impl Server {
    fn start(options: &[&str]) -> Self {
        let mut command = common::command(&[&["listen", "--port", "0"], options].concat());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { address: line.trim().rsplit_once("ws://").unwrap().1.to_owned(), child }
    }

    fn connect(&self, origin: Option<&str>) -> Option<Client> {
        let mut request = format!("ws://{}", self.address).into_client_request().unwrap();
        if let Some(origin) = origin {
            request.headers_mut().insert("origin", origin.parse().unwrap());
        }
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        Some(Client { socket: tungstenite::client(request, stream).ok()?.0, nonce: 0 })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn puzzle(line: &str) -> Json {
    let cell = |symbol: char| symbol.to_digit(10).map_or(json!({}), |value| json!({"value": value, "given": true}));
    let cells: Vec<Json> = line.chars().map(cell).collect();
    json!({"size": cells.len().isqrt(), "grid": cells.chunks(cells.len().isqrt()).collect::<Vec<_>>()})
}

impl Client {
    fn send(&mut self, command: &str, puzzle: &Json) {
        self.nonce += 1;
        let data = lz_str::compress_to_base64(&puzzle.to_string());
        let message = json!({"nonce": self.nonce, "command": command, "dataType": "fpuzzles", "data": data});
        self.socket.send(message.to_string().into()).unwrap();
    }

    fn read(&mut self) -> Json {
        serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap()
    }

    /// The first reply with its nonce.
    fn ask(&mut self, command: &str, puzzle: &Json) -> Json {
        self.send(command, puzzle);
        let nonce = self.nonce;
        std::iter::repeat_with(|| self.read()).find(|reply| reply["nonce"] == nonce).unwrap()
    }
}

#[test]
fn it_solves_checks_and_counts() {
    let server = Server::start(&[]);
    let mut client = server.connect(Some("https://f-puzzles.com")).unwrap();
    let solution = [1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4];
    assert_eq!(client.ask("solve", &puzzle(UNIQUE)), json!({"nonce": 1, "type": "solved", "solution": solution}));
    assert_eq!(
        client.ask("check", &puzzle(EMPTY)),
        json!({"nonce": 2, "type": "count", "count": 2, "inProgress": false})
    );
    let mut diagonal = puzzle(EMPTY);
    diagonal["diagonal+"] = true.into();
    diagonal["diagonal-"] = true.into();
    // An entered digit is no given.
    diagonal["grid"][0][0] = json!({"value": 3});
    assert_eq!(client.ask("count", &diagonal)["count"], 48);
    assert_eq!(client.ask("solve", &puzzle("11.............."))["message"], "No solutions found.");
}

#[test]
fn true_candidates_are_counted_up_to_a_cap() {
    let server = Server::start(&[]);
    let mut client = server.connect(None).unwrap();
    let mut open = puzzle("1234............");
    let second_row = |reply: Json| reply["solutionsPerCandidate"].as_array().unwrap()[16..20].to_vec();
    assert_eq!(second_row(client.ask("truecandidates", &open)), [0, 0, 1, 1]);
    open["truecandidatesoptions"] = json!(["truecandidatesnumsolutions=100"]);
    assert_eq!(second_row(client.ask("truecandidates", &open)), [0, 0, 6, 6]);

    let mut hard = puzzle("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..");
    hard["truecandidatesoptions"] = json!(["logical"]);
    hard["disabledlogic"] = json!(["contradictions", "aic"]);
    assert_eq!(client.ask("truecandidates", &hard)["solutionsPerCandidate"].as_array().unwrap()[9..13], [1, -1, 0, -1]);
}

#[test]
fn a_step_follows_the_initial_candidates_and_a_path_goes_to_the_end() {
    let server = Server::start(&[]);
    let mut client = server.connect(None).unwrap();
    let mut shown = puzzle(UNIQUE);
    let first = client.ask("step", &shown);
    assert_eq!(
        (&first["message"], &first["cells"][1]),
        (&json!("Initial candidates.\n"), &json!({"value": 0, "candidates": [2, 4]}))
    );
    for (at, cell) in first["cells"].as_array().unwrap().iter().enumerate().filter(|(_, cell)| cell["value"] == 0) {
        shown["grid"][at / 4][at % 4] = json!({"centerPencilMarks": cell["candidates"]});
    }
    let filled = |reply: &Json| reply["cells"].as_array().unwrap().iter().filter(|cell| cell["value"] != 0).count();
    assert_eq!(filled(&client.ask("step", &shown)), 5);
    let path = client.ask("solvepath", &shown);
    assert_eq!((filled(&path), &path["isValid"]), (16, &json!(true)));
    shown["grid"][0][1] = json!({"value": 4});
    assert_eq!(client.ask("solvepath", &shown)["isValid"], false);
}

#[test]
fn long_jobs_stream_until_a_message_cancels_them() {
    let server = Server::start(&[]);
    let mut client = server.connect(None).unwrap();
    let counting = client.ask("count", &puzzle(&".".repeat(81)));
    assert!(counting["inProgress"] == true && counting["count"].as_u64() > Some(0), "{counting}");
    client.send("estimate", &puzzle(EMPTY));
    let after = std::iter::repeat_with(|| client.read()).find(|reply| reply["type"] != "count").unwrap();
    assert_eq!(after, json!({"nonce": 1, "type": "canceled"}));
    let [first, second] = [client.read(), client.read()];
    assert!(first["iterations"].as_u64() < second["iterations"].as_u64());
    assert!((230.0..350.0).contains(&second["estimate"].as_f64().unwrap()), "{second}");
    assert_eq!(client.ask("cancel", &Json::Null), json!({"nonce": 3, "type": "canceled"}));
}

#[test]
fn a_bad_message_is_invalid_and_the_server_goes_on() {
    let server = Server::start(&[]);
    let mut client = server.connect(None).unwrap();
    let no_puzzle = r#"{"nonce":1,"command":"solve","dataType":"fpuzzles","data":"!"}"#;
    for text in ["", "[", "7", r#"{"nonce":1}"#, r#"{"nonce":1,"command":"solve"}"#, no_puzzle] {
        client.socket.send(text.into()).unwrap();
        let reply = std::iter::repeat_with(|| client.read()).find(|reply| reply["type"] != "canceled").unwrap();
        assert_eq!(reply["type"], "invalid", "{text}");
    }
    let mut unknown = puzzle(UNIQUE);
    unknown["teleporter"] = json!([{"cells": ["R1C1"]}]);
    client.nonce = 10;
    assert!(client.ask("solve", &unknown)["message"].as_str().unwrap().contains("teleporter"));
    assert_eq!(client.ask("dance", &puzzle(UNIQUE))["type"], "invalid");
    assert_eq!(client.ask("check", &puzzle(UNIQUE))["count"], 1);

    let _ = client.socket.send(Message::binary(vec![b' '; 2 << 20]));
    assert!(std::iter::from_fn(|| client.socket.read().ok()).all(|reply| reply.to_string().contains("at most")));
    assert_eq!(server.connect(None).unwrap().ask("check", &puzzle(UNIQUE))["count"], 1);
}

#[test]
fn only_listed_origins_and_a_few_clients_get_in() {
    let server = Server::start(&["--origin", "https://setters.example/"]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let clients: Vec<_> = (0..17).map(|_| server.connect(Some("https://setters.example"))).collect();
    assert_eq!(clients.iter().position(Option::is_none), Some(16));
    let server = Server::start(&[]);
    for origin in ["https://setters.example", "null", "https://f-puzzles.com.example"] {
        assert!(server.connect(Some(origin)).is_none(), "{origin}");
    }
}
