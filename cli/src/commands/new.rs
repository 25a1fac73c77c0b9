//! `boardsmith new`

use std::env;
use std::path::{Path, PathBuf};

use anstream::eprintln;
use boardsmith_dsl::Diagnostic;

use crate::selection::Selection;
use crate::session::{Session, Stop};
use crate::terminal;

const FIRST_BOARD: &str = "nano_matrix";
const FIRST_GAME: &str = "connect_four";

/// Make a project in DIR, or with `--game DIR` alone a game of your own
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The project's folder
    #[arg(value_name = "DIR", required_unless_present = "game")]
    folder: Option<PathBuf>,
    /// The board to start from [default: nano_matrix]
    #[arg(long, value_name = "FILE|NAME", requires = "folder")]
    board: Option<String>,
    /// The project's game [default: connect_four], or the folder for a new game
    #[arg(long, value_name = "NAME|DIR")]
    game: Option<String>,
}

pub(crate) fn run(args: Args, session: &mut Session) -> Result<(), Stop> {
    let Some(folder) = args.folder else {
        return game(Path::new(&args.game.unwrap_or_default()), session);
    };
    let selection = Selection {
        board: Some(args.board.unwrap_or_else(|| FIRST_BOARD.into())),
        game: Some(args.game.unwrap_or_else(|| FIRST_GAME.into())),
        ..Selection::default()
    };
    let request = selection.request(session)?;
    let target = session.resolve(&request)?;
    let program = env::current_exe().unwrap_or_else(|_| "boardsmith".into());
    session
        .generator
        .library()
        .new_project(&folder, &target, &session.loader.sources, &program)?;
    terminal::status(
        "Created",
        &format!(
            "{}: `{}` on `{}`",
            folder.display(),
            target.game.name,
            target.board.name
        ),
    );
    eprintln!(
        "\nIn that folder, the wiring is in boards/{}.board. Next:",
        target.board.name
    );
    eprintln!("  boardsmith play      try it in your browser");
    if target.board.chip().is_some() {
        eprintln!("  boardsmith diagram   see how to wire it");
        eprintln!("  boardsmith flash     write it to the board");
    }
    Ok(())
}

fn game(folder: &Path, session: &Session) -> Result<(), Stop> {
    if folder.as_os_str().is_empty() {
        return Err(Stop::usage(
            Diagnostic::error("`--game` needs a folder").help("write `--game my_game`"),
        ));
    }
    session.generator.library().new_game(folder)?;
    terminal::status("Created", &format!("a game in {}", folder.display()));
    eprintln!("\nIn that folder, the game is in src/lib.rs. Next:");
    eprintln!("  cargo test                                  run its test");
    eprintln!("  boardsmith play --board uno_tft --game .    play it on a board");
    Ok(())
}
