//! Exported models against the trainer's own evaluation. `make test` provides ONNX Runtime.

use std::sync::Arc;

use candle_core::Tensor;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::estimate::trees::features::FEATURES;
use crate::estimate::vicinity::layout;
use crate::graph::{Graph, generate};
use crate::graphlets::GRAPHLETS;
use crate::model::{BUILT_IN, Device, Engine, Model, OrbitPrediction, propagate};
use crate::testing::{graph_of, threads};
use crate::training::batch::BatchInputs;
use crate::training::forward::evaluate;

const PAPER: LgfDesign = LgfDesign {
    recipe: Recipe::Tuples,
    width: 24,
    layers: 3,
    dropout: 0.5,
    gru: true,
    multitask: true,
};

fn file_of(start: &StartingPoint) -> Vec<u8> {
    let description = ModelDescription {
        recipe: start.design.recipe.name(),
        trained_on: start.trained_on.as_deref().unwrap_or("nothing"),
        recipe_metadata: Vec::new(),
    };
    model_file(&start.design.network(), &start.weights, description)
}

fn by_the_trainer(start: &StartingPoint, graph: &Arc<Graph>, features: &[f32]) -> Vec<f32> {
    let shape = (graph.nodes(), features.len() / graph.nodes());
    let features = Tensor::from_slice(features, shape, &candle_core::Device::Cpu).unwrap();
    let inputs = BatchInputs::Nodes { features, graph: Some(graph.clone()) };
    evaluate(&start.design.network(), &start.weights, &inputs).unwrap()
}

#[test]
fn the_runtime_matches_the_trainer_at_any_block_size_and_thread_count() {
    let designs = [
        (PAPER, GRAPHLETS),
        (LgfDesign { gru: false, ..PAPER }, GRAPHLETS),
        (LgfDesign { multitask: false, ..PAPER }, GRAPHLETS),
        (LgfDesign { recipe: Recipe::Constant, ..PAPER }, 1),
        (LgfDesign { recipe: Recipe::Trees, layers: 2, ..PAPER }, FEATURES),
    ];
    let graph = Arc::new(graph_of(600, generate::rmat(9, 2000, 1)));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (design, width) in designs {
        let mut start = StartingPoint::random(design, 1);
        // So that no bias, mean or variance keeps a value that would hide a wrong fold.
        for weight in start.weights.values_mut().flatten() {
            *weight += rng.random_range(-0.1..0.1f32);
        }
        let features: Vec<f32> = (0..graph.nodes() * width).map(|_| rng.random()).collect();
        let copy_features = |node: u32, row: &mut [f32]| {
            row.copy_from_slice(&features[node as usize * width..][..width]);
            Ok(())
        };

        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, file_of(&start)).unwrap();
        let (model, _) = Model::load(&Job::new(&threads(1)), file.path()).unwrap();
        let mut results = Vec::new();
        for (thread_count, block_rows) in [(1, 256), (2, 1), (3, 37), (2, 4096)] {
            let context = threads(thread_count);
            let mut engine = Engine::new(&context, &model, Device::Cpu, graph.nodes()).unwrap();
            engine.block_rows = block_rows;
            let rows = propagate(&Job::new(&context), &graph, &engine, 0, copy_features).unwrap();
            results.push(rows.into_flattened());
        }

        let expected = by_the_trainer(&start, &graph, &features);
        for (runtime, trainer) in results[0].iter().zip(&expected) {
            assert!((runtime - trainer).abs() < 1e-4, "{design:?}");
        }
        assert!(results.iter().all(|result| *result == results[0]), "{design:?}");
    }
}

#[test]
fn the_runtime_matches_the_trainer_on_orbits() {
    const ROWS: usize = 37;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let features: Vec<f32> = (0..ROWS * layout::FEATURES).map(|_| rng.random()).collect();
    let engine = Engine::new(&threads(1), &BUILT_IN, Device::Cpu, ROWS).unwrap();
    let mut block = engine.block(&engine.stages[0]).unwrap();
    block.features_mut()[..features.len()].copy_from_slice(&features);
    let mut found: Vec<f32> = Vec::new();
    let keep = |_, row: OrbitPrediction| found.extend(row.log_counts.iter().chain(row.log_spreads));
    engine.predict_orbits(&block, ROWS, keep).unwrap();

    let start = StartingPoint::stored(BUILT_IN.bytes(), 0.0).unwrap();
    let expected = by_the_trainer(&start, &Arc::new(graph_of(ROWS, Vec::new())), &features);
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-2));
}

#[test]
fn the_built_in_model_has_the_weights_of_its_design() {
    let start = StartingPoint::stored(BUILT_IN.bytes(), 0.0).unwrap();
    assert!(file_of(&start) == BUILT_IN.bytes());
    assert!(BUILT_IN.bytes().len() < 2_000_000);
}

#[test]
fn different_trainings_have_different_fingerprints() {
    let path = graph_of(5, vec![[0, 1], [1, 2], [2, 3], [3, 4]]);
    let path_and_lone_node = graph_of(6, vec![[0, 1], [1, 2], [2, 3], [3, 4]]);
    let usual = || LgfTraining {
        start: StartingPoint::random(PAPER, 1),
        corpus: Corpus {
            training: vec![&path],
            validation: Vec::new(),
            has_families: false,
            description: "".into(),
        },
        steps: 10,
        rate: 0.01,
        seed: 1,
    };
    let on = |training, validation| LgfTraining {
        corpus: Corpus { training, validation, has_families: false, description: "".into() },
        ..usual()
    };
    let without_dropout = StartingPoint::random(LgfDesign { dropout: 0.0, ..PAPER }, 1);
    let trainings = [
        usual(),
        LgfTraining { steps: 11, ..usual() },
        LgfTraining { rate: 0.02, ..usual() },
        LgfTraining { seed: 2, ..usual() },
        LgfTraining { start: StartingPoint::random(PAPER, 2), ..usual() },
        LgfTraining { start: without_dropout, ..usual() },
        on(vec![&path_and_lone_node], vec![]),
        on(vec![&path, &path], vec![]),
        on(vec![&path], vec![&path]),
    ];
    let fingerprints: std::collections::HashSet<u64> =
        trainings.iter().map(LgfTraining::fingerprint).collect();
    assert_eq!(fingerprints.len(), trainings.len());
    assert!(fingerprints.contains(&usual().fingerprint()));
}
