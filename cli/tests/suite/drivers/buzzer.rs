//! Buzzers sound the right pitch from every kind of timer output, and from an interrupt.

use boardsmith_kit::NOTES_HZ;

use super::{NANO_ODD, SLOW_ATMEGA8, ms};
use crate::rig::recipe;

fn assert_play_the_scale(board: &str, buzzers: &[&str]) {
    let bench = recipe(board, "selftest").bench();
    bench.run(ms(1_600)).unwrap();
    for &name in buzzers {
        let buzzer = bench.buzzer(name).unwrap();
        let pitches: Vec<_> = buzzer.tones().iter().map(|tone| tone.hertz).collect();
        assert_eq!(pitches.len(), NOTES_HZ.len(), "{name}: {pitches:?}");
        for (pitch, wanted) in pitches.into_iter().zip(NOTES_HZ) {
            assert!(
                (pitch / f64::from(wanted) - 1.0).abs() < 0.02,
                "{name}: {pitch} for {wanted} Hz"
            );
        }
        assert_eq!(buzzer.hertz(), None);
    }
}

#[test]
fn outputs_a_b_and_c_of_narrow_and_wide_timers_play() {
    let board = "board example : arduino_mega {
        a: buzzer { pin = D6 }, b: buzzer { pin = D45 }, c: buzzer { pin = D3 }
        narrow_a: buzzer { pin = D10 }, narrow_b: buzzer { pin = D4 }
    }";
    assert_play_the_scale(board, &["a", "b", "c", "narrow_a", "narrow_b"]);
}

#[test]
fn a_timer_with_one_control_register_plays() {
    assert_play_the_scale(SLOW_ATMEGA8, &["beeper"]);
}

#[test]
fn a_pin_with_no_timer_output_plays() {
    assert_play_the_scale(NANO_ODD, &["loop"]);
    let board = "board example : atmega8 { clock = 8MHz, one: buzzer { pin = PC0 }, two: buzzer { pin = PC1 } }";
    assert_play_the_scale(board, &["one", "two"]);
}
