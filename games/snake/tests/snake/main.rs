//! Snake's rules, played without a board.

use boardsmith_kit::{
    Controls, Game, Heading, Input, Move, Options, Outcome, Rehearsal, Role, Setting, Setup, Sight,
    Spot, Table, Ticks,
};
use boardsmith_snake::Snake;

struct FourArrows;

impl Setup for FourArrows {
    const OPTIONS: Options = Options(&[("goal", Setting::Number(4))]);
}

/// A key for `confirm`, one for `right`, and one for `left` if `LEFT`.
struct Turning<const LEFT: bool>;

impl<const LEFT: bool> Setup for Turning<LEFT> {
    const CONTROLS: Controls = Controls {
        left: LEFT,
        right: true,
        confirm_key: true,
        ..Controls::NONE
    };
}

struct Knob;

impl Setup for Knob {
    const CONTROLS: Controls = Controls {
        scan: true,
        confirm_key: true,
        ..Controls::NONE
    };
}

fn started<S: Setup>() -> Rehearsal<Snake<S>> {
    let mut snake = Rehearsal::new(1);
    snake.play(Move::Confirm);
    snake
}

fn head<S: Setup>(snake: &Rehearsal<Snake<S>>) -> (u8, u8) {
    let Spot { x, y } = snake.game().interest().unwrap();
    (x, y)
}

#[test]
fn left_alone_it_runs_into_the_wall() {
    let mut snake = started::<Turning<true>>();
    snake.wait(Ticks::seconds(5));
    assert_eq!(head(&snake), (7, 4));
    assert_eq!(snake.game().outcome(), Some(Outcome::Lost));
    snake.play(Move::Confirm);
    assert_eq!(Sight::of(snake.game()).words(), "Length 3\nReady?");
}

#[test]
fn an_arrow_turns_it_at_once_but_never_back() {
    let mut snake = started::<FourArrows>();
    snake.play(Move::Aim(Heading::Up.cursor()));
    assert_eq!(head(&snake), (2, 3));
    snake.play(Move::Aim(Heading::Down.cursor()));
    snake.wait(Ticks::millis(600));
    assert_eq!(head(&snake), (2, 2));
}

#[test]
fn left_and_right_turn_it_from_its_own_heading() {
    let mut snake = started::<Turning<true>>();
    for (key, expected) in [
        (Input::Left, (2, 3)),
        (Input::Left, (1, 3)),
        (Input::Right, (1, 2)),
    ] {
        snake.step(key);
        assert_eq!(head(&snake), expected);
    }
}

#[test]
fn beside_a_single_arrow_confirm_turns_it_left() {
    let mut snake = started::<Turning<false>>();
    snake.play(Move::Confirm);
    snake.play(Move::Confirm);
    snake.step(Input::Right);
    assert_eq!(head(&snake), (1, 2));
}

#[test]
fn a_knob_may_pass_other_headings_between_two_steps() {
    let mut snake = started::<Knob>();
    for heading in [Heading::Down, Heading::Right, Heading::Up] {
        snake.play(Move::Aim(heading.cursor()));
    }
    snake.wait(Ticks::seconds(1));
    assert_eq!(head(&snake), (2, 3));
}

#[test]
fn food_makes_it_grow_until_the_goal_is_reached() {
    let mut snake = Rehearsal::<Snake<FourArrows>>::new(1);
    let won = (0..20).any(|_| snake.finish(1000) == Some(Outcome::Won));
    assert!(won);
    assert_eq!(Sight::of(snake.game()).words(), "You win!\nLength 4");
}

#[test]
fn it_dies_on_its_own_body() {
    let mut snake = Rehearsal::<Snake<Turning<true>>>::new(1);
    let is_long_and_clear = |snake: &Rehearsal<Snake<_>>| {
        let (x, y) = head(snake);
        let is_clear = (2..6).contains(&x) && (2..6).contains(&y);
        is_clear && Sight::of(snake.game()).count(Role::Block) == 4
    };
    let found = (0..50_000).any(|turn| {
        let dice = boardsmith_kit::Dice { game: 0, turn };
        snake.play(snake.game().robot(snake.cursor(), dice));
        is_long_and_clear(&snake)
    });
    assert!(found);
    (0..4).for_each(|_| snake.step(Input::Right));
    snake.wait(Ticks::seconds(1));
    assert_eq!(snake.game().outcome(), Some(Outcome::Lost));
}
