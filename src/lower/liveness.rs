//! Finds the last use of every register. Outcomes can be merged only once dead values are gone.

use std::collections::BTreeSet;

use super::{Instruction, Register, Slot};

/// Gives a register that some path reads before anything has written it, if there is one.
pub fn mark(instructions: &mut [Instruction], entries: &[Register]) -> Option<Register> {
    let successors: Vec<Vec<usize>> = (instructions.iter().enumerate())
        .map(|(at, instruction)| {
            instruction
                .op
                .targets()
                .into_iter()
                .chain(instruction.op.falls_through().then_some(at + 1))
                .collect()
        })
        .collect();
    let mut before: Vec<Vec<Register>> = vec![Vec::new(); instructions.len() + 1];
    let after = |before: &[Vec<Register>], at: usize| -> BTreeSet<Register> {
        successors[at].iter().flat_map(|next| &before[*next]).copied().collect()
    };
    let loops = successors.iter().enumerate().any(|(at, next)| next.iter().any(|next| *next <= at));
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (at, instruction) in instructions.iter().enumerate().rev() {
            let mut live = after(&before, at);
            instruction.output.map(|output| live.remove(&output));
            live.extend(registers(instruction));
            changed |= loops && live.len() != before[at].len();
            before[at] = live.into_iter().collect();
        }
    }
    let unwanted = |at: usize, register: &Register| before[at].binary_search(register).is_err();
    if let Some(first) = instructions.first_mut() {
        first.dead_before.extend(entries.iter().filter(|entry| unwanted(0, entry)));
    }
    for at in 0..instructions.len() {
        let (live, output) = (after(&before, at), instructions[at].output);
        instructions[at].dying = registers(&instructions[at])
            .filter(|input| Some(*input) == output || !live.contains(input))
            .collect();
        instructions[at].is_output_read = output.is_some_and(|output| live.contains(&output));
        for &next in successors[at].iter().filter(|next| **next < successors.len()) {
            instructions[next]
                .dead_before
                .extend(live.iter().filter(|register| unwanted(next, register)));
        }
    }
    before[0].iter().copied().find(|register| !entries.contains(register))
}

fn registers(instruction: &Instruction) -> impl Iterator<Item = Register> {
    instruction.inputs.iter().filter_map(|input| {
        if let Slot::Register(register) = input { Some(*register) } else { None }
    })
}
