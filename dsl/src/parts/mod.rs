//! The kinds of part: one file each, registered here.

mod button;
mod buzzer;
mod canvas;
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
mod pointer;
mod pot;
mod serial;
mod shift_out;
mod ssd1306;
mod tft;
mod wake;
mod ws2812;

/// Exports each part's types, and gives it its variant of [`Config`].
macro_rules! parts {
    ($($file:ident => $config:ident,)+) => {
        $(pub use $file::*;)+

        pub(crate) static KINDS: &[&[crate::Kind]] = &[$($file::DECLARED),+];

        /// A part's keys, with all defaults filled in. Kinds that take the same keys share a variant.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Config { $($config($config)),+ }
    };
}

parts! {
    button => Button,
    led => Led,
    buzzer => Buzzer,
    pot => Pot,
    joystick => Joystick,
    encoder => Encoder,
    keypad => Keypad,
    wake => Wake,
    light_grid => LightGrid,
    ws2812 => Ws2812,
    led_matrix => LedMatrix,
    max7219 => Max7219,
    tft => Tft,
    ssd1306 => Ssd1306,
    hd44780 => Hd44780,
    mux => Mux,
    shift_out => ShiftOut,
    hc165 => Hc165,
    serial => Serial,
    other => Other,
    canvas => Canvas,
    pointer => Pointer,
}
