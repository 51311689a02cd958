// How many texture arrays a pipeline can read. Software drivers run every case of a switch, so fewer is faster there.

layout(constant_id = 1) const uint ARRAY_COUNT = 15u;
#define THRONG_ARRAY_COUNT ARRAY_COUNT
