//! `botyard map` and `botyard path`.

use crate::arguments::{Describe, FindPath};
use crate::{input, output};
use anyhow::Result;
use botyard_core::view::label;
use botyard_core::{Cell, Map, Planner};
use serde_json::json;

const KINDS: [Cell; 4] = [Cell::Free, Cell::Occupied, Cell::Unknown, Cell::Partial];

pub fn describe(arguments: &Describe) -> Result<()> {
    let map = input::map(&arguments.map.file, &arguments.map.reading)?;
    let probes = arguments.probe.iter().map(|&point| (point, probe(&map, point)));
    if arguments.map.json {
        let mut json = json!({
            "width": map.width(),
            "height": map.height(),
            "resolution": map.resolution(),
            "origin": map.origin(),
        });
        for kind in KINDS {
            json[kind.name()] = map.count(kind).into();
        }
        json["probes"] =
            probes.map(|([x, y], class)| json!({"x": x, "y": y, "class": class})).collect();
        return output::print_json(&json);
    }

    let (cell, [x, y, yaw]) = (map.resolution(), map.origin());
    let [width, height] = [map.width(), map.height()].map(f64::from);
    let size = format!("{:.2} x {:.2} m", width * cell, height * cell);
    let mut rows = vec![
        ("Size".into(), format!("{width} x {height} cells of {cell} m ({size})")),
        ("Origin".into(), format!("{x}, {y} m, yaw {yaw}")),
    ];
    rows.extend(KINDS.map(|kind| {
        let count = map.count(kind);
        (label(kind.name()), format!("{count} cells ({:.1} m²)", count as f64 * cell * cell))
    }));
    rows.extend(probes.map(|([x, y], class)| (format!("At {x}, {y}"), class.to_owned())));
    output::print_table(&rows)
}

fn probe(map: &Map, [x, y]: [f64; 2]) -> &'static str {
    let off_the_map = || {
        output::note("warning", &format!("({x}, {y}) is off the map, so it counts as unknown"));
        Cell::Unknown
    };
    map.cell_at([x, y]).unwrap_or_else(off_the_map).name()
}

pub fn path(arguments: &FindPath) -> Result<()> {
    let map = input::map(&arguments.map.file, &arguments.map.reading)?;
    let path = Planner::new(&map, arguments.radius)?.path(arguments.from, arguments.to)?;
    if arguments.map.json {
        return output::print_json(&path);
    }
    let mut rows = vec![("Length".to_owned(), format!("{:.3} m", path.length))];
    rows.extend(path.points.iter().enumerate().map(|(index, [x, y])| {
        ((if index == 0 { "Points" } else { "" }).to_owned(), format!("{x:.3}, {y:.3}"))
    }));
    output::print_table(&rows)
}
