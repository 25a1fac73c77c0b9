//! Watches graphic panels on the bench: how soon a move shows, that nothing flickers, and Solo Memory.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use boardsmith_sim::{Bench, Display, Picture, Rgb};

use crate::player::ms;
use crate::rig::recipe;

const CURSOR_TIME: Duration = Duration::from_millis(30);
const CARD_BACK: Rgb = Rgb::hex(0xBB2233);
const GOLD: Rgb = Rgb::hex(0xFFCC22);
const WON: Rgb = Rgb::hex(0x119944);

/// Runs for `time`, and gives the moment of the last change. No pixel may change twice.
fn watch(bench: &Bench, screen: &Display, time: Duration) -> Duration {
    let (start, first) = (bench.time(), screen.picture());
    let (mut latest, mut changed_at) = (first.clone(), None);
    while bench.time() - start < time {
        bench.run(ms(1)).unwrap();
        if screen.changes() != latest.changes() {
            let now = screen.picture();
            let mut courses = first.pixels().iter().zip(latest.pixels()).zip(now.pixels());
            let flickers =
                courses.position(|((first, latest), now)| first != latest && latest != now);
            assert_eq!(flickers, None, "a pixel changed twice");
            (latest, changed_at) = (now, Some(bench.time() - start));
        }
    }
    changed_at.expect("the picture changes")
}

fn count(picture: &Picture, color: Rgb) -> usize {
    picture
        .pixels()
        .iter()
        .filter(|&&pixel| pixel == color)
        .count()
}

#[test]
fn ultimate_follows_the_knob_within_30_ms_and_never_flickers() {
    let bench = recipe("uno_tft", "ultimate").bench();
    let (screen, knob) = (
        bench.display("screen").unwrap(),
        bench.knob("scan").unwrap(),
    );
    let (confirm, back) = (
        bench.button("confirm").unwrap(),
        bench.button("back").unwrap(),
    );
    let aim = |cell: u8| knob.set((f64::from(cell) + 0.5) / 81.0);
    aim(40);
    bench.run(ms(900)).unwrap();

    back.hold();
    assert!(watch(&bench, &screen, ms(60)) <= CURSOR_TIME);
    back.release();
    // Two players: the menu gives way to the field, and then the first move is made.
    for _ in 0..2 {
        confirm.hold();
        watch(&bench, &screen, ms(400));
        confirm.release();
        bench.run(ms(50)).unwrap();
    }
    for cell in 41..50 {
        aim(cell);
        let delay = watch(&bench, &screen, ms(61));
        assert!(delay <= CURSOR_TIME, "cell {cell} took {delay:?}");
    }
}

#[test]
fn a_key_moves_the_cursor_within_30_ms_on_the_largest_panel_and_on_an_oled() {
    let displays = [
        "ili9341 { dc = D7, select = D10, size = 240x320, rotation = 90, level_shifter = true }",
        "ssd1306 {}",
    ];
    for display in displays {
        let board = format!(
            "board b : arduino_uno {{ screen: {display}, right: button {{ pin = D2 }}, confirm: button {{ pin = D3 }} }}"
        );
        for (game, presses) in [("connect_four", 1), ("battleship", 0), ("solo_memory", 1)] {
            let recipe = recipe(&board, game);
            let bench = if game == "solo_memory" {
                recipe.set("size", "basic")
            } else {
                recipe
            }
            .bench();
            bench.run(ms(1500)).unwrap();
            for _ in 0..presses {
                bench.button("confirm").unwrap().press().unwrap();
                bench.run(ms(500)).unwrap();
            }
            bench.button("right").unwrap().hold();
            let delay = watch(&bench, &bench.display("screen").unwrap(), ms(100));
            assert!(delay <= CURSOR_TIME, "{game} on {display} took {delay:?}");
        }
    }
}

#[test]
fn solo_memory_is_won_on_the_uno_by_looking_at_the_cards() {
    let bench = recipe("uno_tft", "solo_memory")
        .set("size", "basic")
        .bench();
    let (screen, knob) = (
        bench.display("screen").unwrap(),
        bench.knob("scan").unwrap(),
    );
    bench.set_seed(7).unwrap();
    bench.run(ms(1000)).unwrap();
    let one_card = count(&screen.picture(), CARD_BACK) / 12;
    // A face is known by the colours that turning it brings.
    let turn = |card: u8| {
        knob.set((f64::from(card) + 0.5) / 12.0);
        bench.run(ms(60)).unwrap();
        let before = screen.picture();
        bench.button("confirm").unwrap().press().unwrap();
        let after = screen.picture();
        let changed = before
            .pixels()
            .iter()
            .zip(after.pixels())
            .filter(|(old, new)| **old == CARD_BACK && old != new);
        BTreeSet::from_iter(
            changed
                .map(|(_, new)| new.channels())
                .filter(|&new| new != GOLD.channels()),
        )
    };

    let mut places: HashMap<_, Vec<u8>> = HashMap::new();
    for first in (0..12).step_by(2) {
        let faces = [turn(first), turn(first + 1)];
        let turned = count(&screen.picture(), CARD_BACK);
        bench.run(ms(1050)).unwrap();
        if faces[0] != faces[1] {
            assert_eq!(
                count(&screen.picture(), CARD_BACK),
                turned + 2 * one_card,
                "a miss is turned back"
            );
            faces
                .into_iter()
                .zip(first..)
                .for_each(|(face, card)| places.entry(face).or_default().push(card));
        }
    }
    for pair in BTreeSet::from_iter(places.into_values()) {
        assert_eq!(turn(pair[0]), turn(pair[1]));
        bench.run(ms(1050)).unwrap();
    }
    bench.run(ms(4500)).unwrap();
    assert!(count(&screen.picture(), WON) > 3000, "the result is shown");
    bench.run(ms(900)).unwrap();
    assert_eq!(
        count(&screen.picture(), CARD_BACK),
        12 * one_card,
        "a new game has begun"
    );
}
