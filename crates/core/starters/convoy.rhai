//! Each robot waits for LEAD from the one before it, fetches a ball, and passes LEAD on.
//! needs: ultrasonic, colour, bumper, compass, odometry, hatch, link

// A message is [id, id, source, destination, type, ...]. These are types.
const LEAD = 2;
const START = 3;
const NOBODY = 255;

// This runs once. What is kept in `this` lasts from tick to tick.
fn init() {
    this.home = here();
    this.step = "waiting";
    this.next = NOBODY;
}

// This runs on every tick. Calling a function on `this` lets it use the memory too.
fn tick() {
    for message in mail() {
        if message[4] == START {
            this.next = message[8];
        }
        let is_first = message[4] == START && message[5] == 0;
        if this.step == "waiting" && (is_first || message[4] == LEAD) {
            this.step = "looking";
        }
    }
    if this.step == "going home" {
        // Messages get lost, so it says this often. Would an ACK be better?
        if this.next != NOBODY && chance(0.2) {
            send_bytes([0, 0, me().id + 1, this.next, LEAD]);
        }
        this.go_home();
    } else if this.step != "waiting" {
        this.search();
    }
    say(this.step);
}

// Turns until something is near, and then goes to see whether it is a ball.
fn search() {
    let range = echo() ?? 9;
    if blocked() || bumped() || sees_wall() {
        if !busy() || this.step != "leaving" {
            stop();
            drive(-0.1);
            turn(random(1.5, 3));
            drive(random(0.2, 0.8));
            this.step = "leaving";
        }
    } else if this.step == "leaving" && busy() {
        // It finishes getting away first.
    } else if range < 0.04 {
        stop();
        hatch(true);
        this.step = "going home";
    } else if range < 0.5 {
        steer(0.1, 0);
        this.step = "closing in";
    } else if this.step == "closing in" {
        // The echo has slipped out of the cone, so it looks to both sides.
        turn(-0.4);
        turn(0.8);
        this.step = "looking";
    } else if !busy() {
        turn(random(-1, 1));
        drive(0.4);
        this.step = "looking";
    }
}

fn go_home() {
    if busy() {
        return;
    } else if blocked() {
        drive(-0.1);
        turn(random(-2, 2));
        drive(0.2);
    } else if distance(here(), this.home) > 0.05 {
        go_to(this.home);
    } else {
        done();
    }
}
