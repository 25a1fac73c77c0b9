//! The work of `generated/build.rs`: every firmware of a checkout, on `cargo build`.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use boardsmith_dsl::{Diagnostic, Loader};

use crate::batch::{OUTPUT_FOLDER, retire_all};
use crate::failure::Failure;
use crate::generator::Generator;
use crate::library::Library;
use crate::output::PRODUCTS;

/// Builds the `boards.toml` of the Boardsmith checkout at `root`, and tells cargo what it depends on.
pub fn build_checkout(root: &Path) -> ExitCode {
    let mut script = Script::default();
    let out = root.join(OUTPUT_FOLDER);
    if let Err(Failure(errors)) = script.run(root, &out) {
        script.add(errors);
        script.add(
            retire_all(&out)
                .err()
                .map(|Failure(errors)| errors)
                .unwrap_or_default(),
        );
    }
    script.finish()
}

#[derive(Default)]
struct Script {
    loader: Loader,
    messages: Vec<Diagnostic>,
    watched: Vec<PathBuf>,
}

impl Script {
    fn run(&mut self, root: &Path, out: &Path) -> Result<(), Failure> {
        let library;
        (library, self.watched) = Library::from_checkout(root)?;
        let generator = Generator::new(library)?;
        self.loader = generator.loader();
        self.watched.extend(
            ["boards", "tests"]
                .map(|folder| root.join(folder))
                .into_iter()
                .filter(|folder| folder.is_dir()),
        );
        let project = self
            .loader
            .project(&root.join("boards.toml"))
            .report(&mut self.messages);
        let project = project.ok_or(Failure(Vec::new()))?;
        for delivery in generator.deliver_project(&mut self.loader, &project, out)? {
            match delivery.result {
                Ok(firmware) => {
                    self.watch_products(&delivery.folder);
                    self.watched.extend(firmware.inputs);
                    self.add(firmware.warnings);
                }
                Err(Failure(messages)) => self.add(messages),
            }
        }
        Ok(())
    }

    /// Firmwares on one board share its messages, which are shown once.
    fn add(&mut self, messages: Vec<Diagnostic>) {
        for message in messages {
            if !self.messages.contains(&message) {
                self.messages.push(message);
            }
        }
    }

    /// Has cargo run us again when an image is deleted.
    ///
    /// Cargo takes a file that is newer than the script's start for a changed one, so the new
    /// ones are dated to that start. If that fails, the cost is one idle run.
    fn watch_products(&mut self, folder: &Path) {
        let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let stamp =
            env::var_os("OUT_DIR").map(|out| Path::new(&out).with_file_name("invoked.timestamp"));
        let start = stamp.and_then(|stamp| modified(&stamp));
        for product in PRODUCTS
            .map(|name| folder.join(name))
            .into_iter()
            .filter(|path| path.is_file())
        {
            if let Some(start) = start.filter(|&start| modified(&product) > Some(start)) {
                let _ = File::options()
                    .write(true)
                    .open(&product)
                    .and_then(|file| file.set_modified(start));
            }
            self.watched.push(product);
        }
    }

    fn finish(self) -> ExitCode {
        let sources = &self.loader.sources;
        if self.messages.iter().any(Diagnostic::is_error) {
            eprint!(
                "\n{}",
                Diagnostic::render_all(&self.messages, sources, false)
            );
            return ExitCode::FAILURE;
        }
        println!("cargo::rerun-if-env-changed=BOARDSMITH_CACHE");
        for path in self
            .watched
            .iter()
            .map(PathBuf::as_path)
            .chain(sources.paths())
        {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        for line in Diagnostic::render_all(&self.messages, sources, false)
            .trim_end()
            .lines()
        {
            println!("cargo::warning={line}");
        }
        ExitCode::SUCCESS
    }
}
