//! The GLSL of Throng and its SPIR-V.
