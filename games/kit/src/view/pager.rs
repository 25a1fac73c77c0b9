//! The clock of what does not fit a display at once: it scrolls lines and turns pages.

use crate::Line;

/// The ticks of a pulse, at which text moves on by a dot.
const PULSE: u8 = 6;

/// The most characters of a line that are shown.
pub(super) const LINE: usize = 24;

/// Which page of a screen is shown, and for how long it has been.
pub(super) struct Pager {
    beat: u8,
    /// The pulses since the page appeared.
    pub(super) age: u8,
    pub(super) page: u8,
    /// Whether the last frame changes with `age`.
    moving: bool,
    /// Whether the pages are going by for the first time.
    unread: bool,
    /// Tells the screen from the one before it.
    signature: u16,
    /// The menu entry or the cell that the cursor was last on.
    entry: u8,
    /// Whether the last frame has pages, and they are `unread`.
    reading: bool,
    /// A bit for each recent frame that had a signature, the latest lowest.
    opened: u8,
}

impl Pager {
    pub(super) const NEW: Self = Self {
        beat: 0,
        age: 0,
        page: 0,
        moving: false,
        unread: false,
        signature: 0,
        entry: 0,
        reading: false,
        opened: 0,
    };

    /// Starts a frame, which stands still unless it says otherwise.
    #[inline(always)]
    pub(super) fn begin(&mut self) {
        (self.moving, self.reading) = (false, false);
        self.opened <<= 1;
    }

    /// The age, for a frame that changes with it.
    #[inline(always)]
    pub(super) fn pulses(&mut self) -> u8 {
        self.moving = true;
        self.age
    }

    /// Goes to the first page if `signature` is not that of the last frame, and says whether it did.
    pub(super) fn open(&mut self, signature: u16) -> bool {
        let is_new = signature != self.signature || self.opened & 0b10 == 0;
        self.opened |= 1;
        if is_new {
            self.signature = signature;
            self.unread = true;
            self.turn_to(0);
        }
        is_new
    }

    /// Opens a menu, and goes straight to `page` whenever another `entry` is chosen.
    pub(super) fn open_menu(&mut self, title: Line, entry: u8, page: u8) {
        if !self.open(signature(&[title])) && entry != self.entry {
            self.turn_to(page);
        }
        self.entry = entry;
        self.unread = false;
    }

    /// The pulses for which `key` has stayed the same, up to 255 and then from 0 again.
    #[inline(always)]
    pub(super) fn rested(&mut self, key: u8) -> u8 {
        if core::mem::replace(&mut self.entry, key) != key {
            self.age = 0;
        }
        self.pulses()
    }

    /// Lets the page stay for `span` pulses; then comes the next, or after the last the first.
    pub(super) fn stay(&mut self, span: u8, is_last: bool) {
        if self.pulses() >= span {
            self.unread &= !is_last;
            self.turn_to(if is_last { 0 } else { self.page + 1 });
        }
        self.reading = self.unread && self.opened & 1 != 0;
    }

    fn turn_to(&mut self, page: u8) {
        self.page = page;
        self.age = 0;
    }

    /// Lets a tick pass. True if the frame is out of date.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> bool {
        if !self.moving {
            return false;
        }
        self.beat += 1;
        if self.beat != PULSE {
            return false;
        }
        self.beat = 0;
        self.age = self.age.wrapping_add(1);
        true
    }

    /// Whether there are pages that have not been seen yet.
    #[inline(always)]
    pub(super) fn is_reading(&self) -> bool {
        self.reading
    }
}

/// Fletcher's checksum of the characters, which is the same on the chip and in a harness.
pub(super) fn signature(lines: &[Line]) -> u16 {
    let (mut sum, mut weighted) = (0u8, 0u8);
    for line in lines {
        let mut buffer = [0; LINE];
        line.write(&mut buffer);
        for &character in &buffer {
            sum = sum.wrapping_add(character);
            weighted = weighted.wrapping_add(sum);
        }
    }
    u16::from_le_bytes([weighted, sum])
}
