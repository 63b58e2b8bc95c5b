//! A floor plan, drawn from the bytes. Random bytes are hardly ever a picture with walls in it, so
//! they would test only the decoders.
//!
//! They begin with its width, its height and its scale, and each six after that are a box: its left,
//! top, width and height, its colour, and how thick its outline is.

use botyard_core::{Map, MapOptions};

/// Metres a pixel. The reader enlarges a coarser picture, which would make each try slow.
const SCALES: [f64; 4] = [0.02, 0.005, 0.012, 0.03];

/// Two rooms with a door between them and a table: in ink, and as a vacuum's app shows them.
pub fn samples() -> Vec<Vec<u8>> {
    let (black, white, grey, blue) = (0, 0xff, 0x92, 0x57);
    let rooms = |floor| {
        let boxes = [
            [20, 20, 120, 80, floor, 255],
            [20, 20, 120, 80, black, 4],
            [80, 20, 3, 80, black, 255],
            [80, 50, 3, 16, floor, 255],
            [40, 40, 20, 14, black, 1],
        ];
        boxes.concat()
    };
    let ground = [0, 0, 255, 255, grey, 255];
    vec![
        [&[160, 120, 0], &rooms(white)[..]].concat(),
        [&[160, 120, 0], &ground[..], &rooms(blue)].concat(),
    ]
}

pub fn read(bytes: &[u8]) -> Option<Map> {
    let (&[width, height, scale], boxes) = bytes.split_first_chunk()?;
    let [width, height] = [width, height].map(usize::from);
    let mut pixels = vec![[u8::MAX; 3]; width * height];
    for shape in boxes.as_chunks::<6>().0 {
        let [left, top, across, down, _, thickness] = shape.map(usize::from);
        let colour = [(shape[4] >> 5) * 36, (shape[4] >> 2 & 7) * 36, (shape[4] & 3) * 85];
        for y in top..(top + down).min(height) {
            for x in left..(left + across).min(width) {
                let to_edge =
                    (x - left).min(y - top).min(left + across - 1 - x).min(top + down - 1 - y);
                if to_edge < thickness {
                    pixels[y * width + x] = colour;
                }
            }
        }
    }
    let file = [format!("P6 {width} {height} 255\n").as_bytes(), pixels.as_flattened()].concat();
    let mut options = MapOptions::default();
    options.resolution = Some(SCALES[usize::from(scale) % SCALES.len()]);
    Map::read("plan.ppm", &file, options, |_| None).ok()
}
