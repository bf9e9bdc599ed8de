//! The names of a graph's nodes.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::array::dg_array;
use super::graph::dg_graph;
use super::pointers::{
    bad_argument, buffer, buffer_beside, c_string, give, required, room_for, string,
};
use super::status::{dg_error, dg_status, guard};
use crate::Name;

/// Each node's id, as the caller or the file gave it. DG_ERROR_ARGUMENT if the names are text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_ids(
    graph: Option<&dg_graph>,
    ids: *mut i64,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        // SAFETY: the header's contract.
        let ids = unsafe { buffer(ids, length, graph.node_count(), "ids") }?;
        for (slot, node) in ids.iter_mut().zip(0..) {
            let Name::Integer(id) = graph.name(node)? else {
                return Err(bad_argument(
                    "the nodes' names are text: dg_graph_name gives them".into(),
                ));
            };
            slot.write(id);
        }
        Ok(())
    })
}

/// A node's name or id as text, with its closing zero. `needed`, which may be NULL, receives the
/// bytes that this takes, even where the call fails for a short or NULL `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_name(
    graph: Option<&dg_graph>,
    node: u32,
    name: *mut c_char,
    length: u64,
    needed: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        let text = c_string(graph.name(node)?).into_bytes_with_nul();
        give(needed, text.len() as u64);
        // SAFETY: the header's contract.
        unsafe { buffer(name.cast(), length, text.len(), "name") }?.write_copy_of_slice(&text);
        Ok(())
    })
}

/// The node whose name or id is written `name`. DG_ERROR_ARGUMENT if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_find(
    graph: Option<&dg_graph>,
    name: *const c_char,
    node: Option<&mut MaybeUninit<u32>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let name = unsafe { string(name, "name") }?.to_string_lossy();
        let found = required(graph, "graph")?.graph.find(&name)?;
        let found = found.ok_or_else(|| bad_argument(format!("the graph has no node `{name}`")))?;
        required(node, "node")?.write(found);
        Ok(())
    })
}

/// Gives each node a new name, from an array of DG_TYPE_STRING. They must be distinct, and not empty. NULL
/// values with a count of 0 name the nodes by their numbers, from 0. This changes the graph, so call it
/// before you share it or make another handle from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_set_names(
    graph: Option<&mut dg_graph>,
    names: dg_array,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = required(graph, "graph")?.exclusive()?;
        if names.is_unset() {
            graph.forget_names();
            return Ok(());
        }
        // SAFETY: the header's contract.
        graph.set_names(&unsafe { names.strings("names") }?)
    })
}

/// As dg_graph_name() for all nodes: their names end to end, each with its closing zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_names(
    graph: Option<&dg_graph>,
    names: *mut c_char,
    length: u64,
    needed: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        let texts = (0..graph.node_count() as u32).map(|node| graph.name(node).map(c_string));
        let mut bytes = 0;
        for text in texts.clone() {
            bytes += text?.as_bytes_with_nul().len();
        }
        give(needed, bytes as u64);
        // SAFETY: the header's contract.
        let mut rest = unsafe { buffer(names.cast(), length, bytes, "names") }?;
        for text in texts {
            let text = text?.into_bytes_with_nul();
            let place = rest.split_off_mut(..text.len()).expect("the names were measured");
            place.write_copy_of_slice(&text);
        }
        Ok(())
    })
}

/// As dg_graph_find() for an array of DG_TYPE_STRING. An error names the position of the first that is
/// unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_graph_find_all(
    graph: Option<&dg_graph>,
    names: dg_array,
    nodes: *mut u32,
    length: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let graph = &required(graph, "graph")?.graph;
        // SAFETY: the header's contract.
        let texts = unsafe { names.strings("names") }?;
        let mut found = room_for(texts.len())?;
        for (position, name) in texts.into_iter().enumerate() {
            found.push(graph.find(name)?.ok_or_else(|| {
                bad_argument(format!(
                    "the graph has no node `{name}`, at position {position} of the names"
                ))
            })?);
        }
        // SAFETY: the header's contract.
        unsafe { buffer_beside(&[names.extent("names")], nodes, length, found.len(), "nodes") }?
            .write_copy_of_slice(&found);
        Ok(())
    })
}
