//! A character LCD. What changes is sent in the background, a byte each beat of the clock.

mod links;

use core::marker::PhantomData;

use boardsmith_kit::surface::Characters;
pub use links::{Backpack, Lines, Link, Parallel};

use crate::{Clock, clock};

const CLEAR: u8 = 0x01;
const MOVE_RIGHT: u8 = 0x06;
const DISPLAY_OFF: u8 = 0x08;
const DISPLAY_ON: u8 = 0x0C;
const FUNCTION: u8 = 0x20;
const TWO_LINES: u8 = 0x08;
const EIGHT_BITS: u8 = 0x10;
const GLYPH_ADDRESS: u8 = 0x40;
/// From the address of one line to that of the other.
const LINE_ADDRESSES: u8 = 0x40;

/// The slowest part is busy for 53 us after a byte, and takes 6 more to move its address on.
const BYTE_MICROS: u32 = 70;

const GLYPH_ROWS: u8 = 64;
/// Marks a cell that the display does not have yet.
const STALE: u8 = 0x80;

pub trait Wiring {
    type Clock: Clock;
    type Link: Link;

    const COLUMNS: u8;
    const ROWS: u8;
    /// The characters in each of the controller's lines, of which it has one or two.
    const LINE: u8;
}

/// `CELLS` is 64 more than the characters. The small fields come first, where they are cheap to reach.
#[repr(C)]
pub struct Hd44780<W, const CELLS: usize> {
    /// No cell before this one is stale.
    next: u8,
    /// Whether the controller's address is that of `next`.
    is_aimed: bool,
    /// The beat in which the last byte went, and whether the controller is busy beyond its end.
    sent: u8,
    overruns: bool,
    /// The rows of the glyphs, then the characters in the order of their addresses.
    cells: [u8; CELLS],
    wiring: PhantomData<W>,
}

impl<W: Wiring, const CELLS: usize> Hd44780<W, CELLS> {
    pub const NEW: Self = Self {
        next: 0,
        is_aimed: false,
        sent: 0,
        overruns: false,
        cells: [0; CELLS],
        wiring: PhantomData,
    };

    /// The cell with which the controller's second line begins.
    const SECOND_LINE: u8 = GLYPH_ROWS + W::LINE;

    /// From this count of the clock's timer on, a byte keeps the controller busy into the next beat.
    const LATE: u8 = {
        let cycles = clock::cycles(W::Clock::HZ, BYTE_MICROS as u64 * 1_000);
        (W::Clock::COUNTS - 1 - cycles.div_ceil(W::Clock::PRESCALER as u32) as u16) as u8
    };

    /// Brings the controller from any state to a blank screen and blank glyphs.
    #[inline(always)]
    pub fn start(&mut self) {
        W::Clock::delay_us::<50_000>();
        for _ in 0..3u8 {
            Self::reset_step(FUNCTION | EIGHT_BITS);
        }
        if !W::Link::IS_WIDE {
            Self::reset_step(FUNCTION);
        }
        let width = if W::Link::IS_WIDE { EIGHT_BITS } else { 0 };
        let lines = if W::LINE < W::COLUMNS * W::ROWS {
            TWO_LINES
        } else {
            0
        };
        Self::send_and_wait(FUNCTION | width | lines, false);
        Self::send_and_wait(DISPLAY_OFF, false);
        Self::send_and_wait(CLEAR, false);
        W::Clock::delay_us::<2_500>();
        Self::send_and_wait(MOVE_RIGHT, false);
        Self::send_and_wait(GLYPH_ADDRESS, false);
        for _ in 0..GLYPH_ROWS {
            Self::send_and_wait(0, true);
        }
        self.cells[usize::from(GLYPH_ROWS)..].fill(b' ');
        self.resume();
    }

    pub fn standby(&mut self) {
        W::Clock::delay_us::<BYTE_MICROS>();
        Self::send_and_wait(DISPLAY_OFF, false);
        W::Link::darken();
    }

    pub fn resume(&mut self) {
        Self::send_and_wait(DISPLAY_ON, false);
    }

    /// Sends a byte if one is due. It never waits.
    #[inline(always)]
    pub fn service(&mut self) {
        if self.next >= CELLS as u8 || W::Clock::beat_stamp() == self.sent {
            return;
        }
        if self.overruns {
            self.overruns = false;
        } else if W::Link::is_ready() {
            self.send_next();
            if W::Clock::COUNTER.read() >= Self::LATE {
                self.overruns = true;
            }
        }
        self.sent = W::Clock::beat_stamp();
    }

    #[inline(always)]
    fn send_next(&mut self) {
        let index = self.next;
        match self.cells.get_mut(usize::from(index)) {
            Some(cell) if self.is_aimed && *cell >= STALE => {
                *cell &= !STALE;
                self.next = index + 1;
                if self.next == GLYPH_ROWS || self.next == Self::SECOND_LINE {
                    self.is_aimed = false;
                }
                W::Link::send(*cell, true);
            }
            _ => self.aim(),
        }
    }

    /// Moves the controller's address to the first stale cell, if there is one.
    #[inline(never)]
    fn aim(&mut self) {
        let mut index = self.next;
        while self
            .cells
            .get(usize::from(index))
            .is_some_and(|&cell| cell < STALE)
        {
            index += 1;
        }
        self.next = index;
        if index < CELLS as u8 {
            // The command for the first character follows that for the last row of a glyph.
            let gap = if index >= Self::SECOND_LINE {
                LINE_ADDRESSES - W::LINE
            } else {
                0
            };
            W::Link::send(GLYPH_ADDRESS + index + gap, false);
            self.is_aimed = true;
        }
    }

    #[inline(never)]
    fn reset_step(command: u8) {
        W::Link::send_upper_half(command);
        W::Link::flush();
        W::Clock::delay_us::<6_000>();
    }

    #[inline(never)]
    fn send_and_wait(byte: u8, is_data: bool) {
        W::Link::send(byte, is_data);
        W::Link::flush();
        W::Clock::delay_us::<BYTE_MICROS>();
    }

    #[inline(always)]
    fn change(&mut self, index: u8, value: u8) {
        let Some(cell) = self.cells.get_mut(usize::from(index)) else {
            return;
        };
        if *cell != value {
            *cell = value | STALE;
            if index < self.next {
                (self.next, self.is_aimed) = (index, false);
            }
        }
    }
}

impl<W: Wiring, const CELLS: usize> Characters for Hd44780<W, CELLS> {
    const COLUMNS: u8 = W::COLUMNS;
    const ROWS: u8 = W::ROWS;

    fn put(&mut self, x: u8, y: u8, code: u8) {
        if x < W::COLUMNS && y < W::ROWS {
            // The third and fourth rows go on from the first and second.
            let line = if y % 2 == 1 { W::LINE } else { 0 };
            let before = if y >= 2 { W::COLUMNS } else { 0 };
            self.change(GLYPH_ROWS + line + before + x, code & !STALE);
        }
    }

    fn glyph(&mut self, glyph: u8, row: u8, dots: u8) {
        self.change(glyph % 8 * 8 + row % 8, dots & 0x1F);
    }
}
