//! Every game plays to its end on every hardware board.

use crate::sandbox::{Run, Sandbox};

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

/// Only on this chip has a return address three bytes, which the compiler does not always heed.
#[test]
fn the_graphic_views_play_on_a_mega() {
    for display in [
        "ssd1306 {}",
        "st7735 { dc = D7, size = 128x160, level_shifter = true }",
    ] {
        let board =
            format!("board b : mega_table {{ remove lcd, remove hit_lamp, screen: {display} }}");
        Sandbox::new()
            .write("b.board", board)
            .run("test --board b.board --game snake")
            .exits(0);
    }
}

/// Ten columns at 125 Hz would make a frame of exactly eight beats of a busy clock handler.
#[test]
fn a_matrix_stays_even_beside_a_joystick_and_a_buzzer() {
    let board = "board b : arduino_mega {
        dots: led_matrix {
            rows = [D49, D22, D25, D23, D8, D39, D21], row_active = low
            columns = [A2, D5, D18, D28, D7, D45, A3, D32, D19, D15]
        }
        mux: hc4051 { common = A1, select = [D14, D12, D9] }
        stick: joystick { x = A15, y = mux.Y3, press = D36, reverse_y = true }
        beeper: buzzer { pin = D10 }
    }";
    let sandbox = Sandbox::new();
    let mut test = sandbox
        .write("b.board", board)
        .command("test --board b.board --game snake");
    Run::from(test.env("BOARDSMITH_SEED", "139").output().unwrap()).exits(0);
}
