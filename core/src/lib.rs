//! Avatar descriptions to dressed, animated crowds: the ECS, assets and frame commands of Throng.
