//! Whether a pattern's count is beyond chance, given that many patterns were tested.
//!
//! Method: Bonferroni's correction, which asks for a p under 5% divided by the number of patterns. But N
//! random graphs cannot give a p under 2 / (N + 1), which as a rule is too high. So a pattern whose p is
//! the least possible also stands out if a curve fitted to the random counts gives a low enough p.
//!
//! Below the mean that curve is the normal one. Above it, it is a gamma distribution: copies of a rare
//! pattern come in clumps, so chance often gives a z of 10.

use std::f64::consts::TAU;

use crate::analysis::motifs::Motif;

/// The share of random graphs on which any pattern may be said to stand out.
pub const FALSE_ALARM_RATE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    More,
    Fewer,
    /// The count could be chance.
    Unclear,
}

/// What one search for motifs can show.
pub struct Judge {
    pub patterns: usize,
    pub random_graphs: usize,
}

impl Judge {
    pub fn verdict(&self, motif: &Motif) -> Verdict {
        let threshold = FALSE_ALARM_RATE / self.patterns as f64;
        let is_low_by_fit = self.is_beyond_all(motif) && self.fitted_p(motif) <= threshold;
        match motif.p <= threshold || is_low_by_fit {
            true if motif.count > motif.random_mean => Verdict::More,
            true => Verdict::Fewer,
            false => Verdict::Unclear,
        }
    }

    /// Whether the count is above that of every random graph, or below.
    pub fn is_beyond_all(&self, motif: &Motif) -> bool {
        // p is twice the share of all graphs, with this one, that are as extreme.
        let twice_as_extreme = (motif.p * (self.random_graphs + 1) as f64).round();
        twice_as_extreme == 2.0
    }

    /// Two-sided. It errs on the high side.
    pub fn fitted_p(&self, motif: &Motif) -> f64 {
        /// A sampled count is taken at the end of its 95% interval that is nearest to the mean.
        const STANDARD_ERRORS: f64 = 1.96;
        let mean = motif.random_mean;
        let margin = STANDARD_ERRORS * motif.count_error;
        let count = mean.clamp(motif.count - margin, motif.count + margin);
        let graphs = self.random_graphs as f64;
        // Counts are integers, so a difference of one copy is never much.
        let variance = motif.random_sd.powi(2).max(1.0);
        let squared_score = match count > mean {
            true => gamma_deviance(count, mean, variance),
            false => (count - mean).powi(2) / variance,
        };
        // The mean and the variance are themselves estimates, so the score follows Student's t.
        // Wallace (1959) bounds the normal score that has the same tail.
        let squared_t = squared_score / (1.0 + 1.0 / graphs);
        let freedom = graphs - 1.0;
        let normal_score = ((freedom - 0.5) * (squared_t / freedom).ln_1p()).sqrt();
        // A normal tail is less than the density divided by the score.
        let density = (-normal_score.powi(2) / 2.0).exp() / TAU.sqrt();
        (2.0 * density / normal_score).min(1.0)
    }
}

/// What z² is to the normal distribution, for a count above the mean of a gamma distribution.
fn gamma_deviance(count: f64, mean: f64, variance: f64) -> f64 {
    // The distribution's scale: about how many copies come together.
    let clump = variance / mean.max(1.0);
    // The mean of a rare pattern is poorly known, so it is taken to be at least one clump.
    let fitted_mean = mean.max(clump);
    let shape = fitted_mean / clump;
    let ratio = (count / fitted_mean).max(1.0);
    2.0 * shape * (ratio - 1.0 - ratio.ln())
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEW_GRAPHS: Judge = Judge { patterns: 29, random_graphs: 20 };

    /// A count beyond all of the judge's random graphs.
    fn extreme(judge: &Judge, count: f64, random_mean: f64, random_sd: f64) -> Motif {
        Motif {
            pattern: String::new(),
            name: "",
            order: 3,
            count,
            count_error: 0.0,
            random_mean,
            random_sd,
            z: None,
            p: 2.0 / (judge.random_graphs + 1) as f64,
            profile: None,
        }
    }

    #[test]
    fn a_count_beyond_a_few_random_graphs_must_also_be_far_from_them() {
        let verdict = |count| FEW_GRAPHS.verdict(&extreme(&FEW_GRAPHS, count, 1000.0, 10.0));
        assert_eq!(verdict(1030.0), Verdict::Unclear);
        assert_eq!(verdict(970.0), Verdict::Unclear);
        assert_eq!(verdict(1050.0), Verdict::More);
        assert_eq!(verdict(950.0), Verdict::Fewer);
    }

    #[test]
    fn a_few_copies_of_a_rare_pattern_could_be_chance() {
        let verdict = |count, mean, sd| FEW_GRAPHS.verdict(&extreme(&FEW_GRAPHS, count, mean, sd));
        // Its z is 13.
        assert_eq!(verdict(3.0, 0.05, 0.22), Verdict::Unclear);
        assert_eq!(verdict(3.0, 0.0, 0.0), Verdict::Unclear);
        assert_eq!(verdict(100.0, 0.0, 0.0), Verdict::More);
    }

    #[test]
    fn the_error_of_a_sampled_count_weighs_against_it() {
        let rough = Motif { count_error: 20.0, ..extreme(&FEW_GRAPHS, 1050.0, 1000.0, 10.0) };
        assert_eq!(FEW_GRAPHS.verdict(&rough), Verdict::Unclear);
        // The error dwarfs the random counts, and yet the whole interval is far above them.
        let huge = Motif { count_error: 5e5, ..extreme(&FEW_GRAPHS, 13e6, 56e3, 42e3) };
        assert_eq!(FEW_GRAPHS.verdict(&huge), Verdict::More);
    }

    #[test]
    fn the_fit_does_not_overrule_the_random_graphs() {
        let many_graphs = Judge { patterns: 29, random_graphs: 10_000 };
        let near = extreme(&many_graphs, 1020.0, 1000.0, 10.0);
        assert_eq!(many_graphs.verdict(&near), Verdict::More);
        let far_but_matched = Motif { count: 2000.0, p: 0.01, ..near };
        assert_eq!(many_graphs.verdict(&far_but_matched), Verdict::Unclear);
    }
}
