//! The cycles that the displays' hot paths take.

use std::time::Duration;

use boardsmith_dsl::ChipPin;

use super::exercise::{exercise, mark, timed};

#[track_caller]
fn assert_within(work: &str, cycles: u64, least: u64, budget: u64) {
    println!("{work}: {cycles} cycles");
    assert!(
        (least..=budget).contains(&cycles),
        "{work} took {cycles} cycles, and has a budget of {budget}"
    );
}

#[test]
fn sixty_four_pixels_take_hardly_more_than_the_wire_does() {
    let bench = exercise("nano_matrix", |_| {
        "pass(board, 2); time(|| board.matrix.show());".into()
    });
    assert_within("64 pixels", timed(&bench), 30_720, 30_800);
}

#[test]
fn the_multiplex_interrupt_is_short_and_often() {
    let bench = exercise("ping_pong", |_| {
        "cards::dots(&mut board.matrix, 12, 10, cards::BLINKING_ROUND); mark();".into()
    });
    mark(&bench);
    bench.restart_measurements();
    bench.run(Duration::from_secs(1)).unwrap();
    let interrupt = bench.measurements().interrupt("TIMER1_COMPA").unwrap();
    assert_within("the longest multiplex step", interrupt.longest, 1, 72);
    assert!(
        interrupt.calls >= 80 * 12,
        "{} steps a second",
        interrupt.calls
    );
}

#[test]
fn a_panel_is_cleared_and_lettered_at_the_speed_of_its_bus() {
    let body = "
        mark();
        time(|| {
            board.screen.begin(Area { x: 3, y: 5, width: 60, height: 8 });
            for row in 0..8 {
                for character in *b\"Boardsmith\" {
                    board.screen.bits(boardsmith_kit::view::glyph_row(character, row), 6, Rgb(0xFFF), Rgb(0x124));
                }
            }
            board.screen.end();
        });
        time(|| board.screen.fill(Area { x: 7, y: 9, width: 20, height: 20 }, Rgb(0xF80)));";
    let bench = exercise("uno_tft", |_| body.into());
    let dc = bench.probe(ChipPin::new('D', 7));
    mark(&bench);
    // The clear is the three commands before the last, which switches the display on.
    let commands: Vec<_> = dc
        .take_edges()
        .into_iter()
        .filter(|&(_, rose)| !rose)
        .map(|(cycle, _)| cycle)
        .collect();
    let [.., columns, _, _, on] = commands[..] else {
        panic!("{commands:?}")
    };
    assert_within("the clear at start-up", on - columns, 1_555_200, 1_560_000);
    assert_within("ten characters", timed(&bench), 12_960, 18_500);
    assert_within("a square of 20 pixels", timed(&bench), 10_800, 11_500);
}

#[test]
fn a_whole_lcd_screen_costs_little_and_shows_soon() {
    let board =
        "board lcd : arduino_mega { lcd: hd44780 { rs = D12, enable = D11, data = [D5..D2] } }";
    let body = "
        pass(board, 1); mark();
        pass(board, 4); mark();
        for y in 0..2 { for x in 0..16 { board.lcd.put(x, y, core::hint::black_box(b'A' + x + y)); } }
        pass(board, 4); mark();";
    let bench = exercise(board, |_| body.into());
    let awake = || {
        bench.restart_measurements();
        mark(&bench);
        bench.measurements().awake
    };
    mark(&bench);
    let (idle, busy) = (awake(), awake());
    assert_eq!(
        bench.display("lcd").unwrap().text(),
        "ABCDEFGHIJKLMNOP\nBCDEFGHIJKLMNOPQ"
    );
    assert_within("16x2 characters", busy - idle, 1, 5_500);
}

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
        assert_within(
            "2,000 ticks",
            end - start,
            due - due / 1_000,
            due + due / 1_000 + frame,
        );
    }
}
