//! A model of graphlet frequencies: its stages, and one stage on one block.

use ndarray::{Array2, ArrayView2, s};
use ort::session::{Session, SessionInputValue};
use ort::value::{Outlet, TensorRef};

use super::{Device, MAX_WIDTH, Model, ROW_MULTIPLE, Recipe, Sessions, WIRED_RECIPES, key};
use crate::context::Context;
use crate::error::Result;
use crate::graphlets::{self, GRAPHLETS, ORDERS};
use crate::memory;

/// One named stage, with the widths of the inputs and outputs that it has: 0 where it has none.
#[derive(Clone)]
pub struct Stage {
    name: String,
    pub features: usize,
    pub state: usize,
    pub next: usize,
    orders: Vec<usize>,
}

pub struct Engine<'a> {
    sessions: Sessions<'a>,
    pub recipe: Recipe,
    pub stages: Vec<Stage>,
    pub block_rows: usize,
}

/// A block's inputs, which the caller fills.
pub struct Block {
    pub features: Array2<f32>,
    pub state: Array2<f32>,
    pub mean: Array2<f32>,
}

impl<'a> Engine<'a> {
    pub fn new(context: &Context, model: &'a Model, device: Device) -> Result<Self> {
        Engine::on(Sessions::new(context, model, device)?)
    }

    pub(super) fn on(sessions: Sessions<'a>) -> Result<Self> {
        let (model, recipe) = (sessions.model, sessions.field(key::RECIPE)?);
        let recipe =
            Recipe::named(&recipe).ok_or_else(|| match WIRED_RECIPES.contains(&&*recipe) {
                true => {
                    model.fault(format_args!("its recipe `{recipe}` gives no graphlet frequencies"))
                }
                false => {
                    model.fault(format_args!("this release does not know its recipe `{recipe}`"))
                }
            })?;
        let names = sessions.field(key::STAGES)?;
        let stages = sessions.with(|session| {
            let stages: Vec<Stage> =
                names.split(',').map(|name| Stage::of(session, name)).collect();
            check_stages(session, &stages).map(|()| stages).map_err(|cause| model.fault(cause))
        })?;
        Ok(Engine { block_rows: sessions.device.block_rows(), sessions, recipe, stages })
    }

    /// Fails unless every stage that takes features takes `width` of them.
    pub fn check_features(&self, width: usize) -> Result<()> {
        let is_local = self.recipe != Recipe::Trees || self.stages.len() == 1;
        if is_local && self.stages.iter().all(|stage| [0, width].contains(&stage.features)) {
            return Ok(());
        }
        Err(self
            .sessions
            .model
            .fault(format_args!("its stages do not fit the recipe `{}`", self.recipe.name())))
    }

    /// A session with its copy of the weights and its working space, and a `Block`.
    pub fn worker_memory(&self) -> u64 {
        let widest =
            self.stages.iter().map(|stage| stage.features + 2 * stage.state).max().unwrap_or(0);
        (self.sessions.bytes() + 32 * self.block_rows * widest) as u64
    }

    pub fn block(&self, stage: &Stage) -> Result<Block> {
        let rows = self.block_rows.next_multiple_of(ROW_MULTIPLE);
        let matrix = |width| matrix(rows, width);
        Ok(Block {
            features: matrix(stage.features)?,
            state: matrix(stage.state)?,
            mean: matrix(stage.state)?,
        })
    }

    /// Runs `stage` on the block's first rows, one for each of `shares`. Writes the orders that the
    /// stage predicts there, and the state that it passes on in `next`.
    pub fn run(
        &self,
        stage: &Stage,
        block: &Block,
        shares: &mut [[f32; GRAPHLETS]],
        next: &mut [f32],
    ) -> Result<()> {
        self.sessions.with(|session| self.run_on(session, stage, block, shares, next))
    }

    fn run_on(
        &self,
        session: &mut Session,
        stage: &Stage,
        block: &Block,
        shares: &mut [[f32; GRAPHLETS]],
        next: &mut [f32],
    ) -> Result<()> {
        let failed = |error| self.sessions.failure(error);
        let rows = shares.len().next_multiple_of(ROW_MULTIPLE);
        let mut inputs: Vec<(String, SessionInputValue)> = Vec::new();
        for other in &self.stages {
            let parts = [
                ("features", other.features, &block.features),
                ("state", other.state, &block.state),
                ("mean", other.state, &block.mean),
            ];
            for (part, width, values) in parts.into_iter().filter(|&(_, width, _)| width > 0) {
                let view = match other.name == stage.name {
                    true => values.slice(s![..rows, ..]),
                    false => {
                        ArrayView2::from_shape((0, width), &[]).expect("no rows need no values")
                    }
                };
                inputs.push((
                    format!("{}.{part}", other.name),
                    TensorRef::from_array_view(view).map_err(failed)?.into(),
                ));
            }
        }
        memory::check_headroom(memory::HEADROOM)?;
        let outputs = session.run(inputs).map_err(failed)?;
        let output = |part: &str, width: usize| {
            let (_, values) = outputs[format!("{}.{part}", stage.name)]
                .try_extract_tensor::<f32>()
                .map_err(failed)?;
            let fits = values.len() == rows * width;
            fits.then_some(values).ok_or_else(|| {
                self.sessions.model.fault(format_args!("its output `{part}` has the wrong shape"))
            })
        };
        for &order in &stage.orders {
            let columns = graphlets::columns(order);
            let values = output(&format!("order{order}"), columns.len())?;
            if !values.iter().fold(true, |valid, share| valid & (-0.001..=1.001).contains(share)) {
                return Err(self.sessions.model.fault("it gives values that are not frequencies"));
            }
            for (row, values) in shares.iter_mut().zip(values.chunks(columns.len())) {
                row[columns.clone()].copy_from_slice(values);
            }
        }
        if stage.next > 0 {
            next.copy_from_slice(&output("next", stage.next)?[..next.len()]);
        }
        Ok(())
    }
}

pub(super) fn matrix(rows: usize, width: usize) -> Result<Array2<f32>> {
    Ok(Array2::from_shape_vec((rows, width), memory::zeroed(rows * width)?)
        .expect("sized for this shape"))
}

impl Stage {
    fn of(session: &Session, name: &str) -> Stage {
        let width = |outlets: &[Outlet], part: &str| {
            let outlet = outlets.iter().find(|outlet| outlet.name() == format!("{name}.{part}"));
            match outlet.and_then(|outlet| outlet.dtype().tensor_shape()).map(|shape| &shape[..]) {
                Some(&[_, width]) if (1..=MAX_WIDTH as i64).contains(&width) => width as usize,
                _ => 0,
            }
        };
        let predicts = |order: &usize| {
            width(session.outputs(), &format!("order{order}")) == graphlets::columns(*order).len()
        };
        Stage {
            name: name.into(),
            features: width(session.inputs(), "features"),
            state: width(session.inputs(), "state"),
            next: width(session.outputs(), "next"),
            orders: ORDERS.into_iter().filter(predicts).collect(),
        }
    }
}

fn check_stages(session: &Session, stages: &[Stage]) -> Result<(), String> {
    let mut passed_on = 0;
    for stage in stages {
        if stage.state != passed_on || stage.state + stage.features == 0 {
            return Err(format!(
                "its stage `{}` does not take what the one before passes on",
                stage.name
            ));
        }
        passed_on = stage.next;
    }
    let inputs = stages
        .iter()
        .map(|stage| usize::from(stage.features > 0) + 2 * usize::from(stage.state > 0));
    if inputs.sum::<usize>() != session.inputs().len() || passed_on != 0 {
        return Err("its inputs and outputs are not those of its stages".into());
    }
    match ORDERS.into_iter().find(|order| !stages.iter().any(|stage| stage.orders.contains(order)))
    {
        Some(order) => Err(format!("no stage of it predicts order {order}")),
        None => Ok(()),
    }
}
