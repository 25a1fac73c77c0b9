//! Runs cargo, rustc and the linker in the per-user cache.

mod cache;
mod cargo;
mod firmware;
mod harness;
mod platform;
mod store;
mod sysroot;
mod tools;

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use self::cache::Lock;
pub(crate) use self::firmware::{Job, NotCompiled};
pub(crate) use self::platform::Platform;
pub use self::tools::{Tool, find_program};
use crate::failure::Failure;
use crate::files;

/// The version of Rust that firmware is compiled with.
pub const RUST_VERSION: &str = "1.95.0";

/// Hears of each long step before it starts: a verb, and what it is done to.
pub(crate) type Progress = fn(&str, &str);

/// The compilers and their cache.
pub(crate) struct Toolchain {
    pub cache: PathBuf,
    pub progress: Progress,
    rustc_version: OnceLock<String>,
}

impl Toolchain {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self {
            cache: cache::locate()?,
            progress: |_, _| {},
            rustc_version: OnceLock::new(),
        })
    }

    fn announce(&self, verb: &str, what: &str) {
        (self.progress)(verb, what);
    }

    fn lock(&self, folder: &Path) -> Result<Lock, Failure> {
        let name = folder.file_name().unwrap_or_default().display();
        Lock::take(folder, || {
            self.announce("Waiting", &format!("for another {name} build"))
        })
    }

    /// What `rustc --version` says in the cache, where this pins the toolchain.
    fn rustc_version(&self) -> Result<&str, Failure> {
        if let Some(version) = self.rustc_version.get() {
            return Ok(version);
        }
        let pin = format!("[toolchain]\nchannel = \"{RUST_VERSION}\"\n");
        let file = self.cache.join("rust-toolchain.toml");
        if !files::holds(&file, pin.as_bytes()) {
            let _lock = Lock::take(&self.cache, || {})?;
            files::replace(&file, pin.as_bytes(), &file.with_extension("partial"))?;
        }
        let version = self.ask_rustc("--version")?;
        Ok(self.rustc_version.get_or_init(|| version))
    }

    fn ask_rustc(&self, question: &str) -> Result<String, Failure> {
        let output = cargo::command("rustc", &self.cache).arg(question).output();
        let output = output.map_err(|_| Tool::Rust.missing())?;
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        if output.status.success() {
            Ok(text(&output.stdout))
        } else {
            Err(Tool::Rust.missing().note(text(&output.stderr)).into())
        }
    }
}

impl fmt::Debug for Toolchain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Toolchain")
            .field("cache", &self.cache)
            .finish_non_exhaustive()
    }
}

/// A name for some contents, under which the cache keeps what was made of them.
fn fingerprint(contents: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
