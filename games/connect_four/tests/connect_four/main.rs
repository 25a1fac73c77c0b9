//! Plays Connect Four through its controls, and looks at its scene.

use boardsmith_connect_four::ConnectFour;
use boardsmith_kit::{
    Controls, Game, Move, Options, Outcome, Player, Rehearsal, Role, Setting, Setup, Sight, Spot,
    Ticks,
};

const GREEN: Role = Role::Piece(Player::One);
const RED: Role = Role::Piece(Player::Two);

/// Five buttons as on the original board, or no start keys; `LEVEL` counts through the option.
struct Bench<const START_KEYS: bool, const LEVEL: usize>;

impl<const START_KEYS: bool, const LEVEL: usize> Setup for Bench<START_KEYS, LEVEL> {
    const OPTIONS: Options = Options(&[(
        "level",
        Setting::Word(["two_players", "classic", "strong"][LEVEL]),
    )]);
    const CONTROLS: Controls = Controls {
        vertical: false,
        back_key: false,
        back_held: true,
        shortcuts: if START_KEYS { 0b11 } else { 0 },
        ..Controls::BUTTONS
    };
}

type Duel = Rehearsal<ConnectFour<Bench<true, 0>>>;

/// A game of two people after `moves`, which are columns from 1 to 8.
fn after(moves: &str) -> Duel {
    let mut duel = Duel::new(1);
    duel.play(Move::Shortcut(0));
    for digit in moves.bytes() {
        duel.play(Move::Pick(Spot::new(digit - b'1', 0)));
        duel.wait(Ticks::millis(500));
    }
    duel
}

#[test]
fn no_stone_drops_before_a_start_key() {
    let mut duel = Duel::new(1);
    duel.play(Move::Confirm);
    duel.wait(Ticks::seconds(1));
    assert_eq!(Sight::of(duel.game()).count(GREEN), 0);
}

#[test]
fn a_stone_is_seen_in_each_row_as_it_falls() {
    let mut duel = after("");
    duel.play(Move::Pick(Spot::new(2, 0)));
    let mut rows = Vec::new();
    for _ in 0..50 {
        let sight = Sight::of(duel.game());
        rows.extend((0..7).filter(|&y| sight.cell(Spot::new(2, y)).unwrap().role == GREEN));
        duel.wait(Ticks(1));
    }
    rows.dedup();
    assert_eq!(rows, [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(duel.cursor(), Spot::ORIGIN);
}

#[test]
fn a_full_column_takes_no_stone_and_costs_no_turn() {
    let duel = after("33333333");
    let sight = Sight::of(duel.game());
    assert_eq!(
        (sight.count(GREEN), sight.count(RED), sight.words()),
        (4, 3, "Player 2")
    );
}

#[test]
fn the_four_and_the_lamp_blink_at_the_end() {
    let duel = after("2737478");
    assert_eq!(duel.game().lamps().blinking, 0);
    let duel = after("2737475");
    let sight = Sight::of(duel.game());
    let cells = (0..56).map(|index| Spot::from_index(index, 8));
    let blinking: Vec<_> = cells
        .filter(|&spot| sight.cell(spot).unwrap().blinking)
        .collect();
    assert_eq!(blinking, [1, 2, 3, 4].map(|x| Spot::new(x, 6)));
    assert_eq!(sight.cell(blinking[0]).unwrap().role, GREEN);
    assert_eq!(
        (duel.game().outcome(), duel.game().lamps().blinking),
        (Some(Outcome::Won), 1)
    );
}

#[test]
fn a_full_rack_is_a_draw() {
    let duel = after(&"1324576831427586".repeat(4)[..56]);
    assert_eq!(
        (duel.game().outcome(), duel.game().lamps().blinking),
        (Some(Outcome::Drawn), 1)
    );
}

#[test]
fn a_start_key_restarts_at_any_time() {
    for moves in ["12", "2737475"] {
        let mut duel = after(moves);
        duel.play(Move::Confirm);
        duel.play(Move::Shortcut(1));
        duel.wait(Ticks::seconds(1));
        let sight = Sight::of(duel.game());
        assert_eq!(
            (sight.count(GREEN), sight.count(RED), sight.words()),
            (0, 0, "Player 2")
        );
    }
}

#[test]
fn holding_a_key_gives_up_only_where_there_are_no_start_keys() {
    let mut duel = after("45");
    duel.play(Move::Back);
    assert_eq!(Sight::of(duel.game()).count(RED), 1);

    let mut game = Rehearsal::<ConnectFour<Bench<false, 2>>>::new(1);
    game.play(Move::Pick(Spot::new(1, 0)));
    game.wait(Ticks::millis(500));
    assert_eq!(Sight::of(game.game()).count(RED), 1);
    game.play(Move::Back);
    assert_eq!(Sight::of(game.game()).words(), "Who starts?\nYou\nComputer");
}

#[test]
fn the_robot_finishes_game_after_game() {
    fn play<S: Setup>() {
        let mut rehearsal = Rehearsal::<ConnectFour<S>>::new(7);
        (0..4).for_each(|_| assert!(rehearsal.finish(1000).is_some()));
    }
    play::<Bench<true, 1>>();
    play::<Bench<true, 2>>();
    play::<Bench<false, 0>>();
}
