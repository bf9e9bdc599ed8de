//! Options.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};

use super::array::dg_array;
use super::defaults::SharedDefault;
use super::model::dg_model;
use super::pointers::{
    self, Extent, array, bad_argument, buffer_beside, choice, out_of_range, required, string,
};
use super::status::{dg_error, dg_status, guard};
use crate::{Context, Destination, Device, Method, Number, Options, Output, Quantity, Result};

/// Exact where that is cheap, else the model; the sampler if no ONNX Runtime is found.
pub const DG_METHOD_AUTO: u32 = 0;
/// The sampler, refined by a network.
pub const DG_METHOD_MODEL: u32 = 1;
/// The unbiased sampler alone. It needs no ONNX Runtime, and gives standard errors.
pub const DG_METHOD_SAMPLE: u32 = 2;
pub const DG_METHOD_EXACT: u32 = 3;

pub const DG_DEVICE_CPU: u32 = 0;
pub const DG_DEVICE_CUDA: u32 = 1;

pub(super) const METHODS: [(u32, Method); 4] = [
    (DG_METHOD_AUTO, Method::Auto),
    (DG_METHOD_MODEL, Method::Model),
    (DG_METHOD_SAMPLE, Method::Sample),
    (DG_METHOD_EXACT, Method::Exact),
];

/// Settings for reading, estimating, counting and compressing. Each call reads those that concern it.
/// Another that was changed from its default gives a note, unless it or the call is for reading.
#[derive(Default)]
pub struct dg_options {
    pub(super) options: Options,
    /// Whether an estimator's report may read the states.
    pub(super) audit: bool,
    /// What the calls that estimate counts give.
    pub(super) orbits: bool,
    output: Option<PathBuf>,
    errors_output: Option<PathBuf>,
}

impl dg_options {
    pub(super) fn or_default(options: Option<&dg_options>) -> &dg_options {
        static DEFAULT: SharedDefault<dg_options> = SharedDefault::new();
        options.unwrap_or_else(|| DEFAULT.get())
    }

    /// The file that takes the place of a call's buffer, if there is one.
    pub(super) fn file(&self, context: &Context) -> Result<Option<Output>> {
        self.output.as_ref().map(|path| create_file(context, path)).transpose()
    }

    pub(super) fn counts(&self) -> Quantity {
        if self.orbits { Quantity::Orbits } else { Quantity::Counts }
    }

    pub(super) fn frequencies(&self) -> Result<Quantity> {
        match self.orbits {
            true => Err(bad_argument(
                "the options ask for orbits, which have counts and no frequencies".into(),
            )),
            false => Ok(Quantity::Frequencies),
        }
    }

    pub(super) fn has_file(&self) -> bool {
        self.output.is_some()
    }

    pub(super) fn has_errors_file(&self) -> bool {
        self.errors_output.is_some()
    }

    /// For a call that hands its rows to a callback.
    pub(super) fn refuse_file(&self) -> Result<()> {
        match self.output {
            Some(_) => {
                Err(bad_argument("a stream cannot also follow dg_options_set_output()".into()))
            }
            None => Ok(()),
        }
    }

    /// That file, or else the buffer.
    ///
    /// # Safety
    /// As for `buffer`.
    pub(super) unsafe fn destination<'a, T: Number>(
        &self,
        context: &Context,
        pointer: *mut T,
        length: u64,
        name: &'static str,
    ) -> Result<Destination<'a, T>> {
        // SAFETY: the caller's promise.
        unsafe { self.destination_beside(&[], context, pointer, length, name) }
    }

    /// As `destination`, for a call that also reads the arrays `inputs`.
    ///
    /// # Safety
    /// As for `buffer`.
    pub(super) unsafe fn destination_beside<'a, T: Number>(
        &self,
        inputs: &'a [Extent],
        context: &Context,
        pointer: *mut T,
        length: u64,
        name: &'static str,
    ) -> Result<Destination<'a, T>> {
        Ok(match self.file(context)? {
            Some(file) => match &self.errors_output {
                Some(path) => Destination::from(file).with_errors(create_file(context, path)?),
                None => file.into(),
            },
            // SAFETY: the caller's promise.
            None => Destination::lent_uninit_by(move |cells| unsafe {
                buffer_beside(inputs, pointer, length, cells, name)
            }),
        })
    }
}

/// A table never goes to the host's standard output, so here `-` is always a file.
fn create_file(context: &Context, path: &Path) -> Result<Output> {
    Output::create(context, if path == "-" { Path::new("./-") } else { path })
}

pub(super) fn options_of(options: Option<&dg_options>) -> &Options {
    &dg_options::or_default(options).options
}

/// For a setter.
pub(super) fn to_change(options: Option<&mut dg_options>) -> Result<&mut Options> {
    Ok(&mut required(options, "options")?.options)
}

/// In C, 0 leaves a number to the library.
fn unless_zero(number: u32) -> Option<usize> {
    (number != 0).then_some(number as usize)
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_options_new(
    options: Option<&mut MaybeUninit<Box<dg_options>>>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        required(options, "options")?.write(Box::default());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn dg_options_free(options: Option<Box<dg_options>>) {
    drop(options);
}

/// Estimating: one of DG_METHOD_*. The default is DG_METHOD_AUTO.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_method(
    options: Option<&mut dg_options>,
    method: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.method(choice(method, &METHODS, "method")?);
        Ok(())
    })
}

/// Estimating: unless `orbits` is 0, the default, the counts are those of the orbits O0 to O72, in
/// DG_NODE_ORBITS columns. That holds for dg_graph_estimate_counts(), its stream, dg_estimator_counts()
/// and the audit. dg_graph_estimate() and its stream, which give frequencies, refuse it.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_orbits(
    options: Option<&mut dg_options>,
    orbits: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let options = required(options, "options")?;
        options.orbits = orbits != 0;
        options.options.quantity(if options.orbits {
            Quantity::Orbits
        } else {
            Quantity::default()
        });
        Ok(())
    })
}

/// Estimating: count exactly up to order 2 (the degrees alone), 3 or 4. The default, 0, leaves it
/// to the plan.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_exact_up_to(
    options: Option<&mut dg_options>,
    order: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.exact_up_to(unless_zero(order))?;
        Ok(())
    })
}

/// Estimating and tuples: the draws for each node and order, up to 2^24. The default, 0, leaves it
/// to the plan, and is 100 for tuples.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_samples(
    options: Option<&mut dg_options>,
    samples: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.samples(unless_zero(samples))?;
        Ok(())
    })
}

/// Motifs and the report: the number of random graphs, from 2 to 1,000,000. The default, 0, is 1,000, or as
/// few as 20 on a large graph.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_random_graphs(
    options: Option<&mut dg_options>,
    random_graphs: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.random_graphs(unless_zero(random_graphs))?;
        Ok(())
    })
}

/// The seed of every random choice. The default is 1.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_seed(
    options: Option<&mut dg_options>,
    seed: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.seed(seed);
        Ok(())
    })
}

/// Estimating: the model to run, which the options keep alive. The default, NULL, is the built-in one.
/// Compressing: the model of DG_PARTITIONER_LEARNED.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_model(
    options: Option<&mut dg_options>,
    model: Option<&dg_model>,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.model(model.map(|model| &model.model));
        Ok(())
    })
}

/// Estimating and predicting: where the model runs. `device` is one of DG_DEVICE_*, and `index` picks a
/// GPU. One that cannot be used is DG_ERROR_DEVICE from that call: the CPU never stands in.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_device(
    options: Option<&mut dg_options>,
    device: u32,
    index: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let index =
            u16::try_from(index).map_err(|_| out_of_range(index, 0..=u16::MAX.into(), "index"))?;
        let devices = [(DG_DEVICE_CPU, Device::Cpu), (DG_DEVICE_CUDA, Device::Cuda(index))];
        to_change(options)?.device(choice(device, &devices, "device")?);
        Ok(())
    })
}

/// Estimating: give one row for each of these nodes, in this order. The default, NULL with a `count`
/// of 0, is all nodes; any other pointer with 0 is none. The HTML report: nodes that it must hold.
/// Counting does not read it: see dg_options_set_count_nodes().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_options_set_nodes(
    options: Option<&mut dg_options>,
    nodes: *const u32,
    count: u64,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let chosen = unsafe { array(nodes, count, "nodes") }?;
        to_change(options)?.nodes((!nodes.is_null()).then_some(chosen))?;
        Ok(())
    })
}

/// Estimating: unless `audit` is 0, the default, measure the error for dg_report_audit(). A call
/// that takes no report spares the work.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_audit(
    options: Option<&mut dg_options>,
    audit: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let options = required(options, "options")?;
        options.audit = audit != 0;
        options.options.audit(options.audit);
        Ok(())
    })
}

/// Estimating: unless `explain` is 0, the default, only choose the plan. The call then fills no buffer
/// and writes no file, and its report has the plan, dg_report_reason() and dg_report_forecast().
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_explain(
    options: Option<&mut dg_options>,
    explain: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.explain(explain != 0);
        Ok(())
    })
}

/// Counting: the most nodes in a graphlet: 3, 4 or the default, 5.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_order(
    options: Option<&mut dg_options>,
    order: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.order(order as usize)?;
        Ok(())
    })
}

/// Counting: with 0, every copy of a pattern counts, whatever other edges join its nodes. The
/// default, 1, counts induced ones.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_induced(
    options: Option<&mut dg_options>,
    induced: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.induced(induced != 0);
        Ok(())
    })
}

/// Counting: give one row of DG_COUNT_GRAPHLETS or DG_COUNT_ORBITS for each of these nodes, in this order.
/// The cost then follows their neighbourhoods, unless the whole count is cheaper. The default, NULL values
/// with a count of 0, is all nodes; any other pointer with 0 is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_options_set_count_nodes(
    options: Option<&mut dg_options>,
    nodes: dg_array,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let chosen = unsafe { nodes.indices("nodes") }?;
        to_change(options)?.count_nodes((!nodes.is_unset()).then_some(chosen))?;
        Ok(())
    })
}

/// Counting: give one row of DG_COUNT_EDGE_ORBITS for each pair of a source and its target: those that
/// their edge has, or would have if it alone were added. The default, NULL values with a count of 0, is the
/// graph's edges; any other pointer with 0 is no pair.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_options_set_pairs(
    options: Option<&mut dg_options>,
    sources: dg_array,
    targets: dg_array,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let ends = unsafe { [sources.indices("sources")?, targets.indices("targets")?] };
        let is_unset = sources.is_unset() && targets.is_unset();
        to_change(options)?.pairs((!is_unset).then_some(ends))?;
        Ok(())
    })
}

/// Unless `column_major` is 0, the default, a table in a buffer is laid out column after column: row r of
/// column c is at `c * rows + r`. It serves counts, batches, estimates, tuples, queries, substructures and
/// predictions. Streams, files, counters and estimators give rows, with a note.
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_column_major(
    options: Option<&mut dg_options>,
    column_major: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.column_major(column_major != 0);
        Ok(())
    })
}

/// Reading: "auto", the default, goes by the file's start and extension. Tables are "csv", "tsv", "snap" or
/// "konect", which mean the same; "edges", "header" and "hashtags", which settle what a line is; "matrix" and
/// "adjlist". The others are "mtx", "metis", "leda", "graphml", "gml", "pajek", "sif", "dimacs", "gexf", "dot",
/// "json" and "gspan", and for a collection "tu" and "graph6". docs/formats.md describes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_options_set_format(
    options: Option<&mut dg_options>,
    format: *const c_char,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        // SAFETY: the header's contract.
        let format = unsafe { string(format, "format") }?;
        to_change(options)?.format(&format.to_string_lossy())?;
        Ok(())
    })
}

/// Reading: the columns of an edge list that hold each edge's ends, by name or by number from 1.
/// The default, two NULLs, finds well-known column names, or else takes the first two columns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_options_set_columns(
    options: Option<&mut dg_options>,
    source: *const c_char,
    target: *const c_char,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        if source.is_null() && target.is_null() {
            to_change(options)?.columns(None);
            return Ok(());
        }
        // SAFETY: the header's contract.
        let source = unsafe { string(source, "source") }?.to_string_lossy();
        // SAFETY: the header's contract.
        let target = unsafe { string(target, "target") }?.to_string_lossy();
        to_change(options)?.columns(Some([&source, &target]));
        Ok(())
    })
}

/// Reading: unless `two_mode` is 0, the default, a table's two columns, or a matrix's rows and columns,
/// are different kinds of node. Their names then start with "L" and with "R".
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_two_mode(
    options: Option<&mut dg_options>,
    two_mode: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.two_mode(two_mode != 0);
        Ok(())
    })
}

/// Unless `directed` is 0, the default, a graph that is read keeps its directions, and an undirected edge is a
/// mutual pair. Counting, similar nodes and comparing then use directions, and any other job is
/// DG_ERROR_ARGUMENT. The order is 3, or by default 4: 13 or 212 graphlets, and 33 or 730 orbits, which
/// dg_directed_legend() explains. For a graph from arrays, see dg_graph_keep_directions().
#[unsafe(no_mangle)]
pub extern "C" fn dg_options_set_directed(
    options: Option<&mut dg_options>,
    directed: u32,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        to_change(options)?.directed(directed != 0);
        Ok(())
    })
}

/// Writes a call's table to the file `path`, as the command line does, instead of to its buffers, which
/// may then be NULL. The file is TSV with a header and the nodes' names, unless `path` ends in ".csv",
/// ".npy" or ".parquet". It is written a batch at a time, and appears whole or not at all. A long
/// estimate keeps a checkpoint beside it, from which the same call goes on after a kill.
///
/// It serves dg_graph_estimate(), dg_graph_estimate_counts(), dg_graph_tuples(), dg_graph_similar(),
/// dg_collection_predict(), and the counts and substructures of a graph or a collection, whose `_wide`
/// forms write any count as text. Streams and batches refuse it, and other calls do not read it.
/// `errors_path` may be NULL; otherwise an estimate's standard errors go there, and other tables are refused.
/// The default, two NULLs, is no file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dg_options_set_output(
    options: Option<&mut dg_options>,
    path: *const c_char,
    errors_path: *const c_char,
    error: Option<&mut MaybeUninit<Option<Box<dg_error>>>>,
) -> dg_status {
    guard(error, || {
        let options = required(options, "options")?;
        // SAFETY: the header's contract.
        let output = unsafe { pointers::path(path, "path") };
        // SAFETY: the header's contract.
        let errors_output = unsafe { pointers::path(errors_path, "errors_path") }.ok();
        // Standard errors have a file only beside the table's own.
        let output = if errors_output.is_some() { Some(output?) } else { output.ok() };
        options.output = output.map(Into::into);
        options.errors_output = errors_output.map(Into::into);
        Ok(())
    })
}
