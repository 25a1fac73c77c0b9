//! The view for character LCDs.

use boardsmith_kit::view::{View, characters::CharactersView};
use boardsmith_kit::{Spot, text};

use crate::lcd::Lcd;
use crate::puppet::{Grid, Puppet};
use crate::stage::Stage;

type On<const COLUMNS: u8, const ROWS: u8> = Stage<CharactersView, Lcd<COLUMNS, ROWS>>;

#[test]
fn the_sea_is_drawn_in_glyphs_beside_its_captions() {
    let sea = Grid::of("sw... ww.h. ...h. .w... .....");
    On::<16, 2>::new(Puppet::Sea(sea), Spot::new(4, 4)).expect(&[
        "%%% Caption 0   ",
        "%%% Caption 1   ",
        "##... ..... .....",
        "##.## #..#. #....",
        "..... ..... .....",
        "..... ...#. .....",
        "##.## #...# #....",
        "..... ..... .....",
        "..... ...#. .....",
        "#..#. #...# #....",
        "..... ..... .....",
        "#..## #..#. #....",
        "..... ..... .....",
        "..... ..... ##...",
        "#..#. #..#. ##...",
        "..... ..... .....",
        "..... ..... .....",
        "..... ..... .....",
    ]);
}

#[test]
fn a_group_is_zoomed_beside_a_map_and_says_whether_it_may_be_played() {
    let boards = Grid {
        groups: "ax",
        ..Grid::of("x.o")
    };
    let mut stage = On::<16, 2>::new(Puppet::Boards(boards), Spot::new(1, 1));
    let top = "%%%|%% Caption 0\n%%%|ok Caption 1\n.#..# ..... ..##.       ##.#. .....\n";
    assert!(stage.surface.to_string().starts_with(top));
    stage.aim(Spot::new(8, 8));
    assert!(stage.surface.to_string().contains("%%%|no"));
}

#[test]
fn four_rows_give_a_rack_half_a_character_a_cell() {
    let rack = Grid::of(&("........".repeat(6) + "xo.....x"));
    let picture = On::<20, 4>::new(Puppet::Rack(rack), Spot::new(2, 0));
    let rows = [
        "  %     |Caption 0  ",
        "        |Caption 1  ",
        "        |           ",
        "%%     %|           ",
    ];
    assert!(picture.surface.to_string().starts_with(&rows.join("\n")));
}

#[test]
fn roles_and_cursor_can_be_told_apart_on_any_lcd() {
    On::<8, 2>::expect_every_table_to_be_legible();
    On::<16, 2>::expect_every_table_to_be_legible();
    On::<20, 4>::expect_every_table_to_be_legible();
}

#[test]
fn each_screen_gives_each_place_its_character_once() {
    fn check<const COLUMNS: u8, const ROWS: u8>() {
        for puppet in Puppet::every_screen().into_iter().chain([Puppet::Dark]) {
            let stage = On::<COLUMNS, ROWS>::new(puppet, Spot::ORIGIN);
            assert_eq!(stage.surface.puts, usize::from(COLUMNS * ROWS));
        }
    }
    check::<8, 2>();
    check::<16, 2>();
    check::<16, 4>();
    check::<20, 4>();
    check::<40, 2>();
}

#[test]
fn a_menu_is_a_list_where_there_are_rows_for_it() {
    let menu = || Puppet::Menu(text!("Level"), text!("Easy\nHard\nExpert"));
    On::<16, 2>::new(menu(), Spot::new(1, 0)).expect(&["     Level      ", "<     Hard     >"]);
    On::<8, 4>::new(menu(), Spot::new(1, 0))
        .expect(&[" Level  ", "  Easy  ", "> Hard  ", "  Expert"]);
}

#[test]
fn a_message_scrolls_and_turns_pages_until_all_has_been_seen() {
    let lines = [text!("You have won"), text!("in"), text!("9 moves")];
    let message = Puppet::Message(lines.map(|it| it.line()).to_vec());
    let mut stage = On::<8, 2>::new(message, Spot::ORIGIN);
    assert!(View::<Lcd<8, 2>>::is_reading(&stage.view));
    let film = stage.film(500);
    assert!(film.contains(&"have won\n   in   \n".into()));
    assert!(film.contains(&"9 moves \n        \n".into()));
    assert!(!View::<Lcd<8, 2>>::is_reading(&stage.view));
}

#[test]
fn the_higher_score_blinks() {
    let mut stage = On::<16, 2>::new(Puppet::Score(3, 12), Spot::ORIGIN);
    stage.expect(&["      3:12      ", " Player 2 wins  "]);
    stage.film(25);
    stage.expect(&["      3:        ", " Player 2 wins  "]);
}

#[test]
fn a_face_is_doubled_over_four_glyphs() {
    let heart = On::<8, 2>::new(Puppet::Faces(0, None, false), Spot::ORIGIN);
    let picture = heart.surface.to_string();
    let rows: Vec<_> = picture.lines().map(str::trim).collect();
    assert_eq!(rows[5..8], ["..##. .##..", "..##. .##..", "##### #####"]);
}
