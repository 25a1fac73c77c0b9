//! Runs cargo as a child, and reads what it made and said.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use super::tools::Tool;
use crate::failure::Failure;

/// The Rust toolchain that firmware is compiled with.
pub(super) struct Rust {
    /// What `rustc --version` says.
    pub version: String,
    /// Whether to keep a toolchain that the caller's environment chooses.
    pub keep_callers: bool,
}

impl Rust {
    /// A Rust tool that runs in `folder` as if nothing had called us.
    ///
    /// Under a build script or clippy, the environment holds the outer build's flags, wrappers and
    /// target folder. Only what says where crates come from, and how many jobs may run, is passed on.
    pub fn command(&self, program: &str, folder: &Path) -> Command {
        const KEPT: [&str; 7] = [
            "CARGO_HOME",
            "CARGO_MAKEFLAGS",
            "CARGO_NET_",
            "CARGO_HTTP_",
            "CARGO_REGISTR",
            "CARGO_SOURCE_",
            "CARGO_BUILD_JOBS",
        ];
        const DROPPED: [&str; 5] = ["CARGO", "RUSTC", "RUSTDOC", "RUSTFLAGS", "CLIPPY"];
        let mut command = Command::new(program);
        command.current_dir(folder);
        for (name, _) in env::vars_os() {
            let among = |prefixes: &[&str]| {
                prefixes
                    .iter()
                    .any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
            };
            if among(&DROPPED) && !among(&KEPT) || name == "RUSTUP_TOOLCHAIN" && !self.keep_callers
            {
                command.env_remove(&name);
            }
        }
        command
    }

    /// rustc's answer to an argument such as `--version`.
    pub fn ask(&self, question: &str, folder: &Path) -> Result<String, Failure> {
        // rustup may first install the toolchain, and says so on stderr.
        let output = self
            .command("rustc", folder)
            .arg(question)
            .stderr(Stdio::inherit())
            .output();
        let output = output.ok().filter(|output| output.status.success());
        let answer = output.ok_or_else(|| Tool::Rust.missing())?.stdout;
        Ok(String::from_utf8_lossy(&answer).trim().into())
    }
}

/// What came of one run of cargo.
#[derive(Debug, Default)]
pub(super) struct Outcome {
    pub artifacts: Vec<Artifact>,
    /// rustc's warnings, as it drew them.
    pub warnings: Vec<String>,
    /// If the run failed: rustc's errors, or else what cargo said.
    pub errors: Option<String>,
}

/// The files made from one crate.
#[derive(Debug, Deserialize)]
pub(super) struct Artifact {
    pub target: CrateTarget,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
}

#[derive(Debug, Deserialize)]
pub(super) struct CrateTarget {
    pub name: String,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerArtifact(Artifact),
    CompilerMessage { message: CompilerMessage },
}

#[derive(Deserialize)]
struct CompilerMessage {
    level: String,
    rendered: String,
}

/// Runs a cargo command that compiles, with `target` in its folder as the target folder.
pub(super) fn compile(cargo: &mut Command) -> Result<Outcome, Failure> {
    cargo.args([
        "--quiet",
        "--color=never",
        "--message-format=json",
        "--target-dir=target",
    ]);
    let output = cargo.output().map_err(|_| Tool::Rust.missing())?;
    let (mut outcome, mut errors) = (Outcome::default(), String::new());
    for line in output.stdout.split(|&byte| byte == b'\n') {
        match serde_json::from_slice(line) {
            Ok(Message::CompilerArtifact(artifact)) => outcome.artifacts.push(artifact),
            Ok(Message::CompilerMessage { message }) if message.level == "warning" => {
                outcome.warnings.push(message.rendered);
            }
            Ok(Message::CompilerMessage { message }) if message.level.starts_with("error") => {
                errors += &message.rendered;
            }
            _ => {}
        }
    }
    if errors.is_empty() {
        errors = String::from_utf8_lossy(&output.stderr).into();
    }
    outcome.errors = (!output.status.success()).then(|| errors.trim_end().into());
    Ok(outcome)
}
