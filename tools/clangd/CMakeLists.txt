if(NOT EXISTS "${LLVM_LIBRARY_DIR}/libclangdMain.a")
  message(WARNING "vacuity-clangd is left out: ${LLVM_LIBRARY_DIR} has no libclangdMain.a")
  return()
endif()

vacuity_add_stand_in(vacuity-clangd clangd Main.cpp Hooks.cpp)

target_link_libraries(vacuity-clangd_code PUBLIC vacuity_report)

# Nothing refers to the refactorings: they register themselves.
target_link_libraries(vacuity-clangd_code INTERFACE
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a>"
  "${LLVM_LIBRARY_DIR}/libclangdMain.a" "${LLVM_LIBRARY_DIR}/libclangDaemon.a"
  "${LLVM_LIBRARY_DIR}/libclangdSupport.a")
target_link_options(vacuity-clangd_code INTERFACE
  LINKER:--wrap=_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE
  LINKER:--wrap=_ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE)
