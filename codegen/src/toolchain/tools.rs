//! The outside programs that a build needs, and how to get them.

use std::env;
use std::path::PathBuf;

use boardsmith_dsl::Diagnostic;

use super::RUST_VERSION;

/// Something that has to be installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// cargo and rustc.
    Rust,
    /// The source of `core`, which is compiled for each chip.
    RustSource,
    /// The linker.
    AvrGcc,
    /// The chips' start-up code.
    AvrLibc,
    /// What compiling simavr needs.
    BenchLibraries,
    /// What writes an image to a chip.
    Avrdude,
}

impl Tool {
    /// What a message calls it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Rust => "Rust",
            Self::RustSource => "the source of Rust's `core`",
            Self::AvrGcc => "avr-gcc",
            Self::AvrLibc => "avr-libc",
            Self::BenchLibraries => "a C library that the bench needs",
            Self::Avrdude => "avrdude",
        }
    }

    /// How to install it on this system.
    pub fn remedy(self) -> String {
        let command = match (self, env::consts::OS) {
            (Self::Rust, _) => {
                return format!(
                    "get rustup from https://rustup.rs, and run `rustup toolchain install {RUST_VERSION}`"
                );
            }
            (Self::RustSource, _) => {
                &format!("rustup component add rust-src --toolchain {RUST_VERSION}")
            }
            (Self::BenchLibraries, "macos") => "brew install libelf zstd pkg-config",
            (Self::BenchLibraries, "windows") => return "use Boardsmith under WSL".into(),
            (Self::BenchLibraries, _) => {
                "sudo apt-get install libclang-dev libelf-dev zlib1g-dev libzstd-dev make pkg-config"
            }
            (Self::Avrdude, "macos") => "brew install avrdude",
            (Self::Avrdude, "windows") => "winget install AVRDudes.AVRDUDE",
            (Self::Avrdude, _) => "sudo apt-get install avrdude",
            (_, "macos") => "brew tap osx-cross/avr && brew install avr-gcc",
            (_, "windows") => "winget install ZakKemble.avr-gcc",
            _ => "sudo apt-get install gcc-avr avr-libc",
        };
        format!("run `{command}`")
    }

    pub(crate) fn missing(self) -> Diagnostic {
        Diagnostic::error(format!("{} is not installed", self.title()))
            .code("missing_tool")
            .help(self.remedy())
    }
}

/// Where the program `name` is on the `PATH`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH")?;
    env::split_paths(&path)
        .map(|folder| folder.join(&file))
        .find(|path| path.is_file())
}
