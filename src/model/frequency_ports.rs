//! What the ports of a model of graphlet frequencies mean, and the checks that they fit together.
//!
//! Each row is a node. A stage `S` has some of these ports:
//!
//! | port | is |
//! |---|---|
//! | `S.features` | input: the recipe's features |
//! | `S.state`, `S.mean` | inputs: what the stage before passed on, at the node and averaged over its neighbours |
//! | `S.next` | output: the state that this stage passes on |
//! | `S.order3`, `S.order4`, `S.order5` | outputs: the frequencies of that order's graphlets |
//! | `S.log_counts`, `S.log_spreads` | outputs of the recipe `vicinity-1`, in place of those: see `OrbitPrediction` |

use super::file::Model;
use super::recipe::Recipe;
use super::runner::{MAX_WIDTH, ModelPort, StageRunner};
use crate::error::Result;
use crate::graphlets::{self, NODE_ORBITS, ORDERS};

/// All but orbit 0, the degree.
pub const PREDICTED_ORBITS: usize = NODE_ORBITS - 1;

/// A model's ports, sorted into stages.
pub(super) struct FrequencyPorts {
    pub stages: Vec<FrequencyStage>,
    /// What each of the runner's inputs is given.
    pub feeds: Vec<Feed>,
}

/// One stage. A width is 0 where it has no such port.
pub struct FrequencyStage {
    /// Among the model's stages.
    pub(super) index: usize,
    pub feature_width: usize,
    /// Of the inputs `state` and `mean`.
    pub state_width: usize,
    /// Of the output `next`.
    pub next_width: usize,
    /// The index of `next` among the model's outputs.
    pub(super) next_output: Option<usize>,
    pub(super) heads: Vec<FrequencyHead>,
    pub(super) orbit_head: Option<OrbitHead>,
}

/// The indices of the two outputs that predict orbits.
#[derive(Clone, Copy)]
pub(super) struct OrbitHead {
    pub log_counts: usize,
    pub log_spreads: usize,
}

/// An output that gives the frequencies of one order.
pub(super) struct FrequencyHead {
    pub(super) order: usize,
    /// Its index among the model's outputs.
    pub(super) output: usize,
}

/// One of the inputs that a stage may have.
#[derive(Clone, Copy)]
pub(super) enum BlockPart {
    Features,
    State,
    Mean,
}

/// What one input of the model is given.
#[derive(Clone, Copy)]
pub(super) struct Feed {
    pub part: BlockPart,
    pub width: usize,
}

impl FrequencyPorts {
    /// Refuses a model whose stages do not form a chain that predicts every order.
    pub fn new(runner: &StageRunner, recipe: Recipe) -> Result<FrequencyPorts> {
        let mut stages = Vec::new();
        for index in 0..runner.stage_names.len() {
            stages.push(FrequencyStage::new(runner, index));
        }
        check_states_are_passed_on(runner, &stages)?;
        let feeds = match_inputs(runner, &stages).ok_or_else(|| runner.misfit_ports())?;
        if recipe != Recipe::Vicinity {
            check_every_order_is_predicted(runner.model(), &stages)?;
        } else if stages[0].orbit_head.is_none() {
            return Err(runner.model().fault("its first stage does not predict the orbits"));
        }
        Ok(FrequencyPorts { stages, feeds })
    }
}

impl FrequencyStage {
    fn new(runner: &StageRunner, index: usize) -> FrequencyStage {
        let name = &runner.stage_names[index];
        let input =
            |part: BlockPart| find_matrix(&runner.inputs, &format!("{name}.{}", part.name()));
        let output = |part: &str| find_matrix(&runner.outputs, &format!("{name}.{part}"));

        let mut heads = Vec::new();
        for order in ORDERS {
            if let Some(head) = output(&format!("order{order}"))
                && head.width == graphlets::columns(order).len()
            {
                heads.push(FrequencyHead { order, output: head.index });
            }
        }
        let by_orbit = |part: &str| output(part).filter(|port| port.width == PREDICTED_ORBITS);
        let orbit_head = by_orbit("log_counts").zip(by_orbit("log_spreads"));
        let orbit_head = orbit_head.map(|(counts, spreads)| OrbitHead {
            log_counts: counts.index,
            log_spreads: spreads.index,
        });
        let next = output("next");
        FrequencyStage {
            index,
            feature_width: input(BlockPart::Features).map_or(0, |port| port.width),
            state_width: input(BlockPart::State).map_or(0, |port| port.width),
            next_width: next.map_or(0, |port| port.width),
            next_output: next.map(|port| port.index),
            heads,
            orbit_head,
        }
    }

    fn width_of(&self, part: BlockPart) -> usize {
        match part {
            BlockPart::Features => self.feature_width,
            BlockPart::State | BlockPart::Mean => self.state_width,
        }
    }

    /// The columns of all its inputs together.
    pub(super) fn input_width(&self) -> usize {
        BlockPart::ALL.into_iter().map(|part| self.width_of(part)).sum()
    }

    fn predicts(&self, order: usize) -> bool {
        self.heads.iter().any(|head| head.order == order)
    }
}

impl BlockPart {
    const ALL: [BlockPart; 3] = [BlockPart::Features, BlockPart::State, BlockPart::Mean];

    /// The last word of its port's name.
    fn name(self) -> &'static str {
        match self {
            BlockPart::Features => "features",
            BlockPart::State => "state",
            BlockPart::Mean => "mean",
        }
    }
}

#[derive(Clone, Copy)]
struct FoundMatrix {
    /// Among the ports that were searched.
    index: usize,
    width: usize,
}

/// The port of this name, if it is a matrix of a width that we accept.
fn find_matrix(ports: &[ModelPort], name: &str) -> Option<FoundMatrix> {
    let index = ports.iter().position(|port| port.name == name)?;
    let width = ports[index].width.filter(|&width| width <= MAX_WIDTH)?;
    Some(FoundMatrix { index, width })
}

/// Each stage must take some input, and exactly the state that the one before passes on. The last
/// must pass on none.
fn check_states_are_passed_on(runner: &StageRunner, stages: &[FrequencyStage]) -> Result<()> {
    let mut passed_on = 0;
    for (stage, name) in stages.iter().zip(&runner.stage_names) {
        if stage.state_width != passed_on || stage.input_width() == 0 {
            let cause = format!("its stage `{name}` does not take what the one before passes on");
            return Err(runner.model().fault(cause));
        }
        passed_on = stage.next_width;
    }
    if passed_on != 0 {
        return Err(runner.misfit_ports());
    }
    Ok(())
}

/// What to give each input of the model. `None` unless its inputs are exactly those of the stages.
fn match_inputs(runner: &StageRunner, stages: &[FrequencyStage]) -> Option<Vec<Feed>> {
    let mut feeds = vec![None; runner.inputs.len()];
    for (stage, stage_name) in stages.iter().zip(&runner.stage_names) {
        for part in BlockPart::ALL {
            let width = stage.width_of(part);
            if width == 0 {
                continue;
            }
            let name = format!("{stage_name}.{}", part.name());
            let input = runner.inputs.iter().position(|port| port.name == name)?;
            // Two stages of one name would share an input.
            if feeds[input].is_some() {
                return None;
            }
            feeds[input] = Some(Feed { part, width });
        }
    }
    feeds.into_iter().collect()
}

fn check_every_order_is_predicted(model: &Model, stages: &[FrequencyStage]) -> Result<()> {
    for order in ORDERS {
        if !stages.iter().any(|stage| stage.predicts(order)) {
            return Err(model.fault(format_args!("no stage of it predicts order {order}")));
        }
    }
    Ok(())
}
