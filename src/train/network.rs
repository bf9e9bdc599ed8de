//! A network as plain data. The trainer evaluates it and the exporter writes it, so they cannot differ.

use std::ops::Range;

use crate::substructure::gsn::encoding::Input;
use crate::substructure::gsn::links::Link;

/// An operation's result: a matrix with one row for each node, arc or graph.
pub type Value = usize;

#[derive(Clone, Copy)]
pub enum Function {
    Relu,
    Sigmoid,
    Tanh,
    Softmax,
    /// Each row over its sum.
    Shares,
}

#[derive(Clone, Copy)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
}

#[derive(Clone, Copy)]
pub enum Start {
    Random,
    /// Random, but within 1/√inputs.
    Small,
    /// Zero weights, and this bias.
    Constant(f32),
}

pub enum Op {
    Features,
    /// What the stage before passed on, at the node itself and averaged over its neighbours.
    State(Value),
    Mean(Value),
    /// `normalised` adds batch normalisation and a ReLU.
    Dense {
        input: Value,
        name: String,
        start: Start,
        normalised: bool,
    },
    /// A dense layer without a bias, and the same over an input's one-hot vectors.
    Product {
        input: Value,
        name: String,
        start: Start,
    },
    Embed {
        input: Input,
        columns: usize,
        tokens: usize,
        name: String,
        start: Start,
    },
    /// Batch normalisation and a ReLU.
    Normalise {
        input: Value,
        name: String,
    },
    /// From an earlier stage.
    Carry(Link, Value),
    Apply(Function, Value),
    /// The second operand may be one column wide.
    Combine(Arithmetic, Value, Value),
    Join(Value, Value),
    Columns(Value, Range<usize>),
    /// Acts in training only.
    Dropout(Value, f32),
}

pub struct Node {
    pub op: Op,
    pub width: usize,
    pub stage: usize,
}

#[derive(Default)]
pub struct Network {
    pub nodes: Vec<Node>,
    pub stages: Vec<String>,
    /// With their names. Side by side, they are the result.
    pub outputs: Vec<(String, Value)>,
}

impl Network {
    pub fn begin_stage(&mut self, name: String) {
        self.stages.push(name);
    }

    pub fn push(&mut self, op: Op, width: usize) -> Value {
        self.nodes.push(Node { op, width, stage: self.stages.len() - 1 });
        self.nodes.len() - 1
    }

    pub fn width(&self, value: Value) -> usize {
        self.nodes[value].width
    }

    pub fn dense(&mut self, name: &str, input: Value, width: usize, start: Start) -> Value {
        self.push(Op::Dense { input, name: name.into(), start, normalised: false }, width)
    }

    /// A dense layer and a ReLU.
    pub fn hidden(&mut self, name: &str, input: Value, width: usize, normalised: bool) -> Value {
        let dense = self
            .push(Op::Dense { input, name: name.into(), start: Start::Random, normalised }, width);
        if normalised { dense } else { self.apply(Function::Relu, dense) }
    }

    pub fn apply(&mut self, function: Function, input: Value) -> Value {
        self.push(Op::Apply(function, input), self.width(input))
    }

    pub fn combine(&mut self, arithmetic: Arithmetic, left: Value, right: Value) -> Value {
        self.push(Op::Combine(arithmetic, left, right), self.width(left))
    }

    pub fn join(&mut self, left: Value, right: Value) -> Value {
        self.push(Op::Join(left, right), self.width(left) + self.width(right))
    }

    pub fn columns(&mut self, input: Value, columns: Range<usize>) -> Value {
        self.push(Op::Columns(input, columns.clone()), columns.len())
    }

    /// `from`, moved the share `gate` of the way to `to`.
    pub fn blend(&mut self, from: Value, to: Value, gate: Value) -> Value {
        let difference = self.combine(Arithmetic::Subtract, to, from);
        let step = self.combine(Arithmetic::Multiply, difference, gate);
        self.combine(Arithmetic::Add, from, step)
    }

    pub fn gru(&mut self, name: &str, state: Value, message: Value) -> Value {
        let (width, both) = (self.width(state), self.join(message, state));
        let [update, reset] = ["update", "reset"].map(|gate| {
            let dense = self.dense(&format!("{name}.{gate}"), both, width, Start::Random);
            self.apply(Function::Sigmoid, dense)
        });
        let kept = self.combine(Arithmetic::Multiply, state, reset);
        let both = self.join(message, kept);
        let candidate = self.dense(&format!("{name}.candidate"), both, width, Start::Random);
        let candidate = self.apply(Function::Tanh, candidate);
        self.blend(state, candidate, update)
    }
}
