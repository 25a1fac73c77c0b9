//! Plays random scenes on displays of many sizes, and checks what reaches their pixels.

extern crate std;

mod glass;
mod shuffle;

use std::collections::BTreeSet;

use super::{Rect, Target, layout::Layout, metrics::Metrics};
use crate::view::pages::PagesView;
use crate::view::panel::{self, PanelView};
use crate::view::{Moment, View};
use crate::{FACES, Game, Player, Role, Spot, Table};
use glass::Glass;
use shuffle::{BLOCKS, CARDS, Laid, MARKS, MENU, SCREENS, SEA, SIDES, STONES, Shuffle};

type Color = PanelView<{ Shuffle::CELLS }>;
type Mono = PagesView<{ Shuffle::CELLS }>;

const AT_REST: Moment = Moment {
    cursor: Spot::ORIGIN,
    dark: false,
};

fn afresh<V: View<Glass<W, H>>, const W: u16, const H: u16>(
    game: &Shuffle,
    moment: Moment,
) -> Glass<W, H> {
    let mut glass = Glass::new();
    let mut view = V::NEW;
    view.draw(&mut glass, game, moment);
    glass
}

fn assert_follows_the_scene<V: View<Glass<W, H>>, const W: u16, const H: u16>(steps: u16) {
    let (mut view, mut glass, mut game) = (V::NEW, Glass::new(), Shuffle::NEW);
    let mut rng = crate::Rng::new(W ^ H << 7);
    let mut moment = AT_REST;
    for step in 0..steps {
        game.change(&mut rng, &mut moment);
        view.draw(&mut glass, &game, moment);
        let place = std::format!("{W}x{H}, step {step}, screen {}", game.screen);
        glass
            .take_writes()
            .unwrap_or_else(|pixel| panic!("{place}: {pixel:?} is painted twice"));
        assert_eq!(
            glass.difference(&afresh::<V, W, H>(&game, moment)),
            None,
            "{place}"
        );

        // Nothing is painted without a change, and a blink that changes something is asked for.
        view.draw(&mut glass, &game, moment);
        assert_eq!(glass.take_writes(), Ok(0), "{place}");
        let blinked = afresh::<V, W, H>(
            &game,
            Moment {
                dark: !moment.dark,
                ..moment
            },
        );
        assert!(
            glass.difference(&blinked).is_none() || view.tick(true),
            "{place}"
        );
        assert!(!view.tick(false));
    }
}

#[test]
fn a_colour_panel_follows_the_scene_and_gets_each_pixel_once() {
    assert_follows_the_scene::<Color, 240, 240>(400);
    assert_follows_the_scene::<Color, 320, 240>(400);
    assert_follows_the_scene::<Color, 80, 160>(600);
    assert_follows_the_scene::<Color, 160, 80>(600);
    assert_follows_the_scene::<Color, 80, 80>(600);
    assert_follows_the_scene::<Color, 1024, 768>(100);
}

#[test]
fn a_one_colour_panel_follows_the_scene_and_gets_each_page_once() {
    assert_follows_the_scene::<Mono, 128, 64>(1000);
    assert_follows_the_scene::<Mono, 128, 32>(1000);
    assert_follows_the_scene::<Mono, 32, 128>(1000);
    assert_follows_the_scene::<Mono, 64, 48>(1000);
    assert_follows_the_scene::<Mono, 72, 40>(1000);
}

/// 30 ms at 16 MHz are 13,300 pixels on the slowest bus, and working them out takes as long again.
#[test]
fn a_cursor_move_paints_few_pixels() {
    for screen in [STONES, MARKS, CARDS, SEA, BLOCKS, MENU, SIDES] {
        let (mut view, mut glass) = (
            <Color as View<Glass<320, 240>>>::NEW,
            Glass::<320, 240>::new(),
        );
        let game = Shuffle::showing(screen, Role::Empty);
        view.draw(&mut glass, &game, AT_REST);
        assert_eq!(glass.take_writes(), Ok(320 * 240));
        view.draw(
            &mut glass,
            &game,
            Moment {
                cursor: Spot::new(1, 0),
                dark: false,
            },
        );
        assert!(
            matches!(glass.take_writes(), Ok(1..6000)),
            "screen {screen}"
        );
    }
}

fn assert_pieces_differ<V: View<Glass<W, H>>, const W: u16, const H: u16>() {
    let players = [
        Role::Empty,
        Role::Piece(Player::One),
        Role::Piece(Player::Two),
    ];
    let cards = [Role::Empty, Role::Card]
        .into_iter()
        .chain((0..FACES).map(Role::Face));
    for (screen, roles) in [
        (STONES, players.to_vec()),
        (MARKS, players.to_vec()),
        (CARDS, cards.collect()),
        (
            SEA,
            [Role::Empty, Role::Water, Role::Hit, Role::Sunk].to_vec(),
        ),
        (
            BLOCKS,
            [Role::Empty, Role::Block, Role::Head, Role::Prize].to_vec(),
        ),
    ] {
        let picture =
            |role: &Role| afresh::<V, W, H>(&Shuffle::showing(screen, *role), AT_REST).pixels;
        let pictures: BTreeSet<_> = roles.iter().map(picture).collect();
        assert_eq!(pictures.len(), roles.len(), "{W}x{H}, screen {screen}");
    }
}

#[test]
fn all_pieces_differ_even_on_the_smallest_displays() {
    assert_pieces_differ::<Color, 80, 160>();
    assert_pieces_differ::<Color, 160, 80>();
    assert_pieces_differ::<Mono, 128, 64>();
    assert_pieces_differ::<Mono, 128, 32>();
    assert_pieces_differ::<Mono, 32, 128>();
}

#[test]
fn each_hole_of_a_one_colour_rack_is_marked() {
    let game = Shuffle::showing(STONES, Role::Empty);
    for pixels in [
        afresh::<Mono, 128, 64>(&game, AT_REST).pixels,
        afresh::<Mono, 128, 32>(&game, AT_REST).pixels,
        afresh::<Mono, 64, 128>(&game, AT_REST).pixels,
    ] {
        // The lower rows have nothing but the rack.
        assert!(pixels[pixels.len() / 2..].iter().sum::<u16>() >= 3 * 8);
    }
}

#[test]
fn a_small_panel_shows_the_whole_rack() {
    for (wide, high) in [(128, 32), (72, 40), (64, 48), (64, 32), (48, 64), (40, 72)] {
        let grid = Layout::of::<Laid<STONES>>(Rect::new(0, 0, wide, high), true).grid;
        let all = (Laid::<STONES>::COLUMNS, Laid::<STONES>::ROWS);
        assert_eq!((grid.columns, grid.rows), all, "{wide}x{high}");
    }
}

#[test]
fn the_pointer_is_on_a_choice_wherever_its_cursor_is_painted() {
    type Wide = Glass<320, 240>;
    for screen in 0..SCREENS {
        let game = Shuffle::showing(screen, Role::Empty);
        let with_cursor = |cursor| {
            afresh::<Color, 320, 240>(
                &game,
                Moment {
                    cursor,
                    dark: false,
                },
            )
        };
        let focus = game.focus();
        if focus.cells() == 0 {
            assert_eq!(
                panel::target::<Wide>(&game, Spot::ORIGIN, 9, 9),
                Target::Screen
            );
            continue;
        }
        // What changes first, in reading order, as the cursor steps forward is the place it leaves.
        let last = focus.cells() - 1;
        for index in [0, last / 2, last - 1] {
            let [from, to] =
                [index, index + 1].map(|index| Spot::from_index(index, focus.columns()));
            let (x, y) = with_cursor(from)
                .difference(&with_cursor(to))
                .expect("the cursor is painted");
            assert_eq!(
                panel::target::<Wide>(&game, from, x, y),
                Target::Spot(from),
                "screen {screen}"
            );
        }
        assert_eq!(
            panel::target::<Wide>(&game, Spot::ORIGIN, 0, 0),
            Target::Nothing
        );
    }
}

/// The layouts are constants, so a size at which their sums went wrong would not compile.
#[test]
fn every_layout_fits_every_display_from_the_smallest_on() {
    let sides = |least: usize, most| (least..=most).filter(|side| side % 8 == 0 || side % 45 == 0);
    let sizes = |least, most| {
        sides(least, most).flat_map(move |wide| sides(least, most).map(move |high| (wide, high)))
    };
    let canvases = [(4096, 80), (80, 4096), (4096, 4096), (2048, 1536)];
    let colour = sizes(80, 480).chain(canvases).map(|size| (size, false));
    for ((wide, high), mono) in colour.chain(sizes(32, 128).map(|size| (size, true))) {
        let display = Rect::new(0, 0, wide, high);
        let metrics = Metrics::of(display, mono);
        for height in [
            3 * metrics.line,
            metrics.side,
            metrics.menu_height(metrics.buttons),
        ] {
            assert!(metrics.inside(height).outset(metrics.ring).bottom <= high);
        }
        for Layout { bar, grid } in [
            Layout::of::<Laid<STONES>>(display, mono),
            Layout::of::<Laid<MARKS>>(display, mono),
            Layout::of::<Laid<CARDS>>(display, mono),
            Layout::of::<Laid<SEA>>(display, mono),
            Layout::of::<Laid<BLOCKS>>(display, mono),
        ] {
            let area = grid.area();
            let is_inside = bar.rest.contains(area.left, area.top)
                && bar.rest.contains(area.right - 1, area.bottom - 1);
            assert!(is_inside, "{area:?} on {wide}x{high}");
        }
    }
}
