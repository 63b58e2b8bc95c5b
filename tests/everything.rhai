//! Calls every function, and lets each result steer, so that one differing bit changes the digest.
//! knows: map, pose, starts, seeker-starts, positions, waypoints, layout
//! needs: ranges, lidar, wall, ultrasonic, neighbours, bumper, colour, hatch, dirt
//! needs: odometry, compass, camera, radio, link, localiser, gps
//! needs: encoders, gyro, floor, landmarks, goal, gripper, slam

fn init() {
    this.floor = grid(0.2);
    this.floor.fill(1);
    this.guesses = particles(50);
    hand_in_map([point(1, 1)]);
}

fn maths(x) {
    let power = 1.1;
    power **= x;
    let big = 4294967296 * 3 + floor(x * 1000);
    [
        sin(x * 1e5), cos(x), tan(x), asin(x), acos(x), atan2(x, -1), exp(x), ln(x), sqrt(x), power,
        x ** 0.3, x ** 7, 3 ** x, 7 / 2, 1e9 % x, wrap(x * 99), radians(x), degrees(x), abs(-x),
        sign(x), min(x, 0.5), max(x, 0.5), clamp(x, 0.2, 0.8), ceil(x), round(x), big % 977,
        big >> 31, (big << 5) ^ 9, normal(1), random(2, 3), chance(x), to_string(x),
    ]
}

fn lists(x) {
    let items = list(3, x) + ranges();
    items.push(2);
    items.insert(1, 0.5);
    items.remove(0);
    items.sort();
    items.reverse();
    let ties = [];
    for index in 0..40 {
        ties.push(#{ rank: index % 3, index: index });
    }
    ties.sort_by("rank");
    let fields = #{ b: x, a: 2 };
    let open = queue();
    open.push("far", 2);
    open.push("near", x);
    let results = [
        open.pop(),
        items.pop(), items.shift(), items.least(), items.greatest(), items.sum(), items.pick(),
        items.index_of(2), items.len(), contains(items, 2), ties, fields.keys(), fields.values(),
    ];
    items.clear();
    results + [items.is_empty()]
}

fn places(x) {
    let there = random_place();
    let offset = rotate(unit(polar(2, x)), x) + point(x, 1);
    [
        path(here(), there), path_length(here(), there), line_of_sight(here(), there), in_view(there),
        ray(there, x), clearance(there), reachable(there), bounds(), starts(), seeker_starts(),
        positions(), waypoints(), distance(here(), there), length(offset), angle(offset),
        dot(offset, there), bearing(there), to_world(pose(there, x), offset), to_local(here(), there),
        occupancy(0.5), place_names(),
    ]
}

fn senses() {
    send([time(), 1]);
    if chance(0.5) {
        send_bytes([1, 2]);
    }
    [
        me(), moved(), range_at(1), lidar(), lidar_bearings(), bumped(), bump(), wall(), dirt(),
        echo(), sees_wall(), compass(), odometry(), estimate(), sightings(), camera(), targets(),
        neighbours(), goal(), messages(), mail(), busy(), blocked(), battery(),
        gps(), pushing(), encoders(), gyro(), gyro_rate(), reflectance(), floor_colours(),
        floor_rgb(), landmarks(), holding(), goal_distance(), goal_bearing(),
        slam_pose(), slam_cell(here()), slam_walls(1),
    ]
}

fn beliefs(x) {
    let guesses = this.guesses;
    guesses.scatter(0.2);
    guesses.diffuse(0.1);
    guesses.advance(moved(), 0.1);
    guesses.weigh_seen(0.5);
    guesses.weigh_near(here(), 2);
    guesses.weigh_by_lidar(0.5);
    let best = guesses.best();
    guesses.resample();

    this.floor.set_seen(x);
    this.floor.set_near(here(), 0.3, 2);
    this.floor.set(random_place(), 3);
    this.floor.add_particles(guesses);
    this.floor.spread(0.3);
    let worth = this.floor.copy();
    worth.add(1);
    worth.multiply(this.floor);
    worth.divide(worth.distances(here()));
    guess(best);
    draw("belief", worth);
    [
        best, guesses.weight_near(here(), 1), guesses.poses(), worth.total(), worth.highest(),
        worth.lowest(), worth.get(here()), worth.places()[0],
    ]
}

// Rounds nothing away: a number's text has all its digits.
fn mix(hash, value) {
    let text = `${value}`;
    for index in 0..min(text.len(), 60) {
        hash = (hash * 31 + switch text[index] { '1' => 1, '2' | '3' => 2, '4' | '5' => 3, '7' => 4, _ => 0 }) % 1000003;
    }
    hash
}

fn tick() {
    let x = 0.01 + 0.98 * random();
    let hash = 0;
    for value in maths(x) + lists(x) + places(x) + senses() + this.beliefs(x) {
        hash = mix(hash, value);
    }
    print(hash);
    say("testing");
    draw_line("path", [here(), point(0, 0)]);
    erase("path");
    plot("hash", hash);
    hatch(hash % 2 == 0);
    gripper(hash % 3 == 0);
    switch hash % 12 {
        0 => turn(x),
        1 => drive(x / 9),
        2 => face(x),
        3 => pause(x),
        4 => go_to(random_place()),
        5 => follow([random_place()]),
        6 => stop(),
        7 => slide(point(x, x)),
        8 if me().rank == 0 => done(),
        9 => wheels(x / 9, 0.1),
        _ => steer(x, hash / 1000003),
    };
    show_light("red");
    show_tone(440);
    show_pixels([0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1, 0]);
}
