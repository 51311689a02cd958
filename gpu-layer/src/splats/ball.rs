//! The icosahedron that stands for a ball where splats are drawn as triangles.

/// They make its mean silhouette as large as that of a ball of radius one. As in `far.glsl`.
const SHORT: f32 = 0.602_3;
const LONG: f32 = 0.974_5;

/// Its corners.
pub const BALL_CORNERS: [[f32; 3]; 12] = [
    [0.0, SHORT, LONG],
    [0.0, -SHORT, LONG],
    [0.0, SHORT, -LONG],
    [0.0, -SHORT, -LONG],
    [LONG, 0.0, SHORT],
    [LONG, 0.0, -SHORT],
    [-LONG, 0.0, SHORT],
    [-LONG, 0.0, -SHORT],
    [SHORT, LONG, 0.0],
    [-SHORT, LONG, 0.0],
    [SHORT, -LONG, 0.0],
    [-SHORT, -LONG, 0.0],
];

/// Its triangles, counter-clockwise from outside.
pub const BALL_TRIANGLES: [[u32; 3]; 20] = [
    [0, 1, 4],
    [0, 6, 1],
    [0, 4, 8],
    [0, 9, 6],
    [0, 8, 9],
    [1, 10, 4],
    [1, 6, 11],
    [1, 11, 10],
    [2, 5, 3],
    [2, 3, 7],
    [2, 8, 5],
    [2, 7, 9],
    [2, 9, 8],
    [3, 5, 10],
    [3, 11, 7],
    [3, 10, 11],
    [4, 5, 8],
    [4, 10, 5],
    [6, 9, 7],
    [6, 7, 11],
];

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn it_faces_outwards_and_has_the_surface_of_a_ball() {
        let facing_outwards = BALL_TRIANGLES.map(|triangle| {
            let [a, b, c] = triangle.map(|corner| Vec3::from(BALL_CORNERS[corner as usize]));
            (b - a).cross(c - a).dot((a + b + c).normalize()) / 2.0
        });
        assert!((facing_outwards.iter().sum::<f32>() - 4.0 * std::f32::consts::PI).abs() < 0.01);
    }
}
