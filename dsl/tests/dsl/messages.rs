//! Every message, as a snapshot. `INSTA_UPDATE=always cargo test -p boardsmith-dsl` writes them anew.

use boardsmith_dsl::Loader;

use crate::samples::{messages, rendered, texts};

/// The files that between them raise every check.
pub fn cases() -> Vec<(String, String)> {
    [
        texts("dsl/tests/dsl/messages", &["board", "toml"]),
        texts("dsl/tests/dsl/mistakes", &["board"]),
    ]
    .concat()
}

pub fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn each_case_gives_its_recorded_messages() {
    for (name, text) in cases()
        .iter()
        .filter(|(name, _)| !name.starts_with("fine-"))
    {
        assert_snapshot(name.split('.').next().unwrap(), &rendered(name, text));
    }
}

/// A mistake's first line is `// error: WORDS`, `// warning: WORDS` or `// fine`.
#[test]
fn each_mistake_gets_its_verdict() {
    for (name, text) in texts("dsl/tests/dsl/mistakes", &["board"]) {
        let found = messages(&text);
        let Some((verdict, words)) = text.lines().next().unwrap()[3..].split_once(": ") else {
            assert_eq!(found, [], "{name}");
            continue;
        };
        assert!(
            found
                .iter()
                .all(|message| message.is_error() == (verdict == "error")),
            "{name}"
        );
        let names_all = found
            .iter()
            .filter(|message| !message.labels.is_empty())
            .any(|message| {
                let said = format!("{} {}", message.message, message.helps.concat());
                words.split(' ').all(|word| said.contains(word))
            });
        assert!(names_all, "{name}: {found:?}");
    }
}

#[test]
fn json_has_both_places_of_a_conflict_in_characters() {
    let text = "board b : arduino_uno {\n\tgrün: led { pin = D4 }\n\trot: led { pin = 4 }\n}";
    let mut loader = Loader::default();
    let json = loader.text("b.board", text).diagnostics[0].to_json(&loader.sources);
    assert_eq!(
        (&json["spans"][1]["line"], &json["spans"][1]["column"]),
        (&2.into(), &20.into())
    );
    assert_snapshot("json", &format!("{json:#}"));
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let shown = rendered(
        "b.board",
        "board b : arduino_uno { a: \u{1B}c {}, \u{1B}c { pin = D2 } }",
    );
    assert!(
        shown.contains("unknown kind") && !shown.contains('\u{1B}'),
        "{shown}"
    );
}
