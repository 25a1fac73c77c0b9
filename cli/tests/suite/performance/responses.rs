//! How long a player waits: for the cursor, and for the computer's move.

use std::time::Duration;

use super::figure::Figure;
use crate::player::ms;
use crate::{battleship, connect_four, ultimate};

pub fn all() -> Vec<Figure> {
    let cursor = |work, bounce| {
        Figure::time(work, press_to_cursor(bounce))
            .peer(305_000)
            .must(10_000)
            .aim(5_000)
    };
    vec![
        cursor(
            "press to new cursor, `nano_matrix`, clean contact",
            Duration::ZERO,
        ),
        cursor("the same, with a contact that bounces for 3 ms", ms(3)),
        Figure::time(
            "`ultimate`, slowest `hard` move",
            ultimate::slowest_hard_move(),
        )
        .peer(10_000_000)
        .must(20_000)
        .aim(5_000),
        Figure::time(
            "`ultimate`, slowest `expert` move",
            ultimate::slowest_expert_move(),
        )
        .must(500_000),
        Figure::time(
            "`connect_four`, slowest `strong` move",
            connect_four::slowest_strong_move(),
        )
        .must(1_000_000),
        Figure::time(
            "`battleship`, slowest `strong` shot",
            battleship::slowest_strong_shot(),
        )
        .must(250_000),
    ]
}

/// The longest time from a contact's first touch until the pixels have latched the new cursor.
fn press_to_cursor(bounce: Duration) -> Duration {
    const PRESSES: usize = 400;
    let player = connect_four::started("strong", "human_first");
    let (bench, right) = (&player.bench, player.bench.button("right").unwrap());
    right.set_bounce(bounce);
    let mut phases = fastrand::Rng::with_seed(1);
    let press = |count: usize| {
        let start = bench.time();
        right.hold();
        while connect_four::cursor(&player) != Some(count % 8) {
            assert!(bench.time() - start < ms(100), "a press was lost");
            bench.run(Duration::from_micros(10)).unwrap();
        }
        let time = bench.time() - start;
        player.wait(ms(30));
        right.release();
        player.wait(Duration::from_micros(phases.u64(30_000..40_000)));
        time
    };
    (1..=PRESSES).map(press).max().unwrap()
}
