//! What the API adds to the kernels: destinations, notes, and the checks of its arguments.

use std::sync::{Arc, Mutex};

use crate::*;

/// More nodes than one batch of `count` on one thread, with some triangles.
fn ring_with_chords(context: &Context) -> Graph {
    const NODES: u32 = 5000;
    let sources = Vec::from_iter((0..NODES).chain((0..NODES).step_by(3)));
    let step = |edge: usize| if edge < NODES as usize { 1 } else { 2 };
    let targets =
        Vec::from_iter(sources.iter().enumerate().map(|(edge, node)| (node + step(edge)) % NODES));
    Graph::from_edges(context, NODES as usize, &sources, &targets).unwrap()
}

fn one_thread() -> Context {
    crate::testing::threads(1)
}

/// Runs `job` into a table, a slice, a stream and a `.npy` file, and checks that all get the same.
fn assert_all_destinations_agree<T: Number + PartialEq + std::fmt::Debug>(
    job: impl Fn(Destination<T>) -> Result<Summary>,
) {
    let mut table = Table::new();
    job((&mut table).into()).unwrap();
    let columns = table.column_names().len();
    let expected = table.into_values();
    assert!(expected.iter().any(|&value| value != T::zeroed()));

    let mut longer = vec![T::zeroed(); expected.len() + 1];
    job(longer.as_mut_slice().into()).unwrap();
    assert_eq!(longer[..expected.len()], expected);
    let refusal = job((&mut longer[2..]).into()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Buffer);
    assert_eq!(refusal.needed(), Some(expected.len() as u64));

    let mut streamed = Vec::new();
    job(Destination::stream(|first_row, cells: &[T]| {
        assert_eq!(first_row * columns, streamed.len());
        streamed.extend_from_slice(cells);
        Ok(())
    }))
    .unwrap();
    assert_eq!(streamed, expected);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.npy");
    job(Output::file(&path).unwrap().into()).unwrap();
    assert!(std::fs::read(path).unwrap().ends_with(bytemuck::cast_slice(&expected)));
}

#[test]
fn every_job_gives_every_destination_the_same_table() {
    let context = one_thread();
    let graph = ring_with_chords(&context);
    let path = Graph::from_edges(&context, 3, &[0, 1], &[1, 2]).unwrap();
    let patterns = Patterns::parse(&context, &["cycles:4,paths:4"]).unwrap();
    let options = Options::new();
    let mut sampling = Options::new();
    sampling.method(Method::Sample).samples(Some(4)).unwrap();

    assert_all_destinations_agree::<u64>(|to| {
        count(&context, &graph, Counted::EdgeOrbits, &options, to)
    });
    assert_all_destinations_agree::<f64>(|to| estimate(&context, &graph, &sampling, to));
    assert_all_destinations_agree(|to| tuples(&context, &graph, &sampling, to));
    assert_all_destinations_agree(|to| {
        compare(&context, [Ok(&graph), Ok(&path)], Distance::Rgfd, &options, to)
    });
    assert_all_destinations_agree::<u64>(|to| {
        substructures(&context, &graph, &patterns, Level::Edges, &options, to)
    });
}

#[test]
fn standard_errors_may_go_elsewhere_than_their_table() {
    let context = one_thread();
    let graph = ring_with_chords(&context);
    let mut options = Options::new();
    options.exact_up_to(Some(2)).unwrap().samples(Some(4)).unwrap();
    let mut values = Table::<f32>::new();
    let mut errors = Table::new();
    let summary = estimate(
        &context,
        &graph,
        &options,
        Destination::from(&mut values).with_errors(&mut errors),
    );
    assert_eq!(summary.unwrap().plan().unwrap().method(), Method::Sample);

    let mut again = Table::new();
    let mut streamed = Vec::new();
    let stream = Destination::stream(|_, cells| {
        streamed.extend_from_slice(cells);
        Ok(())
    });
    estimate(&context, &graph, &options, Destination::from(&mut again).with_errors(stream))
        .unwrap();
    assert_eq!(again, values);
    assert_eq!(streamed, errors.into_values());
    assert!(streamed.iter().any(|&error| error > 0.0));
}

#[test]
fn a_count_past_64_bits_is_whole_in_the_wide_types() {
    // The hub of a star of n leaves is the centre of C(n, 4) stars of five nodes.
    const LEAVES: u32 = 200_000;
    const STAR_CENTRE: usize = 23;
    let expected = (0..4).map(|taken| u128::from(LEAVES - taken)).product::<u128>() / 24;
    let context = one_thread();
    let options = Options::new();
    let sources = vec![0; LEAVES as usize];
    let targets = Vec::from_iter(1..=LEAVES);
    let star = Graph::from_edges(&context, LEAVES as usize + 1, &sources, &targets).unwrap();

    let counter = Counter::new(&context, &star, Counted::Orbits, &options).unwrap();
    let mut wide = vec![0u128; counter.columns()];
    counter.fill(&context, 0, &mut wide).unwrap();
    assert_eq!(wide[STAR_CENTRE], expected);
    let refusal = counter.fill(&context, 0, &mut vec![0u64; counter.columns()]).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Overflow);

    const STAR: usize = 10;
    let batch = GraphArrays::new(&[LEAVES + 1], &[LEAVES], &sources, &targets).unwrap();
    let mut halves = [[0u64; 2]; GRAPHLETS];
    count_batch(&context, batch, Counted::Totals, &options, &mut halves[..]).unwrap();
    assert_eq!(halves[STAR], [expected as u64, (expected >> 64) as u64]);
}

#[test]
fn an_ignored_option_is_a_note_that_the_callback_gets_too() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let listener = heard.clone();
    let mut context = one_thread();
    context.on_notice(Some(Box::new(move |notice| listener.lock().unwrap().push(notice.clone()))));
    let graph = Graph::from_edges(&context, 3, &[0, 1], &[1, 2]).unwrap();
    let mut options = Options::new();
    options.induced(false).nodes(Some(&[1])).unwrap();

    let counted =
        count::<u64>(&context, &graph, Counted::Orbits, &options, &mut Table::new()).unwrap();
    let estimated = estimate::<f32>(&context, &graph, &options, &mut Table::new()).unwrap();
    let notices = [counted.notices(), estimated.notices()].concat();
    assert_eq!(
        Vec::from_iter(notices.iter().map(Notice::to_string)),
        [
            "`Options::nodes` ignored: counting does not use it",
            "`Options::induced` ignored: estimating does not use it",
        ]
    );
    assert!(
        notices.iter().all(|note| note.kind() == NoticeKind::UnusedOption && !note.is_warning())
    );
    assert_eq!(*heard.lock().unwrap(), notices);
}

#[test]
fn a_doubt_about_a_file_is_a_warning_and_what_was_dropped_is_a_note() {
    let text = b"a b 0.5\nb NA 0.1\nb a 0.2\n";
    let graph = Graph::from_bytes(&one_thread(), text, "pairs.txt", &Options::new()).unwrap();
    let kinds = Vec::from_iter(graph.notices().iter().map(Notice::kind));
    assert_eq!(kinds, [NoticeKind::Doubtful, NoticeKind::Dropped, NoticeKind::Simplified]);
    assert!(graph.notices()[0].is_warning());
    assert_eq!(graph.notices()[0].message().file(), Some("pairs.txt".as_ref()));
}

#[test]
fn explaining_runs_nothing_and_states_the_least_budget() {
    let graph = ring_with_chords(&one_thread());
    let mut options = Options::new();
    options.method(Method::Sample).explain(true);
    let mut table = Table::<f32>::new();
    let explained = estimate(&one_thread(), &graph, &options, &mut table).unwrap();
    assert_eq!(table.rows(), 0);

    options.explain(false);
    let mut within = |budget| {
        let mut context = one_thread();
        estimate(context.memory_budget(Some(budget)), &graph, &options, &mut table)
    };
    let memory = explained.forecast().unwrap().memory;
    assert_eq!(within(memory).unwrap().plan(), explained.plan());
    assert_eq!(within(memory - 1).unwrap_err().needed(), Some(memory));
}

#[test]
fn slices_that_do_not_go_together_are_refused() {
    let context = one_thread();
    let options = Options::new();
    let graph = Graph::from_edges(&context, 3, &[0, 1], &[1, 2]).unwrap();
    let counter = Counter::new(&context, &graph, Counted::Graphlets, &options).unwrap();
    let mut table = Table::<u64>::new();
    let mut errors = Table::new();
    let refusals = [
        Graph::from_edges(&context, 3, &[0, 1], &[1]).map(drop),
        Graph::from_ids(&context, &[0], &[1, 2]).map(drop),
        Graph::from_csr(&context, &[0u64; 0], &[0u32; 0]).map(drop),
        GraphArrays::new(&[2, 2], &[1], &[0], &[1]).map(drop),
        GraphArrays::new(&[2], &[1], &[0], &[]).map(drop),
        counter.fill(&context, 0, &mut [0u64; GRAPHLETS + 1]),
        counter.fill(&context, 3, &mut [0u64; GRAPHLETS]),
        score(&[0.0; GRAPHLETS], &[]).map(drop),
        count(
            &context,
            &graph,
            Counted::Totals,
            &options,
            Destination::from(&mut table).with_errors(&mut errors),
        )
        .map(drop),
    ];
    for refusal in refusals {
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Argument);
    }
}

#[test]
fn handles_can_be_shared_between_threads() {
    fn assert_shared<T: Send + Sync>() {}
    assert_shared::<(Context, Options, Graph, Collection, Patterns, Model)>();
    assert_shared::<(Counter, Estimator, Compressed, Summary, Error)>();
}
