//! Plays Battleship through its controls, and looks at its scene.

use std::collections::HashSet;

use boardsmith_battleship::Battleship;
use boardsmith_kit::{
    Class, Controls, Game, Input, Move, Options, Outcome, Rehearsal, Role, Setting, Setup, Sight,
    Spot, Ticks,
};

/// The original's light grid, LCD and five buttons.
struct Wooden;

impl Setup for Wooden {
    const CLASS: Class = Class::Characters;
    const CONTROLS: Controls = Controls {
        confirm_key: true,
        back_key: true,
        shortcuts: 0b111,
        grid_columns: 5,
        stones: true,
        ..Controls::NONE
    };
}

/// Arrows on a dot display, with these of the answer keys.
struct Pocket<const SHORTCUTS: u8>;

impl<const SHORTCUTS: u8> Setup for Pocket<SHORTCUTS> {
    const OPTIONS: Options = Options(&[("level", Setting::Word("classic"))]);
    const CLASS: Class = Class::MonoDots;
    const CONTROLS: Controls = Controls {
        shortcuts: SHORTCUTS,
        ..Controls::BUTTONS
    };
}

type Table = Rehearsal<Battleship<Wooden>>;

const WATER: Move = Move::Shortcut(0);
const HIT: Move = Move::Shortcut(1);
const SUNK: Move = Move::Shortcut(2);
const YOUR_TURN: &str = "Your turn\nLay a stone";

fn words(game: &Rehearsal<impl Game>) -> String {
    Sight::of(game.game()).words().to_owned()
}

/// Lays stones on the cells with these numbers in reading order, confirms, and reads the display.
fn shoot(table: &mut Table, cells: &[u8]) -> String {
    cells
        .iter()
        .for_each(|&cell| table.step(Input::Covered(cell)));
    table.play(Move::Confirm);
    table.wait(Ticks::millis(200));
    words(table)
}

#[test]
fn the_lamp_and_the_display_agree_and_the_fleet_follows_the_seed() {
    let mut results = HashSet::new();
    for seed in 1..40 {
        let mut table = Table::new(seed);
        let shown = shoot(&mut table, &[12]);
        assert_eq!(shown, shoot(&mut Table::new(seed), &[12]));
        let (result, question) = shown.split_once('\n').unwrap();
        assert!(question.starts_with("My shot "), "{shown}");
        results.insert((result.to_owned(), table.game().lamps().lit));
    }
    let expected = [("C3: Water", 1), ("C3: Hit", 2), ("C3: Sunk", 4)];
    assert_eq!(
        results,
        expected.map(|(text, lamp)| (text.to_owned(), lamp)).into()
    );
}

#[test]
fn no_new_stone_or_two_get_a_message_and_cost_no_turn() {
    let mut table = Table::new(1);
    assert!(shoot(&mut table, &[]).starts_with("No new stone"));
    assert!(shoot(&mut table, &[0, 1]).starts_with("Too many stones"));
    table.step(Input::Uncovered(0));
    assert!(shoot(&mut table, &[]).starts_with("B1: "));
    table.play(WATER);
    assert!(shoot(&mut table, &[]).starts_with("No new stone"));
}

#[test]
fn a_stone_that_is_seen_just_after_the_press_counts() {
    let mut table = Table::new(1);
    table.play(Move::Confirm);
    table.wait(Ticks::millis(100));
    table.step(Input::Covered(24));
    table.wait(Ticks::millis(100));
    assert!(words(&table).starts_with("E5: "));
}

#[test]
fn a_stone_beside_a_sunk_ship_is_no_shot() {
    let sinks = |seed| {
        let mut table = Table::new(seed);
        shoot(&mut table, &[0])
            .starts_with("A1: Sunk")
            .then_some(table)
    };
    let mut table = (1..100).find_map(sinks).unwrap();
    table.play(WATER);
    assert_eq!(Sight::of(table.game()).count(Role::Water), 2);
    assert!(shoot(&mut table, &[1]).starts_with("No new stone"));
    assert!(shoot(&mut table, &[5, 6]).starts_with("B2: "));
}

#[test]
fn an_answer_that_fits_no_fleet_is_asked_again() {
    // There are only two ships of one cell, and the long ones have to lie somewhere.
    for (lie, truth) in [(SUNK, WATER), (WATER, HIT)] {
        let mut table = Table::new(1);
        let doubted = (0..25).find_map(|cell| {
            let asked = shoot(&mut table, &[cell]);
            table.play(lie);
            words(&table).starts_with("Impossible!").then_some(asked)
        });
        assert_eq!(
            words(&table).lines().last(),
            doubted.unwrap().lines().last()
        );
        table.play(truth);
        assert_eq!(words(&table), YOUR_TURN);
    }
}

#[test]
fn dead_sensors_are_named_in_turn_and_can_be_shot_at() {
    let mut table = Table::new(1);
    table.step(Input::Dead(7));
    table.step(Input::Dead(13));
    for name in ["D3", "C2", "D3"] {
        assert!(words(&table).starts_with(&format!("Dead sensor {name}")));
        table.wait(Ticks::seconds(2));
    }
    assert_eq!(shoot(&mut table, &[]), "No new stone\nAgain: fire C2");
    assert!(shoot(&mut table, &[]).starts_with("C2: "));
}

#[test]
fn an_answer_key_picks_a_cell_whose_sensor_never_sees_a_stone() {
    let mut table = Table::new(1);
    shoot(&mut table, &[]);
    table.play(HIT);
    table.play(HIT);
    assert_eq!(words(&table), "No new stone\nAgain: fire B1");
    assert!(shoot(&mut table, &[]).starts_with("B1: "));
}

#[test]
fn the_end_shows_the_winner_and_then_the_shots() {
    let mut table = Table::new(2);
    for (outcome, winner) in [(Outcome::Won, "You win!"), (Outcome::Lost, "I win!")] {
        assert_eq!(table.finish(200), Some(outcome));
        assert_eq!(table.game().lamps().blinking, 0b111);
        assert!(words(&table).starts_with(winner) && !words(&table).contains("shots"));
        table.wait(Ticks::seconds(2));
        assert!(
            [7, 8]
                .map(|shots| format!("{winner}\n{shots} shots"))
                .contains(&words(&table))
        );
    }
}

#[test]
fn back_asks_for_a_clear_field() {
    let mut table = Table::new(1);
    shoot(&mut table, &[3]);
    table.play(Move::Back);
    assert_eq!(words(&table), "Clear the field\nPress confirm");
    assert_eq!(shoot(&mut table, &[]), "Clear the field\nStone on D1");
    table.step(Input::Uncovered(3));
    assert_eq!(shoot(&mut table, &[]), YOUR_TURN);
    assert!(shoot(&mut table, &[3]).starts_with("D1: "));
}

#[test]
fn without_a_grid_the_cursor_shoots_and_a_menu_answers() {
    let mut game = Rehearsal::<Battleship<Pocket<0>>>::new(1);
    game.play(Move::Pick(Spot::new(1, 3)));
    assert!(words(&game).starts_with("B4: "));
    game.wait(Ticks::millis(1200));
    assert!(words(&game).ends_with("?\nWater\nHit\nSunk"));
    game.play(Move::Pick(Spot::ORIGIN));
    game.play(Move::Pick(Spot::new(1, 3)));
    assert_eq!(words(&game), "Your turn\nShot 2");
}

#[test]
fn the_robot_wins_and_loses_by_turns() {
    fn play<S: Setup>() {
        for seed in (0..20).step_by(2) {
            let mut game = Rehearsal::<Battleship<S>>::new(seed);
            assert_eq!(
                [game.finish(500), game.finish(500)],
                [Some(Outcome::Won), Some(Outcome::Lost)]
            );
        }
    }
    play::<Wooden>();
    play::<Pocket<0>>();
    play::<Pocket<0b111>>();
}
