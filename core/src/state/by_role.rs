//! Components of which an avatar has one for each role that a clip plays in.

use smallvec::SmallVec;
use specs::prelude::*;

use crate::animation::ClipRole;

/// In the order of the roles, and never empty.
pub(crate) struct ByRole<T>(SmallVec<[(ClipRole, T); 1]>);

impl<T> ByRole<T> {
    pub(crate) fn get(&self, role: ClipRole) -> Option<&T> {
        self.iter().find(|(own, _)| *own == role).map(|(_, value)| value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (ClipRole, &T)> {
        self.0.iter().map(|(role, value)| (*role, value))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }
}

/// Reaches one role of one avatar.
pub(crate) trait RoleStorage<T> {
    fn of_role(&mut self, entity: Entity, role: ClipRole) -> Option<&mut T>;

    /// Those that the avatar has a value for.
    fn roles(&self, entity: Entity) -> SmallVec<[ClipRole; 8]>;

    fn take(&mut self, entity: Entity, role: ClipRole) -> Option<T>;

    fn put(&mut self, entity: Entity, role: ClipRole, value: T);
}

impl<T> RoleStorage<T> for WriteStorage<'_, ByRole<T>>
where
    T: Send + Sync + 'static,
    ByRole<T>: Component<Storage = DenseVecStorage<ByRole<T>>>,
{
    fn of_role(&mut self, entity: Entity, role: ClipRole) -> Option<&mut T> {
        self.get_mut(entity)?.0.iter_mut().find(|(own, _)| *own == role).map(|(_, value)| value)
    }

    fn roles(&self, entity: Entity) -> SmallVec<[ClipRole; 8]> {
        self.get(entity).into_iter().flat_map(ByRole::iter).map(|(role, _)| role).collect()
    }

    fn take(&mut self, entity: Entity, role: ClipRole) -> Option<T> {
        let values = &mut self.get_mut(entity)?.0;
        let (_, value) = values.remove(values.iter().position(|(own, _)| *own == role)?);
        if values.is_empty() {
            self.remove(entity);
        }
        Some(value)
    }

    fn put(&mut self, entity: Entity, role: ClipRole, value: T) {
        let Ok(entry) = self.entry(entity) else { return };
        let values = &mut entry.or_insert_with(|| ByRole(SmallVec::new())).0;
        values.retain(|(own, _)| *own != role);
        values.insert(values.partition_point(|(own, _)| *own < role), (role, value));
    }
}
