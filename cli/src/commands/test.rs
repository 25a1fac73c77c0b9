//! `boardsmith test`

use std::path::PathBuf;

use boardsmith_dsl::Diagnostic;

use super::build::{Built, deliver};
use crate::scripts;
use crate::selection::Selection;
use crate::session::{Session, Stop};
use crate::terminal::{counted, status};

/// Play a firmware on the bench: its generated harness, your own tests and its .play scripts
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Where to write the firmware [default: generated/out/NAME in a project, else nowhere]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Arguments for the test programs, such as a filter or --nocapture
    #[arg(last = true, value_name = "ARGS")]
    passed_on: Vec<String>,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<(), Stop> {
    let is_loose = args.selection.board.is_some() || !args.selection.changes.is_empty();
    let scratch = (is_loose && args.out.is_none())
        .then(tempfile::tempdir)
        .transpose();
    let scratch = scratch
        .map_err(|error| Diagnostic::error(format!("cannot make a temporary folder: {error}")))?;
    let out = args
        .out
        .as_deref()
        .or(scratch.as_ref().map(|folder| folder.path()));

    let (built, outcome) = deliver(&args.selection, out, session)?;
    let mut failed = Vec::new();
    for built in &built {
        if let Err(stop) = test(built, &args.passed_on, session) {
            let Stop::Failed(messages) = stop else {
                return Err(stop);
            };
            session.show(&messages);
            failed.push(built.firmware.report.name.as_str());
        }
    }
    if !failed.is_empty() {
        return Err(
            Diagnostic::error(format!("tests failed for `{}`", failed.join("`, `"))).into(),
        );
    }
    outcome.inspect(|()| status("Passed", &counted(built.len(), "firmware")))
}

fn test(
    Built { firmware, folder }: &Built,
    passed_on: &[String],
    session: &mut Session,
) -> Result<(), Stop> {
    let mut passed = session.generator.test(firmware, folder, |program| {
        status("Testing", &firmware.report.name);
        Ok(program.args(passed_on).status()?.success())
    })?;
    for file in firmware.target.request.scripts() {
        status(
            "Playing",
            &file
                .strip_prefix(".")
                .unwrap_or(&file)
                .display()
                .to_string(),
        );
        let script = scripts::read(
            &file,
            &firmware.target.board,
            &scripts::controls(&firmware.target),
            session,
        );
        if let Err(Stop::Failed(messages)) =
            script.and_then(|script| scripts::run(&script, &scripts::bench(firmware)?))
        {
            session.show(&messages);
            passed = false;
        }
    }
    if passed { Ok(()) } else { Err(Stop::SHOWN) }
}
