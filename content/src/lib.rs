//! glTF, images, Decentraland formats and asset sources for Throng.
