//! Finds functions that read arguments from their caller's stack.

use std::ops::Range;

use super::instruction::{Code, Instruction, SPL};

/// The low register of Y, which the compiler keeps for the frame.
const Y: u8 = 28;

/// Whether the function in `range` loads through Y from above the registers that it has saved.
pub(super) fn are_on_the_stack(code: Code, mut range: Range<u32>) -> bool {
    let mut instructions = std::iter::from_fn(|| {
        let (instruction, length) = code.decode(range.start).filter(|_| !range.is_empty())?;
        range.start += length;
        Some(instruction)
    });
    let prologue = instructions.by_ref().take_while(|&instruction| {
        instruction
            != Instruction::In {
                register: Y,
                port: SPL,
            }
    });
    let saved = prologue
        .filter(|&instruction| instruction == Instruction::Push)
        .count();

    // Where Y points, from the stack pointer after those pushes; and where it does once the frame is made.
    let (mut y, mut frame) = (0_i16, None);
    for instruction in instructions {
        match instruction {
            Instruction::AddToPair {
                register: Y,
                amount,
            } => y = y.wrapping_add(amount),
            Instruction::Subtract {
                register: Y,
                amount,
            } => y = y.wrapping_sub(amount.into()),
            Instruction::SubtractWithCarry { register, amount } if register == Y + 1 => {
                y = y.wrapping_sub(i16::from_be_bytes([amount, 0]));
            }
            Instruction::Out {
                register: Y,
                port: SPL,
            } => frame = frame.or(Some(y)),
            Instruction::Return => y = frame.unwrap_or(0),
            Instruction::LoadFromFrame { offset }
                if i64::from(y) + i64::from(offset) > saved as i64 =>
            {
                return true;
            }
            _ => {}
        }
    }
    false
}
