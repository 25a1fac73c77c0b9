//! Handles on what a person operates. The methods that return a `Result` run the bench for as long as a hand takes.

use std::ops::Deref;
use std::time::Duration;

use boardsmith_dsl::{Config, Size, suggestion};

use super::Handle;
use crate::parts::{DETENT, LightGrid, PRESS, Pot};
use crate::{Direction, Fault, Lighting};

/// How long a finger stays on a key, and how long it then stays off.
const TOUCH: Duration = Duration::from_millis(60);
/// How long a hand rests after it has turned a knob or laid a stone.
const REST: Duration = Duration::from_millis(250);

/// Any part with keys, by their numbers: 0 for a button; 0 left, 1 right, 2 up, 3 down and 4 press for a
/// joystick or an encoder; `row * columns + column` for a keypad.
#[derive(Clone)]
pub struct Keys(pub(super) Handle);

impl Keys {
    /// Puts a key down or lets it go; the contact bounces as time goes on. An encoder's left or right going
    /// down is one detent, which takes 24 ms. A key that the part lacks is ignored.
    pub fn set(&self, key: u8, down: bool) {
        self.0.touch(|model, wires| model.key(key, down, wires));
    }

    /// Holds a key for 60 ms, and then waits as long.
    pub fn tap(&self, key: u8) -> Result<(), Fault> {
        [true, false].into_iter().try_for_each(|down| {
            self.set(key, down);
            self.0.bench.run(TOUCH)
        })
    }

    /// Sets for how long the contacts chatter: at first 3 ms, or 0.5 ms for an encoder.
    pub fn set_bounce(&self, bounce: Duration) {
        self.0.touch(|model, _| {
            model
                .contacts()
                .map(|contacts| contacts.bounce = bounce.into())
        });
    }
}

/// Declares handles that are [`Keys`] with names for their keys.
macro_rules! keyed {
    ($($(#[$doc:meta])* $name:ident)+) => {$(
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(pub(super) Keys);

        impl Deref for $name {
            type Target = Keys;

            fn deref(&self) -> &Keys {
                &self.0
            }
        }
    )+};
}

keyed! {
    /// A `button` or a `wake` contact.
    Button
    /// A `joystick`.
    Joystick
    /// An `encoder`.
    Encoder
    /// A `keypad`.
    Keypad
}

impl From<Handle> for Keys {
    fn from(handle: Handle) -> Self {
        Self(handle)
    }
}

impl Button {
    pub fn press(&self) -> Result<(), Fault> {
        self.tap(0)
    }

    pub fn hold(&self) {
        self.set(0, true);
    }

    pub fn release(&self) {
        self.set(0, false);
    }
}

impl Joystick {
    /// Pushes it all the way, and lets it spring back.
    pub fn push(&self, direction: Direction) -> Result<(), Fault> {
        self.tap(direction as u8)
    }

    pub fn press(&self) -> Result<(), Fault> {
        self.tap(PRESS)
    }
}

impl Encoder {
    /// Turns it by so many detents, clockwise if positive.
    pub fn step(&self, detents: i32) -> Result<(), Fault> {
        let direction = if detents < 0 {
            Direction::Left
        } else {
            Direction::Right
        };
        let bench = &self.0.0.bench;
        for _ in 0..detents.unsigned_abs() {
            self.set(direction as u8, true);
            bench.run(Duration::from(DETENT) * 2)?;
        }
        bench.run(TOUCH)
    }

    pub fn press(&self) -> Result<(), Fault> {
        self.tap(PRESS)
    }
}

impl Keypad {
    /// The number of the key with a label.
    pub fn key(&self, label: &str) -> Result<u8, Fault> {
        let Config::Keypad(keypad) = &self.0.0.part().config else {
            unreachable!("the handle was made for a keypad")
        };
        let key = keypad
            .find(label)
            .map(|(row, column)| (row * keypad.columns.len() + column) as u8);
        key.ok_or_else(|| {
            let help = suggestion(label, keypad.keys.iter().flatten().map(String::as_str));
            self.0.0.refuse(format!("it has no key `{label}`; {help}"))
        })
    }

    pub fn press(&self, label: &str) -> Result<(), Fault> {
        self.tap(self.key(label)?)
    }
}

/// A `pot`. Positions run from 0 to 1 as the player means them, whatever `reverse` says; it starts at 0.5.
#[derive(Clone)]
pub struct Knob(pub(super) Handle);

impl Knob {
    pub fn set(&self, position: f64) {
        self.0
            .touch_as(|pot: &mut Pot, wires| pot.turn(position, wires));
    }

    /// Sets it, and waits 250 ms.
    pub fn turn(&self, position: f64) -> Result<(), Fault> {
        self.set(position);
        self.0.bench.run(REST)
    }

    pub fn position(&self) -> f64 {
        self.0.touch_as(|pot: &mut Pot, _| pot.position)
    }
}

/// A `light_grid`. Columns and rows count from 0 at the top left, and cells outside it are ignored.
#[derive(Clone)]
pub struct Field(pub(super) Handle);

impl Field {
    pub fn size(&self) -> Size {
        let Config::LightGrid(grid) = &self.0.part().config else {
            unreachable!("the handle was made for a light grid")
        };
        grid.size
    }

    pub fn set(&self, column: usize, row: usize, covered: bool) {
        if let Some(cell) = self.cell(column, row) {
            self.change(|grid| grid.sensors[cell].covered = covered);
        }
    }

    /// Lays a stone, and waits 250 ms.
    pub fn cover(&self, column: usize, row: usize) -> Result<(), Fault> {
        self.set(column, row, true);
        self.0.bench.run(REST)
    }

    /// Lifts a stone, and waits 250 ms.
    pub fn uncover(&self, column: usize, row: usize) -> Result<(), Fault> {
        self.set(column, row, false);
        self.0.bench.run(REST)
    }

    pub fn is_covered(&self, column: usize, row: usize) -> bool {
        self.cell(column, row).is_some_and(|cell| {
            self.0
                .touch_as(|grid: &mut LightGrid, _| grid.sensors[cell].covered)
        })
    }

    /// A dead sensor sees no light at all.
    pub fn set_dead(&self, column: usize, row: usize, dead: bool) {
        if let Some(cell) = self.cell(column, row) {
            self.change(|grid| grid.sensors[cell].dead = dead);
        }
    }

    pub fn set_lighting(&self, lighting: Lighting) {
        self.change(|grid| grid.lighting = lighting);
    }

    fn cell(&self, column: usize, row: usize) -> Option<usize> {
        let (width, height) = (
            usize::from(self.size().width),
            usize::from(self.size().height),
        );
        (column < width && row < height).then(|| row * width + column)
    }

    fn change(&self, change: impl FnOnce(&mut LightGrid)) {
        self.0.touch_as(|grid, wires| {
            change(grid);
            grid.shine(wires);
        });
    }
}
