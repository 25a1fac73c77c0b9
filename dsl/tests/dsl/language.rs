//! The board language means what its page says.

use std::time::Duration;

use boardsmith_dsl::{
    Bootloader, ChipPin, Config, Hertz, Kind, Look, Milliamps, PartId, Pin, Size,
};

use crate::invariants::meaning;
use crate::samples::{codes, config, loader, sound};

fn pins(base: &str, entries: &str) -> Vec<String> {
    let board = sound(&format!("board b : {base} {{ {entries} }}"));
    board
        .ledger
        .connections(board.parts.last().unwrap().id)
        .map(|claim| board.pin_name(claim.pin))
        .collect()
}

#[test]
fn the_boards_that_ship_raise_no_message() {
    let mut loader = loader();
    assert!(loader.board_names().len() >= 5);
    for name in loader.board_names() {
        assert_eq!(loader.board(&name, None).diagnostics, [], "{name}");
    }
}

#[test]
fn columns_of_sensors_become_rows_of_cells() {
    let board = loader().board("mega_table", None).value.unwrap();
    let Config::LightGrid(field) = &board.part_named("field").unwrap().config else {
        panic!()
    };
    assert_eq!(
        (field.size, field.settle),
        (Size::new(5, 5), Duration::from_micros(150))
    );
    assert_eq!(
        field.cells[1][3],
        Pin::Expander {
            part: PartId(3),
            index: 1
        }
    );
}

#[test]
fn all_spellings_of_a_pin_are_one_pin() {
    for (base, spellings, printed) in [
        ("arduino_uno", "D7 d7 7 D07 007 PD7 pd7 \"D7\"", "D7"),
        ("arduino_uno", "A4 a04 18 D18 PC4 ADC4 SDA", "A4"),
        ("arduino_nano", "A6 ADC6 adc6", "A6"),
        ("arduino_mega", "A8 62 PK0 ADC8", "A8"),
        ("arduino_mega", "D51 MOSI PB2", "D51"),
        ("arduino_mega", "D13 LED_BUILTIN PB7", "D13"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(
                pins(base, &format!("x: other {{ pins = [{spelling}] }}")),
                [printed],
                "{spelling}"
            );
        }
    }
}

#[test]
fn ranges_include_both_ends_and_may_run_downwards() {
    let listed = |list| {
        pins(
            "arduino_mega",
            &format!(
                "m: hc4051 {{ common = A0, select = [D2..D4] }}, x: other {{ pins = [{list}] }}"
            ),
        )
        .join(" ")
    };
    assert_eq!(
        listed("D22..D24, 9..7, D30 .. 31"),
        "D22 D23 D24 D9 D8 D7 D30 D31"
    );
    assert_eq!(
        listed("M.y2..Y0, m.Y6..m.Y7, PA0..PA0"),
        "m.Y2 m.Y1 m.Y0 m.Y6 m.Y7 D22"
    );
}

#[test]
fn amounts_are_exact_in_any_unit() {
    let board = sound("board b : atmega328p { clock = 14.7456 mhz, supply = 1.5A }");
    assert_eq!(
        (board.clock, board.supply),
        (Hertz(14_745_600), Some(Milliamps(1500)))
    );
    for time in [
        "1500us",
        "1500 \u{B5}s",
        "1500\u{3BC}s",
        "1.5ms",
        "0.0015 S",
        "1_500US",
    ] {
        let Config::Button(button) =
            config(&format!("b: button {{ pin = D2, debounce = {time} }}"))
        else {
            panic!()
        };
        assert_eq!(button.debounce, Duration::from_micros(1500), "{time}");
    }
    assert_eq!(codes("arduino_uno", "supply = 1.500mA"), ["value"]);
}

#[test]
fn a_percentage_is_a_share_of_the_parts_own_scale() {
    for (written, level) in [
        ("40%", 102),
        ("100 %", 255),
        ("0.1%", 1),
        ("0%", 0),
        ("0x10", 16),
    ] {
        let Config::Ws2812(panel) = config(&format!(
            "w: ws2812 {{ data = D2, size = 8x8, brightness = {written} }}"
        )) else {
            panic!()
        };
        assert_eq!(panel.brightness, level, "{written}");
    }
    let Config::Max7219(chain) =
        config("m: max7219 { data = D2, clock = D3, select = D4, brightness = 40% }")
    else {
        panic!()
    };
    assert_eq!(chain.brightness, 6);
}

#[test]
fn a_board_changes_replaces_and_removes_what_it_inherits() {
    let parent = "board parent : arduino_nano { supply = 1A, a: led { pin = D2, color = red }, b: led { pin = D3, color = red }, c: led { pin = D4 } }";
    let child = "board child : Parent { bootloader = old, d: led { pin = D4 }, A { pin = D5 }, b: button { pin = D3 }, remove c }";
    let flat = "board flat : arduino_nano { supply = 1A, bootloader = old, a: led { pin = D5, color = red }, b: button { pin = D3 }, d: led { pin = D4 } }";
    assert_eq!(
        meaning(&sound(&format!("{parent}\n{child}"))),
        meaning(&sound(flat))
    );
}

#[test]
fn toml_and_the_board_language_give_one_board() {
    let toml = r#"
        [board.b]
        base = "nano_matrix"
        remove = ["game_over"]
        parts.matrix = { brightness = "5%", size = [4, 6] }
        parts.zoo = { kind = "hc4051", common = "A0", select = ["D8..D9", 10] }
        parts.oled = { kind = "ssd1306", address = 0x3D, rotation = 180 }
        [board.b.parts.knob]
        kind = "pot"
        pin = "zoo.Y3"
        reverse = true"#;
    let text = "board b : nano_matrix {
        remove game_over
        matrix { brightness = 5%, size = 4x6 }
        zoo: hc4051 { common = A0, select = [D8..D10] }
        oled: ssd1306 { address = 0x3D, rotation = 180 }
        knob: pot { pin = zoo.Y3, reverse = true }
    }";
    let read = |name, text| meaning(&loader().text(name, text).value.unwrap()[0]);
    assert_eq!(read("b.toml", toml), read("b.board", text));
}

#[test]
fn any_name_gets_an_identifier_of_its_own() {
    let names = [
        "type", "loop", "grün", "gruen", "Self", "2nd", "a-b", "a_b", "ab", "_", "灯", "光",
        "board", "remove",
    ];
    let parts: Vec<String> = names
        .iter()
        .map(|name| format!("{name}: other {{}}"))
        .collect();
    let board = sound(&format!("board b : arduino_uno {{ {} }}", parts.join("\n")));
    let idents: Vec<_> = board.parts.iter().map(|part| part.ident.as_str()).collect();
    assert_eq!(
        idents.join(" "),
        "part_type part_loop gruen gruen_2 part_self part_2nd a_b a_b_2 ab_3 part part_2 part_3 board remove"
    );
}

#[test]
fn flash_is_what_the_bootloader_leaves() {
    let flash =
        |base: &str, settings: &str| sound(&format!("board b : {base} {{ {settings} }}")).flash();
    assert_eq!(flash("arduino_uno", ""), 32_256);
    assert_eq!(flash("arduino_nano", "bootloader = old"), 30_720);
    assert_eq!(flash("arduino_nano", "bootloader = none"), 32_768);
    assert_eq!(flash("atmega8", "clock = 8MHz"), 8_192);
    assert_eq!(flash("atmega8", "clock = 8MHz, bootloader = old"), 7_168);
    assert_eq!(
        sound("board b : atmega8 { clock = 8MHz }").bootloader,
        Bootloader::None
    );
}

#[test]
fn connections_name_terminals_and_include_bus_pins() {
    let wires = |part: &str| {
        let board = sound(&format!("board b : arduino_uno {{ x: {part} }}"));
        let wires: Vec<_> = board
            .ledger
            .claims()
            .iter()
            .map(|claim| format!("{}={}", claim.terminal, board.pin_name(claim.pin)))
            .collect();
        wires.join(" ")
    };
    assert_eq!(
        wires("st7789 { dc = D7, size = 240x240 }"),
        "SDA=D11 SCL=D13 DC=D7"
    );
    assert_eq!(wires("hd44780 { backpack = 0x27 }"), "SDA=A4 SCL=A5");
    assert_eq!(
        wires("hd44780 { rs = 8, enable = 9, data = [5..2] }"),
        "RS=D8 E=D9 D4=D5 D5=D4 D6=D3 D7=D2"
    );
    assert_eq!(
        wires("keypad { rows = [2, 3], columns = [4] }"),
        "R1=D2 R2=D3 C1=D4"
    );
    assert_eq!(wires("led { pin = 2, active = low }"), "C=D2");
}

#[test]
fn each_kinds_example_is_sound_and_wires_only_declared_terminals() {
    for kind in Kind::all() {
        let base = if kind.look == Look::Page {
            "browser"
        } else {
            "arduino_uno"
        };
        let part = format!("x: {} {{ {} }}", kind.name, kind.example);
        assert_eq!(codes(base, &part), [""; 0], "{part}");
        let board = sound(&format!("board b : {base} {{ {part} }}"));
        for claim in board.ledger.claims() {
            assert_eq!(
                kind.terminal(&claim.terminal).unwrap().0.key,
                claim.key,
                "{part}"
            );
            assert!(
                kind.wokwi
                    .iter()
                    .all(|wokwi| wokwi.terminal(&wokwi.pin(&claim.terminal)) == claim.terminal)
            );
            if let Look::Chip(legs) = kind.look {
                assert!(legs.contains(&claim.terminal.as_str()), "{part}");
            }
        }
    }
    assert_eq!(Kind::named("hc4067").unwrap().wokwi[0].pin("Y12"), "I12");
}

#[test]
fn a_panel_gets_the_usual_offset_of_its_size() {
    for (part, offset) in [
        ("st7789 { size = 135x240", (52, 40)),
        ("st7789 { size = 240x240", (0, 0)),
        ("st7735 { size = 80x160", (24, 0)),
        ("st7735 { size = 128x160, offset = [2, 1]", (2, 1)),
    ] {
        let Config::Tft(panel) = config(&format!("x: {part}, dc = D7 }}")) else {
            panic!()
        };
        assert_eq!(
            (panel.offset, panel.spi.data, panel.spi.hardware),
            (offset, ChipPin::new('B', 2), true)
        );
    }
}

#[test]
fn a_keypad_has_a_telephones_labels_unless_told_otherwise() {
    let find = |keys: &str, label| {
        let Config::Keypad(pad) = config(&format!(
            "p: keypad {{ rows = [2..5], columns = [6..8], {keys} }}"
        )) else {
            panic!()
        };
        pad.find(label)
    };
    assert_eq!((find("", "#"), find("", "A")), (Some((3, 2)), None));
    assert_eq!(
        find(r#"keys = [a, b, c, d, e, f, g, h, i, j, "\"", l]"#, "\""),
        Some((3, 1))
    );
}
