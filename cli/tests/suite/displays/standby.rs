//! Displays are dark in standby and come back after it, and one that the game does not use stays dark.

use std::time::Duration;

use boardsmith_sim::{Bench, Power};

use crate::rig::recipe;

const DISPLAYS: [(&str, &str); 7] = [
    ("pixels", "ws2812 { data = D22, size = 12x10 }"),
    (
        "matrix",
        "led_matrix { rows = [shifter.Q0..Q9], columns = [D30..D41] }",
    ),
    (
        "modules",
        "max7219 { data = D51, clock = D52, select = D53, size = 16x16 }",
    ),
    (
        "panel",
        "st7735 { dc = D23, select = D24, reset = D25, backlight = D26, size = 128x160, level_shifter = true }",
    ),
    ("oled", "ssd1306 {}"),
    ("lcd", "hd44780 { rs = D8, enable = D9, data = [D4..D7] }"),
    ("backpack", "hd44780 { backpack = 0x27 }"),
];

fn is_lit(bench: &Bench, name: &str) -> bool {
    bench
        .display(name)
        .unwrap()
        .look(|picture| picture.pixels().iter().any(|pixel| pixel.is_lit()))
}

#[test]
fn only_the_games_display_is_lit_and_only_while_it_is_awake() {
    let parts: String = DISPLAYS
        .iter()
        .map(|(name, part)| format!("{name}: {part}\n"))
        .collect();
    let board = format!(
        "board crowded : arduino_mega {{
            shifter: hc595 {{ data = D27, clock = D28, latch = D29, chain = 2 }}
            coin: wake {{ pin = D2 }}
            right: button {{ pin = D10 }}
            confirm: button {{ pin = D11 }}
            {parts} }}"
    );
    for (used, _) in DISPLAYS {
        let bench = recipe(&board, "memo").bind("display", used).bench();
        let lit = || {
            DISPLAYS
                .map(|(name, _)| name)
                .into_iter()
                .filter(|name| is_lit(&bench, name))
                .collect::<Vec<_>>()
        };

        assert!(
            bench
                .run_until(Duration::from_secs(3), || bench.power() == Power::Down)
                .unwrap(),
            "{used}"
        );
        bench.run(Duration::from_millis(50)).unwrap();
        assert_eq!(lit(), [""; 0], "in standby, with {used}");

        bench.button("coin").unwrap().press().unwrap();
        bench.run(Duration::from_millis(1_000)).unwrap();
        assert_eq!(lit(), [used]);
    }
}
