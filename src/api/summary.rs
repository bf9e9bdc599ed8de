//! What a job says about itself.

use std::fmt;

use crate::estimate::{Audit, Forecast, Plan};
use crate::job::Job;
use crate::notice::{Notice, NoticeKind};

/// What a job did, with its notes and warnings. It displays in a few words, such as
/// `plan: exact, order 5`.
#[derive(Clone, Debug)]
pub struct Summary {
    description: String,
    notices: Vec<Notice>,
    pub(super) plan: Option<Plan>,
    pub(super) audit: Option<Audit>,
    pub(super) forecast: Option<Forecast>,
}

impl Summary {
    /// The job's notes and warnings. Those on reading its input stay with the input.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The plan, if the job made an estimate.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// The measured error, if [`Options::audit`](crate::Options::audit) asked for it.
    pub fn audit(&self) -> Option<Audit> {
        self.audit
    }

    /// What the plan would take, if [`Options::explain`](crate::Options::explain) asked for it. The
    /// summary then displays as a line each for the plan, its reason, its memory and its cost.
    pub fn forecast(&self) -> Option<Forecast> {
        self.forecast
    }

    /// With the job's notices so far.
    pub(super) fn new(job: &Job, description: String) -> Summary {
        Summary { description, notices: job.notices(), plan: None, audit: None, forecast: None }
    }

    /// With the notices of a later job too.
    pub(super) fn with_notices_of(&self, job: &Job) -> Summary {
        Summary { notices: [self.notices.clone(), job.notices()].concat(), ..self.clone() }
    }

    pub(super) fn of_plan(job: &Job, plan: &Plan, audit: Option<Audit>) -> Summary {
        Summary { plan: Some(plan.clone()), audit, ..Summary::new(job, format!("plan: {plan}")) }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.description)
    }
}

/// Such as `1 node` or `2 nodes`.
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Passes on a reader's notices, and adds notes on the loops and repeated edges that were dropped.
pub(super) fn notify_of_input(job: &Job, notices: Vec<Notice>, loops: usize, repeats: usize) {
    notices.into_iter().chain(simplified(loops, repeats)).for_each(|notice| job.notify(notice));
}

/// The notes on so many loops and repeated edges.
pub(super) fn simplified(loops: usize, repeats: usize) -> impl Iterator<Item = Notice> {
    let dropped =
        [(loops, "loop"), (repeats, "repeated edge")].into_iter().filter(|&(count, _)| count > 0);
    dropped.map(|(count, thing)| {
        Notice::new(NoticeKind::Simplified, format!("{} dropped", counted(count, thing)))
    })
}
