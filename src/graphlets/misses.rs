//! How far an estimated count is from the true one. 1 is added to both, so that zeros have a say.

/// An estimate that is off by more than this factor is a *miss*.
const MISS_FACTOR: f64 = 2.0;

pub fn is_miss(estimate: f64, truth: f64) -> bool {
    1.0 + estimate.max(truth) > MISS_FACTOR * (1.0 + estimate.min(truth))
}

/// The mean of this over a table is its *log error*.
pub fn log_gap(estimate: f64, truth: f64) -> f64 {
    (estimate.ln_1p() - truth.ln_1p()).abs()
}
