//! The rules: nine small boards, the big board that they make up, and where the next mark may go.

use boardsmith_kit::{Player, Spot};

use crate::nine::Nine;

/// In place of a small board's number: any that is open.
pub(crate) const ANYWHERE: u8 = 9;

/// A cell of the field: the small board's number times 16, plus the cell's number in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(pub(crate) u8);

impl Place {
    pub(crate) const fn new(board: u8, cell: u8) -> Self {
        Self(board << 4 | cell)
    }

    #[inline(never)]
    pub(crate) fn at(spot: Spot) -> Self {
        let (across, down) = (Spot::from_index(spot.x, 3), Spot::from_index(spot.y, 3));
        Self::new(down.y * 3 + across.y, down.x * 3 + across.x)
    }

    pub(crate) fn spot(self) -> Spot {
        let (board, cell) = (
            Spot::from_index(self.board(), 3),
            Spot::from_index(self.cell(), 3),
        );
        Spot::new(board.x * 3 + cell.x, board.y * 3 + cell.y)
    }

    pub(crate) const fn board(self) -> u8 {
        self.0 >> 4
    }

    pub(crate) const fn cell(self) -> u8 {
        self.0 & 0xf
    }
}

/// A 3x3 board. On the big one, a drawn small board belongs to both players.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    crosses: Nine,
    noughts: Nine,
}

impl Board {
    const EMPTY: Self = Self {
        crosses: Nine::NONE,
        noughts: Nine::NONE,
    };

    /// The places that are `player`'s alone.
    #[inline(never)]
    pub(crate) fn of(&self, player: Player) -> Nine {
        let own = if player == Player::One {
            self.crosses
        } else {
            self.noughts
        };
        own & (self.crosses ^ self.noughts)
    }

    pub(crate) fn free(&self) -> Nine {
        !(self.crosses | self.noughts)
    }

    /// The free places that would give `player` a line.
    #[inline(never)]
    pub(crate) fn wins(&self, player: Player) -> Nine {
        self.of(player).completions() & self.free()
    }

    pub(crate) fn owner(&self, place: Nine) -> Option<Player> {
        if self.of(Player::One).meets(place) {
            Some(Player::One)
        } else {
            self.of(Player::Two).meets(place).then_some(Player::Two)
        }
    }

    /// Gives `place` to `player`, or takes it away again.
    #[inline(never)]
    fn toggle(&mut self, player: Player, place: Nine) {
        let own = if player == Player::One {
            &mut self.crosses
        } else {
            &mut self.noughts
        };
        *own = *own ^ place;
    }
}

/// A position. The crosses are [`Player::One`], and start.
#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) turn: Player,
    pub(crate) big: Board,
    small: [Board; 9],
}

impl Field {
    pub(crate) const EMPTY: Self = Self {
        turn: Player::One,
        big: Board::EMPTY,
        small: [Board::EMPTY; 9],
    };

    /// The small board with this number, from 0 to 8.
    pub(crate) fn small(&self, board: u8) -> &Board {
        // `min` spares the image a bounds check and its panic.
        &self.small[usize::from(board.min(8))]
    }

    fn small_mut(&mut self, board: u8) -> &mut Board {
        &mut self.small[usize::from(board.min(8))]
    }

    #[inline(never)]
    pub(crate) fn is_open(&self, board: u8) -> bool {
        self.big.free().meets(Nine::only(board))
    }

    /// Whether the last move won the game.
    pub(crate) fn is_won(&self) -> bool {
        self.big.of(self.turn.other()).has_line()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.big.free().is_empty()
    }

    /// The first cell from `from` on that a player who was sent to `target` may take.
    #[inline(never)]
    pub(crate) fn first_move(&self, target: u8, from: Place) -> Option<Place> {
        let boards = if target == ANYWHERE {
            self.big.free()
        } else {
            Nine::only(target)
        };
        let (mut board, mut cell) = (from.board(), from.cell());
        loop {
            let next = boards.first(board)?;
            let start = if next == board { cell } else { 0 };
            if let Some(found) = self.small(next).free().first(start) {
                return Some(Place::new(next, found));
            }
            (board, cell) = (next + 1, 0);
        }
    }

    pub(crate) fn allows(&self, target: u8, place: Place) -> bool {
        self.first_move(target, place) == Some(place)
    }

    /// Makes a legal move, and gives the board to which it sends the opponent, or [`ANYWHERE`].
    #[inline(never)]
    pub(crate) fn play(&mut self, place: Place) -> u8 {
        let player = self.turn;
        self.turn = player.other();
        let small = self.small_mut(place.board());
        small.toggle(player, Nine::only(place.cell()));
        let is_won = small.of(player).has_line();
        if is_won || small.free().is_empty() {
            let board = Nine::only(place.board());
            self.big.toggle(player, board);
            if !is_won {
                self.big.toggle(player.other(), board);
            }
        }
        if self.is_open(place.cell()) {
            place.cell()
        } else {
            ANYWHERE
        }
    }

    /// Undoes the last move.
    #[inline(never)]
    pub(crate) fn take_back(&mut self, place: Place) {
        let player = self.turn.other();
        self.turn = player;
        self.small_mut(place.board())
            .toggle(player, Nine::only(place.cell()));
        let others = !Nine::only(place.board());
        self.big = Board {
            crosses: self.big.crosses & others,
            noughts: self.big.noughts & others,
        };
    }

    /// Every move of a player who was sent to `target`.
    pub(crate) fn moves(&self, target: u8) -> impl Iterator<Item = Place> {
        core::iter::successors(self.first_move(target, Place(0)), move |last| {
            self.first_move(target, Place(last.0 + 1))
        })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A field with the crosses to move, from nine rows of `x`, `o` and `.`; spaces do not count.
    pub(crate) fn field(rows: &str) -> Field {
        let mut field = Field::EMPTY;
        for (index, mark) in (0..).zip(rows.chars().filter(|mark| !mark.is_whitespace())) {
            if mark != '.' {
                field.turn = if mark == 'x' {
                    Player::One
                } else {
                    Player::Two
                };
                field.play(Place::at(Spot::from_index(index, 9)));
            }
        }
        Field {
            turn: Player::One,
            ..field
        }
    }

    fn count_sequences(field: &mut Field, target: u8, counts: &mut [u32]) {
        let [count, deeper @ ..] = counts else { return };
        let mut from = Place(0);
        while let Some(place) = field.first_move(target, from) {
            *count += 1;
            if !deeper.is_empty() {
                let next = field.play(place);
                count_sequences(field, next, deeper);
                field.take_back(place);
            }
            from = Place(place.0 + 1);
        }
    }

    #[test]
    fn move_sequences_number_as_in_the_original() {
        let mut counts = [0; 7];
        count_sequences(&mut { Field::EMPTY }, ANYWHERE, &mut counts);
        assert_eq!(
            counts,
            [81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544]
        );
    }

    #[test]
    fn spots_and_places_name_the_same_cells() {
        assert_eq!(Place::at(Spot::new(7, 3)), Place::new(5, 1));
        for spot in (0..81).map(|index| Spot::from_index(index, 9)) {
            assert_eq!(Place::at(spot).spot(), spot);
        }
    }

    #[test]
    fn a_full_board_is_closed_and_helps_nobody() {
        let mut field = field("xox xxx xxx  xoo ... ...  oxx ... ...");
        assert_eq!(field.big.owner(Nine::only(0)), None);
        assert!(!field.big.of(Player::One).has_line());
        assert_eq!(field.play(Place::new(4, 0)), ANYWHERE);
        assert_eq!(field.moves(ANYWHERE).count(), 6 * 9 - 1);
    }
}
