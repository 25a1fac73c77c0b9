//! A canvas that first notes where the picture changes, and then holds one page of it at a time.

use core::marker::PhantomData;

use crate::surface::{Pages, Rgb};
use crate::view::graphic::{Canvas, Rect};

/// The most pages, and the most columns, of a panel.
pub(super) const PAGES: u8 = 16;
const COLUMNS: usize = 128;

pub(super) struct Band<S> {
    /// The part of the picture that is wanted. It is empty during the survey.
    left: u8,
    right: u8,
    top: u8,
    /// The columns of the area that is open, and the pixel that comes next in it.
    start: u8,
    end: u8,
    x: u8,
    bit: u8,
    /// For each page, the first column that changed, inverted so that none is zero, and the end.
    changes: [(u8, u8); PAGES as usize],
    columns: [u8; COLUMNS],
    surface: PhantomData<S>,
}

impl<S: Pages> Band<S> {
    #[inline(always)]
    pub(super) fn survey() -> Self {
        const { assert!(S::WIDTH as usize <= COLUMNS && S::HEIGHT / 8 <= PAGES) };
        Self {
            left: 0,
            right: 0,
            top: 0,
            start: 0,
            end: 0,
            x: 0,
            bit: 0,
            changes: [(0, 0); PAGES as usize],
            columns: [0; COLUMNS],
            surface: PhantomData,
        }
    }

    /// Ends the survey, and wants what changed on `page`, in whole tiles of 8 by 8. False if nothing did.
    #[inline(always)]
    pub(super) fn turn_to(&mut self, page: u8) -> bool {
        let (first, end) = self.changes[usize::from(page % PAGES)];
        (self.left, self.right, self.top) = (!first & !7, (end + 7) & !7, page * 8);
        self.columns = [0; COLUMNS];
        end != 0
    }

    #[inline(always)]
    pub(super) fn send(&self, surface: &mut S) {
        if let Some(columns) = self
            .columns
            .get(usize::from(self.left)..usize::from(self.right))
        {
            surface.write(self.top / 8, self.left, columns);
        }
    }

    fn is_surveying(&self) -> bool {
        self.right == 0
    }

    #[inline(always)]
    fn note(&mut self, area: &Rect) {
        for page in area.top as u8 / 8..=(area.bottom - 1) as u8 / 8 {
            let (first, end) = &mut self.changes[usize::from(page % PAGES)];
            (*first, *end) = (
                (*first).max(!(area.left as u8)),
                (*end).max(area.right as u8),
            );
        }
    }
}

impl<S: Pages> Canvas for Band<S> {
    const AREA: Rect = Rect::new(0, 0, S::WIDTH as usize, S::HEIGHT as usize);
    const MONO: bool = true;

    #[inline(always)]
    fn wants(&self, area: &Rect) -> bool {
        self.is_surveying()
            || (area.top as u8) < self.top + 8
                && (area.bottom as u8) > self.top
                && (area.left as u8) < self.right
                && (area.right as u8) > self.left
    }

    #[inline(never)]
    fn open(&mut self, area: &Rect) -> (usize, usize) {
        if area.is_empty() || !self.wants(area) {
            return (0, 0);
        }
        if self.is_surveying() {
            self.note(area);
            return (0, 0);
        }
        let top = self.top.max(area.top as u8);
        (self.start, self.end) = (area.left as u8, area.right as u8);
        (self.x, self.bit) = (self.start, 1 << (top & 7));
        (top.into(), (self.top + 8).min(area.bottom as u8).into())
    }

    #[inline(never)]
    fn run(&mut self, color: Rgb, count: usize) {
        let end = self.x + count as u8;
        if color.0 != 0 {
            let bit = self.bit;
            for x in self.x..end {
                self.columns[usize::from(x) % COLUMNS] |= bit;
            }
        }
        self.x = end;
        if end == self.end {
            (self.x, self.bit) = (self.start, self.bit << 1);
        }
    }

    #[inline(always)]
    fn bits(&mut self, bits: u8, count: u8, ink: Rgb, _: Rgb) {
        let mut lit = if ink.0 == 0 { !bits } else { bits };
        for x in self.x..self.x + count {
            if lit & 0x80 != 0 {
                self.columns[usize::from(x) % COLUMNS] |= self.bit;
            }
            lit <<= 1;
        }
        self.run(Rgb(0), count.into());
    }

    #[inline(always)]
    fn close(&mut self) {}

    #[inline(never)]
    fn fill(&mut self, area: Rect, color: Rgb) {
        let (top, bottom) = self.open(&area);
        for _ in top..bottom {
            self.run(color, area.width());
        }
    }
}
