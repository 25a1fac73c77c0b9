//! Memo's rules, played without a board.

use boardsmith_kit::{
    Class, Controls, Game, Move, Outcome, Player, Rehearsal, Role, Setup, Sight, Spot, Table, Ticks,
};
use boardsmith_memo::Memo;

/// Two knobs, a key and a coin contact, on one-colour LEDs.
struct Arcade;

impl Setup for Arcade {
    const CLASS: Class = Class::MonoDots;
    const CONTROLS: Controls = Controls {
        axes: true,
        confirm_key: true,
        wake: true,
        ..Controls::NONE
    };
}

/// Arrow keys on a graphic panel.
struct Handheld;

impl Setup for Handheld {}

fn spot(place: u8) -> Spot {
    Spot::from_index(place, 6)
}

fn dealt<S: Setup>(seed: u16) -> Rehearsal<Memo<S>> {
    let mut memo = Rehearsal::new(seed);
    memo.play(Move::Confirm);
    memo.play(Move::Pick(Spot::ORIGIN));
    memo
}

/// The faces that `seed` deals, found by turning each card in a game of its own.
fn faces(seed: u16) -> Vec<u8> {
    let face = |place| {
        let mut memo = dealt::<Arcade>(seed);
        memo.play(Move::Pick(spot(place)));
        match Sight::of(memo.game()).cell(Spot::ORIGIN).unwrap().role {
            Role::Face(face) => face,
            other => panic!("{other:?} instead of a face"),
        }
    };
    (0..30).map(face).collect()
}

/// The places of the first card's twin, and of a card that differs from it.
fn twin_and_stranger(seed: u16) -> (Spot, Spot) {
    let faces = faces(seed);
    let find = |same| (1..30).find(|&place| (faces[usize::from(place)] == faces[0]) == same);
    (spot(find(true).unwrap()), spot(find(false).unwrap()))
}

fn turn_two(memo: &mut Rehearsal<Memo<Arcade>>, second: Spot) -> Sight {
    memo.play(Move::Pick(Spot::ORIGIN));
    memo.play(Move::Confirm);
    memo.play(Move::Pick(second));
    let both = Sight::of(memo.game());
    memo.play(Move::Confirm);
    both
}

#[test]
fn a_coin_shows_the_logo_for_two_seconds() {
    let mut memo = Rehearsal::<Memo<Arcade>>::new(1);
    assert!(memo.game().is_asleep());
    memo.play(Move::Wait);
    memo.wait(Ticks::millis(1900));
    assert_eq!(Sight::of(memo.game()).words(), "Memo");
    memo.wait(Ticks::millis(100));
    assert_eq!(Sight::of(memo.game()).words(), "Who starts?");
    memo.play(Move::Pick(Spot::new(1, 0)));
    assert_eq!(memo.game().turn(), Some(Player::Two));
}

#[test]
fn each_face_is_dealt_twice() {
    let mut faces = faces(5);
    faces.sort_unstable();
    assert_eq!(faces, (0..30).map(|card| card / 2).collect::<Vec<u8>>());
}

#[test]
fn any_face_is_as_likely_on_any_place() {
    let mut counts = [0u32; 30 * 15];
    for seed in 1..=600 {
        for (place, face) in faces(seed).into_iter().enumerate() {
            counts[place * 15 + usize::from(face)] += 1;
        }
    }
    let deviation = |&count: &u32| (f64::from(count) - 40.0).powi(2) / 40.0;
    let chi_square: f64 = counts.iter().map(deviation).sum();
    // The 99.9% point for 29 * 14 degrees of freedom, times 30/29 for the fixed sums.
    assert!(chi_square < 517.0, "{chi_square}");
}

#[test]
fn a_pair_blinks_leaves_the_field_and_keeps_the_turn() {
    let mut memo = dealt(3);
    let both = turn_two(&mut memo, twin_and_stranger(3).0);
    assert!(both.cell(Spot::new(1, 0)).unwrap().blinking);
    let field = Sight::of(memo.game());
    assert_eq!(field.count(Role::Card), 28);
    assert_eq!(field.words(), "> P1: 1\n  P2: 0");
}

#[test]
fn a_miss_passes_the_turn() {
    let mut memo = dealt(3);
    let both = turn_two(&mut memo, twin_and_stranger(3).1);
    assert!(!both.cell(Spot::new(1, 0)).unwrap().blinking);
    assert_eq!(Sight::of(memo.game()).count(Role::Card), 30);
    assert_eq!(memo.game().turn(), Some(Player::Two));
}

#[test]
fn an_empty_place_and_the_first_card_again_do_nothing() {
    let mut memo = dealt(3);
    let (twin, stranger) = twin_and_stranger(3);
    turn_two(&mut memo, twin);
    memo.play(Move::Pick(twin));
    assert_eq!(Sight::of(memo.game()).count(Role::Card), 28);
    memo.play(Move::Pick(stranger));
    memo.play(Move::Confirm);
    for spot in [stranger, twin] {
        memo.play(Move::Pick(spot));
        assert_eq!(Sight::of(memo.game()).count(Role::Card), 28);
    }
}

#[test]
fn the_score_is_followed_by_standby_and_a_new_game() {
    let mut memo = Rehearsal::<Memo<Arcade>>::new(2);
    assert_eq!(memo.finish(100), Some(Outcome::Lost));
    assert_eq!(Sight::of(memo.game()).words(), "3:12");
    memo.play(Move::Confirm);
    assert!(memo.game().is_asleep());
    assert_eq!(memo.finish(100), Some(Outcome::Won));
    assert_eq!(Sight::of(memo.game()).words(), "12:3");
}

#[test]
fn three_idle_minutes_lead_to_standby() {
    let mut memo = dealt::<Arcade>(1);
    memo.wait(Ticks::seconds(179));
    memo.play(Move::Aim(spot(7)));
    memo.wait(Ticks::seconds(179));
    assert!(!memo.game().is_asleep());
    memo.wait(Ticks::seconds(1));
    assert!(memo.game().is_asleep());
}

#[test]
fn without_a_wake_contact_there_is_no_standby() {
    let mut memo = dealt::<Handheld>(1);
    memo.wait(Ticks::seconds(600));
    assert!(memo.finish(100).is_some());
    memo.play(Move::Confirm);
    assert_eq!(Sight::of(memo.game()).words(), "Memo");
}

#[test]
fn a_graphic_panel_turns_cards_where_they_lie() {
    let mut memo = dealt::<Handheld>(3);
    let (twin, _) = twin_and_stranger(3);
    memo.play(Move::Pick(Spot::ORIGIN));
    memo.play(Move::Pick(twin));
    let table = Sight::of(memo.game());
    assert_eq!(table.count(Role::Card), 28);
    assert_eq!(table.count(Role::Face(faces(3)[0])), 2);
}
