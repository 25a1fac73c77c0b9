//! Messages, menus and the score: pages of as many lines as there are rows, scrolled if too long.

use super::Frame;
use crate::surface::Characters;
use crate::view::pager::{LINE, signature};
use crate::{Line, Text, text};

/// The pulses for which a line rests before it scrolls.
const REST: u8 = 16;

/// The pulses for which a page stays, besides those that it takes to scroll.
const STAY: u8 = 32;

/// The pulses from one step of scrolling to the next; an LCD smears if it is quicker.
const STEP: u8 = 4;

/// Where a line goes in its row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Middle,
    /// In the middle, between `<` and `>` if there is room.
    Choice,
    /// From this column on. What is left of it is not touched.
    From(u8),
}

impl<S: Characters> Frame<'_, S> {
    pub(super) fn write_message(&mut self, lines: &[Line]) {
        self.view.pager.open(signature(lines));
        let count = lines.len() as u8;
        let top = S::ROWS.saturating_sub(count) / 2;
        let first = self.view.pager.page.wrapping_mul(S::ROWS);
        let mut steps = 0;
        for y in 0..S::ROWS {
            let index = first.wrapping_add(y).wrapping_sub(top);
            let line = lines
                .get(usize::from(index))
                .map_or(Line::EMPTY, |&line| line);
            steps = self.write_line(line, y, Align::Middle).max(steps);
        }
        if steps != 0 || count > S::ROWS {
            let is_last = first.wrapping_add(S::ROWS) >= count;
            self.view.pager.stay(STAY + steps * STEP, is_last);
        }
    }

    /// Lists the entries under the question if there are rows for all, or else shows the chosen one.
    pub(super) fn write_menu(&mut self, title: Line, entries: Text) {
        let chosen = self.moment.cursor.x;
        let entry = entries.entry(chosen).line();
        self.view.pager.open_menu(title, chosen, 0);
        let is_list = S::ROWS > 2 && entries.entries() < S::ROWS;
        let mut steps = self.write_line(title, 0, Align::Middle);
        for y in 1..S::ROWS {
            let (line, align) = if is_list {
                let marker = if y - 1 == chosen { b'>' } else { b' ' };
                self.lcd.put(0, y, marker);
                self.lcd.put(1, y, b' ');
                (entries.entry(y - 1).line(), Align::From(2))
            } else if y == S::ROWS / 2 {
                (entry, Align::Choice)
            } else {
                (Line::EMPTY, Align::Middle)
            };
            steps = self.write_line(line, y, align).max(steps);
        }
        self.scroll_in_a_loop(steps);
    }

    pub(super) fn write_score(&mut self, one: u8, two: u8) {
        let mut score = [b' '; 5];
        score[2] = b':';
        let is_dark = one != two && self.is_dark();
        if !(is_dark && one > two) {
            let place = if one < 10 { 1..2 } else { 0..2 };
            text!("{}").with(one.into()).write(&mut score[place]);
        }
        if !(is_dark && two > one) {
            text!("{}").with(two.into()).write(&mut score[3..]);
        }
        let verdict = match one.cmp(&two) {
            core::cmp::Ordering::Greater => text!("Player 1 wins"),
            core::cmp::Ordering::Less => text!("Player 2 wins"),
            core::cmp::Ordering::Equal => text!("A draw"),
        };
        let top = S::ROWS.saturating_sub(2) / 2;
        let mut steps = 0;
        for y in 0..S::ROWS {
            steps |= match y.wrapping_sub(top) {
                0 => self.write(&score, y, Align::Middle),
                1 => self.write_line(verdict.line(), y, Align::Middle),
                _ => self.write(&[], y, Align::Middle),
            };
        }
        self.scroll_in_a_loop(steps);
    }

    /// Keeps lines that are too long scrolling, on a screen that has no pages.
    pub(super) fn scroll_in_a_loop(&mut self, steps: u8) {
        if steps != 0 {
            self.view.pager.stay(STAY + steps * STEP, true);
        }
    }

    /// Fills a row with a line, and returns the steps that it has to scroll.
    #[inline(never)]
    pub(super) fn write_line(&mut self, line: Line, y: u8, align: Align) -> u8 {
        let mut buffer = [0; LINE];
        let length = usize::from(line.write(&mut buffer)).min(LINE);
        self.write(&buffer[..length], y, align)
    }

    fn write(&mut self, characters: &[u8], y: u8, align: Align) -> u8 {
        let start = match align {
            Align::From(start) => start,
            _ => 0,
        };
        let (room, length) = (S::COLUMNS.saturating_sub(start), characters.len() as u8);
        let steps = length.saturating_sub(room);
        let indent = match align {
            Align::From(_) => 0,
            _ => room.saturating_sub(length) / 2,
        };
        let shift = (self.view.pager.age.saturating_sub(REST) / STEP).min(steps);
        let has_arrows = align == Align::Choice && indent != 0;
        for x in 0..room {
            let index = (x + shift).wrapping_sub(indent);
            let code = match characters.get(usize::from(index)) {
                Some(&character) => character,
                None if has_arrows && x == 0 => b'<',
                None if has_arrows && x == room - 1 => b'>',
                None => b' ',
            };
            self.lcd.put(start + x, y, code);
        }
        steps
    }
}
