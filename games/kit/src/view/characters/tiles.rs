//! A field of tiles of 2x2 dots, two across and three or four down in each glyph. It scrolls if
//! eight glyphs cannot hold it.

use super::table::{Size, flattened, target};
use super::{Frame, GLYPH_ROWS};
use crate::surface::Characters;
use crate::{Look, Player, Role, Spot, Table};

/// The most rows of characters that the field takes.
const LINES: u8 = 2;

/// Four dots: the upper two, then the lower two.
pub(super) type Tile = u8;

pub(super) const NOTHING: Tile = 0b00_00;
pub(super) const POINT: Tile = 0b00_10;
pub(super) const DASH: Tile = 0b00_11;
pub(super) const SLASH: Tile = 0b10_01;
pub(super) const SOLID: Tile = 0b11_11;
const ROOF: Tile = 0b11_00;
const CORNER: Tile = 0b11_10;

fn tile(look: Look, role: Role) -> Tile {
    match (look, role) {
        (Look::Stones, Role::Piece(Player::Two))
        | (Look::Marks, Role::Piece(Player::One))
        | (Look::Cards, Role::Face(_))
        | (Look::Sea, Role::Hit)
        | (Look::Blocks, Role::Prize) => SLASH,
        (Look::Sea, Role::Water) => DASH,
        (Look::Blocks, Role::Head) => CORNER,
        (Look::Sea | Look::Marks, Role::Empty) => POINT,
        (_, Role::Empty) => NOTHING,
        _ => SOLID,
    }
}

/// Fills a glyph with the tiles that `tile_at` gives, two across and `down` down.
pub(super) fn define<S: Characters>(
    frame: &mut Frame<'_, S>,
    glyph: u8,
    down: u8,
    mut tile_at: impl FnMut(&mut Frame<'_, S>, Spot) -> Tile,
) {
    let mut row = 0;
    for y in 0..down {
        let mut both = 0;
        for x in 0..2 {
            both = both << 4 | tile_at(frame, Spot::new(x, y));
        }
        let (left, right) = (both >> 4, both & SOLID);
        frame.lcd.glyph(glyph, row, left >> 2 << 3 | right >> 2);
        frame.lcd.glyph(glyph, row + 1, (left & 3) << 3 | right & 3);
        row += 2;
        if down == 3 && row < GLYPH_ROWS {
            frame.lcd.glyph(glyph, row, 0);
            row += 1;
        }
    }
}

pub(super) fn draw<S: Characters, T: Table>(frame: &mut Frame<'_, S>, table: &T) -> Size {
    let above = u8::from(T::COLUMN_CURSOR);
    let rows = T::ROWS.saturating_add(above);
    let down = if rows <= 3 * LINES { 3 } else { 4 };
    let height = rows.div_ceil(down).min(LINES);
    let width = T::COLUMNS.div_ceil(2).min(8 / height).min(S::COLUMNS);

    let cursor = frame.moment.cursor;
    let mut middle = target(table, cursor);
    if T::COLUMN_CURSOR && table.has_cursor() && rows > height * down {
        // The top of the column's stack, where the next stone lands.
        while middle.y + 1 < T::ROWS && table.cell(middle).role == Role::Empty {
            middle.y += 1;
        }
    }
    let first = Spot::new(
        scrolled(middle.x, 2 * width, T::COLUMNS),
        scrolled(middle.y, height * down - above, T::ROWS),
    );

    for line in 0..height {
        for place in 0..width {
            let glyph = line * width + place;
            define(frame, glyph, down, |frame, within| {
                let (x, y) = (first.x + 2 * place + within.x, line * down + within.y);
                if y < above {
                    let is_cursor = table.has_cursor() && x == cursor.x;
                    return if is_cursor { ROOF } else { NOTHING };
                }
                let spot = Spot::new(x, first.y + y - above);
                if spot.x >= T::COLUMNS || spot.y >= T::ROWS {
                    return NOTHING;
                }
                let own = tile(T::LOOK, frame.role(flattened(table, spot)));
                let is_aimed_at = table.has_cursor() && spot.x == cursor.x;
                if is_aimed_at && T::COLUMN_CURSOR && own == NOTHING {
                    // A dotted line leads from the cursor down to where the stone would land.
                    POINT
                } else if is_aimed_at && !T::COLUMN_CURSOR && spot.y == cursor.y {
                    frame.under_cursor(own, SOLID)
                } else {
                    own
                }
            });
            frame.lcd.put(place, line, glyph);
        }
    }
    Size { width, height }
}

/// The first of the `shown` columns or rows, out of `all`, that have `middle` near their middle.
fn scrolled(middle: u8, shown: u8, all: u8) -> u8 {
    (middle.saturating_sub(shown / 2)).min(all.saturating_sub(shown))
}
