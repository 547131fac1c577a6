/* All of libjpeg's allocations, in working memory. */
#include "cmake/pinned/working_heap.h"

#include <jmemnobs.c>
