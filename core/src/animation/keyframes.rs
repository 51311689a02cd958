//! Whole poses at shared times, laid out so that sampling reads two runs of memory and keeps no state.

use std::ops::Range;

use super::lanes::{Group, LANES, Row};
use super::transform::JointTransform;

/// The rows of a [`Group`] that hold translation, rotation and scale.
const PROPERTY_ROWS: [Range<usize>; 3] = [0..3, 3..7, 7..10];

/// Poses of a rig at increasing times, the first of which is zero.
#[derive(Debug)]
pub(super) struct Keyframes {
    times: Vec<f32>,
    /// For each equal slice of the clip's length, the number of frames before it.
    buckets: Vec<u32>,
    buckets_per_second: f32,
    pub(super) groups: Vec<GroupKeys>,
    /// Frame after frame, the rows that move. Neighbouring quaternions have the nearer of their two signs.
    rows: Vec<Row>,
    rows_per_frame: usize,
}

/// What is stored once for eight joints.
#[derive(Debug)]
pub(super) struct GroupKeys {
    pub(super) constant: Group,
    /// Where translation, rotation and scale start in a frame, if they move for any of the eight.
    pub(super) starts: [Option<u16>; 3],
}

/// A time between two frames.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a> {
    pub(super) groups: &'a [GroupKeys],
    pub(super) from: &'a [Row],
    pub(super) to: &'a [Row],
    pub(super) fraction: f32,
}

impl Keyframes {
    /// A pose that never changes.
    pub(super) fn still(pose: &[JointTransform]) -> Self {
        let mut keys = Self::new(pose, &vec![[false; 3]; pose.len()]);
        keys.fill(vec![0.0], pose.to_vec(), |_, _| {});
        keys
    }

    /// Lays out the frames, which [`fill`](Self::fill) must then supply. `moves` tells, for each joint, whether its
    /// translation, rotation and scale ever leave their values in `pose`.
    pub(super) fn new(pose: &[JointTransform], moves: &[[bool; 3]]) -> Self {
        let mut rows_per_frame = 0;
        let lay_out = |(pose, moves): (&[JointTransform], &[[bool; 3]])| GroupKeys {
            constant: Group::pack(pose),
            starts: [0, 1, 2].map(|property| {
                let start = moves.iter().any(|joint| joint[property]).then_some(rows_per_frame as u16)?;
                rows_per_frame += PROPERTY_ROWS[property].len();
                Some(start)
            }),
        };
        let groups = pose.chunks(LANES).zip(moves.chunks(LANES)).map(lay_out).collect();
        Self {
            times: Vec::new(),
            buckets: Vec::new(),
            buckets_per_second: 0.0,
            groups,
            rows: Vec::new(),
            rows_per_frame,
        }
    }

    /// Stores a frame for each time. `advance` turns `pose` into the pose of the frame whose number it is given.
    pub(super) fn fill(
        &mut self,
        times: Vec<f32>,
        mut pose: Vec<JointTransform>,
        mut advance: impl FnMut(usize, &mut [JointTransform]),
    ) {
        self.rows.reserve_exact(times.len() * self.rows_per_frame);
        for frame in 0..times.len() {
            advance(frame, &mut pose);
            for (keys, pose) in self.groups.iter().zip(pose.chunks(LANES)) {
                let group = Group::pack(pose);
                for (rows, _) in PROPERTY_ROWS.into_iter().zip(keys.starts).filter(|(_, start)| start.is_some()) {
                    self.rows.extend_from_slice(&group.0[rows]);
                }
            }
        }
        self.times = times;
        self.index_times();
    }

    fn index_times(&mut self) {
        self.buckets_per_second = (2.0 * self.times.len() as f32 / self.duration()).min(f32::MAX);
        let frames_before = |bucket| self.times.partition_point(|&time| self.bucket(time) < bucket) as u32;
        self.buckets = (0..=self.bucket(self.duration()) + 1).map(frames_before).collect();
    }

    fn bucket(&self, time: f32) -> usize {
        (time * self.buckets_per_second) as u32 as usize
    }

    pub(super) fn duration(&self) -> f32 {
        self.times[self.times.len() - 1]
    }

    pub(super) fn frame_bytes(&self) -> usize {
        self.rows_per_frame * size_of::<Row>() + size_of::<f32>() + 2 * size_of::<u32>()
    }

    pub(super) fn bytes(&self) -> usize {
        self.times.len() * self.frame_bytes() + size_of_val(&*self.groups)
    }

    /// Times outside the clip give its ends, and NaN its start.
    #[inline(always)]
    pub(super) fn cursor(&self, time: f32) -> Cursor<'_> {
        let time = if time > 0.0 { time.min(self.duration()) } else { 0.0 };
        let bucket = self.bucket(time);
        let (first, end) = (self.buckets[bucket] as usize, self.buckets[bucket + 1] as usize);
        let frame = first + self.times[first..end].partition_point(|&key| key <= time) - 1;
        let (next, fraction) = match self.times.get(frame + 1) {
            Some(&next_time) => (frame + 1, (time - self.times[frame]) / (next_time - self.times[frame])),
            None => (frame, 0.0),
        };
        let rows = |frame: usize| &self.rows[frame * self.rows_per_frame..][..self.rows_per_frame];
        Cursor { groups: &self.groups, from: rows(frame), to: rows(next), fraction }
    }
}

/// Moving along the chord between two quaternions turns slowly at the ends and fast in the middle. Adding this, times
/// the chord's squared length, to the fraction evens that out, so a quarter as many frames match glTF's slerp.
///
/// It is the second term of the series for `tan(u h) / tan(h)`, where `u = 2 fraction - 1` and the chord is `2 sin(h)`.
#[inline(always)]
pub(super) fn arc_correction(fraction: f32) -> f32 {
    let centred = 2.0 * fraction - 1.0;
    centred * (centred * centred - 1.0) * (1.0 / 24.0)
}
