//! The C ABI. Functions here check pointers and translate; they hold no algorithm.
//!
//! The safety contract of every function is the header's opening comment: a pointer is NULL or
//! valid for what its name and length say. Doc comments here are the header's, so they speak C.

#![allow(non_camel_case_types, clippy::missing_safety_doc)]

mod pointers;

mod status;

mod context;

mod options;

mod graph;

mod model;

mod estimate;

mod count;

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
