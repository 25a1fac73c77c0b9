//! Screenshots, and the names of colours.

use boardsmith_sim::{Bench, Hue, Image, Rgb};

use crate::rig::*;

#[test]
fn a_colour_has_its_name_at_any_brightness() {
    let colors = [
        (0x000000, Hue::Off),
        (0x010000, Hue::Red),
        (0xF02030, Hue::Red),
        (0x140800, Hue::Orange),
        (0x141400, Hue::Yellow),
        (0x33DD66, Hue::Green),
        (0x001414, Hue::Cyan),
        (0x3366FF, Hue::Blue),
        (0x140014, Hue::Purple),
        (0x131414, Hue::White),
    ];
    for (digits, hue) in colors {
        assert_eq!(Rgb::hex(digits).hue(), hue, "{digits:06x}");
    }
}

#[test]
fn a_screenshot_shows_a_lamp_in_its_colour_once_it_is_lit() {
    let bench = bench(
        UNO,
        "lamp: led { pin = D8, color = green }",
        "DDRB = PORTB = 1;",
    );
    let bright_green = || {
        bench
            .screenshot()
            .pixels()
            .iter()
            .filter(|pixel| pixel.hue() == Hue::Green && pixel.green > 200)
            .count()
    };
    assert_eq!(bright_green(), 0);
    bench.run(ms(1)).unwrap();
    assert!(bright_green() > 100);
}

#[test]
fn every_kind_of_display_and_an_empty_board_give_a_png() {
    let parts = [
        "",
        "a: ws2812 { data = D2, size = 60x1 }",
        "a: max7219 { data = D2, clock = D3, select = D4, size = 32x8, rotation = 90 }",
        "a: st7735 { dc = D2, size = 80x160, level_shifter = true }, grün: ssd1306 {}",
        "a: hd44780 { backpack = 0x27 }, field: light_grid { rows = [[A0, A1]] }",
    ];
    for parts in parts {
        let screenshot = Bench::new(&board(UNO, parts), &Image::blank())
            .unwrap()
            .screenshot();
        let mut reader = png::Decoder::new(std::io::Cursor::new(screenshot.png()))
            .read_info()
            .unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        assert_eq!(
            reader.next_frame(&mut bytes).unwrap().width as usize,
            screenshot.width()
        );
        assert!(
            bytes.iter().copied().eq(screenshot
                .pixels()
                .iter()
                .flat_map(|pixel| pixel.channels())),
            "{parts}"
        );
    }
}
