mod figures;

#[test]
fn five_avatars_dance_side_by_side() {
    let figures = figures::figures("cpu_only.png");
    assert_eq!(figures.len(), 5, "{figures:?}");
}
