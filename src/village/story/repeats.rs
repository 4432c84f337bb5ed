//! Names for the forks that a branch list comes back to.

use crate::prob::{Node, Tree};

/// Forks are numbered as they are made. Those that recur get letters, and the rest no name.
pub fn name_repeats(tree: &mut Tree, recurs: &[bool]) {
    let letters = |number: &str| {
        let number: usize = number.parse().ok().filter(|&number: &usize| recurs[number])?;
        let rank = recurs.iter().take(number).filter(|&&recurs| recurs).count();
        let letter = char::from(b'A' + (rank % 26) as u8);
        Some(if rank < 26 { letter.to_string() } else { format!("{letter}{}", rank / 26 + 1) })
    };
    match &mut tree.node {
        Node::Repeat(name) => *name = letters(name).unwrap_or_default(),
        Node::Fork { name, branches, .. } => {
            *name = name.as_deref().and_then(letters);
            branches.iter_mut().for_each(|branch| name_repeats(&mut branch.tree, recurs));
        }
        _ => {}
    }
}
