//! Turns what happens in the page into moves that a hand could make: in order, and none too brief to count.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use boardsmith_dsl::{Board, Config};
use serde::Deserialize;

/// How long a key stays down, and then up, at least. Its `debounce` comes on top.
const TOUCH: Duration = Duration::from_millis(40);
/// How long a stone stays where it is before the next is moved, or a key is pressed.
const STONE: Duration = Duration::from_millis(150);
/// The same for a knob.
const KNOB: Duration = Duration::from_millis(30);
/// With so many moves waiting, only the release of a key is still taken.
const BACKLOG: usize = 128;

/// Something done to the part with this number.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(tag = "on", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Action {
    Key {
        part: usize,
        key: u8,
        down: bool,
    },
    Knob {
        part: usize,
        percent: f64,
    },
    Stone {
        part: usize,
        column: usize,
        row: usize,
        covered: bool,
    },
}

pub(super) struct Hand {
    /// For each part, the least time between two moves of a key.
    touches: Vec<Duration>,
    waiting: VecDeque<Action>,
    /// The keys that are down once all waiting moves are made.
    held: BTreeSet<(usize, u8)>,
    /// When each key may move again.
    keys_free_at: BTreeMap<(usize, u8), Duration>,
    free_at: Duration,
}

impl Hand {
    pub fn new(board: &Board) -> Self {
        let touches = board.parts.iter().map(|part| match &part.config {
            Config::Button(button) => TOUCH + button.debounce,
            _ => TOUCH,
        });
        Self {
            touches: touches.collect(),
            waiting: VecDeque::new(),
            held: BTreeSet::new(),
            keys_free_at: BTreeMap::new(),
            free_at: Duration::ZERO,
        }
    }

    pub fn plan(&mut self, action: Action) {
        if let (Action::Knob { part, .. }, Some(Action::Knob { part: last, .. })) =
            (action, self.waiting.back())
            && part == *last
        {
            self.waiting.pop_back();
        }
        let has_room = self.waiting.len() < BACKLOG;
        let is_a_move = match action {
            Action::Key {
                part,
                key,
                down: false,
            } => self.held.remove(&(part, key)),
            Action::Key { part, key, .. } => {
                has_room && part < self.touches.len() && self.held.insert((part, key))
            }
            _ => has_room,
        };
        if is_a_move {
            self.waiting.push_back(action);
        }
    }

    /// Releases every key.
    pub fn let_go(&mut self) {
        for (part, key) in self.held.clone() {
            self.plan(Action::Key {
                part,
                key,
                down: false,
            });
        }
    }

    /// The next move, if its time has come.
    pub fn next(&mut self, now: Duration) -> Option<Action> {
        match *self.waiting.front().filter(|_| now >= self.free_at)? {
            Action::Key { part, key, .. } => {
                let free_at = self.keys_free_at.entry((part, key)).or_default();
                if now < *free_at {
                    return None;
                }
                *free_at = now + self.touches[part];
            }
            Action::Knob { .. } => self.free_at = now + KNOB,
            Action::Stone { .. } => self.free_at = now + STONE,
        }
        self.waiting.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hand() -> Hand {
        let board = "board b : arduino_uno { k: button { pin = D2, debounce = 50ms }, x: pot { pin = A0 } }";
        Hand::new(&boardsmith_dsl::board(board).unwrap())
    }

    fn key(down: bool) -> Action {
        Action::Key {
            part: 0,
            key: 0,
            down,
        }
    }

    /// Each move, with its millisecond.
    fn moves(hand: &mut Hand) -> Vec<(u64, Action)> {
        (0..60_000)
            .filter_map(|now| Some((now, hand.next(Duration::from_millis(now))?)))
            .collect()
    }

    #[test]
    fn clicks_that_take_no_time_outlast_the_debounce() {
        let mut hand = hand();
        [true, true, false, true, false]
            .into_iter()
            .for_each(|down| hand.plan(key(down)));
        assert_eq!(
            moves(&mut hand),
            [
                (0, key(true)),
                (90, key(false)),
                (180, key(true)),
                (270, key(false))
            ]
        );
    }

    #[test]
    fn a_dragged_knob_goes_straight_to_where_it_is_now() {
        let mut hand = hand();
        let knob = |percent| Action::Knob { part: 1, percent };
        [knob(10.0), knob(20.0), key(true)]
            .into_iter()
            .for_each(|action| hand.plan(action));
        assert_eq!(moves(&mut hand), [(0, knob(20.0)), (30, key(true))]);
    }

    #[test]
    fn a_flood_of_presses_is_cut_short_and_leaves_no_key_down() {
        let mut hand = hand();
        (0..10_001).for_each(|count| hand.plan(key(count % 2 == 0)));
        hand.let_go();
        let moves = moves(&mut hand);
        assert_eq!(
            (moves.len(), moves[moves.len() - 1].1),
            (BACKLOG, key(false))
        );
    }
}
