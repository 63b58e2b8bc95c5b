//! Keeps a map of where a hider may be, and goes where most of that is soonest seen.
//! knows: map, pose
//! needs: camera, bumper
//! param creep = 0.004 in 0..0.5: How fast the chance seeps back into cleared floor.
//! param detour = 3.0 in 0.1..20: The larger, the less it minds a long way, in metres.
//! param patience = 4.0 in 0.5..30: Seconds before it chooses again.

fn init() {
    // For each square of floor, the chance that a hider is in it.
    this.chance = grid(0.4);
    this.chance.fill(1);
    this.target = here().position;
    this.choose_at = 0;
}

fn tick() {
    // What the camera shows to be empty is empty, but hiders move, so that does not last.
    this.chance.set_seen(0);
    this.chance.spread(params.creep);
    draw("belief", this.chance);

    if blocked() {
        drive(-0.2);
        this.choose_at = time() + 0.5;
    } else if time() >= this.choose_at || !busy() || in_view(this.target) {
        this.choose();
    }
}

fn choose() {
    // A square is worth the chance in and around it, less for being far away.
    let worth = this.chance.copy();
    for pass in 0..4 {
        worth.spread(0.8);
    }
    worth.multiply(this.chance);
    let cost = worth.distances(here());
    cost.add(params.detour);
    worth.divide(cost);

    this.target = worth.highest();
    this.choose_at = time() + params.patience;
    draw("target", this.target);

    // Turning to look is quicker than driving there.
    let is_near = distance(here(), this.target) < 0.9 * camera().range;
    if is_near && line_of_sight(here(), this.target) {
        stop();
        face(this.target);
    } else if !go_to(this.target) {
        this.chance.set(this.target, 0);
    }
    // A square that it stands in may lie behind the camera for ever.
    this.chance.set_near(here(), 0.3, 0);
}
