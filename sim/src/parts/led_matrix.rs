//! A matrix of plain LEDs, as an eye sees it while the chip scans it by rows or by columns.

use crate::circuit::{Model, Wiring};
use crate::nets::{Drive, Net, Wires};
use crate::time::Time;
use crate::{Look, Picture, Rgb};

/// A flash shorter than this is no turn in a scan: the lines were changed while the LED could conduct.
const GHOST: Time = Time::micros(20);
/// So many of them in a row can be seen.
const GHOST_FLASHES: u8 = 4;
/// 80 Hz, and half a percent for the timer's steps.
const LONGEST_PERIOD: Time = Time::micros(12_563);
/// Flashes further apart than this are blinking.
const BLINKING: Time = Time::millis(40);
/// The scan is judged on the median of this many turns, which forgives a rare long interrupt.
const TURNS: usize = 15;
const DUTY_TOLERANCE: f64 = 0.05;
/// LEDs are compared only if they were lit within this time of each other.
const AT_ONCE: Time = Time::millis(300);

#[derive(Clone, Default)]
struct Led {
    lit_since: Option<Time>,
    /// The start and the end of its last turn.
    last_turn: Option<(Time, Time)>,
    last_ghost: Time,
    ghosts: u8,
    /// The lengths and periods of its latest turns in a row.
    lengths: [Time; TURNS],
    periods: [Time; TURNS],
    turns: usize,
    /// Its share of the time, and when that was worked out.
    duty: Option<(f64, Time)>,
}

/// The rows or the columns.
struct Lines {
    nets: Vec<Net>,
    active: Drive,
    on: Vec<bool>,
}

impl Lines {
    fn new(nets: Vec<Net>, active: Drive) -> Self {
        Self {
            on: vec![false; nets.len()],
            nets,
            active,
        }
    }

    /// Reads the lines, and lists those that have changed.
    fn read(&mut self, wires: &Wires, changed: &mut Vec<usize>) {
        changed.clear();
        for (index, (&net, on)) in self.nets.iter().zip(&mut self.on).enumerate() {
            if *on != (wires.state(net) == self.active) {
                *on = !*on;
                changed.push(index);
            }
        }
    }
}

pub(super) struct LedMatrix {
    rows: Lines,
    columns: Lines,
    changed: [Vec<usize>; 2],
    leds: Vec<Led>,
    /// For how long an LED seems lit after its turn: a little over one period of the scan.
    persistence: Time,
    picture: Picture,
}

impl LedMatrix {
    pub fn new(config: &boardsmith_dsl::LedMatrix, wiring: &mut Wiring) -> Self {
        Self {
            rows: Lines::new(wiring.inputs(&config.rows), Drive::Push(config.row_active)),
            columns: Lines::new(
                wiring.inputs(&config.columns),
                Drive::Push(config.column_active),
            ),
            changed: Default::default(),
            leds: vec![Led::default(); config.size.area() as usize],
            persistence: LONGEST_PERIOD.times(1.25),
            picture: Picture::new(Look::Dots, config.size),
        }
    }

    fn place(&self, index: usize) -> (usize, usize) {
        (
            index % self.columns.nets.len(),
            index / self.columns.nets.len(),
        )
    }

    fn update(&mut self, column: usize, row: usize, wires: &mut Wires) {
        let index = row * self.columns.nets.len() + column;
        let led = &mut self.leds[index];
        if self.rows.on[row] && self.columns.on[column] {
            led.lit_since.get_or_insert(wires.now);
        } else if let Some(start) = led.lit_since.take().filter(|&start| start < wires.now) {
            if wires.now - start < GHOST {
                self.note_ghost(index, wires.now - start, wires);
            } else {
                self.note_turn(index, start, wires);
            }
        }
    }

    fn note_ghost(&mut self, index: usize, length: Time, wires: &mut Wires) {
        let ((x, y), led) = (self.place(index), &mut self.leds[index]);
        led.ghosts = if wires.now - led.last_ghost < BLINKING {
            led.ghosts.saturating_add(1)
        } else {
            1
        };
        led.last_ghost = wires.now;
        if led.ghosts >= GHOST_FLASHES {
            wires.fail(format!("ghosting: the LED at {x},{y} flashes for {length} in every scan; turn the LEDs off before changing lines"));
        }
    }

    fn note_turn(&mut self, index: usize, start: Time, wires: &mut Wires) {
        let led = &mut self.leds[index];
        led.ghosts = 0;
        let previous = led.last_turn.replace((start, wires.now));
        let Some(period) = previous
            .map(|(before, _)| start - before)
            .filter(|&period| period < BLINKING)
        else {
            led.turns = 0;
            return;
        };
        (led.lengths[led.turns], led.periods[led.turns]) = (wires.now - start, period);
        led.turns = (led.turns + 1) % TURNS;
        if led.turns == 0 {
            self.judge(index, wires);
        }
    }

    fn judge(&mut self, index: usize, wires: &mut Wires) {
        let ((x, y), led) = (self.place(index), &mut self.leds[index]);
        let [length, period] = [&mut led.lengths, &mut led.periods]
            .map(|times| *times.select_nth_unstable(TURNS / 2).1);
        let duty = length.seconds() / period.seconds();
        led.duty = Some((duty, wires.now));
        self.persistence = period.times(1.25).max(period + Time::millis(3));
        if period > LONGEST_PERIOD {
            return wires.fail(format!(
                "flicker: the LED at {x},{y} is refreshed at {:.1} Hz, and needs 80 Hz",
                period.hertz()
            ));
        }
        let unequal = self.leds.iter().enumerate().find_map(|(index, led)| {
            let (other, when) = led.duty?;
            (wires.now - when < AT_ONCE && (other - duty).abs() > DUTY_TOLERANCE * other.max(duty))
                .then_some((self.place(index), other))
        });
        if let Some(((other_x, other_y), other)) = unequal {
            let (duty, other) = (100.0 * duty, 100.0 * other);
            wires.fail(format!("uneven brightness: the LED at {x},{y} is lit {duty:.2}% of the time, and that at {other_x},{other_y} {other:.2}%"));
        }
    }
}

impl Model for LedMatrix {
    fn sense(&mut self, wires: &mut Wires) {
        let [mut rows, mut columns] = std::mem::take(&mut self.changed);
        self.rows.read(wires, &mut rows);
        self.columns.read(wires, &mut columns);
        for &row in &rows {
            (0..self.columns.nets.len()).for_each(|column| self.update(column, row, wires));
        }
        for &column in &columns {
            (0..self.rows.nets.len()).for_each(|row| self.update(column, row, wires));
        }
        self.changed = [rows, columns];
    }

    fn picture(&mut self, now: Time) -> Option<&Picture> {
        for (index, led) in self.leds.iter().enumerate() {
            let lit = led.lit_since.is_some_and(|start| now - start >= GHOST)
                || led
                    .last_turn
                    .is_some_and(|(_, end)| now - end < self.persistence);
            self.picture.set(self.place(index), Rgb::RED.if_lit(lit));
        }
        Some(&self.picture)
    }
}
