//! The driver of each kind of part that needs one of its own.

pub mod buzzer;
pub mod encoder;
pub mod grid;
pub mod hc165;
pub mod hd44780;
pub mod joystick;
pub mod keypad;
pub mod led;
pub mod led_matrix;
pub mod light_grid;
pub mod max7219;
pub mod pot;
pub mod serial;
pub mod shift_out;
pub mod ssd1306;
pub mod tft;
pub mod wake;
pub mod ws2812;
