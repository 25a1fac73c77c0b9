//! The live workbench: a firmware on the bench at real speed, and the web page that shows it.
//!
//! The main thread builds, and builds again when a file changes. The bench has a thread of its own,
//! which takes [`Order`]s and puts what there is to see on the [`Stage`]. Each connection has a thread too.

mod builder;
mod guard;
mod hand;
mod http;
mod keyboard;
mod layout;
mod live;
mod player;
mod recorder;
mod scene;
mod server;
mod stage;
mod watch;

use std::net::{Ipv4Addr, TcpListener};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use boardsmith_dsl::Diagnostic;

use crate::terminal;
pub(crate) use builder::Builder;
use player::Order;
use server::Server;
use stage::Stage;

/// How many orders may wait for the bench before their senders have to.
const BACKLOG: usize = 64;

/// A running bench and its server.
pub(crate) struct Workbench {
    /// The page's URL.
    pub address: String,
    stage: Arc<Stage>,
    orders: SyncSender<Order>,
}

impl Workbench {
    /// Starts with nothing on the bench. Port 0 is any free one.
    pub fn start(port: u16) -> Result<Self, Diagnostic> {
        let refusal = |error| {
            Diagnostic::error(format!("cannot listen on port {port}: {error}"))
                .help("choose another with `--port`, or leave that out to get a free one")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
        let socket = listener.local_addr().map_err(refusal)?;
        let (orders, inbox) = sync_channel(BACKLOG);
        let stage = Arc::<Stage>::default();
        let server = Server {
            port: socket.port(),
            stage: stage.clone(),
            orders: orders.clone(),
        };
        thread::spawn(move || server.serve(&listener));
        let shown = stage.clone();
        thread::spawn(move || player::run(&inbox, &shown));
        Ok(Self {
            address: format!("http://{socket}/"),
            stage,
            orders,
        })
    }
}

/// Has the system open `address`, without waiting for the browser.
pub(crate) fn open_in_browser(address: &str) {
    let (program, arguments): (_, &[_]) = match std::env::consts::OS {
        "macos" => ("open", &[]),
        "windows" => ("rundll32", &["url.dll,FileProtocolHandler"]),
        _ => ("xdg-open", &[]),
    };
    let mut command = Command::new(program);
    command.args(arguments).arg(address);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    thread::spawn(move || {
        if !command.status().is_ok_and(|status| status.success()) {
            terminal::status(
                "Note",
                "no browser could be started; open the address yourself",
            );
        }
    });
}
