//! Draws how a board is wired: the circuit is derived, placed, routed and painted.

mod canvas;
mod circuit;
mod host;
mod lists;
mod picture;
mod pinout;
mod place;
mod route;
mod sheet;
mod units;
mod wall;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use boardsmith_dsl::{Board, Diagnostic};

use crate::failure::{Context, Failure};
use circuit::Circuit;
use lists::Lists;

/// How each of our pictures begins, by which it is told from a file of the user's.
const MARK: &str = "<!-- Made by `boardsmith diagram`, which replaces this file while it starts with this line. -->\n";

/// A board's wiring, as a picture and as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The drawing, with the lists.
    pub svg: String,
    /// The connections, the parts and notes on them.
    pub text: String,
}

impl Diagram {
    /// Fails for a board that has no hardware.
    pub fn of(board: &Board) -> Result<Self, Failure> {
        let chip = board.chip().ok_or_else(|| {
            Diagnostic::error(format!("`{}` has nothing to wire", board.name))
                .at(board.span, "this board is a web page")
                .help(
                    "`boardsmith build` writes the page; for a diagram, choose a board with a chip",
                )
        })?;
        let circuit = Circuit::of(board, chip);
        let lists = Lists::of(&circuit);
        Ok(Self {
            svg: MARK.to_owned() + &sheet::draw(circuit, &lists),
            text: lists.to_string(),
        })
    }

    /// Writes the SVG. The only file that it replaces is an earlier diagram.
    pub fn save(&self, path: &Path) -> Result<(), Failure> {
        if path.symlink_metadata().is_ok() && !is_a_diagram(path) {
            let error = Diagnostic::error(format!(
                "`{}` is in the way, and Boardsmith did not make it",
                path.display()
            ));
            return Err(error
                .code("foreign_file")
                .help("move it, or name another file with `--out`")
                .into());
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).writing(folder)?;
        }
        fs::write(path, &self.svg).writing(path)
    }
}

fn is_a_diagram(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    // Git may have changed the line's ending.
    path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && start.starts_with(MARK.trim_end().as_bytes())
}
