vistalod_require(sqlite3 libzstd libcjson libxxhash stb)
find_package(Threads REQUIRED)
find_package(meshoptimizer REQUIRED)

vistalod_sources(sources .)
add_library(vistalod_store STATIC ${sources})
add_library(vistalod::vistalod ALIAS vistalod_store)
set_target_properties(vistalod_store PROPERTIES OUTPUT_NAME vistalod)
target_compile_definitions(vistalod_store PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(vistalod_store
  PUBLIC vistalod::core
  PRIVATE PkgConfig::sqlite3 PkgConfig::libzstd PkgConfig::libcjson PkgConfig::libxxhash
          PkgConfig::stb meshoptimizer::meshoptimizer Threads::Threads)
