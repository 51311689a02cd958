//! The CPU backend of Throng, which defines the right answer.
