//! A field with a light sensor under each cell.
//!
//! Each cell is compared with its own level at calibration, times the room's light. That light is
//! found by a vote of the open cells, so a stone or a hand over a few of them does not move it.

use core::marker::PhantomData;

use boardsmith_kit::Sensed;

use crate::analog::Levels;
use crate::clock::Instant;
use crate::{Clock, Stones};

/// One of the ADC's 1,024 steps, as a level.
const STEP: u16 = 64;
/// From here on a sensor may be brighter than the ADC can tell.
const CLIPPED: u16 = 1_016 * STEP;
/// The least fall that is no noise, however dim the room.
const NOISE: u16 = 24 * STEP;
/// The room's light at calibration.
const UNCHANGED: u16 = 256;
/// How far a cell's own level follows it in a look: about 1% a second.
const CREEP: u16 = STEP / 4;
/// The looks in a row that must agree on a change.
const LOOKS: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum State {
    Open,
    Covered,
    Dead,
}

#[derive(Clone, Copy)]
struct Cell {
    /// Its level when open, in the light of the calibration.
    open: u16,
    state: State,
    reported: State,
    /// The looks in a row that have contradicted `state`.
    doubts: u8,
}

impl Cell {
    fn look(&mut self, level: u16, expected: u16) {
        let fall = expected.saturating_sub(level);
        let is_contradicted = match self.state {
            State::Open => fall > (expected / 8).max(NOISE),
            // A dead cell that lights up had only a stone on it at calibration.
            State::Covered | State::Dead => fall < (expected / 16 + expected / 32).max(NOISE / 2),
        };
        self.doubts = if is_contradicted {
            self.doubts.saturating_add(1)
        } else {
            0
        };
        // Sensors do not all follow the room alike. Small differences are left alone: if every cell
        // followed its noise, they and the room's light would wander off together.
        if self.state == State::Open && !is_contradicted && level.abs_diff(expected) > expected / 64
        {
            self.open = if fall == 0 {
                self.open.saturating_add(CREEP)
            } else {
                self.open.saturating_sub(CREEP)
            };
        }
    }
}

/// What the open cells say of the room's light.
#[derive(Default)]
struct Vote {
    voters: u16,
    /// Those that are brighter than expected at all, and by far.
    brighter: [u16; 2],
    darker: [u16; 2],
}

impl Vote {
    fn count(&mut self, level: u16, expected: u16) {
        if level.min(expected) >= CLIPPED {
            return;
        }
        self.voters += 1;
        let side = if level > expected {
            &mut self.brighter
        } else {
            &mut self.darker
        };
        side[0] += 1;
        side[1] += u16::from(level.abs_diff(expected) > expected / 32);
    }

    /// The new light, and whether the old one was too far off to judge cells by.
    fn result(&self, light: u16) -> (u16, bool) {
        // Stones only darken, so it takes more cells to dim the room than to brighten it.
        let brightens = |votes: u16| votes * 2 > self.voters;
        let dims = |votes: u16| votes > 0 && votes * 4 >= self.voters * 3;
        let stride = light / 32 + 1;
        let (light, is_far) = match () {
            () if brightens(self.brighter[1]) => (light + stride, true),
            // The last cell or two may just have been covered.
            () if dims(self.darker[1]) && self.voters > 2 => (light - stride, true),
            () if brightens(self.brighter[0]) => (light + 1, false),
            () if dims(self.darker[0]) => (light - 1, false),
            () => (light, false),
        };
        (light.clamp(UNCHANGED / 16, UNCHANGED * 16), is_far)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Calibrating,
    Watching,
    /// Some readings may be older than the request to calibrate.
    Waiting,
}

/// `CELLS` sensors whose level falls under a stone, all read within `ROUND_US`.
pub struct LightGrid<L, C, const CELLS: usize, const ROUND_US: u32> {
    cells: [Cell; CELLS],
    light: u16,
    phase: Phase,
    has_news: bool,
    looked: Instant,
    wiring: PhantomData<(L, C)>,
}

impl<L: Levels, C, const CELLS: usize, const ROUND_US: u32> LightGrid<L, C, CELLS, ROUND_US> {
    pub const NEW: Self = Self {
        cells: [Cell {
            open: 0,
            state: State::Open,
            reported: State::Open,
            doubts: 0,
        }; CELLS],
        light: 0,
        phase: Phase::Calibrating,
        has_news: false,
        looked: Instant::START,
        wiring: PhantomData,
    };

    /// Looks at the field whenever all of it has been read afresh.
    #[inline(always)]
    pub fn service(&mut self)
    where
        C: Clock,
    {
        if C::has_passed::<ROUND_US>(self.looked) {
            self.looked = C::now();
            self.look();
        }
    }

    #[inline(never)]
    fn look(&mut self) {
        match self.phase {
            Phase::Waiting => self.phase = Phase::Calibrating,
            Phase::Calibrating => self.measure(),
            Phase::Watching => self.watch(),
        }
    }

    fn measure(&mut self) {
        let mut total = 0;
        for (index, cell) in self.cells.iter_mut().enumerate() {
            let Some(level) = L::level(index as u8) else {
                return;
            };
            cell.open = level;
            total += level >> 8;
        }
        let mean = (total / CELLS as u16) << 8;
        let dimmest = (mean / 2).max(2 * NOISE);
        for cell in &mut self.cells {
            cell.doubts = 0;
            cell.state = State::Open;
            if cell.open < dimmest {
                // It is named again after each calibration.
                (cell.state, cell.reported, cell.open) =
                    (State::Dead, State::Open, mean.max(2 * dimmest));
                cell.open -= cell.open / 8;
            }
        }
        (self.light, self.phase, self.has_news) = (UNCHANGED, Phase::Watching, true);
    }

    fn watch(&mut self) {
        let (mut vote, mut is_doubted) = (Vote::default(), false);
        for (index, cell) in self.cells.iter_mut().enumerate() {
            let level = L::level(index as u8).unwrap_or_default().min(CLIPPED);
            let expected =
                ((u32::from(cell.open) * u32::from(self.light)) >> 8).min(CLIPPED.into()) as u16;
            if cell.state == State::Open {
                vote.count(level, expected);
            }
            cell.look(level, expected);
            is_doubted |= cell.doubts != 0;
        }
        let is_far;
        (self.light, is_far) = vote.result(self.light);
        if !is_doubted {
            return;
        }
        for cell in &mut self.cells {
            if is_far {
                cell.doubts = 0;
            } else if cell.doubts >= LOOKS {
                cell.doubts = 0;
                cell.state = if cell.state == State::Open {
                    State::Covered
                } else {
                    State::Open
                };
                self.has_news = true;
            }
        }
    }
}

impl<L, C, const CELLS: usize, const ROUND_US: u32> Stones for LightGrid<L, C, CELLS, ROUND_US> {
    fn calibrate(&mut self) {
        self.phase = Phase::Waiting;
    }

    fn take_change(&mut self) -> Option<(u8, Sensed)> {
        if !self.has_news {
            return None;
        }
        let change = self
            .cells
            .iter_mut()
            .enumerate()
            .find(|(_, cell)| cell.state != cell.reported);
        self.has_news = change.is_some();
        let (index, cell) = change?;
        cell.reported = cell.state;
        let sensed = match cell.state {
            State::Open => Sensed::Uncovered,
            State::Covered => Sensed::Covered,
            State::Dead => Sensed::Dead,
        };
        Some((index as u8, sensed))
    }
}

#[cfg(test)]
mod tests;
