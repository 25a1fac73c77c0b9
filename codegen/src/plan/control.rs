//! The controls that a game can ask for, and their names.

use crate::game::{Extra, GameManifest};

/// Something that a game asks of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Display,
    Left,
    Right,
    Up,
    Down,
    X,
    Y,
    Scan,
    /// A light grid whose cells choose the cursor.
    Grid,
    /// A light grid whose stones the game sees.
    Stones,
    Confirm,
    Back,
    /// The manifest's shortcut with this index.
    Shortcut(u8),
    /// The manifest's lamp with this index.
    Lamp(u8),
    Sound,
    Wake,
}

impl Control {
    /// The arrows, in the order of a joystick's key numbers.
    pub const ARROWS: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The controls that knobs serve.
    pub const KNOBS: [Self; 3] = [Self::X, Self::Y, Self::Scan];

    /// Every control that has a name with `game`, whether it uses it or not.
    pub fn all(game: &GameManifest) -> impl Iterator<Item = Self> {
        let others = [
            Self::Display,
            Self::Grid,
            Self::Stones,
            Self::Confirm,
            Self::Back,
            Self::Sound,
            Self::Wake,
        ];
        Self::ARROWS
            .into_iter()
            .chain(Self::KNOBS)
            .chain(others)
            .chain(Self::shortcuts(game))
            .chain(Self::lamps(game))
    }

    pub fn shortcuts(game: &GameManifest) -> impl Iterator<Item = Self> + use<> {
        (0..).take(game.shortcuts.len()).map(Self::Shortcut)
    }

    pub fn lamps(game: &GameManifest) -> impl Iterator<Item = Self> + use<> {
        (0..).take(game.lamps.len()).map(Self::Lamp)
    }

    /// The control that `name` stands for, in any letter case.
    pub fn named(name: &str, game: &GameManifest) -> Option<Self> {
        Self::all(game).find(|control| control.name(game).eq_ignore_ascii_case(name))
    }

    pub fn name(self, game: &GameManifest) -> &str {
        match self {
            Self::Display => "display",
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
            Self::X => "x",
            Self::Y => "y",
            Self::Scan => "scan",
            Self::Grid => "grid",
            Self::Stones => "stones",
            Self::Confirm => "confirm",
            Self::Back => "back",
            Self::Shortcut(index) => &game.shortcuts[usize::from(index)],
            Self::Lamp(index) => &game.lamps[usize::from(index)].name,
            Self::Sound => "sound",
            Self::Wake => "wake",
        }
    }

    /// Whether `game` makes use of it.
    pub fn is_used_by(self, game: &GameManifest) -> bool {
        match self {
            _ if game.is_selftest() => false,
            Self::Back => game.back,
            Self::Sound => game.uses(Extra::Sound),
            Self::Wake => game.uses(Extra::Standby),
            Self::Stones => game.uses(Extra::Stones),
            _ => true,
        }
    }

    /// Whether a key serves it.
    pub fn is_key(self) -> bool {
        Self::ARROWS.contains(&self)
            || matches!(self, Self::Confirm | Self::Back | Self::Shortcut(_))
    }

    /// What can serve it, for messages.
    pub fn needs(self) -> &'static str {
        match self {
            Self::Display => "a display",
            Self::X | Self::Y | Self::Scan => "a `pot`",
            Self::Grid => "a `light_grid` at least as large as the game's field",
            Self::Stones => "a `light_grid` of the size of the game's field",
            Self::Lamp(_) => "an `led`",
            Self::Sound => "a `buzzer`",
            Self::Wake => "a `wake` contact",
            _ => "a `button`, or one key of a keypad, joystick or encoder",
        }
    }
}
