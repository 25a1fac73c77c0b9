//! The emitter of each kind of part: one file each, registered here.

pub(super) mod button;
mod buzzer;
mod display;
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
pub(super) mod serial;
mod shift_out;
mod ssd1306;
mod tft;
pub(super) mod wake;
mod ws2812;

use boardsmith_dsl::Config;

use super::Emit;

/// `None` for the parts of a browser.
pub(super) fn emitter(config: &Config) -> Option<&dyn Emit> {
    Some(match config {
        Config::Button(part) => part,
        Config::Buzzer(part) => part,
        Config::Encoder(part) => part,
        Config::Hc165(part) => part,
        Config::Hd44780(part) => part,
        Config::Joystick(part) => part,
        Config::Keypad(part) => part,
        Config::Led(part) => part,
        Config::LedMatrix(part) => part,
        Config::LightGrid(part) => part,
        Config::Max7219(part) => part,
        Config::Mux(part) => part,
        Config::Other(part) => part,
        Config::Pot(part) => part,
        Config::Serial(part) => part,
        Config::ShiftOut(part) => part,
        Config::Ssd1306(part) => part,
        Config::Tft(part) => part,
        Config::Wake(part) => part,
        Config::Ws2812(part) => part,
        Config::Canvas(_) | Config::Pointer(_) => return None,
    })
}
