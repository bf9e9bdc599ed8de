//! From raw counts to orbit counts.
//!
//! A raw count may count each copy of its graphlet several times. It may also include placements in
//! which nodes coincide, and those are copies of smaller graphlets. So it is a fixed multiple of the
//! non-induced count, plus fixed multiples of the counts of lower orders. For example, the raw
//! count of `PATH3_MIDDLE` is the degree squared. It picks two edges in either order, or one edge
//! twice:
//!
//! ```text
//! raw[PATH3_MIDDLE] = 2 · non_induced[PATH3_MIDDLE] + 1 · non_induced[DEGREE]
//! ```
//!
//! Method: those factors are not written down. They are measured at first use, by running the
//! passes on the graphlets themselves, where the catalogue knows every count. A row is then solved
//! from the lowest orbit up. Induced counts follow from the highest orbit down, by taking off the
//! copies that lie within a denser graphlet on the same nodes.
//! Cost: a multiplication for each factor that is not 0, whatever the graph.

use std::num::Wrapping;

use once_cell::race::OnceBox;

use super::modular::{Modular, OrbitRow};
use super::oriented::Oriented;
use super::passes::PassResults;
use super::scope::{Depth, Subject};
use super::{edge_formulas, node_formulas};
use crate::context::Context;
use crate::error::Result;
use crate::graph::{Graph, Names};
use crate::graphlets::{MAX_ORDER, specimen_edges, specimen_node};
use crate::job::Job;
use crate::memory;

/// The raw counts of the edge between the nodes of `root`, or of the node `root[0]`.
pub fn raw_counts<C: Modular>(results: &PassResults, root: [u32; 2]) -> OrbitRow<C> {
    match results.subject {
        Subject::Nodes => node_formulas::raw_counts(results, root[0]),
        Subject::Edges => edge_formulas::raw_counts(results, root),
    }
}

/// The factors for all node orbits, or for all edge orbits.
pub struct Solver {
    /// By orbit.
    equations: Vec<Equation>,
    /// For each orbit, the sparser orbits of the same order that lie within its graphlet.
    contents: Vec<Vec<ContainedOrbit>>,
}

/// raw count = own factor · non-induced count + the lower terms.
///
/// To divide by the own factor, it is split into a power of two and an odd number. An exact
/// division by an odd number is a multiplication by its modular inverse, which is faster.
struct Equation {
    lower_terms: Vec<LowerTerm>,
    power_of_two: usize,
    inverse_of_odd_part: u128,
}

/// `factor` times the non-induced count of `orbit`, which is of a lower order.
struct LowerTerm {
    orbit: u8,
    factor: u32,
}

struct ContainedOrbit {
    orbit: u8,
    copies: u8,
}

impl Solver {
    /// The first call counts a small graph, for which the system may refuse memory.
    pub fn of(subject: Subject) -> Result<&'static Solver> {
        static OF_NODES: OnceBox<Solver> = OnceBox::new();
        static OF_EDGES: OnceBox<Solver> = OnceBox::new();
        let solver = match subject {
            Subject::Nodes => &OF_NODES,
            Subject::Edges => &OF_EDGES,
        };
        solver.get_or_try_init(|| Solver::measure(subject).map(Box::new))
    }

    #[inline(never)]
    fn measure(subject: Subject) -> Result<Solver> {
        memory::check_headroom(memory::HEADROOM)?;
        let orbits = subject.orbits();
        let specimens = count_specimens(subject)?;
        let mut solver = Solver { equations: Vec::new(), contents: Vec::new() };
        for (orbit, specimen) in specimens.iter().enumerate() {
            let first_of_order = orbits.of_order(orbits.order(orbit)).start;
            solver.equations.push(Equation::measure(orbit, first_of_order, &specimens));
            // Within an order, a graphlet holds only graphlets that come before it.
            let mut contents = Vec::new();
            for sparser in first_of_order..orbit {
                let copies = specimen.non_induced[sparser];
                if copies > 0 {
                    contents.push(ContainedOrbit { orbit: sparser as u8, copies });
                }
            }
            solver.contents.push(contents);
        }
        Ok(solver)
    }

    /// Turns the raw counts of the first orbits into non-induced counts. It solves several rows at once,
    /// each in a *lane*, so that one instruction serves them all.
    #[inline(always)]
    pub fn to_non_induced<C: Modular, const LANES: usize>(&self, by_orbit: &mut [[C; LANES]]) {
        for (orbit, equation) in self.equations.iter().enumerate().take(by_orbit.len()) {
            let mut multiples = by_orbit[orbit];
            for term in &equation.lower_terms {
                take_off(&mut multiples, &by_orbit[usize::from(term.orbit)], term.factor);
            }
            for (count, multiple) in by_orbit[orbit].iter_mut().zip(multiples) {
                *count = (multiple >> equation.power_of_two) * C::of(equation.inverse_of_odd_part);
            }
        }
    }

    /// Turns non-induced counts, up to the end of an order, into induced counts.
    #[inline(always)]
    pub fn to_induced<C: Modular, const LANES: usize>(&self, by_orbit: &mut [[C; LANES]]) {
        for (orbit, contents) in self.contents.iter().enumerate().take(by_orbit.len()).rev() {
            // All denser graphlets have been taken off these counts already.
            let induced = by_orbit[orbit];
            if induced != [C::default(); LANES] {
                for sparser in contents {
                    let counts = &mut by_orbit[usize::from(sparser.orbit)];
                    take_off(counts, &induced, sparser.copies.into());
                }
            }
        }
    }
}

#[inline(always)]
fn take_off<C: Modular, const LANES: usize>(
    from: &mut [C; LANES],
    counts: &[C; LANES],
    factor: u32,
) {
    for lane in 0..LANES {
        from[lane] -= counts[lane] * C::of(factor);
    }
}

/// The counts at the root of a graph that is one orbit's graphlet and nothing else.
struct Specimen {
    /// From the passes and the formulas.
    raw: OrbitRow<Wrapping<u64>>,
    /// From the catalogue.
    non_induced: OrbitRow<u8>,
}

/// The specimen of each orbit.
fn count_specimens(subject: Subject) -> Result<Vec<Specimen>> {
    let orbits = subject.orbits();
    let orbit_count = orbits.of_order(MAX_ORDER).end;
    let context = Context::default();
    let job = Job::new(&context);
    let names = Names::from_zero(MAX_ORDER * orbit_count);
    let graph = Graph::new(&job, names, specimen_edges(orbits))?;
    let workers = 1;
    let oriented = Oriented::new(&job, &graph, workers, None)?;
    let results = PassResults::run(&job, oriented, subject, Depth::Five)?;
    let specimen = |orbit: usize| {
        let root = [0, 1].map(|slot| graph.rank(specimen_node(orbit, slot)));
        Specimen { raw: raw_counts(&results, root), non_induced: orbits.copies_in(orbit) }
    };
    Ok((0..orbit_count).map(specimen).collect())
}

impl Equation {
    /// A specimen holds its own orbit once, and otherwise only earlier orbits. So if the specimens
    /// are tried in order, what the known terms leave of each one's raw count is its own factor.
    fn measure(orbit: usize, first_of_order: usize, specimens: &[Specimen]) -> Equation {
        let mut lower_terms = Vec::new();
        for (lower, specimen) in specimens[..first_of_order].iter().enumerate() {
            let factor = specimen.unexplained(orbit, &lower_terms);
            if factor != 0 {
                lower_terms.push(LowerTerm { orbit: lower as u8, factor });
            }
        }
        let own_factor = specimens[orbit].unexplained(orbit, &lower_terms);
        let power_of_two = own_factor.trailing_zeros() as usize;
        let inverse_of_odd_part = inverse_of_odd(u128::from(own_factor >> power_of_two));
        Equation { lower_terms, power_of_two, inverse_of_odd_part }
    }
}

impl Specimen {
    /// The part of the raw count of `orbit` that `terms` do not account for.
    fn unexplained(&self, orbit: usize, terms: &[LowerTerm]) -> u32 {
        let mut rest = self.raw[orbit].0 as u32;
        for term in terms {
            rest -= term.factor * u32::from(self.non_induced[usize::from(term.orbit)]);
        }
        rest
    }
}

/// The inverse modulo 2¹²⁸, by Newton's method.
fn inverse_of_odd(odd: u128) -> u128 {
    // An odd number is its own inverse modulo 8, and each step doubles the correct bits.
    let mut inverse = odd;
    let mut correct_bits = 3;
    while correct_bits < u128::BITS {
        inverse = inverse.wrapping_mul(2u128.wrapping_sub(odd.wrapping_mul(inverse)));
        correct_bits *= 2;
    }
    inverse
}
