use super::*;
use botyard_core::registry;
use botyard_core::script::NoPython;
use botyard_core::tasks::TASKS;

fn names(world: &World) -> Vec<&str> {
    world.teams()[0].columns().iter().map(|column| column.name.as_str()).collect()
}

#[test]
fn every_sensor_but_the_radios_is_observed() {
    let paths =
        Vec::from_iter(registry::sensors().map(|it| format!("robots.robot.sensors.{}", it.name)));
    let edits = paths.iter().map(|path| (path.as_str(), "{}"));
    let edits = edits.chain([("robots.robot.count", "2"), ("arena.landmarks.mast", "[1, 1]")]);
    let scenario = Scenario::preset("goal").unwrap().with_edits(edits).unwrap();
    let world = World::new(&scenario, &Choices::default()).unwrap();
    let is_observed = |sensor: &&str| names(&world).iter().any(|name| name.starts_with(sensor));
    let missing = registry::sensors().map(|sensor| sensor.name).filter(|it| !is_observed(it));
    assert_eq!(Vec::from_iter(missing), ["radio", "link"]);
}

#[test]
fn a_seeker_is_not_told_where_the_hiders_are_however_it_asks() {
    let scenario = Scenario::preset("hide-and-seek").unwrap();
    let asking = Choices { knows: Some(vec!["positions".into()]), ..Choices::default() };
    assert!(World::new(&scenario, &asking).err().unwrap().to_string().contains("may not"));

    let edits =
        [("robots.seeker.behaviour", "external"), ("robots.seeker.params.knows_positions", "true")];
    let world = World::new(&scenario.with_edits(edits).unwrap(), &Choices::default()).unwrap();
    assert!(names(&world).iter().all(|name| !name.starts_with("positions")));
}

#[test]
fn rewards_add_up_to_the_rise_in_their_measures() {
    let choices = Choices { repeat: Some(3), ..Choices::default() };
    let mut world = World::new(&Scenario::preset("coverage").unwrap(), &choices).unwrap();
    let coverage = |world: &World| world.simulation.report().metrics["coverage"];
    let (before, mut total) = (coverage(&world), 0.0);
    for _ in 0..50 {
        let mut rewards = [0.0];
        world.step(&[1.0, 0.1], &mut rewards, &mut NoPython).unwrap();
        total += rewards[0];
    }
    assert_eq!(world.simulation.ticks(), 150);
    assert!(total > 0.5 && (total - 100.0 * (coverage(&world) - before)).abs() < 1e-9, "{total}");
}

#[test]
fn the_manual_has_each_tasks_reward() {
    let manual = include_str!("../../../../docs/research/learning.md");
    for task in TASKS {
        let plain = task.roles.is_empty().then_some(botyard_core::robot::Role::PLAIN);
        for role in task.roles.iter().copied().chain(plain) {
            let weights = (task.reward)(role).iter().map(|(name, it)| format!("\"{name}\": {it}"));
            let weights = format!("`{{{}}}`", Vec::from_iter(weights).join(", "));
            let is_its_row = |line: &str| line.contains(task.name) && line.contains(&weights);
            assert!(manual.lines().any(is_its_row), "{}: {weights}", task.name);
        }
    }
}
