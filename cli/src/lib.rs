//! Render, pose and inspect avatars from the command line.
