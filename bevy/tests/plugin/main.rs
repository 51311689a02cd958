//! The plugin in whole apps. Each compiles Bevy's shaders, so one test checks several things in turn.

mod assets;
mod components;
mod entities;
mod lighting;
mod packs;
mod studio;

#[test]
fn the_readme_leads_with_the_example_in_at_most_thirty_lines() {
    let program = include_str!("../../examples/dance.rs").split_once("\n\n").unwrap().1;
    let first_block = include_str!("../../../README.md").split("```").nth(1).unwrap();
    assert_eq!(first_block, format!("rust,ignore\n{program}"));
    assert!(program.lines().count() <= 30);
}
