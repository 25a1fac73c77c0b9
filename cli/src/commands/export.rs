//! `boardsmith export`

use std::path::PathBuf;

use boardsmith_codegen::wokwi;

use super::build::{Built, deliver};
use crate::selection::Selection;
use crate::session::{Session, Stop};
use crate::terminal;

/// Build a firmware, and write a Wokwi project that runs it
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Where to write [default: the folder that `build` uses]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(crate) fn run(Args { mut selection, out }: Args, session: &mut Session) -> Result<(), Stop> {
    let request = selection.request(session)?;
    let target = session.resolve(&request)?;
    let export = wokwi::export(&target.board, &target.bindings())?;
    session.show(&export.warnings);
    if selection.is_empty() {
        selection.target = Some(request.name);
    }
    let (built, outcome) = deliver(&selection, out.as_deref(), session)?;
    for Built { folder, .. } in built {
        export.write(&folder)?;
        for file in ["diagram.json", "wokwi.toml"] {
            terminal::print_line(folder.join(file).display());
        }
    }
    outcome
}
