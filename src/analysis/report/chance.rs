//! Each pattern's copies in the graph, against those in random graphs with the same degrees.

use serde_json::{Value, json};

use super::shapes;
use super::verdict::{FALSE_ALARM_RATE, Judge, Verdict};
use crate::analysis::motifs::{Motif, MotifSearch};
use crate::error::Result;
use crate::estimate::Method;
use crate::graph::Graph;
use crate::graphlets;
use crate::job::Job;

/// The predicted time on one core that the default number of random graphs may take. A page is for a
/// first look, so it waits less than `motifs` does.
const SECONDS: f64 = 10.0;

pub struct Chance {
    pub directed: bool,
    pub method: Method,
    pub random_graphs: Option<usize>,
    pub seed: u64,
}

impl Chance {
    pub fn describe(&self, job: &Job, graph: &Graph) -> Result<Value> {
        let directed = self.directed;
        let search = MotifSearch {
            order: if directed { graphlets::directed::MAX_ORDER } else { graphlets::MAX_ORDER },
            directed,
            // A model's totals are biased, which a test cannot allow for. It serves only the nodes.
            method: if self.method == Method::Model { Method::Auto } else { self.method },
            random_graphs: self.random_graphs,
            seconds: SECONDS,
            seed: self.seed,
        };
        let found = search.run(job, graph)?;
        let judge = Judge { patterns: found.motifs.len(), random_graphs: found.random_graphs };
        let patterns = found.motifs.iter().enumerate().map(|(column, motif)| {
            let mut pattern = describe_pattern(motif, &judge);
            pattern["shape"] = shapes::of_pattern(column, directed);
            pattern["sampled"] = (motif.order > found.plan.exact_up_to).into();
            pattern
        });
        // Such as that the random graphs have not mixed, which the page's reader must know too.
        let warnings = found.mixing.warning().into_iter();
        Ok(json!({
            "patterns": Vec::from_iter(patterns),
            "randomGraphs": found.random_graphs,
            "method": found.to_string(),
            "warnings": Vec::from_iter(warnings.map(|notice| notice.message().in_words())),
            "falseAlarmRate": FALSE_ALARM_RATE,
        }))
    }
}

fn describe_pattern(motif: &Motif, judge: &Judge) -> Value {
    let verdict = match judge.verdict(motif) {
        Verdict::More => "more",
        Verdict::Fewer => "fewer",
        Verdict::Unclear => "unclear",
    };
    json!({
        "id": motif.pattern,
        "name": motif.name,
        "count": motif.count,
        "error": motif.count_error,
        "mean": motif.random_mean,
        "sd": motif.random_sd,
        "z": motif.z,
        "p": motif.p,
        "beyondAll": judge.is_beyond_all(motif),
        "fittedP": judge.fitted_p(motif),
        "profile": motif.profile,
        "verdict": verdict,
    })
}
