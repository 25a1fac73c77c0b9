//! A game that shows every screen and look, with whatever the dice put on it.

use crate::view::{Moment, faces};
use crate::{
    Cell, Context, Event, FACES, Focus, Game, Group, Line, Look, Outcome, Player, Rng, Role, Scene,
    Setup, Spot, Table, text,
};

pub(super) const STONES: u8 = 0;
pub(super) const MARKS: u8 = 1;
pub(super) const CARDS: u8 = 2;
pub(super) const SEA: u8 = 3;
pub(super) const BLOCKS: u8 = 4;
pub(super) const MENU: u8 = 5;
pub(super) const SIDES: u8 = 6;
pub(super) const SCREENS: u8 = 12;

/// The columns and rows of each table.
const SIZES: [(u8, u8); 5] = [(8, 7), (9, 9), (6, 5), (5, 5), (16, 15)];

pub(super) struct Shuffle {
    pub(super) screen: u8,
    /// Each detail of a screen is read from one of these.
    dice: [u8; 16],
    cells: [Cell; Self::CELLS],
}

impl Shuffle {
    pub(super) fn showing(screen: u8, role: Role) -> Self {
        Self {
            screen,
            cells: [Cell::steady(role); Self::CELLS],
            ..Self::NEW
        }
    }

    /// Changes one thing.
    pub(super) fn change(&mut self, rng: &mut Rng, moment: &mut Moment) {
        match rng.below(10) {
            0 => self.screen = rng.below(SCREENS),
            1 => moment.dark = !moment.dark,
            2 | 3 => {
                moment.cursor = Spot::new(
                    rng.below(self.focus().columns()),
                    rng.below(self.focus().rows()),
                )
            }
            4..8 => self.dice[usize::from(rng.below(16))] = rng.byte(),
            _ => (0..20).for_each(|_| {
                let face = Role::Face(rng.below(FACES + 1));
                let roles = [Role::Empty, Role::Card, Role::Hit, Role::Sunk, face];
                let role = roles[usize::from(rng.below(5))];
                self.cells[usize::from(rng.below(240))] = Cell {
                    role,
                    blinking: rng.below(50) == 0,
                };
            }),
        }
    }

    fn pick<T: Copy>(&self, die: u8, choices: &[T]) -> T {
        choices[usize::from(self.dice[usize::from(die % 16)]) % choices.len()]
    }

    fn line(&self, die: u8) -> Line {
        let texts = [
            text!("Points {}"),
            text!(""),
            text!("Sixteen, jaggy W"),
            text!("Averylongword"),
        ];
        self.pick(die, &texts).with(self.dice[15].into())
    }
}

impl Setup for Shuffle {}

impl Game for Shuffle {
    type Setup = Self;

    const NEW: Self = Self {
        screen: 0,
        dice: [0; 16],
        cells: [Cell::steady(Role::Empty); Self::CELLS],
    };
    const CELLS: usize = 240;

    fn event(&mut self, _: Event, _: &mut Context) {}

    fn focus(&self) -> Focus {
        match self.screen {
            STONES => Focus::menu(8),
            MENU => Focus::menu(self.pick(1, &[3, 2, 7])),
            SIDES => Focus::menu(2),
            table => SIZES
                .get(usize::from(table))
                .map_or(Focus::NONE, |&(columns, rows)| Focus::field(columns, rows)),
        }
    }

    fn draw(&self, scene: &mut impl Scene) {
        let menus = [
            text!("Easy\nHard\nExpert"),
            text!("One player\nTwo long players"),
            text!("1\n2\n3\n4\n5\n6\n7"),
        ];
        let [one, two, ..] = self.dice;
        match self.screen {
            STONES => scene.table(&Laid::<STONES>(self)),
            MARKS => scene.table(&Laid::<MARKS>(self)),
            CARDS => scene.table(&Laid::<CARDS>(self)),
            SEA => scene.table(&Laid::<SEA>(self)),
            BLOCKS => scene.table(&Laid::<BLOCKS>(self)),
            MENU => scene.menu(self.line(0), self.pick(1, &menus)),
            SIDES => scene.sides(self.line(0)),
            7 => scene
                .message(&[0, 1, 2, 3].map(|die| self.line(die))[..self.pick(4, &[4, 3, 2, 1, 0])]),
            8 => scene.logo(
                self.pick(0, &[text!("Memo"), text!("Tic-Tac-Toe")]),
                faces::picture(0),
            ),
            9 => scene.faces(
                one % FACES,
                self.pick(2, &[None, Some(two % FACES)]),
                self.pick(3, &[false, true]),
            ),
            10 => scene.score(one % 100, two % 100),
            _ => {}
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.pick(
            5,
            &[
                None,
                Some(Outcome::Won),
                Some(Outcome::Lost),
                Some(Outcome::Drawn),
            ],
        )
    }
}

pub(super) struct Laid<'a, const SCREEN: u8>(&'a Shuffle);

impl<const SCREEN: u8> Table for Laid<'_, SCREEN> {
    const COLUMNS: u8 = SIZES[SCREEN as usize].0;
    const ROWS: u8 = SIZES[SCREEN as usize].1;
    const LOOK: Look = [
        Look::Stones,
        Look::Marks,
        Look::Cards,
        Look::Sea,
        Look::Blocks,
    ][SCREEN as usize];
    const COLUMN_CURSOR: bool = SCREEN == STONES;
    const GROUP: u8 = if SCREEN == MARKS { 3 } else { 0 };
    const CAPTIONS: u8 = (SCREEN + 1) % 3;

    fn cell(&self, spot: Spot) -> Cell {
        assert!(spot.x < Self::COLUMNS && spot.y < Self::ROWS);
        self.0.cells[usize::from(spot.index(Self::COLUMNS))]
    }

    fn has_cursor(&self) -> bool {
        self.0.pick(2, &[true, true, false])
    }

    fn interest(&self) -> Option<Spot> {
        Some(Spot::new(
            self.0.dice[3] % Self::COLUMNS,
            self.0.dice[4] % Self::ROWS,
        ))
    }

    fn group(&self, group: Spot) -> Group {
        let states = [
            Group::Active,
            Group::Open,
            Group::Won(Player::One),
            Group::Won(Player::Two),
            Group::Drawn,
        ];
        self.0.pick(5 + group.index(3), &states)
    }

    fn caption(&self, index: u8) -> Line {
        self.0.line(index)
    }

    fn turn(&self) -> Option<Player> {
        self.0
            .pick(5, &[None, Some(Player::One), Some(Player::Two)])
    }

    fn pile(&self) -> Option<u8> {
        self.0.pick(6, &[None, Some(0), Some(1), Some(4), Some(9)])
    }

    fn gauge(&self) -> Option<u8> {
        self.0.pick(7, &[None, Some(self.0.dice[8]), Some(255)])
    }
}
