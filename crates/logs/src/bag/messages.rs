//! The ROS 2 messages that are read or written, in CDR, with the definitions that a bag carries.

use botyard_core::world::geometry::{Pose, angle};
use byteorder::{BigEndian, LittleEndian};
use glam::{DAffine3, DQuat, DVec3, DVec4};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io;

/// What a message begins with, if it is little-endian.
const ENCAPSULATION: [u8; 4] = [0, 1, 0, 0];

const DEFINITIONS: [(&str, &str); 16] = [
    (
        "sensor_msgs/LaserScan",
        "std_msgs/Header header\nfloat32 angle_min\nfloat32 angle_max\nfloat32 angle_increment\nfloat32 time_increment\nfloat32 scan_time\nfloat32 range_min\nfloat32 range_max\nfloat32[] ranges\nfloat32[] intensities",
    ),
    (
        "nav_msgs/Odometry",
        "std_msgs/Header header\nstring child_frame_id\ngeometry_msgs/PoseWithCovariance pose\ngeometry_msgs/TwistWithCovariance twist",
    ),
    ("nav_msgs/OccupancyGrid", "std_msgs/Header header\nnav_msgs/MapMetaData info\nint8[] data"),
    (
        "nav_msgs/MapMetaData",
        "builtin_interfaces/Time map_load_time\nfloat32 resolution\nuint32 width\nuint32 height\ngeometry_msgs/Pose origin",
    ),
    ("tf2_msgs/TFMessage", "geometry_msgs/TransformStamped[] transforms"),
    (
        "geometry_msgs/TransformStamped",
        "std_msgs/Header header\nstring child_frame_id\ngeometry_msgs/Transform transform",
    ),
    (
        "geometry_msgs/Transform",
        "geometry_msgs/Vector3 translation\ngeometry_msgs/Quaternion rotation",
    ),
    ("geometry_msgs/PoseWithCovariance", "geometry_msgs/Pose pose\nfloat64[36] covariance"),
    ("geometry_msgs/TwistWithCovariance", "geometry_msgs/Twist twist\nfloat64[36] covariance"),
    ("geometry_msgs/Pose", "geometry_msgs/Point position\ngeometry_msgs/Quaternion orientation"),
    ("geometry_msgs/Twist", "geometry_msgs/Vector3 linear\ngeometry_msgs/Vector3 angular"),
    ("geometry_msgs/Point", "float64 x\nfloat64 y\nfloat64 z"),
    ("geometry_msgs/Vector3", "float64 x\nfloat64 y\nfloat64 z"),
    ("geometry_msgs/Quaternion", "float64 x 0\nfloat64 y 0\nfloat64 z 0\nfloat64 w 1"),
    ("std_msgs/Header", "builtin_interfaces/Time stamp\nstring frame_id"),
    ("builtin_interfaces/Time", "int32 sec\nuint32 nanosec"),
];

pub trait Message: Serialize + DeserializeOwned {
    const TYPE: &str;

    fn encode(&self) -> io::Result<Vec<u8>> {
        let body = cdr_encoding::to_vec::<_, LittleEndian>(self).map_err(io::Error::other)?;
        Ok([&ENCAPSULATION, &body[..]].concat())
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let decoded = match bytes.split_first_chunk()? {
            ([0, 0, _, _], body) => cdr_encoding::from_bytes::<_, BigEndian>(body),
            ([0, 1, _, _], body) => cdr_encoding::from_bytes::<_, LittleEndian>(body),
            _ => return None,
        };
        Some(decoded.ok()?.0)
    }

    /// Its fields, and then those of each type that it uses. A type is listed after all that use it.
    fn definition() -> String {
        let mut text = String::new();
        for (name, fields) in DEFINITIONS {
            if name == Self::TYPE.replace("/msg", "") {
                text += fields;
            } else if text.split([' ', '[', '\n']).any(|word| word == name) {
                text += &format!("\n{}\nMSG: {name}\n{fields}", "=".repeat(80));
            }
        }
        text + "\n"
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Header {
    pub stamp: Time,
    pub frame: String,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Time(i32, u32);

/// Both a `Pose` and a `Transform`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Placement {
    pub position: [f64; 3],
    pub quaternion: [f64; 4],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LaserScan {
    pub header: Header,
    pub angle_min: f32,
    pub angle_max: f32,
    pub angle_increment: f32,
    pub time_increment: f32,
    pub scan_time: f32,
    pub range_min: f32,
    pub range_max: f32,
    pub ranges: Vec<f32>,
    pub intensities: Vec<f32>,
}

/// The pose of the frame `child`, in the header's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transform {
    pub header: Header,
    pub child: String,
    pub placement: Placement,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Odometry {
    pub pose: Transform,
    pub pose_covariance: [[f64; 6]; 6],
    pub twist: Twist,
    pub twist_covariance: [[f64; 6]; 6],
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Twist {
    pub linear: [f64; 3],
    pub angular: [f64; 3],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transforms(pub Vec<Transform>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OccupancyGrid {
    pub header: Header,
    pub loaded: Time,
    pub resolution: f32,
    pub size: [u32; 2],
    pub origin: Placement,
    /// Row by row from the bottom.
    pub cells: Vec<i8>,
}

impl Message for LaserScan {
    const TYPE: &str = "sensor_msgs/msg/LaserScan";
}

impl Message for Odometry {
    const TYPE: &str = "nav_msgs/msg/Odometry";
}

impl Message for Twist {
    const TYPE: &str = "geometry_msgs/msg/Twist";
}

impl Message for Transforms {
    const TYPE: &str = "tf2_msgs/msg/TFMessage";
}

impl Message for OccupancyGrid {
    const TYPE: &str = "nav_msgs/msg/OccupancyGrid";
}

impl Time {
    pub fn of(nanoseconds: u64) -> Self {
        Self((nanoseconds / 1_000_000_000) as i32, (nanoseconds % 1_000_000_000) as u32)
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) + f64::from(self.1) / 1e9
    }
}

impl Placement {
    pub fn of(pose: Pose) -> Self {
        let half = angle::direction(pose.heading() / 2.0);
        Self { position: pose.position.extend(0.0).into(), quaternion: [0.0, 0.0, half.y, half.x] }
    }

    /// `None` if it is not made of numbers.
    pub fn affine(self) -> Option<DAffine3> {
        let rotation = DQuat::from_vec4(DVec4::from(self.quaternion).try_normalize()?);
        Some(DAffine3::from_rotation_translation(rotation, DVec3::from(self.position)))
            .filter(DAffine3::is_finite)
    }
}
