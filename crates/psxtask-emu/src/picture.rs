//! What the console shows.

use std::fs;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};

/// A picture at the console's resolution.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green and blue, row by row from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The colour at a position.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside the picture");
        self.pixels[(y * self.width + x) as usize]
    }

    /// The positions of the pixels whose colour passes `test`.
    pub fn find(&self, test: impl Fn([u8; 3]) -> bool) -> Vec<(u32, u32)> {
        let found = (0..).zip(&self.pixels).filter(|&(_, &colour)| test(colour));
        found.map(|(index, _)| (index % self.width, index / self.width)).collect()
    }

    /// The bytes of a PNG file.
    pub fn encode_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Writes a PNG file, and the folders that lead to it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let write = || -> Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            Ok(fs::write(path, self.encode_png()?)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Reads a PNG file of any colour type, ignoring transparency.
    pub fn load(path: impl AsRef<Path>) -> Result<Picture> {
        let path = path.as_ref();
        let read = || -> Result<Picture> {
            let mut decoder = png::Decoder::new(BufReader::new(fs::File::open(path)?));
            decoder.set_transformations(png::Transformations::normalize_to_color8());
            let mut reader = decoder.read_info()?;
            let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
            let info = reader.next_frame(&mut bytes)?;
            let pixels = bytes.chunks(info.color_type.samples()).map(|pixel| match *pixel {
                [red, green, blue, ..] => [red, green, blue],
                _ => [pixel[0]; 3],
            });
            Ok(Picture { width: info.width, height: info.height, pixels: pixels.collect() })
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a picture of {}x{}", self.width, self.height)
    }
}
