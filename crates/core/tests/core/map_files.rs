use crate::{assert_refused, grid};
use botyard_core::{Cell, Error, Map, MapOptions, Planner};

const YAML: &str = "image: /somewhere/else/m.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";
/// Free and occupied above, unexplored and free below.
const IMAGE: &[u8] = b"P2\n2 2\n255\n254 0\n205 254\n";

fn ros(yaml: impl AsRef<[u8]>, image: &[u8]) -> Result<Map, Error> {
    let open = |name: &str| (name == "m.pgm").then(|| image.to_vec());
    Map::read("m.yaml", yaml.as_ref(), MapOptions::default(), open)
}

fn bare(bytes: &[u8]) -> Result<Map, Error> {
    Map::read("file", bytes, MapOptions::default(), |_| None)
}

#[test]
fn a_ros_map_has_its_first_row_on_top_and_its_image_beside_it() {
    let map = ros(YAML, IMAGE).unwrap();
    assert_eq!(map.cell_at([-0.25, 2.75]), Some(Cell::Occupied));
    assert_eq!(map.cell_at([-0.75, 2.25]), Some(Cell::Unknown));
    assert_eq!(map.cell_at([0.25, 2.25]), None);
    assert!(map.warnings().is_empty());
}

#[test]
fn the_same_map_saved_other_ways_reads_the_same() {
    let expected = ros(YAML, IMAGE);
    let block = "---\n# a comment\nextra: {deep: [1, {image: no}]}\nmode: Trinary\nnegate: false\n\
                 origin:\n  - -1.0\n  - '2'\n  - 0\nimage: 'C:\\maps\\m.pgm'\n\
                 resolution: \"0.5\"\nfree_thresh: 0.196\noccupied_thresh: 65e-2";
    let utf16: Vec<u8> =
        format!("\u{feff}{YAML}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(ros(block, IMAGE), expected);
    assert_eq!(ros(utf16, IMAGE), expected);
    assert_eq!(ros(format!("\u{feff}{}", YAML.replace('\n', "\r\n")), IMAGE), expected);
    assert_eq!(ros(YAML, b"P5 2 2\n# sixteen bits\n65535\n\xfe\xfe\0\0\xcd\xcd\xfe\xfe"), expected);
}

#[test]
fn thresholds_that_turn_unexplored_grey_into_floor_are_warned_of() {
    let map = ros(YAML.replace("0.196", "0.25"), IMAGE).unwrap();
    assert_eq!(map.count(Cell::Free), 3);
    assert!(map.warnings()[0].contains("1 cells of unexplored grey"));
}

#[test]
fn a_bare_image_s_threshold_is_an_option() {
    assert_eq!(bare(IMAGE).unwrap().count(Cell::Free), 2);
    let mut options = MapOptions::default();
    options.threshold = Some(200);
    assert_eq!(Map::read("m.pgm", IMAGE, options, |_| None).unwrap().count(Cell::Free), 3);
}

#[test]
fn a_bad_map_is_refused_with_its_cause() {
    assert_refused(ros(YAML.replace("m.pgm", "lost.pgm"), IMAGE), "\"lost.pgm\" was not found");
    assert_refused(ros(YAML.replace("negate: 0\n", ""), IMAGE), "negate is missing");
    assert_refused(ros(YAML.replace("0.5", "0,5"), IMAGE), "resolution has \"0,5\"");
    assert_refused(ros(YAML.replace("0.5", "-1"), IMAGE), "resolution is -1");
    assert_refused(ros(YAML.replace("0.65", "65"), IMAGE), "occupied_thresh is 65");
    assert_refused(ros(YAML, &IMAGE[..15]), "damaged or cut short");
    assert_refused(bare(b"P5 100000 100000 255\n"), "100000 x 100000 cells");
    assert_refused(bare(b"type octile\nheight 3\nwidth 1\nmap\n.\n"), "cut short");
    assert_refused(bare(b"Dear diary"), "this is not a map");
}

#[test]
fn the_planner_says_why_there_is_no_path() {
    let map = grid(&["..@..", "..@.."], 1.0);
    let path = |radius, from, to| Planner::new(&map, radius)?.path(from, to);
    assert_refused(path(0.0, [1.0, 1.0], [4.0, 1.0]), "there is no path");
    assert_refused(
        path(0.0, [2.5, 1.0], [4.0, 1.0]),
        "from is (2.5, 1), which is not on the floor",
    );
    assert_refused(path(0.5, [1.0, 1.0], [1.8, 1.0]), "0.200 m from a wall");
    assert_refused(path(-1.0, [1.0, 1.0], [1.0, 1.0]), "radius is -1");
}
