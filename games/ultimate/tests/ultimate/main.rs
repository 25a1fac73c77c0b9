//! Plays Ultimate Tic-Tac-Toe through its controls, and looks at its scene.

use boardsmith_kit::{
    Controls, Game, Group, Input, Move, Options, Outcome, Player, Rehearsal, Role, Setting, Setup,
    Sight, Spot, Table, Ticks,
};
use boardsmith_ultimate::Ultimate;

/// The original's pot, two buttons and buzzer.
struct Knob;

impl Setup for Knob {
    const CONTROLS: Controls = Controls {
        scan: true,
        confirm_key: true,
        back_key: true,
        sound: true,
        ..Controls::NONE
    };
}

/// Two buttons, and no room for the expert.
struct Small;

impl Setup for Small {
    const OPTIONS: Options = Options(&[("expert", Setting::Word("off"))]);
    const CONTROLS: Controls = Controls {
        left: true,
        right: true,
        back_held: true,
        ..Controls::NONE
    };
}

const MAIN_MENU: &str = "Tic-Tac-Toe\n1 player\n2 players";

fn choosing<S: Setup>(entries: &[u8]) -> Rehearsal<Ultimate<S>> {
    let mut game = Rehearsal::new(3);
    entries
        .iter()
        .for_each(|&entry| game.play(Move::Pick(Spot::new(entry, 0))));
    game
}

fn words(game: &Rehearsal<impl Game>) -> String {
    Sight::of(game.game()).words().to_owned()
}

#[test]
fn level_and_symbol_are_asked_only_for_one_player() {
    assert_eq!(words(&choosing::<Knob>(&[])), MAIN_MENU);
    assert_eq!(words(&choosing::<Knob>(&[0])), "Level\nEasy\nHard\nExpert");
    assert_eq!(words(&choosing::<Small>(&[0])), "Level\nEasy\nHard");
    assert_eq!(words(&choosing::<Knob>(&[0, 2])), "Your symbol\nX\nO");
    assert_eq!(words(&choosing::<Knob>(&[1])), "X to move");
}

#[test]
fn back_steps_through_a_menu_and_leaves_a_game() {
    let mut game = choosing::<Knob>(&[0]);
    let entries = [(); 3].map(|()| {
        game.play(Move::Back);
        game.cursor().x
    });
    assert_eq!(entries, [1, 2, 0]);

    let mut game = choosing::<Knob>(&[1]);
    game.play(Move::Back);
    assert_eq!(words(&game), MAIN_MENU);
}

#[test]
fn the_computer_starts_when_the_person_takes_the_noughts() {
    let game = choosing::<Knob>(&[0, 0, 1]);
    let sight = Sight::of(game.game());
    assert_eq!(
        sight.cell(Spot::ORIGIN).unwrap().role,
        Role::Piece(Player::One)
    );
    assert_eq!(sight.words(), "O to move");
}

#[test]
fn only_the_marked_board_may_be_played() {
    let mut game = choosing::<Knob>(&[1]);
    game.play(Move::Pick(Spot::new(2, 1)));
    assert!(!game.is_sounding());
    let groups = (0..9).map(|index| Spot::from_index(index, 3));
    let active: Vec<_> = groups
        .filter(|&group| game.game().group(group) == Group::Active)
        .collect();
    assert_eq!(active, [Spot::new(2, 1)]);

    game.play(Move::Pick(Spot::new(4, 4)));
    assert!(game.is_sounding());
    assert_eq!(words(&game), "O to move");
}

#[test]
fn two_arrows_stop_only_at_legal_cells() {
    let mut game = choosing::<Small>(&[1]);
    game.play(Move::Pick(Spot::new(4, 4)));
    let mut stops = Vec::new();
    for _ in 0..9 {
        game.step(Input::Right);
        stops.push(game.cursor().index(9));
    }
    assert_eq!(stops, [41, 48, 49, 50, 30, 31, 32, 39, 41]);
}

#[test]
fn the_result_follows_the_last_move_and_a_press_leaves_it() {
    for press in [Move::Confirm, Move::Back] {
        let mut game = choosing::<Knob>(&[]);
        assert_eq!(game.finish(200), Some(Outcome::Won));
        assert!(game.is_sounding());
        game.wait(Ticks::seconds(1));
        assert_eq!(
            (
                words(&game).as_str(),
                Sight::of(game.game()).cell(Spot::ORIGIN)
            ),
            ("X WINS", None)
        );
        game.play(press);
        assert_eq!(words(&game), MAIN_MENU);
    }
}

#[test]
fn presses_ahead_of_the_result_do_not_bring_it_back_later() {
    let mut game = choosing::<Knob>(&[]);
    game.finish(200).unwrap();
    game.play(Move::Confirm);
    game.play(Move::Confirm);
    game.wait(Ticks::seconds(2));
    assert_eq!(words(&game), MAIN_MENU);
}

#[test]
fn the_robot_finishes_games_at_every_level() {
    let (mut knob, mut small) = (choosing::<Knob>(&[]), choosing::<Small>(&[]));
    for _ in 0..12 {
        assert!(knob.finish(200).is_some() && small.finish(200).is_some());
    }
}
