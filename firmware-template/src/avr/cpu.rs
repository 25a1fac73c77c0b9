//! Single instructions and short counted sequences that Rust has no words for.

use core::arch::asm;

#[inline(always)]
pub fn enable_interrupts() {
    // SAFETY: handlers reach only `Shared` state.
    unsafe { asm!("sei", options(nostack)) }
}

#[inline(always)]
pub fn disable_interrupts() {
    // SAFETY: it only puts handlers off.
    unsafe { asm!("cli", options(nostack)) }
}

/// Sleeps until an interrupt has been handled. Interrupts are off before and after, so that none
/// slips in between the caller's last look and the sleep: `sei` takes effect an instruction late.
#[inline(always)]
pub fn sleep() {
    // SAFETY: as `enable_interrupts`. The `nop` lets a pending handler in where `sleep` returns at once.
    unsafe { asm!("sei", "sleep", "nop", "cli", options(nostack)) }
}

#[inline(always)]
pub(super) fn status() -> u8 {
    let status;
    // SAFETY: it reads SREG.
    unsafe { asm!("in {}, 0x3F", out(reg) status, options(nomem, nostack, preserves_flags)) }
    status
}

#[inline(always)]
pub(super) fn restore(status: u8) {
    // SAFETY: it writes SREG, whose flags are declared lost.
    unsafe { asm!("out 0x3F, {}", in(reg) status, options(nostack)) }
}

/// `sbi` or `cbi` on the register at `PORT + OFFSET`. Left to itself, the compiler may merge two of
/// these into a load and a store.
#[inline(always)]
pub(super) fn change_bit<const PORT: u16, const OFFSET: u16, const BIT: u8, const SET: bool>() {
    // SAFETY: `Pin` passes one of its own registers.
    unsafe {
        if SET {
            asm!("sbi {}, {}", const PORT + OFFSET - 0x20, const BIT, options(nostack, preserves_flags));
        } else {
            asm!("cbi {}, {}", const PORT + OFFSET - 0x20, const BIT, options(nostack, preserves_flags));
        }
    }
}

/// Copies bit `SOURCE` of `byte` to an output in 5 cycles, where the compiler takes 8.
#[inline(always)]
pub(super) fn copy_bit<const PORT: u16, const BIT: u8, const SOURCE: u8>(byte: u8) {
    // SAFETY: `Pin` passes its own port.
    unsafe {
        asm!(
            "sbrc {byte}, {source}", // 1, or 2 if it skips
            "sbi  {port}, {bit}",    // 2
            "sbrs {byte}, {source}", // 1, or 2 if it skips
            "cbi  {port}, {bit}",    // 2
            byte = in(reg) byte,
            source = const SOURCE,
            port = const PORT + 2 - 0x20,
            bit = const BIT,
            options(nostack, preserves_flags),
        );
    }
}

/// Waits for at least `cycles`, which must be a constant.
#[inline(always)]
pub fn delay_cycles(cycles: u32) {
    // SAFETY: each loop changes only its own counter.
    unsafe {
        if cycles <= 6 {
            if cycles % 2 == 1 {
                asm!("nop", options(nostack, preserves_flags)); // 1
            }
            // No loop, which the compiler would keep and count in 32 bits.
            if cycles & 2 != 0 {
                asm!("rjmp 1f", "1:", options(nostack, preserves_flags)); // 2
            }
            if cycles & 4 != 0 {
                asm!(
                    "rjmp 1f",
                    "1: rjmp 2f",
                    "2:",
                    options(nostack, preserves_flags)
                ); // 4
            }
        } else if cycles < 3 * 0xFF {
            asm!(
                "1: dec {}", // 1
                "brne 1b",   // 2
                inout(reg) (cycles / 3 + 1) as u8 => _,
                options(nostack),
            );
        } else if cycles < 4 * 0xFFFF {
            asm!(
                "1: sbiw {}, 1", // 2
                "brne 1b",       // 2
                inout(reg_iw) (cycles / 4 + 1) as u16 => _,
                options(nostack),
            );
        } else {
            let rounds = cycles / 5 + 1;
            asm!(
                "1: sbiw {}, 1", // 2
                "sbci {}, 0",    // 1
                "brcc 1b",       // 2
                inout(reg_iw) rounds as u16 => _,
                inout(reg_upper) (rounds >> 16) as u8 => _,
                options(nostack),
            );
        }
    }
}

/// Adds a beat to the clock's 24 bits in 15 cycles, through one register: each further one would
/// cost the handler a push and a pop.
#[inline(always)]
pub(crate) fn advance<C: crate::Clock>() {
    // SAFETY: it stays within `TIME`, which only the clock's handler writes.
    unsafe {
        asm!(
            "lds  {byte}, {time}",     // 2
            "subi {byte}, {low}",      // 1
            "sts  {time}, {byte}",     // 2
            "lds  {byte}, {time}+1",   // 2
            "sbci {byte}, {middle}",   // 1
            "sts  {time}+1, {byte}",   // 2
            "lds  {byte}, {time}+2",   // 2
            "sbci {byte}, {high}",     // 1
            "sts  {time}+2, {byte}",   // 2
            byte = out(reg_upper) _,
            time = sym crate::clock::TIME,
            low = const C::STEP.wrapping_neg().to_le_bytes()[0],
            middle = const C::STEP.wrapping_neg().to_le_bytes()[1],
            high = const C::STEP.wrapping_neg().to_le_bytes()[2],
            options(nostack),
        );
    }
}

/// `value * factor / 256` in 11 cycles, a third of what the compiler makes of it.
#[inline(always)]
pub fn scale(value: u16, factor: u8) -> u16 {
    let [mut low, mut high] = value.to_le_bytes();
    // SAFETY: `mul` writes r0 and r1, which both get their values back.
    unsafe {
        asm!(
            "mov {kept}, r0",       // 1
            "mul {low}, {factor}",  // 2
            "mov {low}, r1",        // 1
            "mul {high}, {factor}", // 2
            "mov {high}, r1",       // 1
            "clr r1",               // 1
            "add {low}, r0",        // 1
            "adc {high}, r1",       // 1
            "mov r0, {kept}",       // 1
            kept = out(reg) _,
            low = inout(reg) low,
            high = inout(reg) high,
            factor = in(reg) factor,
            options(pure, nomem, nostack),
        );
    }
    u16::from_le_bytes([low, high])
}
