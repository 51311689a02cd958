//! Fits the generated WGSL to a pipeline. It relies on how naga lays its text out, which the backend's tests check.

const OUTPUTS: &str = "struct FragmentOutput {\n";
const RETURN: &str = "return FragmentOutput(";

/// Turns the overrides into constants with these values, by id. Hosts that compile shaders themselves may take none.
pub fn with_constants(text: &str, values: [u32; 2]) -> String {
    let constant = |line: &str| {
        let (id, declaration) = line.strip_prefix("@id(")?.split_once(") override ")?;
        Some(format!("const {} = {}u;\n", declaration.split_once(" = ")?.0, values.get(id.parse::<usize>().ok()?)?))
    };
    text.split_inclusive('\n').map(|line| constant(line).unwrap_or_else(|| line.to_owned())).collect()
}

/// Moves its bindings to another group.
pub fn in_group(text: &str, group: u32) -> String {
    text.replace("@group(0)", &format!("@group({group})"))
}

/// Moves the output at each location to where `new_location` says, or leaves it out.
pub fn with_outputs(text: &str, new_location: impl Fn(u32) -> Option<u32>) -> String {
    let parts = || {
        let (before, rest) = text.split_once(OUTPUTS)?;
        let (members, rest) = rest.split_once("}\n")?;
        let (between, rest) = rest.split_once(RETURN)?;
        Some((before, members, between, rest.split_once(')')?))
    };
    let Some((before, members, between, (values, after))) = parts() else { return text.to_owned() };
    let moved = |member: &str| match member.split_once("@location(").and_then(|(_, rest)| rest.split_once(')')) {
        Some((own, rest)) => Some(format!("    @location({}){rest}\n", new_location(own.parse().ok()?)?)),
        None => Some(format!("{member}\n")),
    };
    let kept = members.lines().zip(values.split(", ")).filter_map(|(member, value)| Some((moved(member)?, value)));
    let (members, values): (String, Vec<_>) = kept.unzip();
    if values.is_empty() {
        // A struct needs a member.
        return format!("{before}{}return{after}", between.replace(" -> FragmentOutput", ""));
    }
    format!("{before}{OUTPUTS}{members}}}\n{between}{RETURN}{}){after}", values.join(", "))
}

/// Sets aside `throng_host_light` of `shadow.glsl`, so that the host can define it.
pub fn without_host_light(text: &str) -> String {
    text.replace("fn throng_host_light(", "fn throng_own_light(")
}
