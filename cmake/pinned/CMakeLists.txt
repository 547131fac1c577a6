# Builds each dependency as the static library pinned_<name>, from as few of its files as we call.
include(sources.cmake)

# Their code is not ours to warn about, and it expects its compiler's extensions.
set(CMAKE_C_EXTENSIONS ON)
include_directories(${PROJECT_SOURCE_DIR}/include)
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options INCLUDE REGEX "^-(O|f)")
list(TRANSFORM options REPLACE ".+" "$<$<COMPILE_LANGUAGE:C,CXX>:\\0>")
set_property(DIRECTORY PROPERTY COMPILE_OPTIONS ${options} $<$<COMPILE_LANGUAGE:C,CXX>:-w>)

# Starts pinned_<name>, and sets `source` to its folder and `made` to one for generated files.
macro(vistalod_pinned name)
  vistalod_source_of(source ${name})
  set(made ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${made})
  add_library(pinned_${name} STATIC EXCLUDE_FROM_ALL)
  target_include_directories(pinned_${name} SYSTEM PUBLIC ${made})
endmacro()

# Adds files by their paths in `source`, which may be patterns, and the folder of the public headers.
function(vistalod_pinned_files name headers)
  list(TRANSFORM ARGN PREPEND ${source}/ OUTPUT_VARIABLE patterns)
  file(GLOB files ${patterns})
  if(NOT files)
    message(FATAL_ERROR "${source} is not the source of ${name}: it has no ${ARGV2}")
  endif()
  target_sources(pinned_${name} PRIVATE ${files})
  target_include_directories(pinned_${name} SYSTEM PUBLIC ${source}/${headers})
endfunction()

include(sqlite3.cmake)
include(libjpeg.cmake)
if(WIN32 AND VISTALOD_CURL)
  include(libcurl.cmake)
endif()

vistalod_pinned(libzstd)
vistalod_pinned_files(libzstd lib lib/common/*.c lib/compress/*.c lib/decompress/*.c)
target_compile_definitions(pinned_libzstd PUBLIC ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE= PRIVATE ZSTD_TRACE=0)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  enable_language(ASM)
  vistalod_pinned_files(libzstd lib lib/decompress/*.S)
else()
  target_compile_definitions(pinned_libzstd PRIVATE ZSTD_DISABLE_ASM)
endif()

vistalod_pinned(libcjson)
target_sources(pinned_libcjson PRIVATE cjson.c)
target_include_directories(pinned_libcjson SYSTEM PUBLIC ${source})
target_compile_definitions(pinned_libcjson PUBLIC CJSON_HIDE_SYMBOLS PRIVATE ENABLE_LOCALES)

vistalod_pinned(libxxhash)
vistalod_pinned_files(libxxhash . xxhash.c)

# Its codecs are C++ that needs no C++ library. CMake would add one to whatever has their object, so
# the store gets a copy, whose language it does not know.
vistalod_source_of(source meshoptimizer)
add_library(pinned_meshoptimizer INTERFACE)
target_include_directories(pinned_meshoptimizer SYSTEM INTERFACE ${source}/src)
add_library(meshoptimizer_codecs OBJECT EXCLUDE_FROM_ALL meshoptimizer.cpp)
target_link_libraries(meshoptimizer_codecs PRIVATE pinned_meshoptimizer)
target_compile_options(meshoptimizer_codecs PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-exceptions>)

# The store compiles stb_image itself. Only the baker reads other formats than these.
vistalod_source_of(source stb)
add_library(pinned_stb INTERFACE)
target_include_directories(pinned_stb SYSTEM INTERFACE ${source})
target_compile_definitions(pinned_stb INTERFACE STBI_ONLY_PNG STBI_ONLY_JPEG)

include(notices.cmake)
include(tools.cmake)
