//! Scores the floor that was really swept, out of all that could be.
//!
//! Reachable floor is all that the body can touch from places connected to its start.

use crate::error::{Error, Result};
use crate::geometry::{Bounds, Mask, Segment, polygon};
use crate::limits;
use crate::planning::{FreeSpace, Survey};
use crate::robot::Body;
use crate::sketch::{Ink, Layer, Shape, Sketch};
use crate::task::{Declaration, Metric, Task, Truth, Verdict};
use std::sync::Arc;

/// The side of the cells that are scored. Small robots get smaller ones.
const CELL: f64 = 0.025;
const LEAST_CELLS_PER_RADIUS: f64 = 4.0;

const SWEPT: Layer = Layer { name: "swept floor", ink: Ink::Progress };

pub const DECLARATION: Declaration = Declaration {
    name: "coverage",
    summary: "Sweep all the floor that can be reached.",
    metrics: &[
        Metric {
            name: "coverage",
            unit: Metric::SHARE,
            summary: "The share of the reachable floor that has been swept.",
        },
        Metric {
            name: "reachable_area",
            unit: "m²",
            summary: "All the floor that the body can touch from places connected to its start.",
        },
        Metric {
            name: "path_length",
            unit: "m",
            summary: "The distance driven by all the robots.",
        },
        Metric {
            name: "path_ratio",
            unit: "",
            summary: "Path length times swept width, over the area swept: 1 if nothing is swept twice.",
        },
    ],
    layers: &[SWEPT],
    parameters: &[],
    build: |briefing| Ok(Box::new(Coverage::new(briefing.map, briefing.bodies)?)),
};

#[derive(Clone)]
struct Coverage {
    reachable: Arc<Mask>,
    reachable_cells: u64,
    swept: Mask,
    swept_cells: u64,
}

/// A region of free space that a robot starts in.
struct Range {
    radius: f64,
    space: Arc<FreeSpace>,
    region: usize,
}

impl Coverage {
    fn new(survey: &Survey, bodies: &[Body]) -> Result<Self> {
        let ranges = ranges(survey, bodies)?;
        let swept = blank_mask(survey, &ranges)?;
        let mut reachable = swept.clone();
        for range in &ranges {
            let rings = range.space.regions()[range.region].rings();
            reachable.fill(rings);
            for edge in rings.iter().flat_map(|ring| polygon::edges(ring)) {
                reachable.stroke(edge, range.radius, None);
            }
        }
        let mut coverage = Self {
            reachable_cells: reachable.count(),
            reachable: Arc::new(reachable),
            swept,
            swept_cells: 0,
        };
        bodies.iter().for_each(|body| coverage.sweep(body));
        Ok(coverage)
    }

    fn sweep(&mut self, body: &Body) {
        let path = Segment::new(body.previous, body.pose.position);
        self.swept_cells += self.swept.stroke(path, body.radius, Some(&self.reachable));
    }
}

fn ranges(survey: &Survey, bodies: &[Body]) -> Result<Vec<Range>> {
    let mut ranges: Vec<Range> = Vec::new();
    for body in bodies {
        let (radius, start) = (body.radius, body.pose.position);
        let space = survey.free_space(radius)?;
        let region = space.region_at(start).ok_or_else(|| {
            Error::new(format!(
                "the robot at ({}, {}) is wedged between walls and cannot move; start it elsewhere",
                start.x, start.y
            ))
        })?;
        if !ranges.iter().any(|known| (known.radius, known.region) == (radius, region)) {
            ranges.push(Range { radius, space, region });
        }
    }
    Ok(ranges)
}

fn blank_mask(survey: &Survey, ranges: &[Range]) -> Result<Mask> {
    let cell =
        (ranges.iter().map(|range| range.radius / LEAST_CELLS_PER_RADIUS)).fold(CELL, f64::min);
    let mut bounds = Bounds::around(ranges.iter().flat_map(|range| {
        let bounds = range.space.regions()[range.region].bounds().grown(range.radius);
        [bounds.min, bounds.max]
    }));
    // Counting cells from the arena's corner lines them up with a map's own.
    let corner = survey.arena().bounds().min;
    bounds.min = corner + ((bounds.min - corner) / cell).floor() * cell;
    Mask::new(bounds, cell, limits::COVERAGE_CELLS).ok_or_else(|| {
        let size = bounds.size();
        let side = (limits::COVERAGE_CELLS as f64).sqrt() * cell;
        let complaint = format!(
            "is {:.0} x {:.0} m, and coverage can be scored on no more than {side:.0} x {side:.0} m; \
             use a smaller map or check its resolution",
            size.x, size.y
        );
        Error::at("arena", complaint)
    })
}

impl Task for Coverage {
    fn judge(&mut self, truth: &Truth) -> Verdict {
        for body in truth.bodies.iter().filter(|body| body.previous != body.pose.position) {
            self.sweep(body);
        }
        truth.until_done()
    }

    fn metrics(&self, truth: &Truth) -> Vec<f64> {
        let cell_area = self.swept.cell() * self.swept.cell();
        let driven_area: f64 =
            (truth.bodies.iter()).map(|body| body.travelled * 2.0 * body.radius).sum();
        vec![
            self.swept_cells as f64 / self.reachable_cells as f64,
            self.reachable_cells as f64 * cell_area,
            truth.travelled(),
            driven_area / (self.swept_cells as f64 * cell_area),
        ]
    }

    fn draw<'a>(&'a self, sketch: &mut Sketch<'a>) {
        sketch.add(SWEPT, Shape::Area(&self.swept));
    }
}
