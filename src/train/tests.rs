//! ONNX Runtime against the trainer's own evaluation. `make test` provides the runtime.

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::batch::Batch;
use super::forward::{Pass, initial_weights};
use super::lgf::{export, starting_point};
use super::*;
use crate::estimate::features::FEATURES;
use crate::graph::generate;
use crate::graphlets::GRAPHLETS;
use crate::job::Job;
use crate::model::{BUILT_IN, Recipe};
use crate::model::{Device, Engine, Model, propagate};
use crate::testing::{graph_of, threads};

const PAPER: Design = Design {
    recipe: Recipe::Tuples,
    width: 24,
    layers: 3,
    dropout: 0.5,
    gru: true,
    separate: false,
};

#[test]
fn the_runtime_matches_the_trainer_at_any_block_size_and_thread_count() {
    let designs = [
        (PAPER, GRAPHLETS),
        (Design { gru: false, ..PAPER }, GRAPHLETS),
        (Design { separate: true, ..PAPER }, GRAPHLETS),
        (Design { recipe: Recipe::Constant, ..PAPER }, 1),
        (Design { recipe: Recipe::Trees, layers: 2, ..PAPER }, FEATURES),
    ];
    let graph = std::sync::Arc::new(graph_of(600, generate::rmat(9, 2000, 1)));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (design, width) in designs {
        let network = design.network();
        let mut weights = initial_weights(&network, 1);
        // So that no bias, mean or variance keeps a value that would hide a wrong fold.
        weights.values_mut().flatten().for_each(|weight| *weight += rng.random_range(-0.1..0.1f32));
        let features: Vec<f32> = (0..graph.nodes() * width).map(|_| rng.random()).collect();
        let batch = Batch::of_frequencies(
            features.clone(),
            Some(graph.clone()),
            &vec![([0.0; GRAPHLETS], [0.0; 3]); graph.nodes()],
        )
        .unwrap();
        let own = Pass::evaluating(&weights).values(&network, &batch.inputs).unwrap();

        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, export(&network, &weights, design.recipe, "noise".into())).unwrap();
        let (model, _) = Model::load(&threads(1), file.path()).unwrap();
        let results = [(1, 256), (2, 1), (3, 37), (2, 4096)].map(|(workers, block_rows)| {
            let context = threads(workers);
            let mut engine = Engine::new(&context, &model, Device::Cpu).unwrap();
            engine.block_rows = block_rows;
            let copy = |node: u32, row: &mut [f32]| {
                row.copy_from_slice(&features[node as usize * width..][..width]);
                Ok(())
            };
            propagate(&Job::new(&context), &graph, &engine, 0, copy).unwrap().into_flattened()
        });
        assert!(
            results[0].iter().zip(&own).all(|(runtime, own)| (runtime - own).abs() < 1e-4),
            "{design:?}"
        );
        assert!(results.iter().all(|result| *result == results[0]), "{design:?}");
    }
}

#[test]
fn the_built_in_model_has_the_weights_of_its_design() {
    let design = Design { recipe: Recipe::Trees, dropout: 0.0, ..PAPER };
    let (design, weights, trained_on) = starting_point(design, Path::new("default")).unwrap();
    let trained_on = trained_on.trim_end_matches("; then ").into();
    assert!(export(&design.network(), &weights, Recipe::Trees, trained_on) == BUILT_IN.bytes());
    assert!(BUILT_IN.bytes().len() < 2_000_000);
}
