//! What every command has at hand, and how a command ends.

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::eprintln;
use boardsmith_codegen::{Failure, Firmware, Generator, Request, Target};
use boardsmith_dsl::{Checked, Diagnostic, Loader, Project, Sources};

use crate::{built_in, terminal};

/// The file that makes a folder a project.
pub(crate) const PROJECT_FILE: &str = "boards.toml";

/// Why a command did not succeed.
#[derive(Debug)]
pub(crate) enum Stop {
    /// The input is wrong or a test failed: exit code 1. It holds the messages not yet shown.
    Failed(Vec<Diagnostic>),
    /// The command was called wrongly: exit code 2.
    Usage(Box<Diagnostic>),
}

impl Stop {
    /// A failure that the user has been told about.
    pub const SHOWN: Self = Self::Failed(Vec::new());

    pub fn usage(error: Diagnostic) -> Self {
        Self::Usage(error.into())
    }
}

impl<E: Into<Failure>> From<E> for Stop {
    fn from(failure: E) -> Self {
        Self::Failed(failure.into().0)
    }
}

/// The generator, and the files that have been read.
pub(crate) struct Session {
    pub generator: Generator,
    pub loader: Loader,
    shown: Vec<Diagnostic>,
}

impl Session {
    /// Runs `command` in a new session, shows what stopped it, and gives the exit code.
    pub fn run(command: impl FnOnce(&mut Self) -> Result<(), Stop>) -> ExitCode {
        let mut session = match built_in::library().and_then(Generator::new) {
            Ok(generator) => Self {
                loader: generator.loader(),
                generator: generator.with_progress(terminal::status),
                shown: Vec::new(),
            },
            Err(Failure(errors)) => {
                anstream::eprint!("{}", Diagnostic::render_all(&errors, &Sources::new(), true));
                return ExitCode::FAILURE;
            }
        };
        let (code, messages) = match command(&mut session) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Stop::Failed(messages)) => (1, messages),
            Err(Stop::Usage(error)) => (2, vec![*error]),
        };
        session.show(&messages);
        ExitCode::from(code)
    }

    /// Forgets the files that were read and the messages about them, since they have changed.
    #[cfg(feature = "sim")]
    pub fn forget(&mut self) {
        self.loader = self.generator.loader();
        self.shown.clear();
    }

    /// Prints messages on stderr. Firmwares on one board share its messages, which show once.
    pub fn show(&mut self, messages: &[Diagnostic]) {
        for message in messages {
            if !self.shown.contains(message) {
                eprintln!("{}\n", message.render(&self.loader.sources, true));
                self.shown.push(message.clone());
            }
        }
    }

    /// Shows the messages, and gives the value unless one was an error.
    pub fn accept<T>(&mut self, checked: Checked<T>) -> Result<T, Stop> {
        self.show(&checked.diagnostics);
        checked.value.ok_or(Stop::SHOWN)
    }

    /// The project that the current folder is in, if any.
    pub fn project(&mut self) -> Result<Option<Project>, Stop> {
        let Some(file) = project_file() else {
            return Ok(None);
        };
        let Checked { value, diagnostics } = self.loader.project(&file);
        let Some(project) = value else {
            return Err(diagnostics.into());
        };
        self.show(&diagnostics);
        Ok(Some(project))
    }

    /// Checks a request, and shows its warnings.
    pub fn resolve(&mut self, request: &Request) -> Result<Target, Stop> {
        let target = self.generator.resolve(&mut self.loader, request)?;
        self.show(&target.warnings);
        Ok(target)
    }

    /// Builds a firmware in memory, and shows its warnings.
    #[cfg_attr(
        not(feature = "sim"),
        allow(dead_code, reason = "only commands of the bench need no files")
    )]
    pub fn build(&mut self, request: &Request) -> Result<Firmware, Stop> {
        let target = self.resolve(request)?;
        let firmware = self.generator.build(&target)?;
        self.show(&firmware.warnings);
        Ok(firmware)
    }
}

/// The `boards.toml` in the current folder or the nearest above it, as a relative path.
pub(crate) fn project_file() -> Option<PathBuf> {
    let depth = env::current_dir().ok()?.ancestors().count();
    let folders = (0..depth).map(|up| PathBuf::from_iter(vec![Path::new(".."); up]));
    folders
        .map(|folder| folder.join(PROJECT_FILE))
        .find(|file| file.is_file())
}
