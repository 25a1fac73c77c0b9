//! Gives each part a Rust identifier, whatever its name.

use std::collections::HashSet;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try \
    type typeof unsafe unsized use virtual where while yield";

/// Hands out identifiers that stay distinct in `UPPER_CASE` and `CamelCase` too.
#[derive(Default)]
pub(crate) struct Identifiers {
    taken: HashSet<String>,
}

impl Identifiers {
    pub fn next(&mut self, name: &str) -> String {
        let ascii: String = name.to_lowercase().chars().map(in_ascii).collect();
        let mut stem = ascii
            .split('_')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("_");
        if !stem.starts_with(|c: char| c.is_ascii_lowercase())
            || KEYWORDS.split(' ').any(|keyword| keyword == stem)
        {
            stem = format!("part_{stem}").trim_end_matches('_').to_owned();
        }
        let mut ident = stem.clone();
        let mut count = 1;
        while !self.taken.insert(ident.replace('_', "")) {
            count += 1;
            ident = format!("{stem}_{count}");
        }
        ident
    }
}

fn in_ascii(c: char) -> String {
    let plain = match c {
        'a'..='z' | '0'..='9' => return c.to_string(),
        'ä' | 'æ' => "ae",
        'ö' | 'ø' => "oe",
        'ü' => "ue",
        'ß' => "ss",
        'à'..='å' => "a",
        'ç' => "c",
        'è'..='ë' => "e",
        'ì'..='ï' => "i",
        'ñ' => "n",
        'ò'..='õ' => "o",
        'ù'..='û' => "u",
        '\u{308}' => "e",
        '\u{300}'..='\u{36F}' => "",
        _ => "_",
    };
    plain.to_owned()
}
