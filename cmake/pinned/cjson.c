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
/* It reads back each number that it prints. mingw-w64's sscanf allocates, and crashes if it cannot.
 */
#define sscanf(text, format, number) (*(number) = strtod(text, NULL), 1)
#undef _MSC_VER /* for which it would wrap realloc in a function */
#include <cJSON.c>
