"""Bags, against an independent implementation of their format."""

import csv
import json
import math
from pathlib import Path

import numpy as np
import pytest
from conftest import command
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

import botyard

STORE = get_typestore(Stores.ROS2_JAZZY)


def explore():
    """Each topic's messages, decoded by the definitions in the bag itself."""
    words = ["--set", "robots.cleaner.behaviour=explore", "--time", "20"]
    command("run", "coverage", *words, "--bag", "run.mcap", "--trace", "truth.csv")
    topics = {}
    with AnyReader([Path("run.mcap")]) as reader:
        for connection, _, raw in reader.messages():
            message = STORE.deserialize_cdr(raw, connection.msgtype)
            assert (
                type(reader.deserialize(raw, connection.msgtype)).__msgtype__ == connection.msgtype
            )
            topics.setdefault(connection.topic, []).append(message)
    return topics


def places(name):
    with open(name, newline="") as file:
        rows = list(csv.DictReader(file))
    return [(complex(float(it["x"]), float(it["y"])), float(it["heading"])) for it in rows]


def planar(transform):
    turn = complex(transform.rotation.w, transform.rotation.z) ** 2
    return complex(transform.translation.x, transform.translation.y), turn


def test_rosbags_reads_a_run_whose_scans_land_on_its_map():
    topics = explore()
    counts = {topic: len(messages) for topic, messages in topics.items()}
    ticks = len(places("truth.csv"))
    each_tick = dict.fromkeys(["/odom", "/cmd_vel", "/scan", "/tf"], ticks)
    assert counts == {"/map": 1, "/tf_static": 1, **each_tick}
    assert max(twist.linear.x for twist in topics["/cmd_vel"]) > 0.1

    (drift, twist), (reckoned, turn) = (planar(it.transform) for it in topics["/tf"][-1].transforms)
    assert drift + twist * reckoned == pytest.approx(places("truth.csv")[-1][0])
    scan, (grid,) = topics["/scan"][-1], topics["/map"]
    bearings = scan.angle_min + scan.angle_increment * np.arange(len(scan.ranges))
    ends = (scan.ranges * np.exp(1j * bearings))[np.isfinite(scan.ranges)]
    corner = complex(grid.info.origin.position.x, grid.info.origin.position.y)
    cells = (drift + twist * (reckoned + turn * ends) - corner) / grid.info.resolution
    rows, columns = np.nonzero(grid.data.reshape(grid.info.height, -1) == 100)
    assert max(np.abs(columns + 0.5 + 1j * (rows + 0.5) - cell).min() for cell in cells) < 2


@pytest.mark.parametrize("has_tf_odometry", [False, True])
def test_a_compressed_bag_from_rosbags_is_mapped_with_its_laser_upside_down(has_tf_odometry):
    topics = explore()
    # Rolled over, and then turned a quarter to the left.
    rotation = topics["/tf_static"][0].transforms[0].transform.rotation
    rotation.x, rotation.y, rotation.z, rotation.w = math.sqrt(0.5), math.sqrt(0.5), 0.0, 0.0
    for scan in topics["/scan"]:
        scan.angle_min, scan.angle_max = math.pi / 2 - scan.angle_max, math.pi / 2 - scan.angle_min
        scan.ranges = scan.ranges[::-1].copy()
    writer = Writer(Path("bag"), version=9, storage_plugin=StoragePlugin.MCAP)
    writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
    with writer:
        for topic in ["/scan", "/tf_static", "/tf" if has_tf_odometry else "/odom"]:
            kind = topics[topic][0].__msgtype__
            connection = writer.add_connection(topic, kind, typestore=STORE)
            for index, message in enumerate(topics[topic]):
                writer.write(connection, index, STORE.serialize_cdr(message, kind))

    outputs = ["--poses", "poses.csv", "--map-out", "my #1.yaml", "--picture", "map.png"]
    report = json.loads(command("slam", "bag", *outputs, "--json").stdout)
    truth, poses = places("truth.csv"), places("poses.csv")
    assert (report["scans"], report["warnings"]) == (len(truth), [])
    start, facing = truth[0][0], np.exp(1j * truth[0][1])
    assert max(abs(start + facing * a[0] - b[0]) for a, b in zip(poses, truth, strict=True)) < 0.05
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")
    cleaned = botyard.run("coverage", map="my #1.yaml", set={"time_limit": 1})
    assert cleaned.metrics["floor_area"] == pytest.approx(report["floor_area"], rel=0.15)
