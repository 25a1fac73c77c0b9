//! Battleship's image on `mega_table`, through its light grid, buttons, LCD and lamps.

use std::time::Duration;

use crate::player::{Player, ms};
use crate::rig::recipe;

const LAMPS: [&str; 3] = ["water_lamp", "hit_lamp", "sunk_lamp"];
const WORDS: [&str; 3] = ["Water", "Hit", "Sunk"];
/// The person's fleet.
const FLEET: [&[&str]; 4] = [&["B2", "C2", "D2"], &["A4", "A5"], &["C4"], &["E5"]];

fn switch_on(seed: u16) -> Player {
    Player::new(&recipe("mega_table", "battleship").build(), seed)
}

fn ready(seed: u16) -> Player {
    let player = switch_on(seed);
    player.wait(ms(300));
    expect(&player, "Your turn");
    player
}

fn lcd(player: &Player) -> String {
    player.bench.display("lcd").unwrap().text()
}

/// Waits for `words`, and for the rest of the screen.
#[track_caller]
fn expect(player: &Player, words: &str) {
    let is_shown = player
        .bench
        .run_until(ms(2500), || lcd(player).contains(words))
        .unwrap();
    assert!(is_shown, "no `{words}` in:\n{}", lcd(player));
    player.wait(ms(50));
}

fn set_stone(player: &Player, cell: &str, covered: bool) {
    let [column, row] = [cell.as_bytes()[0] - b'A', cell.as_bytes()[1] - b'1'].map(usize::from);
    player
        .bench
        .field("field")
        .unwrap()
        .set(column, row, covered);
}

fn shoot(player: &Player, cell: &str) {
    set_stone(player, cell, true);
    player.wait(ms(120));
    player.press("confirm");
}

fn lamps(player: &Player) -> [bool; 3] {
    LAMPS.map(|lamp| player.bench.lamp(lamp).unwrap().is_lit())
}

/// The cell that the computer asks about.
fn question(player: &Player) -> String {
    expect(player, "?");
    lcd(player).split_once("My shot ").unwrap().1[..2].to_owned()
}

/// Shoots at `cells` in turn and answers truly, until the game ends. Gives the shots that hit,
/// the number of shots, and the longest time thought.
fn play(player: &Player, cells: &[String]) -> (Vec<String>, usize, Duration) {
    let (mut hits, mut asked, mut shots, mut slowest) =
        (Vec::new(), Vec::new(), 0, player.think_time());
    for cell in cells {
        shoot(player, cell);
        slowest = slowest.max(player.think_time());
        player.wait(ms(200));
        if lcd(player).contains("No new stone") {
            continue;
        }
        shots += 1;
        let said = WORDS.map(|word| lcd(player).contains(&format!("{cell}: {word}")));
        if !said[0] {
            hits.push(cell.clone());
        }
        if lcd(player).contains("win") {
            break;
        }
        assert!(
            said.contains(&true) && lamps(player) == said,
            "{cell}:\n{}",
            lcd(player)
        );

        asked.push(question(player));
        let ship = FLEET
            .iter()
            .find(|ship| ship.contains(&asked[shots - 1].as_str()));
        player.press(match ship {
            None => "water",
            Some(ship)
                if ship
                    .iter()
                    .all(|part| asked.iter().any(|shot| shot == part)) =>
            {
                "sunk"
            }
            Some(_) => "hit",
        });
        slowest = slowest.max(player.think_time());
        if lcd(player).contains("win") {
            break;
        }
    }
    (hits, shots, slowest)
}

fn all_cells() -> Vec<String> {
    ('1'..='5')
        .flat_map(|row| ('A'..='E').map(move |column| format!("{column}{row}")))
        .collect()
}

pub fn slowest_strong_shot() -> Duration {
    play(&ready(5), &all_cells()).2
}

#[test]
fn a_game_is_lost_and_with_the_same_seed_won() {
    let loser = ready(5);
    let (mut ships, shots, _) = play(&loser, &all_cells());
    expect(&loser, "I win!");
    expect(&loser, &format!("{shots} shots"));
    for lit in [true, false] {
        loser.wait_until(ms(300), || lamps(&loser) == [lit; 3]);
    }

    ships.extend(all_cells().into_iter().rev());
    let winner = ready(5);
    let (hits, ..) = play(&winner, &ships);
    expect(&winner, "You win!");
    assert_eq!(hits.len(), 7);
}

#[test]
fn no_new_stone_or_two_get_a_message_and_cost_no_turn() {
    let player = ready(1);
    player.press("confirm");
    expect(&player, "No new stone");
    set_stone(&player, "A1", true);
    shoot(&player, "E4");
    expect(&player, "Too many stones");
    set_stone(&player, "A1", false);
    player.press("confirm");
    expect(&player, "E4: ");
}

#[test]
fn an_answer_that_fits_no_fleet_is_asked_again() {
    // A third ship that sinks at the first hit would be one too many.
    let player = ready(1);
    for cell in ["A1", "E5", "C3"] {
        expect(&player, "Your turn");
        shoot(&player, cell);
        question(&player);
        player.press("sunk");
    }
    expect(&player, "Impossible!");
    question(&player);
    player.press("water");
    expect(&player, "Your turn");
}

#[test]
fn a_dead_sensor_is_named_and_the_game_goes_on() {
    let player = switch_on(1);
    player.bench.field("field").unwrap().set_dead(3, 1, true);
    expect(&player, "Dead sensor D2");
    shoot(&player, "A5");
    expect(&player, "A5: ");
}

#[test]
fn back_restarts_once_the_field_is_clear() {
    let player = ready(1);
    shoot(&player, "C3");
    question(&player);
    player.press("back");
    expect(&player, "Clear the field");
    assert_eq!(lamps(&player), [false; 3]);
    set_stone(&player, "C3", false);
    player.press("confirm");
    expect(&player, "Your turn");
    player.wait(ms(200));
    shoot(&player, "C3");
    expect(&player, "C3: ");
}
