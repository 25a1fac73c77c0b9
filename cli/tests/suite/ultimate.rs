//! Ultimate's image on `uno_tft`, through its pot, buttons, panel and buzzer.

use std::time::Duration;

use boardsmith_kit::{Controls, Dice, Game, Move, Rehearsal, Setup, Spot};
use boardsmith_sim::{Picture, Tone};
use boardsmith_ultimate::Ultimate;

use crate::player::{Player, ms};
use crate::rig::recipe;

struct Knob;

impl Setup for Knob {
    const CONTROLS: Controls = Controls {
        scan: true,
        confirm_key: true,
        back_key: true,
        ..Controls::NONE
    };
}

/// The board, and beside it the same game run natively, which knows the legal moves.
struct Table {
    player: Player,
    twin: Rehearsal<Ultimate<Knob>>,
    main_menu: Picture,
}

impl Table {
    fn new() -> Self {
        let player = Player::new(&recipe("uno_tft", "ultimate").build(), 1);
        player.wait(ms(1000));
        let main_menu = player.bench.display("screen").unwrap().picture();
        Self {
            player,
            twin: Rehearsal::new(1),
            main_menu,
        }
    }

    /// Steps to each of `entries` with `back`, and confirms it.
    fn choosing(entries: &[u8]) -> Self {
        let mut table = Self::new();
        for &entry in entries {
            (0..entry).for_each(|_| table.press_and_settle("back"));
            table.press_and_settle("confirm");
            table.twin.play(Move::Pick(Spot::new(entry, 0)));
        }
        table
    }

    fn press_and_settle(&self, button: &str) {
        self.player.press(button);
        self.player.wait(ms(400));
    }

    fn picture(&self) -> Picture {
        self.player.bench.display("screen").unwrap().picture()
    }

    fn tones(&self) -> Vec<Tone> {
        self.player.bench.buzzer("beeper").unwrap().tones()
    }

    fn pick(&mut self, spot: Spot) {
        let knob = self.player.bench.knob("scan").unwrap();
        knob.set((f64::from(spot.index(9)) + 0.5) / 81.0);
        self.player.wait(ms(120));
        self.player.press("confirm");
        self.twin.play(Move::Pick(spot));
    }

    /// Plays to the last move of the game, and gives the computer's slowest move.
    fn finish(&mut self, seed: u64) -> Duration {
        let mut slowest = self.player.think_time();
        let mut dice = fastrand::Rng::with_seed(seed);
        while self.twin.game().outcome().is_none() {
            assert!(
                self.tones().is_empty(),
                "the board and its twin have parted"
            );
            match self.twin.game().robot(
                Spot::ORIGIN,
                Dice {
                    game: 0,
                    turn: dice.u16(..),
                },
            ) {
                Move::Pick(spot) => self.pick(spot),
                other => panic!("{other:?} in the middle of a game"),
            }
            slowest = slowest.max(self.player.think_time());
        }
        slowest
    }
}

#[test]
fn a_bouncing_or_held_press_counts_once() {
    let table = Table::new();
    table
        .player
        .bench
        .button("confirm")
        .unwrap()
        .set_bounce(ms(15));
    table.player.hold("confirm", ms(1500));
    table.player.wait(ms(400));
    assert_ne!(table.picture(), table.main_menu);
    assert_eq!(table.picture(), Table::choosing(&[0]).picture());
}

#[test]
fn an_illegal_cell_sounds_the_buzzer_once_and_changes_nothing() {
    let mut table = Table::choosing(&[1]);
    table.pick(Spot::new(8, 8));
    table.player.wait(ms(400));
    let before = table.picture();
    assert!(table.tones().is_empty());
    table.pick(Spot::new(8, 8));
    table.player.wait(ms(1000));
    assert_eq!((table.tones().len(), table.picture()), (1, before));
}

/// Over twelve games on the chip, in half of which the computer begins.
pub fn slowest_hard_move() -> Duration {
    let game = |seed: u8| Table::choosing(&[0, 1, seed % 2]).finish(seed.into());
    (0..12).map(game).max().unwrap()
}

pub fn slowest_expert_move() -> Duration {
    Table::choosing(&[0, 2, 0]).finish(1)
}

#[test]
fn the_end_has_its_own_sound() {
    let mut table = Table::choosing(&[0, 1, 0]);
    table.finish(1);
    table.player.wait(ms(1000));
    assert!(table.tones().len() > 1);
}

#[test]
fn a_press_while_the_result_is_drawn_leads_to_the_main_menu() {
    let mut table = Table::choosing(&[0, 0, 1]);
    table.finish(1);
    table.player.wait(ms(500));
    let screen = table.player.bench.display("screen").unwrap();
    let last_look = screen.changes();
    table
        .player
        .wait_until(ms(1000), || screen.changes() > last_look + 1000);
    table.player.press("confirm");
    table.player.wait(ms(1500));
    assert_eq!(table.picture(), table.main_menu);
    table.press_and_settle("confirm");
    assert_eq!(table.picture(), Table::choosing(&[0]).picture());
}
