//! What the painter paints on.

use super::{Rect, font};
use crate::surface::Rgb;

/// A display that takes rectangles of pixels, and may want only a part of the picture.
pub(crate) trait Canvas {
    /// The whole display.
    const AREA: Rect;
    /// Whether it lights every colour but black alike.
    const MONO: bool;

    /// Whether any of `area` has to be painted.
    fn wants(&self, area: &Rect) -> bool;

    /// Starts on `area`, and returns the rows to supply: the first, and the one after the last.
    /// Unless there are none, `run` and `bits` then supply all their pixels, and `close` follows.
    fn open(&mut self, area: &Rect) -> (usize, usize);

    /// The next `count` pixels of a row.
    fn run(&mut self, color: Rgb, count: usize);

    /// The next `count` pixels of a row, from the highest bit down.
    fn bits(&mut self, bits: u8, count: u8, ink: Rgb, paper: Rgb);

    /// The next pixels of a row: `row` of each character of `text`, a pixel to a dot.
    #[inline(always)]
    fn letters(&mut self, text: &[u8], row: u8, ink: Rgb, paper: Rgb) {
        for &character in text {
            self.bits(
                font::dots(Self::MONO, character, row),
                font::GLYPH_WIDTH,
                ink,
                paper,
            );
        }
    }

    fn close(&mut self);

    fn fill(&mut self, area: Rect, color: Rgb);

    /// Fills what `outer` has around `inner`.
    #[inline(always)]
    fn surround(&mut self, outer: Rect, inner: Rect, color: Rgb) {
        fill_strips(self, outer, &inner, color);
    }
}

/// Two rectangles by value would not fit in the 18 registers for arguments, and the compiler
/// gets those on the stack wrong on the ATmega2560.
#[inline(never)]
fn fill_strips(canvas: &mut (impl Canvas + ?Sized), outer: Rect, inner: &Rect, color: Rgb) {
    // Else the optimiser turns the reference back into a value.
    let inner = core::hint::black_box(inner);
    for side in 0..4 {
        canvas.fill(outer.strip(*inner, side), color);
    }
}
