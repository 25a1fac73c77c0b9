//! Everything that comes with Boardsmith: drivers, games, the bench, skeletons and boards.

mod package;
mod standalone;

use std::fs;
use std::path::{Path, PathBuf};

use boardsmith_dsl::Diagnostic;

pub(crate) use self::package::Package;
use crate::failure::{Context, Failure};
use crate::files::Files;

pub(crate) const KIT: &str = "boardsmith-kit";
pub(crate) const DRIVERS: &str = "boardsmith-drivers";
pub(crate) const DSL: &str = "boardsmith-dsl";
pub(crate) const SIM: &str = "boardsmith-sim";

/// The crates, skeletons and boards that firmware is made from.
#[derive(Debug)]
pub struct Library {
    packages: Vec<Package>,
    pub(crate) skeleton: Files,
    pub(crate) boards: Files,
    /// The versions of outside crates that harnesses are built with.
    pub(crate) lock_file: String,
}

/// The contents of a [`Library`], as a program carries them within itself.
#[derive(Debug)]
pub struct Embedded {
    /// Each crate's `Cargo.toml` and its `src` folder.
    pub crates: Vec<(&'static str, Files)>,
    /// The manifest that those inherit from; empty once `cargo package` has filled them in.
    pub workspace: &'static str,
    /// The workspace's `Cargo.lock`.
    pub lock_file: &'static str,
    /// The skeletons of the generated crates.
    pub skeleton: Files,
    /// The built-in board files.
    pub boards: Files,
}

impl Library {
    /// The library of an installed program.
    pub fn embedded(contents: Embedded) -> Result<Self, Failure> {
        let workspace = package::workspace_of(contents.workspace)?;
        let packages = contents.crates.iter();
        Ok(Self {
            packages: packages
                .map(|(manifest, sources)| Package::carried(manifest, sources, &workspace))
                .collect::<Result<_, _>>()?,
            skeleton: contents.skeleton,
            boards: contents.boards,
            lock_file: contents.lock_file.into(),
        })
    }

    /// The library of a checkout of Boardsmith, and the paths that it was read from.
    pub fn from_checkout(root: &Path) -> Result<(Self, Vec<PathBuf>), Failure> {
        let text = |path: &Path| fs::read_to_string(path).reading(path);
        let [manifest, lock_file, skeleton, boards, games] = [
            "Cargo.toml",
            "Cargo.lock",
            "firmware-template/skeleton",
            "cli/boards",
            "games",
        ]
        .map(|path| root.join(path));
        let mut folders = ["dsl", "firmware-template", "sim"]
            .map(|path| root.join(path))
            .to_vec();
        for entry in fs::read_dir(&games).reading(&games)? {
            folders.push(entry.reading(&games)?.path());
        }
        folders.retain(|folder| folder.join("Cargo.toml").is_file());
        folders.sort();

        let workspace = package::workspace_of(&text(&manifest)?)?;
        let mut library = Self {
            packages: Vec::new(),
            skeleton: Files::read(&skeleton)?,
            boards: Files::read(&boards)?,
            lock_file: text(&lock_file)?,
        };
        let mut inputs = vec![manifest, lock_file, skeleton, boards];
        for folder in folders {
            let (manifest, sources) = (folder.join("Cargo.toml"), folder.join("src"));
            let package = Package::carried(&text(&manifest)?, &Files::read(&sources)?, &workspace)?;
            library.packages.push(package);
            inputs.extend([manifest, sources]);
        }
        Ok((library, inputs))
    }

    /// The built-in boards: each file's name and text.
    pub fn boards(&self) -> impl Iterator<Item = (&str, &str)> {
        self.boards
            .iter()
            .filter_map(|(file, bytes)| Some((file, str::from_utf8(bytes).ok()?)))
    }

    pub(crate) fn package(&self, name: &str) -> Result<&Package, Failure> {
        self.packages
            .iter()
            .find(|package| package.name == name)
            .ok_or_else(|| {
                Diagnostic::error(format!(
                    "this copy of Boardsmith was built without `{name}`"
                ))
                .code("install")
                .help("install it again with its default features")
                .into()
            })
    }

    /// The packages that are games, each with the game's name.
    pub(crate) fn games(&self) -> impl Iterator<Item = (&str, &Package)> {
        self.packages
            .iter()
            .filter_map(|package| Some((package.game.as_deref()?, package)))
    }
}
