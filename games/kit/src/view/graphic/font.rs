//! The graphic views' font: five dots by seven, and an eighth row for descenders.

use crate::view::faces;

/// The width of a character with the gap after it.
pub const GLYPH_WIDTH: u8 = 6;
pub(super) const ADVANCE: usize = GLYPH_WIDTH as usize;
pub(super) const HEIGHT: usize = 8;

/// The code of the first card face, which a one-colour display paints like a character.
pub(super) const FIRST_FACE: u8 = 0x80;

const GLYPHS: usize = 96;

crate::flash! {
    static ROWS: [u8; GLYPHS * HEIGHT] = parse(include_bytes!("font.txt"));
}

/// The dots of one row of an ASCII character, the leftmost in the highest bit. Rows outside it are blank.
#[inline(always)]
pub fn glyph_row(character: u8, row: u8) -> u8 {
    dots(false, character, row)
}

/// For assembly: a character's [`glyph_row`] lies in flash at this address plus 8 times its code.
#[inline(always)]
pub fn glyph_rows(row: u8) -> *const u8 {
    ROWS.start()
        .wrapping_sub(usize::from(b' ') * HEIGHT)
        .wrapping_add(row.into())
}

/// As [`glyph_row`], and for the faces too where the display `has_faces` among its characters.
#[inline(always)]
pub(super) fn dots(has_faces: bool, character: u8, row: u8) -> u8 {
    let glyph = usize::from(character.wrapping_sub(b' '));
    if usize::from(row) >= HEIGHT {
        0
    } else if has_faces && character >= FIRST_FACE {
        face(character - FIRST_FACE, row)
    } else {
        ROWS.get(glyph * HEIGHT + usize::from(row))
    }
}

#[inline(never)]
fn face(face: u8, row: u8) -> u8 {
    let (picture, bit) = (faces::picture(face), 1 << row);
    (0..8).fold(0, |dots, x| {
        dots << 1 | u8::from(picture.column(x) & bit != 0)
    })
}

/// Reads a drawing of the characters from the blank on, in bands of sixteen.
const fn parse(mut drawing: &[u8]) -> [u8; GLYPHS * HEIGHT] {
    let mut rows = [0; GLYPHS * HEIGHT];
    let mut count = 0;
    while let [mark, rest @ ..] = drawing {
        if matches!(mark, b'#' | b'.') {
            let (line, glyph, column) = (count / 80, count % 80 / 5, count % 5);
            let index = (line / HEIGHT * 16 + glyph) * HEIGHT + line % HEIGHT;
            rows[index] |= ((*mark == b'#') as u8) << (7 - column);
            count += 1;
        }
        drawing = rest;
    }
    assert!(count == GLYPHS * HEIGHT * 5, "font.txt lacks some dots");
    rows
}
