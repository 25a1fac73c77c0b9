//! Parsed files, and the sets of them in which boards are looked up by name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::syntax::{BoardNode, board_file};
use crate::{Diagnostic, Firmware, SourceId, Sources, limits, project};

#[derive(Debug, Default)]
pub(crate) struct File {
    pub path: Option<PathBuf>,
    pub boards: Vec<BoardNode>,
    pub firmwares: Vec<Firmware>,
    pub errors: Vec<Diagnostic>,
    /// The places in `boards` of each lower-case name.
    index: HashMap<String, Vec<usize>>,
}

impl File {
    pub fn parse(sources: &Sources, source: SourceId) -> Self {
        let (text, path) = (sources.text(source), sources.path(source));
        let mut file = Self {
            path: path.map(Path::to_owned),
            ..Self::default()
        };
        if has_extension(Path::new(sources.name(source)), "toml") {
            let root = path.map_or(Path::new("."), folder_of);
            (file.boards, file.firmwares) = project::parse(source, text, root, &mut file.errors);
        } else {
            file.boards = board_file::parse(source, text, &mut file.errors);
        }
        if let Some(board) = file.boards.get(limits::BOARDS) {
            let error = Diagnostic::error(format!(
                "this file has more boards than the limit of {}",
                limits::BOARDS
            ));
            file.errors.push(
                error
                    .code("limit")
                    .at(board.name.span, "this is one too many")
                    .help("split it into several files"),
            );
            file.boards.clear();
        }
        for (place, board) in file.boards.iter().enumerate() {
            file.index
                .entry(board.name.value.to_lowercase())
                .or_default()
                .push(place);
        }
        file
    }

    pub fn unreadable(path: &Path, error: Diagnostic) -> Self {
        Self {
            path: Some(path.to_owned()),
            errors: vec![error],
            ..Self::default()
        }
    }

    pub fn find(self: &Arc<Self>, name: &str) -> impl Iterator<Item = Found> {
        let places = self.index.get(&name.to_lowercase()).into_iter().flatten();
        places.map(|&place| Found {
            file: Arc::clone(self),
            place,
        })
    }

    pub fn all(self: &Arc<Self>) -> impl Iterator<Item = Found> {
        (0..self.boards.len()).map(|place| Found {
            file: Arc::clone(self),
            place,
        })
    }
}

/// A board, and the file that it is in.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub file: Arc<File>,
    place: usize,
}

impl Found {
    pub fn node(&self) -> &BoardNode {
        &self.file.boards[self.place]
    }

    pub fn is(&self, other: &Self) -> bool {
        self.node().name.span == other.node().name.span
    }
}

/// Files whose boards share one set of names.
#[derive(Debug, Default)]
pub(crate) struct Shelf {
    pub files: Vec<Arc<File>>,
    index: HashMap<String, Vec<Found>>,
}

impl Shelf {
    pub fn new(files: Vec<Arc<File>>) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for found in files.iter().flat_map(File::all) {
            index
                .entry(found.node().name.value.to_lowercase())
                .or_default()
                .push(found);
        }
        Self { files, index }
    }

    pub fn find(&self, name: &str) -> impl Iterator<Item = Found> {
        self.index
            .get(&name.to_lowercase())
            .into_iter()
            .flatten()
            .cloned()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files
            .iter()
            .flat_map(|file| &file.boards)
            .map(|board| board.name.value.as_str())
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The `.board` files in a folder, by name. Hidden ones are editors' locks and macOS's metadata.
pub(crate) fn board_files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut paths: Vec<_> = visible
        .map(|entry| entry.path())
        .filter(|path| has_extension(path, "board") && path.is_file())
        .collect();
    paths.sort();
    paths
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
