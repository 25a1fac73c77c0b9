//! A library crate, in the form in which generated crates carry it.

use std::fs;
use std::path::{Path, PathBuf};

use boardsmith_dsl::Diagnostic;
use toml::{Table, Value};

use super::standalone::{Origin, standalone, table};
use crate::failure::{Context, Failure};
use crate::files::Files;

/// A crate with a manifest that needs no workspace.
#[derive(Clone, Debug)]
pub(crate) struct Package {
    pub name: String,
    /// The name of the game that it declares.
    pub game: Option<String>,
    /// The manifest as its author wrote it.
    pub manifest: String,
    /// The stand-alone manifest, and the sources unless they stay in the user's folder.
    pub files: Files,
}

impl Package {
    /// A crate whose sources are copied to wherever it is needed.
    pub fn carried(manifest: &str, sources: &Files, workspace: &Table) -> Result<Self, Failure> {
        let mut package = Self::new(
            manifest,
            &Origin {
                workspace,
                folders: None,
            },
        )?;
        package.files.nest("src", sources);
        Ok(package)
    }

    /// A user's crate. It is compiled where it lies, so that rustc's messages name the user's files.
    pub fn in_place(folder: &Path, manifest: &str) -> Result<Self, Failure> {
        let folder = std::path::absolute(folder).reading(folder)?;
        let (root, workspace) = workspace_above(&folder).unwrap_or_default();
        Self::new(
            manifest,
            &Origin {
                workspace: &workspace,
                folders: Some((&folder, &root)),
            },
        )
    }

    fn new(manifest: &str, origin: &Origin) -> Result<Self, Failure> {
        let parsed = parse(manifest)?;
        let name_in = |table: &Table| table.get("name").and_then(Value::as_str).map(str::to_owned);
        let package = table(&parsed, "package");
        let game = name_in(&table(&table(&package, "metadata"), "boardsmith"));
        let mut files = Files::default();
        files.add("Cargo.toml", standalone(&parsed, origin).to_string());
        Ok(Self {
            name: name_in(&package).unwrap_or_default(),
            game,
            manifest: manifest.into(),
            files,
        })
    }
}

/// The `[workspace]` table of a manifest; empty if it has none.
pub(super) fn workspace_of(manifest: &str) -> Result<Table, Failure> {
    Ok(table(&parse(manifest)?, "workspace"))
}

fn workspace_above(folder: &Path) -> Option<(PathBuf, Table)> {
    fs::canonicalize(folder).ok()?.ancestors().find_map(|root| {
        let manifest = parse(&fs::read_to_string(root.join("Cargo.toml")).ok()?).ok()?;
        manifest
            .contains_key("workspace")
            .then(|| (root.into(), table(&manifest, "workspace")))
    })
}

fn parse(manifest: &str) -> Result<Table, Failure> {
    manifest.parse().map_err(|error| {
        Diagnostic::error(format!("a Cargo.toml is not valid: {error}"))
            .code("game_manifest")
            .into()
    })
}
