# Whoever links it adds clang-tidy's core and LLVM, as archives or as shared libraries.
vacuity_add_library(vacuity_project DEPENDS vacuity_checks vacuity_report)
set_source_files_properties(parse/TypeTables.cpp PROPERTIES COMPILE_OPTIONS -fno-access-control SKIP_PRECOMPILE_HEADERS ON)
