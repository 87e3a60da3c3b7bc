# SPDX-License-Identifier: GPL-2.0-only

# Builds NAME.cc with ${NAME_sources}. Further arguments name ns-3 modules that wsn itself does not
# need; an ns-3 source tree leaves the example out unless they are enabled.
function(wsn_example name)
  set(sources ${name}.cc)
  if(DEFINED ${name}_sources)
    list(APPEND sources ${${name}_sources})
  endif()
  if(COMMAND build_lib_example)
    set(libraries "")
    foreach(module ${ARGN})
      if(NOT module IN_LIST ns3-all-enabled-modules)
        return()
      endif()
      list(APPEND libraries ${lib${module}})
    endforeach()
    build_lib_example(NAME ${name} SOURCE_FILES ${sources} LIBRARIES_TO_LINK ${libwsn} ${libraries})
  else()
    add_executable(${name} ${sources})
    target_link_libraries(${name} PUBLIC wsn)
    wsn_link_ns3(${name} ${ARGN})
    if(name MATCHES "benchmark|validation") # They measure the engines themselves.
      target_include_directories(${name} PRIVATE ${wsn_private_include})
    endif()
    if(name IN_LIST wsn_programs OR name STREQUAL "wsn-benchmark")
      wsn_reuse_header(${name} wsn)
    else()
      wsn_compile_quickly(${name})
    endif()
  endif()
endfunction()

# Monitoring
wsn_example(wsn-monitor)
wsn_example(wsn-first-top-k)
wsn_example(wsn-compare-protocols)
wsn_example(wsn-own-protocol)
wsn_example(wsn-own-query)
wsn_example(wsn-own-routing)
wsn_example(wsn-leach)
wsn_example(wsn-sep)
wsn_example(wsn-speak-first)
wsn_example(wsn-bounding-box)
wsn_example(wsn-hull-cost)
wsn_example(wsn-lr-wpan-energy)
wsn_example(wsn-wifi wifi)
wsn_example(wsn-multi-hop internet sixlowpan)

# Population protocols
wsn_example(wsn-population)
wsn_example(wsn-first-election)
wsn_example(wsn-own-population)
wsn_example(wsn-mobile-election)
wsn_example(wsn-population-validation)

# Studies
wsn_example(wsn-own-figure)
wsn_example(wsn-plot)
wsn_example(wsn-sweep)
option(WSN_MPI "Let wsn-sweep run under mpirun, if Boost.MPI is installed" ON)
if(WSN_MPI AND TARGET wsn-sweep)
  find_package(MPI QUIET COMPONENTS CXX)
  find_package(Boost 1.74 CONFIG QUIET COMPONENTS mpi)
  if(MPI_CXX_FOUND AND TARGET Boost::mpi)
    # As a property, because ns-3 has linked the example with the other form of the command.
    set_property(TARGET wsn-sweep APPEND PROPERTY LINK_LIBRARIES Boost::mpi MPI::MPI_CXX)
    target_compile_definitions(wsn-sweep PRIVATE WSN_WITH_MPI OMPI_SKIP_MPICXX)
  endif()
endif()
file(GLOB wsn-benchmark_sources CONFIGURE_DEPENDS benchmark/*.cc)
# The unit A is defined at these settings, so that it means the same in every build.
set_source_files_properties(
  benchmark/wsn-plain-election.cc PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize"
                                             SKIP_PRECOMPILE_HEADERS ON
)
wsn_example(wsn-benchmark)
if(TARGET wsn-benchmark)
  wsn_join_sources(wsn-benchmark)
endif()
