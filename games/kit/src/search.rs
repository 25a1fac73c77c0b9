//! An alpha-beta search for two-player games that runs in slices, on a stack of fixed size.

/// The score of a game that is won on the spot; each move until then takes one off.
const WIN: i8 = 126;
/// The most moves that a search looks ahead.
const PLIES: usize = 12;
/// Marks a frame whose favourite move has not been tried.
const UNTRIED: u8 = u8::MAX;

/// The largest `score` that [`Verdict::Open`] may carry, either way. Beyond it lie the wins.
pub const MAX_SCORE: i8 = 100;

/// What a position is worth to the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The player wins within this many moves, counting those of both sides.
    Wins(u8),
    /// The player loses within this many moves; 0 if the game is over.
    Loses(u8),
    /// Nobody wins.
    Drawn,
    /// The game goes on.
    Open {
        /// An estimate, within [`MAX_SCORE`].
        score: i8,
        /// Whatever [`Tree::first_move`] needs to find the moves. There must be at least one.
        choices: u8,
        /// The player has to answer a threat, so the search looks on past its depth.
        forced: bool,
    },
}

/// A position that a [`Search`] can walk. Moves are numbers below 254, the most promising first.
pub trait Tree {
    /// How many positions one search may judge.
    const NODES: u16;
    /// How many steps one call of [`Search::think`] takes.
    const SLICE: u8;

    /// The lowest move among `choices` that is `from` or higher.
    fn first_move(&self, choices: u8, from: u8) -> Option<u8>;
    /// Makes a move, and judges the result for the other player.
    fn play(&mut self, number: u8) -> Verdict;
    /// Undoes the last move.
    fn take_back(&mut self, number: u8);
}

/// One position on the path from the root.
#[derive(Clone, Copy)]
struct Frame {
    alpha: i8,
    beta: i8,
    choices: u8,
    /// The move that did best at this ply, here or in an earlier position.
    best: u8,
    /// The move that was tried ahead of its turn.
    favourite: u8,
    /// Where the scan for moves goes on.
    from: u8,
    played: u8,
}

impl Frame {
    const ZERO: Self = Self {
        alpha: 0,
        beta: 0,
        choices: 0,
        best: 0,
        favourite: 0,
        from: 0,
        played: 0,
    };

    fn open(&mut self, alpha: i8, beta: i8, choices: u8) {
        *self = Self {
            alpha,
            beta,
            choices,
            favourite: UNTRIED,
            from: 0,
            ..*self
        };
    }

    /// The next move worth trying: first the one that did best here before, then the others.
    fn next_move(&mut self, tree: &impl Tree) -> Option<u8> {
        while self.alpha < self.beta {
            let fresh = self.favourite == UNTRIED;
            let found = tree.first_move(self.choices, if fresh { self.best } else { self.from });
            if fresh {
                self.favourite = self.best;
                if found == Some(self.best) {
                    return found;
                }
            } else {
                self.from = found? + 1;
                if found != Some(self.favourite) {
                    return found;
                }
            }
        }
        None
    }
}

/// Looks one move deeper each round, until the game is decided or [`Tree::NODES`] are spent.
///
/// The result depends on the position alone, never on the time taken.
#[derive(Clone)]
pub struct Search {
    ply: u8,
    depth: u8,
    nodes: u16,
    frames: [Frame; PLIES],
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl Search {
    /// An idle search. It is all zero bytes, so it costs no flash.
    pub const fn new() -> Self {
        Self {
            ply: 0,
            depth: 0,
            nodes: 0,
            frames: [Frame::ZERO; PLIES],
        }
    }

    /// Begins a search among `choices`, which hold at least one move.
    pub fn start(&mut self, choices: u8) {
        *self = Self::new();
        self.frames[0].open(-i8::MAX, i8::MAX, choices);
    }

    /// Searches for one slice, and gives the best move at the end.
    ///
    /// `tree` is left somewhere down a line of play, so pass a copy of the game's position.
    pub fn think<T: Tree>(&mut self, tree: &mut T) -> Option<u8> {
        for _ in 0..T::SLICE {
            if self.nodes >= T::NODES || self.step(tree).is_none() {
                return Some(self.frames[0].best);
            }
        }
        None
    }

    /// Goes down one move, or up one. `None` ends the search.
    fn step(&mut self, tree: &mut impl Tree) -> Option<()> {
        let frame = self.frames.get_mut(usize::from(self.ply))?;
        let score = if let Some(number) = frame.next_move(tree) {
            frame.played = number;
            let (alpha, beta) = (-frame.beta, -frame.alpha);
            let win = WIN - self.ply.cast_signed();
            self.nodes += 1;
            match tree.play(number) {
                Verdict::Wins(moves) => win - moves.cast_signed(),
                Verdict::Loses(moves) => moves.cast_signed() - win,
                Verdict::Drawn => 0,
                Verdict::Open {
                    score,
                    choices,
                    forced,
                } => {
                    if (self.ply < self.depth || forced)
                        && let Some(child) = self.frames.get_mut(usize::from(self.ply) + 1)
                    {
                        child.open(alpha, beta, choices);
                        self.ply += 1;
                        return Some(());
                    }
                    score
                }
            }
        } else if self.ply > 0 {
            self.ply -= 1;
            frame.alpha
        } else {
            let undecided = (-MAX_SCORE..=MAX_SCORE).contains(&frame.alpha);
            frame.open(-i8::MAX, i8::MAX, frame.choices);
            self.depth += 1;
            return (undecided && usize::from(self.depth) < PLIES).then_some(());
        };

        let frame = self.frames.get_mut(usize::from(self.ply))?;
        tree.take_back(frame.played);
        if -score > frame.alpha {
            frame.alpha = -score;
            frame.best = frame.played;
        }
        Some(())
    }
}
