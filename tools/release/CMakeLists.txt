# A release has the three programs in one, since each alone would carry most of Clang.

# Every build compiles these, so that they are linted.
add_library(vacuity_dispatcher OBJECT Dispatcher.cpp)
target_link_libraries(vacuity_dispatcher PRIVATE vacuity_support)
if(NOT VACUITY_RELEASE)
  add_library(vacuity_launcher OBJECT Launcher.cpp)
  return()
endif()

target_compile_definitions(vacuity-tidy_code PRIVATE main=tidyMain)
target_compile_definitions(vacuity-clangd_code PRIVATE main=editorMain)

file(GLOB archives "${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a" "${LLVM_LIBRARY_DIR}/libLLVM*.a")
list(FILTER archives EXCLUDE REGEX "Plugin\\.a$|libclangDaemon")
list(JOIN archives "," archives)
add_library(vacuity_archives INTERFACE)
target_link_libraries(vacuity_archives INTERFACE "$<LINK_GROUP:RESCAN,${archives}>"
  "${LLVM_LIBRARY_DIR}/libz.a" "${LLVM_LIBRARY_DIR}/libzstd.a" pthread rt ${CMAKE_DL_LIBS})
target_link_libraries(vacuity PRIVATE
  vacuity_dispatcher vacuity-tidy_code vacuity-clangd_code vacuity_registration vacuity_commands vacuity_archives)

foreach(program vacuity vacuity-tidy vacuity-clangd)
  # To relocate a program of this size would take a third of a run from the cache.
  target_link_options(${program} PRIVATE
    -fuse-ld=lld -no-pie -static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed,--icf=safe)
endforeach()

# Clang needs an assembler only to parse Microsoft's inline assembly, which is for x86. These are the largest of the others.
foreach(target AMDGPU Hexagon RISCV)
  foreach(part AsmParser TargetMC)
    target_link_options(vacuity PRIVATE LINKER:--defsym=LLVMInitialize${target}${part}=LLVMInitializeX86${part})
  endforeach()
endforeach()

install(DIRECTORY "${VACUITY_CLANG_RESOURCE_DIR}/include" DESTINATION lib/vacuity/clang)
