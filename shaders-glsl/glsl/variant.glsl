// What a pipeline is able to draw, so that a scene pays only for what it uses.
//
// The low byte is how many texture arrays it can read: software drivers run every case of a switch. The next bit is
// for extras: all that a material or a mesh can have beyond Decentraland's.

layout(constant_id = 1) const uint VARIANT = 0x10fu;
#define THRONG_ARRAY_COUNT (VARIANT & 0xffu)
#define THRONG_EXTRAS (VARIANT > 0xffu)
