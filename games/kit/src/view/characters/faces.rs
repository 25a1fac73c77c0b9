//! Card faces in glyphs: four for each at double size, or one where the LCD has a single row.

use super::GLYPH_ROWS;
use crate::surface::Characters;
use crate::view::faces::{WIDTH, picture};

pub(super) fn draw<S: Characters>(lcd: &mut S, first: u8, second: Option<u8>) {
    let side = if S::ROWS > 1 { 2 } else { 1 };
    define(lcd, 0, first, side);
    let mut width = side;
    if let Some(second) = second {
        define(lcd, 4, second, side);
        width = 2 * side + 2;
    }
    let (left, top) = (S::COLUMNS.saturating_sub(width) / 2, (S::ROWS - side) / 2);
    for y in 0..S::ROWS {
        for x in 0..S::COLUMNS {
            let (column, row) = (x.wrapping_sub(left), y.wrapping_sub(top));
            let code = if row >= side || column >= width {
                b' '
            } else if column < side {
                row * side + column
            } else if column >= width - side {
                4 + row * side + column - (width - side)
            } else {
                b' '
            };
            lcd.put(x, y, code);
        }
    }
}

/// Fills `side` by `side` glyphs from `glyph` on with a face.
fn define<S: Characters>(lcd: &mut S, mut glyph: u8, face: u8, side: u8) {
    let art = picture(face);
    for down in 0..side {
        for across in 0..side {
            for row in 0..GLYPH_ROWS {
                // The seven rows, doubled, lie in the middle of sixteen.
                let y = (down * GLYPH_ROWS + row).wrapping_sub(side - 1) / side;
                let mut dots = 0;
                for x in across * WIDTH..(across + 1) * WIDTH {
                    let is_lit = y < GLYPH_ROWS && art.column(x / side) >> y & 1 != 0;
                    dots = dots << 1 | u8::from(is_lit);
                }
                lcd.glyph(glyph, row, dots);
            }
            glyph += 1;
        }
    }
}
