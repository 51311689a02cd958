mod figures;

#[test]
fn the_camera_keeps_up_with_three_walkers_in_mid_stride() {
    let figures = figures::figures("own_dispatcher.png");
    assert_eq!(figures.len(), 3, "{figures:?}");
    assert!(figures[1].contains(&(crate::SIZE[0] / 2)), "{figures:?}");
    // From the side, somebody who stands is some 60 pixels wide.
    assert!(figures.iter().any(|columns| columns.len() > 110), "{figures:?}");
}
