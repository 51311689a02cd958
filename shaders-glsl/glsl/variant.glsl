// What a pipeline is able to draw, so that a scene pays only for what it uses.
//
// The low byte is how many texture arrays it can read: software drivers run every case of a switch. The next bits are
// for extras, which are all that a material or a mesh can have beyond Decentraland's; for effects, which are local
// lights, further cascades and appearances; and for outputs besides the colour.

layout(constant_id = 1) const uint VARIANT = 0x70fu;
#define THRONG_ARRAY_COUNT (VARIANT & 0xffu)
#define THRONG_EXTRAS ((VARIANT & 0x100u) != 0u)
#define THRONG_EFFECTS ((VARIANT & 0x200u) != 0u)
#define THRONG_OUTPUTS ((VARIANT & 0x400u) != 0u)
