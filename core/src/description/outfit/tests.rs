use super::ItemStatus::*;
use super::*;
use crate::description::Category::{Eyes, Hair, Hands, Hat, Helmet, LowerBody, Skin, UpperBody};
use crate::description::{BodyShape, Representation, Urn, Wearable};

fn item(category: Category, hides: &[Category]) -> Item {
    Item::wearable(Urn::new(category.name()).unwrap(), Wearable::new(category).with_hides(CategorySet::of(hides)))
}

fn resolve(shape: &AvatarShape, items: &[Item]) -> Outfit {
    Outfit::resolve(shape, items.iter().map(Some))
}

#[test]
fn each_item_is_told_why_it_is_not_drawn() {
    let items = [
        item(Hair, &[]),
        item(Hat, &[]).with_representations([Representation::new(BodyShape::Female)]),
        item(Hat, &[Hair]),
        item(Hat, &[]),
        item(Category::BodyShape, &[]),
        Item::emote(Urn::emote("wave").unwrap(), false),
    ];
    let outfit = Outfit::resolve(&AvatarShape::default(), items.iter().map(Some).chain([None]));
    let expected = [Hidden { by: 2 }, Unfit, Visible, Displaced { by: 2 }, NotWearable, NotWearable, Unavailable];
    assert_eq!(outfit.statuses(), expected);
}

#[test]
fn a_top_covers_the_hands_unless_it_says_otherwise() {
    let shape = AvatarShape::default();
    let outfit = resolve(&shape, &[item(UpperBody, &[])]);
    assert!(!outfit.draws(BodyPart::UpperBody) && !outfit.draws(BodyPart::Hands) && outfit.draws(BodyPart::Feet));
    let vest = Item::wearable(Urn::new("vest").unwrap(), Wearable::new(UpperBody).with_removes_default_hiding([Hands]));
    assert!(resolve(&shape, &[vest]).draws(BodyPart::Hands));
}

#[test]
fn a_mutual_hide_goes_to_the_higher_priority_unless_forced() {
    let items = [item(Hat, &[Helmet]), item(Helmet, &[Hat])];
    assert_eq!(resolve(&AvatarShape::default(), &items).statuses(), [Hidden { by: 1 }, Visible]);
    assert_eq!(resolve(&AvatarShape::default().with_force_render([Hat]), &items).statuses(), [Visible, Visible]);
}

#[test]
fn a_skin_leaves_only_accessories() {
    let outfit = resolve(&AvatarShape::default(), &[item(LowerBody, &[]), item(Skin, &[]), item(Hat, &[])]);
    assert_eq!(outfit.visible().collect::<Vec<_>>(), [1, 2]);
    assert_eq!(outfit.face(FaceFeature::Mouth), FaceChoice::Hidden);
}

#[test]
fn a_dummy_has_clothes_but_no_person() {
    let items = [item(Hair, &[]), item(Eyes, &[]), item(LowerBody, &[])];
    let dummy = AvatarShape::default().with_show_only_wearables(true);
    let outfit = resolve(&dummy, &items);
    assert_eq!(outfit.statuses(), [OnlyWearablesShown, OnlyWearablesShown, Visible]);
    assert!(!outfit.draws_body() && !outfit.draws(BodyPart::Head));
    assert_eq!(outfit.face(FaceFeature::Eyes), FaceChoice::Hidden);
    assert_eq!(resolve(&dummy.with_force_render([Hair]), &items).item_in(Hair), Some(0));
}
