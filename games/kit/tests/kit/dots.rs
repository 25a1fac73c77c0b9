//! The view for LED matrices.

use boardsmith_kit::surface::Dots;
use boardsmith_kit::view::{View, dots::DotsView};
use boardsmith_kit::{Art, FACES, Player, Spot, flash, text};

use crate::leds::Leds;
use crate::puppet::{Grid, Puppet};
use crate::stage::Stage;

type On<S> = Stage<DotsView, S>;
type Colors = Leds<8, 8, true>;
type Plain = Leds<8, 8, false>;
type PingPong = Leds<12, 10, false, true>;

fn is_reading<S: Dots>(stage: &On<S>) -> bool {
    View::<S>::is_reading(&stage.view)
}

fn boards() -> Puppet {
    Puppet::Boards(Grid {
        groups: "x...a..o.",
        ..Grid::of("xxx.o.... ....x.... o.......o ...x.o... .o....... ...o..x..")
    })
}

#[test]
fn a_rack_fills_eight_by_eight_under_a_steady_blue_cursor() {
    let rack = Grid::of(&("........".repeat(5) + "...o.... ..xX...o"));
    let mut stage = On::<Colors>::new(Puppet::Rack(rack), Spot::new(2, 0));
    let mut rows = ["........"; 8];
    (rows[0], rows[6], rows[7]) = ("..B.....", "...R....", "..GG...R");
    stage.expect(&rows);
    stage.film(25);
    rows[7] = "..G....R";
    stage.expect(&rows);
}

#[test]
fn a_rack_stands_between_posts_where_there_is_room() {
    let rack = Grid::of(&("........".repeat(6) + "x......x"));
    let picture = On::<PingPong>::new(Puppet::Rack(rack), Spot::ORIGIN);
    let picture = picture.surface.to_string();
    assert_eq!(picture.lines().next(), Some("..#........."));
    assert_eq!(picture.lines().nth(7), Some("#.#......#.#"));
}

#[test]
fn cards_lie_on_every_other_dot_above_the_turn_bar() {
    let cards = Grid {
        turn: Some(Player::Two),
        ..Grid::of("cccccc cc.ccc cccc.c cccccc .ccccc")
    };
    On::<PingPong>::new(Puppet::Cards(cards), Spot::new(2, 1)).expect(&[
        "#.#.#.#.#.#.",
        "............",
        "#.#.*.#.#.#.",
        "............",
        "#.#.#.#...#.",
        "............",
        "#.#.#.#.#.#.",
        "............",
        "..#.#.#.#.#.",
        "......######",
    ]);
}

#[test]
fn a_gauge_takes_the_place_of_the_turn_bar() {
    let cards = Grid {
        gauge: Some(70),
        ..Grid::of("")
    };
    let stage = On::<Colors>::new(Puppet::Cards(cards), Spot::ORIGIN);
    assert!(stage.surface.to_string().ends_with("OOO.....\n"));
}

#[test]
fn groups_in_colour_form_a_chessboard_that_scrolls_with_the_cursor() {
    let mut stage = On::<Colors>::new(boards(), Spot::new(4, 4));
    stage.expect(&[
        "G.GwRwbb", ".G.wGwbb", "G.Gwwwbb", "wwwGBRww", "wRwBYBww", "wwwRBBGw", "bbbRRRbb",
        "bbbR.Rbb",
    ]);
    stage.aim(Spot::new(8, 8));
    assert!(stage.surface.to_string().ends_with("bbRRRbbY\n"));
}

#[test]
fn groups_without_colour_are_zoomed_and_a_resting_cursor_brings_the_map() {
    let mut stage = On::<Plain>::new(boards(), Spot::new(4, 4));
    let zoomed = [
        "#..#..##", ".#....##", "........", "#..##.#.", "...##...", "........", "##.#..#.",
        "##......",
    ];
    stage.expect(&zoomed);
    stage.film(300);
    stage.expect(&[
        "..###...", "........", "..#.....", "...#....", "...#....", "........", "..###...",
        "........",
    ]);
    stage.aim(Spot::new(3, 4));
    stage.aim(Spot::new(4, 4));
    stage.expect(&zoomed);
}

#[test]
fn roles_and_cursor_can_be_told_apart_on_any_display() {
    On::<Leds<5, 5, true>>::expect_every_table_to_be_legible();
    On::<Leds<5, 5, false>>::expect_every_table_to_be_legible();
    On::<Colors>::expect_every_table_to_be_legible();
    On::<Plain>::expect_every_table_to_be_legible();
    On::<PingPong>::expect_every_table_to_be_legible();
    On::<Leds<32, 8, false>>::expect_every_table_to_be_legible();
    On::<Leds<8, 32, false>>::expect_every_table_to_be_legible();
    On::<Leds<16, 16, false>>::expect_every_table_to_be_legible();
    On::<Leds<16, 16, true>>::expect_every_table_to_be_legible();
    On::<Leds<32, 32, false>>::expect_every_table_to_be_legible();
}

#[test]
fn every_screen_lights_something_on_the_smallest_and_the_largest_displays() {
    fn check<S: Dots + Default + std::fmt::Display>() {
        for (index, puppet) in Puppet::every_screen().into_iter().enumerate() {
            let picture = On::<S>::new(puppet, Spot::new(1, 0)).surface.to_string();
            let is_lit = picture.contains(|dot| !".\n".contains(dot));
            assert!(is_lit, "screen {index} on {}x{}", S::WIDTH, S::HEIGHT);
        }
    }
    check::<Leds<5, 5, false>>();
    check::<Leds<255, 5, false>>();
    check::<Leds<5, 255, false>>();
    check::<Leds<128, 24, false>>();
    check::<Leds<255, 255, false>>();
    check::<Leds<255, 255, true>>();
}

#[test]
fn a_short_message_stands_still_in_the_middle() {
    let mut stage =
        On::<Leds<16, 5, false>>::new(Puppet::Message(vec![text!("Win").line()]), Spot::ORIGIN);
    stage.film(500);
    stage.expect(&[
        ".#...#.###.##...",
        ".#...#..#..#.#..",
        ".#.#.#..#..#.#..",
        ".##.##..#..#.#..",
        ".#...#.###.#.#..",
    ]);
    assert!(!is_reading(&stage));
}

#[test]
fn a_long_message_holds_the_timer_until_its_last_letter_has_been_seen() {
    let message = || Puppet::Message(vec![text!("Game over").line(), text!("Well, L").line()]);
    let mut stage = On::<Plain>::new(message(), Spot::ORIGIN);
    for _ in 0..2 {
        let mut last = String::new();
        for _ in 0..1000 {
            if is_reading(&stage) {
                last = stage.film(1).remove(0);
            }
        }
        assert!(!is_reading(&stage));
        assert_eq!(last.lines().nth(1), Some("...#...."));
        assert_eq!(last.lines().nth(5), Some("...###.."));
        stage.show(Puppet::Dark);
        stage.show(message());
        assert!(is_reading(&stage));
    }
}

#[test]
fn a_menu_shows_a_new_entry_at_once_and_later_its_question_again() {
    let menu = Puppet::Menu(text!("Your symbol"), text!("X\nO"));
    let mut stage = On::<Plain>::new(menu, Spot::ORIGIN);
    let question = stage.surface.to_string();
    stage.aim(Spot::new(1, 0));
    stage.expect(&[
        "...#....", "..#.#...", "..#.#...", "..#.#...", "...#....", "........", "....##..",
        "........",
    ]);
    assert!(stage.film(400).iter().any(|it| it[..45] == question[..45]));
}

#[test]
fn a_logo_is_its_picture_where_that_fits_and_else_its_name() {
    flash! {
        static WIDE: [u8; 10] = [0xFF; 10];
    }
    let logo = || Puppet::Logo(Art::new(&WIDE));
    let picture = On::<PingPong>::new(logo(), Spot::ORIGIN)
        .surface
        .to_string();
    assert_eq!(picture.matches(".##########.").count(), 8);
    let name = On::<Plain>::new(logo(), Spot::ORIGIN).surface.to_string();
    assert_eq!(name.lines().nth(3), Some("###..#.."));
}

#[test]
fn two_faces_stand_side_by_side_or_take_turns() {
    On::<PingPong>::new(Puppet::Faces(0, Some(9), false), Spot::ORIGIN).expect(&[
        "............",
        "........###.",
        ".#.#...#####",
        "#####..#.#.#",
        "#####..#####",
        ".###...#####",
        "..#....#####",
        ".......#.#.#",
        "............",
        "............",
    ]);
    let mut stage = On::<Plain>::new(Puppet::Faces(0, Some(FACES), false), Spot::ORIGIN);
    let mut film = stage.film(195);
    film.dedup();
    assert_eq!(film.len(), 2);
    assert!(!is_reading(&stage));
}

#[test]
fn the_higher_score_blinks() {
    let picture = On::<PingPong>::new(Puppet::Score(3, 12), Spot::ORIGIN);
    let rows = [
        "###...*.***.",
        "..#.#.*...*.",
        ".##...*.***.",
        "..#.#.*.*...",
        "###...*.***.",
    ];
    assert!(picture.surface.to_string().contains(&rows.join("\n")));
}
