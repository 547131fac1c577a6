// The parts of meshoptimizer that the store calls, as one object.
#include <indexcodec.cpp>
#include <vertexcodec.cpp>
#include <vertexfilter.cpp>
