//! The expert: a search that values won boards, and lines that lack one mark.

use boardsmith_kit::Player;
use boardsmith_kit::search::{MAX_SCORE, Search, Tree, Verdict};

use crate::field::{ANYWHERE, Field, Place};
use crate::nine::Nine;

// What things are worth. A small board counts 2 times at an edge, 3 in a corner, 4 in the centre.
const WON_BOARD: i8 = 8;
const SMALL_THREAT: u8 = 2;
const BIG_THREAT: u8 = 16;
const FREE_CHOICE: i16 = 8;

pub(crate) struct Expert {
    position: Position,
    search: Search,
}

impl Expert {
    pub(crate) const IDLE: Self = Self {
        position: Position {
            field: Field::EMPTY,
            worths: [0; 9],
        },
        search: Search::new(),
    };

    /// Begins to think about `field`, on which the game is not over.
    pub(crate) fn start(&mut self, field: &Field, target: u8) {
        self.position.field.clone_from(field);
        (0..9).for_each(|board| self.position.revalue(board));
        self.search.start(target);
    }

    /// Thinks for a slice, and gives the move at the end.
    #[inline(never)]
    pub(crate) fn think(&mut self) -> Option<Place> {
        self.search.think(&mut self.position).map(Place)
    }
}

struct Position {
    field: Field,
    /// What each small board is worth to the crosses.
    worths: [i8; 9],
}

impl Position {
    #[inline(never)]
    fn revalue(&mut self, board: u8) {
        let place = Nine::only(board);
        let worth = self.share(board, place, Player::One) - self.share(board, place, Player::Two);
        let weight = if place == Nine::CENTRE {
            4
        } else {
            2 + i8::from(place.meets(Nine::CORNERS))
        };
        if let Some(slot) = self.worths.get_mut(usize::from(board)) {
            *slot = worth * weight;
        }
    }

    /// What `player` has of the small board with this number, which is `place` on the big one.
    #[inline(never)]
    fn share(&self, board: u8, place: Nine, player: Player) -> i8 {
        if !self.field.big.free().meets(place) {
            return if self.field.big.of(player).meets(place) {
                WON_BOARD
            } else {
                0
            };
        }
        let small = self.field.small(board);
        let centre = u8::from(small.of(player).meets(Nine::CENTRE));
        (small.wins(player).len().min(2) * SMALL_THREAT + centre).cast_signed()
    }

    fn big_threats(&self, player: Player) -> i16 {
        i16::from(self.field.big.wins(player).len() * BIG_THREAT)
    }
}

impl Tree for Position {
    const NODES: u16 = 2_000;
    const SLICE: u8 = 12;

    fn first_move(&self, target: u8, from: u8) -> Option<u8> {
        self.field
            .first_move(target, Place(from))
            .map(|place| place.0)
    }

    fn play(&mut self, number: u8) -> Verdict {
        let player = self.field.turn.other();
        let target = self.field.play(Place(number));
        self.revalue(Place(number).board());
        if self.field.is_won() {
            return Verdict::Loses(0);
        }
        if self.field.is_full() {
            return Verdict::Drawn;
        }
        let boards: i16 = self.worths.iter().copied().map(i16::from).sum();
        let score = if player == Player::One {
            boards
        } else {
            -boards
        } + self.big_threats(player)
            - self.big_threats(player.other())
            + if target == ANYWHERE { FREE_CHOICE } else { 0 };
        let score = (score >> 1).clamp((-MAX_SCORE).into(), MAX_SCORE.into()) as i8;
        Verdict::Open {
            score,
            choices: target,
            forced: false,
        }
    }

    fn take_back(&mut self, number: u8) {
        self.field.take_back(Place(number));
        self.revalue(Place(number).board());
    }
}
