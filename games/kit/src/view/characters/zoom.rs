//! A field of groups of 3x3: the one with the cursor large in six glyphs, and beside it a map of
//! all groups in the other two.

use super::table::{Size, target};
use super::{Frame, GLYPH_ROWS, tiles};
use crate::art::sheet;
use crate::surface::Characters;
use crate::{Group, Look, Player, Role, Spot, Table};

const SIDE: u8 = 3;

/// Where the map starts.
const MAP: u8 = SIDE + 1;

/// What a cell shows, as the place of its rows in [`MARKS`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mark {
    #[default]
    Nothing = 0,
    Free = 4,
    Cross = 8,
    Nought = 12,
    Cursor = 16,
}

crate::flash! {
    /// Each mark lies on its side here, so that a column is a row of a glyph.
    static MARKS: [u8; 20] = sheet(&[
        ".... .... #..# .##. ####",
        ".... .... .##. #..# ####",
        ".... .#.. .##. #..# ####",
        ".... .... #..# .##. ####",
    ], 4);
}

pub(super) const fn suits<S: Characters, T: Table>() -> bool {
    matches!(T::LOOK, Look::Marks | Look::Stones)
        && T::GROUP == SIDE
        && !T::COLUMN_CURSOR
        && T::COLUMNS <= SIDE * SIDE
        && T::ROWS <= SIDE * SIDE
        && S::COLUMNS >= MAP + 2
}

pub(super) fn draw<S: Characters, T: Table>(frame: &mut Frame<'_, S>, table: &T) -> Size {
    let spot = target(table, frame.moment.cursor);
    let group_of = |index| Spot::from_index(index, SIDE).y;
    let shown = Spot::new(group_of(spot.x), group_of(spot.y));
    let state = table.group(shown);

    for x in 0..SIDE {
        // Sixteen rows of dots hold three marks of four, two apart.
        let mut row = 0;
        for y in 0..SIDE {
            let spot = Spot::new(shown.x * SIDE + x, shown.y * SIDE + y);
            let mark = mark(frame, table, spot, state);
            for within in 0..if y < SIDE - 1 { 6 } else { 4 } {
                let dots = if within < 4 {
                    MARKS.get(mark as u8 + within)
                } else {
                    0
                };
                let glyph = x + row / GLYPH_ROWS * SIDE;
                frame.lcd.glyph(glyph, row % GLYPH_ROWS, dots);
                row += 1;
            }
        }
        frame.lcd.put(x, 0, x);
        frame.lcd.put(x, 1, x + SIDE);
    }

    for place in 0..2 {
        let glyph = 2 * SIDE + place;
        tiles::define(frame, glyph, SIDE, |frame, within| {
            let group = Spot::new(2 * place + within.x, within.y);
            map_tile(frame, table, group, group == shown)
        });
        frame.lcd.put(MAP + place, 0, glyph);
        frame.lcd.put(SIDE, place, b'|');
    }

    // Under the map stands whether the shown group may be played.
    let [first, second] = match state {
        Group::Active if table.has_cursor() => [b'o', b'k'],
        _ if table.has_cursor() => [b'n', b'o'],
        _ => [b' ', b' '],
    };
    frame.lcd.put(MAP, 1, first);
    frame.lcd.put(MAP + 1, 1, second);
    Size {
        width: MAP + 2,
        height: 2,
    }
}

fn mark<S: Characters, T: Table>(
    frame: &mut Frame<'_, S>,
    table: &T,
    spot: Spot,
    group: Group,
) -> Mark {
    if spot.x >= T::COLUMNS || spot.y >= T::ROWS {
        return Mark::Nothing;
    }
    let own = match frame.role(table.cell(spot)) {
        Role::Piece(Player::One) => Mark::Cross,
        Role::Piece(Player::Two) => Mark::Nought,
        _ if matches!(group, Group::Open | Group::Active) => Mark::Free,
        _ => Mark::Nothing,
    };
    if table.has_cursor() && spot == frame.moment.cursor {
        frame.under_cursor(own, Mark::Cursor)
    } else {
        own
    }
}

/// A group on the map. The one that is shown large blinks.
fn map_tile<S: Characters, T: Table>(
    frame: &mut Frame<'_, S>,
    table: &T,
    group: Spot,
    is_shown: bool,
) -> tiles::Tile {
    if group.x * SIDE >= T::COLUMNS || group.y * SIDE >= T::ROWS {
        return tiles::NOTHING;
    }
    let own = match table.group(group) {
        Group::Open => tiles::POINT,
        Group::Active => tiles::DASH,
        Group::Won(Player::One) => tiles::SLASH,
        Group::Won(Player::Two) => tiles::SOLID,
        Group::Drawn => tiles::NOTHING,
    };
    if is_shown {
        frame.under_cursor(own, tiles::SOLID)
    } else {
        own
    }
}
