//! Which part of the arena is on screen. Screen coordinates are CSS pixels, with y down.

use botyard_core::Vec2;

/// Pixels round a fitted arena, and more above it for the tools and the caption.
const MARGIN: f64 = 16.0;
const TOOLS: f64 = 46.0;
const MOST_PIXELS_A_METRE: f64 = 5_000.0;
/// In pixels.
const FOLLOWED_RADIUS: f64 = 26.0;
const LONGEST_SCALE_BAR: f64 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub screen: Vec2,
    arena: Vec2,
    /// Pixels kept clear above a fitted arena.
    headroom: f64,
    /// The place in the middle of the screen, and pixels a metre. `None` keeps the arena fitted.
    chosen: Option<(Vec2, f64)>,
    /// Whether it should be kept on a robot. Panning or fitting ends that.
    pub follows: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { screen: Vec2::ONE, arena: Vec2::ONE, headroom: TOOLS, chosen: None, follows: false }
    }
}

impl Camera {
    /// Fits an arena to a small picture that has no tools over it.
    pub fn framing(arena: Vec2, screen: Vec2) -> Self {
        let scale = ((screen - MARGIN) / arena).min_element();
        Self { screen, chosen: Some((arena / 2.0, scale)), ..Self::filling(arena) }
    }

    /// Keeps an arena fitted, with no room for tools over it.
    pub fn filling(arena: Vec2) -> Self {
        Self { arena, headroom: 0.0, ..Self::default() }
    }

    /// Keeps the view if the arena is the same size as before.
    pub fn set_arena(&mut self, size: Vec2) {
        if size != self.arena {
            self.arena = size;
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        (self.chosen, self.follows) = (None, false);
    }

    /// Keeps a robot in the middle. From the whole arena, it first closes in.
    pub fn follow(&mut self, position: Vec2, radius: f64) {
        let close = (FOLLOWED_RADIUS / radius).max(1.5 * self.fitted_scale());
        self.look_at(position, self.chosen.map_or(close, |(_, scale)| scale));
    }

    /// Pixels a metre.
    pub fn scale(&self) -> f64 {
        self.chosen.map_or_else(|| self.fitted_scale(), |(_, scale)| scale)
    }

    pub fn to_screen(self, point: Vec2) -> Vec2 {
        self.screen / 2.0 + flip(point - self.centre()) * self.scale()
    }

    pub fn to_arena(self, pixel: Vec2) -> Vec2 {
        self.centre() + flip(pixel - self.screen / 2.0) / self.scale()
    }

    /// Drags the arena by this many pixels.
    pub fn pan(&mut self, pixels: Vec2) {
        self.follows = false;
        self.look_at(self.to_arena(self.screen / 2.0 - pixels), self.scale());
    }

    /// Zooms while the place under `pixel` stays there.
    pub fn zoom(&mut self, factor: f64, pixel: Vec2) {
        let fitted = self.fitted_scale();
        let scale = (self.scale() * factor).clamp(fitted / 4.0, MOST_PIXELS_A_METRE.max(fitted));
        self.look_at(self.to_arena(pixel) - flip(pixel - self.screen / 2.0) / scale, scale);
    }

    /// A round length in metres that makes a bar of handy size.
    pub fn scale_bar(&self) -> f64 {
        let longest = LONGEST_SCALE_BAR / self.scale();
        let decade = 10_f64.powi(longest.log10().floor() as i32);
        [5.0, 2.0]
            .into_iter()
            .map(|step| step * decade)
            .find(|&bar| bar <= longest)
            .unwrap_or(decade)
    }

    /// The middle of the screen stays over the arena, so that it cannot be lost.
    pub fn look_at(&mut self, centre: Vec2, scale: f64) {
        self.chosen = Some((centre.clamp(Vec2::ZERO, self.arena), scale));
    }

    fn centre(&self) -> Vec2 {
        let fitted = || (self.arena + Vec2::Y * self.headroom / self.fitted_scale()) / 2.0;
        self.chosen.map_or_else(fitted, |(centre, _)| centre)
    }

    fn fitted_scale(&self) -> f64 {
        ((self.screen - 2.0 * MARGIN - Vec2::Y * self.headroom).max(self.screen / 2.0) / self.arena)
            .min_element()
    }
}

fn flip(vector: Vec2) -> Vec2 {
    Vec2::new(vector.x, -vector.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        Camera {
            screen: Vec2::new(800.0, 600.0),
            arena: Vec2::new(20.0, 10.0),
            ..Camera::default()
        }
    }

    #[test]
    fn a_fitted_arena_fills_the_screen_with_y_up() {
        assert!(camera().to_screen(Vec2::ZERO).abs_diff_eq(Vec2::new(16.0, 515.0), 1e-9));
        assert_eq!(camera().scale_bar(), 2.0);
    }

    #[test]
    fn it_follows_a_robot_closely_until_it_is_panned() {
        let (mut camera, robot) = (Camera { follows: true, ..camera() }, Vec2::new(3.0, 4.0));
        camera.follow(robot, 0.1);
        assert_eq!((camera.to_screen(robot), camera.scale()), (Vec2::new(400.0, 300.0), 260.0));
        camera.zoom(2.0, Vec2::ZERO);
        assert!(camera.follows);
        camera.pan(Vec2::X);
        assert!(!camera.follows);
    }

    #[test]
    fn zooming_holds_the_place_under_the_pointer_and_panning_carries_it() {
        let (mut camera, pointer) = (camera(), Vec2::new(300.0, 250.0));
        let place = camera.to_arena(pointer);
        camera.zoom(3.0, pointer);
        camera.pan(Vec2::new(10.0, 20.0));
        assert!(camera.to_screen(place).abs_diff_eq(Vec2::new(310.0, 270.0), 1e-9));
    }
}
