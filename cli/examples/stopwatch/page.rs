//! Prints the benchmark's tables, and keeps those of `docs/performance.md` up to date.

use std::sync::Mutex;
use std::{env, fs};

static PAGE: Mutex<&str> = Mutex::new(concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../docs/performance.md"
));

/// Whether the figures are to be written down, as by `make bench RECORD=1`.
pub fn is_recording() -> bool {
    env::var_os("BOARDSMITH_RECORD").is_some_and(|value| value == "1")
}

/// Prints a table, and when recording puts it between the page's marks for `name`.
pub fn publish<const N: usize>(
    name: &str,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) {
    let table = markdown(headings, rows.into_iter().collect());
    println!("\n{table}");
    if is_recording() {
        let file = PAGE.lock().unwrap();
        let page = fs::read_to_string(*file).unwrap();
        let (start, end) = (format!("<!-- make bench: {name} -->\n"), "<!-- end -->");
        let (before, rest) = page
            .split_once(&start)
            .expect("the page marks each table's start");
        let (_, after) = rest
            .split_once(end)
            .expect("the page marks each table's end");
        fs::write(
            *file,
            [before, &start, "\n", &table, "\n", end, after].concat(),
        )
        .unwrap();
    }
}

/// Its columns line up, so that it reads well in a terminal too.
fn markdown<const N: usize>(headings: [&str; N], mut rows: Vec<[String; N]>) -> String {
    rows.insert(0, headings.map(String::from));
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).fold(0, usize::max));
    rows.insert(1, widths.map(|width| "-".repeat(width)));
    let line = |row: &[String; N]| {
        let cells: Vec<_> = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}"))
            .collect();
        format!("| {} |\n", cells.join(" | "))
    };
    rows.iter().map(line).collect()
}
