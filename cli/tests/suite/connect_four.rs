//! Connect Four's image on `nano_matrix`, through its buttons and LEDs.

use std::time::Duration;

use boardsmith_sim::Hue;

use crate::player::{Player, ms};
use crate::rig::recipe;

const EMPTY_RACK: &str = "........\n........\n........\n........\n........\n........\n........\n";

fn switch_on(level: &str, seed: u16) -> Player {
    Player::new(
        &recipe("nano_matrix", "connect_four")
            .set("level", level)
            .build(),
        seed,
    )
}

pub fn started(level: &str, key: &str) -> Player {
    let player = switch_on(level, 1);
    player.wait(ms(100));
    player.press(key);
    player
}

fn hue(player: &Player, x: usize, y: usize) -> Hue {
    player.bench.display("matrix").unwrap().hue(x, y)
}

pub fn cursor(player: &Player) -> Option<usize> {
    (0..8).find(|&x| hue(player, x, 0) == Hue::Blue)
}

/// The rows under the cursor's, with `G` for a green stone and `R` for a red one.
fn rack(player: &Player) -> String {
    let letter = |x, y| match hue(player, x, y) {
        Hue::Off => '.',
        Hue::Green => 'G',
        Hue::Red => 'R',
        other => panic!("{other:?} at {x},{y}"),
    };
    (1..8)
        .flat_map(|y| (0..8).map(move |x| letter(x, y)).chain(['\n']))
        .collect()
}

fn lamp_changes(player: &Player) -> u64 {
    player.bench.lamp("game_over").unwrap().changes()
}

/// Drops a stone in column `x`, and waits for the next turn or the end. Gives the time thought.
fn drop_at(player: &Player, x: usize) -> Duration {
    let (key, presses) = if x <= 4 {
        ("right", x)
    } else {
        ("left", 8 - x)
    };
    (0..presses).for_each(|_| player.press(key));
    assert_eq!(cursor(player), Some(x));
    let changes = lamp_changes(player);
    player.press("confirm");
    player.wait_until(ms(2000), || {
        cursor(player) == Some(0) || lamp_changes(player) > changes
    });
    player.think_time()
}

/// A game of two people after `moves`, which are columns from 1 to 8.
fn after(moves: &str) -> Player {
    let player = started("two_players", "human_first");
    for digit in moves.bytes() {
        drop_at(&player, usize::from(digit - b'1'));
    }
    player
}

#[test]
fn a_press_shows_within_20_ms_and_the_cursor_wraps() {
    let player = started("strong", "human_first");
    for (key, x) in [("left", 7), ("right", 0), ("right", 1)] {
        let button = player.bench.button(key).unwrap();
        button.hold();
        player.wait_until(ms(20), || cursor(&player) == Some(x));
        player.wait(ms(30));
        button.release();
        player.wait(ms(47));
    }
}

#[test]
fn a_held_key_acts_once() {
    let player = started("two_players", "human_first");
    player.hold("left", ms(1500));
    assert_eq!(cursor(&player), Some(7));
    player.hold("confirm", ms(1500));
    assert_eq!(rack(&player).replace(['.', '\n'], ""), "G");
    assert_eq!(hue(&player, 7, 7), Hue::Green);
}

#[test]
fn a_key_held_at_power_on_plays_nothing() {
    for key in ["confirm", "computer_first", "left"] {
        let player = switch_on("classic", 1);
        player.hold(key, ms(1000));
        assert_eq!(
            (cursor(&player), rack(&player).as_str()),
            (Some(0), EMPTY_RACK),
            "{key}"
        );
    }
}

#[test]
fn a_stone_is_seen_in_each_row_within_half_a_second() {
    let player = started("two_players", "human_first");
    player.bench.button("confirm").unwrap().hold();
    let start = player.bench.time();
    for y in 1..8 {
        player.wait_until(ms(100), || hue(&player, 0, y) == Hue::Green);
    }
    assert!(player.bench.time() - start <= ms(500));
}

#[test]
fn a_full_column_takes_no_stone_in_the_cursor_row() {
    let player = after("1111111");
    let full = rack(&player);
    player.press("confirm");
    player.wait(ms(500));
    assert_eq!((cursor(&player), rack(&player)), (Some(0), full));
    drop_at(&player, 1);
    assert_eq!(hue(&player, 1, 7), Hue::Red);
}

#[test]
fn the_four_blink_with_the_lamp_and_a_start_key_restarts() {
    let player = after("1212121");
    player.wait_until(ms(300), || hue(&player, 0, 7) == Hue::Off);
    assert!(rack(&player).ends_with("........\n.R......\n.R......\n.R......\n"));
    player.wait_until(ms(300), || hue(&player, 0, 4) == Hue::Green);
    player.wait(ms(500));
    assert!(lamp_changes(&player) >= 3);

    player.press("human_first");
    assert_eq!(
        (cursor(&player), rack(&player).as_str()),
        (Some(0), EMPTY_RACK)
    );
    assert!(!player.bench.lamp("game_over").unwrap().is_lit());
}

#[test]
fn a_full_rack_ends_in_a_draw() {
    let player = after(&"1324576831427586".repeat(4)[..56]);
    player.wait(ms(600));
    assert!(!rack(&player).contains('.') && cursor(&player).is_none());
    assert!(lamp_changes(&player) >= 3);
}

#[test]
fn a_random_stone_neither_floats_nor_overwrites() {
    let mut first_columns = Vec::new();
    for seed in 1..=4 {
        let player = switch_on("classic", seed);
        player.wait(ms(100));
        player.press("human_first");
        // With no stone of its own and no three to block, it plays at random.
        drop_at(&player, 3);
        assert_eq!(hue(&player, 3, 7), Hue::Green);
        let x = (0..8).find(|&x| hue(&player, x, if x == 3 { 6 } else { 7 }) == Hue::Red);
        first_columns.push(x.unwrap_or_else(|| panic!("a floating stone:\n{}", rack(&player))));
    }
    first_columns.dedup();
    assert!(first_columns.len() > 1);
}

/// A game that `strong` begins, at its end, and the longest time thought in it.
fn against_strong() -> (Player, Duration) {
    let player = started("strong", "computer_first");
    player.wait_until(ms(2000), || cursor(&player).is_some());
    let mut slowest = player.think_time();
    for x in [3, 4, 3, 4, 2, 5, 2, 5, 1, 6, 0, 7]
        .into_iter()
        .cycle()
        .take(28)
    {
        if cursor(&player).is_some() && hue(&player, x, 1) == Hue::Off {
            slowest = slowest.max(drop_at(&player, x));
        }
    }
    (player, slowest)
}

pub fn slowest_strong_move() -> Duration {
    against_strong().1
}

#[test]
fn strong_wins() {
    let (player, _) = against_strong();
    let reds = || rack(&player).matches('R').count();
    player.wait_until(ms(300), || player.bench.lamp("game_over").unwrap().is_lit());
    player.wait(ms(20));
    let lit = reds();
    player.wait_until(ms(300), || reds() + 4 <= lit);
}
