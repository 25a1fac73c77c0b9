//! `boardsmith diagram`

use std::path::PathBuf;

use boardsmith_codegen::Diagram;

use crate::selection::Selection;
use crate::session::{Session, Stop};
use crate::terminal;

/// Draw the wiring as an SVG, and list the connections and the parts
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The file to write [default: BOARD.svg]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn run(Args { selection, out }: Args, session: &mut Session) -> Result<(), Stop> {
    let board = selection.board(session)?;
    let diagram = Diagram::of(&board)?;
    let path = out.unwrap_or_else(|| format!("{}.svg", board.name).into());
    diagram.save(&path)?;
    terminal::print(diagram.text);
    terminal::status("Wrote", &path.display().to_string());
    Ok(())
}
