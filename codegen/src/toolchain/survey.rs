//! Looks for the outside programs, for `boardsmith doctor`.

use std::path::Path;
use std::process::Command;

use super::{RUST_VERSION, Tool, find_program};

impl Tool {
    /// Its version or its place, if it is installed.
    pub fn find(self) -> Option<String> {
        let existing = |path: &Path| path.exists().then(|| path.display().to_string());
        match self {
            Self::Rust => rustc("--version"),
            Self::RustSource => existing(
                &Path::new(&rustc("--print=sysroot")?).join("lib/rustlib/src/rust/library/core"),
            ),
            Self::AvrGcc => first_line(Command::new("avr-gcc").arg("--version")),
            Self::AvrLibc => {
                let library = first_line(Command::new("avr-gcc").arg("-print-file-name=libc.a"))?;
                // Without the library, gcc repeats the bare name.
                existing(Some(Path::new(&library)).filter(|path| path.is_absolute())?)
            }
            Self::BenchLibraries => {
                find_program("make")?;
                let libraries = ["--modversion", "libelf", "zlib", "libzstd"];
                Some(format!(
                    "libelf {}",
                    first_line(Command::new("pkg-config").args(libraries))?
                ))
            }
            Self::Avrdude => existing(&find_program("avrdude")?),
        }
    }
}

/// Asks the Rust that firmware is built with, and lets rustup download nothing for that.
fn rustc(question: &str) -> Option<String> {
    let mut rustc = Command::new("rustc");
    first_line(
        rustc
            .env("RUSTUP_TOOLCHAIN", RUST_VERSION)
            .env("RUSTUP_AUTO_INSTALL", "0")
            .arg(question),
    )
}

fn first_line(command: &mut Command) -> Option<String> {
    let output = command
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .next()
        .map(str::to_owned)
}
