//! A game that is hard on the drivers: `confirm` makes it redraw without end, and `back` makes it
//! hold up the main loop.
#![no_std]

use core::hint::black_box;
use core::marker::PhantomData;

use boardsmith_kit::{
    Cell, Context, Event, Focus, Game, Lamps, Look, Outcome, Role, Scene, Setup, Spot, Table,
};

/// Over 200 ms at 16 MHz.
const STALL_ROUNDS: u32 = 200_000;

pub struct Restless<S> {
    is_redrawing: bool,
    is_stalling: bool,
    is_asleep: bool,
    is_lit: bool,
    setup: PhantomData<S>,
}

impl<S: Setup> Game for Restless<S> {
    type Setup = S;

    const NEW: Self = Self {
        is_redrawing: false,
        is_stalling: false,
        is_asleep: false,
        is_lit: false,
        setup: PhantomData,
    };
    const CELLS: usize = 25;

    fn event(&mut self, event: Event, context: &mut Context) {
        match event {
            Event::Confirm => self.is_redrawing = true,
            Event::Back => self.is_stalling = true,
            Event::Shortcut(0) => context.calibrate(),
            Event::Shortcut(_) => self.is_asleep = true,
            Event::Wake => self.is_asleep = false,
            Event::Think if self.is_stalling => {
                (0..STALL_ROUNDS).for_each(|round| _ = black_box(round))
            }
            Event::Think => {
                self.is_lit = !self.is_lit;
                context.redraw();
            }
            _ => {}
        }
    }

    fn focus(&self) -> Focus {
        Focus::field(Self::COLUMNS, Self::ROWS)
    }

    fn draw(&self, scene: &mut impl Scene) {
        scene.table(self);
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn is_thinking(&self) -> bool {
        self.is_redrawing || self.is_stalling
    }

    fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    fn lamps(&self) -> Lamps {
        Lamps {
            lit: 1,
            blinking: 0,
        }
    }
}

impl<S> Table for Restless<S> {
    const COLUMNS: u8 = 5;
    const ROWS: u8 = 5;
    const LOOK: Look = Look::Blocks;

    fn cell(&self, _: Spot) -> Cell {
        Cell::steady(if self.is_lit {
            Role::Block
        } else {
            Role::Empty
        })
    }
}
