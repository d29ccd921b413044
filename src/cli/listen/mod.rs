//! `listen`: a solver for the f-puzzles userscript of dclamage's SudokuSolver, which speaks JSON over a WebSocket.

mod client;
mod logical;
mod protocol;

use super::plumbing::{Failure, Status, complain};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

const F_PUZZLES: [&str; 4] =
    ["https://f-puzzles.com", "https://www.f-puzzles.com", "http://f-puzzles.com", "http://www.f-puzzles.com"];
const MOST_CLIENTS: usize = 16;

/// Serve as the live solver of f-puzzles, in place of SudokuSolver
///
/// It listens on this machine only, and takes connections from browsers only if they show f-puzzles or a page that
/// --origin names.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridpuzzle listen
  gridpuzzle listen --port 4546 --origin https://example.org")]
pub struct Args {
    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 4545)]
    port: u16,
    /// Accept pages of this site too, such as https://example.org. May be repeated
    #[arg(long, value_name = "URL")]
    origin: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let cannot_listen = |error| Failure::new(format!("cannot listen on port {}: {error}", args.port));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(cannot_listen)?;
    complain("listening", format_args!("ws://{}", listener.local_addr().map_err(cannot_listen)?));
    let added = args.origin.iter().map(|origin| origin.trim_end_matches('/').to_ascii_lowercase());
    let origins: Arc<Vec<String>> = Arc::new(F_PUZZLES.map(String::from).into_iter().chain(added).collect());
    for stream in listener.incoming().flatten() {
        // Each client's thread holds one further count.
        if Arc::strong_count(&origins) > MOST_CLIENTS {
            complain("warning", format_args!("a client was turned away, as there are {MOST_CLIENTS} already"));
            continue;
        }
        let origins = Arc::clone(&origins);
        thread::spawn(move || client::serve(stream, &origins));
    }
    Ok(Status::Success)
}
