//! Boards are found in projects, beside each other and among the built-in ones.

use std::path::Path;

use boardsmith_dsl::{Diagnostic, GameSource, Loader};
use tempfile::TempDir;

use crate::samples::loader;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("boards")).unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The file, line and text of each place that a message points at.
fn places(loader: &Loader, message: &Diagnostic) -> Vec<String> {
    let place = |span: boardsmith_dsl::Span| {
        let file = Path::new(loader.sources.name(span.source))
            .file_name()
            .unwrap()
            .display();
        format!(
            "{file}:{} {}",
            loader.sources.position(span).line,
            &loader.sources.text(span.source)[span.range()]
        )
    };
    message
        .labels
        .iter()
        .map(|label| place(label.span))
        .collect()
}

#[test]
fn a_project_lists_its_firmwares_in_file_order() {
    let toml = r#"version = 1
        [firmware.zebra]
        board = "pocket"
        game = { path = 'games\snake' }
        options = { speed = 3, level = "classic" }
        controls = { left = "right" }
        [firmware.apple]
        board = "nano_matrix"
        game = "memo"
        [board.pocket]
        base = "big""#;
    let root = folder(&[
        ("boards.toml", toml),
        ("boards/any.board", "board big : uno_tft {}"),
        ("boards/._any.board", "\0"),
    ]);
    let mut loader = loader();
    let project = loader
        .project(&root.path().join("boards.toml"))
        .value
        .unwrap();
    let [zebra, apple] = &project.firmwares[..] else {
        panic!()
    };
    assert_eq!(project.boards, ["pocket", "big"]);
    assert_eq!(
        (&zebra.game.value, &apple.game.value),
        (
            &GameSource::Path(root.path().join("games/snake")),
            &GameSource::Named("memo".into())
        )
    );
    let options: Vec<_> = zebra
        .options
        .iter()
        .chain(&zebra.controls)
        .map(|(key, value)| format!("{}={}", key.value, value.value))
        .collect();
    assert_eq!(options, ["speed=3", "level=classic", "left=right"]);
    assert!(
        loader
            .board("pocket", None)
            .value
            .unwrap()
            .part_named("screen")
            .is_some()
    );
    assert_eq!(
        loader.board("pockit", Some(zebra.board.span)).diagnostics[0].helps,
        ["did you mean `pocket`?"]
    );
}

#[test]
fn a_conflict_points_into_toml_and_into_the_bases_own_file() {
    let toml = "[board.child]\r\nbase\u{A0}= \"parent\"\r\nparts.fire = { kind = \"button\", pin = \"PD4\" }\r\n";
    let root = folder(&[
        ("boards.toml", toml),
        (
            "boards/p.board",
            "// ü\nboard parent : arduino_uno {\n lamp: led { pin = D4 }\n}",
        ),
    ]);
    let mut loader = Loader::default();
    let messages = loader.file(&root.path().join("boards.toml")).diagnostics;
    assert_eq!(
        places(&loader, &messages[0]),
        ["boards.toml:3 \"PD4\"", "p.board:3 D4"]
    );
    let shown = messages[0].render(&loader.sources, false);
    assert!(
        shown.contains("boards.toml:3:39") && shown.contains("p.board:3:20"),
        "{shown}"
    );
}

#[test]
fn a_base_is_found_beside_a_file_and_a_broken_neighbour_does_no_harm() {
    let root = folder(&[
        ("boards.toml", "[board.root]\nbase = \"arduino_mega\""),
        ("boards/a.board", "board a : b {}"),
        ("boards/b.board", "board b : root {}"),
        ("boards/c.board", "board c : arduino_uno { ]"),
    ]);
    let checked = Loader::default().file(&root.path().join("boards/a.board"));
    assert_eq!(
        (checked.diagnostics, checked.value.unwrap()[0].base.name()),
        (vec![], "arduino_mega")
    );
}

#[test]
fn a_project_board_may_refine_the_built_in_one_of_its_name() {
    let root = folder(&[
        ("boards.toml", ""),
        (
            "boards/mine.board",
            "board uno_tft : uno_tft { remove beeper }",
        ),
    ]);
    let mut loader = loader();
    assert!(
        loader
            .project(&root.path().join("boards.toml"))
            .value
            .is_some()
    );
    assert_eq!(loader.board("uno_tft", None).value.unwrap().parts.len(), 4);
}

#[test]
fn one_name_in_two_files_is_an_error_for_that_board_alone() {
    let twin = "board twin : arduino_uno {}";
    let root = folder(&[
        ("boards.toml", ""),
        ("boards/a.board", twin),
        ("boards/b.board", twin),
        ("boards/c.board", "board c : arduino_uno {}"),
    ]);
    let mut loader = Loader::default();
    assert!(
        loader
            .project(&root.path().join("boards.toml"))
            .value
            .is_some()
    );
    let messages = loader.board("twin", None).diagnostics;
    assert_eq!(
        places(&loader, &messages[0]),
        ["b.board:1 twin", "a.board:1 twin"]
    );
    assert!(loader.board("c", None).value.is_some());
}

#[test]
fn a_firmwares_name_cannot_leave_the_output_folder() {
    for name in [
        "..", ".", "../x", "/x", "a/b", "a\\\\b", "C:x", "", "a b", "-x", "COM1", "x.",
    ] {
        let toml = format!("[firmware.\"{name}\"]\nboard = \"b\"\ngame = \"g\"");
        assert_eq!(
            Loader::default().text("boards.toml", &toml).diagnostics[0].code,
            Some("name"),
            "{name}"
        );
    }
}
