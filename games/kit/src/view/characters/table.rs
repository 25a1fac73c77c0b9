//! Chooses how a table's field is drawn, and puts the gauge and the captions beside it.

use super::words::Align;
use super::{Frame, halves, tiles, zoom};
use crate::surface::Characters;
use crate::{Cell, Group, Line, Look, Player, Role, Spot, Table, text};

/// The places that a caption may need.
pub(super) const CAPTION: u8 = 11;

pub(super) fn draw<S: Characters, T: Table>(frame: &mut Frame<'_, S>, table: &T) {
    let field = if const { zoom::suits::<S, T>() } {
        zoom::draw(frame, table)
    } else if const { halves::suits::<S, T>() } {
        halves::draw(frame, table)
    } else {
        tiles::draw(frame, table)
    };
    let mut steps = 0;
    for y in 0..S::ROWS {
        for x in 0..field.width {
            if y >= field.height {
                frame.lcd.put(x, y, b' ');
            }
        }
        if field.width < S::COLUMNS {
            frame.lcd.put(field.width, y, edge::<S, T>(table, field, y));
        }
        let caption = match (y, table.turn()) {
            _ if y < T::CAPTIONS => table.caption(y),
            (0, Some(Player::One)) => text!("Player 1").line(),
            (0, Some(Player::Two)) => text!("Player 2").line(),
            _ => Line::EMPTY,
        };
        steps = (frame.write_line(caption, y, Align::From(field.width + 1))).max(steps);
    }
    frame.scroll_in_a_loop(steps);
}

/// The characters that a field takes, from the top left.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) width: u8,
    pub(super) height: u8,
}

/// What stands right of the field: a sinking gauge, or a wall where the field has no visible end.
fn edge<S: Characters, T: Table>(table: &T, field: Size, y: u8) -> u8 {
    let Some(gauge) = table.gauge() else {
        let has_wall = matches!(T::LOOK, Look::Stones | Look::Blocks) && y < field.height;
        return if has_wall { b'|' } else { b' ' };
    };
    let thirds = (u16::from(gauge) * u16::from(3 * S::ROWS)).div_ceil(256) as u8;
    match thirds.saturating_sub(3 * (S::ROWS - 1 - y)) {
        0 => b' ',
        1 => b'.',
        2 => b':',
        _ => b'|',
    }
}

/// The cell to keep in sight.
pub(super) fn target<T: Table>(table: &T, cursor: Spot) -> Spot {
    let spot = match table.interest() {
        Some(interest) if !table.has_cursor() => interest,
        _ => cursor,
    };
    Spot::new(spot.x.min(T::COLUMNS - 1), spot.y.min(T::ROWS - 1))
}

impl<S: Characters> Frame<'_, S> {
    /// The role to show for `cell` just now: none in the dark half of a blink.
    pub(super) fn role(&mut self, cell: Cell) -> Role {
        if cell.blinking && self.is_dark() {
            Role::Empty
        } else {
            cell.role
        }
    }

    /// The pattern of a cell under the cursor, which takes turns with `own`, or with nothing if
    /// the two look alike.
    pub(super) fn under_cursor<P: PartialEq + Default>(&mut self, own: P, cursor: P) -> P {
        if !self.is_dark() {
            cursor
        } else if own == cursor {
            P::default()
        } else {
            own
        }
    }
}

/// The cell at `spot`, where a group that is won is full of its winner's pieces.
pub(super) fn flattened<T: Table>(table: &T, spot: Spot) -> Cell {
    let mut cell = table.cell(spot);
    if T::GROUP != 0 {
        let group = |index| Spot::from_index(index, T::GROUP).y;
        if let Group::Won(player) = table.group(Spot::new(group(spot.x), group(spot.y))) {
            cell.role = Role::Piece(player);
        }
    }
    cell
}
