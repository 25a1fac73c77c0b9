//! A matrix of LEDs as text.

use std::fmt::{self, Write};

use boardsmith_kit::surface::{Color, Dots};

/// Without `COLOR`, `#` is lit, and `*` is blinked by the display itself, if it `BLINKS`.
#[derive(Default)]
pub struct Leds<const WIDTH: u8, const HEIGHT: u8, const COLOR: bool, const BLINKS: bool = false> {
    letters: Vec<char>,
}

impl<const WIDTH: u8, const HEIGHT: u8, const COLOR: bool, const BLINKS: bool> Dots
    for Leds<WIDTH, HEIGHT, COLOR, BLINKS>
{
    const WIDTH: u8 = WIDTH;
    const HEIGHT: u8 = HEIGHT;
    const COLOR: bool = COLOR;
    const BLINKS: bool = BLINKS;

    fn clear(&mut self) {
        self.letters = vec!['.'; usize::from(WIDTH) * usize::from(HEIGHT)];
    }

    fn set(&mut self, x: u8, y: u8, color: Color, blinking: bool) {
        if x < WIDTH && y < HEIGHT {
            self.letters[usize::from(y) * usize::from(WIDTH) + usize::from(x)] = match color {
                Color::Dark => '.',
                _ if BLINKS && blinking => '*',
                _ if !COLOR => '#',
                _ => b".GRBYCMWOVPLgrbw"[color as usize].into(),
            };
        }
    }

    fn show(&mut self) {}
}

impl<const WIDTH: u8, const HEIGHT: u8, const COLOR: bool, const BLINKS: bool> fmt::Display
    for Leds<WIDTH, HEIGHT, COLOR, BLINKS>
{
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for row in self.letters.chunks(WIDTH.into()) {
            row.iter().try_for_each(|&letter| out.write_char(letter))?;
            out.write_char('\n')?;
        }
        Ok(())
    }
}
