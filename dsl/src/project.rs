//! A project: which game runs on which board.

use std::path::PathBuf;

use crate::Spanned;

/// What a `boards.toml` says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The folder that holds `boards.toml`.
    pub root: PathBuf,
    /// In file order.
    pub firmwares: Vec<Firmware>,
    /// The names of the project's own boards: its `[board.*]` tables, then those in `boards/`.
    pub boards: Vec<String>,
}

/// One `[firmware.NAME]` table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Firmware {
    /// Safe as a folder's name on every system.
    pub name: Spanned<String>,
    pub board: Spanned<String>,
    pub game: Spanned<GameSource>,
    /// Option and value; numbers and `true`/`false` are given as text.
    pub options: Vec<(Spanned<String>, Spanned<String>)>,
    /// Control and part.
    pub controls: Vec<(Spanned<String>, Spanned<String>)>,
}

/// Where a firmware's game comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameSource {
    Named(String),
    /// A crate's folder, already joined to the project's root.
    Path(PathBuf),
}
