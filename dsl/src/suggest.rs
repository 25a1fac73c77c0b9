//! Finds the name that a misspelt one was meant to be.

use crate::limits;

/// The candidate that is nearest to `written`, if any is near enough to be a slip of the hand.
pub fn closest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if written.len() > 4 * limits::NAME_LENGTH {
        return None;
    }
    let written = written.to_lowercase();
    let allowed = written.chars().count().div_ceil(3);
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let shorter = written.len().min(candidate.len());
        let edits = strsim::osa_distance(&written, &candidate);
        let contained =
            shorter >= 3 && (candidate.contains(&written) || written.contains(&candidate));
        (edits <= allowed && edits < shorter.max(1) || contained).then_some(edits)
    };
    let near = candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate)?, candidate)));
    near.min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

/// A remedy for an unknown name: the nearest candidate, or else a list of them.
pub fn suggestion<'a>(written: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 30;
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match (
        closest(written, candidates.iter().copied()),
        candidates.as_slice(),
    ) {
        (None, [only]) => format!("there is only `{only}`"),
        (Some(nearest), _) => format!("did you mean `{nearest}`?"),
        (None, []) => "there is nothing to choose from here, so remove it".to_owned(),
        (None, all) if all.len() > LISTED => {
            format!("write one of `{}`, ...", all[..LISTED].join("`, `"))
        }
        (None, all) => format!(
            "write {}",
            listed(all.iter().map(|name| format!("`{name}`")), "or")
        ),
    }
}

/// Joins items as in a sentence: "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}
