//! The crates, skeletons and boards that the program carries, so that it needs no checkout.

use boardsmith_codegen::{Embedded, Failure, Files, Library};
use include_dir::{Dir, DirEntry, include_dir};

static BOARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/boards");

macro_rules! crates {
    ($($(#[$condition:meta])? $name:ident,)+) => {
        vec![$($(#[$condition])? ($name::MANIFEST, files(&$name::SOURCES))),+]
    };
}

/// All that firmware is made from.
pub fn library() -> Result<Library, Failure> {
    Library::embedded(Embedded {
        crates: crates![
            boardsmith_dsl,
            boardsmith_drivers,
            boardsmith_kit,
            #[cfg(feature = "sim")]
            boardsmith_sim,
            // The games. A new one needs a line here and one in Cargo.toml.
            boardsmith_battleship,
            boardsmith_connect_four,
            boardsmith_memo,
            boardsmith_snake,
            boardsmith_solo_memory,
            boardsmith_ultimate,
        ],
        workspace: include_str!(concat!(env!("OUT_DIR"), "/workspace.toml")),
        lock_file: include_str!(concat!(env!("OUT_DIR"), "/workspace.lock")),
        skeleton: files(&boardsmith_drivers::SKELETON),
        boards: files(&BOARDS),
    })
}

fn files(folder: &Dir<'static>) -> Files {
    let mut pending = vec![folder];
    let mut files = Vec::new();
    while let Some(folder) = pending.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(folder) => pending.push(folder),
                DirEntry::File(file) => {
                    files.push((file.path().to_string_lossy().into(), file.contents()))
                }
            }
        }
    }
    files.into_iter().collect()
}
