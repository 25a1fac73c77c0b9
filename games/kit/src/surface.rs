//! What a view draws on: one trait for each class of display, in the viewer's coordinates.

use crate::view::{GLYPH_WIDTH, glyph_row};

/// One of the 16 colours of [`PALETTE`]. A one-colour display lights all but `Dark`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Color {
    Dark,
    Green,
    Red,
    Blue,
    Yellow,
    Cyan,
    Magenta,
    White,
    Orange,
    Violet,
    Pink,
    Lime,
    DimGreen,
    DimRed,
    DimBlue,
    DimWhite,
}

/// Red, green and blue of each [`Color`] at full brightness. For constants only: it is not in flash.
pub const PALETTE: [[u8; 3]; 16] = [
    [0, 0, 0],
    [0, 255, 0],
    [255, 0, 0],
    [0, 0, 255],
    [255, 200, 0],
    [0, 255, 255],
    [255, 0, 255],
    [255, 255, 255],
    [255, 80, 0],
    [90, 0, 255],
    [255, 70, 90],
    [130, 255, 0],
    [0, 48, 0],
    [48, 0, 0],
    [0, 0, 56],
    [32, 32, 32],
];

/// A channel of [`PALETTE`] at a brightness from 0 to 255. What is lit stays lit, unless that is 0.
pub const fn dimmed(channel: u8, brightness: u8) -> u8 {
    (channel as u16 * brightness as u16).div_ceil(255) as u8
}

/// A matrix of LEDs. A frame is `clear`, any number of `set`, then `show`, and nothing may
/// flicker meanwhile.
pub trait Dots {
    const WIDTH: u8;
    const HEIGHT: u8;
    /// Whether it shows colours.
    const COLOR: bool;
    /// Whether it blinks dots by itself. If not, it ignores `blinking`, and the view redraws.
    const BLINKS: bool;

    /// Starts a dark frame.
    fn clear(&mut self);

    /// Replaces one dot of the frame. A dot outside the display is ignored.
    fn set(&mut self, x: u8, y: u8, color: Color, blinking: bool);

    /// Shows the frame.
    fn show(&mut self);
}

/// A colour as `0xRGB`, four bits a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u16);

/// A rectangle of pixels: not empty, and inside the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

/// A colour panel that keeps its own picture, and is black at the start.
///
/// Between `begin` and `end`, `run` and `bits` supply exactly the area's pixels, row by row.
pub trait Panel {
    const WIDTH: u16;
    const HEIGHT: u16;

    fn begin(&mut self, area: Area);

    /// The next `count` pixels, which may be none, and may run over the end of a row.
    fn run(&mut self, color: Rgb, count: u16);

    /// The next `count` pixels (1 to 8) from the highest bit down: `ink` for a one, `paper` for a zero.
    fn bits(&mut self, bits: u8, count: u8, ink: Rgb, paper: Rgb);

    /// The next 6 pixels for each ASCII character of `text`: its `row` (0 to 7) in the views' font.
    /// An area that gets these gets nothing else.
    #[doc(hidden)]
    fn letters(&mut self, text: &[u8], row: u8, ink: Rgb, paper: Rgb) {
        for &character in text {
            self.bits(glyph_row(character, row), GLYPH_WIDTH, ink, paper);
        }
    }

    fn end(&mut self);

    /// Paints an area in one colour.
    fn fill(&mut self, area: Area, color: Rgb) {
        self.begin(area);
        for _ in 0..area.height {
            self.run(color, area.width);
        }
        self.end();
    }
}

/// A one-colour panel that keeps its own picture in pages of 8 rows, and is dark at the start.
pub trait Pages {
    const WIDTH: u8;
    const HEIGHT: u8;

    /// Replaces columns of a page from `x` on; the top row is the lowest bit. `x` and the number
    /// of columns are multiples of 8, so that a turned panel can take whole tiles.
    fn write(&mut self, page: u8, x: u8, columns: &[u8]);
}

/// A character LCD, blank at the start. It sends what changed in the background, so a view
/// gives each place its final value, once.
pub trait Characters {
    const COLUMNS: u8;
    const ROWS: u8;

    /// Sets one place to an ASCII character, or to one of the glyphs 0 to 7.
    fn put(&mut self, x: u8, y: u8, code: u8);

    /// Sets one of the 8 rows of a glyph, from the top; bit 4 is the leftmost of its five dots.
    fn glyph(&mut self, glyph: u8, row: u8, dots: u8);
}
