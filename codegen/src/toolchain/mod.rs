//! Runs cargo, rustc and the linker in the per-user cache.

mod cache;
mod cargo;
mod firmware;
mod harness;
mod platform;
mod store;
mod survey;
mod sysroot;
mod tools;

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use self::cache::Lock;
use self::cargo::Rust;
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
    rust: OnceLock<Rust>,
}

impl Toolchain {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self {
            cache: cache::locate()?,
            progress: |_, _| {},
            rust: OnceLock::new(),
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

    /// What `rustc --version` says.
    fn rustc_version(&self) -> Result<&str, Failure> {
        Ok(&self.rust()?.version)
    }

    /// Finds the compiler: the one that called us if it has the right version, else the one that
    /// rustup takes for the pin in the cache. Without rustup, it is whichever is on the `PATH`.
    fn rust(&self) -> Result<&Rust, Failure> {
        if let Some(rust) = self.rust.get() {
            return Ok(rust);
        }
        let pin = format!(
            "[toolchain]\nchannel = \"{RUST_VERSION}\"\ncomponents = [\"rust-src\"]\nprofile = \"minimal\"\n"
        );
        let file = self.cache.join("rust-toolchain.toml");
        if !files::holds(&file, pin.as_bytes()) {
            let _lock = Lock::take(&self.cache, || {})?;
            files::replace(&file, pin.as_bytes(), &file.with_extension("partial"))?;
        }
        let mut rust = Rust {
            version: String::new(),
            keep_callers: true,
        };
        rust.version = rust.ask("--version", &self.cache)?;
        if !rust.version.starts_with(&format!("rustc {RUST_VERSION} ")) {
            rust.keep_callers = false;
            rust.version = rust.ask("--version", &self.cache)?;
        }
        Ok(self.rust.get_or_init(|| rust))
    }

    /// Cargo, to be run in `folder`.
    fn cargo(&self, folder: &Path) -> Result<Command, Failure> {
        Ok(self.rust()?.command("cargo", folder))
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
