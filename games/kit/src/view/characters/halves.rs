//! A field whose cells are half a character each. A cell has three states, so the eight glyphs and
//! the space are every pair of them.

use super::table::{CAPTION, Size, flattened};
use super::{Frame, GLYPH_ROWS};
use crate::surface::Characters;
use crate::{Look, Player, Role, Spot, Table};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Half {
    #[default]
    Nothing,
    Solid,
    Hollow,
}

/// Whether three states are enough, and the field fits beside the captions.
pub(super) const fn suits<S: Characters, T: Table>() -> bool {
    matches!(T::LOOK, Look::Stones | Look::Cards | Look::Blocks)
        && T::COLUMNS.saturating_add(CAPTION) < S::COLUMNS
        && T::ROWS.saturating_add(T::COLUMN_CURSOR as u8).div_ceil(2) <= S::ROWS
}

pub(super) fn draw<S: Characters, T: Table>(frame: &mut Frame<'_, S>, table: &T) -> Size {
    for glyph in 0..8 {
        let Spot { x: lower, y: upper } = Spot::from_index(glyph + 1, 3);
        for row in 0..GLYPH_ROWS {
            let state = if row < GLYPH_ROWS / 2 { upper } else { lower };
            frame.lcd.glyph(glyph, row, dots(state, row % 4));
        }
    }
    let height = (T::ROWS + u8::from(T::COLUMN_CURSOR)).div_ceil(2);
    for line in 0..height {
        for x in 0..T::COLUMNS {
            let mut pair = 0;
            for y in 2 * line..2 * line + 2 {
                pair = pair * 3 + half(frame, table, Spot::new(x, y)) as u8;
            }
            frame.lcd.put(x, line, pair.checked_sub(1).unwrap_or(b' '));
        }
    }
    Size {
        width: T::COLUMNS,
        height,
    }
}

/// A row of the [`Half`] with the number `state`. The fourth parts it from the next.
fn dots(state: u8, row: u8) -> u8 {
    if state == Half::Nothing as u8 || row == 3 {
        0
    } else if state == Half::Solid as u8 {
        0b11111
    } else if row == 1 {
        0b10001
    } else {
        0b01110
    }
}

fn half<S: Characters, T: Table>(frame: &mut Frame<'_, S>, table: &T, mut spot: Spot) -> Half {
    let cursor = frame.moment.cursor;
    if T::COLUMN_CURSOR {
        if spot.y == 0 {
            let is_lit = table.has_cursor() && spot.x == cursor.x && !frame.is_dark();
            let player = table.turn().unwrap_or(Player::One);
            return state(if is_lit {
                Role::Piece(player)
            } else {
                Role::Empty
            });
        }
        spot.y -= 1;
    }
    if spot.y >= T::ROWS {
        return Half::Nothing;
    }
    let own = state(frame.role(flattened(table, spot)));
    if !T::COLUMN_CURSOR && table.has_cursor() && spot == cursor {
        frame.under_cursor(own, Half::Hollow)
    } else {
        own
    }
}

fn state(role: Role) -> Half {
    match role {
        Role::Empty => Half::Nothing,
        Role::Piece(Player::Two) | Role::Face(_) | Role::Prize => Half::Hollow,
        _ => Half::Solid,
    }
}
