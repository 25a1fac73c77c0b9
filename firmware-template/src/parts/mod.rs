//! The driver of each kind of part that needs one of its own.

pub mod grid;
pub mod hd44780;
pub mod led;
pub mod led_matrix;
pub mod max7219;
pub mod ssd1306;
pub mod tft;
pub mod ws2812;
