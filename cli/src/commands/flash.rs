//! `boardsmith flash`

use boardsmith_dsl::{Board, Chip, Diagnostic};

use super::build::{Built, deliver};
use crate::selection::Selection;
use crate::session::{Session, Stop};
use crate::terminal;
use crate::upload::{Fuses, Route, Upload, port};

/// Build a firmware and write it to the board, with avrdude
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The board's serial port [default: the one that looks like an Arduino]
    #[arg(long)]
    port: Option<String>,
    /// Also write the fuses that select the board's clock; this needs a programmer
    #[arg(long)]
    fuses: bool,
    /// Print the avrdude command, and do not run it
    #[arg(long)]
    dry_run: bool,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<(), Stop> {
    let mut selection = args.selection.clone();
    if selection.target.is_none() && selection.board.is_none() {
        // Unlike `build`, this never means the whole project.
        selection.target = Some(selection.request(session)?.name);
    }
    let (built, outcome) = deliver(&selection, None, session)?;
    outcome?;
    let Some(Built { firmware, folder }) = built.first() else {
        return Err(Stop::SHOWN);
    };
    let (board, image) = (&firmware.target.board, folder.join(firmware.main_file()));
    let chip = board.chip().ok_or_else(|| {
        Diagnostic::error(format!(
            "`{}` is a web page, so there is nothing to flash",
            board.name
        ))
        .help(format!("open {} in a browser", image.display()))
    })?;
    let route = Route::of(board);
    let fuses = fuses(args.fuses, board, chip, &route, session)?;
    let port = match args.port {
        None if route.needs_port => Some(found_port(args.dry_run, session)?),
        given => given,
    };
    let upload = Upload {
        board,
        chip,
        route,
        port,
        fuses,
        hex: &image,
    };
    if args.dry_run {
        terminal::print_line(upload.command_line());
        return Ok(());
    }
    terminal::status("Running", &upload.command_line());
    upload.run()?;
    terminal::status(
        "Flashed",
        &format!(
            "`{}` on the {}",
            firmware.target.game.name,
            board.base.title()
        ),
    );
    Ok(())
}

fn fuses(
    asked: bool,
    board: &Board,
    chip: &Chip,
    route: &Route,
    session: &mut Session,
) -> Result<Option<Fuses>, Stop> {
    let fuses = Fuses::of(board, chip);
    match (asked, route.is_bootloader) {
        (true, true) => Err(Diagnostic::error("a bootloader cannot write fuses")
            .help("leave out `--fuses`: a chip with a bootloader has its fuses set already")
            .help("or use a programmer, and name it in the board file, as in `programmer = usbasp`")
            .into()),
        (true, false) => Ok(Some(fuses)),
        (false, true) => Ok(None),
        (false, false) => {
            session.show(fuses.reminder(board, chip).as_slice());
            Ok(None)
        }
    }
}

/// A dry run needs no board, so it shows where the port would go.
fn found_port(dry_run: bool, session: &mut Session) -> Result<String, Stop> {
    port::find().or_else(|error| {
        if !dry_run {
            return Err(error.into());
        }
        session.show(&[Diagnostic::warning(format!(
            "{}, so the command says PORT",
            error.message
        ))]);
        Ok("PORT".into())
    })
}
