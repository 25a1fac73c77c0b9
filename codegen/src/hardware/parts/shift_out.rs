//! The shift registers with outputs: 74HC595 and 74HC4094.

use boardsmith_dsl::{Config, Pin, ShiftOut};
use quote::quote;

use crate::hardware::driver::Cost;
use crate::hardware::tokens::{self, binary, number};
use crate::hardware::{Context, Driver, Emit, Rest};

/// The cycles that shifting one chip takes, on the slowest ports.
const CHIP_CYCLES: u32 = 8 * 32;

impl Emit for ShiftOut {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        [self.data, self.clock, self.latch]
            .map(|line| (line.into(), Rest::Low))
            .to_vec()
    }

    fn driver(&self, cx: &Context) -> Driver {
        let output = |chip: u8, bit: u8| Pin::Expander {
            part: cx.part.id,
            index: chip * 8 + bit,
        };
        let outputs = (0..self.chain).flat_map(|chip| (0..8).map(move |bit| output(chip, bit)));
        let mut riders = outputs.flat_map(|pin| cx.board.ledger.claims_on(pin));
        let is_scanned = super::led_matrix::scanned(cx, cx.part.id);
        let has_lamps =
            riders.any(|claim| !matches!(cx.board.part(claim.part).config, Config::LedMatrix(_)));

        let (module, chips) = (cx.module(), number(self.chain));
        let state = tokens::state(
            &quote!([Shared<u8>; #chips]),
            &quote!([const { Shared::new(0) }; #chips]),
        );
        let [data, clock, latch] = [self.data, self.clock, self.latch].map(|line| cx.pin(line));
        let items = quote! {
            #state
            pub type Pin<const INDEX: usize> = parts::shift_out::Pin<Chain, INDEX>;
            pub struct Chain;
            impl parts::shift_out::Chain for Chain {
                type Data = #data;
                type Clock = #clock;
                type Latch = #latch;
                type Outputs = State;
                const IS_SCANNED: bool = #is_scanned;
            }
        };
        if is_scanned && !has_lamps {
            return Driver {
                items,
                ..Driver::default()
            };
        }
        let resting = (0..self.chain).filter_map(|chip| {
            let bits = (0..8)
                .filter(|&bit| cx.rest(output(chip, bit)).is_high())
                .map(|bit| 1 << bit)
                .sum();
            let (chip, value) = (number(chip), binary(bits));
            (bits != 0).then(|| quote!(#module::STATE[#chip].set(#value);))
        });
        let flush = quote!(<#module::Chain as parts::shift_out::Chain>::flush(););
        let interrupts_off = if is_scanned {
            0
        } else {
            CHIP_CYCLES * u32::from(self.chain)
        };
        Driver {
            items,
            start: quote!(#(#resting)* #flush),
            // The multiplex interrupt has stopped by now, and no longer puts the lamps out.
            standby: if is_scanned { flush } else { quote!() },
            cost: Cost {
                interrupts_off,
                ..Cost::default()
            },
            ..Driver::default()
        }
    }
}
