//! The pictures. Each look has a sheet of its own, so that an image holds only what its game uses.

mod cards;
mod color;
mod mono;

use super::shape::{INK, disc, sheet, slant};
use super::sprite::{Picture, Sheet};
use crate::{FACES, Look, Player, Role};

pub(super) const DISC: Picture = sheet![[disc(50, 50, 50, INK)]].first();

pub(super) const ARROW_DOWN: Picture = sheet![[slant([25, 80], [15, 85], [50, 50], INK)]].first();

pub(super) const STAR: Picture = sheet![[
    slant([2, 37], [50, 50], [38, 62], INK),
    slant([37, 62], [0, 100], [30, 70], INK),
    slant([62, 76], [30, 70], [26, 74], INK),
    slant([76, 97], [26, 50], [19, 19], INK),
    slant([76, 97], [50, 74], [81, 81], INK),
]]
.first();

/// The number of the picture of an empty cell, on every sheet of pieces.
pub(super) const EMPTY: u8 = 0;
/// The number of the first face on the sheet of cards.
pub(super) const FIRST_FACE: u8 = 2;

/// The pieces of a look, in the order of [`number`].
pub(super) const fn pieces(look: Look, is_mono: bool) -> Sheet {
    match (look, is_mono) {
        (Look::Stones, false) => color::STONES,
        (Look::Marks, false) => color::MARKS,
        (Look::Cards, false) => cards::CARDS,
        (Look::Sea, false) => color::SEA,
        (Look::Blocks, false) => color::BLOCKS,
        (Look::Stones, true) => mono::STONES,
        (Look::Marks, true) => mono::MARKS,
        (Look::Cards, true) => mono::CARDS,
        (Look::Sea, true) => mono::SEA,
        (Look::Blocks, true) => mono::BLOCKS,
    }
}

/// Which of a look's [`pieces`] stands for `role`.
#[inline(always)]
pub(super) fn number(look: Look, role: Role) -> u8 {
    match role {
        Role::Face(face) if look == Look::Cards && face < FACES => FIRST_FACE + face,
        Role::Empty => EMPTY,
        Role::Piece(Player::Two) | Role::Hit | Role::Head => 2,
        Role::Sunk | Role::Prize => 3,
        Role::Piece(Player::One) | Role::Card | Role::Face(_) | Role::Water | Role::Block => 1,
    }
}

/// The pile of won cards at each of its five heights.
pub(super) const fn piles(is_mono: bool) -> Sheet {
    if is_mono { mono::PILES } else { cards::PILES }
}

/// The left player and the right one.
pub(super) const fn sides(is_mono: bool) -> Sheet {
    if is_mono { mono::SIDES } else { color::SIDES }
}
