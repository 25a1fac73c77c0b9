//! Input up to each limit is taken, and past it refused.

use boardsmith_dsl::{Loader, limits};

use crate::messages::assert_snapshot;
use crate::samples::{codes, messages};

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn each_limit_is_where_it_is_said_to_be() {
    let on_uno = |entries: String| format!("board b : arduino_uno {{\n{entries}}}");
    let pins = |list: String| on_uno(format!("x: other {{ pins = {list} }}"));
    let cases: [(usize, &dyn Fn(usize) -> String); 7] = [
        (limits::FILE_BYTES, &|bytes| {
            format!("//{}", "x".repeat(bytes - 2))
        }),
        (limits::NESTING, &|depth| {
            pins("[".repeat(depth) + &"]".repeat(depth))
        }),
        (limits::RANGE_LENGTH, &|length| {
            pins(format!("[D1..D{length}]"))
        }),
        (limits::PINS_IN_A_KEY, &|count| {
            pins(format!(
                "[{}{}]",
                "D2..D9,".repeat(count / 8),
                "D2,".repeat(count % 8)
            ))
        }),
        (limits::PARTS, &|count| {
            on_uno(repeat(count, |part| format!("p{part}: other {{}}")))
        }),
        (limits::BOARDS, &|count| {
            repeat(count, |board| format!("board b{board} : browser {{}}"))
        }),
        (limits::BASE_DEPTH, &|depth| {
            "board b0 : browser {}\n".to_owned()
                + &repeat(depth, |board| {
                    format!("board b{} : b{board} {{}}", board + 1)
                })
        }),
    ];
    let mut said = String::new();
    for (limit, text) in cases {
        let refusal = |size| {
            messages(&text(size))
                .into_iter()
                .find(|message| message.code == Some("limit"))
        };
        assert_eq!(refusal(limit), None);
        let refusal =
            refusal(limit + 1).unwrap_or_else(|| panic!("the limit of {limit} is not kept"));
        said += &format!("{}\n  help: {}\n", refusal.message, refusal.helps[0]);
    }
    assert_snapshot("limits", &said);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for opening in ["[", "{", "[=", "a{", "a={", "[\"]\""] {
        let deep = opening.repeat(5_000);
        assert!(!codes("arduino_uno", &format!("x: other {{ pins = {deep} }}")).is_empty());
        assert!(
            Loader::default()
                .text("b.toml", &format!("x = {deep}"))
                .value
                .is_none()
        );
    }
    assert!(
        Loader::default()
            .text("b.toml", &format!("{}b = 1", "a.".repeat(20_000)))
            .value
            .is_none()
    );
}

#[test]
fn a_flood_of_errors_is_cut_short_and_says_so() {
    let found = messages(&format!(
        "board b : arduino_uno {{ {} }}",
        "?\n".repeat(1000)
    ));
    assert_eq!(found.len(), limits::MESSAGES);
    assert_eq!(
        found[limits::MESSAGES - 1].notes,
        ["only 100 messages are shown at a time"]
    );
}
