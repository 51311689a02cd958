//! Checks any Throng backend against the CPU reference.
