//! Finds boards in files, in a project and among the built-in ones.

use std::path::Path;

use crate::{Board, Checked, Diagnostic, Project, Sources, Span};

/// Reads boards and projects, and keeps their texts for messages.
#[derive(Debug, Default)]
pub struct Loader {
    pub sources: Sources,
}

fn no_parser<T>() -> Checked<T> {
    Diagnostic::error("this build has no parser").into()
}

impl Loader {
    /// `built_in` has the file name and text of each board file that the tool carries.
    pub fn new<'a>(_built_in: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self::default()
    }

    /// Every board in a `.board` or `.toml` file. Bases are looked for in the file, beside it, in the project and built in.
    pub fn file(&mut self, _path: &Path) -> Checked<Vec<Board>> {
        no_parser()
    }

    /// Every board in a text, which is TOML if `name` ends in `.toml`.
    pub fn text(&mut self, _name: &str, _text: &str) -> Checked<Vec<Board>> {
        no_parser()
    }

    /// Reads a `boards.toml`, and makes its boards and those in `boards/` known to [`Loader::board`].
    pub fn project(&mut self, _path: &Path) -> Checked<Project> {
        no_parser()
    }

    /// The project's or the built-in board with a name. `asked_at` is where the name was written.
    pub fn board(&mut self, _name: &str, _asked_at: Option<Span>) -> Checked<Board> {
        no_parser()
    }

    /// The names that [`Loader::board`] knows.
    pub fn board_names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// The last board in a text, or the messages as a user would see them.
pub fn board(text: &str) -> Result<Board, String> {
    let mut loader = Loader::default();
    let checked = loader.text("example.board", text);
    checked
        .value
        .and_then(|mut boards| boards.pop())
        .ok_or_else(|| Diagnostic::render_all(&checked.diagnostics, &loader.sources, false))
}
