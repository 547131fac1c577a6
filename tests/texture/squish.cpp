// libsquish, the peer of our encoders, for C.
#include <squish.h>

extern "C" void squish_round_trip(unsigned char *pixels, int width, int height, bool has_alpha,
                                  unsigned char *blocks)
{
    const int flags = (has_alpha ? squish::kDxt5 : squish::kDxt1) | squish::kColourClusterFit;
    squish::CompressImage(pixels, width, height, blocks, flags);
    squish::DecompressImage(pixels, width, height, blocks, flags);
}
