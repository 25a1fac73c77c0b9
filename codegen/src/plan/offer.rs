//! What each kind of part can be to a game.

use boardsmith_dsl::{Board, Config, Part, Size};

use super::{Control, Screen, Source};
use crate::game::{Cursor, GameManifest};

/// A joystick's and an encoder's keys, by number.
const STICK_KEYS: [&str; 5] = ["left", "right", "up", "down", "press"];
const PRESS: u8 = 4;

/// The labels of a keypad's arrows, in the order of [`Control::ARROWS`], and of its `confirm`.
const PAD_ARROWS: [&str; 4] = ["4", "6", "2", "8"];
const PAD_CONFIRM: &str = "5";

/// Each key of `part` with its label; a button's one key has none.
pub fn keys(part: &Part) -> Vec<(&str, Source)> {
    let stick = |directions: u8, has_press: bool| {
        (0..directions)
            .chain(has_press.then_some(PRESS))
            .map(|key| (STICK_KEYS[usize::from(key)], Source::key(part.id, key)))
            .collect()
    };
    match &part.config {
        Config::Button(_) => vec![("", Source::key(part.id, 0))],
        Config::Joystick(joystick) => stick(4, joystick.press.is_some()),
        Config::Encoder(encoder) => stick(2, encoder.press.is_some()),
        Config::Keypad(keypad) => (keypad.keys.iter().flatten().zip(0..=u8::MAX))
            .map(|(label, key)| (label.as_str(), Source::key(part.id, key)))
            .collect(),
        _ => Vec::new(),
    }
}

/// The key of `part` with a label, in any letter case.
pub fn key(part: &Part, label: &str) -> Option<Source> {
    let label = label.to_lowercase();
    keys(part)
        .into_iter()
        .find(|(name, _)| name.to_lowercase() == label)
        .map(|(_, key)| key)
}

/// The keys of `part` that point somewhere, in the order of [`Control::ARROWS`].
pub fn arrows(part: &Part) -> Vec<Source> {
    match part.config {
        Config::Keypad(_) => {
            let arrows: Option<Vec<Source>> =
                PAD_ARROWS.iter().map(|label| key(part, label)).collect();
            arrows.unwrap_or_default()
        }
        Config::Joystick(_) | Config::Encoder(_) => STICK_KEYS[..4]
            .iter()
            .filter_map(|label| key(part, label))
            .collect(),
        _ => Vec::new(),
    }
}

/// The keys of `part` that can stand for any control. A keypad without arrows is a set of buttons.
pub fn buttons(part: &Part) -> Vec<Source> {
    let is_keypad = matches!(part.config, Config::Keypad(_));
    let arrows = arrows(part);
    if is_keypad && !arrows.is_empty() {
        return Vec::new();
    }
    keys(part)
        .into_iter()
        .map(|(_, key)| key)
        .filter(|key| !arrows.contains(key))
        .collect()
}

/// The key of `part` that would confirm.
pub fn confirm(part: &Part) -> Option<Source> {
    buttons(part)
        .first()
        .copied()
        .or_else(|| key(part, PAD_CONFIRM))
}

/// What of `part` serves `control` when the user names only the part, if its kind fits.
pub fn serve(part: &Part, control: Control, game: &GameManifest) -> Option<Source> {
    let field = match game.cursor {
        Cursor::Area { columns, rows } => Some(Size::new(columns.into(), rows.into())),
        Cursor::Heading => None,
    };
    let fits = match (control, &part.config) {
        (Control::Display, _) => Screen::of(part).is_some(),
        (Control::X | Control::Y | Control::Scan, Config::Pot(_))
        | (Control::Lamp(_), Config::Led(_))
        | (Control::Sound, Config::Buzzer(_))
        | (Control::Wake, Config::Wake(_)) => true,
        (Control::Stones, Config::LightGrid(grid)) => field == Some(grid.size),
        (Control::Grid, Config::LightGrid(grid)) => field.is_some_and(|field| {
            grid.size.width >= field.width && grid.size.height >= field.height
        }),
        (_, Config::Keypad(_))
            if control != Control::Confirm && !Control::ARROWS.contains(&control) =>
        {
            false
        }
        _ if control.is_key() => {
            let arrow = Control::ARROWS.iter().position(|&arrow| arrow == control);
            return arrow
                .and_then(|index| arrows(part).get(index).copied())
                .or_else(|| confirm(part));
        }
        _ => false,
    };
    fits.then_some(part.id.into())
}

/// Whether a key can stay down; an encoder's steps cannot.
pub fn can_be_held(board: &Board, source: Source) -> bool {
    source.key == Some(PRESS) || !matches!(board.part(source.part).config, Config::Encoder(_))
}

/// A source as `controls` would name it: `fire`, `pad.5`.
pub fn spell(board: &Board, source: Source) -> String {
    let part = board.part(source.part);
    match keys(part).into_iter().find(|&(_, key)| key == source) {
        Some((label, _)) if !label.is_empty() => format!("{}.{label}", part.name),
        _ => part.name.clone(),
    }
}
