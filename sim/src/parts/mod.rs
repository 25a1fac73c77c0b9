//! The models of the parts: one file each, registered here.

mod button;
mod buzzer;
mod contacts;
mod encoder;
mod hc165;
mod hd44780;
mod joystick;
mod keypad;
mod led;
mod led_matrix;
mod light_grid;
mod max7219;
mod mux;
mod other;
mod pot;
mod serial;
mod shift_out;
mod ssd1306;
mod tft;
mod wake;
mod ws2812;

use boardsmith_dsl::{Config, LcdLink, Size};

use crate::circuit::{Model, Wiring};
pub(crate) use buzzer::Sounder;
pub use buzzer::Tone;
pub(crate) use contacts::Contacts;
pub(crate) use encoder::DETENT;
pub use joystick::Direction;
pub(crate) use led::Led;
pub(crate) use light_grid::LightGrid;
pub use light_grid::Lighting;
pub(crate) use pot::Pot;
pub(crate) use serial::Terminal;

/// The key number of a joystick's or an encoder's `press`.
pub(crate) const PRESS: u8 = 4;

/// The model of a part.
pub(crate) fn model(config: &Config, wiring: &mut Wiring) -> Box<dyn Model> {
    match config {
        Config::Button(config) => Box::new(button::contacts(config, wiring)),
        Config::Led(config) => Box::new(Led::new(config, wiring)),
        Config::Buzzer(config) => Box::new(Sounder::new(config, wiring)),
        Config::Pot(config) => Box::new(Pot::new(config, wiring)),
        Config::Joystick(config) => Box::new(joystick::Joystick::new(config, wiring)),
        Config::Encoder(config) => Box::new(encoder::Encoder::new(config, wiring)),
        Config::Keypad(config) => Box::new(keypad::contacts(config, wiring)),
        Config::Wake(config) => Box::new(wake::contacts(config, wiring)),
        Config::LightGrid(config) => Box::new(LightGrid::new(config, wiring)),
        Config::Ws2812(config) => Box::new(ws2812::Ws2812::new(config, wiring)),
        Config::LedMatrix(config) => Box::new(led_matrix::LedMatrix::new(config, wiring)),
        Config::Max7219(config) => Box::new(max7219::Max7219::new(config, wiring)),
        Config::Tft(config) => Box::new(tft::Tft::new(config, wiring)),
        Config::Ssd1306(config) => Box::new(ssd1306::Ssd1306::new(config)),
        Config::Hd44780(config) => hd44780::model(config, wiring),
        Config::Mux(config) => Box::new(mux::Mux::new(config, wiring)),
        Config::ShiftOut(config) => Box::new(shift_out::ShiftOut::new(config, wiring)),
        Config::Hc165(config) => Box::new(hc165::Hc165::new(config, wiring)),
        Config::Serial(config) => Box::new(Terminal::new(config)),
        Config::Other(config) => Box::new(other::Other::new(config, wiring)),
        Config::Canvas(_) | Config::Pointer(_) => {
            unreachable!("only a browser has these, and it has no bench")
        }
    }
}

/// The numbers of a part's keys, with what follows the dot in their names.
pub(crate) fn labels(config: &Config) -> Vec<(u8, &str)> {
    let directions = Direction::WORDS
        .iter()
        .map(|&(word, direction)| (direction as u8, word));
    match config {
        Config::Button(_) | Config::Wake(_) => vec![(0, "")],
        Config::Joystick(stick) => directions
            .chain(stick.press.map(|_| (PRESS, "press")))
            .collect(),
        Config::Encoder(dial) => directions
            .take(2)
            .chain(dial.press.map(|_| (PRESS, "press")))
            .collect(),
        Config::Keypad(pad) => (0..=u8::MAX)
            .zip(pad.keys.iter().flatten().map(String::as_str))
            .collect(),
        _ => Vec::new(),
    }
}

/// A display's size in pixels, as the viewer sees it.
pub(crate) fn pixels(config: &Config) -> Option<Size> {
    match config {
        Config::Ws2812(strip) => Some(strip.size),
        Config::LedMatrix(matrix) => Some(matrix.size),
        Config::Max7219(modules) => Some(modules.size.rotated(modules.rotation)),
        Config::Tft(panel) => Some(panel.size.rotated(panel.rotation)),
        Config::Ssd1306(panel) => Some(panel.size.rotated(panel.rotation)),
        Config::Hd44780(lcd) => Some(Size::new(5 * lcd.size.width, 8 * lcd.size.height)),
        _ => None,
    }
}

pub(crate) fn is_on_i2c(config: &Config) -> bool {
    match config {
        Config::Ssd1306(_) => true,
        Config::Hd44780(lcd) => matches!(lcd.link, LcdLink::Backpack { .. }),
        Config::Other(other) => other.address.is_some(),
        _ => false,
    }
}
