//! `boardsmith completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::session::{Session, Stop};
use crate::terminal;

/// Print a script that lets a shell complete Boardsmith's commands
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    shell: Shell,
}

pub(crate) fn run(Args { shell }: Args, _: &mut Session) -> Result<(), Stop> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "boardsmith", &mut script);
    terminal::print(String::from_utf8_lossy(&script));
    Ok(())
}
