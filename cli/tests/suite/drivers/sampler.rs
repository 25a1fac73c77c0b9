//! The steadiness of what the ADC's interrupt reads.

use boardsmith_kit::Input;

use super::{inputs, ms, restless, started};

#[test]
fn a_knob_on_a_border_does_not_flicker() {
    let bench = started(&restless("ping_pong"));
    let knob = bench.knob("x").unwrap();
    knob.turn(0.25).unwrap();
    inputs(&bench);
    for step in 0..40 {
        knob.set(0.4 + if step % 2 == 0 { 0.004 } else { -0.004 });
        bench.run(ms(25)).unwrap();
    }
    assert_eq!(inputs(&bench), []);
    knob.turn(0.42).unwrap();
    assert_eq!(inputs(&bench), [Input::Column(2)]);
}

#[test]
fn a_knob_reaches_every_cell_in_both_directions() {
    let bench = started(&restless("uno_tft"));
    let knob = bench.knob("scan").unwrap();
    knob.turn(0.0).unwrap();
    inputs(&bench);
    for cell in (1..25).chain((0..24).rev()) {
        knob.set((f64::from(cell) + 0.5) / 25.0);
        bench.run(ms(80)).unwrap();
        assert_eq!(inputs(&bench), [Input::Scan(cell)]);
    }
}

#[test]
fn reversed_knobs_behind_a_multiplexer_point_the_way_they_are_turned() {
    let board = "board example : arduino_pro_mini {
        clock = 8MHz
        leds: max7219 { data = D11, clock = D13, select = D10 }
        mux: hc4067 { common = A7, select = [D5..D2], enable = D6 }
        x: pot { pin = mux.Y13, reverse = true, samples = 255 }
        y: pot { pin = mux.Y2, samples = 3, ground = D7 }
        confirm: button { pin = mux.Y8, pull = external }
    }";
    let bench = started(&restless(board));
    for (position, column, row) in [(1.0, 4, 4), (0.0, 0, 0), (0.7, 3, 3)] {
        bench.knob("x").unwrap().turn(position).unwrap();
        assert_eq!(inputs(&bench).last(), Some(&Input::Column(column)));
        bench.knob("y").unwrap().turn(position).unwrap();
        assert_eq!(inputs(&bench).last(), Some(&Input::Row(row)));
    }
    bench.button("confirm").unwrap().press().unwrap();
    assert_eq!(inputs(&bench), [Input::Confirm]);
}
