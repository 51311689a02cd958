//! Wavefront OBJ: one object for each part.

use std::io::{self, Write};

use super::part::PosedPart;

pub(super) fn write(writer: &mut dyn Write, parts: &[PosedPart]) -> io::Result<()> {
    writeln!(writer, "# Posed by Throng. Metres, Y up.")?;
    let mut first_vertex = 1;
    for part in parts {
        writeln!(writer, "o {}", one_word(&part.worn.name))?;
        for [x, y, z] in part.positions().map(|position| position.to_array()) {
            writeln!(writer, "v {x} {y} {z}")?;
        }
        for [u, v] in part.worn.mesh.uvs() {
            // OBJ's V runs up the image.
            writeln!(writer, "vt {u} {}", 1.0 - v)?;
        }
        for [x, y, z] in part.normals() {
            writeln!(writer, "vn {x:.4} {y:.4} {z:.4}")?;
        }
        for triangle in part.worn.mesh.triangles(0) {
            let [a, b, c] = triangle.map(|index| first_vertex + index as usize);
            writeln!(writer, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
        }
        first_vertex += part.vertices.len();
    }
    Ok(())
}

/// OBJ has no quoting: a line break would start a statement, a backslash join two, and `#` hide one.
fn one_word(name: &str) -> String {
    name.replace(|character: char| !character.is_alphanumeric() && !"-.".contains(character), "_")
}
