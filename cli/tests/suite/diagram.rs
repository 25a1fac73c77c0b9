//! `boardsmith diagram`: what it draws can be read, is complete, and costs no file of the user's.

#[path = "diagram/drawing.rs"]
mod drawing;

use std::path::Path;
use std::{env, fs};

use boardsmith_codegen::Diagram;
use boardsmith_dsl::{Base, Board, Extra, Kind, Look};

use crate::random_boards::wiring;
use crate::sandbox::Sandbox;
use drawing::Drawing;

const TANGLE: &str = "board tangle : atmega328p {
    clock = 16MHz
    inner: hc4051 { common = outer.Y15, select = [PD2..PD4] }
    outer: hc4067 { common = PC0, select = [PD5..PD7, PB0] }
    knob: pot { pin = inner.Y2 }
    stick: joystick { x = outer.Y0, y = inner.Y0, press = outer.Y1 }
    screen: st7735 { dc = PB1, select = PB2, size = 128x160, level_shifter = true }
    dots: max7219 { data = PB3, clock = PB5, select = PC1, size = 32x8 }
    oled: ssd1306 {}
    lcd: hd44780 { backpack = 0x27 }
    keys: hc165 { data = PC2, clock = PC3, load = PD1, chain = 2 }
    fire: button { pin = keys.I9, pull = external }
}";

fn board(text: &str) -> Board {
    boardsmith_dsl::board(text).unwrap_or_else(|errors| panic!("{errors}"))
}

/// The lines of the text, each with single spaces.
fn lines(text: &str) -> Vec<String> {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[track_caller]
fn assert_lists(text: &str, expected: &[&str]) {
    let lines = lines(text);
    for line in expected {
        assert!(
            lines.iter().any(|other| other == line),
            "`{line}` is not in\n{text}"
        );
    }
}

/// Checks the picture of a board, which is left in cargo's folder for temporary files.
fn assert_legible_and_complete(name: &str, text: &str) {
    let board = board(text);
    let diagram = Diagram::of(&board).unwrap();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("diagrams/{name}.svg"));
    diagram.save(&path).unwrap();
    let drawing = Drawing::read(&diagram.svg);
    let mut faults = drawing.faults();
    for claim in board.ledger.claims() {
        let (part, pin) = (board.part(claim.part), board.pin_name(claim.pin));
        let terminal = if part.extras.contains(&Extra::LevelShifter) {
            let index = board
                .ledger
                .connections(part.id)
                .position(|other| other == claim);
            format!("HV{}", index.unwrap() + 1)
        } else {
            claim.terminal.clone()
        };
        let is_listed = |line: &String| {
            let words: Vec<_> = line.split([' ', ',']).collect();
            words[0] == part.name && words.contains(&&*terminal) && words.contains(&&*pin)
        };
        let reaches_host =
            claim.pin.chip().is_none() || drawing.shows(board.base.title(), &pin, &pin);
        if !(drawing.shows(&part.name, &terminal, &pin)
            && reaches_host
            && lines(&diagram.text).iter().any(is_listed))
        {
            faults.push(format!("{}'s {terminal} to {pin} is missing", part.name));
        }
    }
    assert!(faults.is_empty(), "{}\n{text}\n{faults:#?}", path.display());
}

#[test]
fn the_original_and_the_awkward_boards_are_legible_and_complete() {
    assert_legible_and_complete("tangle", TANGLE);
    for folder in ["boards", "tests/boards"] {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let text = fs::read_to_string(&path).unwrap();
            if path.extension().is_some_and(|ending| ending == "board")
                && board(&text).chip().is_some()
            {
                assert_legible_and_complete(path.file_stem().unwrap().to_str().unwrap(), &text);
            }
        }
    }
}

#[test]
fn every_base_and_every_kind_of_part_is_legible_and_complete() {
    for base in Base::all()
        .filter(|base| base.chip().is_some())
        .map(Base::name)
    {
        assert_legible_and_complete(base, &format!("board empty : {base} {{ clock = 16MHz }}"));
    }
    for Kind { name, example, .. } in Kind::all().filter(|kind| kind.look != Look::Page) {
        assert_legible_and_complete(
            name,
            &format!("board one : arduino_uno {{ it: {name} {{ {example} }} }}"),
        );
    }
}

#[test]
fn random_boards_are_legible_and_complete() {
    for seed in 0..100 {
        assert_legible_and_complete(&format!("random-{seed}"), &wiring::accepted(seed));
    }
}

#[test]
fn what_a_description_implies_is_listed() {
    assert_lists(
        &Diagram::of(&board(TANGLE)).unwrap().text,
        &[
            "ATmega328P PC6 (RESET), leg 1 to VCC through 10kΩ",
            "ATmega328P AVCC, leg 20 to VCC and 100nF to GND",
            "clock source 1 to XTAL1 and 22pF to GND",
            "inner COM, leg 3 to outer.Y15",
            "screen SDA (from PB3) to screen shifter.LV1",
            "screen VCC to 3V3",
            "keys #2 Q7, leg 9 to keys #1.DS",
            "keys #2 DS, leg 10 to GND",
            "fire 1 to keys.I9 and 10kΩ to VCC",
            "1 x ATmega328P, DIP-28",
            "1 x 16MHz crystal",
            "1 x 3.3 V regulator module",
            "2 x 74HC165 shift register",
            "2 x 10kΩ resistor",
            "7 x 100nF ceramic capacitor",
            "1 x 10µF electrolytic capacitor",
        ],
    );
}

#[test]
fn a_board_needs_no_game_and_no_tools() {
    let sandbox = Sandbox::new();
    let output = sandbox
        .command("diagram --board ping_pong")
        .env("PATH", "")
        .output();
    let run = crate::sandbox::Run::from(output.unwrap()).exits(0);
    assert!(run.stderr.contains("Wrote ping_pong.svg"), "{run:?}");
    assert_lists(
        &run.stdout,
        &[
            "shifter #2 D, leg 2 to shifter #1.QS1",
            "1 x ATmega8, TQFP-32",
            "10 x 330Ω resistor",
        ],
    );
    assert!(!run.stdout.contains("crystal"));
    let drawing = Drawing::read(&sandbox.read("ping_pong.svg"));
    for line in run
        .stdout
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
    {
        assert!(
            drawing.texts.iter().any(|text| text.name.trim() == line),
            "{line}"
        );
    }
}

#[test]
fn a_target_is_drawn_again_over_its_diagram_but_not_over_a_users_file() {
    let sandbox = Sandbox::new();
    let project =
        |board| format!("version = 1\n[firmware.mine]\nboard = \"{board}\"\ngame = \"memo\"\n");
    for board in ["uno_tft", "nano_matrix"] {
        sandbox.write("boards.toml", project(board));
        sandbox.run("diagram mine --out docs/wiring.svg").exits(0);
        assert!(sandbox.read("docs/wiring.svg").contains(board));
    }
    sandbox.write("nano_matrix.svg", "<svg/>");
    for command in ["diagram", "diagram --out docs", "diagram --out boards.toml"] {
        assert!(
            sandbox
                .run(command)
                .exits(1)
                .stderr
                .contains("is in the way")
        );
    }
    assert_eq!(sandbox.read("nano_matrix.svg"), "<svg/>");
}

#[test]
fn a_web_page_has_nothing_to_wire() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("diagram --board desktop").exits(1);
    assert!(
        run.stderr.contains("`desktop` has nothing to wire"),
        "{run:?}"
    );
    assert!(!sandbox.has("desktop.svg"));
}

#[test]
fn names_stay_text() {
    let name = "<b a=\"&amp;\">--]]>ü";
    let mut board = board(TANGLE);
    board.name = format!("{name}\0");
    board.parts[0].name = name.into();
    let drawing = Drawing::read(&Diagram::of(&board).unwrap().svg);
    assert!(drawing.shows("knob", "SIG", &format!("{name}.Y2")));
    assert!(
        drawing
            .texts
            .iter()
            .any(|text| text.name == format!("{name}\u{fffd}"))
    );
}

#[test]
fn the_pictures_in_the_docs_are_what_the_command_writes() {
    let sandbox = Sandbox::new();
    for board in ["nano_matrix", "mega_table"] {
        sandbox.run(&format!("diagram --board {board}")).exits(0);
        let drawn = sandbox.read(&format!("{board}.svg"));
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("../docs/pictures/diagram-{board}.svg"));
        if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            fs::write(&path, &drawn).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap() == drawn,
            "{} is stale: run this test with INSTA_UPDATE=always",
            path.display()
        );
    }
}
