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

/// Gives an interrupt a handler that only returns.
#[doc(hidden)]
#[macro_export]
macro_rules! empty_interrupt {
    ($vector:literal) => {
        const _: () = {
            // SAFETY: `reti` alone changes no register.
            #[unsafe(naked)]
            #[unsafe(export_name = concat!("__vector_", $vector))]
            extern "C" fn interrupt() {
                core::arch::naked_asm!("reti")
            }
        };
    };
}
