//! All that is special to the AVR family: registers, ports, instructions and interrupt vectors.

#[cfg_attr(not(target_arch = "avr"), path = "host.rs")]
mod cpu;
mod port;
mod probe;
mod register;
pub mod sampler;

pub use cpu::{delay_cycles, disable_interrupts, enable_interrupts, scale, sleep};
pub use port::{Pin, PortPin};
pub use probe::{seed, trace};
pub use register::Register;

pub(crate) use cpu::advance;

/// Runs `work` with interrupts off, and leaves them as they were.
#[inline(always)]
pub fn atomically<T>(work: impl FnOnce() -> T) -> T {
    let status = cpu::status();
    disable_interrupts();
    let result = work();
    cpu::restore(status);
    result
}

/// Makes a function the handler of the interrupt with a vector's number.
#[doc(hidden)]
#[macro_export]
macro_rules! interrupt {
    ($vector:literal, $handler:ident) => {
        const _: () = {
            #[unsafe(export_name = concat!("__vector_", $vector))]
            extern "avr-interrupt" fn interrupt() {
                $handler();
            }
        };
    };
}

/// Gives an external interrupt a handler that only clears the register that enables it. A low level
/// would otherwise interrupt for as long as it lasts. It takes 10 cycles after the entry.
#[doc(hidden)]
#[macro_export]
macro_rules! masking_interrupt {
    ($vector:literal, $mask:ident) => {
        const _: () = {
            // SAFETY: it restores its one register, and changes no flag.
            #[unsafe(naked)]
            #[unsafe(export_name = concat!("__vector_", $vector))]
            extern "C" fn interrupt() {
                core::arch::naked_asm!(
                    "push r24",     // 2
                    "ldi  r24, 0",  // 1
                    "out  {}, r24", // 1
                    "pop  r24",     // 2
                    "reti",         // 4
                    const $mask.io_address(),
                )
            }
        };
    };
}
