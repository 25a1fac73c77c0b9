//! Gets an image onto a real chip, through avrdude.

mod failure;
mod fuses;
pub(crate) mod port;
mod route;

use std::ffi::OsString;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use boardsmith_dsl::{Board, Chip, Diagnostic};

pub(crate) use fuses::Fuses;
pub(crate) use route::Route;

/// One call of avrdude.
pub(crate) struct Upload<'a> {
    pub board: &'a Board,
    pub chip: &'a Chip,
    pub route: Route,
    pub port: Option<String>,
    pub fuses: Option<Fuses>,
    pub hex: &'a Path,
}

impl Upload<'_> {
    fn arguments(&self) -> Vec<OsString> {
        let mut words = vec![
            "-p".to_owned(),
            self.chip.avrdude.to_owned(),
            "-c".to_owned(),
            self.route.programmer.clone(),
        ];
        words.extend(
            self.port
                .iter()
                .flat_map(|port| ["-P".to_owned(), port.clone()]),
        );
        words.extend(
            self.route
                .baud
                .iter()
                .flat_map(|baud| ["-b".to_owned(), baud.to_string()]),
        );
        if self.route.is_bootloader {
            // A bootloader erases page by page, and the Mega's refuses to erase the whole chip.
            words.push("-D".to_owned());
        }
        let mut flash = OsString::from("flash:w:");
        flash.push(self.hex);
        flash.push(":i");
        // The fuses come last: a clock that they get wrong stops all further programming.
        let fuses = self
            .fuses
            .iter()
            .flat_map(Fuses::writes)
            .map(OsString::from);
        let writes = [flash]
            .into_iter()
            .chain(fuses)
            .flat_map(|write| ["-U".into(), write]);
        words
            .into_iter()
            .map(OsString::from)
            .chain(writes)
            .collect()
    }

    /// The call as it would be typed into a shell.
    pub fn command_line(&self) -> String {
        let words = self
            .arguments()
            .into_iter()
            .map(|word| quoted(&word.to_string_lossy()));
        ["avrdude".to_owned()]
            .into_iter()
            .chain(words)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Runs avrdude, whose output the user sees as it comes.
    pub fn run(&self) -> Result<(), Diagnostic> {
        let mut avrdude = Command::new("avrdude")
            .args(self.arguments())
            .stdin(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| failure::not_started(&error))?;
        let mut said = Vec::new();
        let mut chunk = [0; 256];
        while let Some(Ok(length @ 1..)) = avrdude
            .stderr
            .as_mut()
            .map(|stream| stream.read(&mut chunk))
        {
            // A closed terminal is no reason to stop half-way through an upload.
            let _ = std::io::stderr().write_all(&chunk[..length]);
            said.extend_from_slice(&chunk[..length]);
        }
        match avrdude.wait() {
            Ok(status) if status.success() => Ok(()),
            _ => Err(failure::explain(self, &String::from_utf8_lossy(&said))),
        }
    }
}

/// `word` such that a shell reads it as one word, and as text.
fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_ascii_alphanumeric() || "-_.:/=".contains(c) || cfg!(windows) && c == '\\';
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
