//! Makes a user's first project, or first game, from the skeletons.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use boardsmith_dsl::{Diagnostic, Sources};
use minijinja::context;
use proc_macro2::Literal;

use crate::failure::{Context, Failure};
use crate::files::Files;
use crate::game::GameManifest;
use crate::library::{KIT, Library};
use crate::request::Locator;
use crate::target::Target;

impl Library {
    /// Writes a project for `target` into `folder`. `program` is the command that will build it.
    pub fn new_project(
        &self,
        folder: &Path,
        target: &Target,
        sources: &Sources,
        program: &Path,
    ) -> Result<(), Failure> {
        let game_path = match &target.request.game {
            Locator::Path(path, _) => Some(
                std::path::absolute(path)
                    .reading(path)?
                    .to_string_lossy()
                    .into_owned(),
            ),
            Locator::Name(_) => None,
        };
        let settings = context! {
            name => name_for(folder, "my"),
            firmware => target.game.name,
            board => target.board.name,
            game_path,
            program => Literal::string(&program.to_string_lossy()).to_string(),
        };
        let mut files = Files::default();
        for (skeleton, path) in [
            ("boards.toml", "boards.toml"),
            ("Cargo.toml", "Cargo.toml"),
            ("README.md", "README.md"),
            ("build.rs", "generated/build.rs"),
        ] {
            files.add(
                path,
                self.render(&format!("project/{skeleton}"), settings.clone())?,
            );
        }
        files.add(
            "generated/lib.rs",
            "//! Cargo needs a target. The work is done by build.rs.\n",
        );
        files.add(".gitignore", "/target/\n/generated/out/\n/out/\n");
        files.add(
            format!("boards/{}.board", target.board.name),
            board_text(target, sources),
        );
        create(folder, &files)
    }

    /// Writes a small game into `folder`, with a copy of the kit for its tests.
    pub fn new_game(&self, folder: &Path) -> Result<(), Failure> {
        let name = Some(name_for(folder, "my_game")).filter(|name| name != GameManifest::SELFTEST);
        let settings = context!(name => name.as_deref().unwrap_or("my_game"));
        let mut files = Files::default();
        files.add(
            "Cargo.toml",
            self.render("game/Cargo.toml", settings.clone())?,
        );
        files.add("src/lib.rs", self.render("game/lib.rs", settings)?);
        files.add(".gitignore", "/target/\n/out/\n");
        files.nest("kit", &self.package(KIT)?.files);
        create(folder, &files)
    }
}

/// The board as its author wrote it if that stands alone, else with its bases merged in.
fn board_text(target: &Target, sources: &Sources) -> String {
    let written = sources.text(target.board.span.source);
    match boardsmith_dsl::board(written) {
        Ok(board) if board.name == target.board.name => written.to_owned(),
        _ => target.board.to_text(),
    }
}

/// The folder's name as a name that cargo and a game's manifest both take.
fn name_for(folder: &Path, otherwise: &str) -> String {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let name = folder
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let name: String = words
        .collect::<Vec<_>>()
        .join("_")
        .chars()
        .take(40)
        .collect();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name
    } else {
        otherwise.to_owned()
    }
}

/// Writes `files` if none of them is there yet, and else nothing.
fn create(folder: &Path, files: &Files) -> Result<(), Failure> {
    let paths = || files.iter().map(|(path, bytes)| (folder.join(path), bytes));
    if let Some((taken, _)) = paths().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let error = Diagnostic::error(format!(
            "`{}` exists already, and is not overwritten",
            taken.display()
        ));
        return Err(error.help("name a new or an empty folder").into());
    }
    for (path, bytes) in paths() {
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).writing(parent)?;
        File::create_new(&path)
            .and_then(|mut file| file.write_all(bytes))
            .writing(&path)?;
    }
    Ok(())
}
