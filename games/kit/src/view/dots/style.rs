//! How each role looks: by colour where there is one, else by shape, and on a single dot by rhythm.

use super::canvas::Shape;
use crate::surface::Color;
use crate::{Look, Player, Role};

/// How a single dot without colour tells what it stands for. All beats are far quicker than the
/// cursor's blink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rhythm {
    Steady,
    /// Dark at every other pulse.
    Flicker,
    /// Dark at every fourth pulse.
    Wink,
    /// Lit at every fourth pulse.
    Glint,
}

impl Rhythm {
    #[inline(always)]
    pub(super) fn is_dark(self, pulses: u8) -> bool {
        match self {
            Self::Steady => false,
            Self::Flicker => pulses & 1 != 0,
            Self::Wink => pulses & 3 == 3,
            Self::Glint => pulses & 3 != 0,
        }
    }
}

#[inline(always)]
pub(super) fn player_color(player: Player) -> Color {
    match player {
        Player::One => Color::Green,
        Player::Two => Color::Red,
    }
}

/// A colour that helps to remember a face. Tests of single bits need no table in RAM.
#[inline(always)]
pub(super) fn face_color(face: u8) -> Color {
    match (face & 4 != 0, face & 2 != 0, face & 1 != 0) {
        (false, false, false) => Color::Red,
        (false, false, true) => Color::Cyan,
        (false, true, false) => Color::Yellow,
        (false, true, true) => Color::Orange,
        (true, false, false) => Color::Green,
        (true, false, true) => Color::White,
        (true, true, false) => Color::Magenta,
        (true, true, true) => Color::Blue,
    }
}

#[inline(always)]
pub(super) fn cursor_color(look: Look) -> Color {
    match look {
        Look::Stones => Color::Blue,
        Look::Marks => Color::Yellow,
        Look::Sea => Color::Green,
        _ => Color::White,
    }
}

/// The colour of `role`. Only the roles of `look` are told apart, so that the rest cost no flash.
#[inline(always)]
pub(super) fn color(look: Look, role: Role) -> Color {
    match (look, role) {
        (Look::Stones | Look::Marks, Role::Piece(player)) => player_color(player),
        (Look::Cards, Role::Card) | (Look::Sea, Role::Water) => Color::Blue,
        (Look::Cards, Role::Face(_)) | (Look::Sea, Role::Hit) | (Look::Blocks, Role::Head) => {
            Color::Yellow
        }
        (Look::Sea, Role::Sunk) | (Look::Blocks, Role::Prize) => Color::Red,
        (Look::Blocks, Role::Block) => Color::Green,
        (Look::Sea, _) => Color::DimWhite,
        _ => Color::DimBlue,
    }
}

/// The shape of `role` in a cell of `side` dots, if anything is lit there.
#[inline(always)]
pub(super) fn shape(look: Look, role: Role, side: u8, in_color: bool) -> Option<Shape> {
    let disc = if side > 3 { Shape::Disc } else { Shape::Solid };
    let hollow = if side > 2 { Shape::Ring } else { Shape::Cross };
    Some(match (look, role) {
        (Look::Marks, Role::Piece(_)) if in_color && side < 3 => Shape::Solid,
        (Look::Marks, Role::Piece(player)) => mark(player, side),
        (Look::Stones, Role::Piece(Player::Two)) if !in_color => hollow,
        (Look::Stones, Role::Piece(_)) => disc,
        (Look::Stones | Look::Marks, _) if side > 2 => Shape::Point,

        (Look::Cards, Role::Face(_)) if !in_color => hollow,
        (Look::Cards, Role::Card | Role::Face(_)) => Shape::Solid,

        // Without colour the unknown cells show the chart, and water is where they are gone.
        (Look::Sea, Role::Water) if !in_color => return None,
        (Look::Sea, Role::Hit) if !in_color => Shape::Cross,
        (Look::Sea, Role::Water | Role::Hit | Role::Sunk) => Shape::Solid,
        (Look::Sea, _) => Shape::Point,

        (Look::Blocks, Role::Head) if !in_color && side > 2 => Shape::Outline,
        (Look::Blocks, Role::Prize) if !in_color => hollow,
        (Look::Blocks, Role::Prize) => disc,
        (Look::Blocks, Role::Block | Role::Head) => Shape::Solid,
        _ => return None,
    })
}

/// A cross or a nought.
#[inline(always)]
pub(super) fn mark(player: Player, side: u8) -> Shape {
    match player {
        Player::One => Shape::Cross,
        Player::Two if side > 3 => Shape::Ring,
        Player::Two => Shape::Outline,
    }
}

/// The rhythm of `role` without colour, where its shape does not tell it apart.
#[inline(always)]
pub(super) fn rhythm(look: Look, role: Role, side: u8) -> Rhythm {
    match (look, role) {
        (Look::Blocks, Role::Head) if side < 3 => Rhythm::Wink,
        _ if side > 1 => Rhythm::Steady,
        (Look::Stones | Look::Marks, Role::Piece(Player::Two))
        | (Look::Cards, Role::Face(_))
        | (Look::Sea, Role::Hit)
        | (Look::Blocks, Role::Prize) => Rhythm::Flicker,
        (Look::Sea, Role::Sunk) => Rhythm::Wink,
        _ => Rhythm::Steady,
    }
}
