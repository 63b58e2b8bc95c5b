//! How cleaners keep out of each other's way.
//!
//! Each one radios where it is, and claims the next stretch of its course. None drives into
//! another, or into the claim of one that outranks it; and one that is standing in such a claim
//! moves aside. Ranks are never equal, so two cleaners never wait for each other.

use crate::algorithms::coverage_planning::Site;
use crate::algorithms::path_following::{Course, Pilot};
use crate::robot::sensors::{Packet, Payload};
use crate::world::geometry::{Segment, Vec2, angle, polygon};
use std::cmp::Reverse;

/// The first byte of a beacon, to tell it from other packets.
const TAG: u8 = b'C';
/// In radii: the gap that a cleaner stops short by, and the wider one that it clears for a claim.
const STOPPING_GAP: f64 = 0.3;
const CLAIM_GAP: f64 = 0.5;
/// The moves aside that are tried: this many directions, at these distances in radii.
const DIRECTIONS: u32 = 24;
const DISTANCES: [f64; 5] = [1.0, 2.0, 3.5, 5.5, 8.0];

/// The more urgent of two cleaners outranks the other, or else the one with the lower id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Urgency(u8);

impl Urgency {
    pub const DOCKED: Self = Self(0);
    pub const WORKING: Self = Self(u8::MAX - 1);
    /// It should give way but has nowhere to go, so the other must.
    pub const CORNERED: Self = Self(u8::MAX);

    /// One that has just been moved off its dock must let by the one that moved it.
    pub fn homing(times_docked: u32) -> Self {
        Self(u32::from(Self::WORKING.0 - 1).saturating_sub(times_docked).max(1) as u8)
    }
}

/// What a cleaner tells the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beacon {
    pub id: u32,
    pub urgency: Urgency,
    pub radius: f64,
    /// Where it is, and then points along its course.
    pub claim: [Vec2; 4],
}

impl Beacon {
    /// For a robot that is `here`, on this course.
    pub fn new(id: u32, urgency: Urgency, pilot: Pilot, here: Vec2, course: &Course) -> Self {
        let radius = pilot.chassis.radius;
        let ahead =
            |strides: f64| course.point_ahead(strides * (pilot.braking_distance() + 1.5 * radius));
        Self { id, urgency, radius, claim: [here, ahead(1.0), ahead(2.0), ahead(3.0)] }
    }

    /// The tag, the urgency, the radius in millimetres, the position in centimetres, and the
    /// offsets of the claim from it in centimetres.
    pub fn encode(&self) -> Payload {
        let centimetres = |point: Vec2| (point * 100.0).round().to_array();
        let mut payload = Payload::default();
        payload[..2].copy_from_slice(&[TAG, self.urgency.0]);
        payload[2..4].copy_from_slice(&((self.radius * 1000.0).round() as u16).to_le_bytes());
        let position = centimetres(self.position()).map(|value| (value as i32).to_le_bytes());
        payload[4..12].copy_from_slice(position.as_flattened());
        for (&point, bytes) in self.claim[1..].iter().zip(payload[12..].chunks_mut(4)) {
            let offset = centimetres(point - self.position()).map(|it| (it as i16).to_le_bytes());
            bytes.copy_from_slice(offset.as_flattened());
        }
        payload
    }

    pub fn decode(&Packet { sender, payload }: &Packet) -> Option<Self> {
        let short = |at: usize| f64::from(i16::from_le_bytes([payload[at], payload[at + 1]]));
        let long =
            |at: usize| f64::from(i32::from_le_bytes(std::array::from_fn(|i| payload[at + i])));
        let position = Vec2::new(long(4), long(8)) / 100.0;
        let offset = |at: usize| position + Vec2::new(short(at), short(at + 2)) / 100.0;
        (payload[0] == TAG).then(|| Self {
            id: sender,
            urgency: Urgency(payload[1]),
            radius: short(2) / 1000.0,
            claim: [position, offset(12), offset(16), offset(20)],
        })
    }

    pub fn position(&self) -> Vec2 {
        self.claim[0]
    }

    fn outranks(&self, other: &Self) -> bool {
        self.urgency > Urgency::DOCKED
            && (self.urgency, Reverse(self.id)) > (other.urgency, Reverse(other.id))
    }

    /// Docks may be close together, so on its last stretch it asks for no gap and keeps none.
    fn is_parking(&self) -> bool {
        self.urgency < Urgency::WORKING && self.claim[2] == self.claim[3]
    }

    /// The gap between another's body at `point` and this one's anywhere along its claim.
    fn gap_to_claim(&self, point: Vec2, radius: f64) -> f64 {
        let distances = polygon::legs(&self.claim).map(|leg| leg.distance(point));
        let waived = if self.is_parking() { CLAIM_GAP * radius } else { 0.0 };
        distances.fold(f64::INFINITY, f64::min) - radius - self.radius + waived
    }
}

/// The point of a course that must be clear for the robot to drive on.
pub fn stopping_point(pilot: Pilot, course: &Course) -> Vec2 {
    course.point_ahead(pilot.braking_distance() + pilot.chassis.radius / 2.0)
}

/// One cleaner among those that it hears.
pub struct Traffic<'a> {
    pub own: Beacon,
    pub radio: &'a [Packet],
}

impl Traffic<'_> {
    /// Whether it stands in the claim of one that outranks it.
    pub fn is_in_the_way(&self) -> bool {
        self.room_at(self.own.position()) < CLAIM_GAP * self.own.radius
    }

    /// Whether driving on to a point would bring it too near another, or into such a claim.
    pub fn must_wait_before(&self, point: Vec2) -> bool {
        !self.is_clear_to(point) || self.room_at(point) < CLAIM_GAP * self.own.radius
    }

    pub fn is_clear_to(&self, point: Vec2) -> bool {
        self.blocker(point).is_none()
    }

    /// Where another stands too near the straight way to a point, if one does.
    pub fn blocker(&self, point: Vec2) -> Option<Vec2> {
        let path = Segment::new(self.own.position(), point);
        let least_gap = if self.own.is_parking() { 0.0 } else { STOPPING_GAP * self.own.radius };
        let blocks = |other: &Beacon| {
            let gap = path.distance(other.position()) - self.own.radius - other.radius;
            gap < least_gap && path.vector().dot(other.position() - path.a) > 0.0
        };
        self.others().find(blocks).map(|other| other.position())
    }

    /// The best place in a straight line from here in which to let the others by, if any is better.
    pub fn refuge(&self, site: &Site) -> Option<Vec2> {
        let (here, radius) = (self.own.position(), self.own.radius);
        let merit = |place: Vec2| {
            // Where there is no room to the side, getting farther ahead of them is the next best.
            let seniors = self.others().filter(|other| other.outranks(&self.own));
            let lead =
                seniors.map(|other| other.position().distance(place)).fold(f64::MAX, f64::min);
            self.room_at(place).min(3.0 * CLAIM_GAP * radius) + 0.1 * lead
                - 0.05 * place.distance(here)
        };
        let places = angle::all_round(DIRECTIONS)
            .flat_map(|way| DISTANCES.map(|radii| here + way * radii * radius));
        let is_enough = |place: Vec2| self.room_at(place) >= 2.0 * CLAIM_GAP * radius;
        let rank = |place: Vec2| {
            // Of those that are out of the way, the nearest will do.
            if is_enough(place) { (true, -place.distance(here)) } else { (false, merit(place)) }
        };
        places
            .filter(|&place| is_enough(place) || merit(place) > merit(here) + 0.04 * radius)
            .filter(|&place| {
                self.is_clear_to(place) && site.is_free(Segment::new(here, place), 0.0)
            })
            .map(|place| (rank(place), place))
            .max_by(|a, b| a.0.0.cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1)))
            .map(|(_, place)| place)
    }

    /// The gap that it would leave, at a point, to the claims of those that outrank it.
    fn room_at(&self, point: Vec2) -> f64 {
        let seniors = self.others().filter(|other| other.outranks(&self.own));
        seniors
            .map(|other| other.gap_to_claim(point, self.own.radius))
            .fold(f64::INFINITY, f64::min)
    }

    fn others(&self) -> impl Iterator<Item = Beacon> {
        self.radio.iter().filter_map(Beacon::decode)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_beacon_reads_back_to_the_centimetre_and_other_packets_are_ignored() {
        let start = Vec2::new(-4_321_000.25, 17.5);
        let claim = [0.0, 0.25, 0.5, -1.0].map(|along| start + along);
        let beacon = Beacon { id: 3, urgency: Urgency::homing(2), radius: 0.175, claim };
        assert_eq!(Beacon::decode(&Packet { sender: 3, payload: beacon.encode() }), Some(beacon));
        assert_eq!(Beacon::decode(&Packet { sender: 3, payload: [1; 24] }), None);
    }
}
