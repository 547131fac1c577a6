vistalod_require(sqlite3 libzstd libcjson libxxhash libjpeg stb)
find_package(Threads REQUIRED)
find_package(meshoptimizer REQUIRED)

vistalod_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/offline/[^/]*$")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_posix\\.c$")
else()
  list(FILTER sources EXCLUDE REGEX "_win32\\.c$")
endif()
add_library(vistalod_store STATIC ${sources})
add_library(vistalod::vistalod ALIAS vistalod_store)
set_target_properties(vistalod_store PROPERTIES OUTPUT_NAME vistalod)
target_compile_definitions(vistalod_store PRIVATE _POSIX_C_SOURCE=200809L)
target_compile_options(vistalod_store PRIVATE $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
target_link_libraries(vistalod_store
  PUBLIC vistalod::core
  PRIVATE PkgConfig::sqlite3 PkgConfig::libzstd PkgConfig::libcjson PkgConfig::libxxhash
          PkgConfig::libjpeg PkgConfig::stb meshoptimizer::meshoptimizer Threads::Threads)

# What only the baker and the tools call, so that a game does not link it.
if(VISTALOD_TOOLS)
  vistalod_sources(sources offline)
  add_library(vistalod_offline STATIC ${sources})
  target_compile_definitions(vistalod_offline PRIVATE _POSIX_C_SOURCE=200809L)
  target_link_libraries(vistalod_offline PUBLIC vistalod::vistalod PRIVATE PkgConfig::libcjson PkgConfig::libxxhash)
endif()

if(APPLE)
  target_link_libraries(vistalod_store PRIVATE iconv)
endif()

if(VISTALOD_CURL)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libcurl IMPORTED_TARGET GLOBAL libcurl)
endif()
if(VISTALOD_CURL AND libcurl_FOUND)
  target_compile_definitions(vistalod_store PRIVATE VISTA_HAS_CURL)
  target_link_libraries(vistalod_store PRIVATE PkgConfig::libcurl)
endif()

if(VISTALOD_TRACY)
  find_library(TRACY_CLIENT TracyClient REQUIRED)
  find_path(TRACY_HEADERS tracy/TracyC.h PATH_SUFFIXES tracy REQUIRED)
  set_source_files_properties(trace/tracy.c PROPERTIES INCLUDE_DIRECTORIES ${TRACY_HEADERS}
    COMPILE_DEFINITIONS VISTA_TRACY_LIBRARY="${TRACY_CLIENT}")
  target_link_libraries(vistalod_store PRIVATE ${CMAKE_DL_LIBS})
endif()
