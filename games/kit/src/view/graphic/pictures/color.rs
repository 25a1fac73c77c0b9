//! The pieces in colour, other than cards.

use crate::surface::Rgb;
use crate::view::graphic::shape::{INK, NOTHING, PAPER, Shape, block, disc, sheet, slant};
use crate::view::graphic::sprite::Sheet;
use crate::view::graphic::theme::{GOLD, GREEN, NIGHT, RED, WHITE};

const fn stone(shade: Rgb, body: Rgb, gleam: Rgb) -> [Shape; 4] {
    [
        disc(50, 50, 44, NIGHT),
        disc(50, 50, 41, shade),
        disc(47, 47, 35, body),
        disc(36, 34, 8, gleam),
    ]
}

pub(super) const STONES: Sheet = sheet![
    [disc(50, 50, 44, Rgb(0x139)), disc(50, 52, 40, NIGHT)],
    stone(Rgb(0x194), GREEN, Rgb(0xCFD)),
    stone(Rgb(0xB22), RED, Rgb(0xFCC)),
];

pub(super) const MARKS: Sheet = sheet![
    [NOTHING],
    [
        slant([14, 26], [26, 26], [14, 38], GREEN),
        slant([26, 74], [14, 38], [62, 86], GREEN),
        slant([74, 86], [62, 86], [74, 74], GREEN),
        slant([14, 26], [74, 74], [62, 86], GREEN),
        slant([26, 74], [62, 86], [14, 38], GREEN),
        slant([74, 86], [14, 38], [26, 26], GREEN),
    ],
    [disc(50, 50, 37, RED), disc(50, 50, 22, PAPER)],
];

const FOAM: Rgb = Rgb(0xCEF);
const HULL: Rgb = Rgb(0x9AB);
const FLAME: Rgb = Rgb(0xF61);
const WRECK: Rgb = Rgb(0x223);

pub(super) const SEA: Sheet = sheet![
    [NOTHING],
    [
        disc(50, 50, 33, Rgb(0x4AE)),
        disc(50, 50, 27, PAPER),
        disc(50, 50, 19, FOAM),
        disc(50, 50, 12, PAPER),
        disc(50, 50, 6, WHITE)
    ],
    [
        slant([8, 46], [54, 54], [30, 72], FLAME),
        slant([22, 48], [28, 28], [27, 48], FLAME),
        disc(50, 52, 23, FLAME),
        slant([32, 56], [51, 51], [39, 61], GOLD),
        disc(50, 59, 11, GOLD),
        slant([66, 88], [8, 92], [22, 78], HULL),
    ],
    [
        block([8, 92], [8, 92], 14, WRECK),
        block([36, 64], [42, 62], 4, Rgb(0x678)),
        slant([60, 80], [16, 84], [28, 72], Rgb(0x678)),
        slant([20, 80], [20, 34], [66, 80], RED),
        slant([20, 80], [66, 80], [20, 34], RED),
    ],
];

pub(super) const BLOCKS: Sheet = sheet![
    [NOTHING],
    [
        block([4, 96], [4, 96], 26, Rgb(0x2A5)),
        block([24, 76], [24, 76], 14, GREEN)
    ],
    [
        block([0, 100], [0, 100], 32, Rgb(0xBF5)),
        block([22, 40], [28, 56], 8, NIGHT),
        block([60, 78], [28, 56], 8, NIGHT),
    ],
    [
        disc(50, 57, 41, RED),
        disc(34, 44, 9, Rgb(0xFCC)),
        slant([0, 22], [56, 80], [44, 58], GREEN)
    ],
];

const PAWN: [Shape; 4] = [
    disc(50, 27, 17, INK),
    slant([40, 78], [43, 57], [30, 70], INK),
    block([22, 78], [76, 90], 6, INK),
    disc(44, 21, 4, WHITE),
];

pub(super) const SIDES: Sheet = sheet![PAWN, PAWN];
