//! Source pictures, and the screens that the tests paint from them to compare with the console's.

use psxtask_testkit::Picture;

/// Red, green and blue, each from 0 to 31.
pub type Color = [u8; 3];

/// Pixels in rows; `None` is transparent.
#[derive(Clone)]
pub struct Art {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Option<Color>>,
}

impl Art {
    pub fn new(width: i32, height: i32, pixel: impl Fn(i32, i32) -> Option<Color>) -> Self {
        Self {
            width,
            height,
            pixels: (0..width * height).map(|n| pixel(n % width, n / width)).collect(),
        }
    }

    pub fn flat(width: i32, height: i32, color: Color) -> Self {
        Self::new(width, height, |_, _| Some(color))
    }

    /// A black screen.
    pub fn screen() -> Self {
        Self::flat(320, 240, [0; 3])
    }

    /// Up to 32x32 pixels that all differ, with a hole at (2, 1).
    pub fn gradient(width: i32, height: i32, blue: u8) -> Self {
        Self::new(width, height, |x, y| ((x, y) != (2, 1)).then_some([x as u8, y as u8, blue]))
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Color> {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn crop(&self, left: i32, top: i32, width: i32, height: i32) -> Self {
        Self::new(width, height, |x, y| self.get(left + x, top + y))
    }

    pub fn magnified(&self, across: i32, down: i32) -> Self {
        Self::new(self.width * across, self.height * down, |x, y| self.get(x / across, y / down))
    }

    pub fn mirrored(&self) -> Self {
        Self::new(self.width, self.height, |x, y| self.get(self.width - 1 - x, y))
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.height, self.width, |x, y| self.get(y, x))
    }

    pub fn upside_down(&self) -> Self {
        self.transposed().mirrored().transposed()
    }

    pub fn tinted(&self, tint: impl Fn(Color) -> Color) -> Self {
        Self::new(self.width, self.height, |x, y| self.get(x, y).map(&tint))
    }

    pub fn draw(&mut self, art: &Art, left: i32, top: i32) {
        for y in top.max(0)..self.height.min(top + art.height) {
            for x in left.max(0)..self.width.min(left + art.width) {
                self.pixels[(y * self.width + x) as usize] =
                    art.get(x - left, y - top).or(self.get(x, y));
            }
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let rgba =
            |pixel: &Option<Color>| pixel.map_or([0; 4], |[r, g, b]| [r << 3, g << 3, b << 3, 255]);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let bytes: Vec<_> = self.pixels.iter().flat_map(rgba).collect();
        encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
        file
    }

    /// A screenshot, in the console's five bits a channel.
    pub fn of(picture: &Picture) -> Self {
        let pixel = |x, y| Some(picture.pixel(x as usize, y as usize).map(|channel| channel >> 3));
        Self::new(picture.width as i32, picture.height as i32, pixel)
    }

    /// Fails unless the screenshot has these pixels, wherever they are not transparent.
    #[track_caller]
    pub fn assert_shown(&self, picture: &Picture) {
        let shown = Self::of(picture);
        let wrong: Vec<_> = (0..self.width * self.height)
            .map(|n| (n % self.width, n / self.width))
            .filter_map(|(x, y)| Some(((x, y), self.get(x, y)?, shown.get(x, y)?)))
            .filter(|(_, expected, found)| expected != found)
            .collect();
        let first = &wrong[..wrong.len().min(12)];
        assert!(
            wrong.is_empty(),
            "{} pixels differ; (place, expected, found): {first:?}",
            wrong.len()
        );
    }
}
