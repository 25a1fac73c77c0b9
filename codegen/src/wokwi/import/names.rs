//! Makes names for a board file out of a diagram's ids.

use std::collections::{HashMap, HashSet};

use boardsmith_dsl::limits;

use crate::wokwi::catalogue;
use crate::wokwi::diagram::Element;

/// What a name leaves of its limit for the number that makes it unique.
const ROOM_FOR_A_NUMBER: usize = 8;

/// Hands out names that differ in more than letter case.
#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    counts: HashMap<String, usize>,
}

impl Names {
    /// A name for each element. Those whose id is a good name as it stands choose first.
    pub fn of_elements(&mut self, elements: &[Element]) -> Vec<String> {
        let wishes: Vec<String> = elements.iter().map(wish).collect();
        let has_first_choice = |element: &Element, wish: &String| {
            let is_part = element.carried("name").is_some()
                || (*wish == element.id && !catalogue::is_scenery(&element.model));
            is_part && catalogue::arduino(&element.model).is_none()
        };
        let granted: Vec<bool> = (elements.iter().zip(&wishes))
            .map(|(element, wish)| {
                has_first_choice(element, wish) && self.taken.insert(wish.to_lowercase())
            })
            .collect();
        let name = |(wish, granted): (String, bool)| if granted { wish } else { self.fresh(&wish) };
        wishes.into_iter().zip(granted).map(name).collect()
    }

    pub fn fresh(&mut self, wish: &str) -> String {
        let stem: String = wish
            .chars()
            .take(limits::NAME_LENGTH - ROOM_FOR_A_NUMBER)
            .collect();
        let count = self.counts.entry(stem.to_lowercase()).or_insert(1);
        let mut name = stem.clone();
        while !self.taken.insert(name.to_lowercase()) {
            *count += 1;
            name = format!("{stem}_{count}");
        }
        name
    }
}

fn wish(element: &Element) -> String {
    let by_type = || tidy(element.model.trim_start_matches("wokwi-"));
    let name = carried(element)
        .or_else(|| tidy(&element.id))
        .or_else(by_type);
    name.unwrap_or_else(|| "part".into())
}

/// The name that an export gave to a part or a board.
pub(super) fn carried(element: &Element) -> Option<String> {
    let name = element.carried("name")?;
    let is_valid = name.chars().all(|c| is_letter(c) || c == '-')
        && !name.starts_with('-')
        && name.chars().count() <= limits::NAME_LENGTH;
    if is_valid { Some(name) } else { tidy(&name) }
}

/// The words of a text, joined by `_`.
pub(super) fn tidy(text: &str) -> Option<String> {
    let words: Vec<&str> = text
        .split(|c| !is_letter(c))
        .filter(|word| !word.is_empty())
        .collect();
    let name: String = words.join("_").chars().take(limits::NAME_LENGTH).collect();
    (!name.is_empty()).then_some(name)
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || ('\u{300}'..='\u{36F}').contains(&c)
}
