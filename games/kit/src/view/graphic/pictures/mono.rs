//! The pieces in one colour, which differ by shape down to a few pixels.

use crate::view::graphic::shape::{INK, NOTHING, PAPER, Shape, block, disc, sheet, slant};
use crate::view::graphic::sprite::Sheet;

const DOT: Shape = block([41, 59], [41, 59], 0, INK);
const FULL: Shape = block([0, 100], [0, 100], 0, INK);
const ROUND: Shape = disc(50, 50, 50, INK);
const RING: [Shape; 2] = [ROUND, disc(50, 50, 33, PAPER)];

const CROSS: [Shape; 2] = [
    slant([0, 100], [0, 20], [80, 100], INK),
    slant([0, 100], [80, 100], [0, 20], INK),
];

pub(super) const STONES: Sheet = sheet![[DOT], [ROUND], RING];

/// The dot is for the empty cells where a move may be made.
pub(super) const MARKS: Sheet = sheet![[NOTHING], CROSS, RING, [DOT]];

pub(super) const CARDS: Sheet = sheet![
    [NOTHING],
    [
        block([7, 93], [7, 93], 20, INK),
        slant([25, 50], [50, 50], [25, 75], PAPER),
        slant([50, 75], [25, 75], [50, 50], PAPER),
    ],
];

pub(super) const SEA: Sheet = sheet![
    [DOT],
    [disc(50, 50, 38, INK), disc(50, 50, 26, PAPER)],
    CROSS,
    [FULL],
];

pub(super) const BLOCKS: Sheet = sheet![
    [NOTHING],
    [block([0, 80], [0, 80], 0, INK)],
    [FULL],
    [
        block([30, 70], [0, 100], 0, INK),
        block([0, 100], [30, 70], 0, INK),
        block([40, 60], [40, 60], 0, PAPER),
    ],
];

const fn card(level: u8) -> Shape {
    let (left, bottom) = (10 + level % 2 * 8, 96 - level * 22);
    block([left, left + 72], [bottom - 14, bottom], 0, INK)
}

pub(super) const PILES: Sheet = sheet![
    [block([10, 90], [90, 96], 0, INK)],
    [card(0)],
    [card(0), card(1)],
    [card(0), card(1), card(2)],
    [card(0), card(1), card(2), card(3)],
];

pub(super) const SIDES: Sheet = sheet![
    [
        slant([15, 50], [50, 50], [15, 50], INK),
        slant([50, 85], [15, 50], [50, 50], INK),
        block([45, 85], [38, 62], 0, INK)
    ],
    [
        slant([15, 50], [50, 50], [50, 85], INK),
        slant([50, 85], [50, 85], [50, 50], INK),
        block([15, 55], [38, 62], 0, INK)
    ],
];
