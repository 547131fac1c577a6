# The libraries that users link: vistalod::core, vistalod::vistalod and vistalod::bake, each as
# <name>_static and <name>_shared. Both kinds are made of the same objects.

# Names the static library `target`, and makes its shared twin from the objects that follow.
function(vistalod_library name target file)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}_static)
  add_library(vistalod::${name}_static ALIAS ${target})
  set(vistalod_libraries ${vistalod_libraries} ${target} PARENT_SCOPE)
  if(NOT VISTALOD_SHARED)
    return()
  endif()
  set(shared ${target}_shared)
  add_library(${shared} SHARED ${ARGN})
  add_library(vistalod::${name}_shared ALIAS ${shared})
  set_target_properties(${shared} PROPERTIES EXPORT_NAME ${name}_shared OUTPUT_NAME ${file}
    LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${shared} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${shared} PRIVATE $<BUILD_INTERFACE:${target}>) # for what that links
  if(VISTALOD_SELF_CONTAINED) # it is shipped beside a program, under the name that it has here
    set_property(TARGET ${shared} PROPERTY VERSION)
    set_property(TARGET ${shared} PROPERTY SOVERSION)
  endif()
  if(MSVC) # the DLL's import library has the plain name
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file}_static)
  elseif(MINGW)
    set_target_properties(${shared} PROPERTIES PREFIX "")
  elseif(NOT APPLE AND NOT WIN32)
    target_link_options(${shared} PRIVATE LINKER:--exclude-libs,ALL
      LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
  set(vistalod_libraries ${vistalod_libraries} ${target} ${shared} PARENT_SCOPE)
endfunction()

set(vistalod_libraries)
set(core_objects $<TARGET_OBJECTS:vistalod_core>)
get_property(kernel_objects TARGET vistalod_core PROPERTY KERNEL_OBJECTS)
list(APPEND core_objects ${kernel_objects})
vistalod_library(core vistalod_core vistalod_core ${core_objects})

# The store calls private functions of the core, so its library holds the core too.
if(TARGET vistalod_store)
  target_sources(vistalod_store PRIVATE ${core_objects})
  vistalod_library(vistalod vistalod_store vistalod $<TARGET_OBJECTS:vistalod_store> ${core_objects})
endif()

# So does the baker. Its shared library takes a hidden copy of them from the static ones.
if(TARGET vistalod_bake)
  vistalod_library(bake vistalod_bake vistalod_bake $<TARGET_OBJECTS:vistalod_bake>)
  set_target_properties(vistalod_pixels PROPERTIES EXPORT_NAME private_pixels)
  set_target_properties(vistalod_offline PROPERTIES EXPORT_NAME private_offline)
  list(APPEND vistalod_libraries vistalod_pixels vistalod_offline)
  if(VISTALOD_SHARED)
    target_link_libraries(vistalod_bake_shared INTERFACE vistalod_store_shared)
  endif()
endif()
