//! The nodes of a file that gives each an id. An edge may use an id before its node is declared.

use crate::io::fault::{Parsed, fault, quoted};
use crate::io::fields;
use crate::io::interner::Interner;
use crate::memory;

/// Stands in `first_use` for a node that has been declared. No line has this number.
const DECLARED: u64 = 0;

/// A node is its id's place, in the order of first appearance.
#[derive(Default)]
pub struct NodeIds {
    pub ids: Interner,
    /// For each node, the line on which its id first stood, or `DECLARED`.
    first_use: Vec<u64>,
}

/// An id that an edge uses and no node has.
pub struct UndeclaredId<'a> {
    pub id: &'a str,
    pub line: u64,
}

impl NodeIds {
    /// The node with this id, which may be declared later.
    pub fn mention(&mut self, id: &str, line: u64) -> Parsed<u32> {
        if id.is_empty() {
            return fault("a node's id is empty");
        }
        let node = self.ids.intern(id)?;
        let is_new = node as usize == self.first_use.len();
        if is_new {
            memory::reserve(&mut self.first_use, 1)?;
            self.first_use.push(line.max(1));
        }
        Ok(node)
    }

    /// The node with this id, which must not have been declared before.
    pub fn declare(&mut self, id: &str, line: u64) -> Parsed<u32> {
        let node = self.mention(id, line)?;
        if self.first_use[node as usize] == DECLARED {
            return fault(format!("the node {} is declared twice", quoted(id)));
        }
        self.first_use[node as usize] = DECLARED;
        Ok(node)
    }

    /// The line on which an undeclared node's id first stood.
    pub fn first_use(&self, node: usize) -> u64 {
        self.first_use[node]
    }

    /// Leaves out some nodes. Returns the new number of each of the others.
    pub fn remove(&mut self, is_removed: &[bool]) -> Parsed<Vec<Option<u32>>> {
        let all = std::mem::take(self);
        let mut numbers = memory::with_capacity(all.ids.len())?;
        for (node, id) in all.ids.iter().enumerate() {
            numbers.push(match all.first_use[node] {
                _ if is_removed[node] => None,
                DECLARED => Some(self.declare(id, DECLARED)?),
                line => Some(self.mention(id, line)?),
            });
        }
        Ok(numbers)
    }

    /// `None` also if no node is declared: a file of edges alone needs no declarations.
    pub fn first_undeclared(&self) -> Option<UndeclaredId<'_>> {
        if !self.first_use.contains(&DECLARED) {
            return None;
        }
        let node = self.first_use.iter().position(|&line| line != DECLARED)?;
        Some(UndeclaredId { id: &self.ids[node], line: self.first_use[node] })
    }

    /// Whether all ids are like `7`, `n7` or `n1::n7`, which is how yEd numbers a nested node.
    pub fn are_mere_numbers(&self) -> bool {
        let is_number = |part: &str| {
            let digits = part.strip_prefix(['n', 'v', 'N', 'V']).unwrap_or(part);
            fields::is_id(digits)
        };
        self.ids.iter().all(|id| id.split("::").all(is_number))
    }

    /// The memory that they take.
    pub fn bytes(&self) -> u64 {
        self.ids.bytes() + size_of_val(&self.first_use[..]) as u64
    }
}
