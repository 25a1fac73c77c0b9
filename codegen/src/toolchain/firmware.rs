//! Compiles a firmware's crate.
//!
//! Every firmware of a platform is compiled in the same folder of the cache. The kit and the
//! drivers so stay compiled, and the image does not depend on where the user's files are.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use boardsmith_dsl::{Chip, Diagnostic};

use super::store::{Compiled, fingerprint_of};
use super::{Platform, Tool, Toolchain, cargo, find_program, fingerprint};
use crate::failure::{Context, Failure};
use crate::files::Files;

/// A firmware's crate, ready for the compiler.
pub(crate) struct Job<'a> {
    /// What messages call it.
    pub name: &'a str,
    pub platform: Platform,
    pub files: &'a Files,
}

/// Why there is no image.
pub(crate) enum NotCompiled {
    /// What rustc or the linker said.
    Rejected(String),
    Failed(Failure),
}

impl<E: Into<Failure>> From<E> for NotCompiled {
    fn from(failure: E) -> Self {
        Self::Failed(failure.into())
    }
}

impl Toolchain {
    /// The image of `job`. `outdated` is called first if it has to be compiled.
    pub fn firmware(
        &self,
        job: &Job,
        outdated: &dyn Fn() -> Result<(), Failure>,
    ) -> Result<Compiled, NotCompiled> {
        if job.platform != Platform::Browser && find_program("avr-gcc").is_none() {
            return Err(Tool::AvrGcc.missing().into());
        }
        let folder = self.cache.join("firmware").join(job.platform.name());
        let entry = folder
            .join("images")
            .join(fingerprint(&(self.rustc_version()?, job.files)));
        if let Some(compiled) = Compiled::load(&entry) {
            return Ok(compiled);
        }
        outdated()?;
        let _lock = self.lock(&folder)?;
        // Whoever had the lock may have built the same.
        if let Some(compiled) = Compiled::load(&entry) {
            return Ok(compiled);
        }
        if let Platform::Avr(chip) = job.platform {
            require_avr_libc(chip)?;
        }
        self.provide_sysroot(job.platform)?;

        self.announce(
            "Compiling",
            &format!("{} for {}", job.name, job.platform.name()),
        );
        job.files.stage(&folder)?;
        let started = SystemTime::now();
        let compiled = compile(self.cargo(&folder)?, &folder)?;
        let edited_meanwhile = compiled.inputs.iter().any(|(file, _)| {
            fs::metadata(file)
                .and_then(|file| file.modified())
                .is_ok_and(|time| time >= started)
        });
        if !edited_meanwhile {
            compiled.store(&entry)?;
        }
        Ok(compiled)
    }
}

fn compile(mut cargo: Command, folder: &Path) -> Result<Compiled, NotCompiled> {
    let outcome = cargo::compile(cargo.args(["build", "--release"]))?;
    if let Some(errors) = outcome.errors {
        return Err(NotCompiled::Rejected(errors));
    }
    let artifact = outcome
        .artifacts
        .iter()
        .find(|artifact| artifact.target.name == "firmware");
    let file = artifact.and_then(|artifact| artifact.filenames.first());
    let file = file.ok_or_else(|| Diagnostic::error("cargo finished, but named no image"))?;
    let listing = file.with_extension("d");
    let mut inputs = dependencies(&fs::read_to_string(&listing).reading(&listing)?);
    let staged = [folder.to_owned(), fs::canonicalize(folder).reading(folder)?];
    inputs.retain(|input| !staged.iter().any(|folder| input.starts_with(folder)));
    Ok(Compiled {
        binary: fs::read(file).reading(file)?,
        warnings: outcome.warnings,
        inputs: inputs
            .iter()
            .map(|input| (input.clone(), fingerprint_of(input)))
            .collect(),
    })
}

/// The source files in cargo's `TARGET: FILE FILE...`, where a space in a name is escaped.
fn dependencies(listing: &str) -> Vec<PathBuf> {
    let listing = listing.replace("\\ ", "\0");
    let files = listing.trim_end().split(' ').skip(1);
    files.map(|file| file.replace('\0', " ").into()).collect()
}

fn require_avr_libc(chip: &Chip) -> Result<(), Failure> {
    let output = Command::new("avr-gcc")
        .args([&format!("-mmcu={}", chip.name), "-print-file-name=libc.a"])
        .output()
        .map_err(|_| Tool::AvrGcc.missing())?;
    let library = String::from_utf8_lossy(&output.stdout);
    if Path::new(library.trim()).is_absolute() {
        Ok(())
    } else {
        Err(Tool::AvrLibc.missing().into())
    }
}
