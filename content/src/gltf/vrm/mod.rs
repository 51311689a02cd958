//! What VRM 0.x, VRM 1.0 and VRMA add to a glTF file's nodes.

mod constraints;
mod first_person;
mod humanoid;
mod licence;
mod rigging;
mod springs;
mod springs_v0;

pub(super) use first_person::first_person;
pub(super) use licence::licence;
pub(super) use rigging::rigging;
