//! PNG, JPEG and PGM images, as grey levels.

use super::{Cell, Map, MapOptions};
use crate::error::{Error, Result};
use image::codecs::{jpeg::JpegDecoder, png::PngDecoder, pnm::PnmDecoder};
use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageFormat};
use std::io::Cursor;

#[derive(Clone, Copy)]
pub struct Pixel {
    pub grey: u8,
    pub opaque: bool,
}

/// One value for each pixel, row by row from the top, as the file stores them.
pub struct Raster<T> {
    pub size: [u32; 2],
    pub values: Vec<T>,
    orientation: Orientation,
}

pub fn is_image(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

/// An image with no YAML: light is floor, all else is wall, and alpha is ignored.
pub fn read_bare(bytes: &[u8], options: MapOptions) -> Result<Map> {
    let threshold = options.threshold.unwrap_or(Map::IMAGE_THRESHOLD);
    let resolution = options.resolution.unwrap_or(Map::IMAGE_RESOLUTION);
    let classify = |pixel: Pixel| if pixel.grey > threshold { Cell::Free } else { Cell::Occupied };
    let mut map = read(bytes, classify)?.upright().into_map(resolution, [0.0; 3])?;
    if map.count(Cell::Free) == 0 {
        map.warn(format!(
            "no pixel is lighter than {threshold}, so there is no floor; lower the threshold"
        ));
    }
    Ok(map)
}

pub fn read<T>(bytes: &[u8], convert: impl FnMut(Pixel) -> T) -> Result<Raster<T>> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let (width, height) = decoder.dimensions();
    Map::check_size(width.into(), height.into())?;

    let colour = decoder.color_type();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(damaged)?;

    let channels = usize::from(colour.channel_count());
    let pixel_bytes = usize::from(colour.bytes_per_pixel());
    let pixels = samples.chunks_exact(pixel_bytes).map(|bytes| {
        // Every channel is brought to 16 bits.
        let channel = |index: usize| match pixel_bytes / channels {
            1 => u32::from(bytes[index]) * 257,
            _ => u16::from_ne_bytes([bytes[2 * index], bytes[2 * index + 1]]).into(),
        };
        let luminance = if colour.has_color() {
            // The Rec. 601 weights, as in nav2.
            (299 * channel(0) + 587 * channel(1) + 114 * channel(2)) / 1000
        } else {
            channel(0)
        };
        Pixel {
            grey: ((luminance + 128) / 257) as u8,
            opaque: !colour.has_alpha() || channel(channels - 1) == u32::from(u16::MAX),
        }
    });
    Ok(Raster { size: [width, height], values: pixels.map(convert).collect(), orientation })
}

impl<T: Copy> Raster<T> {
    /// A phone stores a photograph as its sensor lay, with a note on how to show it.
    pub fn upright(self) -> Self {
        let (is_on_its_side, from_right, from_bottom) = match self.orientation {
            Orientation::NoTransforms => return self,
            Orientation::FlipHorizontal => (false, true, false),
            Orientation::FlipVertical => (false, false, true),
            Orientation::Rotate180 => (false, true, true),
            Orientation::Rotate90FlipH => (true, false, false),
            Orientation::Rotate90 => (true, false, true),
            Orientation::Rotate270 => (true, true, false),
            Orientation::Rotate270FlipH => (true, true, true),
        };
        let [width, height] = self.size;
        let size = if is_on_its_side { [height, width] } else { self.size };
        let stored_value = |index: u32| {
            let (across, down) = (index % size[0], index / size[0]);
            let (x, y) = if is_on_its_side { (down, across) } else { (across, down) };
            let x = if from_right { width - 1 - x } else { x };
            let y = if from_bottom { height - 1 - y } else { y };
            self.values[(y * width + x) as usize]
        };
        let values = (0..width * height).map(stored_value).collect();
        Self { size, values, orientation: Orientation::NoTransforms }
    }
}

impl Raster<Cell> {
    pub fn into_map(self, resolution: f64, origin: [f64; 3]) -> Result<Map> {
        let [width, height] = self.size.map(u64::from);
        Ok(Map { cells: self.values, ..Map::empty(width, height, resolution, origin)? })
    }
}

fn decoder(bytes: &[u8]) -> Result<Box<dyn ImageDecoder + '_>> {
    let source = Cursor::new(bytes);
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => {
            let decoder = PngDecoder::with_limits(source, image::Limits::default());
            Ok(Box::new(decoder.map_err(damaged)?))
        }
        Ok(ImageFormat::Jpeg) => Ok(Box::new(JpegDecoder::new(source).map_err(damaged)?)),
        Ok(ImageFormat::Pnm) => Ok(Box::new(PnmDecoder::new(source).map_err(damaged)?)),
        _ => Err(Error::new("the image is not a PNG, a JPEG or a PGM; save it as one of those")),
    }
}

fn damaged(error: ImageError) -> Error {
    Error::new(format!("the image is damaged or cut short ({error})"))
}
