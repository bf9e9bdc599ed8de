//! The two forms of a Graph Substructure Network. Identifiers enter the first layer only.

use crate::substructure::gsn::encoding::{ByInput, Input, Vocabulary};
use crate::substructure::gsn::links::Link;
use crate::substructure::gsn::stages::RESULT;
use crate::train::network::{Arithmetic, Network, Op, Start, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A perceptron of the sum over a vertex and its neighbours, and a readout after every layer.
    Sum,
    /// A perceptron for each message too, and one on the last layer.
    General,
}

#[derive(Clone, Copy, Debug)]
pub struct Design {
    pub form: Form,
    pub layers: usize,
    pub width: usize,
    /// On each readout, or on the head's hidden layer.
    pub dropout: f32,
    /// Of a graph's vertices. Otherwise their sum.
    pub takes_mean: bool,
}

/// What a vertex starts with.
const OWN: [Input; 3] = [Input::Constant, Input::VertexLabels, Input::Degrees];

pub struct Builder<'a> {
    pub network: Network,
    pub design: Design,
    /// Empty for the inputs that are not used.
    pub vocabularies: &'a ByInput<Vocabulary>,
    pub start: Start,
}

impl Builder<'_> {
    pub fn build(mut self, outputs: usize) -> Network {
        let pool = if self.design.takes_mean { Link::Mean } else { Link::Sum };
        let result = match self.design.form {
            Form::Sum => self.sum_form(pool, outputs),
            Form::General => {
                let last = self.general_layers();
                self.network.begin_stage("readout".into());
                let pooled = self.carry(pool, last);
                let hidden = self.hidden("head.hidden", pooled);
                let hidden = self.drop_out(hidden);
                self.network.dense("head.result", hidden, outputs, self.start)
            }
        };
        self.network.outputs.push((RESULT.into(), result));
        self.network
    }

    fn sum_form(&mut self, pool: Link, outputs: usize) -> Value {
        self.network.begin_stage("input".into());
        let first = self.embed("readout0", &OWN, outputs).expect("a vertex has an input");
        let states = self.sum_layers();
        self.network.begin_stage("readout".into());
        let first = self.carry(pool, first);
        let mut result = self.drop_out(first);
        for (layer, state) in (1..).zip(states) {
            let pooled = self.carry(pool, state);
            let term = self.network.dense(&format!("readout{layer}"), pooled, outputs, self.start);
            let term = self.drop_out(term);
            result = self.add(result, Some(term));
        }
        result
    }

    /// Each layer's states. The first layer's linear map comes before its sum, as a table of tokens.
    /// The slot that marks a vertex's own row adds a constant, which normalising takes away.
    pub fn sum_layers(&mut self) -> Vec<Value> {
        let (width, mut states) = (self.design.width, Vec::new());
        let own = self.embed("layer1", &OWN, width).expect("a vertex has an input");
        let counts = self.embed("layer1", &[Input::VertexCounts], width);
        let own = self.add(own, counts);
        let on_edges = [Input::EdgeLabels, Input::EdgeCounts];
        if on_edges.iter().any(|&input| !self.vocabularies[input as usize].0.is_empty()) {
            self.network.begin_stage("arcs".into());
        }
        let arcs = self.embed("layer1", &on_edges, width);
        for layer in 1..=self.design.layers {
            let name = format!("layer{layer}");
            self.network.begin_stage(name.clone());
            let around = self.carry(Link::Around, states.last().copied().unwrap_or(own));
            let inner = if layer == 1 {
                let arcs = arcs.map(|arcs| self.carry(Link::Incoming, arcs));
                let sum = self.add(around, arcs);
                self.normalise(&format!("{name}.inner"), sum)
            } else {
                self.hidden(&format!("{name}.inner"), around)
            };
            states.push(self.hidden(&format!("{name}.outer"), inner));
        }
        states
    }

    /// The last layer's states. A message's first linear map is taken at its two ends, and its second
    /// is merged into the linear map that follows the sum, so no product is taken for an arc.
    fn general_layers(&mut self) -> Value {
        let width = self.design.width;
        self.network.begin_stage("input".into());
        let mut state = self.embed("input", &OWN, width).expect("a vertex has an input");
        for layer in 1..=self.design.layers {
            let name = format!("layer{layer}");
            let identifiers = |input| if layer == 1 { vec![input] } else { Vec::new() };
            let ends = [Link::Sender, Link::Receiver].map(|link| {
                let name = format!("{name}.{}", link.name());
                let product = self.product(&name, state);
                let counts = self.embed(&name, &identifiers(Input::VertexCounts), width);
                (link, self.add(product, counts))
            });
            let own = self.product(&format!("{name}.own"), state);
            self.network.begin_stage(format!("messages{layer}"));
            let [sender, receiver] = ends.map(|(link, end)| self.carry(link, end));
            let on_edge = [identifiers(Input::EdgeCounts), vec![Input::EdgeLabels]].concat();
            let (ends, edge) =
                (self.add(sender, Some(receiver)), self.embed(&name, &on_edge, width));
            let message = self.add(ends, edge);
            let message = self.normalise(&format!("{name}.message"), message);
            self.network.begin_stage(name.clone());
            let (own, incoming) = (self.carry(Link::Own, own), self.carry(Link::Incoming, message));
            let incoming = self.product(&format!("{name}.incoming"), incoming);
            let inner = self.add(own, Some(incoming));
            let inner = self.normalise(&format!("{name}.inner"), inner);
            state = self.hidden(&format!("{name}.outer"), inner);
        }
        state
    }

    /// A linear map of those of `inputs` that are used, if any is.
    fn embed(&mut self, layer: &str, inputs: &[Input], width: usize) -> Option<Value> {
        inputs.iter().fold(None, |sum, &input| {
            let Vocabulary(known) = &self.vocabularies[input as usize];
            if known.is_empty() {
                return sum;
            }
            let (columns, tokens) = (known.len(), 1 + known.iter().map(Vec::len).sum::<usize>());
            let (name, start) = (format!("{layer}.{}", input.name()), self.start);
            let term = self.network.push(Op::Embed { input, columns, tokens, name, start }, width);
            Some(self.add(term, sum))
        })
    }

    fn add(&mut self, value: Value, term: Option<Value>) -> Value {
        term.map_or(value, |term| self.network.combine(Arithmetic::Add, value, term))
    }

    fn carry(&mut self, link: Link, value: Value) -> Value {
        self.network.push(Op::Carry(link, value), self.network.width(value))
    }

    fn product(&mut self, name: &str, input: Value) -> Value {
        self.network
            .push(Op::Product { input, name: name.into(), start: self.start }, self.design.width)
    }

    fn normalise(&mut self, name: &str, input: Value) -> Value {
        self.network.push(Op::Normalise { input, name: name.into() }, self.design.width)
    }

    fn hidden(&mut self, name: &str, input: Value) -> Value {
        let op = Op::Dense { input, name: name.into(), start: self.start, normalised: true };
        self.network.push(op, self.design.width)
    }

    fn drop_out(&mut self, value: Value) -> Value {
        if self.design.dropout == 0.0 {
            return value;
        }
        self.network.push(Op::Dropout(value, self.design.dropout), self.network.width(value))
    }
}
