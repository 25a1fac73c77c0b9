//! The clock, beside a display that keeps interrupts off.

use std::time::Duration;

use super::exercise::{exercise, mark};

#[test]
fn the_clock_loses_no_time_while_pixels_are_redrawn_constantly() {
    let longest =
        "board longest : atmega2560 { clock = 8MHz\n matrix: ws2812 { data = PL0, size = 32x32 } }";
    let body = "
        pass(board, 5); mark();
        let mut ticks = 0u16;
        while ticks < 2_000 {
            board.matrix.show();
            while board.take_tick() { ticks += 1; }
        }
        mark();";
    // The last tick is seen only when the frame that it falls in has ended.
    for (board, frame) in [("nano_matrix", 36_000), (longest, 260_000)] {
        let bench = exercise(board, |_| body.into());
        let start = mark(&bench);
        let end = bench
            .run_until_trace(Duration::from_secs(30))
            .unwrap()
            .unwrap()
            .cycle;
        let due = bench.cycles_in(Duration::from_secs(20));
        let allowed = due - due / 1_000..=due + due / 1_000 + frame;
        assert!(
            allowed.contains(&(end - start)),
            "2,000 ticks took {} cycles",
            end - start
        );
    }
}
