//! Finds boards in files, in a project and among the built-in ones.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::merge::{Merged, repeated};
use crate::resolve::resolve;
use crate::shelf::{File, Found, Shelf, board_files, folder_of};
use crate::syntax::{Name, excerpt};
use crate::{Base, Board, Checked, Diagnostic, Project, Sources, Span, limits, suggestion};

/// Reads boards and projects, and keeps their texts for messages. It reads each file once.
#[derive(Debug, Default)]
pub struct Loader {
    pub sources: Sources,
    built_in: Arc<Shelf>,
    project: Arc<Shelf>,
    files: HashMap<PathBuf, Arc<File>>,
    folders: HashMap<PathBuf, Arc<Shelf>>,
}

impl Loader {
    /// `built_in` has the file name and text of each board file that the tool carries.
    pub fn new<'a>(built_in: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut loader = Self::default();
        let files = built_in
            .into_iter()
            .map(|(name, text)| loader.parse(name, text))
            .collect();
        loader.built_in = Arc::new(Shelf::new(files));
        loader
    }

    /// Every board in a `.board` or `.toml` file. Bases are looked for in the file, beside it, in the project and built in.
    pub fn file(&mut self, path: &Path) -> Checked<Vec<Board>> {
        let file = self.read(path);
        self.boards_of(&file, &path.display().to_string())
    }

    /// Every board in a text, which is TOML if `name` ends in `.toml`.
    pub fn text(&mut self, name: &str, text: &str) -> Checked<Vec<Board>> {
        if text.len() > limits::FILE_BYTES {
            return limits::file_too_large(name).into();
        }
        let file = self.parse(name, text);
        self.boards_of(&file, name)
    }

    /// Reads a `boards.toml`, and makes its boards and those in `boards/` known to [`Loader::board`].
    ///
    /// The boards are not checked yet, so that a mistake in one does not hold up the others.
    pub fn project(&mut self, path: &Path) -> Checked<Project> {
        let (root, manifest) = (folder_of(path), self.read(path));
        let others: Vec<_> = board_files(&root.join("boards"))
            .iter()
            .map(|path| self.read(path))
            .collect();
        // A file that yields no board has no name by which its errors could be asked for.
        let lost = others.iter().filter(|file| file.boards.is_empty());
        let errors = std::iter::once(&manifest)
            .chain(lost)
            .flat_map(|file| file.errors.clone())
            .collect();
        let firmwares = manifest.firmwares.clone();
        self.project = Arc::new(Shelf::new([vec![manifest], others].concat()));
        let boards = distinct(self.project.names());
        Checked::new(
            Some(Project {
                root: root.to_owned(),
                firmwares,
                boards,
            }),
            errors,
        )
    }

    /// The project's or the built-in board with a name. `asked_at` is where the name was written.
    pub fn board(&mut self, name: &str, asked_at: Option<Span>) -> Checked<Board> {
        let shelves = [Arc::clone(&self.project), Arc::clone(&self.built_in)];
        let mut errors = Vec::new();
        let Some(found) = shelves
            .iter()
            .find_map(|shelf| only(shelf.find(name), &mut errors))
        else {
            let help = match Base::named(name) {
                Some(base) => format!(
                    "`{0}` is a base with no parts; describe yours as `board NAME : {0} {{ ... }}`",
                    base.name()
                ),
                None if self.board_names().is_empty() => {
                    "describe it in a file in `boards/`".to_owned()
                }
                None => suggestion(name, self.board_names().iter().map(String::as_str)),
            };
            errors.extend(
                self.project
                    .files
                    .iter()
                    .flat_map(|file| file.errors.clone()),
            );
            errors.push(
                Diagnostic::error(format!("there is no board `{}`", excerpt(name)))
                    .code("unknown_board")
                    .at(asked_at, "")
                    .help(help),
            );
            return Checked::new(None, errors);
        };
        errors.extend(found.file.errors.clone());
        let board = self.check(found, &mut errors);
        Checked::new(board, errors)
    }

    /// The names that [`Loader::board`] knows.
    pub fn board_names(&self) -> Vec<String> {
        distinct(self.project.names().chain(self.built_in.names()))
    }

    fn parse(&mut self, name: &str, text: &str) -> Arc<File> {
        let source = self.sources.add(name, text);
        Arc::new(File::parse(&self.sources, source))
    }

    fn read(&mut self, path: &Path) -> Arc<File> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let file = self.files.entry(identity).or_insert_with(|| {
            Arc::new(match self.sources.read(path) {
                Ok(source) => File::parse(&self.sources, source),
                Err(error) => File::unreadable(path, error),
            })
        });
        Arc::clone(file)
    }

    fn boards_of(&mut self, file: &Arc<File>, name: &str) -> Checked<Vec<Board>> {
        let mut errors = file.errors.clone();
        if errors.is_empty() && file.boards.is_empty() && file.firmwares.is_empty() {
            let help =
                "write one as `board NAME : arduino_uno { ... }`, or in TOML as `[board.NAME]`";
            errors.push(
                Diagnostic::error(format!("`{name}` holds no board"))
                    .code("file")
                    .help(help),
            );
        }
        let mut boards = Vec::new();
        for found in file.all() {
            only(file.find(&found.node().name.value), &mut errors);
            boards.extend(self.check(found, &mut errors));
            if errors
                .iter()
                .filter(|error| error.is_error())
                .nth(limits::MESSAGES)
                .is_some()
            {
                break;
            }
        }
        Checked::new(Some(boards), errors)
    }

    /// The pipeline for one board: follow its bases, merge them, resolve and check.
    fn check(&mut self, board: Found, errors: &mut Vec<Diagnostic>) -> Option<Board> {
        let name = board.node().name.clone();
        let (base, lineage) = self.lineage(board, errors)?;
        let (mut merged, mut found) = (Merged::default(), Vec::new());
        for ancestor in lineage.iter().rev() {
            merged.apply(ancestor.node(), &mut found);
        }
        let board = resolve(&name, base, &merged, &mut found);
        if !lineage.iter().all(|ancestor| ancestor.node().whole) {
            // What seems to be missing may stand in the text that could not be parsed.
            found.retain(|error| !matches!(error.code, Some("missing_key" | "unknown_part")));
        }
        errors.append(&mut found);
        board
    }

    /// A board and its bases, down to the hardware.
    fn lineage(
        &mut self,
        board: Found,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<(Base, Vec<Found>)> {
        let mut lineage = vec![board];
        loop {
            let child = lineage.last()?.clone();
            let wanted = &child.node().base;
            if let Some(base) = Base::named(&wanted.value) {
                return Some((base, lineage));
            }
            let parent = self.parent(&child, errors)?;
            if let Some(start) = lineage.iter().position(|ancestor| ancestor.is(&parent)) {
                errors.push(base_loop(&lineage[start..]));
                return None;
            }
            if lineage.len() > limits::BASE_DEPTH {
                let error = Diagnostic::error(format!(
                    "boards are based on each other deeper than the limit of {}",
                    limits::BASE_DEPTH
                ));
                errors.push(
                    error
                        .code("limit")
                        .at(wanted.span, "")
                        .help("base this board on one nearer to the hardware"),
                );
                return None;
            }
            if !Arc::ptr_eq(&parent.file, &child.file) {
                errors.extend(parent.file.errors.iter().take(limits::MESSAGES).cloned());
            }
            lineage.push(parent);
        }
    }

    /// A board is never its own base, so it may refine a built-in one of the same name.
    fn parent(&mut self, child: &Found, errors: &mut Vec<Diagnostic>) -> Option<Found> {
        let wanted = &child.node().base;
        let is_other = |found: &Found| !found.is(child);
        if let Some(found) = only(child.file.find(&wanted.value).filter(is_other), errors) {
            return Some(found);
        }
        let beside = child
            .file
            .path
            .as_deref()
            .map(|path| self.neighbours(folder_of(path)))
            .unwrap_or_default();
        let shelves = [&beside, &self.project, &self.built_in];
        let found = shelves
            .iter()
            .find_map(|shelf| only(shelf.find(&wanted.value).filter(is_other), errors));
        if found.is_none() {
            let is_named_so = |file: &&Arc<File>| {
                file.path
                    .as_deref()
                    .and_then(Path::file_stem)
                    .is_some_and(|stem| stem.eq_ignore_ascii_case(&wanted.value))
            };
            errors.extend(
                beside
                    .files
                    .iter()
                    .filter(is_named_so)
                    .flat_map(|file| file.errors.clone()),
            );
            let own = child
                .file
                .boards
                .iter()
                .map(|board| board.name.value.as_str());
            let boards = own.chain(shelves.iter().flat_map(|shelf| shelf.names()));
            errors.push(unknown_base(
                wanted,
                boards.filter(|&name| name != child.node().name.value),
            ));
        }
        found
    }

    /// The board files in a folder, and those of the project whose root or `boards/` it is.
    fn neighbours(&mut self, folder: &Path) -> Arc<Shelf> {
        if let Some(shelf) = self.folders.get(folder) {
            return Arc::clone(shelf);
        }
        let mut paths = board_files(folder);
        if folder.join("boards.toml").is_file() {
            paths.push(folder.join("boards.toml"));
            paths.extend(board_files(&folder.join("boards")));
        } else if folder
            .canonicalize()
            .is_ok_and(|folder| folder.ends_with("boards"))
        {
            paths.extend(Some(folder.join("../boards.toml")).filter(|path| path.is_file()));
        }
        let shelf = Arc::new(Shelf::new(
            paths.iter().map(|path| self.read(path)).collect(),
        ));
        self.folders.insert(folder.to_owned(), Arc::clone(&shelf));
        shelf
    }
}

/// The first board of a name; a second one is an error.
fn only(mut boards: impl Iterator<Item = Found>, errors: &mut Vec<Diagnostic>) -> Option<Found> {
    let first = boards.next()?;
    errors.extend(
        boards
            .next()
            .map(|second| repeated(&second.node().name, first.node().name.span)),
    );
    Some(first)
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = HashSet::new();
    names
        .filter(|name| seen.insert(name.to_lowercase()))
        .map(str::to_owned)
        .collect()
}

fn unknown_base<'a>(wanted: &Name, boards: impl Iterator<Item = &'a str>) -> Diagnostic {
    let hardware = || Base::all().map(|base| -> &'a str { base.name() });
    let nearest = crate::closest(&wanted.value, hardware().chain(boards));
    Diagnostic::error(format!(
        "there is no chip, Arduino or board `{}`",
        excerpt(&wanted.value)
    ))
    .code("unknown_board")
    .at(wanted.span, "")
    .help(nearest.map_or_else(
        || suggestion(&wanted.value, hardware()),
        |name| suggestion(name, [name]),
    ))
}

fn base_loop(boards: &[Found]) -> Diagnostic {
    let mut nodes: Vec<_> = boards.iter().map(Found::node).collect();
    nodes.sort_by_key(|node| node.name.span);
    let names = crate::suggest::listed(
        nodes
            .iter()
            .map(|node| format!("`{}`", excerpt(&node.name.value))),
        "and",
    );
    let error = Diagnostic::error(format!("{names} are based on each other")).code("base_loop");
    nodes
        .iter()
        .fold(error, |error, node| error.at(node.base.span, ""))
        .help("base one of them on a chip or an Arduino")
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
