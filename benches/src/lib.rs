//! Benchmark scenes, baselines and ceilings for Throng.
