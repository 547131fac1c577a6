/* Clang can act as MSVC, but the only headers for Windows here are mingw-w64's, which need GCC's
 * words. So they are all read first, and then our code sees only MSVC's. */
#pragma clang system_header
#pragma push_macro("_MSC_VER")
#undef _MSC_VER
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <process.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#undef _alloca
#include <intrin.h>
#pragma pop_macro("_MSC_VER")
#undef __GNUC__
#undef __forceinline
void __cpuidex(int registers[4], int leaf, int subleaf); /* MSVC's intrin.h has it */
