//! Memo on the Ping-Pong board's real image, played from what its LEDs show.

use boardsmith_sim::{Bench, Hue, Power};

use crate::player::ms;
use crate::rig::recipe;

const ARROW_LEFT: &str = "*****.......";
const ARROW_RIGHT: &str = ".......*****";

/// The board, with a player in front of it.
struct Arcade(Bench);

impl Arcade {
    fn switched_on() -> Self {
        let arcade = Self(recipe("ping_pong", "memo").bench());
        arcade.wait(100);
        arcade
    }

    /// After the coin, the logo and the choice of player 1.
    fn dealt() -> Self {
        let arcade = Self::switched_on();
        arcade.press("coin");
        arcade.wait(2100);
        arcade.turn("x", 0.1);
        arcade.press("confirm");
        arcade
    }

    fn wait(&self, millis: u64) {
        self.0.run(ms(millis)).unwrap();
    }

    fn press(&self, part: &str) {
        self.0.button(part).unwrap().press().unwrap();
    }

    fn turn(&self, knob: &str, position: f64) {
        self.0.knob(knob).unwrap().set(position);
        self.wait(40);
    }

    fn pick(&self, card: usize) {
        self.turn("x", ((card % 6) as f64 + 0.5) / 6.0);
        self.turn("y", ((card / 6) as f64 + 0.5) / 5.0);
        self.press("confirm");
    }

    fn is_lit(&self, x: usize, y: usize) -> bool {
        self.0.display("matrix").unwrap().hue(x, y) != Hue::Off
    }

    /// Watches the rows for a whole blink: `#` is steady, and `*` blinks.
    fn watch(&self) -> Vec<String> {
        let mut counts = [[0; 12]; 10];
        for _ in 0..4 {
            for (y, row) in counts.iter_mut().enumerate() {
                for (x, count) in row.iter_mut().enumerate() {
                    *count += usize::from(self.is_lit(x, y));
                }
            }
            self.wait(125);
        }
        let sign = |&count: &usize| ['.', '*', '*', '*', '#'][count];
        counts
            .iter()
            .map(|row| row.iter().map(sign).collect())
            .collect()
    }

    /// The 5x7 picture that starts in column `left`, whether it blinks or not.
    fn face(rows: &[String], left: usize) -> String {
        rows[1..8]
            .iter()
            .map(|row| row[left..left + 5].replace('*', "#"))
            .collect()
    }

    /// Turns two cards, and returns their faces and whether they blinked.
    fn turn_two(&self, first: usize, second: usize) -> ([String; 2], bool) {
        self.pick(first);
        self.press("confirm");
        self.pick(second);
        let rows = self.watch();
        self.press("confirm");
        let faces = [0, 7].map(|left| Self::face(&rows, left));
        (faces, rows.concat().contains('*'))
    }

    fn turn_is_left(&self) -> bool {
        assert_ne!(self.is_lit(0, 9), self.is_lit(11, 9));
        self.is_lit(0, 9)
    }
}

#[test]
fn a_game_runs_from_the_coin_to_standby() {
    let arcade = Arcade::switched_on();
    assert_eq!(arcade.0.power(), Power::Down);
    arcade.press("coin");
    assert_eq!(arcade.watch()[1], ".#...#..##..");
    arcade.wait(1500);
    arcade.turn("x", 0.2);
    assert_eq!(arcade.watch()[4], ARROW_LEFT);
    arcade.turn("x", 0.8);
    assert_eq!(arcade.watch()[4], ARROW_RIGHT);
    arcade.press("confirm");
    assert_eq!(arcade.watch()[9], "......######");

    // Look at all cards, two at a time, and then take the pairs that are left.
    let mut points = [0; 2];
    let mut play = |first, second| {
        let is_left = arcade.turn_is_left();
        let ([one, other], blinked) = arcade.turn_two(first, second);
        assert_eq!(blinked, one == other);
        points[usize::from(!is_left)] += u8::from(blinked);
        if points[0] + points[1] < 15 {
            assert_eq!(arcade.turn_is_left(), is_left == blinked);
        }
        (!blinked).then_some([(one, first), (other, second)])
    };
    let seen = (0..15).filter_map(|pair| play(2 * pair, 2 * pair + 1));
    let mut seen: Vec<_> = seen.flatten().collect();
    seen.sort();
    for twins in seen.chunks(2) {
        assert_eq!(play(twins[0].1, twins[1].1), None);
    }

    let score = arcade.watch().concat();
    let row = &score[2 * 12..3 * 12];
    let blinks_at_the_left = row.find('*') < row.find('#');
    assert!(score.contains('*'));
    assert_eq!(
        blinks_at_the_left,
        points[0] > points[1],
        "{points:?}: {row}"
    );
    arcade.press("confirm");
    assert_eq!(arcade.0.power(), Power::Down);
    assert!(!arcade.watch().concat().contains(['#', '*']));
}

#[test]
fn a_card_shows_in_the_middle_and_cannot_be_its_own_twin() {
    let arcade = Arcade::dealt();
    arcade.pick(8);
    let rows = arcade.watch();
    let lit = |dots: &str| dots.matches('#').count();
    assert!(lit(&rows.concat()) > 0);
    assert_eq!(lit(&Arcade::face(&rows, 3)), lit(&rows.concat()));
    arcade.press("confirm");
    arcade.press("confirm");
    let rows = arcade.watch();
    assert_eq!(rows[2], "#.#.*.#.#.#.");
    assert_eq!(rows[9], "######......");
}

#[test]
fn the_cursor_blinks_twice_a_second() {
    let arcade = Arcade::dealt();
    arcade.turn("y", 0.1);
    let mut film: Vec<_> = (0..200)
        .map(|_| {
            arcade.wait(20);
            arcade.is_lit(0, 0)
        })
        .collect();
    film.dedup();
    assert!(
        (15..=18).contains(&film.len()),
        "{} halves in 4 s",
        film.len()
    );
}

#[test]
fn a_knob_that_trembles_on_a_border_leaves_the_cursor_alone() {
    let arcade = Arcade::dealt();
    arcade.turn("y", 0.1);
    arcade.turn("x", 0.45);
    for tremble in [0.504, 0.496].repeat(10) {
        arcade.turn("x", tremble);
        assert!(arcade.is_lit(6, 0));
    }
    assert_eq!(arcade.watch()[0], "#.#.*.#.#.#.");
}
