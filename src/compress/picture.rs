//! The most used atoms, drawn as SVG.
//!
//! Method: stress majorisation on the distances in the graph, the best of several starts.

use std::f64::consts::TAU;

use crate::substructure::shape::{Set, Shape, members};

const MOST_ATOMS: usize = 24;
const PER_ROW: usize = 6;
const CELL: f64 = 130.0;
const LONGEST_EDGE: f64 = 22.0;

type Point = [f64; 2];

fn gap([a, b]: Point, [c, d]: Point) -> f64 {
    // `hypot` would need a later glibc.
    ((a - c).powi(2) + (b - d).powi(2)).sqrt().max(1e-9)
}

fn distances_from(shape: &Shape, vertex: usize) -> Vec<f64> {
    let (mut distances, mut reached) = (vec![0.0; shape.vertices()], 1 << vertex);
    for _ in 1..shape.vertices() {
        members(shape.all() & !reached).for_each(|other| distances[other] += 1.0);
        reached = members(reached).fold(reached, |set: Set, other| set | shape.rows[other]);
    }
    distances
}

fn layout(shape: &Shape) -> Vec<Point> {
    let size = shape.vertices();
    let distances: Vec<_> = (0..size).map(|vertex| distances_from(shape, vertex)).collect();
    let others = |vertex: usize| {
        distances[vertex].iter().enumerate().filter(|&(_, &distance)| distance > 0.0)
    };
    let attempt = |start: u32| {
        let angle = |vertex: usize| {
            TAU * (0.382 * f64::from(start) * (vertex * vertex) as f64
                + vertex as f64 / size as f64)
        };
        let mut points: Vec<Point> =
            (0..size).map(|vertex| [angle(vertex).cos(), angle(vertex).sin()]).collect();
        for vertex in (0..size).cycle().take(200 * size) {
            let (own, weight) = (
                points[vertex],
                others(vertex).map(|(_, distance)| distance.powi(-2)).sum::<f64>(),
            );
            points[vertex] = [0, 1].map(|axis| {
                let pull = |(other, &distance): (usize, &f64)| {
                    let at: Point = points[other];
                    (at[axis] + distance * (own[axis] - at[axis]) / gap(own, at)) / distance.powi(2)
                };
                others(vertex).map(pull).sum::<f64>() / weight
            });
        }
        let pairs = (0..size).flat_map(|vertex| others(vertex).map(move |other| (vertex, other)));
        let stress: f64 = pairs
            .map(|(a, (b, distance))| (gap(points[a], points[b]) / distance - 1.0).powi(2))
            .sum();
        (stress, points)
    };
    (0..12).map(attempt).min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(Vec::new, |best| best.1)
}

/// `atoms` come with their numbers of blocks.
pub fn picture(atoms: &[(Shape, usize)]) -> String {
    let atoms = &atoms[..atoms.len().min(MOST_ATOMS)];
    let (width, height) =
        (CELL * PER_ROW as f64, CELL * atoms.len().div_ceil(PER_ROW).max(1) as f64);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' font-family='sans-serif' \
         font-size='12' text-anchor='middle' stroke-linecap='round'>\n<rect width='100%' height='100%' fill='white'/>\n"
    );
    if atoms.is_empty() {
        svg += "<text x='50%' y='50%'>No atom pays for itself: every vertex is a block of its own.</text>\n";
    }
    for (place, (shape, uses)) in atoms.iter().enumerate() {
        let (points, centre) = (
            layout(shape),
            [(place % PER_ROW) as f64 + 0.5, (place / PER_ROW) as f64 + 0.44].map(|at| at * CELL),
        );
        let spans = [0, 1].map(|axis| {
            [f64::min, f64::max]
                .map(|end| points.iter().map(|point| point[axis]).reduce(end).unwrap_or(0.0))
        });
        let scale =
            spans.iter().map(|[low, high]| 0.72 * CELL / (high - low)).fold(LONGEST_EDGE, f64::min);
        let at = |vertex: usize| {
            let [x, y] = [0, 1].map(|axis| {
                centre[axis]
                    + scale * (points[vertex][axis] - spans[axis][0].midpoint(spans[axis][1]))
            });
            format!("M{x:.1} {y:.1}")
        };
        let edges: String = shape
            .edges()
            .map(|[a, b]| at(a as usize) + &at(b as usize).replace('M', "L"))
            .collect();
        let dots: String = (0..shape.vertices()).map(|vertex| at(vertex) + "h0").collect();
        svg += &format!(
            "<path d='{edges}' stroke='#556' stroke-width='1.5'/><path d='{dots}' stroke='#2563eb' stroke-width='6'/>\
             <text x='{}' y='{:.1}'>{}: {uses} blocks</text>\n",
            centre[0],
            centre[1] + 0.5 * CELL,
            place + 1
        );
    }
    svg + "</svg>\n"
}
