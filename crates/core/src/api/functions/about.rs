use super::{Call, DONE, Function, Outcome, Value, function, give, grids, maybe, record};
use crate::base::limits::WALL_POINTS;

pub const INTRODUCTION: &str = "Every robot has these, whatever its sensors.";

pub const FUNCTIONS: &[Function] = &[
    function("time()", "-> number", "Seconds since the start.", |call| give(call.senses()?.time())),
    function(
        "me()",
        "-> map",
        "A map of what the robot is: its `id`, its `rank` in its group from 0, the `count` of \
         that group, its `role`, `radius`, top `speed` and `turn_rate`, the `track` between its wheels, and the seconds in a \
         `tick`.",
        me,
    ),
    function(
        "here()",
        "-> pose",
        "Its pose, as well as it can tell. That is the true one if it knows its pose, or its \
         localiser's if it knows the map, or SLAM's. Otherwise it is reckoned by wheels, gyro and \
         compass, from its start if it knows that and else from (0, 0).",
        |call| give(call.robot()?.state.here),
    ),
    function(
        "moved()",
        "-> pose",
        "How it has moved since the last tick, as a pose in the frame that it then had.",
        |call| give(call.robot()?.state.moved),
    ),
    function(
        "battery()",
        "-> number?",
        "The share of its charge that is left, from 0 to 1, or `()` if the task has given it no \
         battery. It charges while it stands still where it started.",
        |call| maybe(call.senses()?.battery()),
    ),
    function(
        "guess(place)",
        "point",
        "Says where it thinks that it is. The localise and mapping tasks then score this in place \
         of the localiser's pose, or SLAM's.",
        |call| {
            call.robot()?.state.guess = Some(call.point(0)?);
            DONE
        },
    ),
    function(
        "hand_in_map(walls)",
        "[point]|grid",
        "Hands in its map, once, for the mapping task to score: a list of points on walls, or a \
         grid whose squares above 0 are walls.",
        hand_in_map,
    ),
];

fn hand_in_map(call: &mut Call) -> Outcome {
    let walls = if let Value::Grid(_) = call.arguments[0] {
        let field = grids::field(call, 0)?;
        let (grid, squares) = (field.layout.grid, field.layout.places.iter().zip(&*field.values));
        squares.filter(|it| *it.1 > 0.0).map(|it| grid.centre(grid.cell_at(*it.0))).collect()
    } else {
        call.list_of(0, "points, or a grid", Value::as_point)?
    };
    if walls.len() > WALL_POINTS {
        return Err(format!("the map has over {WALL_POINTS} points of wall; space them wider"));
    }
    let handed_in = &mut call.robot()?.state.walls;
    if handed_in.is_some() {
        return Err("it has handed in its map already".into());
    }
    *handed_in = Some(walls.into());
    DONE
}

fn me(call: &mut Call) -> Outcome {
    call.charge(10)?;
    let robot = call.robot()?;
    let (config, chassis) = (&robot.config, robot.config.pilot.chassis);
    give(record([
        ("id", robot.id().into()),
        ("rank", (robot.rank as u32).into()),
        ("count", (config.ids.len() as u32).into()),
        ("role", config.role.name.into()),
        ("radius", chassis.radius.into()),
        ("speed", chassis.speed.into()),
        ("turn_rate", chassis.turn_rate.into()),
        ("track", config.track.into()),
        ("tick", config.pilot.tick.into()),
    ]))
}
