//! Plays Solo Memory through its controls, and looks at its scene.

use std::collections::BTreeSet;

use boardsmith_kit::{
    Class, Dice, Game, Move, Options, Outcome, Rehearsal, Role, Setting, Setup, Sight, Spot, Table,
    Ticks,
};
use boardsmith_solo_memory::SoloMemory;

struct Basic;
impl Setup for Basic {
    const OPTIONS: Options = Options(&[("size", Setting::Word("basic"))]);
}

struct Deluxe;
impl Setup for Deluxe {}

struct Limited<const SECONDS: i32>;
impl<const SECONDS: i32> Setup for Limited<SECONDS> {
    const OPTIONS: Options = Options(&[
        ("size", Setting::Word("basic")),
        ("time_limit", Setting::Number(SECONDS)),
    ]);
}

struct OnDots;
impl Setup for OnDots {
    const OPTIONS: Options = Basic::OPTIONS;
    const CLASS: Class = Class::MonoDots;
}

type Play<S> = Rehearsal<SoloMemory<S>>;

fn sight<S: Setup>(play: &Play<S>) -> Sight {
    Sight::of(play.game())
}

fn robot<S: Setup>(play: &mut Play<S>) {
    play.play(play.game().robot(play.cursor(), Dice { game: 0, turn: 0 }));
}

/// Lets the robot turn two cards, and waits until they are settled.
fn try_two<S: Setup>(play: &mut Play<S>) {
    robot(play);
    robot(play);
    play.wait(Ticks::seconds(1));
}

fn faces<S: Setup>(play: &Play<S>) -> Vec<u8> {
    let focus = play.game().focus();
    let roles = (0..focus.cells()).map(|place| {
        play.game()
            .cell(Spot::from_index(place, focus.columns()))
            .role
    });
    roles
        .filter_map(|role| {
            if let Role::Face(face) = role {
                Some(face)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn basic_lays_twelve_cards_at_once() {
    let play = Play::<Basic>::new(1);
    assert_eq!(sight(&play).count(Role::Card), 12);
    assert_eq!(sight(&play).words(), "Points 0\nTries 0");
}

#[test]
fn deluxe_deals_a_card_every_150_ms_while_input_waits() {
    let mut play = Play::<Deluxe>::new(1);
    for dealt in 1..20 {
        play.play(Move::Pick(Spot::ORIGIN));
        play.wait(Ticks::millis(140));
        assert_eq!(sight(&play).count(Role::Card), dealt);
        play.wait(Ticks::millis(10));
    }
    assert_eq!(sight(&play).count(Role::Card), 20);
}

#[test]
fn deluxe_uses_one_of_two_sets_of_ten_pairs() {
    let sets = (1..=12).map(|seed| {
        let mut play = Play::<Deluxe>::new(seed);
        let mut seen = BTreeSet::new();
        while play.game().outcome().is_none() {
            robot(&mut play);
            seen.extend(faces(&play));
        }
        Vec::from_iter(seen)
    });
    assert_eq!(
        BTreeSet::from_iter(sets),
        BTreeSet::from([(0..10).collect(), (10..20).collect()])
    );
}

#[test]
fn two_cards_stay_for_a_second_while_input_waits() {
    let mut play = Play::<Basic>::new(1);
    robot(&mut play);
    robot(&mut play);
    play.play(Move::Pick(Spot::new(3, 2)));
    play.wait(Ticks::millis(990));
    assert_eq!(faces(&play).len(), 2);
    play.wait(Ticks::millis(10));
    assert_eq!(sight(&play).count(Role::Card), 12);
}

#[test]
fn a_miss_costs_five_points_and_a_pair_gives_twenty() {
    let mut play = Play::<Basic>::new(2);
    try_two(&mut play);
    assert_eq!(sight(&play).words(), "Points -5\nTries 1");
    try_two(&mut play);
    assert_eq!(sight(&play).words(), "Points 15\nTries 2");
    assert_eq!(sight(&play).count(Role::Card), 10);
}

#[test]
fn neither_the_turned_card_nor_an_empty_place_can_be_turned() {
    let mut play = Play::<Basic>::new(3);
    try_two(&mut play);
    try_two(&mut play);
    let empty = play.cursor();
    robot(&mut play);
    play.play(Move::Confirm);
    play.play(Move::Pick(empty));
    assert_eq!(faces(&play).len(), 1);
    assert_eq!(sight(&play).words(), "Points 15\nTries 2");
}

#[test]
fn the_pile_grows_in_four_steps() {
    let mut play = Play::<Basic>::new(4);
    let heights = [(); 6].map(|()| {
        try_two(&mut play);
        play.game().pile()
    });
    assert_eq!(heights, [0, 1, 2, 2, 3, 4].map(Some));
}

#[test]
fn the_result_stands_for_five_seconds_and_then_a_new_game_starts() {
    let mut play = Play::<Basic>::new(5);
    play.wait(Ticks::seconds(30));
    (0..7).for_each(|_| try_two(&mut play));
    assert_eq!(
        sight(&play).words(),
        "Well done!\nPoints 115\nTries 7\nTime 6 s"
    );
    play.play(Move::Confirm);
    play.wait(Ticks::millis(4990));
    assert_eq!(play.game().outcome(), Some(Outcome::Won));
    play.wait(Ticks::millis(10));
    assert_eq!(sight(&play).words(), "Points 0\nTries 0");
}

#[test]
fn back_restarts_even_while_two_cards_are_turned() {
    let mut play = Play::<Basic>::new(6);
    robot(&mut play);
    robot(&mut play);
    play.play(Move::Back);
    play.wait(Ticks::seconds(2));
    assert_eq!(sight(&play).count(Role::Card), 12);
    assert_eq!(sight(&play).words(), "Points 0\nTries 0");
}

fn assert_runs_out_after<const SECONDS: i32>() {
    let mut play = Play::<Limited<SECONDS>>::new(7);
    let half = Ticks::seconds(SECONDS as u16).0 / 2;
    assert_eq!(play.game().gauge(), Some(255));
    play.wait(Ticks(half));
    assert_eq!(play.game().gauge(), Some(128));
    play.wait(Ticks(half - 1));
    assert_eq!(play.game().outcome(), None);
    play.wait(Ticks(1));
    assert_eq!(play.game().outcome(), Some(Outcome::Lost));
    assert_eq!(
        sight(&play).words(),
        format!("Time is up\nPoints 0\nTries 0\nTime {SECONDS} s")
    );
}

#[test]
fn the_bar_shrinks_and_running_out_loses() {
    assert_runs_out_after::<1>();
    assert_runs_out_after::<45>();
    assert_runs_out_after::<600>();
    assert_eq!(Play::<Basic>::new(7).game().gauge(), None);
}

#[test]
fn the_last_pair_counts_if_it_was_turned_in_time() {
    let mut play = Play::<Limited<7>>::new(8);
    play.wait(Ticks::millis(900));
    (0..7).for_each(|_| try_two(&mut play));
    assert_eq!(play.game().outcome(), Some(Outcome::Won));
}

#[test]
fn a_small_display_shows_a_turned_card_large_until_the_cursor_moves() {
    let mut play = Play::<OnDots>::new(9);
    play.play(Move::Confirm);
    assert_eq!(sight(&play).count(Role::Card), 0);
    assert_eq!(sight(&play).count(Role::Face(faces(&play)[0])), 1);
    play.play(Move::Aim(Spot::new(1, 0)));
    assert_eq!(sight(&play).count(Role::Card), 11);
    assert_eq!(play.finish(1000), Some(Outcome::Won));
}

#[test]
fn the_robot_plays_one_game_after_another() {
    let mut play = Play::<Deluxe>::new(10);
    assert_eq!(
        [play.finish(400), play.finish(400)],
        [Some(Outcome::Won); 2]
    );
}
