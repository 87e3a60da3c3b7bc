# SPDX-License-Identifier: GPL-2.0-only
#
# Builds the module in contrib/ of an ns-3 source tree, or on its own against an installed ns-3.

cmake_minimum_required(VERSION 4.4)

set(wsn_version 0.3.0)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and scanning preprocesses every file again.

file(GLOB_RECURSE wsn_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     model/*.cc helper/*.cc
)
file(GLOB_RECURSE wsn_private_headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     model/*.h helper/*.h
)
# What ns3/wsn-module.h includes. The examples see only these.
set(wsn_headers
    model/base/wsn-compat.h
    model/base/wsn-error.h
    model/base/wsn-link.h
    model/base/wsn-random.h
    model/base/wsn-sparse-trace.h
    model/base/wsn-text.h
    model/energy/wsn-battery.h
    model/energy/wsn-radio-energy-model.h
    model/radio/wsn-broadcast-channel.h
    model/radio/wsn-broadcast-net-device.h
    model/radio/wsn-endpoint.h
    model/routing/wsn-routing.h
    model/monitoring/queries/wsn-key.h
    model/monitoring/queries/wsn-query.h
    model/monitoring/rounds/wsn-request.h
    model/monitoring/rounds/wsn-session.h
    model/monitoring/protocols/wsn-abstract-network.h
    model/monitoring/protocols/wsn-protocol.h
    model/monitoring/protocols/wsn-search.h
    model/monitoring/nodes/wsn-sensor-application.h
    model/monitoring/nodes/wsn-server-application.h
    model/population/protocols/wsn-leader-election.h
    model/population/protocols/wsn-population-protocol.h
    model/population/engines/wsn-interaction-graph.h
    model/population/nodes/wsn-counts-population.h
    model/population/nodes/wsn-node-population.h
    model/population/nodes/wsn-population.h
    model/population/nodes/wsn-random-pairing-application.h
    helper/support/wsn-options.h
    helper/data/wsn-positions.h
    helper/data/wsn-trace.h
    helper/study/wsn-experiment.h
    helper/study/wsn-metric.h
    helper/study/wsn-plot.h
    helper/study/wsn-table.h
    helper/sweep/wsn-cluster-link.h
    helper/sweep/wsn-study.h
    helper/sweep/wsn-sweep.h
    helper/monitoring/wsn-monitoring.h
    helper/monitoring/wsn-workload.h
    helper/population/wsn-population-report.h
    helper/population/wsn-rules.h
    helper/wsn-energy-helper.h
    helper/wsn-monitoring-helper.h
    helper/wsn-network-helper.h
    helper/wsn-population-helper.h
    helper/programs/wsn-monitor-experiment.h
    helper/programs/wsn-population-experiment.h
)
list(REMOVE_ITEM wsn_private_headers ${wsn_headers})
file(GLOB wsn_suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test/*-test-suite.cc)

# With -O3 -march=native, GCC moves the inner loop's pairs through vector registers, and loses 20%.
set_source_files_properties(
  model/population/engines/wsn-array-method.cc PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize
)

# Checks the compiler, and sets wsn_libraries to the libraries from outside ns-3. They are files,
# not targets, because ns-3's static and monolithic builds link them from another directory.
macro(wsn_find_requirements)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "wsn needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
                        "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
    )
  endif()
  if(DEFINED CMAKE_CXX_STANDARD AND CMAKE_CXX_STANDARD MATCHES "^(98|1.|20)$")
    message(FATAL_ERROR "wsn needs C++23, and this build is C++${CMAKE_CXX_STANDARD}. "
                        "In an ns-3 tree, configure with --cxx-standard=23"
    )
  endif()
  find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context filesystem iostreams)
  find_path(WSN_GNUPLOT_IOSTREAM_DIR gnuplot-iostream.h REQUIRED)
  find_library(WSN_CSV_LIBRARY csv REQUIRED)
  set(wsn_libraries ${WSN_CSV_LIBRARY})
  foreach(component context filesystem iostreams)
    get_target_property(library Boost::${component} LOCATION)
    string(REGEX REPLACE "\\.so\\.[0-9.]+$" ".so" library ${library})
    list(APPEND wsn_libraries ${library})
  endforeach()
  include_directories(SYSTEM ${Boost_INCLUDE_DIRS} ${WSN_GNUPLOT_IOSTREAM_DIR})
endmacro()

# Compiles each folder's sources of a target as one file, so that the templates of ns-3 and the
# standard library are instantiated once. Names in anonymous namespaces must differ within a group.
function(wsn_join_sources target)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    # Each group costs about five seconds, so small folders share one.
    string(REGEX REPLACE "^model/(base|energy|radio|routing)$" "model" folder "${folder}")
    string(REGEX REPLACE "^(model/monitoring)/(queries|rounds)$" "\\1" folder "${folder}")
    string(REGEX REPLACE "^(model/population)/.*" "\\1" folder "${folder}")
    string(REGEX REPLACE "^helper/(energy|programs)$" "helper" folder "${folder}")
    string(MAKE_C_IDENTIFIER "wsn/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  if(NOT DEFINED CMAKE_UNITY_BUILD OR CMAKE_UNITY_BUILD)
    # The unique id renames each file's log component.
    set_target_properties(
      ${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_UNIQUE_ID g_log
    )
  endif()
endfunction()

# Writes the one generated header, which holds this module's version and ns-3's.
function(wsn_write_version directory ns3_version)
  if(ns3_version MATCHES "^3\\.([0-9]+)")
    set(ns3_minor ${CMAKE_MATCH_1})
  else()
    set(ns3_minor 999) # The development branch is newer than every release.
  endif()
  configure_file(model/base/wsn-version.h.in ${directory}/wsn-version.h @ONLY)
endfunction()

if(COMMAND build_lib)
  get_filename_component(wsn_folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  if(NOT wsn_folder STREQUAL "wsn")
    message(FATAL_ERROR "ns-3 finds a module by its folder's name: rename '${wsn_folder}' to 'wsn'")
  endif()
  wsn_find_requirements()
  wsn_write_version(${CMAKE_HEADER_OUTPUT_DIRECTORY} ${NS3_VER})
  build_lib(
    LIBNAME wsn
    SOURCE_FILES ${wsn_sources}
    HEADER_FILES ${wsn_headers}
    PRIVATE_HEADER_FILES ${wsn_private_headers}
    LIBRARIES_TO_LINK ${libcore} ${libnetwork} ${libenergy} ${libmobility} ${liblr-wpan}
                      ${wsn_libraries}
    TEST_SOURCES ${wsn_suites}
  )
  wsn_join_sources(wsn)
  return()
endif()

project(
  wsn
  VERSION ${wsn_version}
  DESCRIPTION "ns-3 module for queries and population protocols in sensor networks"
  LANGUAGES C CXX
)
include(GNUInstallDirs)

option(WSN_WERROR "Treat compiler warnings as errors" OFF)
option(WSN_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT DEFINED CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 23)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Every target has the library's flags, so that all can use its precompiled header.
add_compile_options(
  -Wall -Wextra $<$<BOOL:${WSN_WERROR}>:-Werror> -fPIC -fno-semantic-interposition
)

find_package(ns3 REQUIRED)
wsn_find_requirements()

# Links installed ns-3 modules to a target; their names lost the "lib" in ns-3.43.
function(wsn_link_ns3 target)
  foreach(module ${ARGN})
    if(TARGET ns3::${module})
      target_link_libraries(${target} PUBLIC ns3::${module})
    else()
      target_link_libraries(${target} PUBLIC ns3::lib${module})
    endif()
  endforeach()
endfunction()

# Lay the headers out as ns-3 does, so that "ns3/wsn-*.h" works in both builds.
set(wsn_include ${PROJECT_BINARY_DIR}/include/ns3)
wsn_write_version(${wsn_include} ${ns3_VERSION})
set(wsn_module_header "#pragma once\n")
foreach(header ${wsn_headers})
  get_filename_component(name ${header} NAME)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${wsn_include}/${name} SYMBOLIC)
  string(APPEND wsn_module_header "#include \"ns3/${name}\"\n")
endforeach()
file(CONFIGURE OUTPUT ${wsn_include}/wsn-module.h CONTENT "${wsn_module_header}")

set(wsn_private_include ${PROJECT_BINARY_DIR}/private)
file(MAKE_DIRECTORY ${wsn_private_include}/ns3)
foreach(header ${wsn_private_headers})
  get_filename_component(name ${header} NAME)
  file(REMOVE ${wsn_include}/${name})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${header} ${wsn_private_include}/ns3/${name} SYMBOLIC)
endforeach()

add_library(wsn SHARED ${wsn_sources})
add_library(wsn::wsn ALIAS wsn)
target_compile_features(wsn PUBLIC cxx_std_23)
# What most files include. None of it is ours, so that a change to a header rebuilds little.
target_precompile_headers(
  wsn PRIVATE <algorithm> <chrono> <cmath> <deque> <filesystem> <format> <fstream> <functional>
  <iostream> <map> <numeric> <random> <ranges> <set> <sstream> <unordered_map> <unordered_set>
  <ns3/application-container.h> <ns3/channel.h> <ns3/energy-source.h> <ns3/mobility-model.h>
  <ns3/net-device-container.h> <ns3/random-variable-stream.h> <ns3/simulator.h> <ns3/socket.h>
)
wsn_join_sources(wsn)
target_include_directories(
  wsn PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
)
target_include_directories(wsn PRIVATE ${wsn_private_include})
set_target_properties(
  wsn PROPERTIES VERSION ${wsn_version} SOVERSION ${wsn_VERSION_MAJOR}.${wsn_VERSION_MINOR}
                 DEFINE_SYMBOL ""
)
target_link_libraries(wsn PRIVATE ${wsn_libraries})
wsn_link_ns3(wsn core network energy mobility lr-wpan)

# CMake warns of every header that is reused while none is made.
function(wsn_reuse_header target holder)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM ${holder})
  endif()
endfunction()

# For tests and scripts, whose time is spent in the library: little optimisation, and the whole
# module precompiled. The first such target holds the header.
function(wsn_compile_quickly target)
  target_compile_options(${target} PRIVATE -Og)
  get_target_property(holder wsn WSN_SCRIPT_HEADER_HOLDER)
  if(holder)
    wsn_reuse_header(${target} ${holder})
  else()
    target_precompile_headers(${target} PRIVATE <ns3/core-module.h> <ns3/wsn-module.h>)
    set_target_properties(wsn PROPERTIES WSN_SCRIPT_HEADER_HOLDER ${target})
  endif()
endfunction()

set(wsn_programs wsn-monitor wsn-population wsn-sweep wsn-plot)
add_subdirectory(examples)
if(WSN_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

# Installation, find_package(wsn) and the Debian package.
set(wsn_package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wsn)
set(wsn_doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/ns3-wsn)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(
  ${wsn_programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib};$ORIGIN/${bin_to_lib}/wsn"
)
set_target_properties(wsn PROPERTIES INSTALL_RPATH $ORIGIN/wsn)
set_target_properties(wsn ${wsn_programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
# Debian 12's runtime libraries are too old for the programs, so they bring the compiler's own.
foreach(name libstdc++.so.6 libgcc_s.so.1)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE runtime
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY
  )
  file(REAL_PATH ${runtime} runtime)
  install(FILES ${runtime} DESTINATION ${CMAKE_INSTALL_LIBDIR}/wsn RENAME ${name})
endforeach()
install(TARGETS wsn EXPORT wsn-targets)
install(TARGETS ${wsn_programs})
install(FILES ${wsn_headers} ${wsn_include}/wsn-module.h ${wsn_include}/wsn-version.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ns3
)
install(FILES LICENSE DESTINATION ${wsn_doc_folder} RENAME copyright)
install(DIRECTORY examples doc DESTINATION ${wsn_doc_folder}
        FILES_MATCHING REGEX "\\.(cc|rules|rst|png)$" PATTERN benchmark EXCLUDE
        PATTERN *validation.cc EXCLUDE
)
install(EXPORT wsn-targets NAMESPACE wsn:: DESTINATION ${wsn_package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(wsn-config-version.cmake COMPATIBILITY SameMinorVersion)
file(
  CONFIGURE OUTPUT wsn-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
enable_language(C) # ns-3's package looks for C libraries.
find_dependency(ns3 HINTS "@ns3_DIR@")
include("${CMAKE_CURRENT_LIST_DIR}/wsn-targets.cmake")
]]
)
install(FILES ${PROJECT_BINARY_DIR}/wsn-config.cmake ${PROJECT_BINARY_DIR}/wsn-config-version.cmake
        DESTINATION ${wsn_package_folder}
)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME ns3-wsn)
  set(CPACK_PACKAGE_CONTACT "The wsn developers")
  set(CPACK_PACKAGE_DESCRIPTION
      "The library, its headers and CMake package, and the programs wsn-monitor,\nwsn-population, wsn-sweep and wsn-plot."
  )
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # What a user's scenario needs to build; find_package(ns3) asks for most of them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "libns3-dev, ns3, libgsl-dev, libsqlite3-dev, libxml2-dev, libpython3-dev, pkg-config"
  )
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot, fonts-dejavu-core")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
  include(CPack)
endif()
