//! Files give the same board however an editor saves them or a person types them.

use boardsmith_dsl::{Diagnostic, Loader};

use crate::invariants::meaning;

const BOARD: &str = "// Größe\nboard b : arduino_nano {\n    supply = 500mA\n    grün: ws2812 { data = D7, size = 8x8 }\n    key: button { pin = \"D2\", debounce = 900us }\n}\n";
const TOML: &str = "# Größe\n[board.b]\nbase = \"arduino_nano\"\nsupply = \"500mA\"\nparts.\"grün\" = { kind = \"ws2812\", data = \"D7\", size = \"8x8\" }\nparts.key = { kind = \"button\", pin = \"D2\", debounce = \"900us\" }\n";

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = tempfile::Builder::new()
        .prefix("mes pièces ")
        .tempdir()
        .unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    let mut loader = Loader::default();
    let checked = loader.file(&path);
    checked
        .value
        .map(|boards| meaning(&boards[0]))
        .ok_or_else(|| Diagnostic::render_all(&checked.diagnostics, &loader.sources, false))
}

fn expected() -> Result<String, String> {
    Ok(read("b.board", BOARD).unwrap())
}

#[test]
fn every_encoding_gives_the_same_board() {
    for (name, text) in [("b.board", BOARD), ("B.TOML", TOML)] {
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let latin1: Vec<u8> = text
            .replace("us", "µs")
            .chars()
            .map(|c| u8::try_from(c).unwrap())
            .collect();
        let mixed = [b"# Gr\xF6\xDFe\n", text.as_bytes()].concat();
        for bytes in [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            latin1,
            mixed,
            marked.into_bytes(),
        ] {
            assert_eq!(read(name, bytes), expected());
        }
    }
}

#[test]
fn habits_of_typing_give_the_same_board() {
    let habits = [
        ("\n", "\r"),
        (" ", "\t"),
        (" ", "\u{A0}"),
        (" = ", "\u{202F}=\u{200B}"),
        ("8x8", "8 × 8"),
        ("8x8", "8X8"),
        ("500mA", "500 mA"),
        ("500mA", "0.5\u{A0}A"),
        ("us", " µs"),
        ("D7", "D07"),
        ("data", "DATA"),
        ("ws2812", "WS2812"),
        (" }", ", }"),
    ];
    for (name, text) in [("b.board", BOARD), ("b.toml", TOML)] {
        for (plain, typed) in habits {
            assert_eq!(
                read(name, text.replace(plain, typed)),
                expected(),
                "{typed:?} in {name}"
            );
        }
    }
}

#[test]
fn habits_from_other_languages_give_the_same_board() {
    for (plain, typed) in [
        ("//", "#"),
        ("500mA", "500mA;"),
        (" }", "; };"),
        ("\"D2\"", "“D2”"),
        ("\"D2\"", "„D2“"),
        ("\"D2\"", "'D2'"),
        (" {", "\n{"),
        ("D7", "/* it's\nhere */ D7"),
        ("500mA", "500mA// USB"),
    ] {
        assert_eq!(
            read("b.board", BOARD.replace(plain, typed)),
            expected(),
            "{typed:?}"
        );
    }
}

#[test]
fn what_cannot_be_taken_is_named() {
    for (name, text, cause) in [
        ("b.board", BOARD.replace("500mA", "0,5A"), "decimal comma"),
        ("b.board", BOARD.replace("500mA", "0,5 A"), "decimal comma"),
        ("b.toml", TOML.replace("500mA", "0,5A"), "decimal comma"),
        ("b.toml", TOML.replace("\"D2\"", "“D2”"), "curly"),
        ("b.toml", TOML.replace(" }", " };"), "semicolon"),
        ("b.toml", TOML.replace('#', "//"), "comment"),
        ("b.board", TOML.to_owned(), ".toml"),
        ("b.board", format!("```\n{BOARD}```\n"), "Markdown"),
        ("b.board", format!("\u{1B}[0m{BOARD}"), "colour codes"),
        (
            "b.board",
            "PK\u{3}\u{4}\0\0 and so on".to_owned(),
            "not a text file",
        ),
    ] {
        let message = read(name, text).unwrap_err();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_missing_file_or_a_folder_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let message =
        |path: &std::path::Path| Loader::default().file(path).diagnostics.remove(0).message;
    assert!(message(&folder.path().join("none.board")).ends_with("there is no such file"));
    assert!(message(folder.path()).ends_with("it is a folder"));
}
