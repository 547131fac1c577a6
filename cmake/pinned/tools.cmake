# What only the commands and the tests link.
if(VISTALOD_TOOLS)
  vistalod_pinned(popt)
  vistalod_pinned_files(popt src src/popt.c src/popthelp.c src/poptint.c src/poptparse.c)
  target_compile_definitions(pinned_popt PRIVATE PACKAGE="popt" HAVE_STRERROR HAVE_STDALIGN_H)
  if(WIN32) # it would ask for the terminal's width, and for the user before it runs an alias
    file(CONFIGURE OUTPUT ${made}/private/sys/ioctl.h CONTENT "")
    target_include_directories(pinned_popt PRIVATE ${made}/private)
    target_compile_options(pinned_popt PRIVATE -Dgetuid=getpid -Dgeteuid=getpid -Dgetgid=getpid -Dgetegid=getpid)
  else()
    target_compile_definitions(pinned_popt PRIVATE HAVE_STPCPY)
  endif()

  vistalod_pinned(civetweb)
  vistalod_pinned_files(civetweb include src/civetweb.c)
  target_compile_definitions(pinned_civetweb PRIVATE NO_SSL NO_CGI $<$<BOOL:${WIN32}>:MUST_IMPLEMENT_CLOCK_GETTIME>)
  target_link_libraries(pinned_civetweb PUBLIC $<$<BOOL:${WIN32}>:ws2_32>)

  file(CONFIGURE OUTPUT ${made}/stb_files.c CONTENT
    "#define STB_IMAGE_IMPLEMENTATION\n#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image.h>\n#include <stb_image_write.h>\n")
  add_library(pinned_stb_files STATIC EXCLUDE_FROM_ALL ${made}/stb_files.c)
  target_link_libraries(pinned_stb_files PUBLIC pinned_stb)
endif()

if(VISTALOD_TESTS)
  vistalod_pinned(cmocka)
  vistalod_pinned_files(cmocka include src/cmocka.c)
  target_compile_definitions(pinned_cmocka PRIVATE HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_UNISTD_H)

  vistalod_pinned(squish)
  vistalod_pinned_files(squish . *.cpp)
endif()
