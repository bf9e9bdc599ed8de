//! The C ABI. Functions here turn pointers into slices and errors into statuses. They use only what
//! the crate makes public, which a test checks by compiling this module as a crate of its own.
//!
//! The safety contract of every function is the header's opening comment: a pointer is NULL or
//! valid for what its name and length say. Doc comments here are the header's, so they speak C.

#![allow(non_camel_case_types, clippy::missing_safety_doc)]

// The header follows this order, and the blank lines keep rustfmt from sorting it.
mod pointers;

mod defaults;

mod legend;
mod message;

mod status;

mod array;

mod context;

mod options;

mod text;

mod graph;

mod motifs;
mod names;

mod model;

mod report;

mod estimate;

mod count;

mod counter;

mod queries;

mod files;

mod ranges;

mod analysis;

mod collection;

mod substructures;

mod compress;

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_header_is_the_generated_one() {
        let generated = include_str!(concat!(env!("OUT_DIR"), "/deepgraphlet.h"));
        assert!(generated == include_str!("../../include/deepgraphlet.h"), "run `make header`");
    }
}
