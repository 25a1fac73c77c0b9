//! Power-down, and the contact that ends it.

use boardsmith_kit::Input;
use boardsmith_sim::{Bench, Power};

use super::{inputs, ms, restless, started};

const PING_PONG: &str = "board example : ping_pong {
    sleep: button { pin = PD0 }
    lamp: led { pin = shifter.Q14 }
}";

fn assert_sleeps_and_wakes(bench: &Bench, contact: &str, power: Power) {
    let lamp = bench.lamp("lamp").unwrap();
    for _ in 0..3 {
        assert!(lamp.is_lit());
        bench.button("sleep").unwrap().press().unwrap();
        bench.run(ms(100)).unwrap();
        bench.take_trace();
        bench.run(ms(300)).unwrap();
        assert_eq!(
            (bench.power(), lamp.is_lit(), bench.take_trace().len()),
            (power, false, 0)
        );
        assert_eq!(
            bench.register("ADCSRA").unwrap() & 0x80,
            0,
            "the ADC is still on"
        );
        bench.button(contact).unwrap().press().unwrap();
        assert_eq!(inputs(bench), [Input::Wake]);
    }
}

#[test]
fn the_coin_ends_power_down_and_its_pin_grounds_the_knobs_again() {
    let bench = started(&restless(PING_PONG));
    assert_sleeps_and_wakes(&bench, "coin", Power::Down);
    bench.knob("x").unwrap().turn(0.05).unwrap();
    assert_eq!(inputs(&bench).last(), Some(&Input::Column(0)));
}

#[test]
fn standby_lasts_even_where_sleep_does_nothing() {
    let bench = started(&restless(PING_PONG));
    bench.ignore_sleep();
    assert_sleeps_and_wakes(&bench, "coin", Power::Running);
}

#[test]
fn a_key_can_both_choose_standby_and_end_it() {
    let board = "board example : arduino_mega {
        leds: ws2812 { data = D6, size = 8x8 }
        sleep: button { pin = D2 }
        same: wake { pin = D2 }
        other: wake { pin = D18 }
        confirm: button { pin = D7 }
        scan: pot { pin = A12, ground = D8 }
        lamp: led { pin = D9, active = low }
    }";
    let bench = started(&restless(board));
    assert_sleeps_and_wakes(&bench, "sleep", Power::Down);
    assert_sleeps_and_wakes(&bench, "other", Power::Down);
}
