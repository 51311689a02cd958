// Which pipeline a hardware shader is specialised for.

const uint PASS_OPAQUE = 0u;
const uint PASS_CUTOUT = 1u;
const uint PASS_FACE = 2u;
const uint PASS_OUTLINE = 3u;
const uint PASS_BLEND = 4u;
layout(constant_id = 0) const uint CHOSEN_PASS = PASS_OPAQUE;
// As in variant.glsl.
uint chosen_pass() { return CHOSEN_PASS; }
#define PASS chosen_pass()
