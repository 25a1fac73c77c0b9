//! The way that a chain of pixels or modules takes through a grid.

/// A grid, and how a chain runs through it.
#[derive(Clone, Copy)]
pub struct Grid {
    pub width: u8,
    pub height: u8,
    /// Whether every second line runs backwards.
    pub serpentine: bool,
    pub from_right: bool,
    pub from_bottom: bool,
    /// Whether the chain's lines are columns, and not rows.
    pub along_columns: bool,
}

/// Where a chain reaches a cell of its grid.
pub(crate) struct Link {
    pub index: u16,
    /// Whether its line runs the other way than the first.
    pub is_returning: bool,
}

impl Grid {
    pub(crate) const fn cells(self) -> u16 {
        self.width as u16 * self.height as u16
    }

    /// `None` outside the grid. With a constant grid, only the arithmetic for that grid is left.
    #[inline(always)]
    pub(crate) fn link(self, x: u8, y: u8) -> Option<Link> {
        if x >= self.width || y >= self.height {
            return None;
        }
        let x = mirror(x, self.width, self.from_right);
        let y = mirror(y, self.height, self.from_bottom);
        let (line, along, length) = if self.along_columns {
            (x, y, self.height)
        } else {
            (y, x, self.width)
        };
        let is_returning = self.serpentine && line % 2 == 1;
        let along = mirror(along, length, is_returning);
        let index = if self.cells() <= 256 {
            u16::from(line * length + along)
        } else {
            u16::from(line) * u16::from(length) + u16::from(along)
        };
        Some(Link {
            index,
            is_returning,
        })
    }
}

/// A place on a line of `length`, counted from the other end if `mirrored`.
#[inline(always)]
pub(crate) fn mirror(place: u8, length: u8, mirrored: bool) -> u8 {
    if mirrored { length - 1 - place } else { place }
}
