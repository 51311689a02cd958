//! Profiles, protobuf and URNs.

mod mutation;
mod profiles;
mod protobuf;
