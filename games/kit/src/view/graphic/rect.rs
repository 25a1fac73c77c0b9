//! Rectangles of pixels.

/// The pixels from `left` and `top` up to, but without, `right` and `bottom`. It may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) left: usize,
    pub(crate) top: usize,
    pub(crate) right: usize,
    pub(crate) bottom: usize,
}

pub(super) const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

pub(super) const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

impl Rect {
    pub(crate) const EMPTY: Self = Self::new(0, 0, 0, 0);

    #[inline(always)]
    pub(crate) const fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    #[inline(always)]
    pub(crate) const fn width(self) -> usize {
        self.right - self.left
    }

    #[inline(always)]
    pub(crate) const fn height(self) -> usize {
        self.bottom - self.top
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub(super) const fn contains(self, x: usize, y: usize) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    /// The same columns, in other rows.
    #[inline(always)]
    pub(super) const fn rows(self, top: usize, bottom: usize) -> Self {
        Self {
            top,
            bottom,
            ..self
        }
    }

    /// The same rows, in other columns.
    #[inline(always)]
    pub(super) const fn columns(self, left: usize, right: usize) -> Self {
        Self {
            left,
            right,
            ..self
        }
    }

    /// Smaller by `by` on every side, for which there has to be room.
    #[inline(always)]
    pub(super) const fn inset(self, by: usize) -> Self {
        self.rows(self.top + by, self.bottom - by)
            .columns(self.left + by, self.right - by)
    }

    /// Larger by `by` on every side, for which there has to be room.
    #[inline(always)]
    pub(super) const fn outset(self, by: usize) -> Self {
        self.rows(self.top - by, self.bottom + by)
            .columns(self.left - by, self.right + by)
    }

    /// The middle of this, `width` by `height` as far as that fits.
    #[inline(always)]
    pub(super) const fn middle(self, width: usize, height: usize) -> Self {
        let (width, height) = (min(width, self.width()), min(height, self.height()));
        Self::new(
            self.left + (self.width() - width) / 2,
            self.top + (self.height() - height) / 2,
            width,
            height,
        )
    }

    /// The largest square in the middle of this.
    #[inline(always)]
    pub(super) const fn square(self) -> Self {
        self.middle(self.height(), self.width())
    }

    /// One of the four strips between this and `inner`: above, left, right, below.
    #[inline(always)]
    pub(super) const fn strip(self, inner: Self, side: u8) -> Self {
        match side {
            0 => self.rows(self.top, inner.top),
            1 => inner.columns(self.left, inner.left),
            2 => inner.columns(inner.right, self.right),
            _ => self.rows(inner.bottom, self.bottom),
        }
    }
}
