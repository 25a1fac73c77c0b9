//! `boardsmith import`

use std::io::{self, Write};
use std::path::PathBuf;

use boardsmith_codegen::wokwi;
use boardsmith_dsl::Diagnostic;

use crate::session::{Session, Stop};

/// Print the board file of a Wokwi diagram
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The diagram.json of a Wokwi project, or the folder that has it
    file: PathBuf,
}

pub(crate) fn run(Args { mut file }: Args, session: &mut Session) -> Result<(), Stop> {
    if file.is_dir() {
        file.push("diagram.json");
    }
    let source = session.loader.sources.read(&file)?;
    let import = wokwi::import(&mut session.loader, source)?;
    let printed = io::stdout().write_all(import.text.as_bytes());
    session.show(&import.messages);
    printed.map_err(|error| Diagnostic::error(format!("cannot print the board: {error}")))?;
    import.board.map(drop).ok_or(Stop::SHOWN)
}
