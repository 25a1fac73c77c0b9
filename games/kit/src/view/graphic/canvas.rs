//! What the painter paints on.

use super::Rect;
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

    fn close(&mut self);

    fn fill(&mut self, area: Rect, color: Rgb);

    /// Fills what `outer` has around `inner`.
    #[inline(never)]
    fn surround(&mut self, outer: Rect, inner: Rect, color: Rgb) {
        for side in 0..4 {
            self.fill(outer.strip(inner, side), color);
        }
    }
}
