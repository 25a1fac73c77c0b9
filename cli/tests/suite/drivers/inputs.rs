//! Keys of every kind: none is lost, none counts twice, and none is slow.

use std::time::Duration;

use boardsmith_kit::Input;
use boardsmith_sim::{Bench, Hue};

use super::{MEGA_CROWDED, inputs, ms, restless, started};
use crate::rig::recipe;

/// The crowded Mega with a display, and with `left` and `right` on the part named.
fn crowded(left: &str, right: &str) -> Bench {
    let board = MEGA_CROWDED.replacen(
        "    outer:",
        "    leds: ws2812 { data = D33, size = 8x8 }\n    outer:",
        1,
    );
    let recipe = restless(&board)
        .bind("left", left)
        .bind("right", right)
        .bind("x", "near")
        .bind("y", "far");
    started(&recipe.bind("back", "one").bind("confirm", "two"))
}

/// Holds up the main loop for over 200 ms at a time.
fn stall(bench: &Bench) {
    bench.button("one").unwrap().press().unwrap();
    bench.run(ms(600)).unwrap();
    let thoughts: Vec<_> = bench
        .take_trace()
        .into_iter()
        .filter(|it| (it.kind, it.value) == Input::Think.encode())
        .collect();
    assert!(thoughts[1].cycle - thoughts[0].cycle > bench.cycles_in(ms(200)));
}

/// Presses a key seven times for 30 ms, with as long between.
fn hammer(bench: &Bench, part: &str, key: u8) -> Vec<Input> {
    let keys = bench.keys(part).unwrap();
    for down in [true, false].repeat(7) {
        keys.set(key, down);
        bench.run(ms(if down { 30 } else { 41 })).unwrap();
    }
    bench.run(ms(500)).unwrap();
    inputs(bench)
}

#[test]
fn short_presses_behind_expanders_wait_for_a_blocked_main_loop() {
    let bench = crowded("three", "four");
    stall(&bench);
    assert_eq!(hammer(&bench, "two", 0), [Input::Confirm; 7]);
    assert_eq!(hammer(&bench, "three", 0), [Input::Left; 7]);
    assert_eq!(hammer(&bench, "four", 0), [Input::Right; 7]);
}

#[test]
fn a_keypad_and_a_joystick_wait_for_a_blocked_main_loop() {
    let bench = crowded("pad.7", "stick.down");
    stall(&bench);
    assert_eq!(hammer(&bench, "pad", 6), [Input::Left; 7]);
    assert_eq!(hammer(&bench, "stick", 3), [Input::Right; 7]);
}

#[test]
fn no_detent_is_lost_to_a_blocked_main_loop_or_to_frames() {
    for hindrance in ["one", "two"] {
        let bench = crowded("dial.left", "dial.right");
        bench.button(hindrance).unwrap().press().unwrap();
        bench.run(ms(300)).unwrap();
        inputs(&bench);
        for (detents, input) in [(25, Input::Right), (-18, Input::Left)] {
            bench.encoder("dial").unwrap().step(detents).unwrap();
            bench.run(ms(500)).unwrap();
            assert_eq!(inputs(&bench), vec![input; detents.unsigned_abs() as usize]);
        }
    }
}

#[test]
fn a_dial_that_clicks_each_half_cycle_counts_every_click() {
    let board = "board example : arduino_uno {
        leds: ws2812 { data = D6, size = 8x8 }
        dial: encoder { a = D2, b = D3, press = D4, cycle = half }
    }";
    let bench = started(&recipe(board, "connect_four"));
    for (detents, input) in [(5, Input::Right), (-3, Input::Left), (1, Input::Right)] {
        bench.encoder("dial").unwrap().step(detents).unwrap();
        assert_eq!(inputs(&bench), vec![input; detents.unsigned_abs() as usize]);
    }
}

#[test]
fn a_key_that_is_held_at_power_on_is_no_press() {
    let bench = recipe("nano_matrix", "connect_four").bench();
    let key = bench.button("human_first").unwrap();
    key.hold();
    bench.run(ms(300)).unwrap();
    key.release();
    bench.run(ms(100)).unwrap();
    assert_eq!(inputs(&bench), []);
    key.press().unwrap();
    assert_eq!(inputs(&bench), [Input::Shortcut(0)]);
}

#[test]
fn a_contact_that_bounces_for_15_ms_counts_once() {
    let bench = started(&recipe("nano_matrix", "connect_four"));
    let keys = bench.keys("right").unwrap();
    keys.set_bounce(ms(15));
    (0..20).for_each(|_| keys.tap(0).unwrap());
    assert_eq!(inputs(&bench), [Input::Right; 20]);
}

/// The longest time from a key's first edge to the new cursor, at many phases of the clock.
fn slowest_press(bounce: Duration) -> Duration {
    let bench = started(&recipe("nano_matrix", "connect_four"));
    bench.button("human_first").unwrap().press().unwrap();
    let (right, matrix) = (
        bench.keys("right").unwrap(),
        bench.display("matrix").unwrap(),
    );
    right.set_bounce(bounce);
    let press = |count: usize| {
        bench.run_cycles(1_000_000 + 437 * count as u64).unwrap();
        right.set(0, true);
        let pressed = bench.time();
        assert!(
            bench
                .run_until(ms(30), || matrix.hue(count % 8, 0) == Hue::Blue)
                .unwrap()
        );
        let delay = bench.time() - pressed;
        bench.run(ms(40)).unwrap();
        right.set(0, false);
        delay
    };
    (1..40).map(press).max().unwrap()
}

#[test]
fn a_press_shows_on_the_leds_within_4_ms_of_the_contact_settling() {
    for bounce in [ms(0), ms(3)] {
        let delay = slowest_press(bounce);
        assert!(
            delay <= bounce + ms(4),
            "{delay:?} with a bounce of {bounce:?}"
        );
    }
}
