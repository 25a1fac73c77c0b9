//! The emitter of each kind of part: one file each, registered here.

pub(super) mod button;
mod display;
mod hd44780;
mod led;
mod led_matrix;
mod max7219;
mod other;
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
        Config::Hd44780(part) => part,
        Config::Led(part) => part,
        Config::LedMatrix(part) => part,
        Config::Max7219(part) => part,
        Config::Other(part) => part,
        Config::Ssd1306(part) => part,
        Config::Tft(part) => part,
        Config::Ws2812(part) => part,
        _ => return None,
    })
}
