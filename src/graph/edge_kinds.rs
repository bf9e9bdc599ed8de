//! Which way each edge of a graph points, if it keeps that.

/// An edge's *kind*, as one of its ends sees it: it leads out, leads in, or is a mutual pair.
pub mod kind {
    pub const OUT: usize = 0;
    pub const IN: usize = 1;
    pub const MUTUAL: usize = 2;
    pub const KINDS: usize = 3;

    /// As its other end sees it.
    #[inline(always)]
    pub const fn reversed(kind: usize) -> usize {
        [IN, OUT, MUTUAL][kind]
    }
}

pub struct Directions {
    /// By arc of the lists: its edge's kind, as the tail sees it.
    pub kinds: Vec<u8>,
    pub mutual_pairs: usize,
}
