# SQLite is built as one C file. A folder that has none is the project's own tree, which makes it.
vistalod_pinned(sqlite3)
if(NOT EXISTS ${source}/sqlite3.c)
  if(NOT EXISTS ${made}/sqlite3.c OR ${source}/manifest IS_NEWER_THAN ${made}/sqlite3.c)
    execute_process(COMMAND make -f ${source}/main.mk TOP=${source} BCC=cc sqlite3.c
      WORKING_DIRECTORY ${made} OUTPUT_QUIET ERROR_VARIABLE complaint RESULT_VARIABLE failure)
  endif()
  if(failure)
    message(FATAL_ERROR "Making sqlite3.c from ${source} needs make, cc and tclsh. Without them, put "
                        "SQLite's amalgamation in VISTALOD_SOURCES/sqlite3.\n${failure}\n${complaint}")
  endif()
  set(source ${made})
endif()
vistalod_pinned_files(sqlite3 . sqlite3.c)
# Counting its memory would have every loader thread take one lock.
target_compile_definitions(pinned_sqlite3 PRIVATE SQLITE_DEFAULT_MEMSTATUS=0 SQLITE_OMIT_LOAD_EXTENSION
  SQLITE_OMIT_DEPRECATED SQLITE_OMIT_SHARED_CACHE HAVE_USLEEP)
