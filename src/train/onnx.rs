//! Writing a network as an ONNX file, and reading its weights back.
//! The messages hold the few fields of ONNX's schema that we use, under their numbers there.

use prost::Message;

use super::forward::Weights;
use super::network::{Arithmetic, Function, Network, Op, Value};
use super::normalise::Moments;

const IR_VERSION: i64 = 8;
const OPSET: i64 = 17;
const FLOAT: i32 = 1;
const INT64: i32 = 7;
const INT_ATTRIBUTE: i32 = 2;

#[derive(Clone, PartialEq, Message)]
struct Model {
    #[prost(int64, tag = 1)]
    ir_version: i64,
    #[prost(string, tag = 2)]
    producer: String,
    #[prost(message, required, tag = 7)]
    graph: Graph,
    #[prost(message, repeated, tag = 8)]
    opsets: Vec<Opset>,
    #[prost(message, repeated, tag = 14)]
    metadata: Vec<Entry>,
}

#[derive(Clone, PartialEq, Message)]
struct Opset {
    #[prost(int64, tag = 2)]
    version: i64,
}

#[derive(Clone, PartialEq, Message)]
struct Entry {
    #[prost(string, tag = 1)]
    key: String,
    #[prost(string, tag = 2)]
    value: String,
}

#[derive(Clone, PartialEq, Message)]
struct Graph {
    #[prost(message, repeated, tag = 1)]
    nodes: Vec<Node>,
    #[prost(string, tag = 2)]
    name: String,
    #[prost(message, repeated, tag = 5)]
    constants: Vec<Constant>,
    #[prost(message, repeated, tag = 11)]
    inputs: Vec<Port>,
    #[prost(message, repeated, tag = 12)]
    outputs: Vec<Port>,
}

#[derive(Clone, PartialEq, Message)]
struct Node {
    #[prost(string, repeated, tag = 1)]
    inputs: Vec<String>,
    #[prost(string, tag = 2)]
    output: String,
    #[prost(string, tag = 4)]
    operator: String,
    #[prost(message, optional, tag = 5)]
    attribute: Option<Attribute>,
}

#[derive(Clone, PartialEq, Message)]
struct Attribute {
    #[prost(string, tag = 1)]
    name: String,
    #[prost(int64, required, tag = 3)]
    value: i64,
    #[prost(int32, tag = 20)]
    kind: i32,
}

#[derive(Clone, PartialEq, Message)]
struct Constant {
    #[prost(int64, repeated, tag = 1)]
    shape: Vec<i64>,
    #[prost(int32, tag = 2)]
    element: i32,
    #[prost(float, repeated, tag = 4)]
    floats: Vec<f32>,
    #[prost(int64, repeated, tag = 7)]
    integers: Vec<i64>,
    #[prost(string, tag = 8)]
    name: String,
}

#[derive(Clone, PartialEq, Message)]
struct Port {
    #[prost(string, tag = 1)]
    name: String,
    #[prost(message, required, tag = 2)]
    kind: Type,
}

#[derive(Clone, PartialEq, Message)]
struct Type {
    #[prost(message, required, tag = 1)]
    tensor: TensorType,
}

#[derive(Clone, PartialEq, Message)]
struct TensorType {
    #[prost(int32, tag = 1)]
    element: i32,
    #[prost(message, required, tag = 2)]
    shape: Shape,
}

#[derive(Clone, PartialEq, Message)]
struct Shape {
    #[prost(message, repeated, tag = 1)]
    dimensions: Vec<Dimension>,
}

#[derive(Clone, PartialEq, Message)]
struct Dimension {
    #[prost(int64, tag = 1)]
    size: i64,
    #[prost(string, tag = 2)]
    name: String,
}

impl Graph {
    fn node(&mut self, operator: &str, inputs: &[&String], output: String) -> String {
        let attribute = match operator {
            "Concat" => Some(("axis", 1)),
            "ReduceSum" => Some(("keepdims", 0)),
            _ => None,
        };
        let attribute = attribute.map(|(name, value)| Attribute {
            name: name.into(),
            value,
            kind: INT_ATTRIBUTE,
        });
        let inputs = inputs.iter().map(|&input| input.clone()).collect();
        self.nodes.push(Node {
            inputs,
            output: output.clone(),
            operator: operator.into(),
            attribute,
        });
        output
    }

    fn floats(&mut self, name: String, shape: &[usize], floats: Vec<f32>) -> String {
        let shape = shape.iter().map(|&size| size as i64).collect();
        self.constants.push(Constant {
            shape,
            element: FLOAT,
            floats,
            integers: Vec::new(),
            name: name.clone(),
        });
        name
    }

    fn matrix(&mut self, weights: &Weights, layer: &str, width: usize) -> String {
        let name = format!("{layer}.weight");
        self.floats(name.clone(), &[weights[&name].len() / width, width], weights[&name].clone())
    }

    fn integer(&mut self, value: usize) -> String {
        let name = format!("integer{value}");
        if !self.constants.iter().any(|constant| constant.name == name) {
            self.constants.push(Constant {
                shape: vec![1],
                element: INT64,
                floats: Vec::new(),
                integers: vec![value as i64],
                name: name.clone(),
            });
        }
        name
    }
}

/// A matrix of the stage's rows, named `stage.part`.
fn port(network: &Network, value: Value, part: &str) -> Port {
    let (element, width) = match network.nodes[value].op {
        Op::Embed { columns, .. } if part.starts_with("tokens.") => (INT64, columns),
        _ => (FLOAT, network.width(value)),
    };
    let stage = &network.stages[network.nodes[value].stage];
    let rows = Dimension { size: 0, name: format!("{stage}_rows") };
    let shape =
        Shape { dimensions: vec![rows, Dimension { size: width as i64, name: String::new() }] };
    Port { name: format!("{stage}.{part}"), kind: Type { tensor: TensorType { element, shape } } }
}

/// The factors and shifts that a trained batch normalisation comes to.
fn normalisation(weights: &Weights, layer: &str) -> [Vec<f32>; 2] {
    let part = |part: &str| weights[&format!("{layer}.{part}")].clone();
    Moments { mean: part("mean"), variance: part("variance") }.affine(&part("scale"), &part("bias"))
}

/// A dense layer's weights and bias, with its batch normalisation folded in.
fn folded(weights: &Weights, layer: &str, normalised: bool) -> [Vec<f32>; 2] {
    let [mut matrix, bias] =
        ["weight", "bias"].map(|part| weights[&format!("{layer}.{part}")].clone());
    if !normalised {
        return [matrix, bias];
    }
    let [factors, shifts] = normalisation(weights, layer);
    matrix.iter_mut().zip(factors.iter().cycle()).for_each(|(weight, factor)| *weight *= factor);
    [matrix, shifts]
}

pub fn write(network: &Network, weights: &Weights, metadata: &[(String, String)]) -> Vec<u8> {
    let (mut graph, mut names) =
        (Graph { name: "deepgraphlet".into(), ..Graph::default() }, Vec::<String>::new());
    let mut outputs = network.outputs.clone();
    for (value, node) in network.nodes.iter().enumerate() {
        let result = format!("value{value}");
        let mut input = |part: &str| {
            let port = port(network, value, part);
            if !graph.inputs.contains(&port) {
                graph.inputs.push(port.clone());
            }
            port.name
        };
        names.push(match &node.op {
            Op::Features => input("features"),
            Op::State(passed) => {
                outputs.push(("next".into(), *passed));
                input("state")
            }
            Op::Mean(_) => input("mean"),
            Op::Dense { input, name, normalised, .. } => {
                let [matrix, bias] = folded(weights, name, *normalised);
                let matrix = graph.floats(
                    format!("{name}.weight"),
                    &[network.width(*input), node.width],
                    matrix,
                );
                let bias = graph.floats(format!("{name}.bias"), &[node.width], bias);
                let sum = graph.node("Gemm", &[&names[*input], &matrix, &bias], result);
                if *normalised { graph.node("Relu", &[&sum], format!("{sum}_relu")) } else { sum }
            }
            Op::Product { input, name, .. } => {
                let matrix = graph.matrix(weights, name, node.width);
                graph.node("MatMul", &[&names[*input], &matrix], result)
            }
            Op::Embed { input: source, name, .. } => {
                let tokens = input(&format!("tokens.{}", source.name()));
                let (matrix, axis) = (graph.matrix(weights, name, node.width), graph.integer(1));
                let rows = graph.node("Gather", &[&matrix, &tokens], format!("{result}_rows"));
                graph.node("ReduceSum", &[&rows, &axis], result)
            }
            Op::Normalise { input, name } => {
                let [factors, shifts] = normalisation(weights, name);
                let factors = graph.floats(format!("{name}.scale"), &[node.width], factors);
                let shifts = graph.floats(format!("{name}.bias"), &[node.width], shifts);
                let scaled =
                    graph.node("Mul", &[&names[*input], &factors], format!("{result}_scaled"));
                let shifted = graph.node("Add", &[&scaled, &shifts], format!("{result}_shifted"));
                graph.node("Relu", &[&shifted], result)
            }
            Op::Carry(link, from) => {
                let output = (format!("value{from}"), *from);
                let name = input(&format!("{}.{}", link.name(), output.0));
                if !outputs.contains(&output) {
                    outputs.push(output);
                }
                name
            }
            Op::Apply(Function::Relu, input) => graph.node("Relu", &[&names[*input]], result),
            Op::Apply(Function::Sigmoid, input) => graph.node("Sigmoid", &[&names[*input]], result),
            Op::Apply(Function::Tanh, input) => graph.node("Tanh", &[&names[*input]], result),
            Op::Apply(Function::Softmax, input) => graph.node("Softmax", &[&names[*input]], result),
            Op::Apply(Function::Shares, input) => {
                // A product with ones sums every row alike, whatever the size of the block.
                let ones = graph.floats(
                    format!("{result}_ones"),
                    &[node.width; 2],
                    vec![1.0; node.width * node.width],
                );
                let sum = graph.node("MatMul", &[&names[*input], &ones], format!("{result}_sum"));
                graph.node("Div", &[&names[*input], &sum], result)
            }
            Op::Combine(arithmetic, left, right) => {
                let operator = match arithmetic {
                    Arithmetic::Add => "Add",
                    Arithmetic::Subtract => "Sub",
                    Arithmetic::Multiply => "Mul",
                };
                graph.node(operator, &[&names[*left], &names[*right]], result)
            }
            Op::Join(left, right) => graph.node("Concat", &[&names[*left], &names[*right]], result),
            Op::Columns(input, columns) => {
                let [start, end, axis] =
                    [columns.start, columns.end, 1].map(|value| graph.integer(value));
                graph.node("Slice", &[&names[*input], &start, &end, &axis], result)
            }
            Op::Dropout(input, _) => names[*input].clone(),
        });
    }
    for (part, value) in outputs {
        let port = port(network, value, &part);
        graph.node("Identity", &[&names[value]], port.name.clone());
        graph.outputs.push(port);
    }
    let metadata = metadata
        .iter()
        .map(|(key, value)| Entry { key: key.clone(), value: value.clone() })
        .collect();
    let opsets = vec![Opset { version: OPSET }];
    Model { ir_version: IR_VERSION, producer: "deepgraphlet-train".into(), graph, opsets, metadata }
        .encode_to_vec()
}

/// The weights and the metadata of a file that `write` wrote.
pub fn read(bytes: &[u8]) -> Result<(Weights, Vec<(String, String)>), prost::DecodeError> {
    let model = Model::decode(bytes)?;
    let weights =
        model.graph.constants.into_iter().map(|constant| (constant.name, constant.floats));
    Ok((
        weights.collect(),
        model.metadata.into_iter().map(|entry| (entry.key, entry.value)).collect(),
    ))
}
