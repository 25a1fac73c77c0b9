//! Emits a firmware's `main.rs`: the loop that joins the board's parts to the game.

mod setup;

use boardsmith_dsl::PartId;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::hardware;
use crate::plan::{Control, Plan, Source};

pub use setup::setup;

/// The firmware's `main.rs`.
pub fn emit(plan: &Plan) -> TokenStream {
    let (Some(code), Some(screen)) = (&plan.game.code, plan.screen) else {
        return hardware::selftest(plan.board);
    };
    let setup = setup(plan, code, screen);
    let display = field(plan, screen.part);
    let driver = hardware::module_name(plan.board.part(screen.part));
    let outputs = plan
        .bindings
        .iter()
        .filter_map(|(control, source)| output(plan, control, source));
    let sensors = plan
        .bindings
        .iter()
        .filter_map(|(control, source)| sensor(plan, control, source));
    let keys = plan
        .bindings
        .iter()
        .filter_map(|(control, source)| key(plan, control, source));
    let held = held_keys(plan);
    let standby = if plan.bindings.has(Control::Wake) {
        quote! {
            Work::Standby => {
                board.standby();
                return Input::Wake;
            }
            Work::Idle => board.idle(),
        }
    } else {
        quote!(Work::Standby | Work::Idle => board.idle(),)
    };
    let items = quote! {
        use boardsmith_drivers::{self as drivers, Keys};
        use kit::{Input, Runtime, Work};

        #setup

        /// Waits for the next thing to do. A press comes before drawing, and that before time and thought.
        #[inline(always)]
        fn next_input(board: &mut board::Board, runtime: &Runtime<Played, Shown>) -> Input {
            loop {
                board.service();
                #(#sensors)*
                #(#keys)*
                let work = runtime.work();
                if work != Work::Draw && board.take_tick() {
                    return Input::Tick(#held);
                }
                match work {
                    Work::Draw => return Input::Draw,
                    Work::Think => return Input::Think,
                    #standby
                }
            }
        }
    };
    let body = quote! {
        static mut RUNTIME: Runtime<Played, Shown> = Runtime::new::<board::#driver::Driver>();
        // SAFETY: `main` runs once, and nothing else can name its statics.
        let runtime = unsafe { &mut *core::ptr::addr_of_mut!(RUNTIME) };
        let mut input = Input::Start;
        loop {
            let (kind, value) = input.encode();
            board::trace(kind, value);
            let entropy = board.entropy();
            runtime.step(input, &mut board.#display, || drivers::seed(entropy));
            #(#outputs)*
            input = next_input(board, runtime);
        }
    };
    entry(&items, &body)
}

/// A `main.rs` with `items`, whose `main` starts `board` and then runs `body`, which never ends.
pub(crate) fn entry(items: &TokenStream, body: &TokenStream) -> TokenStream {
    let attributes = hardware::crate_attributes();
    quote! {
        #attributes

        mod board;

        #items

        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            static mut BOARD: board::Board = board::Board::new();
            // SAFETY: `main` runs once, and nothing else can name its statics.
            let board = unsafe { &mut *core::ptr::addr_of_mut!(BOARD) };
            board.start();
            #body
        }

        /// Reading the message would cost flash and RAM, and there is nowhere to show it.
        #[panic_handler]
        fn halt(_: &core::panic::PanicInfo) -> ! {
            loop {}
        }
    }
}

/// The part's field of `Board`.
fn field(plan: &Plan, part: PartId) -> Ident {
    format_ident!("{}", plan.board.part(part).ident)
}

/// The statement that keeps a lamp, the buzzer or the light grid in step with the game.
fn output(plan: &Plan, control: Control, source: Source) -> Option<TokenStream> {
    let part = field(plan, source.part);
    Some(match control {
        Control::Lamp(index) => {
            let mask = Literal::u8_unsuffixed(1 << index);
            quote!(drivers::Lamp::set(&mut board.#part, runtime.lamps() & #mask != 0);)
        }
        Control::Sound => quote!(drivers::Speaker::play(&mut board.#part, runtime.note());),
        Control::Stones => quote! {
            if runtime.take_calibration() {
                drivers::Stones::calibrate(&mut board.#part);
            }
        },
        _ => return None,
    })
}

/// The statement that returns a change of a knob or of the light grid.
fn sensor(plan: &Plan, control: Control, source: Source) -> Option<TokenStream> {
    let part = field(plan, source.part);
    let axis = match control {
        Control::X => quote!(Column),
        Control::Y => quote!(Row),
        Control::Scan => quote!(Scan),
        Control::Grid | Control::Stones => {
            return Some(quote! {
                if let Some((cell, sensed)) = drivers::Stones::take_change(&mut board.#part) {
                    return Input::sensed(cell, sensed);
                }
            });
        }
        _ => return None,
    };
    Some(quote! {
        let position = |count, current| drivers::Knob::position(&board.#part, count, current);
        if let Some(input) = runtime.turned(kit::Axis::#axis, position) {
            return input;
        }
    })
}

/// The statement that returns a press.
fn key(plan: &Plan, control: Control, source: Source) -> Option<TokenStream> {
    let (part, key) = (
        field(plan, source.part),
        Literal::u8_unsuffixed(source.key?),
    );
    let input = key_input(control)?;
    Some(quote! {
        if board.#part.take_press(#key) {
            return #input;
        }
    })
}

/// The kit's `Input` for a press of `control`.
pub(crate) fn key_input(control: Control) -> Option<TokenStream> {
    Some(match control {
        Control::Left => quote!(Input::Left),
        Control::Right => quote!(Input::Right),
        Control::Up => quote!(Input::Up),
        Control::Down => quote!(Input::Down),
        Control::Confirm => quote!(Input::Confirm),
        Control::Back => quote!(Input::Back),
        Control::Shortcut(index) => {
            let index = Literal::u8_unsuffixed(index);
            quote!(Input::Shortcut(#index))
        }
        _ => return None,
    })
}

/// The expression for a tick's value: a bit for each key that is down and means something when held.
fn held_keys(plan: &Plan) -> TokenStream {
    let held = [Control::Confirm, Control::Back]
        .into_iter()
        .flat_map(|control| plan.bindings.held_for(control, plan.board, plan.game));
    let bits = held.filter_map(|(control, source)| {
        let (part, key) = (
            field(plan, source.part),
            Literal::u8_unsuffixed(source.key?),
        );
        let bit = match control {
            Control::Left => quote!(Left),
            Control::Right => quote!(Right),
            _ => quote!(Confirm),
        };
        Some(quote!(kit::Held::#bit.when(board.#part.is_down(#key))))
    });
    bits.reduce(|all, bit| quote!(#all | #bit))
        .unwrap_or_else(|| quote!(0))
}
