//! Follows the wall on its right, and maps by its wheels alone. Watch the map bend, and mend that.
//! knows: starts
//! needs: lidar, odometry
//! param seconds = 200 in 10..3000: When it hands in its map. This must be before the time limit.

// This runs once. What is kept in `this` lasts from tick to tick.
fn init() {
    this.walls = grid(0.1, 18);
    this.next_scan = 0;
}

// This runs on every tick.
fn tick() {
    // The wheels drift. Can you correct this, by fitting each scan to the map so far?
    let start = starts()[me().rank];
    let place = pose(to_world(start, odometry()), start.heading + odometry().heading);
    guess(place);

    // It keeps the nearest thing that is ahead or on its right at half a metre.
    let ranges = lidar();
    let bearings = lidar_bearings();
    let nearest = 0;
    for ray in 0..ranges.len() {
        if bearings[ray] < 0.8 && ranges[ray] < ranges[nearest] { nearest = ray; }
    }
    let aim = bearings[nearest] + PI / 2 * clamp(2 - ranges[nearest] / 0.5, 0, 1.3);
    steer(if abs(aim) < 0.6 { me().speed } else { 0 }, 2 * aim);

    if time() >= this.next_scan {
        this.next_scan += 1;
        for ray in 0..ranges.len() {
            if ranges[ray] < 3 { this.walls.set(to_world(place, polar(ranges[ray], bearings[ray])), 1); }
        }
        draw("belief", this.walls);
    }
    if time() >= params.seconds { hand_in_map(this.walls); }
}
