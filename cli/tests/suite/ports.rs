//! Every game plays to its end on every hardware board.

use crate::sandbox::Sandbox;

fn passes_its_harness(board: &str, game: &str) {
    let run = Sandbox::new()
        .run(&format!(
            "test --board {board} --game {game} -- --nocapture"
        ))
        .exits(0);
    assert!(run.stdout.contains("stack: "), "{}", run.stdout);
    assert!(
        game == "selftest" || run.stdout.contains("game 2: "),
        "{}",
        run.stdout
    );
    assert!(!run.stderr.contains("the compiler warns"), "{}", run.stderr);
    if game == "battleship" {
        assert!(
            run.stdout.contains(": Won") && run.stdout.contains(": Lost"),
            "{}",
            run.stdout
        );
    }
}

macro_rules! matrix {
    ($($board:ident)+: $games:tt) => { $(matrix!(@board $board $games);)+ };
    (@board $board:ident [$($game:ident)+]) => {
        mod $board {$(
            #[test]
            fn $game() {
                super::passes_its_harness(stringify!($board), stringify!($game));
            }
        )+}
    };
}

matrix!(nano_matrix ping_pong uno_tft mega_table: [connect_four memo ultimate solo_memory battleship snake selftest]);
