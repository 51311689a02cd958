// What a pipeline is able to draw, so that a scene pays only for what it uses.
//
// The low byte is how many texture arrays it can read: software drivers run every case of a switch. The next bits are
// for extras, which are all that a material or a mesh can have beyond Decentraland's; for effects, which are local
// lights, further cascades and appearances; for outputs besides the colour; and for a host's own light.

layout(constant_id = 1) const uint VARIANT = 0x70fu;
// Through a function, because naga cannot translate arithmetic on specialisation constants.
uint variant() { return VARIANT; }
#define THRONG_ARRAY_COUNT (variant() & 0xffu)
#define THRONG_EXTRAS ((variant() & 0x100u) != 0u)
#define THRONG_EFFECTS ((variant() & 0x200u) != 0u)
#define THRONG_OUTPUTS ((variant() & 0x400u) != 0u)
#ifdef THRONG_BINDINGS
#define THRONG_HOST_LIGHT ((variant() & 0x800u) != 0u)
#else
#define THRONG_HOST_LIGHT false
#endif
