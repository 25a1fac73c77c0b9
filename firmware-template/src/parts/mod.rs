//! The driver of each kind of part that needs one of its own.

pub mod grid;
pub mod hd44780;
pub mod led;
pub mod shift_out;
pub mod serial;
pub mod pot;
pub mod light_grid;
pub mod keypad;
pub mod joystick;
pub mod hc165;
pub mod encoder;
pub mod buzzer;
pub mod led_matrix;
pub mod max7219;
pub mod ssd1306;
pub mod tft;
pub mod wake;
pub mod ws2812;
