/* cJSON in working memory. It gets no realloc, and so copies instead. */
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cmake/pinned/working_heap.h"

#define realloc NULL
#undef _MSC_VER /* for which it would wrap realloc in a function */
#include <cJSON.c>
